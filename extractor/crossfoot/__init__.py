"""PDF in, checked tables out.

The names load on first use, so that a window or a worker starts without the whole extractor.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crossfoot.api import ExtractedTable as Table
    from crossfoot.api import extract
    from crossfoot.errors import CrossfootError
    from crossfoot.recipe import Recipe

__all__ = ["CrossfootError", "Recipe", "Table", "extract"]

_HOMES = {
    "CrossfootError": ("errors", "CrossfootError"),
    "Recipe": ("recipe", "Recipe"),
    "Table": ("api", "ExtractedTable"),
    "extract": ("api", "extract"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, attribute = _HOMES[name]
    return getattr(import_module(f"{__name__}.{module}"), attribute)
