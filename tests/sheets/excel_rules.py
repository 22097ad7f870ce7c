"""What Excel demands of a file's Tables, names and formats, and "repairs" if it is not so."""

import re
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

NAME = re.compile(r"(?!(?:[A-Z]{1,3}\d+|R\d*(?:C\d*)?|C\d*)$)[^\W\d][\w.]{0,254}", re.IGNORECASE)
# Built-in formats that show the currency, or the order of a date, of whoever opens the file.
READERS_OWN = {5, 6, 7, 8, 14, 22, 42, 44}


def check_against_excels_rules(path):
    with ZipFile(path) as archive:
        assert len(archive.namelist()) == len(set(archive.namelist()))
        assert b"spreadsheetml.sheet.main+xml" in archive.read("[Content_Types].xml")
        styles = fromstring(archive.read("xl/styles.xml"))
    used = {int(style.get("numFmtId")) for style in styles.find("{*}cellXfs")}
    assert not used & READERS_OWN
    for code in (one.get("formatCode") for one in styles.iterfind("{*}numFmts/*")):
        assert len(code) <= 255
        bare = re.sub(r'"[^"]*"|[\\_].', "", code)
        assert '"' not in bare and bare.count(";") <= 3, code

    workbook = openpyxl.load_workbook(path)
    assert any(sheet.sheet_state == "visible" for sheet in workbook)
    _all_differ(workbook.sheetnames)
    tables = {table.name: table for sheet in workbook for table in sheet.tables.values()}
    _all_differ([*(name for sheet in workbook for name in sheet.tables), *workbook.defined_names])
    for sheet in workbook:
        assert re.fullmatch(r"(?!')[^\\/?*:\[\]]{1,31}(?<!')", sheet.title)
        assert all(row.outlineLevel <= 7 for row in sheet.row_dimensions.values())
        _check_tables(sheet)
        for cell in sheet._cells.values():
            if cell.data_type == "f" and isinstance(cell.value, str):
                assert len(cell.value) <= 8192
                for name, column in re.findall(r"(\w+)\[(\w+)\]", cell.value):
                    assert column in [one.name for one in tables[name].tableColumns], cell.value
            elif cell.data_type == "s":
                assert len(cell.value or "") <= 32_767


def _check_tables(sheet):
    taken = {cell for area in sheet.merged_cells.ranges for cell in area.cells}
    for table in sheet.tables.values():
        assert NAME.fullmatch(table.name) and table.name == table.displayName
        left, top, right, bottom = range_boundaries(table.ref)
        last = bottom - (table.totalsRowCount or 0)
        assert last > top or not table.headerRowCount, "a Table has at least one row"
        cells = {
            (row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)
        }
        assert not cells & taken
        taken |= cells
        names = [unescape(column.name) for column in table.tableColumns]
        _all_differ(names)
        assert len({column.id for column in table.tableColumns}) == len(names) == right - left + 1
        assert all(0 < len(name) <= 255 for name in names)
        if table.headerRowCount:
            headings = [sheet.cell(top, column) for column in range(left, right + 1)]
            assert [(cell.data_type, unescape(cell.value)) for cell in headings] == [
                ("s", n) for n in names
            ]
        if table.autoFilter:
            assert range_boundaries(table.autoFilter.ref) == (left, top, right, last)
            assert all(one.colId < len(names) for one in table.autoFilter.filterColumn)


def _all_differ(names):
    assert len({name.casefold() for name in names}) == len(names), names
