"""An Excel in memory: xlwings' own Windows engine, driving pyOpenVBA's model of Excel.

It is a model, not Excel. `extensions` lists what we added to it from Microsoft's reference.
"""

from itertools import count

from pyopenvba.apps.excel import ExcelApplication

from tests.excel_shim import com, extensions

APPS = com.APPS
_handles = count(1000)

extensions.install()


class Excel:
    """One running Excel. Set its attributes to put it in the states that users put theirs in."""

    def __init__(self, name, path):
        xlwings = com.install()
        self.app = ExcelApplication.open(path) if path else ExcelApplication()
        if not path:
            self.app.add_workbook().name = name
        self.hwnd = next(_handles)
        self.calls = 0  # round trips
        self.log = []  # the member that each of them used
        self.busy = False
        self.busy_at = ()  # the numbers of round trips that find the user clicking
        self.refuses = ()  # members that always fail
        self.lacks = ()  # members that came with a later Excel
        self.protected_view = False
        self.read_only = False
        self.localised = False  # as with German settings, where English needs asking for
        self.fail_at = None  # the number of a round trip that Excel refuses
        self.pictures = []
        self.pivots = []
        APPS[self.hwnd] = self
        self.book = xlwings.apps[self.hwnd].books.active

    def save(self, path):
        return self.app.save(path)

    def close(self):
        APPS.pop(self.hwnd, None)


def new_excel(name="Book1.xlsx", path=None):
    return Excel(name, path)


def close_all():
    APPS.clear()
