"""Page totals and the sums carried from page to page, which cut across a table's own totals."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate

from crossfoot.boxes import box_around
from crossfoot.checks.addends import Addends, take_out_rows
from crossfoot.checks.figure_columns import ZERO
from crossfoot.checks.kinds.special_rows import SpecialRow
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.chance import compare
from crossfoot.checks.totals.found_totals import Total
from crossfoot.model import Dropped, Place, Table
from crossfoot.values import vocabulary

RECENT = 3  # the sections and totals above a carried sum at which it may have started afresh

_REASONS = {
    SpecialRow.CARRIED: "carried or brought forward",
    SpecialRow.PAGE_TOTAL: "page total",
    SpecialRow.SUBTOTAL_OF_PAGE: "page total",
    SpecialRow.FOOTER: "repeated footer",
}


def page_sums(
    body: TableBody,
    rows: Sequence[int],
    parts: Mapping[int, SpecialRow],
    breaks: Sequence[int],
    ignored: int | None,
) -> Iterator[Total]:
    """Each of `rows` against the records on its page, or those since one of the `breaks`."""
    if not rows:
        return
    data = [line for line in body.data_lines() if line not in parts]
    pages = [body.rows[line].leaf for line in data]
    running = [
        list(accumulate((series.values[line] for line in data), initial=ZERO))
        for series in body.series
    ]
    openings = [row for row, part in sorted(parts.items()) if part is SpecialRow.OPENING]
    for row in rows:
        target = {i: value for i, value in body.figures(row).items() if i != ignored}
        if not target:
            continue
        end = bisect_left(data, row)
        on_page = min(bisect_left(pages, body.rows[row].leaf), end)
        recent = breaks[: bisect_left(breaks, row)][-RECENT:]
        starts = [0, *(bisect_left(data, above) for above in recent)]
        starts.insert(0 if parts[row] is SpecialRow.PAGE_TOTAL else len(starts), on_page)
        opening = openings[: bisect_left(openings, row)][-1:]
        candidates = []
        for start in starts:
            plain = [each[end] - each[start] for each in running]
            opened = [
                [v + s.values[o] for v, s in zip(plain, body.series, strict=True)] for o in opening
            ]
            first = data[start] if start < end else row
            for sums, above in zip((plain, *opened), ([], opening), strict=False):
                values = _netted(body, sums, target) if parts[row] is SpecialRow.NET else sums
                tied, off = compare(body.series, target, values, end - start)
                candidates.append(
                    Total(
                        row,
                        range(first, row),
                        values,
                        tied,
                        off,
                        Addends(
                            above + data[start:end] if parts[row] is not SpecialRow.NET else ()
                        ),
                        is_wrong=not tied and parts[row] is not SpecialRow.NET,
                    )
                )
        yield min(candidates, key=lambda total: (len(total.off), _error(total, target)))


def per_page_totals(body: TableBody, totals: Sequence[Total]) -> list[int]:
    """Totals that say only "Total" or "Subtotal", and yet close each page and nothing else."""
    pages = sorted({body.rows[line].leaf for line in body.lines})
    if len(pages) < 2 or not totals or body.sections:
        return []
    label = vocabulary.plain(body.label(totals[0].row))
    alike = [total.row for total in totals if vocabulary.plain(body.label(total.row)) == label]
    ends_page = all(
        (below := body.after(row)) is None or body.rows[below].leaf > body.rows[row].leaf
        for row in alike
        if body.rows[row].leaf != pages[-1]
    )
    on_pages = [body.rows[row].leaf for row in alike]
    if not ends_page or len(alike) < 2 or on_pages not in (pages, pages[:-1]):
        return []
    return alike


def _netted(body: TableBody, sums: list[Decimal], target: Mapping[int, Decimal]) -> list[Decimal]:
    debit, credit = (abs(sums[body.series.index(series)]) for series in body.amounts)
    return [
        (debit - credit).copy_sign(target[i]) if target.get(i) else ZERO for i in range(len(sums))
    ]


def _error(total: Total, target: Mapping[int, Decimal]) -> Decimal:
    return sum((abs(target[index] - total.computed[index]) for index in total.off), ZERO)


def drop_rows(table: Table, parts: Mapping[int, SpecialRow]) -> None:
    """Move the carried lines and all page totals but the last to `dropped`."""
    reasons = {row: _REASONS[part] for row, part in sorted(parts.items()) if part in _REASONS}
    page_totals = [row for row in reasons if reasons[row] == _REASONS[SpecialRow.PAGE_TOTAL]]
    if page_totals:
        del reasons[page_totals[-1]]
    if not reasons:
        return
    gone = list(reasons)
    for row, reason in reasons.items():
        cells = [cell for cell in table.rows[row].cells if cell.text]
        text = " ".join(cell.text for cell in cells)
        boxes = [cell.box for cell in cells if cell.box]
        box = box_around(boxes) if boxes else None
        table.dropped.append(Dropped(table.rows[row].page, text, reason, box))
    table.dropped.sort(key=lambda line: line.page)
    table.rows = [row for index, row in enumerate(table.rows) if index not in reasons]
    take_out_rows(table.checks, gone)
    for check in table.checks:
        if (index := check.place.row) is not None:
            moved = None if index in reasons else index - bisect_left(gone, index)
            check.place = Place(moved, check.place.column)
            check.sums_all_data &= moved is not None
