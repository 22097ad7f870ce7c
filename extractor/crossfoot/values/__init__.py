"""Text to numbers, dates and codes."""

from crossfoot.values.shapes import Shape, shape

__all__ = ["Shape", "shape"]
