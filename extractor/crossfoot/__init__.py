"""PDF in, checked tables out.

The names load on first use, so that a window or a worker starts without the whole extractor.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crossfoot.errors import CrossfootError
    from crossfoot.model import Table
    from crossfoot.pipeline import extract
    from crossfoot.recipe import Recipe

__all__ = ["CrossfootError", "Recipe", "Table", "extract"]

_MODULES = {"CrossfootError": "errors", "Recipe": "recipe", "Table": "model", "extract": "pipeline"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
