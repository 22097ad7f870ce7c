"""Puts further reports beside an import's columns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.refresh.beside.trend import Trend
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.review import in_time
from crossfoot.refresh.rows.combining import summary_lines
from crossfoot.refresh.rows.conforming import field_sources
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.refresh.updating import Outcome, Update
from crossfoot.sheets.content.arranging import fitted, lay_out
from crossfoot.sheets.content.sheet_content import Content, Field, SheetRow
from crossfoot.sheets.store.hidden_sheet import Import, Report, Typed


def add_beside(update: Update, new: Sequence[tuple[Report, Proposal]]) -> Outcome:
    entry, old = update.entry, update.standing.content
    coded = entry.layout == "records" and not entry.recipe.identify_by
    trend = Trend(old, entry.reports[0], update.taken, coded=coded)
    for number, (report, proposal) in enumerate(new, len(entry.reports)):
        part = lay_out(proposal.table, entry.layout, report.source.name)
        trend.add(report, number, part, field_sources(old.fields, part, proposal.mapping))
    added = [report for report, _ in new]
    entry = replace(entry, reports=[*entry.reports, *added], fields=trend.fields)

    lines, width = trend.lines, len(trend.fields)
    count = sum(line.kind == "data" for line in lines)
    verdict = f"{count:,} rows for {len(entry.reports)} periods. {entry.verdict.partition('. ')[2]}"
    title = replace(old.head[0], values=[*old.head[0].values, *[None] * width][:width])
    head = [title, *summary_lines(entry, verdict, "side by side"), trend.opening]
    content = fitted(Content(trend.fields, head, lines, trend.closing, trend.findings))
    entry = replace(entry, fields=content.fields)

    now = trend.kept_lines(len(old.lines))
    update.add_fields(entry.fields, before=_places(entry, update.standing.columns))
    rows = _among_present_rows(update.standing.rows, now, lines)
    anchors = [(row.was, index) for index, row in enumerate(rows) if row.was is not None]
    outcome = update.finish("add period", entry, content, rows, anchors, [], added)
    return replace(outcome, rows=count, verdict=verdict)


def _places(entry: Import, columns: Sequence[int | None]) -> list[int | None]:
    """For each new field, the one that it goes before: the periods stand together, in order."""
    times = {report.source.digest: in_time(report) for report in entry.reports}
    standing = sorted((column, index) for index, column in enumerate(columns) if column)
    fields: list[tuple[int, Field]] = [(index, entry.fields[index]) for _, index in standing]
    last = max((at for at, (_, field) in enumerate(fields) if field.period_of), default=len(fields))
    after_all = fields[last + 1][0] if last + 1 < len(fields) else None
    places = {
        digest: next((i for i, f in fields if f.period_of and times[f.period_of] > time), after_all)
        for digest, time in times.items()
    }
    return [places[field.period_of] for field in entry.fields[len(columns) :]]


def _among_present_rows(
    present: Sequence[Typed], kept: Sequence[SheetRow], lines: Sequence[SheetRow]
) -> list[NewRow]:
    """The rows stay as the user has them, and each new line goes under the one that it follows."""
    old = set(map(id, kept))
    shown = {id(kept[row.line]) for row in present if row.line is not None}
    following: dict[int | None, list[NewRow]] = defaultdict(list)
    above = None
    for line in lines:
        if id(line) in shown:
            above = id(line)
        elif id(line) not in old:
            following[above].append(NewRow(line, Typed(None)))
    rows = following.pop(None, [])
    for index, row in enumerate(present):
        own = None if row.line is None else kept[row.line]
        rows += (NewRow(own, row, index), *following.pop(id(own), ()))
    return rows
