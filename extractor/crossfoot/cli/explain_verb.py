"""`crossfoot explain`: say how one page was read and why, and draw it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from crossfoot.cli.console import progress_line, say, with_password
from crossfoot.cli.options import choices, recipe_from
from crossfoot.cli.targets import suffix
from crossfoot.errors import CrossfootError
from crossfoot.reading import Document

PIXELS_TO_A_POINT = 1.5


@click.command()
@click.argument("pdf", type=click.Path(path_type=Path))
@click.option("--page", type=int, default=1, metavar="N", help="The page to explain.  [default: 1]")
@click.option(
    "-o",
    "--output",
    "picture",
    type=click.Path(path_type=Path),
    metavar="PICTURE.png",
    help="Also draw the reading over the page.",
)
def explain(pdf: Path, page: int, picture: Path | None, **options: Any) -> None:
    """Say how a page was read and why, close calls first."""
    from crossfoot.judging.explanation import Explanation
    from crossfoot.pipeline import judged_reading

    recipe = recipe_from(options)
    if picture:
        suffix(picture, ".png")
    with with_password(lambda password: Document(pdf, password)) as document:
        document.pages([page], recipe)
        with progress_line("Reading page") as progress:
            explanation = Explanation(page, *judged_reading(document, recipe, page, progress))
        for line in explanation.lines():
            say(line)
        if picture:
            from crossfoot.judging.overlay import drawn_over

            image = drawn_over(document.picture(page, PIXELS_TO_A_POINT), explanation)
            try:
                image.save(picture)
            except OSError as error:
                raise CrossfootError(f"{picture} cannot be written: {error.strerror}.") from error


explain.params += choices()
