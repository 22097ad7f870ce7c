"""Runs every check on one table."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable
from decimal import Decimal

from msgspec.structs import replace

from crossfoot.checks import completeness
from crossfoot.checks.account import Account, account_of
from crossfoot.checks.across import across_rows
from crossfoot.checks.balances import Balances
from crossfoot.checks.body import TOTAL_ROLES, Body
from crossfoot.checks.claims import claims_of
from crossfoot.checks.columns import findings_of
from crossfoot.checks.findings import Finding, gap, named, to_check, without_echoes
from crossfoot.checks.groups import Groups, disputed_totals, stated_totals
from crossfoot.checks.kinds import Reading, settle_kinds
from crossfoot.checks.pages import drop_rows, page_sums, per_page_totals
from crossfoot.checks.parts import Part, parts_of
from crossfoot.checks.series import ZERO
from crossfoot.checks.stack import Vector
from crossfoot.checks.status import counted, restate
from crossfoot.layout.facts import Facts
from crossfoot.model import Check, Place, RowKind, Table
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

KINDS: dict[Part, RowKind] = {
    Part.OPENING: "balance",
    Part.BALANCE: "balance",
    Part.CARRIED: "balance",
    Part.PAGE_TOTAL: "subtotal",
    Part.FOOTER: "total",
    Part.AVERAGE: "total",
    Part.MEMO: "memo",
}


def check_table(
    table: Table,
    facts: Facts,
    *,
    merge: bool = True,
    unread_pages: Collection[int] = (),
    skipped_pages: Collection[int] = (),
    page_count: int | None = None,
) -> None:
    """Settle the rows' kinds, drop the lines that belong to pages, and set checks and status.

    `unread_pages` are those that could not be read, `skipped_pages` those that were not asked for.
    """
    pages = table.pages
    around = range(pages[0] - 1, pages[-1] + 2) if pages else ()
    is_partial = any(page in skipped_pages for page in around) or (not merge and page_count != 1)
    body = Body(table, facts.rounded)
    audit = Audit(body, facts, is_partial)
    table.checks = [
        *audit.checks,
        *completeness.missing_pages(table, facts, unread_pages, page_count, audit.is_closed),
        *completeness.odd_cells(body),
        *completeness.overview(table),
    ]
    if merge:
        drop_rows(table, audit.parts)
    restate(table)


class Audit:
    """The arithmetic of one table."""

    def __init__(self, body: Body, facts: Facts, is_partial: bool) -> None:
        """`is_partial` says that rows may lie on pages which the user's choices left out."""
        self.parts: dict[int, Part] = {}
        self.checks: list[Check] = []
        self.is_closed = False  # a total or a pair of balances spans the table from end to end
        if not body.lines:
            return
        self._body, self._facts, self._is_partial = body, facts, is_partial
        self._findings: list[Finding] = []
        self._account = account = account_of(body)
        self._running = account.balance if account else None
        self._ignored = body.series.index(self._running) if self._running else None
        self.parts = parts_of(body, account)
        self._balance_rows = self._balances_on_rows(account) if account else {}

        reading = self._settle_kinds()
        self._groups = Groups(body, self._running)
        self._check_totals(reading)
        balances = self._check_balances(account) if account else None
        self._add(across_rows(body, self._running))
        self._check_coverage(reading, balances)
        self.checks += completeness.record_counts(body, self._groups, facts, is_partial)
        if not (balances and balances.covered):
            self.checks += completeness.double_entry(body, self._groups.data)
        data = self._groups.data
        self.checks[:0] = [to_check(body, f, data) for f in without_echoes(self._findings)]

    def _add(self, results: Iterable[Finding | Check]) -> None:
        for result in results:
            if isinstance(result, Check):
                self.checks.append(result)
            elif self._is_partial and not result.passed and self._may_reach_outside(result):
                check = to_check(self._body, result, [])
                detail = f"{check.detail} It may take in pages that were left out."
                self.checks.append(replace(check, kind="gap", detail=detail))
            else:
                self._findings.append(result)

    def _may_reach_outside(self, finding: Finding) -> bool:
        if finding.kind == "across":
            return False
        starts_at_top = not finding.rows or finding.rows[0] <= self._body.lines[0]
        is_last = finding.row is None or self._body.after(finding.row) is None
        return finding.row is None or (finding.kind == "total" and (starts_at_top or is_last))

    def _balances_on_rows(self, account: Account) -> dict[int, Decimal]:
        """The balances on rows of their own. What else such rows print is sums of columns."""
        body, running = self._body, account.balance
        opens = Part.OPENING in self.parts.values() or self._stated_opening() is not None
        found = {}
        for row, part in self.parts.items():
            if part not in (Part.OPENING, Part.BALANCE, Part.CARRIED):
                continue
            if running and running.printed[row]:
                found[row] = running.values[row]
            elif len(body.figures(row)) == 1 and (opens or part is not Part.CARRIED):
                if any(series.printed[row] for series, _ in account.signs):
                    is_sided = len(account.signs) > 1
                    found[row] = (
                        account.movements[row] if is_sided else account.signs[0][0].values[row]
                    )
            elif part is Part.OPENING:
                found[row] = account.movements[row]
        return found

    def _stated_opening(self) -> Decimal | None:
        for stated in self._facts.figures:
            if vocabulary.role(stated.label) is Role.OPENING:
                return stated.value(self._body.series[-1].decimal_mark)
        return None

    def _settle_kinds(self) -> Reading:
        body, parts = self._body, self.parts
        optional: dict[int, Vector] = {}
        for row, part in parts.items():
            body.rows[row].kind = KINDS[part]
            if part in (Part.OPENING, Part.BALANCE, Part.MEMO):
                optional[row] = [series.values[row] for series in body.series]
        opening = self._stated_opening()
        if opening and Part.OPENING not in parts.values() and len(body.amounts) == 1:
            optional[-1] = [opening if s in body.amounts else ZERO for s in body.series]
        # A closing row that also prints the sums of debits and credits is their total.
        summing = {
            row
            for row, part in parts.items()
            if part is Part.BALANCE and len(body.figures(row).keys() - {self._ignored}) > 1
        }
        lines = [line for line in body.lines if line not in parts or line in summing]
        reading = settle_kinds(body, lines, claims_of(body, lines), optional, self._ignored)
        _mark_sections(body)
        for row, role in body.roles.items():
            if body.rows[row].kind == "data" and row not in body.keyed:
                self._settle_by_label(row, role, reading)
        parts |= dict.fromkeys(per_page_totals(body, reading.totals), Part.SUBTOTAL_OF_PAGE)
        return reading

    def _settle_by_label(self, row: int, role: Role, reading: Reading) -> None:
        body = self._body
        if role in TOTAL_ROLES and not body.figures(row).keys() - {self._ignored}:
            if not vocabulary.subject(body.label(row)) or body.is_well_keyed:
                body.rows[row].kind = "subtotal"
        elif role is Role.OPENING and any(
            body.rows[total.row].kind == "balance" and row in total.rows
            for total in reading.totals[bisect_left(reading.totals, row, key=lambda t: t.row) :][:3]
        ):
            body.rows[row].kind = "balance"

    def _check_totals(self, reading: Reading) -> None:
        body = self._body
        totals = []
        for total in reading.totals:
            if total.tied or not self._is_group_total(total.row):
                totals.append(total)
        summed = [
            row
            for row, part in sorted(self.parts.items())
            if part in (Part.PAGE_TOTAL, Part.CARRIED)
            and (row not in self._balance_rows or self._running)
        ]
        breaks = sorted([*body.sections, *(total.row for total in totals)])
        totals += page_sums(body, summed, self.parts, breaks, self._ignored)
        self._add(findings_of(body, totals))
        self._add(stated_totals(body, self._groups, self._facts))
        for head in reading.breakdowns:
            row = head.total.row
            sentence = f"the lines under {named(body, row)} do not add up to it."
            self.checks.append(gap(body, row, "Breakdown not recomputed", sentence))

    def _is_group_total(self, row: int) -> bool:
        """Whether the row adds up some of the records, as "Total credits" does. Notes it if so."""
        body = self._body
        figures = {i: value for i, value in body.figures(row).items() if i != self._ignored}
        found = [self._groups.adding_up_to(value, body.series[i]) for i, value in figures.items()]
        if not (body.is_listing and found and all(found)):
            return False
        for finding in filter(None, found):
            finding.row = row
            self._findings.append(finding)
        if body.after(self._groups.data[-1]) is not None and row > self._groups.data[-1]:
            body.rows[row].kind = "total"
        return True

    def _check_balances(self, account: Account) -> Balances:
        body, table = self._body, self._body.table
        openings = {row for row, part in self.parts.items() if part is Part.OPENING}
        balances = Balances(body, account, self._balance_rows, openings, self._facts)
        table.opening, table.closing = balances.opening, balances.closing
        self._add(balances.findings)
        if balances.proved and all(finding.passed for finding in balances.findings):
            detail = (
                f"{counted(balances.proved, 'printed balance')} recomputed from the balance "
                "before and the rows between."
            )
            place = Place(None, account.series.columns[0])
            self.checks.append(Check("Balance", True, detail, "balance", place))
        if balances.covered:
            account.turn_marks(table, balances.direction)
        return balances

    def _check_coverage(self, reading: Reading, balances: Balances | None) -> None:
        """Every record must be vouched for, in a column in which it has a figure."""
        body, data = self._body, self._groups.data
        covered = set(balances.covered) if balances else set()
        for unsettled in reading.unsettled:
            if unsettled.row not in covered:
                sentence = (
                    f"{named(body, unsettled.row)} may be a total, but of which rows is not clear."
                )
                self.checks.append(gap(body, unsettled.row, "Total not recomputed", sentence))
        open_rows = self._open_rows([row for row in data if row not in covered])
        if balances and (self._running or (open_rows and self._goes_both_ways())):
            self._add(balances.disputes)
        if open_rows and all(finding.passed for finding in self._findings):
            self._add(disputed_totals(body, self._groups, self._facts, open_rows))
            open_rows = self._open_rows(open_rows)
        is_checked = covered or any(f.kind != "across" for f in self._findings)
        if open_rows and is_checked and all(finding.passed for finding in self._findings):
            self.checks.append(completeness.unproved_rows(body, open_rows))
        checked = {finding.series for finding in self._findings if finding.kind != "across"}
        if self._account and covered:
            checked |= {self._account.series, *(series for series, _ in self._account.signs)}
        for series in body.series:
            for row in series.texts if series in checked else ():
                if series.is_garbled(row) and not vocabulary.role(series.texts[row]):
                    sentence = f'"{series.texts[row]}" under {series.name} is not a number.'
                    self.checks.append(
                        gap(body, row, "Figure not read", sentence, series.column_at(row))
                    )
                    break
        self.is_closed = bool(data) and (
            (
                body.table.opening is not None
                and body.table.closing is not None
                and not self._ends_carried()
            )
            or any(total.tied and body.rows[total.row].kind == "total" for total in reading.totals)
        )

    def _ends_carried(self) -> bool:
        return self._body.roles.get(self._body.lines[-1]) is Role.FORWARD

    def _open_rows(self, rows: list[int]) -> list[int]:
        body = self._body
        vouched = {series: bytearray(len(body.rows)) for series in body.series}
        for finding in self._findings:
            marks = vouched[finding.series]
            if finding.kind != "total":
                continue
            if isinstance(span := finding.rows, range):
                marks[span.start : span.stop] = b"\1" * len(span)
            else:
                for row in span:
                    marks[row] = 1
        for series, marks in vouched.items():
            values = series.values
            rows = [row for row in rows if not (marks[row] and values[row])]
        # A row with nothing to add needs no proof.
        added = [series for series, marks in vouched.items() if any(marks)]
        added = [*added, *body.amounts] if added else body.series
        return [row for row in rows if any(series.values[row] for series in added)]

    def _goes_both_ways(self) -> bool:
        """A list of deposits alone is not meant to lead from one balance to the other."""
        assert self._account
        moved = [self._account.movements[row] for row in self._groups.data]
        return min(moved) < 0 < max(moved)


def _mark_sections(body: Body) -> None:
    """A heading may spread over several cells, as a cardholder's name and number do."""
    lines = set(body.lines)
    for index, row in enumerate(body.rows if body.is_well_keyed else ()):
        if row.bold and index not in lines and index not in body.keyed and index not in body.roles:
            row.kind = "section"
