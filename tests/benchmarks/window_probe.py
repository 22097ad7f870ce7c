"""Runs `crossfoot-addin window PDF` off screen, and prints when each stage was reached."""

import json
import os
import sys
import time

from PySide6.QtCore import QStandardPaths, QTimer

from crossfoot_addin.cli import main
from crossfoot_addin.window.common import dialogs

POLL_MILLISECONDS = 5
show = dialogs.run


def stages(window):
    """Yields whether the next stage has been reached."""
    session = window.session
    for is_reached in (window.isVisible, lambda: session.entry, lambda: session.is_complete):
        while not is_reached():
            yield False
        yield True
    session.choose(key_column="1")
    while not session.is_complete:
        yield False
    yield True


def show_and_watch(window):
    if hasattr(window, "session"):
        moments, steps = [], stages(window)

        def look():
            is_reached = next(steps, None)
            if is_reached is None:
                timer.stop()
                print(json.dumps(moments))
                window.reject()
            elif is_reached:
                moments.append(time.time())

        timer = QTimer(window, interval=POLL_MILLISECONDS, timeout=look)
        timer.start()
    show(window)


def give_up(error):
    """The window would wait for someone to read its message."""
    print(repr(error), file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QStandardPaths.setTestModeEnabled(True)  # leave the user's own last folder alone
    dialogs.run, dialogs.tell_failure = show_and_watch, give_up
    main(["window", sys.argv[1]])
