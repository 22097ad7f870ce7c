"""A PDF and those attached to it, as one run of pages."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from crossfoot.reading.pdfium import OpenError
from crossfoot.reading.process.messages import Draw, LookAgain, Open, PageResult, Picture, Settings
from crossfoot.reading.process.open_pdf import Pdf


class Bundle:
    def __init__(self, request: Open, still_busy: Callable[[], None]) -> None:
        outer = Pdf(request, still_busy)
        self._pdfs = [outer]
        self._ends = [outer.page_count]  # the last page of each
        for content in outer.attached():
            try:
                inner = Pdf(Open(None, content, request.password), still_busy, self.page_count)
            except OpenError:
                if outer.page_count > 1:
                    continue  # an enclosure, which need not keep the report from being read
                self.close()
                raise
            self._pdfs.append(inner)
            self._ends.append(self.page_count + inner.page_count)

    @property
    def page_count(self) -> int:
        return self._ends[-1]

    def close(self) -> None:
        for pdf in self._pdfs:
            pdf.close()

    def read(self, number: int, settings: Settings) -> PageResult:
        return self._holding(number).read(number, settings)

    def draw(self, request: Draw) -> Picture:
        return self._holding(request.number).draw(request)

    def look_again(self, request: LookAgain) -> PageResult:
        return self._holding(request.page.number).look_again(request)

    def _holding(self, number: int) -> Pdf:
        return self._pdfs[bisect_left(self._ends, number)]
