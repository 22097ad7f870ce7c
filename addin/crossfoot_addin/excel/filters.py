"""Takes a sheet's filters off for a while, and puts them back.

While a filter is on, Excel writes only to the rows that show, and will not shift cells.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from crossfoot_addin.excel.platform_calls import Calls


def lift_filters(calls: Calls, sheet: Any, tables: Sequence[Any]) -> Iterator[Callable[[], None]]:
    """Gives a function to restore each criterion, before it lifts that criterion."""
    owners = [table.api for table in tables if table.show_autofilter]
    if calls.get(sheet.api, "AutoFilterMode"):
        owners.append(sheet.api)
    for owner in owners:
        found = calls.child(owner, "AutoFilter")
        if not calls.get(found, "FilterMode"):
            continue
        for field, one in enumerate(calls.items(found, "Filters"), 1):
            if calls.get(one, "On"):
                yield partial(_restore, calls, owner, field, _criteria(calls, one))
                _filter(calls, owner, field)


def _criteria(calls: Calls, one: Any) -> dict[str, object]:
    criteria = {}
    for name in ("Criteria1", "Operator", "Criteria2"):
        with suppress(*calls.errors):  # Excel raises for a part that is not in use
            if value := calls.get(one, name):
                criteria[name] = value
    return criteria


def _restore(calls: Calls, owner: Any, field: int, criteria: dict[str, object]) -> None:
    if not criteria.keys() & {"Criteria1", "Criteria2"}:
        raise LookupError
    _filter(calls, owner, field, **criteria)


def _filter(calls: Calls, owner: Any, field: int, **criteria: object) -> None:
    cells = calls.child(calls.child(owner, "AutoFilter"), "Range")
    calls.call(cells, "AutoFilter", Field=field, **criteria)
