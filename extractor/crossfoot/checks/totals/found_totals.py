"""What the search for a table's totals finds."""

from __future__ import annotations

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.totals.claims import Claim
from crossfoot.checks.totals.stack import Vector


class Total(Struct):
    """A row that is, or says that it is, the sum of others."""

    row: int
    rows: range  # the stretch of the table that it covers
    computed: Vector
    tied: list[int]  # indices of series
    off: list[int]
    addends: Addends = Addends()
    is_difference: bool = False
    source: int | None = None  # the series that it adds, if it is printed under another
    is_wrong: bool = False  # it ties nowhere, and there is good reason to think that it should

    @property
    def is_understood(self) -> bool:
        """Whether it is known which rows it adds."""
        return bool(self.tied) or self.is_wrong or not self.off


class Suspect(Struct):
    """A row that looks like a total and matches nothing. Later totals may show what it is."""

    total: Total
    claim: Claim
    is_close: bool
    is_a_slip: bool  # one wrong digit or sign would explain it
    follows_total: bool
    agrees: bool  # with a sum too slight or too round to prove anything
    is_counted: bool = False  # it lies within a later total that ties
    is_left_out: bool = False  # that total did not count it as a record
    is_granted: bool = False  # the rest of the table was read as if it tied
