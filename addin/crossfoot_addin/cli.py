"""The `crossfoot-addin` command. Imports wait until needed, so that a click is answered fast."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crossfoot.errors import CrossfootError
from crossfoot_addin.verbs import Target, Verb

if TYPE_CHECKING:
    from crossfoot_addin.setup.install import Host


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CrossfootError as error:
            click.echo(error, err=True)
            ctx.exit(1)


@click.group("crossfoot-addin", cls=_Group)
@click.version_option(package_name="crossfoot")
def main() -> None:
    """Set up, check and start the Crossfoot add-in for Excel."""


@main.command()
@click.argument("file", metavar="FILE.xlam", type=click.Path(dir_okay=False, path_type=Path))
def build(file: Path) -> None:
    """Build the add-in file from its sources."""
    from crossfoot.sheets.books.saving import replacing
    from crossfoot_addin.setup.xlam import build_xlam

    if file.suffix.lower() != ".xlam":
        raise click.UsageError("An Excel add-in's name must end in .xlam.")
    with replacing(file) as addin:
        addin.write(build_xlam())
    click.echo(f"Built {file}.")


@main.command()
def install() -> None:
    """Add the Crossfoot tab to Excel, run by this Python."""
    from crossfoot_addin.setup.install import install

    host = _host()
    install(host)
    click.echo(f"Installed {host.addin}.\nRestart Excel, then choose Crossfoot > Check set-up.")


@main.command()
def uninstall() -> None:
    """Remove the add-in from Excel. Workbooks are not touched."""
    from crossfoot_addin.setup.install import uninstall

    uninstall(_host())
    click.echo("Removed the add-in. Workbooks were not touched.")


@main.command()
def doctor() -> None:
    """Check the runtime, the add-in and the link to Excel."""
    from crossfoot_addin.setup.doctor import examine

    report = examine(Target())
    click.echo(report.text)
    sys.exit(0 if report.passed else 1)


@main.command()
@click.argument("pdf", required=False, type=click.Path(path_type=Path))
def window(pdf: Path | None) -> None:
    """Open the import window. With no Excel running it saves a file."""
    _hand_over(Verb.IMPORT, Target(), pdf)


def _from_hex(digits: str) -> str:
    return bytes.fromhex(digits).decode("utf-16-be", "surrogatepass")


@main.command()
@click.argument("verb", type=click.Choice([verb.value for verb in Verb]))
@click.option("--book", type=_from_hex, metavar="HEX", help="The workbook's name in UTF-16BE.")
@click.option("--hwnd", type=int, help="The handle of Excel's window.")
def run(verb: str, book: str | None, hwnd: int | None) -> None:
    """Do what a ribbon button does, by default in the active workbook."""
    # Excel passes on its working folder, which may be a workbook's. Windows would look there for
    # programs and libraries, and keep it from being renamed.
    with contextlib.chdir(Path.home()):
        _hand_over(Verb(verb), Target(book, hwnd), None)


def _hand_over(verb: Verb, target: Target, pdf: Path | None) -> None:
    try:
        from crossfoot_addin import commands
    except ImportError as error:
        message = f"Crossfoot cannot open its window ({error}); install it again."
        if sys.platform == "win32" and sys.stderr is None:
            # Started by a click: with no console and no Qt, nothing else would be seen.
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, message, "Crossfoot", 0)
        raise CrossfootError(message) from error
    sys.exit(commands.run(verb, target, pdf))


def _host() -> "Host":
    from crossfoot_addin.setup.install import this_host

    host = this_host()
    if host is None:
        raise CrossfootError(
            "The add-in needs Excel for Windows or macOS; on this system, use "
            "`crossfoot-addin window` or `crossfoot import`, which save a workbook."
        )
    return host
