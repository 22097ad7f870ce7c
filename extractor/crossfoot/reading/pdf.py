"""An open PDF, inside a worker."""

from __future__ import annotations

from collections.abc import Callable

import pypdfium2_raw as raw

from crossfoot.model import Box, Page
from crossfoot.reading import pdfium
from crossfoot.reading.characters import Characters
from crossfoot.reading.drawings import Drawings
from crossfoot.reading.frame import Frame
from crossfoot.reading.messages import Draw, Open, Picture, Pose, Reading, Settings
from crossfoot.reading.objects import Objects
from crossfoot.reading.pdfium import PageError, page_rect
from crossfoot.reading.refusals import unreadable_page
from crossfoot.reading.render import render
from crossfoot.reading.strings import Strings
from crossfoot.reading.tags import Tags
from crossfoot.reading.text import Text
from crossfoot.reading.visibility import Visibility


class Pdf:
    def __init__(self, request: Open, still_busy: Callable[[], None]) -> None:
        self._request = request
        self._document = pdfium.open_document(request)
        self.page_count: int = raw.FPDF_GetPageCount(self._document)
        self._tags = Tags(self._document)
        self._visibility = Visibility()

    def close(self) -> None:
        raw.FPDF_CloseDocument(self._document)

    def read(self, number: int, settings: Settings) -> Reading:
        try:
            with pdfium.open_page(self._document, number) as page, pdfium.open_text(page) as text:
                rect = page_rect(page)
                objects = Objects(page, rect)
                frames = [Frame(rect, Pose(turns)) for turns in range(4)]
                strings, drawings = Strings(objects), Drawings(objects)
                characters = Characters(text, strings, frames)
                pieces = characters.pieces()
                strings.find_copies({piece.string for piece in pieces})
                self._tags.put_on(strings.by_address.values(), page)
                own = Text(pieces, page, characters, drawings.fills, self._visibility)
                frame = frames[own.turns]
                result = Page(number, frame.width, frame.height)
                own.put_on(result, frame, settings.word_gap)
                own.list_hidden(result, frame, settings.word_gap)
                drawings.put_on(result, frame)
                return Reading(result, frame.pose)
        except PageError as error:
            return unreadable_page(number, str(error))

    def draw(self, request: Draw) -> Picture:
        pose = request.pose or self.read(request.number, Settings(0.2, "never")).pose
        with pdfium.open_page(self._document, request.number) as page:
            return render(page, Frame(page_rect(page), pose), request.scale, grey=request.grey)

    def look_again(self, page: Page, pose: Pose, boxes: list[Box]) -> Reading:
        return Reading(page, pose)
