"""Scores the acceptance sets and fails where one is outside its bounds in floors.toml.

python run.py python .ci/acceptance.py FOLDER [SET...]
"""

import json
import shlex
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text("utf-8"))
CROSSFOOT = Path(sys.executable).with_name("crossfoot")
NEVER = {"false_ties": 0, "wrong": 0}
AT_ONCE = 2


def scored(folder: Path, name: str) -> tuple[bool, str]:
    """Whether one set holds, and its result, with the files at fault if it does not."""
    bounds = FLOORS[name]
    script, *kind = bounds["script"].split()
    score = [sys.executable, "-B", str(folder / script), *kind]
    files = str(folder / bounds.get("folder", name))
    options = ["--verbose", "--command", shlex.quote(str(CROSSFOOT))]
    done = subprocess.run([*score, files, *options], stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        return False, f"{name}: could not be scored"
    *misses, summary = done.stdout.splitlines()
    measures = json.loads(summary)
    faults = [
        f"{measure} is below {floor}"
        for measure, floor in bounds["at_least"].items()
        if measures[measure] < floor
    ]
    faults += [
        f"{measure} is above {ceiling}"
        for measure, ceiling in (NEVER | bounds.get("at_most", {})).items()
        if measures.get(measure, 0) > ceiling
    ]
    blame = [*misses, f"{name} FAILED: {'; '.join(faults)}"] if faults else []
    return not faults, "\n".join([f"{name}: {summary}", *blame])


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    results = []
    with ThreadPoolExecutor(AT_ONCE) as threads:
        for holds, said in threads.map(partial(scored, Path(sys.argv[1])), sys.argv[2:] or FLOORS):
            print(said, flush=True)
            results.append(holds)
    sys.exit(0 if all(results) else 1)
