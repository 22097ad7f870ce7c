#!/usr/bin/env bash
# usage: check_under_wine.sh SETUP.exe FOLDER [EARLIER-SETUP.exe]
# Installs, uses, upgrades and uninstalls the installer in a new wine prefix in FOLDER, with no
# network. With an earlier installer, it upgrades from that one and refreshes a workbook that it
# saved. Run it as root; docs/it.md lists what it needs. Wine is neither Windows nor Excel.
set -Eeuo pipefail
(($# == 2 || $# == 3)) || { sed -n 2p "$0" | cut -c3- >&2; exit 2; }
setup=$(realpath "$1")
folder=$(realpath -m "$2")
earlier=$(realpath "${3:-$1}")

if [[ $(uname -m) != x86_64 ]]; then
    [[ -x $folder/emulated/bin/wine ]] || "$(dirname "$0")/emulated_wine.sh" "$folder/emulated"
    PATH=$folder/emulated/bin:$PATH
fi
if [[ -z ${CROSSFOOT_OFFLINE:-} ]]; then
    CROSSFOOT_OFFLINE=1 exec unshare --net xvfb-run -a -s "-screen 0 1400x900x24" "$0" "$@"
fi
ip link set lo up

export LC_ALL=C.UTF-8 USER="Zoë O'Brien" WINEPREFIX=$folder/prefix WINEDEBUG=-all
# Wine's own C runtime lacks functions that NumPy calls; the installer brings Microsoft's.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b"
profile=$WINEPREFIX/drive_c/users/$USER
installed=$profile/AppData/Local/Programs/Crossfoot
addin=$profile/AppData/Roaming/Microsoft/Excel/XLSTART/Crossfoot.xlam
menu="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Crossfoot"
samples=$installed/runtime/Lib/site-packages/crossfoot_addin/bundled/workbook_templates/samples
allowances=$installed/runtime/Lib/sitecustomize.py
apps_key='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Crossfoot'
workbook="P&L O'Brien a=b März.xlsx"

step() { echo "== $1 (at $SECONDS s)"; }
python() { wine "$installed/runtime/python.exe" "$@" </dev/null 2>&1 | cat; }
exits_with() { local code=0; "${@:2}" || code=$?; ((code == $1)); }
await_window() { timeout 300 xdotool search --sync --onlyvisible --name "$1" >/dev/null; }
stop_wine() { wineserver -k || true; wineserver -w; }
make_allowances() {
    cat >"$allowances" <<'END'
from crossfoot.reading import limits
from PySide6.QtGui import QGuiApplication

limits.MAX_SILENT_SECONDS = 1800  # Under QEMU, text recognition is slow enough to pass for a hang.
QGuiApplication.setDesktopSettingsAware(False)  # Wine 8 cannot tell Qt the accent colour.
END
}
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
trap stop_wine EXIT

step "Make a Windows 10 prefix"
rm -rf "$WINEPREFIX"
mkdir -p "$WINEPREFIX"
wine winecfg -v win10 &>/dev/null
mkdir "$WINEPREFIX/drive_c/work"
cd "$WINEPREFIX/drive_c/work"
cp "$setup" setup.exe
cp "$earlier" earlier.exe

step "Install silently"
wine earlier.exe /S
[[ -f $addin && -f "$menu/Import PDF table (Crossfoot).lnk" && -d $installed/licences ]]
wine reg query 'HKCU\Software\Crossfoot' /v Python | grep -a 'runtime\\pythonw.exe'
wine reg query "$apps_key" /v DisplayVersion | grep -a DisplayVersion

step "Import a sample with the installed Python, and read the workbook back"
cp "$samples"/bank-statement-2026-0[34].pdf .
python -m crossfoot import bank-statement-2026-03.pdf -o "$workbook"
python -c 'import openpyxl, sys
sheet = openpyxl.load_workbook(sys.argv[1]).worksheets[0]
(table,) = sheet.tables.values()
kinds = {cell.data_type for row in sheet[table.ref] for cell in row if cell.value is not None}
print(table.name, table.ref, sorted(kinds))
assert kinds == {"d", "n", "s"}' "$workbook"

step "Open the window from the Start menu; an upgrade must refuse to run meanwhile"
make_allowances
wine start /unix "$menu/Import PDF table (Crossfoot).lnk" </dev/null &>/dev/null
await_window "PDF"
exits_with 3 wine setup.exe /S
stop_wine

step "An upgrade must refuse to run while a window of Excel's class is open"
cp -r "$installed/runtime" stand-in
wine stand-in/pythonw.exe -c 'import win32gui
kind = win32gui.WNDCLASS()
kind.lpszClassName, kind.lpfnWndProc = "XLMAIN", {}
window = win32gui.CreateWindow(win32gui.RegisterClass(kind), "Stand-in", 0, 0, 0, 99, 99, 0, 0, 0, None)
win32gui.ShowWindow(window, 1)
win32gui.PumpMessages()' &>/dev/null &
await_window "Stand-in"
exits_with 3 wine setup.exe /S
stop_wine

step "Upgrade in place, then refresh the workbook"
echo "of an older version" >"$addin"
wine setup.exe /S
[[ ! -e $allowances && ! -e $installed/runtime.previous ]]
grep -q customUI14.xml "$addin"
version=$(basename "$installed"/runtime/Lib/site-packages/crossfoot-*.dist-info .dist-info)
wine reg query "$apps_key" /v DisplayVersion | grep -aF "${version#crossfoot-}"
[[ ! -e $installed/runtime/Lib/site-packages/shapely ]]
python -m crossfoot refresh "$workbook" bank-statement-2026-04.pdf

step "Load xlwings as a click does: no server, no code in TEMP, and no hook at exit"
python -c 'import os, subprocess, crossfoot_addin.excel.workbooks, sys, win32com
print(win32com.__gen_path__)
assert win32com.__gen_path__.startswith(os.environ["LOCALAPPDATA"] + r"\Crossfoot")
assert "xlwings._xlwindows" in sys.modules and "xlwings.udfs" in sys.modules
assert not hasattr(sys.modules["xlwings.com_server"], "loop")
subprocess.run = lambda *_, **__: os._exit(1)'

step "Run the doctor, which also reads a scan"
make_allowances
(cd "$installed" && wine cmd /c crossfoot-addin.cmd doctor </dev/null 2>&1 | cat)

step "Uninstall, with workbooks in the folders that it cleans"
cp "$workbook" "$installed"
cp "$workbook" "$(dirname "$addin")"
wine "$installed/Uninstall.exe" /S
wineserver -w
[[ $(ls -A "$installed") == "$workbook" && $(ls -A "$(dirname "$addin")") == "$workbook" ]]
[[ ! -e $menu && ! -e $profile/AppData/Local/Crossfoot ]]
cmp "$workbook" "$installed/$workbook"
exits_with 1 wine reg query 'HKCU\Software\Crossfoot' &>/dev/null
exits_with 1 wine reg query "$apps_key" &>/dev/null

step "Passed"
