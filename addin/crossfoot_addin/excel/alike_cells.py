"""Which cells share a font and a fill, from a range in Excel's XML Spreadsheet format."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from crossfoot.sheets.books.book import Rect

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"

Cell = tuple[int, int]  # a row and a column


def alike_cells(markup: str, area: Rect) -> list[list[Cell]] | None:
    """Every cell of the area in one group. None if the markup is not of all its rows."""
    try:
        book = fromstring(markup)
    except ParseError:  # a cell may hold a character that XML may not
        return None
    table = book.find(f"{_SS}Worksheet/{_SS}Table")
    if table is None or table.get(f"{_SS}ExpandedRowCount") != str(len(area.rows)):
        return None
    looks = _looks(book)

    def look(element: Element | None) -> Hashable:
        return None if element is None else looks.get(element.get(f"{_SS}StyleID"))

    columns = dict(_numbered(table, "Column", "Span"))
    rows = dict(_numbered(table, "Row", "Span"))
    groups = defaultdict(list)
    for down, row in enumerate(area.rows, 1):
        cells = dict(_numbered(rows[down], "Cell", "MergeAcross")) if down in rows else {}
        for across, column in enumerate(area.columns, 1):
            cell = cells.get(across)
            if cell is not None and any(len(data) for data in cell.findall(f"{_SS}Data")):
                key: Hashable = row, column  # its letters have fonts of their own
            elif cell is None or f"{_SS}StyleID" not in cell.attrib:
                inherited = look(rows.get(down)), look(columns.get(across)), look(table)
                key = (*inherited, cell is None) if any(inherited) else None
            else:
                key = look(cell)
            groups[key].append((row, column))
    return list(groups.values())


def _looks(book: Element) -> dict[str | None, Hashable]:
    """By the style's name; None for one whose font and fill are the default's."""
    styles = {style.get(f"{_SS}ID"): style for style in book.iterfind(f"{_SS}Styles/{_SS}Style")}

    def part(name: str | None, tag: str) -> Hashable:
        if (found := styles[name].find(f"{_SS}{tag}")) is not None:
            return frozenset(found.items())
        parent = styles[name].get(f"{_SS}Parent", "Default")
        return part(parent, tag) if parent != name and parent in styles else None

    looks = {name: (part(name, "Font"), part(name, "Interior")) for name in styles}
    return {name: None if one == looks.get("Default") else one for name, one in looks.items()}


def _numbered(parent: Element, tag: str, span: str) -> Iterator[tuple[int, Element]]:
    """An element follows the last one unless it has an index, and may stand for several."""
    last = 0
    for element in parent.findall(f"{_SS}{tag}"):
        first = int(element.get(f"{_SS}Index", last + 1))
        last = first + int(element.get(f"{_SS}{span}", 0))
        for number in range(first, last + 1):
            yield number, element
