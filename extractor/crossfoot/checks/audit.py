"""Sets every printed figure against the records, and finds the records that none vouches for."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from crossfoot.checks import completeness
from crossfoot.checks.balances.movements import Account
from crossfoot.checks.balances.running_balance import Balances, balances_in_totals
from crossfoot.checks.comparisons import UNCLEAR, Comparison, gap, named, to_check, without_echoes
from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.kinds.row_kinds import Kinds
from crossfoot.checks.kinds.special_rows import SpecialRow
from crossfoot.checks.status import counted, is_proof
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.across_rows import across_rows
from crossfoot.checks.totals.found_totals import Total
from crossfoot.checks.totals.hollow_ties import hollow_ties
from crossfoot.checks.totals.page_totals import page_sums
from crossfoot.checks.totals.subsets import (
    Groups,
    disputed_totals,
    distant_summaries,
    is_listed_apart,
    stated_totals,
)
from crossfoot.checks.totals.sum_search import names_a_side
from crossfoot.checks.totals.total_columns import TotalColumns
from crossfoot.model import Check, Facts, Place
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

RIGHT_FOR_EACH_WRONG = 2  # totals that must tie, if more than one is to differ
MOST_OPEN = 0.25  # the share of records under no total, in a table that is understood


class Audit:
    def __init__(self, body: TableBody, kinds: Kinds, facts: Facts, is_partial: bool) -> None:
        """`is_partial` says that rows may lie on pages which the user's choices left out."""
        self._body, self._kinds, self._facts, self._is_partial = body, kinds, facts, is_partial
        self._groups = groups = Groups(body, kinds.running)
        self._findings: list[Comparison] = []
        self._open_rows: list[int] = []
        self.checks: list[Check] = []

        self._check_totals()
        balances = self._check_balances(kinds.account) if kinds.account else None
        self._add(across_rows(body, groups.data, kinds.running))
        self._check_coverage(balances)
        self.checks += completeness.record_counts(body, groups, facts, is_partial)
        self.checks += completeness.group_counts(body, kinds.reading.totals)
        if not (balances and balances.covered):
            self.checks += completeness.double_entry(body, groups.data)
        # Whether the table's own figures would show a loss of rows at its start, or at its end.
        has_total = any(self._is_the_grand_total(total) for total in kinds.reading.totals)
        is_carried_in = bool(body.lines) and body.roles.get(body.lines[0]) is Role.FORWARD
        self.has_start = (has_total and not is_carried_in) or bool(balances and balances.has_start)
        self.has_end = has_total or bool(balances and balances.is_closed)
        self.checks[:0] = self._told(without_echoes(self._findings))
        self.has_balances = bool(balances and balances.covered)
        self.has_proofs = any(map(is_proof, self.checks))

    def _is_the_grand_total(self, total: Total) -> bool:
        body = self._body
        is_carried = body.roles.get(total.row) is Role.FORWARD
        return bool(total.tied) and body.rows[total.row].kind == "total" and not is_carried

    def _told(self, findings: list[Comparison]) -> list[Check]:
        """Differences all over a table, or beside figures that were left out of it, are ours."""
        body = self._body
        wrong = {f.row for f in findings if not f.passed and f.kind == "total"}
        wrong |= {check.place.row for check in self.checks if check.name == UNCLEAR}
        right = {f.row for f in findings if f.passed and f.kind == "total"} - wrong
        is_misread = len(wrong) > max(1, len(right) / RIGHT_FOR_EACH_WRONG)
        is_misread |= len(self._open_rows) > max(1, MOST_OPEN * len(self._groups.data))
        checks = [to_check(body, finding, self._groups.data) for finding in findings]
        pages = {figure.page for figure in body.table.left_over}
        for finding, check in zip(findings, checks, strict=True):
            if check.differs and (
                (is_misread and finding.kind == "total")
                or (pages and any(body.rows[row].page in pages for row in finding.rows))
            ):
                check.name, check.kind = UNCLEAR, "gap"
        return checks

    def _add(self, results: Iterable[Comparison | Check]) -> None:
        for result in results:
            if isinstance(result, Check):
                self.checks.append(result)
            elif self._is_partial and not result.passed and self._may_reach_outside(result):
                check = to_check(self._body, result, [])
                detail = f"{check.detail} It may take in pages that were left out."
                self.checks.append(replace(check, kind="gap", detail=detail))
            else:
                self._findings.append(result)

    def _may_reach_outside(self, finding: Comparison) -> bool:
        if finding.row is None or finding.kind != "total":
            return finding.row is None
        starts_at_top = not finding.rows or finding.rows[0] <= self._body.lines[0]
        return starts_at_top or self._body.after(finding.row) is None

    def _check_totals(self) -> None:
        body, kinds = self._body, self._kinds
        totals = [t for t in kinds.reading.totals if t.tied or not self._adds_a_group(t.row)]
        summed = [
            row
            for row, part in sorted(kinds.parts.items())
            if part in (SpecialRow.PAGE_TOTAL, SpecialRow.CARRIED, SpecialRow.NET)
            and (kinds.running or row not in kinds.balances)
        ]
        breaks = sorted([*body.sections, *(total.row for total in totals)])
        totals += page_sums(body, summed, kinds.parts, breaks, kinds.ignored)
        self._add(TotalColumns(body, totals).findings())
        self._add(stated_totals(body, self._groups, self._facts.figures))
        for head in kinds.reading.breakdowns:
            sentence = f"the lines under {named(body, head.total.row)} do not add up to it."
            self.checks.append(gap(body, head.total.row, "Breakdown not recomputed", sentence))

    def _adds_a_group(self, row: int) -> bool:
        """Whether the row adds up some of the records, as "Total credits" does. Notes it if so."""
        body, data = self._body, self._groups.data
        if not (body.is_listing and data and row > data[-1]) or row in body.keyed:
            return False
        label = body.label(row)
        groups, is_named = self._groups, bool(vocabulary.subject(label))
        found = [
            groups.all_told(value, body.series[index])
            or (groups.nearest(value, body.series[index]) if is_named else None)
            for index, value in body.figures(row).items()
            if index != self._kinds.ignored and value
        ]
        if not (found and all(found)):
            return False
        findings = [replace(finding, row=row) for finding in filter(None, found)]
        if not all(f.passed for f in findings) and not names_a_side(label):
            return False
        self._add(findings)
        body.rows[row].kind = "total"
        return True

    def _check_balances(self, account: Account) -> Balances:
        body, kinds, table = self._body, self._kinds, self._body.table
        printed = kinds.balances | (
            balances_in_totals(body, kinds.running) if kinds.running else {}
        )
        balances = Balances(body, account, printed, kinds.openings, self._facts)
        table.opening, table.closing = balances.opening, balances.closing
        self._add(balances.findings)
        if balances.proved and all(finding.passed for finding in balances.findings):
            count = counted(balances.proved, "printed balance")
            detail = f"{count} recomputed from the balance before and the rows between."
            place = Place(None, account.series.columns[0])
            self.checks.append(Check("Balance", True, detail, "balance", place))
        if balances.covered:
            account.turn_marks(table, balances.direction)
        return balances

    def _check_coverage(self, balances: Balances | None) -> None:
        body, data = self._body, self._groups.data
        covered = {*self._kinds.reading.repeats, *(balances.covered if balances else ())}
        boxed = {
            row for f in self._findings if f.row is None and f.passed for row in f.added_rows()
        }
        for row in (total.row for total in self._kinds.reading.unsettled):
            if row in boxed and row not in body.roles:
                continue  # a summary counts it as a record
            if row not in covered and (body.rows[row].kind == "data" or row in body.roles):
                sentence = f"{named(body, row)} may be a total, but of which rows is not clear."
                self.checks.append(gap(body, row, UNCLEAR, sentence))
        open_rows = self._unvouched([row for row in data if row not in covered])
        if open_rows and self._all_passed():
            self._add(distant_summaries(body, self._groups, self._facts, open_rows))
            open_rows = self._unvouched(open_rows)
        if balances:
            self._dispute_balances(balances, open_rows)
        if self._all_passed():
            self._dispute_totals(open_rows)
            open_rows = self._unvouched(open_rows)

        self._open_rows = open_rows

        summed = {finding.series for finding in self._findings if finding.kind != "across"}
        if balances and balances.covered and (account := self._kinds.account):
            summed |= {account.series, *(series for series, _ in account.signs)}
        if summed and self._all_passed():
            self.checks += completeness.unproved_rows(body, open_rows)
            self.checks += self._unmet_balance(balances)
            self.checks += completeness.unproved_line_totals(body, summed, data)
            self.checks += completeness.unread_figures(body, summed)
            self.checks += completeness.merged_rows(body, data)
            if not self._kinds.running:
                self.checks += hollow_ties(body, self._kinds.reading.totals, data)

    def _unmet_balance(self, balances: Balances | None) -> list[Check]:
        """With no total of its own, an account's list must reach the summary's closing balance.

        A card's purchases equal its new balance whenever the last bill was paid in full, so that
        figure alone would not show that the payment was lost.
        """
        has_total = any(
            f.kind == "total" and (f.row is not None or vocabulary.role(f.label) in TOTAL_ROLES)
            for f in self._findings
        )
        if not (balances and (stated := balances.unmet)) or (has_total and not self._kinds.running):
            return []
        detail = f'Page {stated.page}: the rows do not lead to {stated.text} at "{stated.label}".'
        return [Check("Closing balance not reached", False, detail, "gap", page=stated.page)]

    def _dispute_balances(self, balances: Balances, open_rows: list[int]) -> None:
        """A box may speak of more than this table, unless the table prints balances itself."""
        if self._kinds.running or balances.proved:
            self._add(balances.disputes)
        elif open_rows and self._is_a_whole_account():
            facts = self._facts
            self._add(
                d for d in balances.disputes if not is_listed_apart(facts, d.difference, d.series)
            )

    def _dispute_totals(self, open_rows: list[int]) -> None:
        """A box that has one side's total right is held to the other's, even for proved rows."""
        body = self._body
        amounts = body.amounts if body.is_listing or body.is_priced else []
        stated = {f.series for f in self._findings if f.row is None and f.kind == "total"}
        summed = {f.series for f in self._findings if f.row is not None or f.kind == "balance"}
        is_held = stated.intersection(amounts) or (stated and not summed)
        rows = self._groups.data if is_held else open_rows
        for series in (series for series in amounts if series not in stated):
            self._add(disputed_totals(body, self._groups, self._facts, series, rows))

    def _all_passed(self) -> bool:
        return all(finding.passed for finding in self._findings)

    def _unvouched(self, rows: list[int]) -> list[int]:
        """Those of the rows that no total covers in a column where they have a figure."""
        if not rows:
            return rows
        body = self._body
        vouched = {series: bytearray(len(body.rows)) for series in body.series}
        for finding in self._findings:
            marks = vouched[finding.series]
            for row in finding.added_rows() if finding.kind == "total" else ():
                marks[row] = 1
        added = [series for series, marks in vouched.items() if any(marks)]
        for series in added:
            marks, values = vouched[series], series.values
            rows = [row for row in rows if not (marks[row] and values[row])]
        # A row with nothing to add needs no proof.
        to_add = [*added, *body.amounts] if added else body.series
        return [row for row in rows if any(series.values[row] for series in to_add)]

    def _is_a_whole_account(self) -> bool:
        """Whether the rows are meant to lead from one balance to the other.

        A list of deposits alone is not, and nor are trades in units, whose value moves by itself.
        """
        body, account = self._body, self._kinds.account
        if body.is_priced or any(s.heading is None for s in body.amounts if len(body.series) > 2):
            return False
        moved = [account.movements[row] for row in self._groups.data] if account else [0]
        return min(moved) < 0 < max(moved)
