"""Scores the acceptance sets and fails where one falls below its floors in floors.toml.

python run.py python .ci/acceptance.py FOLDER [SET...]
"""

import json
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text("utf-8"))
CROSSFOOT = Path(sys.executable).with_name("crossfoot")


def holds(folder: Path, name: str) -> bool:
    """Score one set and print the result, with the files at fault if it falls short."""
    score = [sys.executable, str(folder / "score.py"), FLOORS[name]["kind"], str(folder / name)]
    options = ["--verbose", "--command", shlex.quote(str(CROSSFOOT))]
    done = subprocess.run([*score, *options], stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        print(f"{name}: could not be scored")
        return False
    *misses, summary = done.stdout.splitlines()
    measures = json.loads(summary)
    faults = [
        f"{measure} is below {floor}"
        for measure, floor in FLOORS[name]["at_least"].items()
        if measures[measure] < floor
    ]
    if measures.get("false_ties"):
        faults.append("a table is falsely tied")
    print(f"{name}: {summary}", flush=True)
    if faults:
        print(*misses, f"{name} FAILED: {'; '.join(faults)}", sep="\n", flush=True)
    return not faults


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    results = [holds(Path(sys.argv[1]), name) for name in sys.argv[2:] or FLOORS]
    sys.exit(0 if all(results) else 1)
