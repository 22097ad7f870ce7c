import platform
import re
import time
from importlib.metadata import version
from pathlib import Path

import click
import psutil

from tests.benchmarks import reading, writing
from tests.benchmarks.like_for_like import like_for_like
from tests.benchmarks.peers import PEERS
from tests.benchmarks.processes import ROOT, CommandError
from tests.benchmarks.setting import Setting

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


def machine(_setting):
    """The machine"""
    yield (
        f"Crossfoot {version('crossfoot')} on Python {platform.python_version()}; "
        f"{platform.system()} on {platform.machine()}, {psutil.cpu_count()} cores."
    )


# A part yields paragraphs of Markdown, and its docstring is their heading.
PARTS = {
    part.__name__: part
    for part in (
        *(machine, reading.accuracy, reading.varied, reading.long, reading.growth, writing.start),
        *(writing.saving, writing.refresh, writing.multiples, writing.window),
        *(reading.columns, reading.choices, reading.scans),
    )
}


def put_section(page, section):
    """Replace the page's section that has the same heading, or add this one at the end."""
    heading = re.escape(section.partition("\n")[0])
    text = page.read_text("utf-8")
    text, found = re.subn(rf"(?ms)^{heading}\n.*?(?=^#|\Z)", lambda _: f"{section}\n", text)
    page.write_text((text if found else f"{text}\n{section}").rstrip() + "\n", "utf-8")


@click.command(epilog=f"The parts: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), metavar="[PART]...")
@click.option(
    "--folder",
    "folders",
    multiple=True,
    type=FOLDER,
    help="Run Crossfoot and the peers on this folder's PDFs.",
)
@click.option("--each", multiple=True, type=FOLDER, help="Time this folder's PDFs one by one.")
@click.option("--acceptance", type=FOLDER, help="Score the acceptance sets in this folder.")
@click.option("--published", type=FOLDER, help="Score the peers too, on that folder's real files.")
@click.option("--peer", "peers", multiple=True, type=click.Choice(list(PEERS)), help="Only these.")
@click.option("--trial", is_flag=True, help="Tiny inputs, to see that everything runs.")
@click.option(
    "--work",
    default=ROOT / "build" / "benchmarks",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Where the inputs and the peers' environment are kept.",
)
@click.option(
    "--into",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Also put each result under its heading in this Markdown file.",
)
def main(parts, folders, each, acceptance, published, peers, trial, work, into):
    """Measure Crossfoot and its peers as whole processes, and print the results as Markdown.

    Every part runs, unless some are named or a folder is given.
    """
    work.mkdir(parents=True, exist_ok=True)
    setting = Setting(work, peers or list(PEERS), trial)
    given = {
        reading.acceptance: acceptance,
        like_for_like: published,
        reading.other_folders: folders,
        reading.each_file: each,
    }
    chosen = [[PARTS[name]] for name in parts] + [pair for pair in given.items() if pair[1]]
    failed = []
    for part, *arguments in chosen or [[part] for part in PARTS.values()]:
        started = time.perf_counter()
        try:
            section = "\n\n".join([f"### {part.__doc__}", *part(setting, *arguments)]) + "\n"
        except CommandError as error:
            failed.append(f"{part.__name__}: {error}")
            continue
        click.echo(section)
        click.echo(f"({part.__name__}: {time.perf_counter() - started:.0f} s)\n", err=True)
        if into:
            put_section(into, section)
    if failed:
        raise click.ClickException("\n".join(failed))


if __name__ == "__main__":
    main()
