"""What refresh, append and undo share: one import's way from its old rows to its new ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.choices import listed
from crossfoot.errors import CrossfootError
from crossfoot.model import Status
from crossfoot.refresh.rows.fills import Fills
from crossfoot.refresh.rows.own_formulas import take_column_formulas
from crossfoot.refresh.rows.pairing import Pairs, in_order, keeping_ends, pair_records, same_lines
from crossfoot.refresh.rows.reshaping import add_columns
from crossfoot.refresh.rows.rewriting import NewRow, Rewriting
from crossfoot.sheets import side_sheets
from crossfoot.sheets.books.book import Book
from crossfoot.sheets.books.transaction import Transaction, changing
from crossfoot.sheets.catalog import open_store
from crossfoot.sheets.content.sheet_content import Content, Field, SheetRow, rearranged
from crossfoot.sheets.import_on_sheet import survey
from crossfoot.sheets.side_sheets import Aside, describe
from crossfoot.sheets.store.hidden_sheet import Earlier, Import, Report, Store, Typed


class Outcome(Struct):
    name: str
    sheet: str
    rows: int
    status: Status
    verdict: str
    notices: list[str] = []
    added: int = 0  # reports, by an append
    failures: list[str] = []  # a sentence for each file that could not be appended


@contextmanager
def updating(book: Book) -> Iterator[tuple[Transaction, Store, list[Outcome]]]:
    """One step that Undo takes back, however many imports it changes."""
    outcomes: list[Outcome] = []
    with changing(book) as changes:
        store = open_store(book)
        store.forget(kind="undo")
        yield changes, store, outcomes
        store.save(changes)
    if outcomes:
        outcomes[0].notices += changes.notices


class Update:
    def __init__(
        self, changes: Transaction, store: Store, name: str, reach: tuple[int, int] = (0, 0)
    ) -> None:
        if name not in store.names():
            raise CrossfootError(f'The import "{name}" is no longer in {changes.book.name}.')
        self.changes, self.store, self.entry = changes, store, store.entry(name)
        self._old_content = store.content(name)
        self._survey(self._old_content, reach)
        self._lost: list[Aside] = []

    @property
    def taken(self) -> list[str]:
        """The headings that the user has given to columns."""
        standing = self.standing
        fields = zip(standing.headings, standing.content.fields, strict=True)
        return [*standing.own_columns, *(now for now, field in fields if now != field.heading)]

    def add_fields(self, fields: Sequence[Field]) -> None:
        """Gives the Table a column for each of the fields beyond those that it has."""
        old = self.standing.content
        if added := fields[len(old.fields) :]:
            add_columns(self.changes, self.standing, added)
            sources = [*range(len(old.fields)), *[None] * len(added)]
            self._survey(rearranged(old, [*old.fields, *added], sources))

    def carry(self, entry: Import, rows: list[NewRow]) -> Pairs:
        """Gives each new row what the user typed beside its record, and sets the rest aside.

        Lines that the user added to a statement join `rows`. Returns those that keep their cells.
        """
        present = self.standing.rows
        old, new = [self.standing.line_of(row) for row in present], [row.line for row in rows]
        pairs = same_lines(old, self.entry.reports, new, entry.reports)
        pair_records(old, new, entry.fields, entry.layout, pairs)
        for index, was in pairs.items():
            typed = replace(present[was], line=None, over=rows[index].typed.over)
            rows[index].typed, rows[index].was = typed, was
        in_place = entry.layout == self.entry.layout == "printed" and not self.entry.sample
        if in_place:
            rows[:] = _with_added_rows([row for row in rows if row.line], present)
        carried = {row.was: row.typed for row in rows}
        for was, row in enumerate(present):
            self._lost += self._left_behind(row, carried.get(was))
        if in_place:
            return in_order([(row.was, i) for i, row in enumerate(rows) if row.was is not None])
        return keeping_ends(len(present), len(rows))

    def finish(
        self,
        action: str,
        entry: Import,
        content: Content,
        rows: Sequence[NewRow],
        anchors: Pairs,
        notices: Sequence[str] = (),
        logged: Sequence[Report] = (),
    ) -> Outcome:
        changes, name = self.changes, entry.name
        rewriting = Rewriting(changes, self.standing, self._formulas, content, rows, anchors)
        placement = rewriting.run(self._fills)
        placement.write_checks(changes, entry, self.store.former_name(name))
        side_sheets.log(changes, action, name, logged or entry.reports[-1:])
        lost, said = [*self._lost, *rewriting.lost], list(notices)
        if sheet := side_sheets.set_aside(changes, name, lost):
            things = (
                "1 thing that you typed is"
                if len(lost) == 1
                else f"{len(lost):,} things that you typed are"
            )
            said.append(f'{things} now on the sheet "{sheet}".')
        if rewriting.broken:
            cells = listed([str(spot) for spot, _ in rewriting.broken])
            said.append(f"#REF! now shows in {cells}, which pointed at lines that are gone.")
        back = [(aside.record, aside.column) for aside in self._lost]
        earlier = Earlier(
            self.entry,
            self._old_content,
            self.standing.rows,
            rewriting.broken,
            str(changes.time),
            back,
            self.standing.reach,
        )
        self.store.put_earlier(name, earlier)
        self.store.put(entry, content)
        return Outcome(name, placement.table.sheet, entry.rows, entry.status, entry.verdict, said)

    def _survey(self, content: Content, reach: tuple[int, int] = (0, 0)) -> None:
        self.standing = survey(self.changes.book, self.entry, content, reach)
        self._fills = Fills(self.changes, self.standing)
        self._formulas = take_column_formulas(self.standing)

    def _left_behind(self, row: Typed, carried: Typed | None) -> Iterator[Aside]:
        standing, line = self.standing, self.standing.line_of(row)
        why = "You typed over the report" if line else "You added the row"
        lost = [
            (why, standing.headings[field], value)
            for field, value in row.over.items()
            if not carried or carried.over.get(field) != value
        ]
        if not carried:
            cells = list(row.beside.items())
            for attached in row.attached.values():
                cells += [("Comment", attached.comment), ("Link", attached.link)]
            cells += (("Fill", f"#{fill}") for fill in dict.fromkeys(row.fills.values()))
            lost += (("Its record is gone", column, value) for column, value in cells)
        for why, column, value in lost:
            if value is not None:
                yield Aside(why, self._record(line, row), column, value)

    def _record(self, line: SheetRow | None, row: Typed) -> str:
        fields = enumerate(self.standing.content.fields)
        printed = [index for index, field in fields if field.role != "page"]
        return describe(line.values[i] for i in printed) if line else describe(row.over.values())


def _with_added_rows(rows: Sequence[NewRow], present: Sequence[Typed]) -> list[NewRow]:
    """Each row that the user added stays under the nearest line above it that comes again."""
    again = {row.was for row in rows}
    added: dict[int, list[NewRow]] = defaultdict(list)
    above = -1
    for was, row in enumerate(present):
        if row.line is None:
            added[above].append(NewRow(None, row, was))
        elif was in again:
            above = was
    result = added.pop(-1, [])
    for new in rows:
        result += (new, *(() if new.was is None else added[new.was]))
    return result
