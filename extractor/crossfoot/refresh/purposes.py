"""The three ways in which a report joins an import, and which imports each of them suits."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values import vocabulary

Purpose = Literal["refresh", "append", "beside"]


def check_suits(target: Import, purpose: Purpose) -> None:
    is_side_by_side = any(field.period_of for field in target.fields)
    fault = ""
    if purpose != "beside":
        fault = "holds periods side by side; use Add as new period (--beside)" * is_side_by_side
    elif target.template:
        fault = "feeds a template's summary, which would miss new columns; use Append"
    elif target.layout == "long":
        fault = "has one row for each figure; use Append"
    elif len(target.reports) > 1 and not is_side_by_side:
        fault = "holds reports one under another; import one afresh, and add the others beside it"
    elif not any(map(holds_figures, target.fields)):
        fault = "has no column of figures to put another beside; use Append"
    if fault:
        raise CrossfootError(f'"{target.name}" {fault}.')


def holds_figures(field: Field) -> bool:
    """Each period has its own such column, while those that label the lines are shared."""
    is_code = vocabulary.heading(field.printed or "") is vocabulary.ColumnMeaning.CODE
    is_amount = field.type == "number" and not field.key and not is_code
    return bool(field.period_of) or (field.role == "printed" and is_amount)


def first_period(target: Import) -> Import:
    """With only the columns of the report that its recipe was made for."""
    own = ("", target.sources[0].digest)
    return replace(target, fields=[field for field in target.fields if field.period_of in own])
