import errno
import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, InlineFont, TextBlock
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table
from PIL import Image as Pillow

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.books.saving import replacing
from crossfoot.sheets.first_import import insert_picture
from tests.sheets.reports import register, row, statement, table

SHAPE = (
    b"<oneCellAnchor><from><col>1</col><colOff>0</colOff><row>19</row><rowOff>0</rowOff></from>"
    b'<ext cx="9" cy="9"/><sp><nvSpPr><cNvPr id="9" name="Approved"/><cNvSpPr/></nvSpPr>'
    b"<spPr/></sp><clientData/></oneCellAnchor></wsDr>"
)


def png():
    file = io.BytesIO()
    Pillow.new("RGB", (40, 20), "navy").save(file, "PNG")
    return file.getvalue()


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, changed):
    contents = parts(path) | changed
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)


def test_charts_pictures_and_shapes_survive_and_follow_the_rows(file_desk):
    file_desk.bring(register([1, 2, 3]))
    sheet = file_desk.book.workbook["Payments"]
    chart = BarChart()
    chart.add_data(Reference(sheet, 4, 5, 4, 8), titles_from_data=True)
    sheet.add_chart(chart, "H2")
    sheet.add_image(Image(io.BytesIO(png())), "A16")
    file_desk.book.save(file_desk.path)
    drawing = "xl/drawings/drawing1.xml"
    repack(file_desk.path, {drawing: parts(file_desk.path)[drawing].replace(b"</wsDr>", SHAPE)})
    file_desk.book = FileBook(file_desk.path)

    file_desk.refresh(register(range(1, 6), 11))

    sheet = file_desk.saved()["Payments"]
    assert sheet._charts[0].series[0].val.numRef.f == "'Payments'!$D$6:$D$10"
    assert (sheet._charts[0].anchor._from.row, sheet._images[0].anchor._from.row) == (1, 17)
    saved = parts(file_desk.path).values()
    assert png() in saved
    assert any(SHAPE.replace(b"<row>19", b"<row>21") in data for data in saved)


def test_names_rules_merges_and_other_tables_move_with_the_cells(file_desk):
    file_desk.bring(register([1, 2, 3]))
    file_desk.type("A15", "Rate", 1.0)
    workbook = file_desk.book.workbook
    sheet = workbook["Payments"]
    workbook.defined_names["Paid"] = DefinedName("Paid", attr_text="Payments!$D$10")
    sheet.conditional_formatting.add("A6:G8", FormulaRule(["$D6>$A$16"], font=Font(bold=True)))
    sheet.add_data_validation(DataValidation("list", "$A$16:$A$16", sqref="C6:C8"))
    sheet.merge_cells("B18:D18")
    sheet.add_table(Table(displayName="Rates", ref="A15:A16"))
    sheet["A20"].hyperlink = "https://example.com/"
    sheet.print_area = "A1:H20"

    file_desk.refresh(register(range(1, 6), 11))

    workbook = file_desk.saved()
    sheet = workbook["Payments"]
    [formatting], [validation] = sheet.conditional_formatting, sheet.data_validations.dataValidation
    assert workbook.defined_names["Paid"].attr_text == "Payments!$D$12"
    assert (str(formatting.sqref), formatting.rules[0].formula) == ("A6:E10 F6:G8", ["$D6>$A$18"])
    assert (str(validation.sqref), validation.formula1) == ("C6:C10", "$A$18:$A$18")
    assert (str(sheet.merged_cells), sheet.tables["Rates"].ref) == ("B20:D20", "A17:A18")
    assert sheet["A22"].hyperlink.target == "https://example.com/"
    assert sheet.print_area == "'Payments'!$A$1:$H$22"


@pytest.mark.parametrize(
    ("part", "named"),
    [
        ("xl/vbaProject.bin", "macros"),
        ("xl/slicers/slicer1.xml", "slicers"),
        ("xl/pivotTables/pivotTable1.xml", "pivot tables"),
        ("xl/threadedComments/threadedComment1.xml", "threaded comments"),
        ("xl/metadata.xml", "dynamic array formulas"),
        ("xl/unheardOf.xml", "part xl/unheardOf.xml"),
    ],
)
def test_a_file_with_parts_that_would_be_lost_is_refused(file_desk, part, named):
    file_desk.bring(register([1]))
    repack(file_desk.path, {part: b"<x/>"})

    with pytest.raises(CrossfootError, match=f"lose or break its {named}; .* ribbon"):
        FileBook(file_desk.path)


def test_a_file_with_sparklines_is_refused(file_desk):
    file_desk.bring(register([1]))
    name = "xl/worksheets/sheet1.xml"
    sparkline = b'<extLst><ext><x14:sparklineGroup xmlns:x14="x"/></ext></extLst></worksheet>'
    repack(file_desk.path, {name: parts(file_desk.path)[name].replace(b"</worksheet>", sparkline)})

    with pytest.raises(CrossfootError, match="sparklines"):
        FileBook(file_desk.path)


def test_a_formula_that_would_lose_its_line_is_named(file_desk):
    file_desk.bring(statement({"Sales": 5, "Fees": 3}, {"Rent": 2}))
    file_desk.type("B2", "='Income statement'!B8", sheet="Summary")
    before = file_desk.everything()

    with pytest.raises(CrossfootError, match=r"break the formula in Summary!B2; .* ribbon"):
        file_desk.refresh(statement({"Sales": 5, "Grants": 1}, {"Rent": 2}))

    assert file_desk.everything() == before


def test_formatted_text_is_kept_elsewhere_and_refused_where_it_would_move(file_desk):
    file_desk.bring(register([1, 2]))
    file_desk.book.workbook["Payments"]["H1"] = text = CellRichText(
        "very ", TextBlock(InlineFont(b=True), "late")
    )
    file_desk.refresh(register([2]))
    assert str(file_desk.book.workbook["Payments"]["H1"].value[1]) == "late"

    file_desk.book.workbook["Payments"]["F6"] = text
    with pytest.raises(CrossfootError, match="formatted text in Payments!F6"):
        file_desk.refresh(register([1, 2]))


def test_a_filter_is_applied_to_the_new_rows(file_desk):
    file_desk.bring(register([1, 2, 3]))
    sheet = file_desk.book.workbook["Payments"]
    sheet.tables["Payments"].autoFilter.add_filter_column(2, ["Payee 2"])
    sheet.row_dimensions[6].hidden = sheet.row_dimensions[8].hidden = True

    file_desk.refresh(register([2, 3], 11))

    rows = file_desk.saved()["Payments"].row_dimensions
    assert [at for at in range(1, 13) if rows[at].hidden] == [7]


def test_rows_fit_their_wrapped_text_unless_the_user_fixed_their_height(file_desk):
    def notes(*lengths):
        return table(["Note", "Amount"], [row("word " * length + "end", 1) for length in lengths])

    file_desk.bring(notes(20, 1, 1))
    file_desk.book.workbook[file_desk.sheet].row_dimensions[8].height = 22
    file_desk.refresh(notes(1, 30, 20))

    rows = file_desk.saved()[file_desk.sheet].row_dimensions
    assert [rows[at].height for at in (6, 7, 8)] == [None, 45, 22]


def test_a_totals_row_stays_under_the_rows(file_desk):
    file_desk.bring(register([1]))
    file_desk.type("D7", "=SUBTOTAL(109,Payments[Amount])")
    part = file_desk.book.workbook["Payments"].tables["Payments"]
    part.ref, part.totalsRowCount = "A5:E7", 1

    file_desk.refresh(register([1, 2, 3], 11))

    assert file_desk.saved()["Payments"].tables["Payments"].ref == "A5:E9"
    assert file_desk.get("D8:D10") == [[33], ["=SUBTOTAL(109,Payments[Amount])"], [66]]


def test_a_renamed_table_is_still_the_import(file_desk):
    file_desk.bring(register([1]))
    file_desk.rename_table("Cheques")

    file_desk.refresh(register([2], 11))

    assert file_desk.get("D9") == "=SUM(Cheques[Amount])"
    assert {line[0] for line in file_desk.lines("Checks")} == {"Cheques"}


def test_dates_are_right_in_the_1904_system(file_desk):
    file_desk.book.workbook.epoch = CALENDAR_MAC_1904
    file_desk.bring(register([1]))

    workbook = file_desk.saved()
    assert (workbook.epoch.year, str(workbook["Payments"]["B6"].value)) == (
        1904,
        "2026-09-02 00:00:00",
    )


def test_a_protected_sheet_is_left_alone(file_desk):
    file_desk.bring(register([1]))
    file_desk.book.workbook["Payments"].protection.sheet = True

    with pytest.raises(CrossfootError, match='"Payments" is protected'):
        file_desk.refresh(register([2]))


def test_a_picture_gets_a_sheet(file_desk):
    insert_picture(file_desk.book, png(), 300)

    assert file_desk.saved()["Picture"]._images[0].anchor.ext.width == 300 * 12_700


@pytest.mark.parametrize("data", [b"", b"Date,Amount\n", b"PK\x03\x04cut off"])
def test_what_is_no_workbook_is_said_plainly(tmp_path, data):
    (tmp_path / "a.xlsx").write_bytes(data)

    with pytest.raises(CrossfootError, match=r"a\.xlsx is not an \.xlsx workbook"):
        FileBook(tmp_path / "a.xlsx")


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_bytes(b"old")

    with pytest.raises(CrossfootError, match="disk is full"), replacing(path) as file:
        file.write(b"new")
        raise OSError(errno.ENOSPC, "No space left on device")

    assert [(found.name, found.read_bytes()) for found in tmp_path.iterdir()] == [
        ("a.xlsx", b"old")
    ]


def test_a_file_that_excel_has_open_is_not_replaced(tmp_path):
    openpyxl.Workbook().save(tmp_path / "a.xlsx")
    (tmp_path / "~$a.xlsx").touch()

    with pytest.raises(CrossfootError, match="open in another program"):
        FileBook(tmp_path / "a.xlsx").save(tmp_path / "a.xlsx")
