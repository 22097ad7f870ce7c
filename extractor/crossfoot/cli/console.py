"""Talking to the person at the terminal: sentences, passwords and progress."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from crossfoot.errors import CrossfootError, PasswordNeededError
from crossfoot.model import Progress

FAILED = 1
DIFFERS = 3
PASSWORD_TRIES = 3

# Control characters, the marks that reorder text, and the stand-ins for a file name's stray bytes.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAK = re.compile("[\t\n\r\u2028\u2029]+")

_Result = TypeVar("_Result")


def printable(text: str) -> str:
    """One line that a terminal shows, and cannot take for a command."""
    return _UNPRINTABLE.sub("\ufffd", _LINE_BREAK.sub(" ", text))


def say(line: str = "") -> None:
    click.echo(printable(line))


def complain(sentence: str) -> None:
    click.echo(printable(sentence), err=True)


def failure_sentence(error: Exception) -> str:
    if isinstance(error, CrossfootError):
        return str(error)
    if os.environ.get("CROSSFOOT_DEBUG"):
        raise error
    if isinstance(error, MemoryError):
        return "The computer ran out of memory; choose fewer pages with --pages."
    if isinstance(error, OSError):
        return f"{error.filename or 'The output'} could not be used ({error.strerror})."
    return (
        f"Crossfoot met a fault of its own ({type(error).__name__}); "
        "run it again with CROSSFOOT_DEBUG=1 and report what it prints."
    )


def with_password(attempt: Callable[[str | None], _Result]) -> _Result:
    """Try the environment's password, then ask for one if there is someone to ask."""
    password = os.environ.get("CROSSFOOT_PASSWORD")
    tries_left = PASSWORD_TRIES if _attended() else 0
    while True:
        try:
            return attempt(password)
        except PasswordNeededError as error:
            if not tries_left:
                reason = str(error).partition(";")[0].rstrip(".")
                raise PasswordNeededError(
                    f"{reason}; put the password in the CROSSFOOT_PASSWORD environment variable."
                ) from error
            complain(str(error))
        tries_left -= 1
        password = click.prompt("Password", hide_input=True, err=True)


def _attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


@contextmanager
def progress_line(label: str) -> Iterator[Progress | None]:
    """Count the steps on a terminal's last line, and clear it afterwards."""
    if not sys.stderr.isatty():
        yield None
        return
    width = 0

    def show(done: int, total: int) -> None:
        nonlocal width
        line = f"{label} {done:,} of {total:,}"
        click.echo(f"\r{line:{width}}", nl=False, err=True)
        width = len(line)

    try:
        yield show
    finally:
        click.echo(f"\r{'':{width}}\r", nl=False, err=True)
