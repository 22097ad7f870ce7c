"""What a report states about its tables: the account, the period, the invoice's number."""

from __future__ import annotations

from collections.abc import Sequence

from crossfoot.fields.field_columns import add_field_columns
from crossfoot.fields.page_labels import Labels
from crossfoot.fields.report_fields import find_fields
from crossfoot.model import Page, Table
from crossfoot.recipe import Recipe


def add_fields(tables: Sequence[Table], pages: Sequence[Page], recipe: Recipe) -> None:
    """Gives checked tables their fields, and a column for each label that the recipe names."""
    labels = Labels(pages)
    find_fields(tables, labels, recipe)
    add_field_columns(tables, labels, recipe)
