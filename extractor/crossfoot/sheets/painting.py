"""Formats an import's cells in few strokes, touching only what differs from last time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from msgspec.structs import asdict

from crossfoot.sheets.books.book import Book, Rect, Style
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.sheet_content import Field, SheetRow

_PLAIN = asdict(formats.PLAIN)
_NOTHING = SheetRow([])


def paint_columns(
    book: Book, sheet: str, area: Rect, fields: Sequence[Field], wrapped: bool
) -> None:
    """Gives new columns their heading and their usual format. `area` starts at the headings."""
    top, bottom = area.top, area.bottom
    book.paint(sheet, [Rect(top, area.left, top, area.right)], formats.HEADING)
    if wrapped:
        book.paint(sheet, [Rect(top + 1, area.left, bottom, area.right)], Style(top_aligned=True))
    figures = False
    for column, field in zip(area.columns, fields, strict=True):
        after_figures, figures = figures, field.type == "number"
        if after_figures and not figures:  # or its words would touch them
            book.paint(sheet, [Rect(top, column, bottom, column)], Style(indent=1))
        style = Style(
            number_format=field.number_format if field.number_format != formats.GENERAL else None,
            align="right" if figures else "left" if field.type == "date" else None,
            indent=formats.FIGURES_HEADING.indent if field.role == "page" else None,
            wrap=field.wrap or None,
        )
        if style != Style():
            book.paint(sheet, [Rect(top + 1, column, bottom, column)], style)
        if figures:
            book.paint(sheet, [Rect.cell(top, column)], formats.FIGURES_HEADING)


def paint_lines(
    book: Book,
    sheet: str,
    rows: Iterable[tuple[int, SheetRow | None, SheetRow | None]],
    columns: Sequence[int | None],
    usual_formats: Sequence[str] = (),
    own_formats: Container[int] = (),
) -> None:
    """Each of `rows` is a sheet row, the line whose look it has, and the line that it now holds.

    `columns` and `usual_formats` go by field. The fields in `own_formats` keep the number format
    that the user gave them.
    """
    strokes: dict[tuple[str, object], list[tuple[int, int]]] = defaultdict(list)
    for row, old, new in rows:
        old, new = old or _NOTHING, new or _NOTHING
        if old.style == new.style and old.cell_styles == new.cell_styles:
            continue
        restyled = {*old.cell_styles, *new.cell_styles}
        for index, column in enumerate(columns):
            if column is None or (index not in restyled and old.style == new.style):
                continue
            before, after = look_of(old, index), look_of(new, index)
            for part in before.keys() | after.keys():
                if before.get(part) == after.get(part):
                    continue
                plain = _PLAIN.get(part)
                if part == "number_format" and usual_formats:
                    if index in own_formats:
                        continue
                    plain = usual_formats[index]
                strokes[part, after.get(part, plain)].append((column, row))
    for (part, value), cells in strokes.items():
        book.paint(sheet, areas_of(cells), Style(**{part: value}))  # type: ignore[arg-type]


def areas_of(cells: Iterable[tuple[int, int]]) -> list[Rect]:
    """Few rectangles that cover exactly these (column, row) pairs."""
    columns_by_rows = defaultdict(list)
    for column, group in groupby(sorted(cells), key=lambda cell: cell[0]):
        for rows in runs_of(row for _, row in group):
            columns_by_rows[rows].append(column)
    return [
        Rect(rows[0], run[0], rows[-1], run[-1])
        for rows, columns in columns_by_rows.items()
        for run in runs_of(columns)
    ]


def runs_of(numbers: Iterable[int]) -> Iterator[range]:
    """Ascending numbers as stretches of neighbours."""
    for _, group in groupby(enumerate(numbers), key=lambda item: item[1] - item[0]):
        run = [number for _, number in group]
        yield range(run[0], run[-1] + 1)


def look_of(line: SheetRow, index: int) -> Mapping[str, object]:
    return _parts(line.style, line.cell_styles.get(index))


@cache
def _parts(*styles: Style | None) -> Mapping[str, object]:
    given = (asdict(style) for style in styles if style)
    return {part: value for parts in given for part, value in parts.items() if value is not None}
