"""A sheet's charts, pictures and shapes, carried over as the bytes that they were saved in."""

from __future__ import annotations

import html
import posixpath
import re
from collections.abc import Callable, Iterator
from zipfile import ZipFile

from openpyxl.packaging.manifest import Manifest, Override, mimetypes
from openpyxl.packaging.relationship import RelationshipList, get_dependents
from openpyxl.xml.functions import tostring

from crossfoot.sheets.books.book import Rect, Shift

FIRST_PART_NUMBER = 1000  # above those that openpyxl gives to drawings of its own

_FORMULA = re.compile(r'(<(?:\w+:)?(?:f|sqref)(?: [^<>]*)?>|\btextlink=")([^<"]+)')
# What a chart last showed. Without it the chart is drawn afresh from its cells.
_CACHE = re.compile(r"<((?:\w+:)?(?:numCache|strCache|multiLvlStrCache))>.*?</\1>", re.DOTALL)
_ANCHOR = re.compile(r"<((?:\w+:)?(?:one|two)CellAnchor)\b(?![^>]*absolute).*?</\1>", re.DOTALL)


class Drawing:
    """A drawing part, and all the parts that it leads to."""

    def __init__(self, archive: ZipFile, manifest: Manifest, root: str) -> None:
        self.root = root
        self.parts: dict[str, bytes] = {}
        self._links: dict[str, RelationshipList] = {}
        self._types: dict[str, str] = {}
        by_part = {entry.PartName[1:]: entry.ContentType for entry in manifest.Override}
        by_ending = {entry.Extension.lower(): entry.ContentType for entry in manifest.Default}
        waiting = [root]
        while waiting:
            part = waiting.pop()
            self.parts[part] = archive.read(part)
            self._types[part] = by_part.get(part) or by_ending[part.rpartition(".")[2].lower()]
            if _links_path(part) in archive.namelist():
                links = self._links[part] = get_dependents(archive, _links_path(part))
                inside = (link.Target for link in links if link.TargetMode != "External")
                waiting += (target for target in inside if target not in self.parts)

    def formulas(self) -> Iterator[str]:
        for _, xml in self._markup():
            yield from (html.unescape(match[2]) for match in _FORMULA.finditer(xml))

    def change_formulas(self, how: Callable[[str], str]) -> None:
        for part, xml in self._markup():
            changed = _FORMULA.sub(
                lambda match: match[1] + html.escape(how(html.unescape(match[2])), quote=False), xml
            )
            if changed != xml:
                self.parts[part] = _CACHE.sub("", changed).encode()

    def shift(self, shift: Shift) -> None:
        """What stands past the shift moves with its top left cell, and keeps its size."""

        def moved(anchor: re.Match[str]) -> str:
            row, column = (int(_marks(anchor[0], tag)[0][2]) + 1 for tag in ("row", "col"))
            reach = Rect(1, column, row, column) if shift.vertical else Rect(row, 1, row, column)
            after = shift.moved_area(reach) or reach
            by = after.bottom - row + after.right - column
            xml = anchor[0]
            for mark in reversed(_marks(xml, "row" if shift.vertical else "col")):
                xml = f"{xml[: mark.start(2)]}{int(mark[2]) + by}{xml[mark.end(2) :]}"
            return xml

        self.parts[self.root] = _ANCHOR.sub(moved, self.parts[self.root].decode()).encode()

    def write(self, archive: ZipFile, manifest: Manifest) -> str:
        """Adds the parts under names of their own, and gives the first one's."""
        names = {}
        for number, part in enumerate(self.parts, FIRST_PART_NUMBER + len(archive.namelist())):
            stem, ending = posixpath.splitext(part)
            names[part] = f"{stem.rstrip('0123456789')}{number}{ending}"
        for part, name in names.items():
            archive.writestr(name, self.parts[part])
            manifest.Override.append(Override(f"/{name}", self._types[part]))
            if not name.endswith(".xml"):  # openpyxl fails on a kind of picture that it never met
                mimetypes.add_type(self._types[part], posixpath.splitext(name)[1])
            if links := self._links.get(part):
                tree = links.to_tree()
                for link in tree:
                    if link.get("TargetMode") != "External":
                        link.set("Target", f"/{names[link.attrib['Target']]}")
                archive.writestr(_links_path(name), tostring(tree))
        return f"/{names[self.root]}"

    def _markup(self) -> list[tuple[str, str]]:
        return [(part, data.decode()) for part, data in self.parts.items() if part.endswith(".xml")]


def _links_path(part: str) -> str:
    folder, name = posixpath.split(part)
    return f"{folder}/_rels/{name}.rels"


def _marks(anchor: str, tag: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(<(?:\w+:)?{tag}>)(\d+)", anchor))
