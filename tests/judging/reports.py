"""A report that layout misreads by a close call, and that the judge can mend."""

from tests.pdfs import Pdf

AMOUNTS = [f"{100 + 37 * number}.25" for number in range(8)]


def amounts_a_space_after_text():
    """The amounts have no heading, and only a space parts them from the text before them."""
    pdf = Pdf()
    for x, heading in ((50, "Payee"), (150, "Hours"), (250, "Job")):
        pdf.text(x, 100, heading, bold=True)
    for number, amount in enumerate(AMOUNTS):
        y = 116 + 14 * number
        pdf.text(50, y, f"Firm {'ABCDEFGH'[number]}")
        pdf.text(175, y, f"{number + 1}.50", align="right")
        pdf.text(250, y, f"Job no {number + 1}a")
        pdf.text(297, y, amount)
    return pdf.content()
