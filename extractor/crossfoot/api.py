"""What `import crossfoot` offers to a Python program."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from crossfoot.choices import NoMatchError, page_numbers
from crossfoot.model import Table
from crossfoot.pipeline import read_tables
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, validated

if TYPE_CHECKING:
    import pandas as pd
    from pdfplumber.page import Page as PlumberPage
    from pdfplumber.pdf import PDF


class ExtractedTable(Table):
    """Published as `crossfoot.Table`."""

    def to_dataframe(self) -> pd.DataFrame:
        """The data rows, with real dtypes."""
        from crossfoot.export.dataframe import to_dataframe

        return to_dataframe(self)


def extract(
    source: Path | str | bytes | PDF | PlumberPage | Sequence[PlumberPage],
    recipe: Recipe | None = None,
    *,
    password: str | None = None,
) -> list[ExtractedTable]:
    """The tables of a PDF: its path, its bytes, or a pdfplumber document, page or list of pages."""
    recipe = recipe or Recipe()
    if isinstance(source, (PathLike, str, bytes)):
        with Document(source, password) as document:
            tables = read_tables(document, recipe)
    else:
        from crossfoot.reading.plumber_pages import PlumberDocument

        with PlumberDocument(source, password) as opened:
            tables = read_tables(opened, _on_pages(recipe, opened.numbers, opened.page_count))
    return [ExtractedTable(**asdict(table)) for table in tables]


def _on_pages(recipe: Recipe, given: list[int], count: int) -> Recipe:
    """The recipe, held to those of its pages that were given."""
    recipe = validated(recipe)
    numbers = sorted(set(page_numbers(recipe.pages, count)).intersection(given))
    if not numbers:
        raise NoMatchError(f"Pages {recipe.pages} are not among the pages given.")
    runs = (list(run) for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]))
    return replace(recipe, pages=",".join(f"{run[0][1]}-{run[-1][1]}" for run in runs))
