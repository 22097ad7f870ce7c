"""Copies the names of months and days out of Babel: python tests/values/calendar_names.py"""

import json
from pathlib import Path

from babel import Locale

from crossfoot.values import dates
from crossfoot.values.vocabulary import plain

LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "de_AT", "sv", "da", "nb")


def from_babel():
    # Windows and Excel still print the German "Mrz", which Babel's data has dropped.
    return {"months": _names("months") | {"mrz": 3}, "days": _names("days")}


def _names(kind):
    names, cut = {}, {}
    for language in LANGUAGES:
        widths = getattr(Locale.parse(language), kind)["format"]
        for width in ("wide", "abbreviated"):
            for number, name in widths[width].items():
                names.setdefault(plain(name), number)
                for length in (3, 4):
                    cut.setdefault(plain(name)[:length], set()).add(number)
    unambiguous = {name: min(numbers) for name, numbers in cut.items() if len(numbers) == 1}
    return {
        name: number for name, number in sorted((unambiguous | names).items()) if name.isalpha()
    }


if __name__ == "__main__":
    path = Path(dates.__file__).with_name("calendar_names.json")
    path.write_text(json.dumps(from_babel()) + "\n", encoding="utf-8")
