"""Builds the samples and the templates: `python -m workbook_templates.build`."""

from __future__ import annotations

import datetime as dt
from decimal import Decimal
from pathlib import Path

from workbook_templates.paper import scanned
from workbook_templates.sample_bank import month_of_entries, statement
from workbook_templates.sample_ledgers import aged_receivables, income_statement

MARCH, APRIL = dt.date(2026, 3, 31), dt.date(2026, 4, 30)


def samples() -> dict[str, bytes]:
    march = month_of_entries(MARCH, Decimal("18420.55"), 68)
    april = month_of_entries(APRIL, march[-1].balance, 75)
    may = month_of_entries(dt.date(2026, 5, 31), april[-1].balance, 18)
    return {
        "bank-statement-2026-03.pdf": statement(march),
        "bank-statement-2026-04.pdf": statement(april),
        "scanned-statement.pdf": scanned(statement(may), "Bank statement"),
        "aged-receivables-2026-03.pdf": aged_receivables(MARCH, 28),
        "aged-receivables-2026-04.pdf": aged_receivables(APRIL, 33),
        "monthly-report-2026-03.pdf": income_statement(MARCH),
        "monthly-report-2026-04.pdf": income_statement(APRIL),
    }


def build(folder: Path) -> None:
    (folder / "samples").mkdir(exist_ok=True)
    for name, pdf in samples().items():
        (folder / "samples" / name).write_bytes(pdf)


if __name__ == "__main__":
    build(Path(__file__).parent)
