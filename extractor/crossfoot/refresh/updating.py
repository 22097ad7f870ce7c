"""What refresh, append and undo share: one import's way from its old rows to its new ones."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.checks.status import counted
from crossfoot.choices import listed
from crossfoot.errors import CrossfootError
from crossfoot.model import Status
from crossfoot.refresh.changes.change_lines import change_lines
from crossfoot.refresh.rows.added_columns import add_columns
from crossfoot.refresh.rows.dependents import WorkbookFormulas
from crossfoot.refresh.rows.own_formulas import take_column_formulas
from crossfoot.refresh.rows.pairing import (
    Pairs,
    identifying_fields,
    in_order,
    keeping_ends,
    pair_records,
    same_lines,
)
from crossfoot.refresh.rows.record_marks import RecordMarks, described_marks
from crossfoot.refresh.rows.rewriting import NewRow, Rewriting
from crossfoot.sheets.books.book import Attached, Book, Value
from crossfoot.sheets.books.transaction import Transaction, changing
from crossfoot.sheets.content.check_lines import with_correction
from crossfoot.sheets.content.sheet_content import Content, Field, SheetRow, rearranged
from crossfoot.sheets.import_on_sheet import survey
from crossfoot.sheets.side_sheets import Aside, describe
from crossfoot.sheets.store.hidden_sheet import Earlier, Import, Report, Typed
from crossfoot.sheets.store.workbook_store import Store

COVERED = "A mark of ours took its place"


class Outcome(Struct):
    name: str
    sheet: str
    rows: int
    status: Status
    verdict: str
    notices: list[str] = []
    added: int = 0  # reports, by an append
    failures: list[str] = []  # a sentence for each file that could not be appended


class RunStore(Store):
    """The store, with what one run gathers as it goes from import to import."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.formulas = WorkbookFormulas(book)
        self.earlier: dict[str, Earlier] = {}
        self.unproved: Counter[str] = Counter()  # rows that were set aside whole


@contextmanager
def updating(book: Book) -> Iterator[tuple[Transaction, RunStore, list[Outcome]]]:
    """One step that Undo takes back, however many imports it changes."""
    outcomes: list[Outcome] = []
    with changing(book) as changes:
        step = RunStore(book)
        yield changes, step, outcomes
        if step.earlier:
            step.add_step(step.earlier)
        step.save(changes)
    for outcome in outcomes:
        whole, sheet = step.unproved[outcome.name], step.shared.aside_sheet
        if typed := len(step.shared.asides[outcome.name]) - whole:
            things = f"{counted(typed, 'thing')} that you typed {'is' if typed == 1 else 'are'}"
            outcome.notices.append(f'{things} now on the sheet "{sheet}".')
        if whole:
            outcome.notices.append(
                "The Table was edited after it was last written, and only the computer that wrote "
                f'it can tell where; so the sheet "{sheet}" keeps {counted(whole, "row")} whole.'
            )
    if outcomes:
        outcomes[0].notices += changes.notices


class Update:
    def __init__(
        self, changes: Transaction, store: RunStore, name: str, reach: tuple[int, int] = (0, 0)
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

    def add_fields(self, fields: Sequence[Field], before: Sequence[int | None] = ()) -> None:
        """Gives the Table a column for each of the fields beyond those that it has.

        `before` names, for each, the field to whose left it goes; by default they go on the right.
        """
        old = self.standing.content
        if added := fields[len(old.fields) :]:
            add_columns(self.changes, self.standing, added, before or [None] * len(added))
            sources = [*range(len(old.fields)), *[None] * len(added)]
            self._survey(rearranged(old, [*old.fields, *added], sources))

    def carry(self, entry: Import, rows: list[NewRow], closing: Sequence[SheetRow] = ()) -> Pairs:
        """Gives each new row what the user typed beside its record, and sets the rest aside.

        Lines that the user added to a statement join `rows`. Returns those that keep their cells.
        """
        present = self.standing.rows
        old, new = [self.standing.line_of(row) for row in present], [row.line for row in rows]
        totals = [*self.standing.content.closing, *closing]
        keys = self.standing.keys = identifying_fields(entry, totals, old, new)
        pairs = same_lines(old, self.entry.reports, new, entry.reports)
        pair_records(old, new, entry, keys, pairs)
        for index, was in pairs.items():
            own = present[was]
            typed = replace(
                own, line=None, over=rows[index].typed.over, attached=_own_attached(own)
            )
            rows[index].typed, rows[index].was = typed, was
        in_place = entry.layout == self.entry.layout == "printed" and not self.entry.sample
        if in_place:
            rows[:] = _with_added_rows([row for row in rows if row.line], present)
        carried = {row.was: row for row in rows}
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
        changes, store, standing, name = self.changes, self.store, self.standing, entry.name
        rewriting = Rewriting(changes, standing, self._formulas, content, rows, anchors)
        placement = rewriting.run(self._marks, store.formulas, values_only=entry.recipe.values_only)
        store.put(entry, placement)
        store.shared.log(changes.time, action, name, logged or entry.reports[-1:])
        store.shared.asides[name] += (*self._lost, *rewriting.lost)
        store.shared.changes[name] = []
        if action == "refresh" and not self.entry.sample:
            fields = [i for i in range(len(self._old_content.fields)) if i not in standing.keys]
            store.shared.changes[name] = change_lines(standing, rows, placement, fields)
        if action != "undo":
            back = [(aside.record, aside.column) for aside in self._lost if aside.why != COVERED]
            store.earlier[name] = Earlier(
                *(self.entry, self._old_content, standing.rows, rewriting.broken),
                *(str(changes.time), back, standing.reach),
            )
        said = list(notices)
        if rewriting.broken:
            cells = listed([str(spot) for spot, _ in rewriting.broken])
            said.append(f"#REF! now shows in {cells}, which pointed at lines that are gone.")
        if rewriting.strayed:
            cells = listed([str(spot) for spot in rewriting.strayed])
            said.append(f"Other records now show in {cells}, as those they pointed at are gone.")
        return Outcome(name, placement.table.sheet, entry.rows, entry.status, entry.verdict, said)

    def _survey(self, content: Content, reach: tuple[int, int] = (0, 0)) -> None:
        self.standing = survey(self.changes.book, self.entry, content, reach)
        self._marks = RecordMarks(self.changes, self.standing)
        self._formulas = take_column_formulas(self.standing)

    def _left_behind(self, row: Typed, carried: NewRow | None) -> Iterator[Aside]:
        standing, line = self.standing, self.standing.line_of(row)
        why = "You typed over the report" if line else "You added the row"
        lost: list[tuple[str, str, Value]] = [
            (why, standing.headings[field], value)
            for field, value in row.over.items()
            if not carried or carried.typed.over.get(field) != value
        ]
        if line and line.unproved and not self.entry.sample:
            shown = [i for i, field in enumerate(standing.content.fields) if field.printed]
            new = carried.line.values if carried and carried.line else None
            if any(line.values[i] not in (None, new and new[i]) for i in shown):
                self.store.unproved[self.entry.name] += 1
                whole = describe(line.values[i] for i in shown)
                lost.append(("It may hold something that you typed", "The whole row", whole))
        if carried and carried.line:
            marked = {
                standing.columns[i] for i, one in carried.line.cell_styles.items() if one.fill
            }
            covered = (
                one.fill for at, one in row.looks.items() if standing.table.area.left + at in marked
            )
            lost += ((COVERED, "Fill", f"#{fill}") for fill in covered if fill)
        if not carried:
            cells = list(row.beside.items())
            for attached in _own_attached(row).values():
                cells += [("Comment", attached.comment), ("Link", attached.link)]
            cells += described_marks(row) if row.looks else ()
            lost += (("Its record is gone", column, value) for column, value in cells)
        for why, column, value in lost:
            if value is not None:
                yield Aside(why, standing.record(line, row), column, value)


def _own_attached(row: Typed) -> dict[int, Attached]:
    """Without the comments on corrected cells, which belong to one report."""
    own = {across: with_correction(one, None) for across, one in row.attached.items()}
    return {across: one for across, one in own.items() if one != Attached()}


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
