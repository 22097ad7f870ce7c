"""Several reports as one import's content."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.sheets.books.book import Style, Value
from crossfoot.sheets.content import formats, margins
from crossfoot.sheets.content.arranging import added_field, fitted
from crossfoot.sheets.content.excel_names import heading_name
from crossfoot.sheets.content.sheet_content import NO_ROW, Content, Field, SheetRow, rearranged
from crossfoot.sheets.store.hidden_sheet import Import, Report

PERIOD = "period"
DAY = "dd mmm yyyy"

Part = tuple[Report, Content]


def with_sources(entry: Import, added: Sequence[Report]) -> list[Field]:
    """Its fields, with one for each row's file and, if rows have no dates, one for its period."""
    fields = list(entry.fields)
    parts = {field.part for field in fields if field.role == "source"}
    is_dated = any(field.type == "date" for field in fields)
    if "" not in parts:
        fields.append(added_field("source", fields))
    if PERIOD not in parts and not is_dated and any(report.period for report in added):
        heading = heading_name("Period end", (field.heading for field in fields))
        fields.append(Field(heading, "source", None, "date", number_format=DAY, part=PERIOD))
    return fields


def merged_content(
    entry: Import, old: Content | None, kept: Sequence[Report], parts: Sequence[Part]
) -> Content:
    """All the reports' lines and findings, each numbered by its report's place in date order."""
    fields, reports = entry.fields, entry.reports
    about = {field.part: index for index, field in enumerate(fields) if field.role == "source"}
    places = {report.source: number for number, report in enumerate(reports)}
    pieces = [(old, list(kept))] if old else []
    for report, part in parts:
        sources = [*range(len(part.fields)), *[None] * (len(fields) - len(part.fields))]
        pieces.append((_in_formats_of(rearranged(part, fields, sources), part), [report]))
    merged = Content(fields, [], [], [], [])
    for piece, own in pieces:
        numbers = [places[report.source] for report in own]
        merged.findings += (replace(f, report=numbers[f.report]) for f in piece.findings)
        for line in piece.lines:
            values, report = list(line.values), own[line.report]
            values[about[""]] = report.source.name
            if PERIOD in about:
                values[about[PERIOD]] = report.period and report.period[1]
            merged.lines.append(replace(line, values=values, report=numbers[line.report]))
    merged.lines.sort(key=lambda line: line.report)
    merged.findings.sort(key=lambda finding: finding.report)

    first, last = (
        next(piece for piece, own in pieces if end in own) for end in (reports[0], reports[-1])
    )
    named = f"named in the column {fields[about['']].heading}"
    merged.head = [
        pieces[0][0].head[0],
        *summary_lines(entry, entry.verdict, named),
        first.head[-1],
    ]
    merged.closing = [
        replace(line, report=len(reports) - 1) for line in last.closing if line.kind == "balance"
    ]
    merged.closing += _combined_totals([piece for piece, _ in pieces], merged)
    return fitted(merged)


def summary_lines(entry: Import, verdict: str, where: str) -> list[SheetRow]:
    """The status and the source of a Table that holds several reports."""
    days = [day for report in entry.reports for day in report.period or ()]
    about = [entry.units, margins.period_text((min(days), max(days))) if days else None]
    about.append(f"Source: {len(entry.reports)} reports, {where}")
    return [
        margins.verdict_line(verdict, entry.status, entry.fields),
        margins.remark(margins.SEPARATOR.join(filter(None, about)), entry.fields, formats.REMARK),
    ]


def _in_formats_of(content: Content, original: Content) -> Content:
    """Cells keep their own report's number format where the Table's column has another."""
    for index, (field, own) in enumerate(zip(content.fields, original.fields, strict=False)):
        if field.type == "number" and formats.decimals(own.number_format) > formats.decimals(
            field.number_format
        ):
            for line in content.lines:
                style = line.cell_styles.get(index, Style())
                wanted = style.number_format or own.number_format
                line.cell_styles = line.cell_styles | {index: replace(style, number_format=wanted)}
    return content


def _combined_totals(pieces: Sequence[Content], merged: Content) -> list[SheetRow]:
    """The printed grand totals added together, for the columns in which every report has one."""
    totals: list[dict[int, float]] = []
    differences: list[dict[int, float]] = []
    for piece in pieces:
        live = {line.kind: _figures(line.values) for line in piece.closing}
        differences.append(live.get("difference", {}))
        totals.append(live.get("sum", {}))
    columns = set.intersection(*map(set, totals))
    if not columns:
        return []
    sums, off = (
        {i: round(sum(each[i] for each in side), margins.EXACT_DECIMALS) for i in columns}
        for side in (totals, differences)
    )
    printed = {index: round(sums[index] - off[index], margins.EXACT_DECIMALS) for index in columns}
    model = next(line for line in pieces[0].closing if line.kind == "sum")
    at = model.values.index(model.label) if model.label else 0
    total = margins.figures_line("total", "Printed totals", at, printed, merged.fields, NO_ROW)
    total.style = Style(bold=True)
    return [total, *margins.tying_lines(at, sums, off, merged.fields, NO_ROW)]


def _figures(values: Sequence[Value]) -> dict[int, float]:
    return {index: value for index, value in enumerate(values) if isinstance(value, float)}
