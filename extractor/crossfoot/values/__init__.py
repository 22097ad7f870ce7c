"""Text to numbers, dates and codes."""

from crossfoot.values.cell_typing import type_grids
from crossfoot.values.shapes import Shape, shape

__all__ = ["Shape", "shape", "type_grids"]
