"""Builds the Windows installer, on Linux. It needs micromamba and NSIS; see docs/it.md."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import licences
import nsis
import runtime

MAX_MEGABYTES = 110


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", metavar="SETUP.exe", type=Path)
    parser.add_argument("--uncompressed", action="store_true", help="quick to build, for trials")
    parser.add_argument(
        "--certificate",
        metavar="FILE.pfx",
        type=Path,
        help=f"sign with this PKCS #12 file, whose password is in ${nsis.PASSWORD_VARIABLE}",
    )
    parser.add_argument("--timestamp", metavar="URL", help="the RFC 3161 service for signatures")
    arguments = parser.parse_args()
    if arguments.certificate and not arguments.certificate.is_file():
        parser.error(f"there is no file {arguments.certificate}")
    if arguments.timestamp and not arguments.certificate:
        parser.error("--timestamp needs --certificate")
    return arguments


def build(setup: Path, compressed: bool, signer: nsis.Signer | None) -> None:
    import dlls

    with tempfile.TemporaryDirectory() as folder:
        scratch, stage = Path(folder), Path(folder, "stage")
        print("Assembling the runtime", flush=True)
        conda_packages = runtime.assemble(stage, scratch)
        licences.gather(stage, conda_packages)
        if faults := dlls.faults(stage / "runtime"):
            sys.exit("\n".join(faults))
        # Smart App Control looks at each library as it loads, and not only at programs.
        for binary in dlls.binaries_in(stage / "runtime"):
            if signer and not dlls.is_signed(binary):
                signer.sign(binary)
        print("No DLL is missing. Packing", flush=True)
        nsis.pack(stage, setup, runtime.VERSION, compressed=compressed, signer=signer)
    megabytes = setup.stat().st_size / 1e6
    print(f"Built {setup}: {megabytes:.0f} MB")
    if compressed and megabytes >= MAX_MEGABYTES:
        sys.exit(f"That is over the limit of {MAX_MEGABYTES} MB.")


def main() -> None:
    arguments = parse_arguments()
    signer = arguments.certificate and nsis.Signer(arguments.certificate, arguments.timestamp)
    for program in ["micromamba", "makensis", *(["osslsigncode"] if signer else [])]:
        if not shutil.which(program):
            sys.exit(f"The build needs the program {program}; docs/it.md says where to get it.")
    if not all(map(importlib.util.find_spec, ["pefile", "uv"])):
        # Start again in the project's environment, which has the `installer` extra.
        os.execl(sys.executable, sys.executable, runtime.PROJECT / "run.py", "python", *sys.argv)
    try:
        build(arguments.setup, not arguments.uncompressed, signer)
    except subprocess.CalledProcessError:
        sys.exit("The build failed; the lines above say why.")


if __name__ == "__main__":
    main()
