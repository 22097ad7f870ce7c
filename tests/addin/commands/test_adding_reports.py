import pytest
from PySide6.QtCore import Qt

from crossfoot_addin.window.batch_review import RESULT, ReviewQuestion
from tests.addin.reports import APRIL, HEADINGS, MARCH, imports, landed, payments, records
from tests.addin.user import answer, choose, press, saying, settled, shown
from tests.ribbon import click


@pytest.fixture
def march(import_pdf, tmp_path):
    return import_pdf(payments(tmp_path / "march.pdf"))


def reviewing(*pdfs, title="Append to Payments"):
    yield from answer(title, "Choose PDFs…")
    yield from choose(*pdfs)
    return (yield shown(ReviewQuestion))


def test_a_file_that_does_not_fit_is_mapped_in_the_review(play, excel, march):
    april = payments(march.with_name("april.pdf"), APRIL, [*HEADINGS[:3], "Net"])

    def script():
        review = yield from reviewing(april)
        assert review.files.topLevelItem(0).text(RESULT) == "Left out"
        press(review, "Match columns…")
        yield saying("Match the columns")
        yield from answer("Match the columns", "Match")
        yield from answer("1 of 1 file will be added", "Add")
        yield from answer("Added 1 report")

    play(script, lambda: click("Append", excel))
    assert [row[:4] for row in landed(excel)] == records(MARCH) + records(APRIL)[1:]


def test_a_file_is_opened_and_mended_in_the_review(play, excel, march):
    april = payments(march.with_name("april.pdf"), APRIL)

    def script():
        press((yield from reviewing(april)), "Open…")
        window = yield settled
        draft = window.session.draft
        window.session.edit(draft.with_mending(draft.mendings[0], rows="1:2"))
        press((yield settled), "Apply")
        yield from answer("Review the reports", "Add")
        yield from answer("Added 1 report")

    play(script, lambda: click("Append", excel))
    assert [row[:4] for row in landed(excel)] == records(MARCH) + records(APRIL)[1:2]


def test_an_unticked_file_is_not_added(play, excel, march):
    pdfs = [
        payments(march.with_name(name), rows)
        for name, rows in (("a.pdf", APRIL), ("b.pdf", MARCH[1:]))
    ]

    def script():
        files = (yield from reviewing(*pdfs)).files
        files.findItems("b.pdf", Qt.MatchFlag.MatchExactly)[0].setCheckState(
            0, Qt.CheckState.Unchecked
        )
        yield saying("1 of 2 files")
        yield from answer("1 of 2 files", "Add")
        yield from answer("Added 1 report")

    play(script, lambda: click("Append", excel))
    assert [source.name for source in imports(excel)[0].sources] == ["march.pdf", "a.pdf"]


def test_add_as_new_period(play, excel, march):
    april = payments(march.with_name("april.pdf"), APRIL)

    def script():
        yield from reviewing(april, title="Add periods to Payments")
        yield from answer("add beside Payments", "Add")
        yield from answer("Added 1 period")

    play(script, lambda: click("Add as new period", excel))
    assert [field.printed for field in imports(excel)[0].fields if field.period_of] == [
        "Amount"
    ] * 2
