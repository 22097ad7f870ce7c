"""How a report is laid out, and how that layout is drawn into a PDF."""

from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

for _name in ("Vera", "VeraBd"):
    pdfmetrics.registerFont(TTFont(_name, Path(reportlab.__file__).parent / f"fonts/{_name}.ttf"))

FONTS = {
    "sans": ("Helvetica", "Helvetica-Bold"),
    "serif": ("Times-Roman", "Times-Bold"),
    "embedded": ("Vera", "VeraBd"),
    "line-printer": ("Courier", "Courier"),
}


@cache
def _em_width(letter, font):
    return pdfmetrics.stringWidth(letter, font, 1)


@dataclass(frozen=True)
class Style:
    font: str = "sans"
    size: float = 8.5
    leading: float = 1.2  # this and the next three are in ems
    padding: float = 0.4  # between rows; with none, rows have the pitch of wrapped lines
    gutter: float = 1.6
    wrap_at: float = 26
    page_length: float = 1.0  # the share of the paper that is used
    rules: str = "header"  # `random_style` lists what this and the other texts may be
    wrap: str = "down"
    headings: str = "aligned"
    sections: str = "inline"
    page_breaks: str = "plain"
    columns: str = "steady"
    secrets: str = "none"
    above: str = "nothing"
    below: str = "nothing"
    stretched: bool = True  # to the width of the page
    bold_totals: bool = True
    dark_heading: bool = False
    stacked_headings: bool = False
    header_once: bool = False
    continued: bool = False
    hanging: bool = False  # digits align, and brackets and marks hang to their right
    currency_apart: bool = False
    labels_at_left: bool = False
    indented_wraps: bool = False
    dot_leaders: bool = False
    wrapped_dates: bool = False
    wrapped_figures: bool = False
    merged_cells: bool = False
    split_rows: bool = False
    lonely_last_row: bool = False
    side_panel: bool = False
    typed_bars: bool = False  # between the columns of a line printer
    margin_note: bool = False
    watermark: int = -1  # its angle

    def face(self, bold):
        return FONTS[self.font][bold]

    def width(self, text, bold=False):
        face = self.face(bold)
        return self.size * sum(_em_width(letter, face) for letter in text)

    @property
    def pitch(self):
        return self.size * self.leading


@dataclass(frozen=True)
class Drawing:
    """Choices that a reader, once the page is upright, cannot see."""

    strings: str = "cells"  # what one text operator draws
    order: str = "reading"
    turn: int = 0
    turned_by: str = "flag"  # or "content", with no flag; "mixed" varies from page to page
    scale: float = 1.0
    shift: tuple = (0, 0)
    origin: tuple = (0, 0)
    thin_fills: bool = False  # in place of strokes
    double_strike: bool = False  # in place of a bold face
    ligatures: bool = False
    tagged: bool = False
    in_form: bool = False  # each page is a form XObject, as after merging or stamping


def traits(choices):
    """A word for each choice that is not the usual one, measurements aside."""
    for field in fields(choices):
        value, name = getattr(choices, field.name), field.name.replace("_", "-")
        if value != field.default and field.type is not float:
            yield f"{name}-{value}" if field.type is str else "not-" * (value is False) + name


def random_style(chance, report):
    def pick(**weights):
        return chance.choices(list(weights), list(weights.values()))[0].replace("_", "-")

    shares = {
        "stretched": 0.7, "bold_totals": 0.75, "dark_heading": 0.2, "stacked_headings": 0.35,
        "header_once": 0.15, "continued": 0.3, "hanging": 0.5, "currency_apart": 0.5,
        "labels_at_left": 0.4, "indented_wraps": 0.2, "dot_leaders": 0.4, "wrapped_dates": 0.25,
        "wrapped_figures": 0.15, "merged_cells": 0.8, "split_rows": 0.3, "lonely_last_row": 0.1,
        "side_panel": 0.4, "margin_note": 0.1, "typed_bars": 0.6,
    }  # fmt: skip
    style = Style(
        font=pick(sans=4, serif=2, embedded=3, line_printer=1.5),
        size=chance.choice([7, 7.5, 8, 9, 10]),
        leading=chance.uniform(1.12, 1.35),
        padding=chance.choice([0, 0, 0.25, 0.5, 0.9]),
        gutter=chance.choice([0.9, 1.3, 2, 3]),
        wrap_at=chance.choice([15, 20, 26, 40]),
        rules=pick(none=3, header=4, rows=2, grid=4, open_grid=1, columns=2, frame=1, zebra=2),
        wrap=pick(down=6, up=1, centred=2, figures_last=1),
        headings=pick(aligned=5, centred=3, left=1),
        sections=pick(inline=4, blocks=2, pages=1),
        page_breaks=pick(plain=4, carried=4, page_totals=1.5),
        columns=pick(steady=7, mirrored=1.5, refitted=1.5),
        secrets=pick(none=16, blacked_out=1, white=1, clipped=1),
        above=pick(nothing=3, address=4, prose=2, chart=1, table=1),
        below=pick(nothing=4, prose=2, prose_columns=1, table=1.5, twin=1.5, chart=1),
        watermark=chance.choice([0, 30, 45, 60, 90]) if chance.random() < 0.12 else -1,
        **{name: chance.random() < share for name, share in shares.items()},
    )
    if style.font == "line-printer":
        style = replace(style, rules="typed", padding=0, gutter=chance.choice([0.6, 1.2, 1.8]))
    elif any(column.merges for column in report.columns) and chance.random() < 0.3:
        style = replace(style, rules="grid")
    return _fair(style, report)


def _fair(style, report):
    """The style without what this report cannot show, or a careful reader could misread."""
    typed, boxed = style.rules == "typed", style.rules in ("grid", "open-grid")
    texts = [value for row in report.rows for value in row.values if isinstance(value, str)]
    kinds = {row.kind for row in report.rows}
    carries = any(row.forward for row in report.rows)
    flat = kinds == {"data", "total"} and carries and report.rows[-2].kind == "data"
    lines_apart = boxed or style.rules in ("rows", "zebra") or style.padding >= 0.5
    stacked = any("\n" in text for text in texts)
    dated = any(" " in cell.text and cell.answers[0][:1] == "d" for cell in _first_record(report))
    allowed = {
        "wrap": (lines_apart or not stacked or style.wrap == "figures-last")
        and not (typed and style.wrap == "centred")
        and not (report.is_statement and style.wrap == "figures-last"),
        "sections": "sections" in report.traits,
        "continued": "nested-sections" not in report.traits,
        "page_breaks": flat if style.page_breaks == "page-totals" else carries,
        "secrets": not report.is_statement and report.columns[report.label_column].wraps,
        "watermark": style.secrets != "white",
        "dark_heading": not typed,
        "header_once": style.columns != "refitted" and style.sections == "inline",
        "currency_apart": any(cell.currency for cell in _first_record(report)),
        "dot_leaders": report.is_statement and not boxed and report.label_column == 0,
        "labels_at_left": not report.is_statement and report.label_column > 0,
        "wrapped_dates": dated and style.wrap == "down",
        "wrapped_figures": boxed and style.wrap == "down" and not report.is_statement,
        "merged_cells": boxed and any(column.merges for column in report.columns),
        "split_rows": style.wrap == "down" and not (style.wrapped_dates or style.wrapped_figures),
        "lonely_last_row": not report.is_statement and len(report.rows) > 20,
        "side_panel": not style.stretched,
        "typed_bars": typed and style.gutter > 1.5,
    }
    style = replace(style, **{name: getattr(Style, name) for name, ok in allowed.items() if not ok})
    if style.wrapped_figures:
        style = replace(style, hanging=False, currency_apart=False)
    return replace(style, padding=max(style.padding, 0.25)) if lines_apart else style


def _first_record(report):
    return report.cells(next(row for row in report.rows if row.kind == "data"))


def random_drawing(chance, style):
    typed = style.font == "line-printer"
    turn = chance.choice([90, 180, 270]) if chance.random() < 0.2 else 0
    unembedded = ["rows"] * 2 * (style.font != "embedded")
    strings = "lines" if typed else chance.choice([*["cells"] * 4, "words", "letters", *unembedded])
    tagged = strings not in ("lines", "rows") and chance.random() < 0.18
    return Drawing(
        strings=strings,
        order=chance.choice(["reading"] * 5 + ["columns", "reversed", "shuffled"]),
        turn=turn,
        turned_by=chance.choice(["flag", "content", "mixed"]) if turn else "flag",
        origin=(-200, 350) if chance.random() < 0.1 else (0, 0),
        thin_fills=not typed and chance.random() < 0.35,
        double_strike=not typed and chance.random() < 0.12,
        ligatures=style.font == "embedded" and chance.random() < 0.5,
        tagged=tagged,
        in_form=not tagged and chance.random() < 0.1,
    )
