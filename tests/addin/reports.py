"""Small reports for the window's and the commands' tests, and what became of them in Excel."""

import datetime as dt

from crossfoot.sheets.catalog import list_imports
from crossfoot_addin.excel.workbooks import attach
from tests.pdfs import Pdf

EDGES = [50, 130, 300, 380, 460]
TOP, PITCH = 100, 16
HEADINGS = ["Date", "Payee", "Ref", "Amount"]
MARCH = [
    ["13/03/2026", "Alder Supplies", "A-101", "1,200.00"],
    ["14/03/2026", "Birch Haulage", "A-102", "80.50"],
    ["15/03/2026", "Cedar Print", "A-103", "19.50"],
    ["Total", "", "", "1,300.00"],
]
APRIL = [
    ["13/04/2026", "Damson Paper", "A-104", "10.00"],
    ["14/04/2026", "Elm Couriers", "A-105", "25.00"],
    ["Total", "", "", "35.00"],
]
STOCK = [["Item", "Units"], ["Bolts", "40"], ["Nuts", "60"], ["Total", "100"]]


def payments(path, rows=MARCH, headings=HEADINGS, *, stock=None, **options):
    """A table of payments, with a second table under it if `stock` is given."""
    pdf = Pdf(**options)
    pdf.text(50, 80, "Payments", size=14, bold=True)
    pdf.table([headings, *rows], top=TOP, edges=EDGES, pitch=PITCH)
    if stock:
        pdf.text(50, 380, "Stock", size=14, bold=True)
        pdf.table(stock, top=400, edges=[50, 200, 280], ruled=True)
    return pdf.save(path)


def imports(excel):
    return list_imports(attach(excel.hwnd))


def landed(excel, name=None):
    """An Excel Table's headings and rows, without the Page column; by default the only one."""
    book = attach(excel.hwnd)
    (table,) = (table for table in book.tables() if name in (None, table.name))
    return [row[:-1] for row in book.read(table.sheet, table.area)]


def records(rows, headings=HEADINGS):
    """What `landed` gives for these payments."""
    typed = [
        [dt.datetime.strptime(day, "%d/%m/%Y").date(), payee, ref, float(amount.replace(",", ""))]
        for day, payee, ref, amount in rows[:-1]
    ]
    return [headings, *typed]
