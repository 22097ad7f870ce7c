"""A report and a style in, pages of marks out."""

from tests.generator.marks import Page
from tests.generator.measuring import Measure
from tests.generator.paging import Pager
from tests.generator.surroundings import Surroundings
from tests.generator.tabling import TablePainter

TOP, FOOT = 92, 48


def typeset(report, style):
    """The pages, the rows that a right reading keeps, and the style as fitted to the paper."""
    measure = Measure(report, style)
    around, (width, height) = Surroundings(measure), measure.paper
    above, y = around.block(style.above, TOP)
    summary, y = around.block("summary", y)
    pager = Pager(measure, y, TOP, (height - FOOT) * style.page_length)

    pages = [
        Page(width, height, TablePainter(measure, leaf, index).marks)
        for index, leaf in enumerate(pager.leaves)
    ]
    pages[0].marks[:0] = above + summary
    if style.side_panel:
        pages[0].marks += around.side_panel(y)
    below, end = around.block(style.below, max(pager.y, y + 6 * style.pitch) + 2 * style.pitch)
    if below and end > height - FOOT:
        pages.append(Page(width, height))
        below, _ = around.block(style.below, TOP)
    pages[-1].marks += below
    for number, page in enumerate(pages, 1):
        page.marks[:0] = around.furniture(number, len(pages))

    rows = list(report.rows)
    if pager.last_page_total:
        rows.insert(-1, pager.last_page_total)
    return pages, rows, measure.style
