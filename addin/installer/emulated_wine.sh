#!/usr/bin/env bash
# usage: emulated_wine.sh FOLDER
# For a Debian machine that is not x86-64: unpacks Debian's amd64 wine into FOLDER, to run under
# QEMU as FOLDER/bin/wine and FOLDER/bin/wineserver. It changes nothing outside FOLDER.
set -euo pipefail
mkdir -p "$1"/{bin,lists/partial,cache/archives/partial,root,qemu}
cd "$1"
root=$PWD/root
loaders=$root/usr/lib/wine
qemu="'$PWD/qemu/usr/bin/qemu-x86_64-static' -L '$root'"

: >status
amd64=(-qq -o APT::Architecture=amd64 -o APT::Architectures::=amd64 -o Debug::NoLocking=1
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD/cache")
apt-get "${amd64[@]}" update
apt-get "${amd64[@]}" install --download-only --yes --no-install-recommends wine64 fonts-wine
apt-get -qq download qemu-user-static
for package in cache/archives/*.deb; do dpkg-deb --extract "$package" root; done
dpkg-deb --extract qemu-user-static*.deb qemu
ln -sf ../lib/x86_64-linux-gnu/ld-linux-x86-64.so.2 root/lib64/

# Debian's install script would do this: zlib, marked as one of wine's own DLLs.
zlib=$root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll
cp root/usr/x86_64-w64-mingw32/lib/zlib1.dll "$zlib"
printf 'Wine builtin DLL' | dd of="$zlib" bs=32 seek=2 conv=notrunc,sync status=none

script() {
    printf '#!/bin/sh\n%s "$@"\n' "$2" >"$1"
    chmod +x "$1"
}

# Wine starts each Windows process through these, so they must lead back into the emulator.
rm -f "$loaders/wine64-preloader"
for loader in wine64 wineserver64; do
    mv "$loaders/$loader" "$loaders/$loader.elf"
    script "$loaders/$loader" "WINELOADERNOEXEC=1 exec $qemu '$loaders/$loader.elf'"
done
script "$loaders/wine-preloader" "WINELOADERNOEXEC=1 exec $qemu"
cp "$loaders/wineserver64" "$loaders/wineserver"
script bin/wineserver "exec '$loaders/wineserver'"
script bin/wine "WINELOADER='$loaders/wine64' WINESERVER='$loaders/wineserver' exec '$loaders/wine64'"
