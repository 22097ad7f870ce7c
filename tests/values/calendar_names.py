"""Copies the names of months and days out of Babel: python tests/values/calendar_names.py"""

import json
from pathlib import Path

from babel import Locale, localedata

from crossfoot.values import dates
from crossfoot.values.vocabulary import plain

LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb")


def from_babel():
    # Windows and Excel still print the German "Mrz", which Babel's data has dropped.
    return {"months": _names("months") | {"mrz": 3}, "days": _names("days")}


def _names(kind):
    names, cut = {}, {}
    regions = [name for name in localedata.locale_identifiers() if name.split("_")[0] in LANGUAGES]
    for locale in (*LANGUAGES, *sorted(name for name in regions if name.count("_") == 1)):
        widths = getattr(Locale.parse(locale), kind)["format"]
        for width in ("wide", "abbreviated"):
            for number, name in widths[width].items():
                names.setdefault(plain(name), number)
                for length in (3, 4):
                    cut.setdefault(plain(name)[:length], set()).add(number)
    unambiguous = {name: min(numbers) for name, numbers in cut.items() if len(numbers) == 1}
    return {
        name: number
        for name, number in sorted((unambiguous | names).items())
        if name.isalpha() and name.isascii()
    }


if __name__ == "__main__":
    path = Path(dates.__file__).with_name("calendar_names.json")
    path.write_text(json.dumps(from_babel()) + "\n", encoding="utf-8")
