import shutil
import subprocess

import pytest

from addin.installer import dlls, nsis
from crossfoot_addin.resources import bundled


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


@pytest.fixture
def stage(tmp_path):
    stage = tmp_path / "a stage"
    for name in ("runtime/python312._pth", "licences/LICENSE", "crossfoot.cmd"):
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / name).write_text(name)
    shutil.copy(bundled("addin/icon.ico"), stage)
    return stage


@needs("makensis")
def test_the_script_compiles_to_a_program_that_asks_for_no_administrator(stage, tmp_path):
    setup = tmp_path / "März" / "SETUP.exe"
    nsis.pack(stage, setup, "1.2.3", compressed=True, signer=None)
    assert b'level="asInvoker"' in setup.read_bytes()
    assert "kernel32.dll" in dlls.imports(setup)


@needs("makensis", "openssl", "osslsigncode")
def test_a_certificate_signs_the_installer(stage, tmp_path, monkeypatch):
    def run(command):
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True).returncode

    monkeypatch.setenv(nsis.PASSWORD_VARIABLE, "it's $ecret")
    run("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -keyout key.pem -out own.pem")
    password = f"-passout env:{nsis.PASSWORD_VARIABLE}"
    run(f"openssl pkcs12 -export -inkey key.pem -in own.pem -out 'our own.pfx' {password}")

    for name, signer in {"plain": None, "signed": nsis.Signer(tmp_path / "our own.pfx")}.items():
        nsis.pack(stage, tmp_path / f"{name}.exe", "1.2.3", compressed=False, signer=signer)
    assert run("osslsigncode verify -CAfile own.pem -in signed.exe") == 0
    assert run("osslsigncode verify -CAfile own.pem -in plain.exe") != 0
    assert not dlls.is_signed(tmp_path / "plain.exe")
    nsis.Signer(tmp_path / "our own.pfx").sign(tmp_path / "plain.exe")
    assert dlls.is_signed(tmp_path / "plain.exe")
