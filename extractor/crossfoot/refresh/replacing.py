"""Replaces imports with newer reports, and takes that back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.model import Table
from crossfoot.recipe import Recipe
from crossfoot.refresh.column_matching import Proposal, compare
from crossfoot.refresh.rows.added_columns import remove_columns
from crossfoot.refresh.rows.conforming import Mapped, conformed, mapping_for
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.refresh.updating import Outcome, Update, updating
from crossfoot.sheets.books.book import Book, Formula, Rect
from crossfoot.sheets.books.formulas import BROKEN
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.catalog import open_store
from crossfoot.sheets.content.arranging import lay_out
from crossfoot.sheets.content.sheet_content import rearranged
from crossfoot.sheets.first_import import new_import
from crossfoot.sheets.import_on_sheet import survey
from crossfoot.sheets.store.hidden_sheet import Earlier, Import, Source, Typed


def refresh(
    book: Book, proposals: Sequence[Proposal], mappings: Mapping[str, Mapped] | None = None
) -> list[Outcome]:
    """All of them or none. A mapping, by the import's name, is the user's word to go on."""
    given = [(mappings or {}).get(proposal.target.name) for proposal in proposals]
    for proposal, mapping in zip(proposals, given, strict=True):
        if mapping is None and proposal.problem:
            raise CrossfootError(proposal.problem)
    with updating(book) as (changes, store, outcomes):
        for proposal, mapping in zip(proposals, given, strict=True):
            update = Update(changes, store, proposal.target.name)
            recipe = replace(proposal.recipe.for_next_report(), layout=update.entry.layout)
            outcomes.append(
                _replace(update, "refresh", proposal, mapping_for(proposal, mapping or {}), recipe)
            )
    return outcomes


def check_editable(target: Import) -> None:
    if len(target.reports) > 1:
        raise CrossfootError(
            f'"{target.name}" holds {len(target.reports)} reports, and editing it would keep only '
            "one; import one of them afresh, and append the others to that."
        )


def replace_import(
    book: Book, target: Import, table: Table, recipe: Recipe, source: Source
) -> Outcome:
    """The same import, read with other choices."""
    check_editable(target)
    proposal = compare(target, table, source)
    # A column that is missing was renamed if its place is taken, and otherwise left out.
    renamed = dict(zip(target.headings, proposal.headings, strict=False))
    same_count = len(target.headings) == len(proposal.headings)
    sure = {old: new for old, new in proposal.mapping.items() if old not in proposal.missing}
    mapping = {
        old: renamed[old]
        for old in proposal.missing
        if same_count and renamed[old] not in sure.values()
    }
    with updating(book) as (changes, store, outcomes):
        update = Update(changes, store, target.name)
        outcomes.append(_replace(update, "edit", proposal, sure | mapping, recipe))
    return outcomes[0]


def can_undo(book: Book) -> bool:
    return open_store(book).has_step()


def undo_refresh(book: Book) -> list[Outcome]:
    """Takes back the last refresh, append or edit. What the user has typed since is kept."""
    with updating(book) as (changes, store, outcomes):
        for name, before in reversed(store.take_step().items()):
            outcomes.append(_restore(Update(changes, store, name, before.reach), before))
    return outcomes


def _replace(
    update: Update, action: str, proposal: Proposal, mapping: Mapped, recipe: Recipe
) -> Outcome:
    old, table, source = update.entry, proposal.table, proposal.source
    edited = action == "edit"
    keys = recipe.identify_by if edited else ()
    fresh = lay_out(table, recipe.layout, source.name, keys)
    content, notices = conformed(fresh, old, mapping, update.taken, source.name, edited=edited)
    entry = new_import(old.name, table, recipe, source, content)
    entry = replace(entry, template=old.template)
    update.add_fields(content.fields)
    rows = [NewRow(line, Typed(None)) for line in content.lines]
    anchors = update.carry(entry, rows, content.closing)
    notes = [] if edited else proposal.notes
    return update.finish(action, entry, content, rows, anchors, [*notes, *notices])


def _restore(update: Update, before: Earlier) -> Outcome:
    standing, content = update.standing, before.content
    later = standing.content.fields[len(content.fields) :]
    emptied = [replace(field, printed=None) for field in later]
    sources = [*range(len(content.fields)), *[None] * len(later)]
    padded = rearranged(content, [*content.fields, *emptied], sources)
    rows = [NewRow(None if r.line is None else padded.lines[r.line], r) for r in before.rows]
    entry = replace(before.entry, name=update.entry.name, sheet=update.entry.sheet)
    wide = replace(entry, fields=padded.fields)
    outcome = update.finish("undo", wide, padded, rows, update.carry(wide, rows, padded.closing))

    changes, store = update.changes, update.store
    if later and remove_columns(
        changes, store.formulas, survey(changes.book, wide, padded), len(content.fields)
    ):
        standing = survey(changes.book, entry, content)
        store.put(entry, standing.placement(values_only=entry.recipe.values_only))
    _mend(changes, before)
    store.shared.take_back(before.time, before.aside)
    return outcome


def _mend(changes: Transaction, before: Earlier) -> None:
    """Formulas that lost their line have it again."""
    for spot, text in before.broken:
        if spot.sheet in changes.book.sheets():
            [[found]] = changes.book.read(spot.sheet, Rect.cell(spot.row, spot.column))
            if isinstance(found, Formula) and BROKEN in found.text:
                changes.write(spot.sheet, spot.row, spot.column, [[Formula(text)]])
