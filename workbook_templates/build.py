"""Builds the samples and the templates: `python -m workbook_templates.build`."""

from __future__ import annotations

import datetime as dt
from decimal import Decimal
from pathlib import Path

from crossfoot import Recipe, extract
from crossfoot.pipeline import main_table
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.first_import import import_tables
from crossfoot.sheets.store.hidden_sheet import Source
from workbook_templates import aged, bank_statement, monthly_report
from workbook_templates.paper import scanned
from workbook_templates.sample_bank import month_of_entries, statement
from workbook_templates.sample_ledgers import aged_receivables, income_statement

MARCH, APRIL = dt.date(2026, 3, 31), dt.date(2026, 4, 30)
TEMPLATES = {
    "bank-statement": (bank_statement.TABLE, Recipe(layout="records"), bank_statement.finish),
    "aged-receivables": (aged.TABLE, Recipe(layout="records"), aged.finish),
    "monthly-report": (monthly_report.TABLE, Recipe(layout="printed"), monthly_report.finish),
}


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
    for key, (name, recipe, finish) in TEMPLATES.items():
        sample = folder / "samples" / f"{key}-{MARCH:%Y-%m}.pdf"
        table = main_table(extract(sample, recipe))
        if table.status != "tied":
            raise SystemExit(f"{sample.name} does not tie: {table.verdict}")
        book = FileBook()
        import_tables(book, [(table, recipe)], Source.of(sample), sheet=name, template=True)
        finish(book)
        book.save(folder / f"{key}.xlsx")


if __name__ == "__main__":
    build(Path(__file__).parent)
