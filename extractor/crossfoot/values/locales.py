"""What a locale says of numbers and dates. Babel is slow to load, so it is asked only in need."""

from __future__ import annotations

import locale
import sys

from crossfoot.model import DateOrder, DecimalMark


def decimal_mark(name: str) -> DecimalMark:
    from babel.numbers import get_decimal_symbol

    return "," if get_decimal_symbol(name) == "," else "."


def date_order(name: str) -> DateOrder:
    from babel.dates import get_date_format

    pattern = get_date_format("short", name).pattern
    first = next(letter for letter in pattern if letter in "dMy")
    return "DMY" if first == "d" else "MDY" if first == "M" else "YMD"


def user_locale() -> str | None:
    """The computer's regional setting, if it has one that Babel knows."""
    from babel import default_locale, localedata

    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID())
    else:
        name = default_locale("LC_TIME")
    return name if name and name != "en_US_POSIX" and localedata.exists(name) else None
