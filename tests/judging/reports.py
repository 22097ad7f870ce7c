"""A report that layout misreads by a close call, and that the judge can mend."""

from tests.pdfs import Pdf

PAYEES = ["Rent", "Fees", "Fuel", "Food", "Toll", "Post", "Gym", "Vet"]


def amounts_a_space_after_codes(*, amounts=None, total=None):
    """The amounts have no heading, and only a space parts them from the codes before them."""
    amounts = amounts or [f"{100 + 37 * number}.25" for number in range(len(PAYEES))]
    pdf = Pdf()
    pdf.text(50, 100, "Payee", bold=True)
    pdf.text(150, 100, "Hours", bold=True)
    pdf.text(250, 100, "Reference and amount", bold=True)
    for number, (payee, amount) in enumerate(zip(PAYEES, amounts, strict=True)):
        y = 116 + 14 * number
        pdf.text(50, y, payee)
        pdf.text(175, y, f"{number + 1}.50", align="right")
        pdf.text(250, y, f"Job no {number + 11}")
        pdf.text(297, y, amount)
    return pdf.content()
