"""Finds the files that ship beside the code: VBA, ribbon, templates, samples and the manual."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "bundled"


def bundled(path: str) -> Path:
    """The file or folder at `path` from the checkout's root; a wheel mirrors those paths."""
    return (_IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent.parent) / path
