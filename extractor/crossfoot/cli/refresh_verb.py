"""`crossfoot refresh` and `crossfoot undo`: a workbook's imports, brought up to date or back."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crossfoot.choices import listed
from crossfoot.cli.console import (
    DIFFERS,
    FAILED,
    complain,
    printable,
    progress_line,
    say,
    with_password,
)
from crossfoot.cli.options import Assignment
from crossfoot.cli.targets import open_book, require_free, suffix
from crossfoot.errors import CrossfootError, PasswordNeededError

if TYPE_CHECKING:
    from crossfoot.refresh.column_matching import Answers, Guidance, Proposal
    from crossfoot.refresh.review import BatchReview
    from crossfoot.refresh.updating import Outcome
    from crossfoot.sheets.books.file_book import FileBook
    from crossfoot.sheets.store.hidden_sheet import Import

UNKNOWN = "?"
_INERT_IN_QUOTES = re.compile(r"[\w .,:/#&'()-]+")


@click.command()
@click.argument("workbook", metavar="BOOK.xlsx", type=Path)
@click.argument("pdfs", metavar="PDF...", type=Path, nargs=-1, required=True)
@click.option("--append", is_flag=True, help="Add files or folders under the rows that are there.")
@click.option("--beside", is_flag=True, help="Add files or folders as new columns, by period.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
@click.option("--name", metavar="TABLE", help="The import, by the name of its Table or sheet.")
@click.option("-o", "--output", "copy", metavar="NEW.xlsx", type=Path, help="Write a copy.")
@click.option("--overwrite", is_flag=True, help="Let the copy replace a file that exists.")
@click.option(
    "--map",
    "mapped",
    metavar="COLUMN=HEADING",
    type=Assignment(),
    multiple=True,
    help="Fill the Table's column from the report's column of another name; COLUMN= for none. "
    "Several that fill one column are added up.",
)
@click.option(
    "--accept", is_flag=True, help="Go on although the account, title, units or currency differ."
)
def refresh(
    workbook: Path,
    pdfs: tuple[Path, ...],
    append: bool,
    beside: bool,
    dry_run: bool,
    name: str | None,
    copy: Path | None,
    overwrite: bool,
    mapped: tuple[tuple[str, str], ...],
    accept: bool,
) -> None:
    """Bring a workbook's import up to date from a newer report."""
    if append and beside:
        raise click.UsageError("Choose --append or --beside, not both.")
    if not (append or beside) and (len(pdfs) > 1 or pdfs[0].is_dir()):
        raise click.UsageError(
            "A refresh takes one PDF; add --append or --beside for several, or a folder."
        )
    if copy:
        suffix(copy, ".xlsx")
        require_free(copy, overwrite or copy.resolve() == workbook.resolve())
    book = open_book(workbook)
    answers: dict[str, list[str]] = {}
    for column, heading in mapped:
        answers.setdefault(column, []).extend([heading] if heading else [])
    if append or beside:
        outcomes = [_add(book, name, pdfs, answers, accept=accept, beside=beside)]
        changed = bool(outcomes[0].added)
        done = "added to" if changed else "unchanged"
    else:
        outcomes, changed, done = _refresh(book, name, pdfs[0], answers, accept), True, "refreshed"
    if (changed or copy) and not dry_run:
        book.save(copy or workbook)
    _report(outcomes, f"would be {done}" if dry_run else done, copy or workbook)
    if changed and any(outcome.status == "differs" or outcome.failures for outcome in outcomes):
        raise SystemExit(DIFFERS)


@click.command()
@click.argument("workbook", metavar="BOOK.xlsx", type=Path)
def undo(workbook: Path) -> None:
    """Take back a workbook's last refresh or append."""
    from crossfoot.refresh.replacing import undo_refresh

    book = open_book(workbook)
    outcomes = undo_refresh(book)
    book.save(workbook)
    _report(outcomes, "restored", workbook)


def _report(outcomes: Sequence[Outcome], done: str, workbook: Path) -> None:
    for outcome in outcomes:
        say(f'"{outcome.name}" on sheet "{outcome.sheet}" of {workbook}: {done}.')
        for sentence in (outcome.verdict, *outcome.notices):
            say(sentence)


def _add(
    book: FileBook,
    name: str | None,
    paths: Sequence[Path],
    answers: Answers,
    *,
    accept: bool,
    beside: bool,
) -> Outcome:
    from crossfoot.refresh.appending import append, read_batch
    from crossfoot.refresh.review import review
    from crossfoot.sheets.catalog import find_import

    target = find_import(book, name)
    guidance = _guidance(book, target, answers)
    with progress_line("Reading file") as progress:
        batch = with_password(
            lambda password: read_batch(
                target,
                paths,
                beside=beside,
                guidance=guidance,
                password=password,
                progress=progress,
            )
        )
    if accept:  # it agrees to what is in doubt, and never adds a report twice
        batch.accepted = {
            line.report.source for line in review(batch).with_fate("left out") if line.report
        }
    reviewed = review(batch)
    _show(reviewed)
    for line in reviewed.with_fate("left out"):
        flags = _flags(line.proposal, accept) or ["--accept"] if line.proposal else []
        complain(_advised(line.why, flags))
    outcome = append(book, batch)
    if outcome.failures and not outcome.added:
        raise SystemExit(FAILED)
    return outcome


def _show(reviewed: BatchReview) -> None:
    from rich.cells import cell_len

    from crossfoot.refresh.review import COLUMNS, FIGURES

    rows = [COLUMNS, *(list(map(printable, line.texts)) for line in reviewed.lines)]
    columns = []
    for heading, *texts in zip(*rows, strict=True):
        width = max(map(cell_len, (heading, *texts)))
        gaps = ((text, " " * (width - cell_len(text))) for text in (heading, *texts))
        if any(texts):
            columns.append([gap + text if heading in FIGURES else text + gap for text, gap in gaps])
    for cells in zip(*columns, strict=True):
        say("  ".join(cells).rstrip())


def _guidance(book: FileBook, target: Import, answers: Answers) -> Guidance:
    from crossfoot.refresh.column_matching import Guidance
    from crossfoot.refresh.matching.profiles import held_values

    return Guidance(held_values(book, target), answers)


def _refresh(
    book: FileBook, name: str | None, pdf: Path, answers: Answers, accept: bool
) -> list[Outcome]:
    from crossfoot.refresh.replacing import refresh
    from crossfoot.refresh.replay import propose

    groups = _candidates(book, name)
    if answers and all(len(group) > 1 for group in groups):
        raise CrossfootError("--map is for one Table; say which with --name.")
    groups = [group for group in groups if len(group) == 1 or not answers]
    guidance = {one.name: _guidance(book, one, answers) for group in groups for one in group}

    def read(password: str | None) -> list[Proposal]:
        with progress_line("Reading page") as progress:
            return _fitting(
                groups,
                lambda group: propose(
                    group, pdf, guidance=guidance, password=password, progress=progress
                ),
            )

    proposals = with_password(read)
    for proposal in proposals:
        if flags := _flags(proposal, accept):
            raise CrossfootError(_advised(proposal.problem, flags))
    return refresh(book, proposals, {proposal.target.name: {} for proposal in proposals})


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


def _flags(proposal: Proposal, accept: bool) -> list[str]:
    """Mapping a column does not also agree to other units, nor the other way round."""
    from crossfoot.refresh.column_matching import Consent

    flags = [_suggestion(proposal, heading) for heading in proposal.missing]
    if Consent.DIFFERENCES in proposal.questions() and not accept:
        flags.append("--accept")
    return flags


def _advised(problem: str, flags: Sequence[str]) -> str:
    advice = " ".join(flags)
    if UNKNOWN in advice:
        advice += f", with a heading or nothing for each {UNKNOWN}"
    return (
        f"{problem.removesuffix('.')}; if it is the right report, add {advice}."
        if flags
        else problem
    )


def _suggestion(proposal: Proposal, heading: str) -> str:
    def typed(name: str, among: list[str]) -> str:
        """It will be pasted into a shell, so a heading that a shell would act on goes by number."""
        return name if _INERT_IN_QUOTES.fullmatch(name) else str(among.index(name) + 1)

    guess = proposal.mapping[heading]
    new = typed(guess, proposal.headings) if guess else UNKNOWN
    return f'--map "{typed(heading, proposal.target.headings)}={new}"'
