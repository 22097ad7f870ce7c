"""A workbook with a user at it, through either writer."""

import base64
import re
import subprocess
import zlib

import openpyxl
from msgspec.structs import replace

from crossfoot.recipe import Recipe
from crossfoot.refresh.appending import Batch, append
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.replacing import refresh, undo_refresh
from crossfoot.sheets.books.book import Formula, Rect, Shift, Spot
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.books.xlsx.tables import parse_area
from crossfoot.sheets.catalog import find_import
from crossfoot.sheets.first_import import import_tables
from tests.sheets.excel_rules import check_against_excels_rules
from tests.sheets.reports import source


class Desk:
    def __init__(self, folder, excel=None):
        self.path, self.excel = folder / "book.xlsx", excel
        if excel:
            from crossfoot_addin.excel.workbooks import attach

            self.book = attach(excel.hwnd)
        else:
            self.book = FileBook()

    def bring(self, table, recipe=None, file="first.pdf", **how):
        [entry] = import_tables(self.book, [(table, recipe or Recipe())], source(file), **how)
        self.name, self.sheet = entry.name, entry.sheet
        return self.reopen().entry

    def refresh(self, table, mapping=None, file="next.pdf"):
        proposal = compare(self.reopen().entry, table, source(file))
        [outcome] = refresh(
            self.book, [proposal], None if mapping is None else {self.name: mapping}
        )
        self.reopen()
        return outcome

    def append(self, table, file):
        entry = self.reopen().entry
        outcome = append(self.book, Batch(entry, [compare(entry, table, source(file))], []))
        self.reopen()
        return outcome

    def undo(self):
        outcomes = undo_refresh(self.book)
        self.reopen()
        return outcomes

    def reopen(self):
        if not self.excel:
            self.book.save(self.path)
            check_against_excels_rules(self.path)
            self.book = FileBook(self.path)
        return self

    @property
    def entry(self):
        return find_import(self.book, self.name)

    @property
    def table(self):
        return next(table for table in self.book.tables() if table.name == self.name)

    def records(self):
        headings, *rows = self.book.read(self.table.sheet, self.table.area)
        return [dict(zip(headings, row, strict=True)) for row in rows]

    def column(self, heading):
        return [plain(record[heading]) for record in self.records()]

    def get(self, address, sheet=None):
        """One cell's value or formula, or the rows of a range."""
        rows = self.book.read(sheet or self.sheet, parse_area(address))
        rows = [[plain(value) for value in row] for row in rows]
        return rows if ":" in address else rows[0][0]

    def lines(self, sheet):
        """The rows under the headings of one of the sheets that imports share."""
        if sheet not in self.book.sheets():
            return []
        used = self.book.used_area(sheet)
        rows = self.get(str(replace(used, top=3, left=1)), sheet)[1:]
        return [row for row in rows if any(row)]

    def type(self, address, *values, sheet=None):
        """Types values downwards from a cell."""
        at, sheet = parse_area(address), sheet or self.sheet
        block = [[Formula(v) if str(v).startswith("=") else v] for v in values]
        with self.book.editing():
            if sheet not in self.book.sheets():
                self.book.add_sheet(sheet)
            self.book.write(sheet, at.top, at.left, block)

    def add_column(self, heading, *values):
        table = self.table
        area = replace(table.area, right=table.area.right + 1)
        self.type(str(Rect.cell(area.top, area.right)), heading, sheet=table.sheet)
        self.book.resize_table(replace(table, area=area))
        if values:
            self.type(str(Rect.cell(area.top + 1, area.right)), *values, sheet=table.sheet)

    def rename_sheet(self, name):
        if self.excel:
            self.excel.book.sheets[self.sheet].name = name
        else:
            self.book.workbook[self.sheet].title = name
        self.sheet = name

    def rename_table(self, name):
        if self.excel:
            self.excel.book.sheets[self.sheet].tables[self.name].name = name
        else:
            sheet = self.book.workbook[self.sheet]
            table = sheet.tables.pop(self.name)
            table.name = table.displayName = name
            sheet.add_table(table)
            for cell in (c for ws in self.book.workbook for c in ws._cells.values()):
                if cell.data_type == "f":
                    cell.value = re.sub(rf"\b{self.name}(?=[\[,])", name, cell.value)
        self.name = name

    def show_total_row(self):
        table = self.table
        if self.excel:
            self.excel.book.sheets[self.sheet].tables[self.name].show_totals = True
        else:
            self.book.workbook[self.sheet].tables[self.name].totalsRowCount = 1
            self.book.resize_table(table)
        cells = ["Total", None, None, Formula(f"=SUBTOTAL(109,{self.name}[Amount])")]
        self.book.write(self.sheet, table.area.bottom + 1, table.area.left, [cells])

    def delete_column(self, heading):
        column = self.table.area.left + list(self.records()[0]).index(heading)
        if not self.excel:  # which refuses to break a formula, as Excel does not
            for spot in [at for at in self.book.formulas(self.sheet) if at.column == column]:
                self.book.write(self.sheet, spot.row, column, [[None]])
        self.book.shift(self.sheet, Shift([(column, 1)], delete=True, vertical=False))

    def hidden_text(self):
        """All that the hidden sheet holds, unpacked."""
        records = {}
        for kind, name, text in self.get(str(self.book.used_area("Crossfoot")), "Crossfoot")[1:]:
            records[kind, name] = records.get((kind, name), "") + (text or "")
        return " ".join(
            zlib.decompress(base64.b64decode(text)).decode() if kind == "skeleton" else text
            for (kind, _), text in records.items()
        )

    def all_text(self):
        sheets, _, cells = self.everything()
        shown = [v for at, v in cells.items() if isinstance(at, Spot) or at[0] != "Crossfoot"]
        return f"{sheets} {shown} {self.hidden_text()}"

    def everything(self):
        """All the cells, Tables and comments, for telling that nothing has changed."""
        cells = {}
        for sheet in self.book.sheets():
            used = self.book.used_area(sheet)
            for row, values in enumerate(self.book.read(sheet, used), used.top):
                filled = ((at, v) for at, v in enumerate(values, used.left) if v is not None)
                cells |= {(sheet, row, column): plain(value) for column, value in filled}
            cells |= self.book.attachments(sheet)
        return self.book.sheets(), self.book.tables(), cells

    def saved(self):
        """The workbook as openpyxl reads it, for its formats."""
        (self.excel or self.book).save(self.path)
        return openpyxl.load_workbook(self.path)

    def calculated(self, libreoffice):
        """The workbook's values, as LibreOffice works them out."""
        self.saved().save(self.path)  # openpyxl keeps no results, so each is worked out afresh
        folder = self.path.parent
        profile = f"-env:UserInstallation={(folder.parent / 'libreoffice').as_uri()}"
        command = [libreoffice, profile, "--convert-to", "xlsx", "--outdir", folder / "out"]
        subprocess.run([*command, self.path], check=True, capture_output=True)
        return openpyxl.load_workbook(folder / "out" / self.path.name, data_only=True)


def plain(value):
    return value.text if isinstance(value, Formula) else value
