"""What the status says once the user has corrected cells, accepted differences or reviewed."""

from __future__ import annotations

from msgspec.structs import replace

from crossfoot.checks.status import counted
from crossfoot.model import Table
from crossfoot.recipe import Recipe


def signed_off(table: Table, recipe: Recipe) -> Table:
    """An accepted difference is still a difference: the status never becomes `tied` by it."""
    if recipe.acceptances:
        table = _with_acceptances(table, {one.check: one.reason for one in recipe.acceptances})
    cells = (cell for row in (table.rows if recipe.corrections else ()) for cell in row.cells)
    if count := sum(cell.corrected_from is not None for cell in cells):
        after = f"after {counted(count, 'correction')}"
        if table.status == "tied":
            table = replace(table, verdict=f"{table.verdict.removesuffix('.')}, {after}.")
        else:
            table = replace(table, verdict=f"{table.verdict} This is {after}.")
    if review := recipe.review:
        table = replace(table, review=f"Reviewed by {review.name} on {review.date:%d %b %Y}.")
    return table


def _with_acceptances(table: Table, reasons: dict[str, str]) -> Table:
    checks = [
        replace(check, accepted=reasons.get(check.key, "")) if check.differs else check
        for check in table.checks
    ]
    accepted = [check for check in checks if check.accepted]
    still_open = [check for check in checks if check.differs and not check.accepted]
    if not accepted:
        return table
    said = f"{counted(len(accepted), 'difference')} accepted"
    if still_open:
        more = f" {len(still_open) - 1:,} more to look at." if still_open[1:] else ""
        verdict = f"{still_open[0].detail}{more} {said}."
    else:
        records = counted(sum(row.kind == "data" for row in table.rows), "row")
        why = "; ".join(dict.fromkeys(check.accepted.rstrip(".") for check in accepted))
        verdict = f"{records}. {said}: {why}."
    return replace(table, checks=checks, verdict=verdict)
