"""Packs a staged folder into the installer, and signs it."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

PASSWORD_VARIABLE = "CROSSFOOT_CERTIFICATE_PASSWORD"
_SCRIPT = Path(__file__).with_name("setup.nsi")


class Signer(NamedTuple):
    certificate: Path
    timestamp_service: str | None = None

    def shell_script(self) -> str:
        """Signs the file $1 in place. The password stays off every command line."""
        options = ["-pkcs12", str(self.certificate.resolve()), "-h", "sha256", "-n", "Crossfoot"]
        if self.timestamp_service:
            options += ["-ts", self.timestamp_service]
        return (
            f'printf %s "${PASSWORD_VARIABLE}" | osslsigncode sign {shlex.join(options)} '
            '-readpass - -in "$1" -out "$1.signed" >/dev/null && mv "$1.signed" "$1"'
        )

    def sign(self, binary: Path) -> None:
        subprocess.run(["sh", "-c", self.shell_script(), "sign", binary], check=True)


def pack(
    stage: Path, setup: Path, version: str, *, compressed: bool, signer: Signer | None
) -> None:
    """With a signer, the installer and the uninstaller are signed."""
    kilobytes = sum(path.stat().st_size for path in stage.rglob("*")) // 1024
    defines = [f"-DSTAGE={stage}", f"-DVERSION={version}", f"-DKILOBYTES={kilobytes}"]
    defines.append(f"-DSETUP={setup.resolve()}")
    if compressed:
        defines.append("-DCOMPRESSED")
    environment = dict(os.environ, LC_ALL="C.UTF-8")
    if signer:
        # Only NSIS ever holds the uninstaller as a file, so it has to do the signing.
        environment["SIGN"] = signer.shell_script()
        defines.append("-DSIGNED")
    setup.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["makensis", "-V2", "-WX", *defines, _SCRIPT], check=True, env=environment)
