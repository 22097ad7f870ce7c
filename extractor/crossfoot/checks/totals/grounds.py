"""Whether a total that matches nothing is wrong, or merely not understood.

Most published reports are right, so a difference must be earned. Either the row is a plain total of
a plain list, or the table's other totals show that it adds up in the way that was tried.
"""

from __future__ import annotations

from collections.abc import Collection
from decimal import Decimal

from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.claims import Strength
from crossfoot.checks.totals.found_totals import Suspect, Total
from crossfoot.values import vocabulary
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import Role

FEW_ROWS = 3
TOO_MUCH, TOO_MUCH_FOR_FEW = Decimal("1.9"), Decimal(6)  # times the printed total


class Grounds:
    """`totals` are those that add up, and `suspects` the rows that do not."""

    def __init__(
        self, body: TableBody, totals: Collection[Total], suspects: Collection[Suspect]
    ) -> None:
        self._body = body
        self._suspects = {suspect.total.row for suspect in suspects}
        tied = [total for total in totals if total.tied] if suspects else []
        self._ties = len(tied)
        self._groups = sum(body.rows[t.rows.start - 1].kind == "section" for t in tied)
        self._labels = {vocabulary.plain(body.label(total.row)) for total in tied}

    def is_wrong(self, suspect: Suspect) -> bool:
        body, claim, total = self._body, suspect.claim, suspect.total
        if suspect.agrees or not self._is_plain(suspect):
            return False
        rows = self._filled(total)
        if not rows:
            # A heading and its total, with the rows lost, where other headings have theirs.
            has_fellows = self._groups > (0 if body.dated else len(self._suspects) + 1)
            return claim.strength is Strength.FIRM and has_fellows
        is_aside = self._is_an_aside(suspect)
        if claim.strength is Strength.FIRM and not is_aside:
            return True
        label = vocabulary.plain(body.label(total.row))
        if label in self._labels and (
            claim.role is not Role.RESULT or body.closes_a_list(total.row)
        ):
            return self._stands_out(suspect) or bool(label)
        is_understood = claim.role in TOTAL_ROLES or self._ties >= len(self._suspects)
        if suspect.is_close and self._stands_out(suspect) and is_understood and len(rows) > 1:
            return not is_aside or len(total.off) == 1
        return False

    def is_the_one_fault(self, suspect: Suspect) -> bool:
        """For a row that, once granted, leaves nothing else in the table unexplained.

        The less its label says that it is a total, the more its looks and figures must.
        """
        body, total, role = self._body, suspect.total, suspect.claim.role
        rows = self._filled(total)
        if suspect.agrees or not rows or not self._is_plain(suspect):
            return False
        is_near = suspect.is_a_slip or suspect.is_close
        if suspect.follows_total:  # it may combine the totals above in a way that was not tried
            is_cut_short = role is Role.RESULT and vocabulary.says("before", body.label(rows[-1]))
            return is_cut_short or (suspect.is_counted and role is not None and is_near)
        is_marked = body.closes_a_list(total.row)
        if role in TOTAL_ROLES or not body.label(total.row):
            return is_marked or is_near or len(rows) > 1 or bool(self._ties)
        if role in BALANCE_ROLES:
            is_one_period = sum(body.roles.get(row) in BALANCE_ROLES for row in rows) < 2
            return suspect.is_a_slip or (
                len(rows) > 1 and (is_near or (is_marked and is_one_period))
            )
        if role is Role.RESULT:
            return is_marked or (is_near and bool(self._ties))
        return is_marked and (is_near or suspect.is_counted or (len(rows) > 1 and self._ties > 0))

    def is_borne_out(self, suspect: Suspect) -> bool:
        """Whether a sum too slight to prove itself is ruled off, and a later total needs it."""
        is_needed = suspect.is_granted and suspect.is_counted
        return is_needed and suspect.agrees and self._body.closes_a_list(suspect.total.row)

    def is_a_total(self, suspect: Suspect) -> bool:
        """Whether the row is no record, though what it adds is not known."""
        body, row, role = self._body, suspect.total.row, suspect.claim.role
        if suspect.claim.strength is Strength.FIRM:
            return True
        if role in (None, Role.ADJUSTMENT) or row in body.keyed or not self._stands_out(suspect):
            return False
        return role in TOTAL_ROLES or not body.are_parted(body.before(row), row)

    def _filled(self, total: Total) -> list[int]:
        """The rows that it would add, and that have a figure in one of its columns."""
        columns = [self._body.series[index].printed for index in total.off]
        rows = (*total.addends.plus, *total.addends.minus)
        return [row for row in rows if row >= 0 and any(printed[row] for printed in columns)]

    def _is_plain(self, suspect: Suspect) -> bool:
        """Whether its rows hold no other suspect, and no totals that were taken for records.

        Amounts that come to twice their total were counted at several levels, or are not its own.
        Only a few of them may, as when the deduction under a cost is lost.
        """
        total, series = suspect.total, self._body.series
        if not self._suspects.isdisjoint(total.addends.plus):
            return False
        times = (
            TOO_MUCH_FOR_FEW
            if suspect.claim.role and len(total.addends.plus) <= FEW_ROWS
            else TOO_MUCH
        )
        columns = [i for i in total.off if series[i].values[total.row] and not series[i].is_rate]
        too_much = sum(
            0 < times * series[index].values[total.row] <= total.computed[index]
            and min(series[index].values[row] for row in total.addends.plus) >= 0
            for index in columns
        )
        return suspect.is_a_slip or 2 * too_much <= len(columns)

    def _is_an_aside(self, suspect: Suspect) -> bool:
        """As "Total voided" is, under another total and naming no heading."""
        body, claim, row = self._body, suspect.claim, suspect.total.row
        return (
            claim.role is Role.TOTAL
            and claim.section is None
            and suspect.follows_total
            and not suspect.is_granted
            and not body.are_parted(body.before(row), row)
            and bool(vocabulary.subject(body.label(row)))
        )

    def _stands_out(self, suspect: Suspect) -> bool:
        body, row = self._body, suspect.total.row
        return suspect.is_left_out or body.is_styled(row) or body.are_parted(row, body.after(row))
