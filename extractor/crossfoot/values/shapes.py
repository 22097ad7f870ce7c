"""What a text looks like, before any convention is chosen. Layout asks this of every word."""

from __future__ import annotations

import re
from enum import IntEnum, auto
from functools import lru_cache

from crossfoot.values import dates, figures

LONGEST_VALUE = 40  # characters; "Wednesday, 30 de septiembre de 2026" fits

_MARK = re.compile(figures.MARK)


class Shape(IntEnum):
    AMOUNT = auto()  # a figure with a separator, sign, bracket, currency, percent or mark
    INTEGER = auto()  # bare digits
    DATE = auto()  # with or without a year
    NIL = auto()  # a dash or dots, perhaps with a currency sign
    CURRENCY = auto()  # a sign or code alone
    MARK = auto()  # a debit or credit mark alone
    CODE = auto()  # any other single token with a digit
    WORDS = auto()


_WORDS = Shape.WORDS  # an enum's member takes as long to look up as a text's shape does


def shape(text: str) -> Shape:
    """The shape of a word or phrase. Only its pattern counts, so "40-12-34" is a date's."""
    if len(text) > LONGEST_VALUE:
        return _WORDS
    return _shape_of_nines(text.encode("utf-8", "replace").translate(figures.NINES))


@lru_cache(maxsize=32768)
def _shape_of_nines(text: bytes) -> Shape:
    return shape_of_mask(figures.mask_of(text.decode()))


@lru_cache(maxsize=8192)
def shape_of_mask(mask: str) -> Shape:
    if "9" not in mask:
        if figures.is_currency(mask):
            return Shape.CURRENCY
        if figures.is_nil(mask):
            return Shape.NIL
        return Shape.MARK if _MARK.fullmatch(mask) else Shape.WORDS
    if len(mask) > LONGEST_VALUE:
        return Shape.WORDS
    if not mask.strip("9"):
        return Shape.INTEGER
    if figures.readings(mask):
        return Shape.AMOUNT
    if dates.forms(mask):
        return Shape.DATE
    return Shape.WORDS if " " in mask else Shape.CODE
