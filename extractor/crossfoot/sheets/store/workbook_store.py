"""A workbook's imports and steps of undo: its hidden sheet, and the private copies it names."""

from __future__ import annotations

import base64
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.recipe import sealed
from crossfoot.sheets.books.book import Book, Spot, TableInfo
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.discretion import summarised
from crossfoot.sheets.content.sheet_content import Content
from crossfoot.sheets.import_on_sheet import survey
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.shared_lines import SharedLines, linked_table
from crossfoot.sheets.store import packing, private_copies
from crossfoot.sheets.store.hidden_sheet import Earlier, HiddenSheet, Import, damaged
from crossfoot.sheets.store.rebuilding import rebuilt
from crossfoot.sheets.store.skeleton import Skeleton, skeleton_of, without_values

MOST_STEPS = 12


class Store:
    """Imports go by the names that their Tables have now. Nothing is written until `save`."""

    def __init__(self, book: Book) -> None:
        self.shared = SharedLines()
        self._book, self._hidden = book, HiddenSheet(book)
        self._texts = self._hidden.texts
        self._tables = {table.name: table for table in book.tables()}
        self._new_copies: dict[str, bytes] = {}
        self._rebuilt: dict[str, tuple[Import, Content]] = {}
        self._steps = {  # oldest first; from each Table's name to the one that it had then
            token: packing.decoded(self._texts.pop(("step", token)), dict[str, str])
            for token in self._stored("step")
        }
        self._deleted: list[str] = []
        self._of_format_1 = set(self._stored("import") if self._hidden.version == 1 else ())
        self._take_undo_of_format_1()
        self._follow_tables()

    def names(self) -> list[str]:
        return [name for name in self._stored("import") if name in self._tables]

    def entry(self, name: str) -> Import:
        entry = self._bare_entry(name)
        if name in self._of_format_1:
            return _read_as_then(entry)
        if data := self._copy(name, "import"):
            whole = packing.checked(packing.expanded(data, Import))
            return replace(whole, name=name, sheet=entry.sheet)
        return self._from_sheet(name)[0] if self._tables[name].has_headings else entry

    def content(self, name: str) -> Content:
        return self._as_written(name) or self._from_sheet(name)[1]

    def put(self, entry: Import, placement: Placement) -> None:
        """Also renews the import's lines on the shared sheets."""
        name, token = entry.name, private_copies.new_token()
        entry = replace(entry, recipe=sealed(entry.recipe), sheet="")
        self._new_copies[f"{token}.import"] = packing.compressed(entry)
        self._new_copies[f"{token}.cells"] = packing.compressed(
            packing.pack_content(placement.content)
        )
        skeleton = packing.compressed(skeleton_of(entry, placement, token))
        self._texts.pop(("cells", name), None)
        self._texts["import", name] = msgspec.json.encode(without_values(entry)).decode()
        self._texts["copy", name] = token
        self._texts["skeleton", name] = base64.b64encode(skeleton).decode()
        self._tables[name] = placement.table
        self._of_format_1.discard(name)
        self.shared.put(entry, placement)

    def forget(self, name: str) -> None:
        """With all that the shared sheets and the steps of undo say of it."""
        if ("import", name) in self._texts:
            self._move(name, None)
            self.shared.deleted.add(name)

    def add_step(self, earlier: Mapping[str, Earlier]) -> None:
        token = private_copies.new_token()
        stored = {name: packing.pack_earlier(one) for name, one in earlier.items()}
        self._new_copies[f"{token}.undo"] = packing.compressed(stored)
        self._steps[token] = {name: name for name in earlier}

    def has_step(self) -> bool:
        return any(name in self._tables for names in self._steps.values() for name in names)

    def take_step(self) -> dict[str, Earlier]:
        """Removes the last step that changed a Table which is still there."""
        if not self.has_step():
            raise CrossfootError(f"There is no refresh to undo in {self._book.name}.")
        token, names = self._steps.popitem()
        if not names.keys() & self._tables:
            return self.take_step()
        data = self._recall(f"{token}.undo")
        if data is None:
            raise CrossfootError(
                f"The last refresh of {self._book.name} cannot be undone here. Its earlier rows "
                "are kept only by the user and computer that refreshed it, for up to "
                f"{private_copies.KEPT_DAYS} days; refresh from the earlier PDF instead."
            )
        stored = packing.expanded(data, dict[str, packing.StoredEarlier])
        if not set(names.values()) <= set(stored):
            raise damaged("a step of undo is missing")
        present = (name for name in names if name in self._tables)
        return {name: packing.unpack_earlier(stored[names[name]]) for name in present}

    def save(self, changes: Transaction) -> None:
        for name in self._deleted:
            if name not in self._tables:
                self.forget(name)
        for name in sorted(self._of_format_1):
            self._upgrade(name)
        for token, names in [step for step in self._steps.items() if step[1]][-MOST_STEPS:]:
            self._texts["step", token] = msgspec.json.encode(names).decode()
        self.shared.write(changes)
        self._hidden.save(changes)
        try:
            private_copies.keep(self._new_copies)
        except OSError as error:
            if any(name.endswith(".undo") for name in self._new_copies):
                changes.notices.append(
                    f"This cannot be undone, as {private_copies.folder()} could not be written: "
                    f"{error.strerror}."
                )

    def _stored(self, kind: str) -> list[str]:
        return [name for stored, name in self._texts if stored == kind]

    def _bare_entry(self, name: str) -> Import:
        entry = packing.checked(packing.decoded(self._texts["import", name], Import))
        return replace(
            entry, name=name, sheet=self._tables[name].sheet if name in self._tables else ""
        )

    def _bytes(self, kind: str, name: str) -> bytes:
        try:
            return base64.b64decode(self._texts.get((kind, name), ""))
        except ValueError as error:
            raise damaged(f'the rows of "{name}" cannot be unpacked') from error

    def _recall(self, file: str) -> bytes | None:
        return self._new_copies.get(file) or private_copies.recall(file)

    def _copy(self, name: str, part: str) -> bytes | None:
        return self._recall(f"{self._texts.get(('copy', name))}.{part}")

    def _as_written(self, name: str) -> Content | None:
        is_old = name in self._of_format_1
        data = self._bytes("cells", name) if is_old else self._copy(name, "cells")
        if data is None:
            return None
        stored = packing.expanded(data, packing.StoredContent)
        content = packing.unpack_content(stored, self._bare_entry(name))
        return _discreet(content) if is_old else content

    def _from_sheet(self, name: str) -> tuple[Import, Content]:
        if name not in self._rebuilt:
            skeleton = packing.expanded(self._bytes("skeleton", name), Skeleton)
            salt, entry = self._texts.get(("copy", name), ""), self._bare_entry(name)
            self._rebuilt[name] = rebuilt(self._book, entry, skeleton, salt)
        return self._rebuilt[name]

    def _follow_tables(self) -> None:
        """An import whose Table is gone was renamed, if one other Table holds it, or deleted."""
        names = self._stored("import")
        unclaimed = [table for name, table in self._tables.items() if name not in names]
        for name in (name for name in names if name not in self._tables):
            linked = linked_table(self._book, name) if unclaimed else None
            holders = [table for table in unclaimed if table.name == linked]
            holders = holders or [table for table in unclaimed if self._holds(table, name)]
            if not holders:
                self._deleted.append(name)
            elif len(holders) == 1:
                unclaimed.remove(holders[0])
                self._move(name, holders[0].name)
                self.shared.renamed[name] = holders[0].name

    def _holds(self, table: TableInfo, name: str) -> bool:
        """It has all the import's headings, or else half of them and most of its values."""
        headings = {field.heading for field in self._bare_entry(name).fields}
        found = headings & set(
            self._book.read(table.sheet, replace(table.area, bottom=table.area.top))[0]
        )
        if found == headings or 2 * len(found) < len(headings):
            return found == headings
        content = self._as_written(name)
        if content is None:
            return len(found) == len(headings) - 1 and len(found) > 2
        written = {value for line in content.lines for value in line.values}
        held = {value for row in self._book.read(table.sheet, table.area) for value in row}
        return 2 * len(written & held) > len(written)

    def _move(self, old: str, new: str | None) -> None:
        """Gives an import's records another name, or none."""
        records = [
            ((kind, new if name == old else name), text)
            for (kind, name), text in self._texts.items()
        ]
        self._texts.clear()
        self._texts.update(((kind, name), text) for (kind, name), text in records if name)
        for names in self._steps.values():
            if (then := names.pop(old, None)) and new:
                names[new] = then
        if old in self._of_format_1:
            self._of_format_1 = self._of_format_1 - {old} | set(filter(None, [new]))

    def _take_undo_of_format_1(self) -> None:
        earlier = {}
        for name in self._stored("undo"):
            one = packing.unpack_earlier(
                packing.expanded(self._bytes("undo", name), packing.StoredEarlier)
            )
            earlier[name] = replace(
                one, entry=_read_as_then(one.entry), content=_discreet(one.content)
            )
            del self._texts["undo", name]
        if earlier:
            self.add_step(earlier)

    def _upgrade(self, name: str) -> None:
        """Takes the rows of an import that this run has not changed out of the hidden sheet."""
        entry, content = self.entry(name), self.content(name)
        try:
            placement = survey(self._book, entry, content).placement(values_only=True)
        except CrossfootError:  # its Table has no headings for now, or several Tables could be it
            placement = Placement.at(name, content, Spot(entry.sheet, 1, 1), values_only=True)
        self.put(entry, placement)


def _read_as_then(entry: Import) -> Import:
    """In format 1 an account's lists were tables of their own, and an import may hold just one."""
    return replace(entry, recipe=replace(entry.recipe, join_lists=False))


def _discreet(content: Content) -> Content:
    """Format 1 quoted the rows in its findings."""
    return replace(content, findings=summarised(content.findings, content))
