"""Small reports for the command's tests."""

from tests.pdfs import Pdf, table_pdf

HEADINGS = ["Date", "Payee", "Reference", "Amount"]
PAYMENTS = [
    ["13/03/2026", "Ashgrove Homes", "00123", "1,200.00"],
    ["14/03/2026", "Cobden Timber", "00124", "35.50"],
    ["17/03/2026", "Dunmere Fuel", "00125", "410.25"],
    ["20/03/2026", "Elmstead Print", "00126", "88.00"],
]
FEES = [["Service", "Fee"], ["Transfers", "4.00"], ["Cards", "7.50"], ["Statements", "1.25"]]


def payments(total="1,733.75", *, headings=HEADINGS, rows=PAYMENTS, title="Payments", **options):
    return table_pdf([headings, *rows, ["", "Total", "", total]], title=title, **options)


def fees_then_payments():
    pdf = Pdf()
    pdf.text(50, 80, "Fees", size=14, bold=True)
    pdf.table(FEES, top=100, ruled=True)
    pdf.text(50, 280, "Payments", size=14, bold=True)
    pdf.table([HEADINGS, *PAYMENTS, ["", "Total", "", "1,733.75"]], top=300, ruled=True)
    return pdf.content()
