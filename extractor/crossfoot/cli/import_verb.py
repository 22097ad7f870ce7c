"""`crossfoot import`: a PDF's table into a workbook or a CSV file."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from crossfoot.cli.chosen_tables import Found, find
from crossfoot.cli.console import DIFFERS, say
from crossfoot.cli.options import choices, one_of, recipe_from
from crossfoot.cli.targets import open_book, require_free, suffix
from crossfoot.recipe import Recipe, Region

MOST_OTHERS = 10  # tables named after "Also found"


@click.command("import")
@click.argument("pdf", type=Path)
@click.option(
    "-o",
    "--output",
    "target",
    metavar="BOOK.xlsx|FILE.csv",
    type=Path,
    help="Where to write; by default a workbook beside the PDF. An existing one gains a sheet.",
)
@click.option("--sheet", metavar="NAME", help="The new sheet's name.")
@click.option("--all", "every_table", is_flag=True, help="Every table, each on its own sheet.")
@click.option(
    "--layout",
    type=one_of("records", "printed", "long"),
    help="Data rows only, every row, or one row for each figure.",
)
@click.option("--values-only", is_flag=True, help="Subtotals as constants, not formulas.")
@click.option(
    "--separator",
    metavar=",|;",
    type=one_of(",", ";"),
    help="For CSV, in place of this computer's. A semicolon goes with a decimal comma.",
)
@click.option("--overwrite", is_flag=True, help="Replace a CSV file that exists.")
@click.option(
    "--identify-by",
    metavar="COLUMN",
    multiple=True,
    help="A column that tells records apart, so that your notes follow them on refresh.",
)
def import_(
    pdf: Path,
    target: Path | None,
    sheet: str | None,
    every_table: bool,
    separator: str | None,
    overwrite: bool,
    **options: Any,
) -> None:
    """Put a PDF's main table into a workbook or a CSV file."""
    recipe = recipe_from(options)
    to_csv = target and suffix(target, ".xlsx", ".csv") == ".csv"
    target = target or pdf.parent / f"{pdf.stem}.xlsx"
    if every_table and (recipe.table or recipe.area):
        raise click.UsageError("--all cannot go with --table or --area, which choose one table.")
    found = find(pdf, recipe)
    chosen = found if every_table else [_main(found)]
    if to_csv:
        places = _write_csv(chosen, recipe, target, separator, overwrite)
    else:
        places = _write_sheets(chosen, recipe, pdf, target, sheet)
    for one, place in zip(chosen, places, strict=True):
        say(f"{one}: written to {place}.")
        for line in (one.table.verdict, *one.findings()):
            say(line)
    if len(found) > len(chosen):
        _name_others([one for one in found if one is not chosen[0]])
    if any(one.table.status == "differs" for one in chosen):
        raise SystemExit(DIFFERS)


import_.params += choices()


def _main(found: list[Found]) -> Found:
    from crossfoot.pipeline import main_table

    main = main_table([one.whole for one in found])
    return next(one for one in found if one.whole is main)


def _write_csv(
    chosen: list[Found], recipe: Recipe, target: Path, separator: str | None, overwrite: bool
) -> list[str]:
    from crossfoot.export.csv_file import write_csv

    paths = [target.with_stem(f"{target.stem}-{one.number}") for one in chosen]
    paths = paths if len(paths) > 1 else [target]
    for path in paths:
        require_free(path, overwrite)
    for one, path in zip(chosen, paths, strict=True):
        write_csv(one.table, path, recipe.layout, separator)
    return list(map(str, paths))


def _write_sheets(
    chosen: list[Found], recipe: Recipe, pdf: Path, target: Path, sheet: str | None
) -> list[str]:
    from crossfoot.sheets.first_import import import_tables
    from crossfoot.sheets.store.hidden_sheet import Source

    tables = [(one.table, _aimed(recipe, one) if len(chosen) > 1 else recipe) for one in chosen]
    book = open_book(target, or_start=True)
    imports = import_tables(book, tables, Source.of(pdf), sheet=sheet)
    book.save(target)
    return [f'sheet "{one.sheet}" of {target}' for one in imports]


def _aimed(recipe: Recipe, one: Found) -> Recipe:
    """The recipe that gives this table alone."""
    area = one.whole.areas[0]
    return replace(recipe, area=Region(area.page, area.box))


def _name_others(others: list[Found]) -> None:
    say("Also found (choose one with --table N, or add --all):")
    for one in others[:MOST_OTHERS]:
        say(f"  {one}: {len(one.table.rows):,} rows by {len(one.table.columns)} columns")
    if len(others) > MOST_OTHERS:
        say(f"  and {len(others) - MOST_OTHERS:,} more, which `crossfoot tables` shows")
