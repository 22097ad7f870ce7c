"""The ways in which numbers are printed."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from tests.generator.report import Cell


def rounded(number, places=2):
    return Decimal(number).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


@dataclass(frozen=True)
class Figures:
    group: str = ","
    point: str = "."
    places: int = 2
    negative: str = "-{}"
    positive: str = "{}"
    before: str = ""  # a currency
    after: str = ""  # a currency, or a per cent sign
    nil: str = ""  # printed in place of zero
    lakhs: bool = False

    def __call__(self, number):
        number = rounded(number, self.places)
        if not number and self.nil:
            return Cell(self.nil, ("n:0", ""))
        value = number / 100 if "%" in self.after else number
        answers = (f"n:{value.normalize() + 0:f}",)
        whole, _, fraction = f"{abs(number):f}".partition(".")
        breaks = r"(?<=\d)(?=(\d\d)*\d{3}$)" if self.lakhs else r"(?<=\d)(?=(\d{3})+$)"
        digits = re.sub(breaks, self.group, whole) + (fraction and self.point + fraction)
        pattern = self.negative if number < 0 else self.positive if number else "{}"
        if self.before and number < 0 and pattern[0] in "-−":
            return Cell(pattern.format(self.before + digits), answers)
        return Cell(pattern.format(digits) + self.after, answers, self.before)
