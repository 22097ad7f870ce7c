"""Adds further reports under an import's rows."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from crossfoot.refresh.batch import Batch, read_batch
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.rows.combining import Part, merged_content
from crossfoot.refresh.rows.conforming import conformed
from crossfoot.refresh.rows.pairing import Pairs
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.refresh.updating import Outcome, Update, updating
from crossfoot.sheets.books.book import Book
from crossfoot.sheets.catalog import open_store
from crossfoot.sheets.content import margins
from crossfoot.sheets.content.arranging import added_field, lay_out
from crossfoot.sheets.content.sheet_content import Content, Field
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.first_import import new_import
from crossfoot.sheets.store.hidden_sheet import Import, Report, Typed

__all__ = ["Batch", "append", "read_batch"]


def append(book: Book, batch: Batch) -> Outcome:
    """The outcome's status is that of the whole Table. With nothing `added`, nothing is written."""
    target = batch.target
    known = [] if target.sample else open_store(book).entry(target.name).reports
    new, notices = _unseen(known, batch.proposals)
    outcome = Outcome(
        target.name, target.sheet, target.rows, target.status, target.verdict, notices
    )
    if new:
        with updating(book) as (changes, store, outcomes):
            outcome = _add(Update(changes, store, target.name), new, notices)
            outcomes.append(outcome)
    return replace(outcome, added=len(new), failures=batch.failures)


def _unseen(
    known: Sequence[Report], proposals: Sequence[Proposal]
) -> tuple[list[tuple[Report, Proposal]], list[str]]:
    new: list[tuple[Report, Proposal]] = []
    notices = []
    seen = {mark: r for r in known for mark in (r.source.digest, r.fingerprint)}
    for proposal in proposals:
        report = Report.of(proposal.table, proposal.source)
        if same := seen.get(report.source.digest) or seen.get(report.fingerprint):
            under = "" if same.source.name == report.source.name else f", as {same.source.name}"
            notices.append(
                f"{report.source.name} is in the Table already{under}, and was left out."
            )
        else:
            seen |= dict.fromkeys((report.source.digest, report.fingerprint), report)
            new.append((report, proposal))
    return new, notices


def _add(update: Update, new: Sequence[tuple[Report, Proposal]], notices: list[str]) -> Outcome:
    entry = old = update.entry
    if all(field.role != "source" for field in entry.fields):
        source = added_field("source", entry.fields)
        entry = replace(entry, fields=[*entry.fields, source])
    parts: list[Part] = []
    for report, proposal in new:
        name = report.source.name
        # Columns that an earlier file of this batch brought go by their own names.
        mapping = {h: h for h in entry.headings if h in proposal.headings} | proposal.mapping
        fresh = lay_out(proposal.table, entry.layout, name)
        content, said = conformed(fresh, entry, mapping, update.taken, name, renaming=False)
        notices += (f"{name}: {sentence}" for sentence in said)
        notices += (
            f'{name} heads the column "{heading}" with another period: "{printed}".'
            for heading, printed in mapping.items()
            if printed and printed != heading != undated(heading) and not entry.template
        )
        entry = replace(entry, fields=_widest(entry, content), sample=False)
        parts.append((report, content))
    update.add_fields(entry.fields)

    standing = update.standing
    kept = [] if old.sample else old.reports
    reports = sorted([*kept, *(report for report, _ in parts)], key=_start)
    content = merged_content(
        replace(entry, reports=reports), standing.content if kept else None, kept, parts
    )
    entry = replace(entry, reports=reports, fields=content.fields)
    rows = [NewRow(line, Typed(None)) for line in content.lines]
    if old.sample:
        first = new[0][1]
        named = new_import(entry.name, first.table, entry.recipe, first.source, content)
        entry = replace(entry, title=named.title, units=named.units, labels=named.labels)
        anchors = update.carry(entry, rows)
    else:
        rows, anchors = _among_present_rows(update, content, [reports.index(r) for r in kept])
    added = [report for report, _ in parts]
    notices += _continuity(reports, added)
    return update.finish("append", entry, content, rows, anchors, notices, added)


def _widest(entry: Import, content: Content) -> list[Field]:
    """A report that lacks a column, or prints it otherwise, does not change the Table's."""
    known = [
        new if old.type is None and new.type else old
        for old, new in zip(entry.fields, content.fields, strict=False)
    ]
    return content.fields if entry.sample else [*known, *content.fields[len(known) :]]


def _start(report: Report) -> dt.date:
    return report.period[0] if report.period else dt.date.max


def _among_present_rows(
    update: Update, content: Content, numbers: Sequence[int]
) -> tuple[list[NewRow], Pairs]:
    """The present rows stay as the user has them. A new report goes before the first later one."""
    standing = update.standing
    lines = {(line.report, line.row): line for line in content.lines}
    waiting = [line for line in reversed(content.lines) if line.report not in numbers]
    rows: list[NewRow] = []
    for index, row in enumerate(standing.rows):
        old = standing.line_of(row)
        line = lines[numbers[old.report], old.row] if old else None
        while line and waiting and waiting[-1].report < line.report:
            rows.append(NewRow(waiting.pop(), Typed(None)))
        rows.append(NewRow(line, row, index))
    rows += (NewRow(line, Typed(None)) for line in reversed(waiting))
    anchors = [(row.was, index) for index, row in enumerate(rows) if row.was is not None]
    if update.entry.layout == "records" and len(anchors) > 1:
        # With the first and last rows in their places, ranges over the Table stretch with it.
        anchors = [(0, 0), *anchors[1:-1], (len(anchors) - 1, len(rows) - 1)]
    return rows, anchors


def _continuity(reports: Sequence[Report], added: Sequence[Report]) -> Iterator[str]:
    for one, other in pairwise(reports):
        if one not in added and other not in added:
            continue
        first, second = one.source.name, other.source.name
        if one.period and other.period and other.period[0] <= one.period[1]:
            shared = margins.period_text((other.period[0], min(one.period[1], other.period[1])))
            yield f"{first} and {second} overlap ({shared}), so rows may be there twice."
        if one.closing is not None and other.opening is not None and one.closing != other.opening:
            yield f"{second} opens at {other.opening:,}, but {first} closes at {one.closing:,}."
