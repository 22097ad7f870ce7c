"""What would become of each file of a batch, and what is amiss in the series that they make."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from crossfoot.model import Period
from crossfoot.refresh.batch import Batch
from crossfoot.refresh.column_matching import Proposal, misfit_opening
from crossfoot.refresh.matching.differences import other_account, same_account
from crossfoot.sheets.content import report_facts
from crossfoot.sheets.content.margins import period_text
from crossfoot.sheets.store.hidden_sheet import Report

Fate = Literal["add", "there already", "left out", "not chosen"]

COLUMNS = ("File", "Period", "Fields", "Rows", "Total or balance", "Status", "Result")
FIGURES = ("Rows", "Total or balance")
SHORTEST_GAP = dt.timedelta(days=25)  # between dated rows, less may be a quiet spell
MOST_MONTHS_NAMED = 3


class FileLine(Struct):
    name: str
    fate: Fate
    why: str = ""  # a sentence, unless it is added
    report: Report | None = None
    proposal: Proposal | None = None

    @property
    def texts(self) -> list[str]:
        """One for each of `COLUMNS`."""
        if not (report := self.report):
            return [self.name, *[""] * (len(COLUMNS) - 2), self.fate]
        total = report.closing if report.total is None else report.total
        return [
            self.name,
            report_facts.period_name(report.period) if report.period else "",
            report_facts.described(report.stated),
            f"{report.rows:,}",
            "" if total is None else f"{total:,}",
            report.status,
            self.fate,
        ]


class BatchReview(Struct):
    lines: list[FileLine]  # in the order of their periods
    breaks: list[str]  # missing months, overlaps and broken balances

    @property
    def new(self) -> list[tuple[Report, Proposal]]:
        lines = (line for line in self.lines if line.fate == "add")
        return [(line.report, line.proposal) for line in lines if line.report and line.proposal]

    def with_fate(self, fate: Fate) -> list[FileLine]:
        return [line for line in self.lines if line.fate == fate]


def review(batch: Batch, present: Sequence[Report] | None = None) -> BatchReview:
    """`present` is for reports that may have come into the Table since the batch was read."""
    target = batch.target
    reports = [] if target.sample else list(present or target.reports)
    seen = {mark: report for report in reports for mark in _marks(report)}
    lines = []
    read = [(Report.of(proposal.table, proposal.source), proposal) for proposal in batch.proposals]
    for report, proposal in sorted(read, key=lambda pair: in_time(pair[0])):
        line = FileLine(report.source.name, "add", "", report, proposal)
        line.fate, line.why = _fate(batch, report, proposal, reports, seen)
        if line.fate == "add":
            reports.append(report)
            seen |= dict.fromkeys(_marks(report), report)
        lines.append(line)
    lines += (FileLine(name, "left out", why) for name, why in batch.failures)
    added = {line.report.source for line in lines if line.report and line.fate == "add"}
    breaks = [
        sentence
        for series in _by_account(sorted(reports, key=in_time))
        for one, other, sentence in _breaks(series, overlaps_matter=not batch.beside)
        if one.source in added or other.source in added
    ]
    return BatchReview(lines, breaks)


def in_time(report: Report) -> tuple[dt.date, dt.date]:
    """By the end of its period; one without a period comes last."""
    start, end = report.period or (dt.date.max, dt.date.max)
    return end, start


def _fate(
    batch: Batch,
    report: Report,
    proposal: Proposal,
    others: Sequence[Report],
    seen: Mapping[str, Report],
) -> tuple[Fate, str]:
    source, is_accepted = report.source, report.source in batch.accepted
    marks = (*_marks(report), report.shortened(report.fingerprint))
    alike = (seen[mark] for mark in marks if mark in seen)
    same = seen.get(source.digest) or next((r for r in alike if not _is_another(r, report)), None)
    # Format 1 kept no fields, so there it cannot tell a second download from a recurring invoice.
    cells = report_facts.fingerprint(proposal.table, with_fields=False)
    bare = seen.get(cells) or seen.get(report.shortened(cells))
    same = same or (bare if bare and bare.period and not bare.stated else None)
    if same and (same.source.digest == source.digest or not is_accepted):
        under = "" if same.source.name == source.name else f", as {same.source.name}"
        return "there already", f"{source.name} is in the Table already{under}, and was left out."
    if source in batch.declined:
        return "not chosen", ""
    if proposal.missing or (proposal.faults and not is_accepted):
        return "left out", proposal.problem
    if is_accepted:
        return "add", ""
    if bare and not bare.stated and not bare.period:
        return "left out", f"{source.name} has the same rows as {bare.source.name}."
    if batch.target.sample and (other := other_account(others, report.stated)):
        return "left out", f"{misfit_opening(source, batch.target)}: {other}."
    return "add", ""


def _marks(report: Report) -> list[str]:
    """Its bytes, its cells, and the balances of its period: any of them tells it again."""
    marks = [report.source.digest, report.fingerprint]
    if report.period and report.opening is not None and report.closing is not None:
        marks.append(f"{report.period[1]} {report.rows} {report.opening:f} {report.closing:f}")
    return marks


def _is_another(one: Report, other: Report) -> bool:
    numbers = {report.stated["number"] for report in (one, other) if "number" in report.stated}
    return len(numbers) > 1 or not same_account(one.stated, other.stated)


def _by_account(reports: Sequence[Report]) -> list[list[Report]]:
    accounts: list[list[Report]] = []
    for report in reports:
        own = next((a for a in accounts if same_account(a[-1].stated, report.stated)), None)
        if own is None:
            accounts.append(own := [])
        own.append(report)
    return accounts


def _breaks(
    reports: Sequence[Report], *, overlaps_matter: bool
) -> Iterator[tuple[Report, Report, str]]:
    usual = _months_apart([report.period for report in reports if report.period])
    for one, other in pairwise(reports):
        first, second = one.source.name, other.source.name
        if one.period and other.period:
            are_documents = "number" in one.stated and one.closing is None  # such as invoices
            if overlaps_matter and other.period[0] <= one.period[1] and not are_documents:
                shared = period_text((max(one.period[0], other.period[0]), one.period[1]))
                overlap = f"{first} and {second} overlap ({shared})"
                yield one, other, f"{overlap}, so rows may be there twice."
            if months := _missing(one.period, other.period, usual):
                yield one, other, f"There is no report for {months}, between {first} and {second}."
        if one.closing is not None and other.opening is not None and one.closing != other.opening:
            opens = f"{second} opens at {other.opening:,}"
            yield one, other, f"{opens}, but {first} closes at {one.closing:,}."


def _month(day: dt.date) -> int:
    return 12 * day.year + day.month - 1


def _months_apart(periods: Sequence[Period]) -> int:
    """Reports come monthly, unless all of them are a quarter, half a year or a year apart."""
    steps = {_month(other[1]) - _month(one[1]) for one, other in pairwise(periods)} - {0}
    are_months = all(SHORTEST_GAP < end - start < 2 * SHORTEST_GAP for start, end in periods)
    longer = (usual for usual in (12, 6, 3) if all(step % usual == 0 for step in steps))
    return 1 if are_months else next(longer, 1)


def _missing(one: Period, other: Period, usual: int) -> str:
    if one[0] < other[0] < one[1] + SHORTEST_GAP:
        return ""
    ends = range(_month(one[1]) + usual, _month(other[1]), usual)
    names = [f"{dt.date(end // 12, end % 12 + 1, 1):%b %Y}" for end in ends]
    if len(names) > MOST_MONTHS_NAMED:
        return f"{names[0]} to {names[-1]}"
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
