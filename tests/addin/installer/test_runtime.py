import pytest

from addin.installer import dlls, licences, runtime


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def files_in(root):
    return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}


def test_trimming_removes_files_and_folders_but_those_spared(tmp_path):
    lay_out(tmp_path, dict.fromkeys(["a.dll", "b.dll", "qml/deep/c.dll", "plugins/d.dll"], ""))
    runtime.trim(tmp_path, ["*", "**/c.dll", "!a.dll", "!plugins"])
    assert files_in(tmp_path) == {"a.dll", "plugins/d.dll"}


@pytest.mark.parametrize(
    ("files", "faults"),
    [
        ({"a/x.pyd": "kernel32.dll api-ms-win-crt-heap-l1-1-0.dll"}, []),
        ({"a/x.pyd": "y.dll z.dll w.dll", "a/Y.dll": "", "z.dll": "", "a.libs/w.dll": ""}, []),
        ({"x.pyd": "msvcp140.dll"}, ["x.pyd needs msvcp140.dll, which is missing."]),
        ({"x.exe": "y.dll", "elsewhere/y.dll": ""}, ["x.exe needs y.dll, which is missing."]),
        ({"y.dll": "", "PySide6/y.dll": "gdi32.dll"}, ["y.dll is there in two versions."]),
    ],
)
def test_the_dll_check(tmp_path, monkeypatch, files, faults):
    monkeypatch.setattr(dlls, "imports", lambda binary: binary.read_text().split())
    assert dlls.faults(lay_out(tmp_path, files)) == faults


def library(stage, name, *files):
    info = f"{name}-1.0.dist-info"
    contents = dict.fromkeys(files, "terms")
    contents[f"{info}/METADATA"] = f"Name: {name}\nVersion: 1.0\n"
    contents[f"{info}/RECORD"] = "".join(f"{file},,\n" for file in contents)
    lay_out(stage / "runtime" / runtime.SITE_PACKAGES, contents)


def test_licences_are_gathered_from_wheels_and_conda_packages(tmp_path):
    stage = tmp_path / "stage"
    library(stage, "a", "a-1.0.dist-info/licenses/LICENSE", "a/Notices.txt", "a/licence.py")
    conda = lay_out(tmp_path / "python-3.12", {"info/licenses/LICENSE": "terms"})
    licences.gather(stage, [conda])
    assert files_in(stage / "licences") == {
        "a-1.0/licenses/LICENSE",
        "a-1.0/Notices.txt",
        "python-3.12/LICENSE",
    }


def test_a_library_without_a_licence_stops_the_build(tmp_path):
    library(tmp_path, "bare", "bare/__init__.py")
    with pytest.raises(SystemExit, match="bare comes with no licence"):
        licences.gather(tmp_path, [])
