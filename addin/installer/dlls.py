"""Checks that every DLL that the trimmed runtime imports is in it, or is part of Windows 10."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pefile

_BINARIES = {".dll", ".exe", ".pyd"}

# The C++ runtime and Media Foundation are not on every Windows, and must not be added here.
_WINDOWS_NAMES = """
    advapi32 authz bcrypt bcryptprimitives
    comctl32 comdlg32 crypt32 d3d9 d3d11 d3d12 dbghelp dwmapi dwrite dxgi
    gdi32 imm32 iphlpapi kernel32 mpr msimg32 msvcrt netapi32 ntdll ole32 oleacc oleaut32 powrprof
    propsys psapi rpcrt4 secur32 setupapi shell32 shlwapi uiautomationcore urlmon user32 userenv
    uxtheme version winmm ws2_32 wtsapi32
"""
_PART_OF_WINDOWS = {f"{name}.dll" for name in _WINDOWS_NAMES.split()}
_WINDOWS_API_SETS = "api-ms-win-"

# The folders that Windows always searches, and those that packages add as they are imported.
_SEARCHED = ("*.dll", "**/*.libs/*", "**/pywin32_system32/*", "**/PySide6/*", "**/shiboken6/*")


def binaries_in(runtime: Path) -> list[Path]:
    return sorted(path for path in runtime.rglob("*") if path.suffix.lower() in _BINARIES)


def is_signed(binary: Path) -> bool:
    with pefile.PE(binary, fast_load=True) as image:
        signature = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_SECURITY"]
        return bool(image.OPTIONAL_HEADER.DATA_DIRECTORY[signature].Size)


def faults(runtime: Path) -> list[str]:
    """A sentence for each DLL that is needed and out of reach, or that is there twice."""
    binaries = binaries_in(runtime)
    in_reach = {path.name.lower() for pattern in _SEARCHED for path in runtime.glob(pattern)}
    found = []
    for binary in binaries:
        present = _PART_OF_WINDOWS | in_reach | {p.name.lower() for p in binary.parent.iterdir()}
        found += [
            f"{binary.relative_to(runtime)} needs {name}, which is missing."
            for name in imports(binary)
            if name not in present and not name.startswith(_WINDOWS_API_SETS)
        ]

    # A process loads one DLL of each name, so the first import would choose for all the others.
    versions = defaultdict(set)
    for binary in binaries:
        if binary.suffix.lower() == ".dll":
            versions[binary.name.lower()].add(hash(binary.read_bytes()))
    return found + [
        f"{name} is there in two versions." for name in versions if len(versions[name]) > 1
    ]


def imports(binary: Path) -> Iterator[str]:
    """The DLLs that `binary` loads at once or on first use, in small letters."""
    tables = ("DIRECTORY_ENTRY_IMPORT", "DIRECTORY_ENTRY_DELAY_IMPORT")
    with pefile.PE(binary, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY[f"IMAGE_{name}"] for name in tables])
        for table in tables:
            for entry in getattr(image, table, []):
                yield entry.dll.decode().lower()
