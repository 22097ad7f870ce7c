"""An open PDF, inside a worker: each page read from its text, its picture or both."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pypdfium2_raw as raw

from crossfoot.model import Box, Page
from crossfoot.reading import pdfium, triage
from crossfoot.reading.characters import Characters
from crossfoot.reading.drawings import Drawings
from crossfoot.reading.frame import Frame, area
from crossfoot.reading.messages import Draw, LookAgain, Open, Picture, Pose, Reading, Settings
from crossfoot.reading.objects import Objects
from crossfoot.reading.pdfium import PageError, page_rect
from crossfoot.reading.refusals import unreadable_page
from crossfoot.reading.render import render
from crossfoot.reading.strings import Strings
from crossfoot.reading.tags import Tags
from crossfoot.reading.text import Text
from crossfoot.reading.visibility import Visibility

_TEXT_ONLY = Settings(word_gap=0.2, ocr="never")


class Pdf:
    def __init__(self, request: Open, still_busy: Callable[[], None]) -> None:
        self._request = request
        self._document = pdfium.open_document(request)
        self.page_count: int = raw.FPDF_GetPageCount(self._document)
        self._still_busy = still_busy
        self._tags = Tags(self._document)
        self._visibility = Visibility()

    def close(self) -> None:
        raw.FPDF_CloseDocument(self._document)

    def read(self, number: int, settings: Settings) -> Reading:
        try:
            with pdfium.open_page(self._document, number) as page:
                return self._read(page, number, settings)
        except PageError as error:
            return unreadable_page(number, str(error))

    def draw(self, request: Draw) -> Picture:
        pose = request.pose or self.read(request.number, _TEXT_ONLY).pose
        with pdfium.open_page(self._document, request.number) as page:
            return render(page, Frame(page_rect(page), pose), request.scale, grey=request.grey)

    def look_again(self, request: LookAgain) -> Reading:
        from crossfoot.reading.ocr.scan import FINE_SCALE, Scan

        with pdfium.open_page(self._document, request.page.number) as page:
            frame = Frame(page_rect(page), request.pose)
            scan = Scan(page, frame, self._still_busy, scale=FINE_SCALE, upright=True)
        return Reading(scan.look_again(request.page, request.boxes), request.pose)

    def _read(self, page: Any, number: int, settings: Settings) -> Reading:
        rect = page_rect(page)
        if not area(rect):
            raise PageError("it has no size")
        frames = [Frame(rect, Pose(turns)) for turns in range(4)]
        objects = Objects(page, rect)
        strings, drawings = Strings(objects), Drawings(objects)
        self._tags.put_on(strings.by_address.values(), page)
        with pdfium.open_text(page) as text_page:
            characters = Characters(text_page, strings, frames)
            pieces = characters.pieces()
            strings.find_copies({piece.string for piece in pieces})
            text = Text(pieces, page, characters, drawings.fills, self._visibility)
            frame = frames[text.turns]
            result = Page(number, frame.width, frame.height)
            text.put_on(result, frame, settings.word_gap)
            if settings.ocr == "always" or triage.is_scan(drawings, frame, result.words):
                if scanned := self._read_scan(page, number, text, frame, settings):
                    return scanned
            text.list_hidden(result, frame, settings.word_gap)
        drawings.put_on(result, frame)
        return Reading(result, frame.pose)

    def _read_scan(self, page, number, text, frame, settings):
        if settings.ocr == "never":
            return None
        from crossfoot.reading.ocr.scan import Scan

        scan = Scan(page, frame, self._still_busy)
        result = Page(number, scan.frame.width, scan.frame.height)
        scan.put_on(result)
        return Reading(result, scan.frame.pose)
