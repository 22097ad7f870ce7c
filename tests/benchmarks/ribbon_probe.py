"""Plays a journey's steps, given as JSON, through the ribbon's commands in the in-memory Excel.

It prints each step's calls to Excel, and the seconds that were not spent in the model of Excel.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt

from crossfoot_addin import commands
from crossfoot_addin.verbs import Target, Verb
from crossfoot_addin.window.batch_review import ReviewQuestion
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.application import application
from tests.addin import user
from tests.benchmarks.journeys import Step
from tests.excel_shim import com, new_excel


class ModelClock:
    seconds, _is_running = 0.0, False

    def timed(self, function):
        def timing(*arguments):
            if self._is_running:
                return function(*arguments)
            self._is_running, start = True, time.perf_counter()
            try:
                return function(*arguments)
            finally:
                self._is_running = False
                self.seconds += time.perf_counter() - start

        return timing


def script(step, paths):
    if step.verb == "import":
        window = yield user.settled
        if step.choice == "long":
            window.session.choose(layout="long")
        tables = window.workbench.tables
        count = tables.topLevelItemCount() if step.choice == "all" else 0
        for number in range(count):
            tables.topLevelItem(number).setCheckState(0, Qt.CheckState.Checked)
        user.press((yield user.settled), f"Import {count} tables" if count else "Import")
    elif step.verb in ("append", "beside"):
        yield from user.answer("", "Choose PDFs…")
        user.press((yield user.shown(ReviewQuestion)), "Add")
        yield lambda: not isinstance(user.front(), ReviewQuestion)
        yield from user.answer(f"Added {len(paths)} ")
    elif step.verb == "undo":
        yield from user.answer("The earlier rows are back")
    else:
        yield from user.answer("Refreshed")


def played(excel, step):
    paths, target = [*map(Path, step.paths)], Target(excel.book.name, excel.hwnd)
    verb = Verb.REFRESH if step.verb == "template" else Verb(step.verb)
    pdf = paths[0] if verb == Verb.IMPORT else None
    dialogs.choose_pdfs = lambda *_: paths[-1:] if step.verb == "template" else paths
    excel.calls, clock.seconds, start = 0, 0, time.perf_counter()
    user.play(lambda: script(step, paths), lambda: commands.run(verb, target, pdf))
    return {"calls": excel.calls, "seconds": time.perf_counter() - start - clock.seconds}


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    steps, clock = [Step(*step) for step in json.loads(sys.argv[1])], ModelClock()
    com.Dispatch._trip, com.to_vba = map(clock.timed, (com.Dispatch._trip, com.to_vba))
    excel = new_excel(path=steps[0].paths[0] if steps[0].verb == "template" else None)
    with tempfile.TemporaryDirectory() as folder, application():
        memory.data_folder = lambda: Path(folder)  # leave the user's own last folder alone
        for step in steps:
            print(json.dumps(played(excel, step)))
