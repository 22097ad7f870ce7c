"""The invented firm or bank behind a report: its language, its conventions and its business."""

import calendar
import datetime as dt
import random
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from babel.dates import format_date

from tests.generator.figures import Figures, rounded
from tests.generator.report import Cell, Column

WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
COUNTRIES = WORDING["countries"]
LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt"]  # the order of each entry in the wording
NEGATIVES = {
    "minus": "-{}",
    "brackets": "({})",
    "trailing-minus": "{}-",
    "true-minus": "−{}",
    "dash-minus": "–{}",
}


class Issuer:
    """`habits` decides what stays the same from month to month, and `chance` all the rest."""

    def __init__(self, seed, records, locale, month=0):
        self.habits = habits = random.Random(f"habits {seed}")
        self.chance = random.Random(f"chance {seed} {month}")
        self.seed, self.records, self.locale = seed, records, locale
        self.language, self.country = locale[:2], COUNTRIES[locale]
        self.currency = habits.choice(self.country["currency"])
        self.date_pattern = habits.choice(self.country["dates"])
        negative = habits.choices(list(NEGATIVES), [6, 4, 3, 1, 1])[0]
        group, point = habits.choice(self.country["marks"])
        self.plain = Figures(group, point, negative=NEGATIVES[negative], lakhs=locale == "en_IN")
        self.money = self._with_currency(self.plain) if self.tends(0.2) else self.plain
        self.whole = replace(self.plain, places=0)
        self.percent = replace(self.plain, places=1, after="%" if point == "." else " %")
        self.capitals = self.tends(0.3)
        self.traits = [locale, negative, *(["currency"] if self.money != self.plain else [])]

        year, index = divmod(2025 * 12 + habits.randrange(24) + month, 12)
        self.start = dt.date(year, index + 1, habits.choice([1, 1, 1, 16]))
        self.end = self.start + dt.timedelta(calendar.monthrange(year, index + 1)[1] - 1)
        self.name = f"{habits.choice(WORDING['stems'])} {self.options('firm')[0]}"

    def _with_currency(self, figures):
        if self.language in ("en", "nl") or self.locale == "pt_BR":
            return replace(figures, before=self.currency + " " * (len(self.currency) > 1))
        return replace(figures, after=f" {self.currency}")

    def tends(self, share):
        return self.habits.random() < share

    def options(self, key):
        return WORDING["words"][key][LANGUAGES.index(self.language)].split("|")

    def say(self, key, *fillings):
        """This issuer's own word for a thing, the same each time."""
        return random.Random(f"{self.seed} {key}").choice(self.options(key)).format(*fillings)

    def spell(self, day, pattern=None):
        return format_date(day, pattern or self.date_pattern, self.locale)

    def date(self, day, pattern=None):
        return Cell(self.spell(day, pattern), (f"d:{day}",))

    def period(self):
        return self.say("period", self.spell(self.start), self.spell(self.end))

    # --- columns

    def text_column(self, heading, **more):
        return Column(heading, wraps=True, **more)

    def date_column(self, heading):
        return Column(heading, self.date)

    def figure_column(self, heading, form=None, **more):
        return Column(heading, form or self.money, "right", **more)

    def sum_column(self, heading, form=None, **more):
        return self.figure_column(heading, form, summed=True, **more)

    # --- contents

    def amount(self, low=0.5, high=4.3, places=2):
        """An amount between two powers of ten."""
        return rounded(10 ** self.chance.uniform(low, high), places)

    def count(self, high):
        return Decimal(self.chance.randint(1, high))

    def sometimes(self, share, value, otherwise=None):
        return value if self.chance.random() < share else otherwise

    def digits(self, length):
        return "".join(self.chance.choices("0123456789", k=length))

    def days(self, count):
        span = (self.end - self.start).days
        return sorted(self.start + dt.timedelta(self.chance.randint(0, span)) for _ in range(count))

    def any(self, key):
        text = self.chance.choice(self.options(key))
        return text.upper() if self.capitals else text

    def party(self):
        """A firm's name; one in ten starts like the label of a total."""
        stem = self.sometimes(0.1, self.any("misleading"), self.chance.choice(WORDING["stems"]))
        name = f"{stem} {self.any('firm')}"
        return name.upper() if self.capitals else name

    def person(self):
        initial = self.chance.choice("ABCDEJKLMPRST")
        return f"{self.chance.choice(WORDING['stems'])}, {initial}."

    def narrative(self):
        remarks = [self.any("remark") for _ in range(self.chance.choice([0, 0, 0, 1, 1, 2, 3]))]
        return " ".join([self.party(), *dict.fromkeys(remarks)])
