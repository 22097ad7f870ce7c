"""What every part of the benchmark is given, and the tables that it answers with."""

import subprocess
import sys
import venv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.benchmarks.inputs import Inputs

HERE = Path(__file__).parent
COST = ["Seconds", "Peak MB"]


@dataclass
class Setting:
    work: Path
    peers: list[str]
    is_trial: bool  # tiny inputs and no repeats

    @cached_property
    def inputs(self):
        return Inputs(self.work)

    @property
    def repeats(self):
        return 0 if self.is_trial else 3

    def size(self, full):
        return max(2, full // 50) if self.is_trial else full

    @cached_property
    def peers_python(self):
        """The peers have an environment of their own, so that no version of theirs binds ours."""
        home, wanted = self.work / "peers", HERE / "peers.txt"
        python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        installed = home / wanted.name
        if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
            venv.create(home, with_pip=True)
            install = [python, "-m", "pip", "install", "--quiet", "--requirement", wanted]
            subprocess.run(install, check=True, stdout=sys.stderr)
            installed.write_bytes(wanted.read_bytes())
        return python


def markdown(headings, rows):
    """A table with a label at the left of each row and figures after it."""
    rule = ["---", *["---:"] * (len(headings) - 1)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [headings, rule, *rows])


def seconds(value):
    return f"{value:.2f}" if value < 10 else f"{value:.1f}"


def times(value, base):
    return f"{value / base:.2f}" if value < 10 * base else f"{value / base:.0f}"


def cost(run):
    return [seconds(run.seconds), f"{run.megabytes:,.0f}"]
