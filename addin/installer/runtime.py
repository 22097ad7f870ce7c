"""Assembles the private Windows Python, with Crossfoot and its libraries, and trims it."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
VERSION: str = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
PYTHON_VERSION = "3.12"
SITE_PACKAGES = "Lib/site-packages"
MODEL_PACKAGE = "rapidocr"  # never imported: it only holds the model that reads scans

# Tk, SQLite and pip, which Python's package would bring, are left out.
CONDA_PACKAGES = {
    "bzip2": "1.0.8=h0ad9c76_10",
    "libexpat": "2.8.1=hac47afa_1",
    "libffi": "3.7.0=h3d046cb_1",
    "liblzma": "5.8.3=hfd05255_1",
    "libzlib": "1.3.2=hfd05255_3",
    "openssl": "3.6.4=hf411b9b_0",
    "python": "3.12.14=hb12b558_0_cpython",
    "ucrt": "10.0.26100.0=h57928b3_0",
    "vc14_runtime": "14.51.36247=habf1de7_41",
}

# Patterns to remove, by folder. A pattern that begins with "!" spares what it matches.
UNUSED = {
    ".": "api-ms-*.dll concrt140.dll vcamp140.dll vccorlib140.dll zlib1.dll",
    # Without _wmi, which crashes under wine, the platform module asks Windows more simply.
    "DLLs": "*test* _msi.pyd _sqlite3.pyd _tkinter.pyd _wmi.pyd xx* *.ico",
    "Lib": "ensurepip idlelib lib2to3 msilib sqlite3 test tkinter turtledemo venv",
    SITE_PACKAGES: (
        "bin .lock **/*.lib **/*.pyi **/__pycache__ numpy/**/tests pandas/tests "
        "*.dist-info/direct_url.json *.dist-info/uv_*.json "  # They name the build's folders.
        "cv2/opencv_videoio_ffmpeg* onnxruntime/quantization onnxruntime/transformers "
        "cv2/data/*.xml pdfminer/cmap/*.gz "  # PDFium reads the text, and no face is looked for.
        "onnxruntime/capi/onnxruntime.dll PIL/_avif* PyWin32.chm adodbapi isapi pythonwin "
        "xlwings/pro xlwings/xlwingslib* "  # These have a commercial licence.
        "xlwings/addin xlwings/quickstart* xlwings*.dll"
    ),
    f"{SITE_PACKAGES}/{MODEL_PACKAGE}": "* !__init__.py !models",
    f"{SITE_PACKAGES}/{MODEL_PACKAGE}/models": "* !*_rec_*.onnx",
    # Qt's own copies of the C++ library go too: ONNX Runtime needs the newer one.
    f"{SITE_PACKAGES}/PySide6": (
        "* !*.py !support !plugins !pyside6.abi3.dll "
        "!Qt6Core.dll !Qt6Gui.dll !Qt6Widgets.dll !QtCore.pyd !QtGui.pyd !QtWidgets.pyd"
    ),
    f"{SITE_PACKAGES}/PySide6/plugins": (
        "*/* !platforms/qwindows.dll !styles/* !imageformats/qico.dll"
    ),
    f"{SITE_PACKAGES}/shiboken6": "*140*.dll",
    f"{SITE_PACKAGES}/win32": (
        "* !License.txt !lib !_win32sysloader.pyd "
        "!win32api.pyd !win32event.pyd !win32gui.pyd !win32process.pyd"
    ),
    f"{SITE_PACKAGES}/win32comext": "* !License.txt !shell",
}


def assemble(stage: Path, scratch: Path) -> list[Path]:
    """Fill `stage` with what is installed. Returns the unpacked conda packages that went in."""
    runtime = stage / "runtime"
    packages = _add_python(runtime, scratch / "conda")
    _add_libraries(runtime / SITE_PACKAGES, scratch)
    for folder, patterns in UNUSED.items():
        trim(runtime / folder, patterns.split())
    for command, module in {"crossfoot": "crossfoot", "crossfoot-addin": "crossfoot_addin"}.items():
        line = f'@"%~dp0runtime\\python.exe" -m {module} %*\n'
        (stage / f"{command}.cmd").write_text(line, newline="\r\n")
    shutil.copy(PROJECT / "addin/icon.ico", stage)
    return packages


def trim(folder: Path, patterns: list[str]) -> None:
    spared = {path for each in patterns if each[0] == "!" for path in folder.glob(each[1:])}
    matched = {path for each in patterns if each[0] != "!" for path in folder.glob(each)}
    for path in matched - spared:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _add_python(runtime: Path, prefix: Path) -> list[Path]:
    create = ["micromamba", "create", "--quiet", "--yes", "--no-deps", "--prefix", str(prefix)]
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    pins = [f"{name}={pin}" for name, pin in CONDA_PACKAGES.items()]
    subprocess.run([*create, *source, *pins], check=True)

    for folder in ("DLLs", "Lib"):
        shutil.copytree(prefix / folder, runtime / folder)
    # Windows always looks beside the program; conda's Library/bin needs an activated shell.
    for pattern in ("python*.exe", "*.dll", "Library/bin/*.dll"):
        for path in prefix.glob(pattern):
            shutil.copy(path, runtime)
    # With this file Python ignores PYTHONPATH, the registry, and the user's own packages.
    search_path = runtime / f"python{PYTHON_VERSION.replace('.', '')}._pth"
    search_path.write_text("DLLs\nLib\nimport site\n")

    records = [json.loads(path.read_bytes()) for path in sorted(prefix.glob("conda-meta/*.json"))]
    return [Path(r["extracted_package_dir"]) for r in records if r["name"] in CONDA_PACKAGES]


def _add_libraries(site_packages: Path, scratch: Path) -> None:
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    command = [*install, *platform, "--constraints", "constraints.txt", "--target", site_packages]
    left_out = scratch / "left-out.txt"
    left_out.write_text(MODEL_PACKAGE)
    project = ["--excludes", str(left_out), "--refresh-package", "crossfoot", "."]
    for packages in (project, ["--no-deps", MODEL_PACKAGE]):
        subprocess.run([*map(str, command), *packages], check=True, cwd=PROJECT)
