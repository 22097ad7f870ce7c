"""Invented finance reports, each with its right answer. The same seed gives the same report.

    report = invent("bank_statement", seed=1)
    pdf, answer = publish(report, Style(rules="grid"), Drawing(turn=90))

`python -m tests.generator FOLDER` writes a varied batch.
"""

import json
import random

from tests.generator.drawing import draw
from tests.generator.issuer import COUNTRIES, Issuer
from tests.generator.kinds import IN_ENGLISH, KINDS
from tests.generator.report import tidy, with_secrets, with_wrong_total
from tests.generator.style import Drawing, Style, random_drawing, random_style, traits
from tests.generator.typesetting import typeset

# Bank statements are what users bring most, and they vary most.
MIX = [*KINDS, "bank_statement", "bank_statement", "bank_statement", "account_ledger"]


def invent(kind, seed, records=60, locale=None, month=0):
    """A report of about `records` rows; another `month` gives the same issuer's next report."""
    locales = [name for name in COUNTRIES if name[:2] == "en" or KINDS[kind] not in IN_ENGLISH]
    locale = locale or random.Random(f"{kind} {seed}").choice([*locales, "en_US", "en_GB"])
    report = KINDS[kind](Issuer(f"{kind} {seed}", records, locale, month))
    report.traits[:0] = [kind, *report.issuer.traits]
    return report


def publish(report, style=None, drawing=None):
    """The PDF's bytes and the answer."""
    style, drawing = style or Style(), drawing or Drawing()
    if style.secrets != "none":
        report = with_secrets(report)
    pages, rows, style = typeset(report, style)
    printed = [(row.kind, report.cells(row)) for row in rows]
    answer = {
        "traits": [*report.traits, *traits(style), *traits(drawing)],
        "pages": len(pages),
        "columns": [column.name for column in report.columns],
        "summed_columns": report.summed_columns,
        "status": list(report.status),
        "hidden": sorted({cell.hidden for _, cells in printed for cell in cells} - {""}),
        "rows": [_answer_row(kind, cells) for kind, cells in printed],
    }
    return draw(pages, style, drawing), answer


def _answer_row(kind, cells):
    texts = [tidy(cell.currency + cell.text) for cell in cells]
    if kind != "data":
        return {"kind": "kept", "text": texts}
    readings = [list(cell.answers) if cell.answers[1:] else cell.answers[0] for cell in cells]
    return {"kind": "data", "text": texts, "cells": readings}


def sample(seed):
    """A report, a style and a drawing, all by chance. One report in ten has a wrong total."""
    chance = random.Random(f"sample {seed}")
    report = invent(MIX[seed % len(MIX)], seed, chance.choice([14, 30, 55, 80, 120]))
    if chance.random() < 0.1:
        report = with_wrong_total(report)
    style = random_style(chance, report)
    return report, style, random_drawing(chance, style)


def save(path, pdf, answer):
    """Write the PDF to `path` and the answer beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pdf)
    path.with_suffix(".json").write_text(json.dumps(answer, ensure_ascii=False), "utf-8")
    return path


def save_samples(folder, seeds):
    return [save(folder / f"{MIX[n % len(MIX)]}-{n}.pdf", *publish(*sample(n))) for n in seeds]
