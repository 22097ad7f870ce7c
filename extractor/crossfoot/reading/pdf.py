"""An open PDF, inside a worker."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

import pypdfium2_raw as raw

from crossfoot.model import Box, Page
from crossfoot.reading import pdfium
from crossfoot.reading.characters import Characters
from crossfoot.reading.drawings import Drawings
from crossfoot.reading.frame import Frame, page_rect
from crossfoot.reading.messages import Open, Picture, Pose, Reading, Settings
from crossfoot.reading.objects import Objects
from crossfoot.reading.pdfium import PageError
from crossfoot.reading.refusals import unreadable_page
from crossfoot.reading.render import render
from crossfoot.reading.strings import Strings
from crossfoot.reading.words import make_words


class Pdf:
    def __init__(self, request: Open, still_busy: Callable[[], None]) -> None:
        self._request = request
        self._document = pdfium.open_document(request)
        self.page_count: int = raw.FPDF_GetPageCount(self._document)

    def close(self) -> None:
        raw.FPDF_CloseDocument(self._document)

    def read(self, number: int, settings: Settings) -> Reading:
        try:
            with pdfium.open_page(self._document, number) as page, pdfium.open_text(page) as text:
                rect = page_rect(page)
                objects = Objects(page, rect)
                frames = [Frame(rect, Pose(turns)) for turns in range(4)]
                pieces = Characters(text, Strings(objects)).pieces(frames)
                pieces = [p for p in pieces if not p.string.style.slanted]
                counts = Counter({raw.FPDFPage_GetRotation(page): 1})
                for piece in pieces:
                    counts[piece.string.style.turns] += len(piece.text)
                frame = frames[counts.most_common(1)[0][0]]
                result = Page(number, frame.width, frame.height)
                pieces = [p for p in pieces if p.string.style.turns == frame.pose.turns]
                result.words = make_words(pieces, settings.word_gap)
                Drawings(objects).put_on(result, frame)
                return Reading(result, frame.pose)
        except PageError as error:
            return unreadable_page(number, str(error))

    def draw(self, number: int, scale: float, pose: Pose | None) -> Picture:
        pose = pose or self.read(number, Settings(0.2, "never")).pose
        with pdfium.open_page(self._document, number) as page:
            return render(page, Frame(page_rect(page), pose), scale)

    def look_again(self, page: Page, pose: Pose, boxes: list[Box]) -> Reading:
        return Reading(page, pose)
