"""Adds further reports under an import's rows."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.refresh.batch import Batch, read_batch
from crossfoot.refresh.beside.adding import add_beside
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.matching.evidence import ColumnMatch
from crossfoot.refresh.matching.profiles import Profile, profiles_of
from crossfoot.refresh.review import BatchReview, in_time, review
from crossfoot.refresh.rows.combining import Part, merged_content, with_sources
from crossfoot.refresh.rows.conforming import aliases_with, conformed
from crossfoot.refresh.rows.pairing import Pairs
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.refresh.updating import Outcome, Update, updating
from crossfoot.sheets.books.book import Book
from crossfoot.sheets.catalog import open_store
from crossfoot.sheets.content.arranging import lay_out
from crossfoot.sheets.content.excel_names import heading_name
from crossfoot.sheets.content.sheet_content import Content, Field
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.first_import import new_import
from crossfoot.sheets.side_sheets import log_left_out
from crossfoot.sheets.store.hidden_sheet import Import, Report, Typed
from crossfoot.values.heading_periods import wording_of

__all__ = ["Batch", "append", "read_batch"]


def append(book: Book, batch: Batch) -> Outcome:
    """Under the rows that are there or, if the batch says so, beside them.

    The outcome's status is that of the whole Table. With nothing `added`, nothing is written.
    """
    target = batch.target
    reviewed = review(batch, open_store(book).entry(target.name).reports)
    notices = [line.why for line in reviewed.with_fate("there already")]
    left_out = sorted((line.name, line.why) for line in reviewed.with_fate("left out"))
    outcome = Outcome(
        target.name, target.sheet, target.rows, target.status, target.verdict, notices
    )
    if new := reviewed.new:
        with updating(book) as (changes, store, outcomes):
            add = add_beside if batch.beside else _add_under
            outcome = add(Update(changes, store, target.name), new)
            outcome.notices[:0] = [*notices, *_notes(reviewed), *reviewed.breaks]
            if left_out:
                log_left_out(changes, target.name, left_out)
            outcomes.append(outcome)
    return replace(outcome, added=len(new), failures=[why for _, why in left_out])


def _notes(reviewed: BatchReview) -> list[str]:
    """Each is said once, of the first file to which it applies."""
    first: dict[str, str] = {}
    for report, proposal in reviewed.new:
        for note in proposal.notes:
            first.setdefault(undated(note), f"{report.source.name}: {note}")
    return list(first.values())


def _add_under(update: Update, new: Sequence[tuple[Report, Proposal]]) -> Outcome:
    old = update.entry
    entry = replace(old, fields=with_sources(old, [report for report, _ in new]))
    latest = max(map(in_time, old.reports))
    parts: list[Part] = []
    notices: list[str] = []
    lacking: dict[str, list[str]] = {}  # for a heading, the files that have no such column
    rolled: set[str] = set()  # headings that name one report's period, and not another's
    for report, proposal in new:
        name = report.source.name
        mapping = _with_later_columns(entry, proposal)
        fresh = lay_out(proposal.table, entry.layout, name)
        content, said = conformed(fresh, entry, mapping, update.taken, name, renaming=False)
        notices += (f"{name}: {sentence}" for sentence in said)
        for heading in entry.headings if not entry.template else ():
            if mapping.get(heading) is None:
                lacking.setdefault(heading, []).append(name)
        rolled.update(
            heading
            for heading, printed in mapping.items()
            if printed and wording_of(heading).grain and wording_of(heading) != wording_of(printed)
        )
        fields = _widest(entry, content, is_latest=in_time(report) >= latest)
        entry = replace(entry, fields=fields, sample=False)
        parts.append((report, content))
    for heading, (name, *others) in lacking.items():
        more = f" and {len(others)} more" if others else ""
        notices.append(f'The column "{heading}" is empty in the rows of {name}{more}.')
    update.add_fields(entry.fields)
    if rolled and not entry.template:
        before, entry = entry.fields, replace(entry, fields=_timeless(entry, rolled, update.taken))
        notices += (
            f'The column "{one.heading}" holds several periods, and is now headed "{now.heading}".'
            for one, now in zip(before, entry.fields, strict=True)
            if one != now
        )

    standing = update.standing
    kept = [] if old.sample else old.reports
    reports = sorted([*kept, *(report for report, _ in parts)], key=in_time)
    content = merged_content(
        replace(entry, reports=reports), standing.content if kept else None, kept, parts
    )
    entry = replace(entry, reports=reports, fields=content.fields)
    rows = [NewRow(line, Typed(None)) for line in content.lines]
    if old.sample:
        first = new[0][1]
        named = new_import(entry.name, first.table, first.recipe, first.source, content)
        entry = replace(named, fields=entry.fields, reports=reports, template=entry.template)
        anchors = update.carry(entry, rows)
    else:
        numbers = {report.source: number for number, report in enumerate(reports)}
        rows, anchors = _among_present_rows(update, content, [numbers[r.source] for r in kept])
    added = [report for report, _ in parts]
    return update.finish("append", entry, content, rows, anchors, notices, added)


def _with_later_columns(entry: Import, proposal: Proposal) -> dict[str, str | None]:
    """Also for the columns that earlier files of this batch brought."""
    later = [f for f in entry.fields if f.role == "printed" and f.heading not in proposal.mapping]
    profiles = profiles_of(proposal.table, proposal.headings)
    spare = [one for one in profiles if one.name in proposal.added]
    old = [Profile(field.printed or field.heading, field.type, -1) for field in later]
    pairs = ColumnMatch(old, spare, {}, appending=True).pairs
    found = {later[n].heading: spare[new].name for n, new in pairs.items() if new is not None}
    return found | proposal.mapping


def _widest(entry: Import, content: Content, *, is_latest: bool) -> list[Field]:
    """A report that prints a column otherwise does not change the Table's. What the user has
    answered is remembered, and so is a column's absence from the latest report."""

    def continued(old: Field, new: Field) -> Field:
        if old.type is None and new.type:
            return new
        printed = new.printed and (old.printed or new.printed) if is_latest else old.printed
        aliases = old.aliases if new.parts else aliases_with(old, new)
        return replace(old, printed=printed, aliases=aliases, parts=new.parts or old.parts)

    known = list(map(continued, entry.fields, content.fields))
    return content.fields if entry.sample else [*known, *content.fields[len(known) :]]


def _timeless(entry: Import, rolled: set[str], taken: Sequence[str]) -> list[Field]:
    """A heading that names one month must not stand over the figures of others."""
    headings = [*taken, *(field.heading for field in entry.fields if field.heading not in rolled)]
    fields = []
    for field in entry.fields:
        if field.heading in rolled:
            rank = field.origin.rank if field.origin else 0
            wanted = undated(field.heading) or (
                "Amount" if field.type == "number" else "Description"
            )
            wanted += (f", earlier {rank}" if rank > 1 else ", earlier") if rank else ""
            headings.append(heading_name(wanted, headings))
            field = replace(field, heading=headings[-1])
        fields.append(field)
    return fields


def _among_present_rows(
    update: Update, content: Content, numbers: Sequence[int]
) -> tuple[list[NewRow], Pairs]:
    """The present rows stay as the user has them. A new report goes before the first later one."""
    standing = update.standing
    lines = {(line.report, line.row): line for line in content.lines}
    present = set(numbers)
    waiting = [line for line in reversed(content.lines) if line.report not in present]
    rows: list[NewRow] = []
    for index, row in enumerate(standing.rows):
        old = standing.line_of(row)
        line = lines[numbers[old.report], old.row] if old else None
        while line and waiting and waiting[-1].report < line.report:
            rows.append(NewRow(waiting.pop(), Typed(None)))
        rows.append(NewRow(line, row, index))
    rows += (NewRow(line, Typed(None)) for line in reversed(waiting))
    anchors = [(row.was, index) for index, row in enumerate(rows) if row.was is not None]
    if update.entry.layout == "records" and len(anchors) > 1:
        # With the first and last rows in their places, ranges over the Table stretch with it.
        anchors = [(0, 0), *anchors[1:-1], (len(anchors) - 1, len(rows) - 1)]
    return rows, anchors
