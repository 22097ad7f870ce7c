"""What a ribbon click tells Python: which button, and in which workbook."""

from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    """The `tag` of each button in ribbon.xml."""

    IMPORT = "import"
    REFRESH = "refresh"
    REFRESH_ALL = "refresh-all"
    APPEND = "append"
    BESIDE = "beside"
    UNDO = "undo"
    EDIT = "edit"
    SHOW = "show"
    PICTURE = "picture"
    TEMPLATE = "template"
    CHECK = "check"
    HELP = "help"


class Target(NamedTuple):
    """Where the click happened. With neither field, the active workbook of the frontmost Excel."""

    book: str | None = None  # The workbook's name; None when Excel has none open.
    hwnd: int | None = None  # Tells several running Excels apart; Windows only.
