"""Several reports as one import's content."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.sheets.books.book import Style, Value
from crossfoot.sheets.content import formats, margins
from crossfoot.sheets.content.arranging import fitted
from crossfoot.sheets.content.sheet_content import NO_ROW, Content, SheetRow, rearranged
from crossfoot.sheets.store.hidden_sheet import Import, Report

Part = tuple[Report, Content]


def merged_content(
    entry: Import, old: Content | None, kept: Sequence[Report], parts: Sequence[Part]
) -> Content:
    """All the reports' lines and findings, each numbered by its report's place in date order."""
    fields, reports = entry.fields, entry.reports
    source = next(index for index, field in enumerate(fields) if field.role == "source")
    pieces = [(old, list(kept))] if old else []
    for report, part in parts:
        sources = [*range(len(part.fields)), *[None] * (len(fields) - len(part.fields))]
        pieces.append((_in_formats_of(rearranged(part, fields, sources), part), [report]))
    merged = Content(fields, [], [], [], [])
    for piece, own in pieces:
        numbers = [reports.index(report) for report in own]
        merged.findings += (replace(f, report=numbers[f.report]) for f in piece.findings)
        for line in piece.lines:
            values = list(line.values)
            values[source] = own[line.report].source.name
            merged.lines.append(replace(line, values=values, report=numbers[line.report]))
    merged.lines.sort(key=lambda line: line.report)
    merged.findings.sort(key=lambda finding: finding.report)

    first, last = (
        next(piece for piece, own in pieces if end in own) for end in (reports[0], reports[-1])
    )
    periods = [day for report in reports for day in report.period or ()]
    about = [entry.units, margins.period_text((min(periods), max(periods))) if periods else None]
    about.append(f"Source: {len(reports)} reports, named in the column {fields[source].heading}")
    merged.head = [
        pieces[0][0].head[0],
        margins.verdict_line(entry.verdict, entry.status, fields),
        margins.remark(margins.SEPARATOR.join(filter(None, about)), fields, formats.REMARK),
        first.head[-1],
    ]
    merged.closing = [
        replace(line, report=len(reports) - 1) for line in last.closing if line.kind == "balance"
    ]
    merged.closing += _combined_totals([piece for piece, _ in pieces], merged)
    return fitted(merged)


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
