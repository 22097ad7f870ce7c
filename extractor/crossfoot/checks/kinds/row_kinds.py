"""Settles the kind of each row."""

from __future__ import annotations

from decimal import Decimal

from crossfoot.checks.balances.movements import Account, account_of
from crossfoot.checks.balances.running_balance import Balances, printed_balances
from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO, is_garbled
from crossfoot.checks.kinds.special_rows import SpecialRow, parts_of
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.claims import Claim, Strength, claims_of, closing_block
from crossfoot.checks.totals.page_totals import per_page_totals
from crossfoot.checks.totals.stack import Vector
from crossfoot.checks.totals.trials import best_trial
from crossfoot.checks.totals.walk import Given
from crossfoot.model import Facts, RowKind
from crossfoot.values import vocabulary
from crossfoot.values.numbers import KEPT_AS_TEXT
from crossfoot.values.vocabulary import Role

ABOVE_THE_TABLE = -1  # the row of an opening balance that only a summary box prints

_KINDS: dict[SpecialRow, RowKind] = {
    SpecialRow.OPENING: "balance",
    SpecialRow.BALANCE: "balance",
    SpecialRow.CARRIED: "balance",
    SpecialRow.PAGE_TOTAL: "subtotal",
    SpecialRow.FOOTER: "total",
    SpecialRow.NET: "subtotal",
    SpecialRow.AVERAGE: "total",
    SpecialRow.MEMO: "memo",
}


class Kinds:
    """Sets each row's kind, and keeps what was learnt on the way for the audit."""

    def __init__(self, body: TableBody, facts: Facts) -> None:
        self.body = body
        overruled = {index: row.kind for index, row in enumerate(body.rows) if row.overruled}
        self.account = account = account_of(body) if body.lines else None
        self.running = account.balance if account else None
        # A running balance is not added up, whatever a total row prints under it.
        self.ignored = body.series.index(self.running) if self.running else None
        found = parts_of(body, account).items()
        self.parts = parts = {
            row: part for row, part in found if _KINDS[part] == overruled.get(row, _KINDS[part])
        }
        for row, part in parts.items():
            body.rows[row].kind = _KINDS[part]
        self.openings = {row for row, part in parts.items() if part is SpecialRow.OPENING}
        stated_opening = None if self.openings else self._stated_opening(facts)
        is_opened = bool(self.openings) or stated_opening is not None
        self.balances = printed_balances(body, account, parts, is_opened) if account else {}

        lines = [line for line in body.lines if line not in parts or self._also_sums(line)]
        claims = claims_of(body, lines)
        if account and self.running:
            self._free_records(account, claims)
        for row in overruled.keys() & lines:
            claims.pop(row, None)
            if overruled[row] != "data":
                claims[row] = Claim(Strength.FIRM, Role.TOTAL)
        adjustments = [row for row in closing_block(body, lines) if overruled.get(row) != "data"]
        optional = self._optional(stated_opening)
        self.reading = best_trial(Given(body, lines, claims, optional, adjustments, self.ignored))
        self._mark_totals(adjustments)
        self._mark_totals_without_figures()
        for row, kind in overruled.items():
            if kind != "total" or body.rows[row].kind != "subtotal":
                body.rows[row].kind = kind
        _trust_labels(body)
        of_pages = [
            row for row in per_page_totals(body, self.reading.totals) if row not in overruled
        ]
        parts |= dict.fromkeys(of_pages, SpecialRow.SUBTOTAL_OF_PAGE)

    def _stated_opening(self, facts: Facts) -> Decimal | None:
        for stated in facts.figures if self.body.series else ():
            if vocabulary.role(stated.label) is Role.OPENING:
                return stated.value(self.body.series[-1].decimal_mark)
        return None

    def _also_sums(self, row: int) -> bool:
        """A closing row may print the sums of the debits and credits as well."""
        figures = self.body.figures(row).keys() - {self.ignored}
        return self.parts[row] is SpecialRow.BALANCE and len(figures) > 1

    def _free_records(self, account: Account, claims: dict[int, Claim]) -> None:
        """A row that moves the running balance is a record, whatever it is called."""
        body = self.body
        named = [
            row
            for row in claims
            if vocabulary.subject(body.label(row))
            and len(body.figures(row).keys() - {self.ignored}) == 1
        ]
        if named:
            moving = Balances(body, account, self.balances, self.openings, Facts()).covered
            for row in set(moving).intersection(named):
                if account.movements[row]:
                    del claims[row]

    def _optional(self, stated_opening: Decimal | None) -> dict[int, Vector]:
        """The figures that some reports take into their totals and others leave out."""
        body = self.body
        optional: dict[int, Vector] = {
            row: [series.values[row] for series in body.series]
            for row, part in self.parts.items()
            if part in (SpecialRow.OPENING, SpecialRow.BALANCE, SpecialRow.NET, SpecialRow.MEMO)
        }
        if stated_opening and len(body.amounts) == 1:
            opening = [stated_opening if series in body.amounts else ZERO for series in body.series]
            optional[ABOVE_THE_TABLE] = opening
        return optional

    def _mark_totals(self, adjustments: list[int]) -> None:
        body, reading = self.body, self.reading
        rows = body.rows
        for row in adjustments:
            rows[row].kind = "total"
        for total in reading.totals:
            rows[total.row].kind = "subtotal"
            if body.roles.get(total.row) in (Role.CLOSING, Role.BALANCE):
                rows[total.row].kind = "balance"
                for row in total.rows:
                    if body.roles.get(row) is Role.OPENING or (
                        row == total.rows.start and body.roles.get(row) is Role.BALANCE
                    ):
                        rows[row].kind = "balance"
        for row in reading.memos:
            if rows[row].kind != "section":
                rows[row].kind = "memo"
        if data := body.data_lines():
            self._mark_closing_rows(data[0], data[-1], bool(adjustments))

    def _mark_closing_rows(self, first: int, last: int, is_invoice: bool) -> None:
        """The total of all the records is no subtotal, and nor is any row after it."""
        body, totals = self.body, self.reading.totals
        for total in totals:
            if total.row < first and total.rows.stop > last:
                body.rows[total.row].kind = "total"
            elif total.row > last and (
                body.roles.get(total.row) is Role.GRAND_TOTAL
                or (total.rows.start <= first and (is_invoice or total is totals[-1]))
                or (total.rows.start <= first and total.rows.start - 1 not in body.sections[-1:])
            ):
                for row in body.rows[total.row :]:
                    row.kind = "total" if row.kind == "subtotal" else row.kind
                return

    def _mark_totals_without_figures(self) -> None:
        body = self.body
        for index, role in body.roles.items():
            if role not in TOTAL_ROLES or index in body.keyed or index in self.parts:
                continue
            is_empty = not body.figures(index).keys() - {self.ignored}
            is_bare = body.is_well_keyed or not vocabulary.subject(body.label(index))
            if is_empty and is_bare and body.rows[index].kind == "data":
                body.rows[index].kind = "subtotal"


def _trust_labels(body: TableBody) -> None:
    """A total's label may stand in a column of dates or figures, and is no stray text there."""
    for row in body.rows:
        for cell in row.cells if row.kind != "data" else ():
            if cell.doubt.endswith(KEPT_AS_TEXT) and not is_garbled(cell.text):
                cell.doubt = ""
