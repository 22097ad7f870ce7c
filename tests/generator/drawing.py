"""Pages of marks in, a PDF out."""

import io
import random
import re
from collections import defaultdict
from dataclasses import replace
from itertools import count

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas

from tests.generator.marks import Fill, Line, Text

RULE_WIDTH = 0.5
ORDERS = {
    "reading": lambda texts: texts,
    "columns": lambda texts: sorted(texts, key=lambda text: (text.x // 40, text.y)),
    "reversed": lambda texts: texts[::-1],
    "shuffled": lambda texts: random.Random(0).sample(texts, len(texts)),
}


def draw(pages, style, drawing):
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)
    tags = []
    for index, page in enumerate(pages):
        means = drawing.turned_by
        if means == "mixed":
            means = ("flag", "nothing", "content")[index % 3]
        turn = drawing.turn * (means != "nothing")
        box = _place(canvas, page, drawing, turn)
        if drawing.in_form:
            canvas.beginForm(f"page{index}", 0, -page.height, page.width, 0)
        tags.append(_paint(canvas, page, style, drawing))
        if drawing.in_form:
            canvas.endForm()
            canvas.doForm(f"page{index}")
        canvas.showPage()
        # ReportLab has no call for a page box that starts off the origin.
        made = canvas._doc.Pages.pages[-1]
        made.MediaBox, made.Rotate = PDFArray(box), turn * (means == "flag")
    if drawing.tagged:
        _add_tag_tree(canvas._doc, tags)
    canvas.save()
    return file.getvalue()


def _place(canvas, page, drawing, turn):
    """Put the origin at the page's top left corner, and return the page's box."""
    (left, bottom), (right, down) = drawing.origin, drawing.shift
    width, height = page.width * drawing.scale + right, page.height * drawing.scale + down
    across, up = (height, width) if turn % 180 else (width, height)
    canvas.translate(left + across / 2, bottom + up / 2)
    canvas.rotate(turn)
    canvas.translate(right - width / 2, height / 2 - down)
    canvas.scale(drawing.scale, drawing.scale)
    return [left, bottom, left + across, bottom + up]


def _paint(canvas, page, style, drawing):
    """Draw the page, and return the marked content of each cell, by row and column."""
    fills = [mark for mark in page.marks if isinstance(mark, Fill)]
    texts = [mark for mark in page.marks if isinstance(mark, Text)]
    watermarks = [text for text in texts if 0 < text.grey < 1]  # they lie under all other text
    texts = [text for text in texts if not 0 < text.grey < 1]
    for fill in fills:
        if not fill.covers:
            _fill(canvas, fill)
    for text in watermarks:
        _write(canvas, text, style, replace(drawing, strings="cells", double_strike=False))
    canvas.setLineWidth(RULE_WIDTH)
    for line in (mark for mark in page.marks if isinstance(mark, Line)):
        _rule(canvas, line, drawing, fills)

    cells = defaultdict(lambda: defaultdict(list))
    if drawing.strings == "lines":
        texts = _whole_lines(texts, style)
    if drawing.strings == "rows":
        texts = _write_rows(canvas, texts, style)
    numbers = count()
    for text in ORDERS[drawing.order](texts):
        if tagged := drawing.tagged and text.cell:
            number = next(numbers)
            canvas.addLiteral(f"/P <</MCID {number}>> BDC")
            cells[text.cell[0]][text.cell[1]].append(number)
        _write(canvas, text, style, drawing)
        if tagged:
            canvas.addLiteral("EMC")
    for fill in fills:
        if fill.covers:
            _fill(canvas, fill)
    return cells


def _fill(canvas, fill):
    canvas.setFillGray(fill.grey)
    canvas.rect(fill.x0, -fill.y1, fill.x1 - fill.x0, fill.y1 - fill.y0, stroke=0, fill=1)


def _rule(canvas, line, drawing, fills):
    """A rule inside a dark heading is white."""
    middle = (line.y0 + line.y1) / 2
    grey = float(any(f.grey < 0.3 and not f.covers and f.y0 < middle < f.y1 for f in fills))
    if drawing.thin_fills:
        half = RULE_WIDTH / 2
        _fill(canvas, Fill(line.x0 - half, line.y0 - half, line.x1 + half, line.y1 + half, grey))
    else:
        canvas.setStrokeGray(grey)
        canvas.line(line.x0, -line.y0, line.x1, -line.y1)


def _write(canvas, text, style, drawing):
    x, y, apart = text.x, -text.y, text.angle or text.clipped
    if apart:
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(text.angle)
        x = y = 0
    if text.clipped:
        window = canvas.beginPath()
        window.rect(-8, 0, 4, 4)
        canvas.clipPath(window, stroke=0)
    struck = text.bold and drawing.double_strike
    face = style.face(text.bold and not struck)
    printed = text.text.replace("fi", "ﬁ").replace("fl", "ﬂ") if drawing.ligatures else text.text
    pattern = {"words": r"[^ ]+", "letters": r"[^ ]"}.get(drawing.strings, r".+")
    for offset in (0, 0.3)[: 1 + struck]:
        pen = canvas.beginText()
        pen.setFont(face, text.size)
        pen.setFillGray(text.grey)
        for piece in re.finditer(pattern, printed):
            before = canvas.stringWidth(printed[: piece.start()], face, text.size)
            pen.setTextOrigin(x + offset + before, y)
            pen.textLine(piece[0])
        canvas.drawText(pen)
    if apart:
        canvas.restoreState()


def _write_rows(canvas, texts, style):
    """One operator for each line of plain text, the gaps being kerning. Returns the other texts."""
    lines, others = defaultdict(list), []
    for text in texts:
        is_plain = _is_ordinary(text, style) and not text.bold and "−" not in text.text
        (lines[text.y] if is_plain else others).append(text)
    canvas.setFont(style.face(False), style.size)
    canvas.setFillGray(0)
    for y, line in lines.items():
        pen, parts = 0, []
        for text in sorted(line, key=lambda text: text.x):
            kerning = (pen - text.x) * 1000 / style.size
            parts.append(f"{kerning:.1f} <{text.text.encode('cp1252').hex()}>")
            pen = text.x + style.width(text.text)
        canvas.addLiteral(f"BT 0 {-y:.3f} Td [{' '.join(parts)}] TJ ET")
    return others


def _is_ordinary(text, style):
    return text.size == style.size and not (text.angle or text.grey or text.clipped)


def _whole_lines(texts, style):
    """One string for each line, padded with spaces, as a line printer sends it."""
    letter, lines, others = style.width(" "), defaultdict(list), []
    for text in texts:
        (lines[round(text.y, 1)] if _is_ordinary(text, style) else others).append(text)
    start = min(text.x for line in lines.values() for text in line)
    for y, line in lines.items():
        typed = ""
        for text in sorted(line, key=lambda text: text.x):
            typed = typed.ljust(int((text.x - start) / letter + 0.25)) + text.text
        others.append(Text(start, y, typed, style.size))
    return others


def _add_tag_tree(document, tags):
    """One Table for each page; ReportLab writes no tags of its own."""

    def element(role, parent, **more):
        entries = {"S": PDFName(role), "P": document.Reference(parent), "K": PDFArray([])} | more
        made = PDFDictionary(entries)
        parent["K"].sequence.append(document.Reference(made))
        return made

    root = PDFDictionary({"Type": PDFName("StructTreeRoot"), "K": PDFArray([])})
    whole, parents = element("Document", root), []
    for number, (page, rows) in enumerate(zip(document.Pages.pages, tags, strict=True)):
        table, owners = element("Table", whole), {}
        for _, cells in sorted(rows.items()):
            row = element("TR", table)
            for column in range(max(cells) + 1):
                cell = element("TD", row, Pg=document.Reference(page), K=PDFArray(cells[column]))
                owners |= dict.fromkeys(cells[column], document.Reference(cell))
        page.__NoDefault__ = [*page.__NoDefault__, "StructParents"]
        page.StructParents = number
        parents += [number, PDFArray([owners[mark] for mark in sorted(owners)])]
    root["ParentTree"] = PDFDictionary({"Nums": PDFArray(parents)})
    document.Catalog.StructTreeRoot = document.Reference(root)
    document.Catalog.MarkInfo = PDFDictionary({"Marked": "true"})
