"""Copies the names of months and days out of Babel: python tests/values/calendar_names.py"""

import json
import re
from pathlib import Path

from babel import Locale, localedata

from crossfoot.values import dates
from crossfoot.values.month_names import words_in
from crossfoot.values.vocabulary import plain

LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb")
# Their names outrank those of the other languages, the earlier ones first.
WIDESPREAD = (
    *LANGUAGES, "pl", "tr", "ru", "uk", "cs", "sk", "hu", "ro", "fi", "el", "bg", "hr", "sl", "sr",
    "lt", "lv", "et", "is", "ca", "id", "ms", "th", "he", "ar", "fa", "hi",
)  # fmt: skip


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


def world_from_babel():
    months, fillers = {}, set()
    regions = [name for name in localedata.locale_identifiers() if name != "root"]
    for name in (*WIDESPREAD, *sorted(regions)):
        locale = Locale.parse(name)
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, month in locale.months[context][width].items():
                    if len(key := "".join(words_in(month))) > 1 and not re.search(r"\d", key):
                        months.setdefault(key, {}).setdefault(number, set()).add(locale.language)
                        if locale.language == "he":  # "in" is joined to the name
                            months[f"ב{key}"] = months[key]
        for style in ("medium", "long"):
            literals = re.sub(r"%\(\w+\)s", " ", locale.date_formats[style].format)
            fillers.update(words_in(literals))
        if locale.language in WIDESPREAD:
            days = (locale.days["format"][width].values() for width in ("wide", "abbreviated"))
            fillers.update(word for names in days for day in names for word in words_in(day))
    fillers.update(words_in("พ.ศ. ค.ศ."))  # Thai dates name their era
    names = {key: _meanings(months[key]) for key in sorted(months)}
    return {"months": names, "fillers": sorted(fillers)}


def _meanings(languages):
    known = {month: codes & {*WIDESPREAD} for month, codes in languages.items()}
    known = {month: codes for month, codes in known.items() if codes}
    meanings = known or languages
    listed = [[n, " ".join(sorted(meanings[n])) * (len(meanings) > 1)] for n in meanings]
    return [listed, bool(known)]


if __name__ == "__main__":
    for name, names in (("", from_babel()), ("world_", world_from_babel())):
        path = Path(dates.__file__).with_name(f"{name}calendar_names.json")
        text = json.dumps(names, ensure_ascii=False, separators=(",", ":"))
        path.write_text(text + "\n", encoding="utf-8")
