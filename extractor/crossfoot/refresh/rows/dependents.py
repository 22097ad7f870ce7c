"""Formulas and names that point into a Table, and where they must point once its rows change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from crossfoot.refresh.rows.own_formulas import is_newly_broken
from crossfoot.sheets.books.book import Book, Formula, Rect, Shift, Spot
from crossfoot.sheets.books.formulas import (
    Corner,
    area_of,
    areas_in,
    filled,
    is_sheet,
    move_references,
    searchable,
    shifted,
    shifted_corners,
)
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.painting import runs_of


class WorkbookFormulas:
    """Knows which sheets mention what, so that each of many Tables need not read them all."""

    def __init__(self, book: Book) -> None:
        self._book = book

    def mentioning(self, word: str, home: str) -> dict[Spot, str]:
        """Those of `home`, and of every sheet that has the word in a formula, as they read now."""
        word = searchable([word])
        sheets = {home, *(sheet for sheet, text in self._texts.items() if word in text)}
        return {
            at: text for sheet in sorted(sheets) for at, text in self._book.formulas(sheet).items()
        }

    @cached_property
    def _texts(self) -> dict[str, str]:
        sheets = self._book.sheets()
        texts = {sheet: searchable({*self._book.formulas(sheet).values()}) for sheet in sheets}
        return {sheet: text for sheet, text in texts.items() if text}


class Dependents:
    """Made before the shifts, once the Table is emptied.

    A reference to a record follows it, and one to all of the rows, or to all the lines of a
    statement's section, takes in their new ones. `moved` gives the new sheet row of each row that
    comes again, and `kinds` holds each new row's.
    """

    def __init__(
        self,
        changes: Transaction,
        formulas: WorkbookFormulas,
        standing: ImportOnSheet,
        shifts: Sequence[Shift],
        moved: Mapping[int, int],
        kinds: Sequence[str],
    ) -> None:
        self._changes, self._shifts, self._moved = changes, shifts, moved
        self._sheet, self._span, top = standing.table.sheet, standing.span, standing.top
        self._old, self._new = range(top, top + len(standing.rows)), range(top, top + len(kinds))
        old_kinds = [
            line.kind if (line := standing.line_of(row)) else "data" for row in standing.rows
        ]
        self._old_runs, self._new_runs = _data_runs(old_kinds, top), _data_runs(kinds, top)
        self._is_listing = {*old_kinds, *kinds} == {"data"}
        rows = [moved.get(row, 0) for row in self._old]
        self._all_in_order = all(rows) and rows == sorted(rows)
        self.broken: list[tuple[Spot, str]] = []  # they point at rows that are deleted
        self.strayed: list[Spot] = []  # they pointed at records that are gone, and now at others
        self._cells: dict[Spot, str] = {}
        self._names: dict[str, str] = {}
        if shifts or any(row != moved.get(row) for row in self._old):
            self._plan_cells(formulas.mentioning(f"{self._sheet}!", self._sheet))
            self._plan_names()

    def repoint(self) -> None:
        """After the shifts."""
        book = self._changes.book
        for spot, text in self._cells.items():
            self._changes.write(spot.sheet, spot.row, spot.column, [[Formula(text)]])
        for name, text in self._names.items():
            book.define(name, text)

    def _plan_cells(self, formulas: Mapping[Spot, str]) -> None:
        changes, back = self._changes, [shift.inverse() for shift in reversed(self._shifts)]
        for spot, text in formulas.items():
            areas = areas_in(text, spot.sheet, self._sheet)
            if not areas:
                continue
            # Formulas that are filled down show the Table row by row, whichever records those are.
            follows = self._all_in_order or not any(
                formulas.get(replace(spot, row=spot.row + step)) == filled(text, step) != text
                for step in (-1, 1)
            )
            natural = self._shifted(text, spot.sheet, self._shifts)
            wanted, place = self._wanted(text, spot.sheet, follows=follows), self._place(spot)
            if is_newly_broken(text, wanted):
                self.broken.append((spot, text))
            elif follows and place and any(map(self._is_on_lost_record, areas)):
                self.strayed.append(place)
            if self._shifted(natural, spot.sheet, back) != text:
                changes.on_failure(
                    changes.book.write, spot.sheet, spot.row, spot.column, [[Formula(text)]]
                )
            if wanted != natural and place:
                self._cells[place] = wanted
                if is_newly_broken(text, natural) and not is_newly_broken(text, wanted):
                    changes.write(spot.sheet, spot.row, spot.column, [[None]])  # out of harm's way

    def _plan_names(self) -> None:
        book = self._changes.book
        for name, text in book.definitions().items():
            wanted, natural = self._wanted(text, None), self._shifted(text, None, self._shifts)
            if wanted != natural:
                self._changes.on_failure(book.define, name, text)
                self._names[name] = wanted
                if is_newly_broken(text, natural) and not is_newly_broken(text, wanted):
                    book.define(name, "=0")

    def _wanted(self, text: str, home: str | None, *, follows: bool = True) -> str:
        def moved(sheet: str | None, corners: list[Corner]) -> list[Corner] | None:
            if not is_sheet(sheet or home, self._sheet):
                return corners
            area = area_of(corners)
            if area.left in self._span and area.right in self._span:
                rows: Sequence[int] | None = self._stretched(area) if len(corners) == 2 else None
                if rows := rows or (self._followed(area) if follows else None):
                    ends = (rows[0], rows[-1])[:: 1 if corners[0].row <= corners[-1].row else -1]
                    return [replace(c, row=row) for c, row in zip(corners, ends, strict=False)]
            result: list[Corner] | None = corners
            for shift in self._shifts:
                result = result and shifted_corners(result, shift)
            return result

        return move_references(text, moved)

    def _stretched(self, area: Rect) -> range | None:
        if len(area.rows) == 1 and area.left != area.right:
            return None  # across one record
        if area.top in (self._old[0] - 1, self._old[0]) and area.bottom == self._old[-1]:
            return range(area.top, self._new.stop)
        if self._old_runs.get(area.top) != area.rows:
            return None
        runs = {self._new_runs.get(self._moved[row]) for row in area.rows if row in self._moved}
        return runs.pop() if len(runs) == 1 else None

    def _followed(self, area: Rect) -> list[int] | None:
        """The records' new rows, if they all come again and still stand together."""
        if area.top not in self._old or area.bottom not in self._old:
            return None
        rows = [self._moved.get(row, 0) for row in area.rows]
        return rows if rows[0] and rows == [*range(rows[0], rows[0] + len(rows))] else None

    def _is_on_lost_record(self, area: Rect) -> bool:
        """The first and the last row of a listing have a meaning, whichever records they hold."""
        one_record = (
            area.top == area.bottom and area.top in self._old[1:-1] and area.left in self._span
        )
        return self._is_listing and one_record and area.top not in self._moved

    def _place(self, spot: Spot) -> Spot | None:
        cell: Rect | None = Rect.cell(spot.row, spot.column)
        for shift in self._shifts if spot.sheet == self._sheet else ():
            cell = cell and shift.moved_area(cell)
        return Spot(spot.sheet, cell.top, cell.left) if cell else None

    def _shifted(self, text: str, home: str | None, shifts: Sequence[Shift]) -> str:
        for shift in shifts:
            text = shifted(text, home, self._sheet, shift)
        return text


def _data_runs(kinds: Sequence[str], top: int) -> dict[int, range]:
    """For each sheet row of data, the unbroken run of such rows in which it stands."""
    runs = runs_of(at for at, kind in enumerate(kinds, top) if kind == "data")
    return {row: run for run in runs for row in run}
