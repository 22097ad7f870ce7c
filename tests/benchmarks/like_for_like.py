"""Crossfoot and the peers on the same published files, by a measure that asks only for text."""

import json
import re
import unicodedata
from collections import Counter
from statistics import fmean

from tests.benchmarks.processes import CROSSFOOT, run
from tests.benchmarks.setting import HERE, markdown

SET_ASIDE = slice(3, None, 4)  # every fourth file, by sorted name


def like_for_like(setting, folder):
    """Published reports, beside the peers"""
    sets = {
        "filings, set aside": sorted((folder / "filings").glob("*.pdf"))[SET_ASIDE],
        "everyday": sorted((folder / "everyday").glob("*.pdf")),
    }
    commands = {"Crossfoot": [*CROSSFOOT, "tables", "--json"]} | {
        name: [setting.peers_python, HERE / "peers.py", name]
        for name in setting.peers
        if "floor" not in name
    }
    rows = []
    for name, command in commands.items():
        rows.append([name])
        for pdfs in sets.values():
            found = zip(pdfs, run([*command, *pdfs], exits=(0, 1)).lines(), strict=True)
            shares = [share for pdf, line in found for share in _shares(pdf, _rows_of(line))]
            rows[-1] += [f"{fmean(shares):.3f}", f"{fmean(share == 1 for share in shares):.3f}"]
    headings = [f"{name}: {what}" for name in sets for what in ("records found", "tables whole")]
    yield markdown(["", *headings], rows)


def _rows_of(line):
    ours = (row for table in line.get("tables", []) for row in table["rows"])
    return line.get("rows") or [[cell["text"] for cell in row["cells"]] for row in ours]


def _shares(pdf, rows):
    cells = [Counter(key for text in row for key in _keys(text)) for row in rows]
    for table in json.loads(pdf.with_suffix(".json").read_text("utf-8"))["tables"]:
        yield fmean(is_found(record, cells) for record in table["records"])


def is_found(record, rows):
    """Whether some row holds each text and each figure but nil of the record, in a cell of its own.

    Signs, separators, punctuation and dates are passed over, as the peers do not type cells.
    """
    options = [[cell] if isinstance(cell, str) else cell for cell in record]
    wanted = [[_key(one) for one in cell] for cell in options]
    wanted = Counter(tuple(keys) for keys in wanted if all(keys))
    return any(
        all(sum(row[key] for key in set(keys)) >= count for keys, count in wanted.items())
        for row in rows
    )


def _key(token):
    kind, _, text = token.partition(":")
    return {"t": _letters, "n": _digits}.get(kind, lambda _: "")(text)


def _keys(text):
    is_figure = not re.search(r"[^\W\d]{4}", text)
    return {_letters(text), _digits(text) if is_figure else ""}


def _letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _digits(text):
    return re.sub(r"\D", "", text).strip("0")
