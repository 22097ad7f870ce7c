"""Text to numbers, dates and codes."""

from crossfoot.values.cell_typing import type_grids
from crossfoot.values.dates import day_of
from crossfoot.values.shapes import Shape, shape

__all__ = ["Shape", "day_of", "shape", "type_grids"]
