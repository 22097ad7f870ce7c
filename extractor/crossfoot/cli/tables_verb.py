"""`crossfoot tables`: show what PDFs hold, and write no file."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from crossfoot.cli.chosen_tables import find
from crossfoot.cli.console import FAILED, complain, failure_sentence
from crossfoot.cli.options import choices, recipe_from
from crossfoot.export.json_lines import error_line, tables_line


@click.command()
@click.argument("pdfs", metavar="PDF...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each PDF.")
@click.option("--full", is_flag=True, help="Show every row, check and dropped line.")
def tables(pdfs: tuple[str, ...], as_json: bool, full: bool, **options: Any) -> None:
    """Show the tables in PDFs, and whether they tie."""
    recipe = recipe_from(options)
    failed = False
    for pdf in pdfs:
        name = click.format_filename(pdf)
        try:
            found = find(Path(pdf), recipe)
        except click.Abort:
            raise
        except Exception as error:
            failed = True
            sentence = failure_sentence(error)
            named = len(pdfs) == 1 or Path(pdf).name in sentence
            complain(sentence if named else f"{name}: {sentence}")
            if as_json:
                click.echo(error_line(name, click.format_filename(sentence)), nl=False)
            continue
        if as_json:
            click.echo(tables_line(name, [one.table for one in found]), nl=False)
        else:
            from crossfoot.cli.text_tables import show

            show(name, found, full=full)
    if failed:
        raise SystemExit(FAILED)


tables.params += choices()
