"""The `crossfoot` command. Each verb imports what it needs as it runs, to keep start-up short."""

import atexit
import gc
import io
import sys

import click

from crossfoot.cli.console import FAILED, complain, failure_sentence
from crossfoot.cli.explain_verb import explain
from crossfoot.cli.import_verb import import_
from crossfoot.cli.refresh_verb import refresh, undo
from crossfoot.cli.tables_verb import tables
from crossfoot.reading import warm_up

OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


class _Verbs(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            complain(failure_sentence(error))
            ctx.exit(FAILED)


@click.group(
    "crossfoot",
    cls=_Verbs,
    commands=[explain, import_, refresh, tables, undo],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit codes: 0 done; 1 nothing was written; 2 wrong usage; 3 written, but a printed "
    "figure differs. A PDF's password is asked for, or read from CROSSFOOT_PASSWORD.",
)
@click.version_option(package_name="crossfoot")
def main() -> None:
    """Put a PDF's table into Excel, typed, and checked against the totals that it prints."""
    warm_up()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Windows gives a pipe a narrow code page
    # Modules and tables live until the process ends, so searching them for cycles is wasted time.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
