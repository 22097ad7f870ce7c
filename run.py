"""Runs a command in the project's own environment, which it sets up first where need be.

    python run.py crossfoot --help
    python run.py pytest

The environment is `.venv` beside this file, with the versions in constraints.txt.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def set_up() -> None:
    """Install the project with all its extras, unless that was done for these same sources."""
    constraints = ROOT / "constraints.txt"
    sources = (ROOT / "pyproject.toml").read_bytes() + constraints.read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(sources).hexdigest()
    stamp = ENVIRONMENT / "set-up-for"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Setting up {ENVIRONMENT}; this takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    # An environment that another tool made may have no pip.
    subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    install = ["install", "--quiet", "--disable-pip-version-check", "-c", constraints.name]
    project = ["-e", ".[test,lint,installer]"]
    subprocess.run([PYTHON, "-m", "pip", *install, *project], check=True, cwd=ROOT)
    stamp.write_text(digest)


def run(command: list[str]) -> int:
    """Run `command` with the environment's programs first on the path."""
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Crossfoot needs Python 3.11 to 3.13, and this is {sys.version.split()[0]}.")
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed; the lines above say why.")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"There is no command named {command[0]}.")
    return subprocess.run([program, *command[1:]]).returncode


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]) if sys.argv[1:] else __doc__)
