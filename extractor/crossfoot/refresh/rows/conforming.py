"""Puts a new report's columns under the fields that an import already has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from crossfoot.choices import listed
from crossfoot.errors import CrossfootError
from crossfoot.model import Convention
from crossfoot.refresh.column_matching import Proposal, named
from crossfoot.refresh.matching.sums import parts_of
from crossfoot.sheets.content.excel_names import heading_name
from crossfoot.sheets.content.sheet_content import Content, Field, rearranged
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values.heading_periods import wording_of

MOST_ALIASES = 6

Mapped = Mapping[str, str | None]  # from the sheet's headings to the report's; None for no column


def mapping_for(proposal: Proposal, given: Mapped) -> dict[str, str | None]:
    """The user's mapping laid over the sure matches. A guess counts only once the user gives it."""
    old, new = proposal.target.headings, proposal.headings
    chosen = {named(a, old): named(b, new) if b else None for a, b in given.items()}
    if lacking := [heading for heading in proposal.missing if heading not in chosen]:
        raise CrossfootError(
            f"{proposal.source.name} has no match for {listed(lacking)}; map each to one of "
            f"{listed(new)}, or to nothing."
        )
    return dict(proposal.mapping) | chosen


def field_sources(fields: Sequence[Field], content: Content, mapping: Mapped) -> list[int | None]:
    """For each of an import's fields, the new content's that fills it."""
    printed = {field.printed: index for index, field in enumerate(content.fields) if field.printed}
    added = {(field.role, field.part): index for index, field in enumerate(content.fields)}
    return [
        printed.get(mapping.get(field.heading) or "")
        if field.role == "printed"
        else added.get((field.role, field.part))
        for field in fields
    ]


def conformed(
    content: Content,
    target: Import,
    mapping: Mapped,
    taken: Iterable[str],
    source: str,
    *,
    edited: bool = False,
    renaming: bool = True,
) -> tuple[Content, list[str]]:
    """The content in the target's order, its new columns last, and sentences about those.

    `taken` holds the headings of the user's own columns.
    """
    sources = field_sources(target.fields, content, mapping)
    fields, notices = [], []
    for old, index in zip(target.fields, sources, strict=True):
        if index is None:
            fields.append(replace(old, printed=None))
            if old.printed and renaming and not target.template:
                notices.append(f'The column "{old.heading}" is now empty; delete it if you like.')
        else:
            new = content.fields[index]
            follows = renaming and not target.template and (edited or _names_period(old, new))
            field = new if edited or target.sample else _continued(old, new)
            field = replace(field, parts=parts_of(new))
            fields.append(replace(field, heading=new.heading if follows else old.heading))
    # A Table that has done with one column for its sections is not given one for each part.
    roles = {field.role for field in target.fields}
    is_plain = "section" in roles and "section_part" not in roles and not edited
    used = set(sources)
    added = [
        index
        for index, field in enumerate(content.fields)
        if index not in used and not (is_plain and field.role == "section_part")
    ]
    fields += (
        replace(content.fields[index], key=edited and content.fields[index].key) for index in added
    )

    headings = list(taken)
    for index, field in enumerate(fields):
        headings.append(heading_name(field.heading, headings))
        fields[index] = replace(field, heading=headings[-1])
    if names := [field.heading for field in fields[len(sources) :]]:
        notices.append(f"New column{'s' * (len(names) > 1)} {listed(names)}, added on the right.")
    content = rearranged(content, fields, [*sources, *added])
    for role in ("kind", "source"):
        if (column := content.role(role)) is not None:
            for line in content.lines:
                line.values[column] = source if role == "source" else line.kind
    return content, notices


def settled(before: Convention, now: Convention) -> Convention:
    """What was known before holds; the new report may only add to it."""
    return Convention(
        before.decimal_mark or now.decimal_mark,
        before.date_order or now.date_order,
        now.mark_signs | before.mark_signs,
    )


def aliases_with(field: Field, other: Field) -> tuple[str, ...]:
    """The wordings under which either has been printed, apart from the field's own."""
    names = (_found_name(other), *other.aliases, *field.aliases)
    wordings = {wording_of(name).family: name for name in reversed(names) if name}
    wordings.pop(wording_of(_found_name(field)).family, None)
    return tuple(reversed(wordings.values()))[:MOST_ALIASES]


def _found_name(field: Field) -> str:
    return field.origin.name if field.origin else field.printed or ""


def _continued(old: Field, new: Field) -> Field:
    if new.type is None:  # empty this month
        return replace(old, printed=new.printed, origin=new.origin)
    return replace(
        new,
        aliases=aliases_with(new, old),
        convention=settled(old.convention, new.convention),
        currency=new.currency or old.currency,
        key=old.key,
        wrap=old.wrap or new.wrap,
        width=max(old.width, new.width),
    )


def _names_period(old: Field, new: Field) -> bool:
    """A heading that names last month must not stand over this month's figures."""
    return bool(wording_of(old.heading).grain) and old.printed != new.printed
