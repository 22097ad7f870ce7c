"""A reading that is all but a figure, put right where the recogniser had its own doubts."""

from __future__ import annotations

import re

from msgspec.structs import replace

from crossfoot.reading.ocr.recogniser import Letter

LEAST_ODDS = 0.002  # of the second choice; a B that is plainly a B belongs to a code

_LOOKS_LIKE_DIGIT = set("BDOoSIlZG")
_FIGURE = re.compile(
    r"[-(]?[$€£]?(\d+[.,]\d+|\d{1,3}(,\d{3})+(\.\d+)?|\d{1,3}(\.\d{3})+(,\d+)?)[-)%]?"
)
_MUDDLED = re.compile(r"\D*\d{1,3}([.,])(\d{3}\1)+\d{1,2}\D*")  # as in 3.810.1


def as_figure(letters: list[Letter]) -> list[Letter]:
    """The letters, with second choices taken if that makes a figure of them."""
    text = "".join(letter.text for letter in letters)
    if _MUDDLED.fullmatch(text):
        suspects = [min((one for one in letters if one.text in ".,"), key=lambda one: one.sure)]
    else:
        suspects = [letter for letter in letters if letter.text in _LOOKS_LIKE_DIGIT]
    if not suspects or min(letter.second_odds for letter in suspects) < LEAST_ODDS:
        return letters
    changed = [
        replace(one, text=one.second, sure=one.second_odds) if one in suspects else one
        for one in letters
    ]
    return changed if _FIGURE.fullmatch("".join(one.text for one in changed)) else letters
