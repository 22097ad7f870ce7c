"""Printing the sample reports. The same figures always give the same bytes."""

from __future__ import annotations

import io
import random
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.colors import HexColor, black
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = A4
LEFT, RIGHT = 46.0, WIDTH - 46.0
INK, FAINT, TINT = HexColor("#1F3A5F"), HexColor("#777777"), HexColor("#E9EFF6")
SCAN_DPI = 200
SCAN_SKEW_DEGREES = 0.8


class Stop(NamedTuple):
    """Where a column's text starts or, for figures, ends."""

    x: float
    right: bool = False


class Paper:
    """A4 pages, measured in points from the top left."""

    def __init__(self, title: str) -> None:
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, pagesize=A4, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("Crossfoot")

    def text(self, stop: Stop, y: float, text: str, size: float = 9, *, bold: bool = False) -> None:
        self._canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
        draw = self._canvas.drawRightString if stop.right else self._canvas.drawString
        draw(stop.x, HEIGHT - y, text)

    def row(
        self, stops: Sequence[Stop], y: float, texts: Sequence[str], *, bold: bool = False
    ) -> None:
        for stop, text in zip(stops, texts, strict=True):
            if text:
                self.text(stop, y, text, bold=bold)

    def line(self, x0: float, y0: float, x1: float, y1: float) -> None:
        self._canvas.setStrokeColor(FAINT)
        self._canvas.setLineWidth(0.5)
        self._canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    def shade(self, x0: float, top: float, x1: float, bottom: float) -> None:
        self._canvas.setFillColor(TINT)
        self._canvas.rect(x0, HEIGHT - bottom, x1 - x0, bottom - top, stroke=0, fill=1)
        self._canvas.setFillColor(black)

    def letterhead(self, name: str) -> None:
        self._canvas.setFillColor(INK)
        self.text(Stop(LEFT), 62, name, 18, bold=True)
        self._canvas.setFillColor(black)

    def end_page(self, number: int, count: int) -> None:
        self._canvas.setFillColor(FAINT)
        self.text(Stop(LEFT), HEIGHT - 36, "A sample. Every name and figure is invented.", 7.5)
        self.text(Stop(RIGHT, right=True), HEIGHT - 36, f"Page {number} of {count}", 7.5)
        self._canvas.showPage()

    def picture_page(self, jpeg: io.BytesIO) -> None:
        self._canvas.drawImage(ImageReader(jpeg), 0, 0, WIDTH, HEIGHT)
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()


def amount(chance: random.Random, low: float, high: float) -> Decimal:
    return Decimal(chance.randint(round(low * 100), round(high * 100))).scaleb(-2)


def scanned(pdf: bytes, title: str) -> bytes:
    """The same pages as slightly crooked pictures, with no text."""
    paper = Paper(title)
    for page in pypdfium2.PdfDocument(pdf):
        picture = page.render(SCAN_DPI / 72, grayscale=True).to_pil()
        picture = picture.rotate(SCAN_SKEW_DEGREES, Image.Resampling.BICUBIC, fillcolor=255)
        jpeg = io.BytesIO()
        picture.filter(ImageFilter.GaussianBlur(0.5)).save(jpeg, "JPEG", quality=50)
        paper.picture_page(jpeg)
    return paper.finish()
