"""`crossfoot refresh` and `crossfoot undo`: a workbook's imports, brought up to date or back."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crossfoot.choices import listed
from crossfoot.cli.console import DIFFERS, FAILED, complain, progress_line, say, with_password
from crossfoot.cli.options import Assignment
from crossfoot.cli.targets import require_free, suffix
from crossfoot.errors import CrossfootError, PasswordNeededError

if TYPE_CHECKING:
    from crossfoot.refresh.column_matching import Proposal
    from crossfoot.refresh.updating import Outcome
    from crossfoot.sheets.books.file_book import FileBook
    from crossfoot.sheets.store.hidden_sheet import Import

UNKNOWN = "?"
_INERT_IN_QUOTES = re.compile(r"[\w .,:/#&'()-]+")


@click.command()
@click.argument("workbook", metavar="BOOK.xlsx", type=Path)
@click.argument("pdfs", metavar="PDF...", type=Path, nargs=-1, required=True)
@click.option("--append", is_flag=True, help="Add files or folders under the rows that are there.")
@click.option("--name", metavar="TABLE", help="The import, by the name of its Table or sheet.")
@click.option("-o", "--output", "copy", metavar="NEW.xlsx", type=Path, help="Write a copy.")
@click.option("--overwrite", is_flag=True, help="Let the copy replace a file that exists.")
@click.option(
    "--map",
    "mapped",
    metavar="COLUMN=HEADING",
    type=Assignment(),
    multiple=True,
    help="Fill the Table's column from the report's column of another name; COLUMN= for none.",
)
@click.option("--accept", is_flag=True, help="Go on although the title, units or currency differ.")
def refresh(
    workbook: Path,
    pdfs: tuple[Path, ...],
    append: bool,
    name: str | None,
    copy: Path | None,
    overwrite: bool,
    mapped: tuple[tuple[str, str], ...],
    accept: bool,
) -> None:
    """Bring a workbook's import up to date from a newer report."""
    from crossfoot.sheets.books.file_book import FileBook

    if not append and (len(pdfs) > 1 or pdfs[0].is_dir()):
        raise click.UsageError("A refresh takes one PDF; add --append for several, or a folder.")
    if append and (mapped or accept):
        raise click.UsageError("--map and --accept belong to a refresh; do one before --append.")
    if copy:
        suffix(copy, ".xlsx")
        require_free(copy, overwrite or copy.resolve() == workbook.resolve())
    book = FileBook(workbook)
    if append:
        outcomes = [_append(book, name, pdfs)]
        changed = bool(outcomes[0].added)
    else:
        outcomes, changed = _refresh(book, name, pdfs[0], dict(mapped), accept), True
    if changed or copy:
        book.save(copy or workbook)
    done = "refreshed" if not append else "added to" if changed else "unchanged"
    _report(outcomes, done, copy or workbook)
    if changed and any(outcome.status == "differs" for outcome in outcomes):
        raise SystemExit(DIFFERS)


@click.command()
@click.argument("workbook", metavar="BOOK.xlsx", type=Path)
def undo(workbook: Path) -> None:
    """Take back a workbook's last refresh or append."""
    from crossfoot.refresh.replacing import undo_refresh
    from crossfoot.sheets.books.file_book import FileBook

    book = FileBook(workbook)
    outcomes = undo_refresh(book)
    book.save(workbook)
    _report(outcomes, "restored", workbook)


def _report(outcomes: Sequence[Outcome], done: str, workbook: Path) -> None:
    for outcome in outcomes:
        say(f'"{outcome.name}" on sheet "{outcome.sheet}" of {workbook}: {done}.')
        for sentence in (outcome.verdict, *outcome.notices):
            say(sentence)


def _append(book: FileBook, name: str | None, paths: Sequence[Path]) -> Outcome:
    from crossfoot.refresh.appending import append, read_batch
    from crossfoot.sheets.catalog import find_import

    target = find_import(book, name)
    with progress_line("Reading file") as progress:
        batch = with_password(
            lambda password: read_batch(target, paths, password=password, progress=progress)
        )
    outcome = append(book, batch)
    for failure in outcome.failures:
        complain(failure)
    if outcome.failures and not outcome.added:
        raise SystemExit(FAILED)
    return outcome


def _refresh(
    book: FileBook, name: str | None, pdf: Path, mapped: dict[str, str], accept: bool
) -> list[Outcome]:
    from crossfoot.refresh.replacing import refresh
    from crossfoot.refresh.replay import propose

    groups = _candidates(book, name)

    def read(password: str | None) -> list[Proposal]:
        with progress_line("Reading page") as progress:
            return _fitting(
                groups, lambda group: propose(group, pdf, password=password, progress=progress)
            )

    proposals = with_password(read)
    if mapped and len(proposals) > 1:
        raise CrossfootError("--map is for one Table; say which with --name.")
    for proposal in proposals:
        _require_consent(proposal, mapped, accept)
    return refresh(book, proposals, {proposal.target.name: mapped for proposal in proposals})


def _candidates(book: FileBook, name: str | None) -> list[list[Import]]:
    """The imports that may be meant, those that came from one report together."""
    from crossfoot.sheets.catalog import find_import, list_imports, same_report

    imports = list_imports(book)
    if name or len(imports) < 2:
        return [[find_import(book, name)]]
    return [group for one in imports if (group := same_report(imports, one))[0] is one]


def _fitting(
    groups: list[list[Import]], propose: Callable[[list[Import]], list[Proposal]]
) -> list[Proposal]:
    """The proposals of the one group that the PDF fits or, failing that, comes nearest to."""
    tried, failures = [], []
    for group in groups:
        try:
            tried.append(propose(group))
        except PasswordNeededError:
            raise
        except CrossfootError as error:
            failures.append(error)
    if not tried:
        raise failures[0]

    def misfit(proposals: list[Proposal]) -> tuple[int, int]:
        return min(proposal.misfit for proposal in proposals)

    least = min(map(misfit, tried))
    nearest = [proposals for proposals in tried if misfit(proposals) == least]
    if len(nearest) > 1:
        names = listed([proposal.target.name for proposals in nearest for proposal in proposals])
        raise CrossfootError(f"The PDF fits {names} equally well; say which is meant with --name.")
    return nearest[0]


def _require_consent(proposal: Proposal, mapped: dict[str, str], accept: bool) -> None:
    """Mapping a column does not also agree to other units, nor the other way round."""
    from crossfoot.refresh.column_matching import Consent

    flags, questions = [], proposal.questions()
    if Consent.COLUMNS in questions and not mapped:
        flags = [_suggestion(proposal, heading) for heading in proposal.missing]
    if Consent.DIFFERENCES in questions and not accept:
        flags.append("--accept")
    if flags:
        advice = " ".join(flags)
        if UNKNOWN in advice:
            advice += f", with a heading or nothing for each {UNKNOWN}"
        problem = proposal.problem.removesuffix(".")
        raise CrossfootError(f"{problem}; if it is the right report, add {advice}.")


def _suggestion(proposal: Proposal, heading: str) -> str:
    def typed(name: str, among: list[str]) -> str:
        """It will be pasted into a shell, so a heading that a shell would act on goes by number."""
        return name if _INERT_IN_QUOTES.fullmatch(name) else str(among.index(name) + 1)

    guess = proposal.mapping[heading]
    new = typed(guess, proposal.headings) if guess else UNKNOWN
    return f'--map "{typed(heading, proposal.target.headings)}={new}"'
