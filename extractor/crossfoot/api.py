"""What `import crossfoot` offers to a Python program."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from crossfoot.model import Table
from crossfoot.pipeline import read_tables
from crossfoot.reading import Document
from crossfoot.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd


class ExtractedTable(Table):
    """Published as `crossfoot.Table`."""

    def to_dataframe(self) -> pd.DataFrame:
        """The data rows, with real dtypes."""
        from crossfoot.export.dataframe import to_dataframe

        return to_dataframe(self)


def extract(
    source: Path | str | bytes, recipe: Recipe | None = None, *, password: str | None = None
) -> list[ExtractedTable]:
    """The tables of a PDF, given by its path or its bytes."""
    with Document(source, password) as document:
        tables = read_tables(document, recipe or Recipe())
    return [ExtractedTable(**asdict(table)) for table in tables]
