"""Time and memory of whole processes."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

ROOT = Path(__file__).parents[2]
CROSSFOOT = [Path(sys.executable).with_name("crossfoot")]
SAMPLE_SECONDS = 0.02
SLOW_SECONDS = 4  # a command that takes longer is run once
# An installed program starts from cached bytecode, so a checkout must be let cache its own.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
_PRIVATE_COPIES = TemporaryDirectory()
ENVIRONMENT["CROSSFOOT_DATA"] = _PRIVATE_COPIES.name


class CommandError(Exception):
    pass


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str

    def lines(self):
        return [json.loads(line) for line in self.output.split("\n") if line]


def measure(command, repeats=3, before=lambda: None, exits=(0,)):
    """The best time of several runs, and the peak memory of the process and its workers together.

    Watching memory takes time, so it is done in a first run, which also warms the file cache.
    """
    before()
    first = run(command, exits, watch_memory=True)
    for _ in range(repeats if first.seconds < SLOW_SECONDS else 0):
        before()
        first.seconds = min(first.seconds, run(command, exits).seconds)
    return first


def run(command, exits=(0,), watch_memory=False):
    start, ended, sizes = time.perf_counter(), threading.Event(), [0]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with psutil.Popen(list(map(str, command)), cwd=ROOT, env=ENVIRONMENT, **pipes) as process:
        if watch_memory:
            threading.Thread(target=_watch, args=(process, ended, sizes), daemon=True).start()
        output, errors = process.communicate()
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode not in exits:
        said = (errors or output).decode(errors="replace").strip().rpartition("\n")[2]
        raise CommandError(f"{Path(command[0]).name} ended with {process.returncode}: {said}")
    return Run(seconds, max(sizes) / 1e6, output.decode())


def _watch(process, ended, sizes):
    while not ended.wait(SAMPLE_SECONDS * (1 + len(sizes) // 100)):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            sizes.append(sum(member.memory_info().rss for member in family))


def probe(name, *arguments):
    """The command that runs one of the probes."""
    return [sys.executable, "-m", "tests.benchmarks.probes", name, *arguments]
