"""Lines that follow from rows further up the table, and not from those right above them.

A net book value is cost less depreciation, each the end of an earlier section. "Capital and
reserves" restates the net assets.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.chance import compare, odds_of
from crossfoot.checks.totals.found_totals import Total
from crossfoot.values import vocabulary

MOST_SOUGHT = 12
MOST_LANDMARKS = 24
ODDS_FOR_EACH_TRY = 50


def distant_totals(
    body: TableBody, totals: Sequence[Total], sought: Sequence[int], open_rows: Sequence[int]
) -> tuple[list[Total], list[int]]:
    """Of the rows `sought`, those that two earlier rows make up, and those that restate one.

    The earlier rows are totals and the first lines of sections. A row that follows records of its
    own section is taken for neither, since that would hide a fault in those records.
    """
    found: list[Total] = []
    repeats: list[int] = []
    if not totals or len(sought) > MOST_SOUGHT:
        return found, repeats
    unproved = {*sought}
    landmarks = {total.row for total in totals} | {
        line for line in body.lines if body.are_parted(body.before(line), line)
    }
    for row in sought:
        above = body.before(row)
        if above in unproved and not body.are_parted(above, row):
            continue
        earlier = sorted(line for line in landmarks if line < row)[-MOST_LANDMARKS:]
        if restated(body, row, totals) and body.twin(row) not in unproved:
            repeats.append(row)
        elif (
            row in open_rows
            and (above in sought or body.are_parted(above, row))
            and (total := _of_two(body, row, earlier))
        ):
            found.append(total)
        else:
            continue
        unproved.remove(row)
    return found, repeats


def restated(body: TableBody, row: int, totals: Sequence[Total]) -> bool:
    """Whether the row repeats the figures of an earlier one, and is meant to.

    A total must repeat the label too: "Total liabilities and equity" equals "Total assets" whatever
    was lost from its own rows. Any other line may also open a section with an earlier total.
    """
    twin, above, role = body.twin(row), body.before(row), body.roles.get(row)
    if twin is None or (twin == above and not body.are_parted(twin, row)):
        return False
    one, other = (vocabulary.subject(body.label(line)) for line in (row, twin))
    if one and other and (one in other or other in one):
        return True
    if role in TOTAL_ROLES or not one or not body.are_parted(above, row):
        return False
    return any(total.row == twin for total in totals)


def _of_two(body: TableBody, row: int, earlier: list[int]) -> Total | None:
    target = body.figures(row)
    pilot = next((index for index, value in target.items() if value), None)
    if pilot is None:
        return None
    values = body.series[pilot].values
    for upper, lower in combinations([line for line in earlier if values[line]], 2):
        for sign in (1, -1):
            if values[upper] + sign * values[lower] != target[pilot]:
                continue
            computed = [each.values[upper] + sign * each.values[lower] for each in body.series]
            tied, off = compare(body.series, target, computed, 2)
            chance = odds_of(body.series, target, computed, tied, 2)
            if not off and chance >= ODDS_FOR_EACH_TRY * len(earlier) ** 2:
                addends = Addends([upper]) + Addends([lower]).signed(sign)
                return Total(row, range(row, row), computed, tied, off, addends, sign < 0)
    return None
