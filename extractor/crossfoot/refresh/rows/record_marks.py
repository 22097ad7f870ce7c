"""How the user has marked records: fills, fonts and hidden rows, which follow them as notes do."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from crossfoot.sheets.books.book import Rect, Style
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.painting import areas_of, look_of, runs_of
from crossfoot.sheets.store.hidden_sheet import Typed

Rows = Sequence[tuple[SheetRow | None, Typed]]
Part = tuple[int, str]  # a sheet column, and the name of a part of `Style`

_WORDS = {
    "bold": "bold",
    "italic": "italic",
    "struck": "struck through",
    "underlined": "underlined",
}


class RecordMarks:
    """Gives each row of `standing` its marks. A look that covers a whole column is the column's."""

    def __init__(self, changes: Transaction, standing: ImportOnSheet) -> None:
        self._changes, self._standing = changes, standing
        self._book, self._sheet = changes.book, standing.table.sheet
        self._old = [(standing.line_of(row), row) for row in standing.rows]
        self._fields = {column: field for field, column in enumerate(standing.columns)}
        self._usual: dict[Part, object] = {}
        area, span, top = standing.table.area, standing.span, standing.top
        found = self._book.looks(self._sheet, Rect(top, span[0], area.bottom, span[-1]))
        for column, part in _parts({(column, look) for (_, column), look in found.items()}):
            own = [
                (row, value)
                for at, (line, row) in enumerate(self._old, top)
                for value in [getattr(found.get((at, column)), part, None)]
                if (ours := self._ours(line, column, part)) is None or value not in (ours, None)
            ]
            counts = Counter(value for _, value in own)
            for value, count in counts.most_common(1):
                if None not in counts and count > max(len(own) / 2, 1) and part != "struck":
                    self._usual[column, part] = value
            for row, value in own:
                if value not in (None, self._usual.get((column, part))):
                    look = row.looks.get(column - area.left, Style())
                    row.looks[column - area.left] = replace(look, **{part: value})
        for at in self._book.hidden_rows(self._sheet, area.rows[1:]):
            standing.rows[at - top].hidden = True

    def lift(self) -> None:
        """Before the rows move: a row's state would stay behind as its cells shift."""
        changes = self._changes
        # Painting may rewrite cells next to the Table, which Excel then stretches over them.
        changes.on_failure(self._book.resize_table, self._standing.table)
        changes.on_failure(self._paint, self._old)
        self._set_rows(self._old, shown=True)

    def put_back(self, rows: Rows) -> None:
        self._paint(rows)
        top, grown = self._standing.top, len(rows) > len(self._old)
        if grown and (under := self._book.hidden_rows(self._sheet, range(top, top + len(rows)))):
            self._hide(sorted(under), hidden=False)  # the Table has grown into hidden rows
        self._set_rows(rows, shown=False)

    def _paint(self, rows: Rows) -> None:
        """Only those parts of a column's look are touched that the user has, or had, set."""
        standing, left = self._standing, self._standing.table.area.left
        looks = {
            (left + i, look) for _, row in (*self._old, *rows) for i, look in row.looks.items()
        }
        strokes = defaultdict(list)
        for column, part in {*_parts(looks), *self._usual}:
            usual = self._usual.get((column, part), getattr(formats.PLAIN, part))
            for at, (line, row) in enumerate(rows if column in standing.span else (), standing.top):
                own = getattr(row.looks.get(column - left), part, None)
                strokes[part, self._ours(line, column, part) or own or usual].append((column, at))
        for (part, value), cells in strokes.items():
            self._book.paint(self._sheet, areas_of(cells), replace(Style(), **{part: value}))

    def _set_rows(self, rows: Rows, *, shown: bool) -> None:
        """Hides the rows that are to be hidden and groups those that fold, or undoes both."""
        numbered = list(enumerate(rows, self._standing.top))
        self._hide([at for at, (_, row) in numbered if row.hidden], hidden=not shown)
        levels, level = {}, 0
        for at, (line, _) in numbered:
            if level := line.level if line else level:  # a row that was added folds with the last
                levels[at] = level
        if levels:
            flat = dict.fromkeys(levels, 0)
            self._changes.on_failure(self._book.outline, self._sheet, levels if shown else flat)
            self._book.outline(self._sheet, flat if shown else levels)

    def _hide(self, rows: Sequence[int], *, hidden: bool) -> None:
        if runs := list(runs_of(rows)):
            self._changes.on_failure(self._book.hide_rows, self._sheet, runs, hidden=not hidden)
            self._book.hide_rows(self._sheet, runs, hidden=hidden)

    def _ours(self, line: SheetRow | None, column: int, part: str) -> object:
        """What the import itself gave the cell, such as the colour of one that fails a check."""
        field = self._fields.get(column)
        if line is None or field is None or not (line.style or field in line.cell_styles):
            return None
        return look_of(line, field).get(part) or None


def described_marks(row: Typed) -> Iterator[tuple[str, str]]:
    """In words, for a record that is gone."""
    looks = row.looks.values()
    yield from (("Fill", f"#{fill}") for fill in dict.fromkeys(look.fill for look in looks) if fill)
    words = [word for part, word in _WORDS.items() if any(getattr(look, part) for look in looks)]
    words += dict.fromkeys(f"#{look.color}" for look in looks if look.color)
    if words and not any(attached.link for attached in row.attached.values()):
        yield "Font", ", ".join(words)


def _parts(looks: set[tuple[int, Style]]) -> set[Part]:
    return {
        (column, part) for column, look in looks for part, value in asdict(look).items() if value
    }
