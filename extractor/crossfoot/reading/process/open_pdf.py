"""An open PDF, inside a worker: each page read from its text, its picture or both.

OCR is imported only where it is used, as its libraries take longer to load than most files to read.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from operator import attrgetter
from typing import Any

import pypdfium2_raw as raw
from msgspec.structs import replace

from crossfoot.model import Page
from crossfoot.reading import pdfium
from crossfoot.reading.annotations import Annotations
from crossfoot.reading.attachments import attached_pdfs
from crossfoot.reading.graphics.drawings import Drawings
from crossfoot.reading.graphics.objects import Objects
from crossfoot.reading.graphics.render import render
from crossfoot.reading.page_frame import PageFrame, Rect
from crossfoot.reading.pdfium import PageError, page_rect
from crossfoot.reading.process import triage
from crossfoot.reading.process.messages import (
    Draw,
    LookAgain,
    Open,
    PageResult,
    Picture,
    Pose,
    Settings,
)
from crossfoot.reading.process.pictured_headings import heading_places, headings_among, with_margin
from crossfoot.reading.process.refusals import unreadable_page
from crossfoot.reading.text.characters import Characters, Piece, by_style
from crossfoot.reading.text.damaged_fonts import Damage, Glyph
from crossfoot.reading.text.page_text import PageText
from crossfoot.reading.text.strings import Strings, TextStyle, undrawn
from crossfoot.reading.text.struck_out import drop_struck_out
from crossfoot.reading.text.tags import Tags
from crossfoot.reading.text.visibility import Visibility
from crossfoot.reading.text.watermarks import stamp_styles

UNPROVED = "This comes from the scanner's own reading, which has not been checked as OCR is off."

_TEXT_ONLY = Settings(word_gap=0.2, ocr="never")


class Pdf:
    def __init__(
        self, request: Open, still_busy: Callable[[], None], pages_before: int = 0
    ) -> None:
        """The pages of an attached PDF are numbered on from `pages_before`."""
        self._pages_before = pages_before
        self._request = request  # PDFium reads from its content
        self._document = pdfium.open_document(request)
        self.page_count: int = raw.FPDF_GetPageCount(self._document)
        self._still_busy = still_busy
        self._tags = Tags(self._document)
        self._visibility = Visibility()
        self._damage = Damage()
        self._annotations: dict[int, Annotations] = {}
        self._headings: dict[tuple[Rect, bytes], Page] = {}  # each page may have the same picture

    def close(self) -> None:
        raw.FPDF_CloseDocument(self._document)

    def attached(self) -> list[bytes]:
        return attached_pdfs(self._document)

    def read(self, number: int, settings: Settings) -> PageResult:
        try:
            with ExitStack() as opened:
                page = opened.enter_context(self._open_page(number))
                return self._read(page, number, settings, opened)
        except PageError as error:
            return unreadable_page(number, str(error))

    def draw(self, request: Draw) -> Picture:
        pose = request.pose or self.read(request.number, _TEXT_ONLY).pose
        with self._open_page(request.number) as page:
            return render(page, PageFrame(page_rect(page), pose), request.scale, grey=request.grey)

    def look_again(self, request: LookAgain) -> PageResult:
        from crossfoot.reading.ocr.scan import FINE_SCALE, Scan

        with self._open_page(request.page.number) as page:
            frame = PageFrame(page_rect(page), request.pose)
            scan = Scan(page, frame, self._still_busy, scale=FINE_SCALE, upright=True)
        return PageResult(scan.look_again(request.page, request.boxes), request.pose)

    def _open_page(self, number: int) -> AbstractContextManager[Any]:
        return pdfium.open_page(self._document, number - self._pages_before, self._annotations)

    def _read(self, page: Any, number: int, settings: Settings, opened: ExitStack) -> PageResult:
        rect = page_rect(page)
        frames = [PageFrame(rect, Pose(turns)) for turns in range(4)]
        objects = Objects(page, rect)
        annotations = self._annotations[number - self._pages_before]
        strings, drawings = Strings(objects), Drawings(objects, annotations.highlights)
        flagged = raw.FPDFPage_GetRotation(page)
        if settings.ocr == "always":
            return self._read_scan(page, number, frames[flagged], None)
        self._tags.put_on(strings.by_address.values(), page)

        def read_text() -> PageText:
            characters = Characters(opened.enter_context(pdfium.open_text(page)), strings, frames)
            pieces, groups = self._pieces(page, characters, strings, settings)
            split = partial(self._visibility.split, page, characters, drawings.fills)
            stamps = stamp_styles(groups, annotations, objects.last_form) if groups else set()
            fills, gap = drawings.fills, settings.word_gap
            return PageText(pieces, groups, characters, fills, split, gap, stamps)

        text = read_text()
        if hidden := text.hidden_strings():
            # PDFium skips a glyph that repeats one in the same place, even one that is covered.
            with undrawn(hidden):
                first, text = text, read_text()
            text.add_hidden(first, hidden)
        frame = frames[text.turns(flagged)]
        result = Page(number, frame.width, frame.height)
        text.put_on(result, frame)
        illegible = self._damage.unsolved and triage.is_illegible(result.words)
        if settings.ocr == "auto" and (illegible or self._damage.loses_glyphs(strings.styles)):
            return self._read_scan(page, number, frame, None)
        if drawings.pictures or drawings.curved_fills:
            with undrawn(strings.by_address.values()):
                if triage.is_scan(page, drawings, frame, result.words):
                    if settings.ocr == "never":
                        return _read_layer(
                            page, number, frames[text.turns(flagged, of_hidden=True)], text
                        )
                    return self._read_scan(page, number, frame, text)
                if settings.ocr == "auto":
                    self._read_insets(page, result, frame, drawings)
                    self._read_headings(page, result, frame, drawings)
        text.list_hidden(result, frame)
        drawings.put_on(result, frame)
        text.remove_stamp_borders(result, frame, annotations.stamps + annotations.typed)
        if not result.scanned:
            drop_struck_out(result)
        return PageResult(result, frame.pose)

    def _pieces(
        self, page: Any, characters: Characters, strings: Strings, settings: Settings
    ) -> tuple[list[Piece], dict[TextStyle, list[Piece]]]:
        pieces = characters.pieces()
        groups = by_style(pieces)
        characters.mend_sizes(groups)
        reader = None if settings.ocr == "never" else partial(self._read_glyphs, page, characters)
        if spellings := self._damage.spellings(groups, characters, reader):
            characters.respell(spellings)
            pieces = characters.pieces()
            groups = by_style(pieces)
        strings.find_copies({piece.string for piece in pieces})
        return pieces, groups

    def _read_glyphs(
        self, page: Any, characters: Characters, glyphs: dict[int, Glyph], wanted: set[Glyph]
    ) -> dict[Glyph, str]:
        from crossfoot.reading.ocr.glyphs import read_glyphs

        return read_glyphs(page, characters, self._still_busy, glyphs, wanted)

    def _read_scan(
        self, page: Any, number: int, frame: PageFrame, text: PageText | None
    ) -> PageResult:
        from crossfoot.reading.ocr.scan import Scan

        scan = Scan(page, frame, self._still_busy)
        frame = scan.frame
        result = Page(number, frame.width, frame.height)
        if text:
            text.put_on(result, frame)
        scan.put_on(result, text.hidden_words(frame) if text else [])
        return PageResult(result, frame.pose)

    def _read_insets(self, page: Any, result: Page, frame: PageFrame, drawings: Drawings) -> None:
        for part in triage.insets(page, drawings, frame, result.words):
            from crossfoot.reading.ocr.scan import Scan

            scan = Scan(page, frame, self._still_busy, part=part, upright=True)
            if scan.has_rows:
                scan.put_on(result)
                drawings.forget_pictures(part, frame)

    def _read_headings(self, page: Any, result: Page, frame: PageFrame, drawings: Drawings) -> None:
        for part in list(heading_places(result.words, drawings.artwork(frame))):
            dark = triage.glance(page, frame, part)
            if not triage.has_headings(dark):
                continue
            if (key := (part, dark.pixels)) not in self._headings:
                from crossfoot.reading.ocr.scan import Scan

                self._headings[key] = Page(result.number, frame.width, frame.height)
                scan = Scan(page, frame, self._still_busy, part=with_margin(part), upright=True)
                scan.put_on(self._headings[key])
            read = self._headings[key]
            if words := headings_among(read.words):
                result.words = sorted(result.words + words, key=attrgetter("bottom", "x0"))
                result.shades += read.shades
                drawings.forget_pictures(with_margin(part), frame)


def _read_layer(page: Any, number: int, frame: PageFrame, text: PageText) -> PageResult:
    """A scan with OCR switched off has only what the scanner made of it."""
    words = triage.over_print(page, frame, text.hidden_words(frame))
    if not words:
        problem = f"Page {number} is a picture, and OCR is switched off."
        return PageResult(Page(number, frame.width, frame.height, problem=problem), frame.pose)
    words = [replace(w, doubt=UNPROVED) if any(map(str.isdigit, w.text)) else w for w in words]
    return PageResult(Page(number, frame.width, frame.height, words, scanned=True), frame.pose)
