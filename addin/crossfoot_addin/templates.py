"""The ready workbooks behind "New from template"."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot_addin.resources import bundled


@dataclass(frozen=True)
class Template:
    key: str
    title: str
    description: str

    @property
    def workbook(self) -> Path:
        return bundled(f"workbook_templates/{self.key}.xlsx")

    @property
    def samples(self) -> tuple[Path, ...]:
        """Invented reports to try it on, oldest first. The workbook holds the first."""
        return tuple(sorted(bundled("workbook_templates/samples").glob(f"{self.key}-*.pdf")))


def templates() -> list[Template]:
    return [
        Template(
            "bank-statement",
            "Bank statement",
            "Money in and out by month and by category, and a chart of the balance.",
        ),
        Template(
            "aged-receivables",
            "Aged receivables or payables",
            "What is owed in each age bucket, and the largest balances.",
        ),
        Template(
            "monthly-report",
            "Monthly report",
            "This month against last, with the variances and the largest movements.",
        ),
    ]


def new_workbook(template: Template, target: Path) -> Path:
    """Copy the template to a file that does not exist yet."""
    from crossfoot.sheets.books.saving import replacing

    if target.exists():
        raise CrossfootError(f"{target.name} already exists; choose another name.")
    with replacing(target) as file:
        file.write(template.workbook.read_bytes())
    return target
