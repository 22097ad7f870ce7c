"""Keeps a statement's template from summing a part of an account, or two sides as one."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.checks import restate
from crossfoot.model import Check, Table
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.template_filling.meanings import money_fields
from crossfoot.refresh.template_filling.money_sides import (
    AccountKind,
    columns_meaning,
    entry_figures,
    is_carried,
)
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values.vocabulary import ColumnMeaning

DATED = 0.2  # of the entries; a date may be printed only once a day


def is_statement_template(target: Import) -> bool:
    return target.template and bool(money_fields(target.fields))


def lists_entries(table: Table) -> bool:
    """Dated rows with an amount and something more, which a list of daily balances lacks."""
    types = [column.type for column in table.columns]
    has_rates = columns_meaning(table, ColumnMeaning.RATE)
    has_more = "text" in types or (
        len(table.rows) > 1 and types.count("number") > types.count("date")
    )
    entries = [row.cells for row in table.rows if row.kind == "data"]
    dated = sum(any(cell.type == "date" for cell in cells) for cells in entries)
    return "number" in types and has_more and not has_rates and dated > DATED * len(entries)


def review_statement(
    proposal: Proposal, found: Table, tables: Sequence[Table], kind: AccountKind
) -> None:
    """Adds to the proposal's faults and notes. Only its balances can prove a table whole."""
    is_whole = is_carried(found)
    for other in (table for table in tables if table is not found and lists_entries(table)):
        page = other.pages[0]
        if is_carried(other) or (is_whole and len(other.rows) > len(found.rows)):
            proposal.notes.append(f"Another account's entries, from page {page}, were not taken.")
        elif not is_whole:
            proposal.faults.append(
                f"more entries stand apart from its table, on page {page}, so the summary would "
                "show only a part of the account"
            )
            _mark_as_part(proposal, page)
            break
    if not is_whole and not proposal.missing:
        _review_sides(proposal, kind)


def _mark_as_part(proposal: Proposal, page: int) -> None:
    """Even if the user goes on, the summary must not say that it ties."""
    gap = Check(
        "Part of the account", False, "Other entries are not in the Table.", "gap", page=page
    )
    proposal.table = replace(proposal.table, checks=[gap, *proposal.table.checks])
    restate(proposal.table)


def _review_sides(proposal: Proposal, kind: AccountKind) -> None:
    table, fields = proposal.table, proposal.target.fields
    names = (proposal.mapping[fields[number].heading] for number in money_fields(fields))
    out, into = (entry_figures(table, proposal.headings.index(n)) if n else [] for n in names)
    if (out and into) or len({figure > 0 for figure in (*out, *into)}) != 1:
        return
    if kind != "card" and sum(row.kind == "section" for row in table.rows) > 1:
        proposal.faults.append("all its lists have one sign, so they would count on the same side")
    else:
        side = "in" if out else "out"
        proposal.notes.append(
            f"It lists no money {side}, and no balance proves that there was none."
        )
