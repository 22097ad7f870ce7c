"""A document that a program has opened with pdfplumber, or some of its pages, cropped or not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from pdfplumber.page import DerivedPage
from pdfplumber.page import Page as PlumberPage
from pdfplumber.pdf import PDF

from crossfoot.boxes import holds, touch
from crossfoot.errors import CrossfootError
from crossfoot.model import Box, Page, Progress, Rule
from crossfoot.reading.document import Document
from crossfoot.reading.page_frame import PageFrame
from crossfoot.reading.process.messages import Pose
from crossfoot.recipe import Recipe


class PlumberDocument(Document):
    """The file is read afresh, as any other is. Of a cropped page only the crop is kept."""

    def __init__(
        self, source: PDF | PlumberPage | Sequence[PlumberPage], password: str | None
    ) -> None:
        pages = _pages_of(source)
        self.numbers = sorted({page.page_number for page in pages})
        if len(self.numbers) < len(pages):
            raise CrossfootError("A page is given twice; give its parts one at a time.")
        self._crops = {page.page_number: page for page in pages if _is_cropped(page)}
        pdf = pages[0].pdf
        super().__init__(_content(pdf), password or pdf.password)
        self.name = pdf.path.name if pdf.path else self.name

    def iter_pages(
        self, numbers: Sequence[int], recipe: Recipe, progress: Progress | None = None
    ) -> Iterator[Page]:
        for page in super().iter_pages(numbers, recipe, progress):
            crop = self._crops.get(page.number)
            yield _within(page, _upright(crop, self._poses[page.number])) if crop else page


def _pages_of(source: object) -> list[PlumberPage]:
    found = source.pages if isinstance(source, PDF) else source
    given = found if isinstance(found, Sequence) else [found]
    pages = [page for page in given if isinstance(page, PlumberPage)]
    if not pages or len(pages) < len(given):
        raise CrossfootError("Give a PDF's path or bytes, or a pdfplumber document or its pages.")
    if any(page.pdf is not pages[0].pdf for page in pages):
        raise CrossfootError("The pages are from different documents; give them one at a time.")
    return pages


def _is_cropped(page: PlumberPage) -> bool:
    if not isinstance(page, DerivedPage):
        return False
    parent = page.parent_page
    if page.bbox == parent.bbox and len(page.chars) != len(parent.chars):
        raise CrossfootError("A filtered page cannot be read; give the page whole, or cropped.")
    return _is_cropped(parent) or page.bbox != parent.bbox


def _content(pdf: PDF) -> bytes:
    if pdf.stream.closed:
        raise CrossfootError("The pdfplumber document has been closed; open it again.")
    place = pdf.stream.tell()
    pdf.stream.seek(0)
    content = pdf.stream.read()
    pdf.stream.seek(place)
    return content


def _upright(crop: PlumberPage, pose: Pose) -> Box:
    """pdfplumber measures the page as a viewer shows it, which may not be upright."""
    left, top, right, bottom = crop.cropbox
    further = Pose((pose.turns - crop.rotation // 90) % 4, pose.skew)
    x0, y0, x1, y1 = crop.bbox
    return Box(*PageFrame((left, -bottom, right, -top), further).place((x0, -y1, x1, -y0)))


def _within(page: Page, box: Box) -> Page:
    return replace(
        page,
        words=[word for word in page.words if holds(box, word)],
        turned=[word for word in page.turned if holds(box, word)],
        across=_clipped(page.across, (box.top, box.bottom), (box.x0, box.x1)),
        down=_clipped(page.down, (box.x0, box.x1), (box.top, box.bottom)),
        shades=[shade for shade in page.shades if touch(box, shade)],
        dropped=[each for each in page.dropped if each.box and touch(box, each.box)],
    )


def _clipped(rules: list[Rule], at: tuple[float, float], along: tuple[float, float]) -> list[Rule]:
    cut = (Rule(rule.at, max(rule.start, along[0]), min(rule.end, along[1])) for rule in rules)
    return [rule for rule in cut if at[0] <= rule.at <= at[1] and rule.start < rule.end]
