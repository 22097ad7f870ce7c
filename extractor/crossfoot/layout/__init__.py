"""Pages in, grids out: where the tables are, and what stands in each row and column."""

from crossfoot.layout.grids import Layout, find_grids
from crossfoot.layout.tables.pointed_out import headed_columns, phrases_in

__all__ = ["Layout", "find_grids", "headed_columns", "phrases_in"]
