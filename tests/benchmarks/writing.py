"""The parts that time workbooks, the Python interface and the window."""

import shutil
import sys
import time
from functools import partial

from crossfoot_addin.templates import templates
from tests.benchmarks.inputs import size_of
from tests.benchmarks.processes import CROSSFOOT, measure, probe, run
from tests.benchmarks.setting import COST, cost, markdown, seconds, times

YARDSTICK = "import pdfplumber, openpyxl, numpy"


def _import(setting, pdf, name="imported.xlsx"):
    """The run, and the file that it wrote."""
    book = setting.work / name
    before = partial(book.unlink, missing_ok=True)
    return measure([*CROSSFOOT, "import", pdf, "-o", book], setting.repeats, before), book


def _refresh(setting, book, *arguments):
    copy = setting.work / "refreshed.xlsx"
    before = partial(shutil.copyfile, book, copy)
    return measure([*CROSSFOOT, "refresh", copy, *arguments], setting.repeats, before)


def _small_and_large(setting):
    """Two months of each."""
    inputs = setting.inputs
    yield inputs.statement(), inputs.statement(month=1)
    yield inputs.register(setting.size(170)), inputs.register(setting.size(170), month=1)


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
    for pdf, _ in _small_and_large(setting):
        [took] = run(probe("saving", pdf, setting.work / "saved.xlsx")).lines()
        ours, theirs = took["crossfoot"], took["pandas"]
        rows.append([size_of(pdf), f"{ours:.3f}", f"{theirs:.3f}", times(ours, theirs)])
    yield markdown(["", "Crossfoot, seconds", "`to_excel`, seconds", "× `to_excel`"], rows)


def refresh(setting):
    """Import, refresh, append and templates"""
    runs = {}
    for this_month, next_month in _small_and_large(setting):
        runs[f"Import: {size_of(this_month)}"], book = _import(setting, this_month)
        runs[f"Refresh: {size_of(next_month)}"] = _refresh(setting, book, next_month)
    months = [setting.inputs.statement(month=n) for n in range(setting.size(24) + 1)]
    _, book = _import(setting, months[0])
    runs[f"Append {len(months) - 1} statements"] = _refresh(setting, book, *months[1:], "--append")
    large = setting.inputs.register(setting.size(170))
    for pdf in (months[0], large):
        command = [*CROSSFOOT, "import", pdf, "-o", setting.work / "long.xlsx", "--layout", "long"]
        before = partial((setting.work / "long.xlsx").unlink, missing_ok=True)
        runs[f"Import in the long layout: {size_of(pdf)}"] = measure(command, 0, before)
        explain = [*CROSSFOOT, "explain", pdf, "--page", "2"]
        runs[f"Explain a page: {size_of(pdf)}"] = measure(explain, 0)
    for one in templates():
        runs[f"Refresh the template “{one.title}”"] = _refresh(
            setting, one.workbook, one.samples[-1]
        )
    yield markdown(["Command line", *COST], [[label, *cost(one)] for label, one in runs.items()])


def calls(setting):
    """Calls to Excel"""
    rows = []
    for pages in (2, setting.size(20) + 1):
        months = [setting.inputs.register(pages, month) for month in (0, 1)]
        [counts] = run(probe("calls", *months)).lines()
        rows.append([size_of(months[0]), counts["import"], counts["refresh"]])
    yield markdown(["In the tests' in-memory Excel", "Import", "Refresh"], rows)


def window(setting):
    """The window"""
    rows = []
    for pdf, _ in _small_and_large(setting):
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
