"""The ways in which a figure is printed.

Parsing works on a text's mask, in which every digit is a 9. A report has many thousands of
figures and a few dozen masks, so the grammar runs seldom.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.model import DecimalMark, NumberStyle
from crossfoot.values.vocabulary import phrases

NINES = bytes.maketrans(b"012345678", b"999999999")
# Each stands for one character, so that a text and its mask stay in step.
_WESTERN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {
        chr(zero + digit): str(digit)
        for zero in (0x660, 0x6F0, 0x966, 0x9E6, 0xE50)  # Arabic, Persian, Indic and Thai
        for digit in range(10)
    }
    | dict(zip("٫٬،٪￥￡￦＄", ".,,%¥£₩$", strict=True))
)
DEBIT_MARKS = frozenset({"DR", "DB", "OD", "D", "S"})
CREDIT_MARKS = frozenset({"CR", "C", "H"})
DASHES = "-−‐‑‒–—―"
TRIANGLES = "△▲▽▼"  # each a minus, unless the table shows that those pointing up mean a rise

_NAMES = phrases("currency")
CURRENCY = r"(?:US|AU|CA|HK|MX|NT|NZ|SG|[ACRS])?\$|[£¥€¢฿₠-₿]|" + "|".join(
    map(re.escape, sorted(_NAMES, key=len, reverse=True))
)
CURRENCY_WORDS = frozenset([*_NAMES, "R"])  # the rand's letter is one only before a figure
MARK = r"(?i:cr|dr|db|od)\.?|[SHDC]"

_CURRENCY = re.compile(CURRENCY)
_AFFIX = re.compile(
    rf"\s*(?:(?P<currency>{CURRENCY}|R)|(?P<mark>{MARK})|(?P<minus>[{DASHES}{TRIANGLES}]|\([{DASHES}]\))"
    r"|(?P<plus>\+|\(\+\))|(?P<open>[(<])|(?P<close>[)>])|(?P<percent>%))\s*"
)
_BODY = re.compile(r"(?:(?<![^\W\d])[.,])?9(?:[9.,'’\s]*9)?")
# With fewer digits after its mark, "4.1 A" is a section's number.
_FLAGGED = re.compile(r"(.*9[.,]999?[)%-]?) ?([A-Z]|[er]|[*†‡#]{1,3}|\([a-zA-Z]\))")
_WHOLE_UNITS = re.compile(rf"([.,])[{DASHES}]{{1,2}}")  # "120,-" and "120.–"
_GROUPS = r"9*|9{1,3}(?P<gap>[%s'’\s])999(?:(?P=gap)999)*|9{1,2}(?:%s99)+%s999"
_READINGS: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(rf"(?P<whole>{_GROUPS % (',', ',', ',')})(?:\.(?P<fraction>9+))?"),
    ",": re.compile(rf"(?P<whole>{_GROUPS % ('.', '_', '_')})(?:,(?P<fraction>9+))?"),
}
_NIL = re.compile(
    rf"(?:(?:{CURRENCY}|R(?= ))\s*)?(?:[{DASHES}][{DASHES}\s]{{0,5}}|[.…·][.…·\s]*)"
    rf"\s*(?:%|{CURRENCY})?"
)


class FigureForm(Struct, frozen=True, gc=False):
    """How the texts that share a mask are read, under one decimal mark."""

    start: int
    end: int
    gap: str  # what stands between groups of digits
    comma: bool
    sign: str
    exponent: str
    style: NumberStyle
    flag: str = ""  # a letter or footnote sign after it

    def value(self, text: str) -> Decimal:
        """The figure, leaving aside any debit or credit mark."""
        return self.values([text])[0]

    def values(self, texts: Sequence[str]) -> list[Decimal]:
        """A column's figures are rewritten as one text, in half the time of one by one."""
        start, end = self.start, self.end
        digits = western("|".join([text[start:end] for text in texts]))
        if self.gap:
            digits = digits.replace(self.gap, "")
        if self.comma:
            digits = digits.replace(",", ".")
        signed = self.sign + digits.replace("|", f"{self.exponent}|{self.sign}") + self.exponent
        return [number or abs(number) for number in map(Decimal, signed.split("|"))]


def western(text: str) -> str:
    """The text with the digits and signs of other scripts as their ASCII counterparts."""
    return text if text.isascii() else text.translate(_WESTERN)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def mask_of(text: str) -> str:
    # Bytes translate several times faster than text does.
    plain = text if text.isascii() else text.translate(_WESTERN)
    return plain.encode("utf-8", "replace").translate(NINES).decode()


@lru_cache(maxsize=8192)
def readings(mask: str) -> dict[DecimalMark, FigureForm]:
    """The figure under each decimal mark that fits it: none, one, or both as for "1,234"."""
    found = _unflagged_readings(mask)
    if not found and (flagged := _FLAGGED.fullmatch(mask)):
        forms = _unflagged_readings(flagged[1]).items()
        return {mark: replace(form, flag=flagged[2]) for mark, form in forms}
    return found


def _unflagged_readings(mask: str) -> dict[DecimalMark, FigureForm]:
    body = _BODY.search(mask)
    if not body:
        return {}
    whole_units = _WHOLE_UNITS.match(mask, body.end())
    before = _affixes(mask[: body.start()])
    after = _affixes(mask[(whole_units or body).end() :])
    if before is None or after is None or not _fit_together(before, after, body):
        return {}
    affixes = before | after
    found: dict[DecimalMark, FigureForm] = {}
    for decimal_mark, pattern in _READINGS.items():
        parts = pattern.fullmatch(body[0])
        if not parts or (whole_units and (parts["fraction"] or whole_units[1] != decimal_mark)):
            continue
        gap = parts["whole"].replace("9", "")[:1]
        found[decimal_mark] = FigureForm(
            start=body.start(),
            end=body.end(),
            gap=gap,
            comma=decimal_mark == ",",
            sign="-" if "minus" in affixes or "open" in affixes else "",
            exponent="E-2" if "percent" in affixes else "",
            style=NumberStyle(
                decimals=len(parts["fraction"] or ""),
                grouped=bool(gap),
                percent="percent" in affixes,
                brackets="open" in affixes,
                currency=affixes.get("currency", ""),
                mark=affixes.get("mark", "").upper().rstrip("."),
            ),
        )
    return found


def is_nil(text: str) -> bool:
    """Whether the text is a dash or dots, perhaps with a currency or percent sign."""
    return _NIL.fullmatch(text) is not None and not is_currency(text)  # not "Rs."


def is_currency(text: str) -> bool:
    found = _CURRENCY.match(text)
    return found is not None and found.end() == len(text)


def currency_in(text: str) -> str:
    found = _CURRENCY.search(text)
    return found[0] if found else ""


def _affixes(text: str) -> dict[str, str] | None:
    """The signs on one side of a figure, by name. None if anything else stands there."""
    found: dict[str, str] = {}
    position = 0
    while position < len(text):
        affix = _AFFIX.match(text, position)
        if not affix or not affix.lastgroup or affix.lastgroup in found:
            return None
        found[affix.lastgroup] = affix[affix.lastgroup]
        position = affix.end()
    return found


def _fit_together(before: dict[str, str], after: dict[str, str], body: re.Match[str]) -> bool:
    if before.keys() & after.keys() or "close" in before or "open" in after:
        return False
    if ("open" in before) != ("close" in after) or after.get("currency") == "R":
        return False
    if len(before.get("mark", "..")) == 1:
        return False
    if body[0].strip("9"):
        return True
    # Letters beside bare digits mostly make a code: "12 C", "R104", "CR-1001", "EUR5".
    touching = body.string[body.start() - 1 : body.start()]
    lettered = before.get("currency", "").rstrip(".").isalpha()
    return not (
        "mark" in before
        or len(after.get("mark", "..")) == 1
        or before.get("currency") == "R"
        or (lettered and not touching.isspace() and "minus" not in before)
        or (lettered and " " not in body.string)
    )
