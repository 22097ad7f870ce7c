"""The parts that time workbooks, the Python interface and the window."""

import json
import shutil
import sys
import time
from functools import partial

from tests.benchmarks import journeys
from tests.benchmarks.inputs import size_of
from tests.benchmarks.journeys import small_and_large
from tests.benchmarks.processes import CROSSFOOT, measure, probe, run
from tests.benchmarks.setting import COST, cost, markdown, seconds, times

YARDSTICK = "import pdfplumber, openpyxl, numpy"
CALLS = "Calls to Excel"


def _import(setting, pdf, name="imported.xlsx"):
    """The run, and the file that it wrote."""
    book = setting.work / name
    before = partial(book.unlink, missing_ok=True)
    return measure([*CROSSFOOT, "import", pdf, "-o", book], setting.repeats, before), book


def _by_command(setting, steps):
    """Each step's run. It starts from the workbook that the one before it left."""
    book, earlier = setting.work / "journey.xlsx", setting.work / "earlier.xlsx"
    book.write_bytes(b"")
    for step in steps:
        choice = {"long": ["--layout", "long"], "all": ["--all"], "": []}[step.choice]
        arguments = {
            "import": ["import", *step.paths, "-o", book, *choice],
            "undo": ["undo", book],
            "append": ["refresh", book, *step.paths, "--append"],
            "beside": ["refresh", book, *step.paths, "--beside"],
        }.get(step.verb) or ["refresh", book, step.paths[-1]]
        shutil.copyfile(step.paths[0] if step.verb == "template" else book, earlier)
        repeats = setting.repeats if step.label else 0
        yield measure([*CROSSFOOT, *arguments], repeats, partial(shutil.copyfile, earlier, book))


def _by_ribbon(steps):
    command = [
        sys.executable,
        "-m",
        "tests.benchmarks.ribbon_probe",
        json.dumps(steps, default=str),
    ]
    return run(command).lines()


def by_both(setting, steps):
    """The label of each step that has one, with its two results."""
    results = zip(steps, _by_command(setting, steps), _by_ribbon(steps), strict=True)
    return [(step.label, command, ribbon) for step, command, ribbon in results if step.label]


def start(setting):
    """A short statement, from command to result"""
    pdf = setting.inputs.statement()
    frame = f"import crossfoot; crossfoot.extract({str(pdf)!r})[0].to_dataframe()"
    commands = {
        f'The yardstick, `python -c "{YARDSTICK}"`': [setting.peers_python, "-c", YARDSTICK],
        "`crossfoot tables --json`": [*CROSSFOOT, "tables", "--json", pdf],
        "`crossfoot.extract` and `to_dataframe`": [sys.executable, "-c", frame],
    }
    runs = {label: measure(command, setting.repeats) for label, command in commands.items()}
    runs["`crossfoot import` to .csv"] = _import(setting, pdf, "imported.csv")[0]
    runs["`crossfoot import` to .xlsx"] = _import(setting, pdf)[0]
    yardstick = next(iter(runs.values())).seconds
    rows = [[label, *cost(one), times(one.seconds, yardstick)] for label, one in runs.items()]
    yield markdown([size_of(pdf), *COST, "× the yardstick"], rows)


def saving(setting):
    """Saving a workbook"""
    rows = []
    for pdf, _ in small_and_large(setting):
        [took] = run(probe("saving", pdf, setting.work / "saved.xlsx")).lines()
        ours, theirs = took["crossfoot"], took["pandas"]
        rows.append([size_of(pdf), f"{ours:.3f}", f"{theirs:.3f}", times(ours, theirs)])
    yield markdown(["", "Crossfoot, seconds", "`to_excel`, seconds", "× `to_excel`"], rows)


def refresh(setting):
    """Import, refresh, append and templates"""
    rows = [
        [label, *cost(command), seconds(ribbon["seconds"]), f"{ribbon['calls']:,}"]
        for steps in journeys.features(setting)
        for label, command, ribbon in by_both(setting, steps)
    ]
    for pdf, _ in small_and_large(setting):
        explained = measure([*CROSSFOOT, "explain", pdf, "--page", "2"], 0)
        rows.append([f"Explain a page: {size_of(pdf)}", *cost(explained), "", ""])
    yield markdown(["", "Command line, seconds", "Peak MB", "Ribbon, seconds", CALLS], rows)


def multiples(setting):
    """Ten times the tables, files and periods"""
    rows, few = [], 2 if setting.is_trial else 6
    for journey in (journeys.tables, journeys.files, journeys.periods):
        both = (by_both(setting, journey(setting, count)) for count in (few, 10 * few))
        for pair in zip(*both, strict=True):
            _, first_command, first_ribbon = pair[0]
            rows += (
                [
                    label,
                    *(seconds(command.seconds), times(command.seconds, first_command.seconds)),
                    *(
                        seconds(ribbon["seconds"]),
                        times(ribbon["seconds"], first_ribbon["seconds"]),
                    ),
                    f"{ribbon['calls']:,}",
                ]
                for label, command, ribbon in pair
            )
    growth = "× the fewer"
    yield markdown(["", "Command line, seconds", growth, "Ribbon, seconds", growth, CALLS], rows)


def window(setting):
    """The window"""
    rows = []
    for pdf, _ in small_and_large(setting):
        trials = []
        for _ in range(max(1, setting.repeats)):
            started = time.time()
            [moments] = run([sys.executable, "-m", "tests.benchmarks.window_probe", pdf]).lines()
            shown, first, whole, mended = moments
            trials.append([shown - started, first - started, whole - started, mended - whole])
        rows.append([size_of(pdf), *(seconds(min(each)) for each in zip(*trials, strict=True))])
    yield markdown(
        ["Seconds", "Window up", "First preview", "Whole table", "A key column set"], rows
    )
