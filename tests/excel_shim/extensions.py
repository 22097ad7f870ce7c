"""What the product needs of Excel and pyOpenVBA's model lacks."""

import dataclasses
from itertools import product
from pathlib import Path

from pyopenvba._a1 import Area
from pyopenvba.apps.excel import (
    _autofilter,
    _dimensions,
    _editing,
    _model,
    _shape_api,
    _table_edits,
    _tables,
)
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, member, method
from pyopenvba.interpreter._values import EMPTY, MISSING, NOTHING, VBAInt, error

from tests.excel_shim.com import APPS
from tests.excel_shim.xml_spreadsheet import as_xml

FORMATS_FROM_BELOW = 1
AS_XML = 11


class Bag(VBAObject):
    """An object that only remembers its properties."""

    def __init__(self, **properties):
        self.properties = properties

    def vba_get(self, name, args=(), named=None):
        return self.properties[name]

    def vba_set(self, name, value, *args, **named):
        self.properties[name] = value


class Items(VBAObject):
    def __init__(self, items, parent):
        self.items, self.parent = items, parent

    def vba_iterate(self):
        return iter(self.items)

    @member
    def Count(self):
        return VBAInt(len(self.items))

    @method
    def Item(self, Index):
        return self.items[int(Index) - 1]

    @member
    def Parent(self):
        return self.parent


class Pivot(VBAObject):
    def __init__(self, sheet, source):
        self.sheet, self.source, self.refreshes = sheet, source, 0

    @member
    def SourceData(self):
        return self.source

    @method
    def RefreshTable(self):
        self.refreshes += 1
        return True


def install():
    add = {
        (_model.Application, "Hwnd"): lambda app: VBAInt(_excel(app).hwnd),
        (_model.Application, "ActiveProtectedViewWindow"): lambda app: (
            Bag() if _excel(app).protected_view else NOTHING
        ),
        (_model.Workbook, "ReadOnly"): lambda book: _excel(book.application).read_only,
        (_model.Worksheet, "PageSetup"): lambda sheet: vars(sheet).setdefault("page", Bag()),
        (_model.Worksheet, "CommentsThreaded"): lambda sheet: Items([], sheet),
        (_tables.ListObject, "AutoFilter"): _table_filter,
    }
    for (owner, name), getter in add.items():
        owner.vba_add_member(MemberSpec(name, "property", getter))
    for owner, name, default in (
        (_model.Application, "Interactive", True),
        (_model.Application, "PrintCommunication", True),
        (_model.Workbook, "AutoSaveOn", False),
        (_model.Workbook, "Date1904", False),
    ):
        owner.vba_add_member(_setting(name, default))
    _model.Range.vba_add_member(MemberSpec("OutlineLevel", "property", _level, _set_level))
    _model.Range._vba_members["value"] = _or_as_xml(_model.Range._vba_members["value"])
    methods = {
        (_model.Workbook, "PivotCaches"): lambda book: Items(_excel(book.application).pivots, book),
        (_model.Worksheet, "PivotTables"): _pivots,
        (_model.Worksheet, "Pictures"): lambda sheet: Items([], sheet),
        (_tables.ListObject, "Unlist"): lambda view: view.sheet.tables.remove(view.table) or EMPTY,
    }
    for (owner, name), action in methods.items():
        owner._vba_members[name.lower()] = MemberSpec(name, "method", action)
    opening = MemberSpec("Open", "method", lambda books, path, *_: books.Open(path), varargs=True)
    _model.Workbooks._vba_members["open"] = opening
    inserting = MemberSpec("Insert", "method", _insert, parameters=("Shift", "CopyOrigin"))
    _model.Range._vba_members["insert"] = inserting
    parameters = ("Filename", "LinkToFile", "SaveWithDocument", "Left", "Top", "Width", "Height")
    _shape_api.Shapes.vba_add_member(
        MemberSpec("AddPicture", "method", _add_picture, parameters=parameters)
    )
    _model.Range.bounded = _unclipped(_model.Range.bounded)
    _dimensions.SheetDimensions.row_quarters = lambda sizes, _row: sizes.default_quarters()
    _editing.shift_cells = _through_tables(_editing.shift_cells)
    _editing.edit = _columns_through_tables(_editing.edit)
    _table_edits.grow = _over_the_whole_block(_table_edits.grow)
    _table_edits.resize = _with_totals_row(_table_edits.resize)


def _setting(name, default):
    def put(owner, value):
        vars(owner)[name] = value

    return MemberSpec(name, "property", lambda owner: vars(owner).get(name, default), put)


def _or_as_xml(value):
    def get(cells, kind=MISSING):
        return as_xml(cells) if kind == AS_XML else value.getter(cells)

    return dataclasses.replace(value, getter=get)


def _level(cells):
    record = cells.sheet.dims.record(cells.first.top)
    return VBAInt(int(record.extra.get("outlineLevel", 0) if record else 0) + 1)


def _set_level(cells, level):
    for row in range(cells.first.top, cells.first.bottom + 1):
        cells.sheet.dims.touch_row(row).extra["outlineLevel"] = str(int(level) - 1)


def _over_the_whole_block(grow):
    """The model stops at an empty row. We suspect that Excel takes all of a block that touches."""

    def grown(sheet, written):
        for table, block in product(sheet.tables, written):
            old = table.area
            across = range(max(old.left, block.left), min(old.right, block.right) + 1)
            rows = range(block.top, block.bottom + 1) if block.top == old.bottom + 1 else ()
            filled = [
                row for row, at in product(rows, across) if _table_edits._filled(sheet, row, at)
            ]
            if filled and filled[0] > block.top and not table.totals:
                table.area, table.changed = Area(old.top, old.left, filled[-1], old.right), True
        grow(sheet, written)

    return grown


def _excel(application):
    return next(excel for excel in APPS.values() if excel.app.application is application)


def _pivots(sheet):
    pivots = _excel(sheet.book.application).pivots
    return Items([pivot for pivot in pivots if pivot.sheet == sheet.name], sheet)


def _add_picture(shapes, path, _linked, _saved, left, top, width, height):
    sheet = shapes.sheet
    picture = {"sheet": sheet.name, "left": left, "top": top, "width": width, "height": height}
    _excel(sheet.book.application).pictures.append(picture | {"png": Path(path).read_bytes()})
    return Bag(DrawingObject=Bag())


def _insert(cells, shift, formats_from):
    """The model takes the formats of new cells only from above."""
    cells.Insert(shift)
    sheet, area = cells.sheet, cells.first
    if formats_from == FORMATS_FROM_BELOW:
        for (row, column), below in list(sheet.cells_.items()):
            if row == area.bottom + 1 and area.left <= column <= area.right:
                for new in range(area.top, row):
                    sheet.cells_[new, column] = _model.Cell(style=below.style)
    return EMPTY


def _table_filter(view):
    """The model has one filter to a sheet, which stands in for that of the Table under it."""
    found = view.sheet.auto_filter
    if found and found.area.top == view.table.area.top:
        return _autofilter.sheet_autofilter(view.sheet)
    return Bag(Filters=Items([], view), FilterMode=False)


def _through_tables(shift_cells):
    """Cells may shift through or above a Table if they take its whole width, and not otherwise."""

    def shift(target, area, *, delete, vertical, through=None):
        if through or not vertical:
            return shift_cells(target, area, delete=delete, vertical=vertical, through=through)
        sheet, tables, moved = target.sheet, target.sheet.tables, []
        how = _editing.CellShift.of(area, delete=delete, vertical=True)
        for table in tables:
            old = table.area
            if old.bottom >= area.top and old.left <= area.right and area.left <= old.right:
                if old.left < area.left or area.right < old.right:
                    raise error(1004, "This won't work because it would move cells in a table")
                box = _editing.shifted_box((old.top, old.left, old.bottom, old.right), how)
                moved.append((table, Area(*box)))
        sheet.tables = []
        try:
            shift_cells(target, area, delete=delete, vertical=True)
        finally:
            sheet.tables = tables
        for table, new in moved:
            table.area, table.changed = new, True
        return MISSING

    return shift


def _columns_through_tables(edit):
    """A whole column that goes into a Table, or out of one, is a column of the Table."""

    def edited(target, *, delete):
        sheet, first, count = target.sheet, target.first.left, target.first.columns
        tables = sheet.tables
        crossed = [t for t in tables if t.area.left + (not delete) <= first <= t.area.right]
        if target.first.whole_rows or not crossed:
            return edit(target, delete=delete)
        sheet.tables = [table for table in tables if table not in crossed]
        try:
            edit(target, delete=delete)
        finally:
            sheet.tables = tables
        for table in crossed:
            old, at = table.area, first - table.area.left
            if delete:
                gone = {column.name.lower() for column in table.columns[at : at + count]}
                del table.columns[at : at + count]
                _table_edits._lose_columns(table, gone)
            for _ in range(0 if delete else count):
                name = _tables.column_names([*(column.name for column in table.columns), ""])[-1]
                number = max(column.id for column in table.columns) + 1
                table.columns.insert(at, _tables.TableColumn(name=name, id=number))
            table.area = Area(old.top, old.left, old.bottom, old.left + len(table.columns) - 1)
            _tables.name_columns(table, [column.name for column in table.columns])
            _table_edits._changed(table)
        return None

    return edited


def _unclipped(bounded):
    """The model reads only as far as the used cells; Excel gives the whole range."""
    return lambda cells: (
        bounded(cells) if cells.first.whole_rows or cells.first.whole_columns else cells.first
    )


def _with_totals_row(resize):
    def resized(table, area):
        totals, table.totals = table.totals, False
        try:
            resize(table, area)
        finally:
            table.totals = totals

    return resized
