"""What this computer remembers between clicks: the last folder, and where each PDF lies."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_Location = QStandardPaths.StandardLocation


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(_Location.GenericDataLocation), "Crossfoot")


def last_folder() -> Path:
    return _recall("folder") or Path(QStandardPaths.writableLocation(_Location.DocumentsLocation))


def remember_folder(folder: Path) -> None:
    _settings().setValue("folder", str(folder.absolute()))


def pdf_with(digest: str) -> Path | None:
    """Where the user last chose the PDF that had this content. It may have changed since."""
    return _recall(f"pdfs/{digest}")


def remember_pdf(digest: str, pdf: Path) -> None:
    _settings().setValue(f"pdfs/{digest}", str(pdf.absolute()))


def reviewer() -> str:
    return str(_settings().value("reviewer", ""))


def remember_reviewer(name: str) -> None:
    _settings().setValue("reviewer", name)


def _recall(key: str) -> Path | None:
    stored = _settings().value(key)
    return Path(stored) if isinstance(stored, str) else None


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
