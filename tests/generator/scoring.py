"""How near a reading of a report is to its answer. Tables are as `tables --json` prints them."""

import json
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from tests.generator.report import tidy


@dataclass
class Score:
    records: float  # the share that is right in every cell; extra records count against it
    faults: list[str]
    status_is_right: bool = False
    is_false_tie: bool = False


def reading(cell):
    """The cell as an answer would give it."""
    match cell["type"]:
        case "empty":
            return ""
        case "number":
            return f"n:{Decimal(cell['value']).normalize() + 0:f}"
    return f"{cell['type'][0]}:{tidy(cell['value'])}"


def score(answer, tables):
    """The score of the table that is most like the answer."""
    scores = [_score_table(answer, table) for table in tables] or [Score(0, ["no table"])]
    best = max(scores, key=lambda one: (one.records, -len(one.faults)))
    if hidden := answer.get("hidden"):
        printed = json.dumps(tables, ensure_ascii=False)
        best.faults += [f"hidden text shows: {text}" for text in hidden if text in printed]
    return best


def texts_right(answer, rows):
    """The share of records whose texts, cell by cell and spaces aside, are one of these rows.

    It asks less than `score`, to suit extractors that neither type cells nor merge pages.
    """

    def filled(texts):
        return tuple(filter(None, ("".join(tidy(text).split()) for text in texts)))

    wanted = Counter(filled(row["text"]) for row in answer["rows"] if row["kind"] == "data")
    return (wanted & Counter(map(filled, rows))).total() / wanted.total()


def _score_table(answer, table):
    wanted = [_right_readings(row) for row in answer["rows"] if row["kind"] == "data"]
    found = [tuple(map(reading, row["cells"])) for row in table["rows"] if row["kind"] == "data"]
    spare, missed = Counter(found), []
    for readings in wanted:
        if match := next((one for one in readings if spare[one]), None):
            spare[match] -= 1
        else:
            missed.append(readings[0])

    faults = []
    names = [tidy(column["name"]) for column in table["columns"]]
    if len(names) != len(answer["columns"]) or any(
        right not in ("", name) for right, name in zip(answer["columns"], names, strict=True)
    ):
        faults.append(f"the columns are {names}, not {answer['columns']}")
    if missed or +spare:
        faults.append(f"{len(missed)} records missed, as {missed[:1]}; found {list(+spare)[:1]}")
    elif any(one not in readings for one, readings in zip(found, wanted, strict=True)):
        faults.append("the records are out of order")
    kept = Counter(_letters(row["text"]) for row in answer["rows"] if row["kind"] == "kept")
    others = Counter(
        _letters(cell["text"] for cell in row["cells"])
        for row in table["rows"]
        if row["kind"] != "data"
    )
    if kept != others:
        faults.append(f"other rows lost: {list(kept - others)}; extra: {list(others - kept)}")

    right_amounts = (_amounts(one[0][i] for one in wanted) for i in answer["summed_columns"])
    found_amounts = [_amounts(column) for column in zip(*found, strict=True)]
    may_tie = "tied" in answer["status"] and all(one in found_amounts for one in right_amounts)
    return Score(
        records=(len(wanted) - len(missed)) / max(len(wanted), len(found)),
        faults=faults,
        status_is_right=table["status"] in answer["status"],
        is_false_tie=table["status"] == "tied" and not may_tie,
    )


def _right_readings(row):
    return list(product(*([cell] if isinstance(cell, str) else cell for cell in row["cells"])))


def _amounts(readings):
    return Counter(one for one in readings if one.startswith("n:") and one != "n:0")


def _letters(texts):
    return "".join(filter(str.isalnum, tidy("".join(texts)).casefold()))
