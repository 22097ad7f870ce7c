"""The options that make up a recipe."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import click

from crossfoot.cli.console import printable
from crossfoot.errors import CrossfootError
from crossfoot.recipe import Recipe, decode_recipe, parse_area

_DEFAULT = Recipe()


class Assignment(click.ParamType[tuple[str, str]]):
    """An option's value of the form COLUMN=SETTING."""

    name = "assignment"

    def __init__(self, setting: click.ParamType[str] = click.STRING) -> None:
        self._setting = setting

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, str]:
        column, equals, setting = value.rpartition("=")
        if not equals or not column.strip():
            self.fail(f"type it as {param and param.metavar}.", param, ctx)
        return column.strip(), self._setting.convert(setting.strip(), param, ctx)


def one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def _option(names: str, metavar: str | None, text: str, **settings: Any) -> click.Option:
    return click.Option(names.split(), metavar=metavar, help=text, **settings)


def _distance(name: str, text: str) -> click.Option:
    default = getattr(_DEFAULT, name.replace("-", "_"))
    return _option(f"--{name}", "N", text, default=default, show_default=True)


def choices() -> list[click.Option]:
    """Each gives the recipe's field of the same name, or a part of its `column_choices`."""
    return [
        _option("--pages", "1-3,7", "Only these pages."),
        _option("--table", "N", "The Nth table found, from 1.", type=int),
        _option(
            "--area",
            "PAGE:X0,TOP,X1,BOTTOM",
            "The whole table that this region touches, in points from the page's top left.",
        ),
        _option("--rows", "2:-2", "A row or a range. The header is row 1, and -1 is the last."),
        _option("--columns", "Date:Amount", "A column or a range, by number or heading."),
        _option("--key-column", "COLUMN", "A column with one cell for each record."),
        _option(
            "--header headers",
            "TEXT",
            "A heading to find; repeat it, left to right. The result has those columns only.",
            multiple=True,
        ),
        _option(
            "--header-regex header_patterns",
            "PATTERN",
            "The same, as a regular expression.",
            multiple=True,
        ),
        _option(
            "--as output",
            None,
            "Cells, or one line of text for each row.",
            type=one_of("tables", "lines"),
        ),
        _option(
            "--skip-unparseable",
            None,
            "Leave out rows that do not fit the columns' types.",
            is_flag=True,
        ),
        _option("--no-merge", None, "A table for each page, every row kept.", is_flag=True),
        _option(
            "--lists-apart",
            None,
            "A table for each of an account's lists, as printed.",
            is_flag=True,
        ),
        _option(
            "--reverse reversals",
            "KEY",
            "Have a close call go the other way; `crossfoot explain` gives its key.",
            multiple=True,
        ),
        _distance("word-spacing", "The gap, in character widths, that starts a new word."),
        _distance("line-spacing", "The distance, in character heights, that starts a new line."),
        _distance("paragraph-spacing", "The same, for a new paragraph within a cell."),
        _distance("tolerance", "The ratio down to which two distances count as equal."),
        _option("--locale", "de_DE", "How the PDF writes numbers and dates."),
        _option("--ocr", None, "When to read pictures.", type=one_of("auto", "always", "never")),
        _option("--rename", "COLUMN=NAME", "Name a column.", type=Assignment(), multiple=True),
        _option(
            "--type types",
            "COLUMN=TYPE",
            "Read a column as text, number or date.",
            type=Assignment(one_of("text", "number", "date")),
            multiple=True,
        ),
        _option(
            "--date-order",
            "COLUMN=ORDER",
            "Read a column's dates as DMY, MDY or YMD.",
            type=Assignment(one_of("DMY", "MDY", "YMD")),
            multiple=True,
        ),
        _option(
            "--field fields",
            "LABEL",
            "A column of the value after or under this label, nearest above each row.",
            multiple=True,
        ),
        _option(
            "--treat treatments",
            "TEXT=KIND",
            "Take every line that holds these words as data, total, section or drop.",
            type=Assignment(one_of("data", "total", "section", "drop")),
            multiple=True,
        ),
        _option("--negate", "COLUMN", "Reverse the sign of a column's figures.", multiple=True),
    ]


def recipe_from(options: Mapping[str, Any]) -> Recipe:
    """The recipe that the options spell. One that no PDF could satisfy is wrong usage."""
    fields = {name: value for name, value in options.items() if value is not None}
    fields["merge"] = not fields.pop("no_merge")
    fields["join_lists"] = not fields.pop("lists_apart")
    fields["treatments"] = [{"text": text, "kind": kind} for text, kind in fields["treatments"]]
    columns: dict[str, dict[str, object]] = defaultdict(dict)
    for column, name in fields.pop("rename"):
        columns[column]["name"] = name
    for column, kind in fields.pop("types"):
        columns[column]["type"] = kind
    for column, order in fields.pop("date_order"):
        columns[column]["convention"] = {"date_order": order}
    for column in fields.pop("negate"):
        columns[column]["negate"] = True
    fields["column_choices"] = [{"column": column, **made} for column, made in columns.items()]
    try:
        if "area" in fields:
            fields["area"] = parse_area(fields["area"])
        return decode_recipe(fields)
    except CrossfootError as error:
        raise click.UsageError(printable(str(error))) from error
