import datetime as dt
import random
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal

from crossfoot.model import Convention
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.values import Shape, locales, shape, type_grids
from tests.checks.tables import grid, typed


def column(heading, *texts, around=(), title=None, **choices):
    """A column beside labels, and its values as text."""
    text = "\n".join([f"|{heading}", *(f"Thing|{text}" for text in texts)])
    table = typed(text, around, title, **choices)
    return table.columns[1], [row.cells[1].value for row in table.rows]


def numbers(*texts):
    return [Decimal(text) for text in texts]


def days(*texts):
    return [dt.date.fromisoformat(text) for text in texts]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, "1234.56") for text in ["1,234.56", "1.234,56", "1 234,56", "1'234.56"]),
        ("1,23,456.00", "123456"),
        *(
            (text, "-12")
            for text in ["(12)", "12-", "−12", "-$12", "$(12)", "$ -12", "<12>", "(-) 12"]
        ),
        *((text, "12.5") for text in ["$12.50", "12,50 €", "CHF 12.50", "12.50 USD", "R$ 12,50"]),
        ("12.5%", "0.125"),
        ("(3.1)%", "-0.031"),
        ("120,-", "120"),
        ("0.125", "0.125"),
        *((text, "0") for text in ["-", "—", "......", "$ -"]),
    ],
)
def test_figures(text, value):
    assert column("Amount", text)[1] == numbers(value)


def test_the_printed_style_is_kept():
    style = typed("Item|Amount\nLine|$(1,234.50)").rows[0].cells[1].style
    assert (style.currency, style.decimals, style.grouped, style.brackets) == ("$", 2, True, True)


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "pt_BR", "sv_SE"])
def test_what_a_locale_prints_reads_back(locale):
    rng = random.Random(locale)
    values = [Decimal(rng.randint(-(10**9), 10**9)).scaleb(-2) for _ in range(40)]
    pattern = "#,##,##0.00" if locale == "en_IN" else "#,##0.00"
    assert column("", *(format_decimal(v, pattern, locale) for v in values))[1] == values


@pytest.mark.parametrize("style", ["short", "medium", "long", "full"])
@pytest.mark.parametrize(
    "locale", ["en_US", "en_GB", "de_DE", "fr_FR", "fr_CA", "es_ES", "it_IT", "nl_NL"]
)
def test_dates_that_a_locale_prints_read_back(locale, style):
    values = [dt.date(2026, 1, 1) + dt.timedelta(days=17 * step) for step in range(22)]
    assert column("", *(format_date(day, style, locale) for day in values))[1] == values


class TestDecimalMark:
    def test_the_column_decides(self):
        assert column("", "1.234", "7,50")[1] == numbers("1234", "7.5")

    def test_then_the_other_columns_and_tables(self):
        first, second = grid("Item|A\nLine|1.234"), grid("Item|A\nLine|7,50")
        type_grids([first, second], Recipe())
        assert first.table.rows[0].cells[1].value == 1234
        assert not first.table.columns[1].doubt

    def test_whole_numbers_anywhere_show_thousands(self):
        table = typed("Item|A|B\nx|696|1.098\ny|4.406|8.475")
        assert table.rows[0].cells[2].value == 1098

    def test_a_locale_settles_it(self):
        found, values = column("", "1.234", locale="de_DE")
        assert (values, found.doubt) == (numbers("1234"), "")

    @pytest.mark.parametrize(("heading", "value"), [("Amount", "1.234"), ("Betrag", "1234")])
    def test_otherwise_the_language_suggests_it_and_the_doubt_is_said(self, heading, value):
        found, values = column(heading, "1.234")
        assert values == numbers(value)
        assert "two ways" in found.doubt


class TestMarks:
    def test_bare_amounts_are_positive(self):
        assert column("Amount", "5.00", "7.00 CR")[1] == numbers("5", "-7")

    def test_with_none_bare_credits_are(self):
        assert column("Betrag", "5,00 S", "7,00 H")[1] == numbers("-5", "7")

    def test_a_debit_balance_is_negative_at_a_bank_and_positive_in_a_ledger(self):
        texts = "5.00 Dr", "7.00 Cr"
        assert column("Balance", *texts, title="Statement")[1] == numbers("-5", "7")
        assert column("Balance", *texts, title="General Ledger")[1] == numbers("5", "-7")

    @pytest.mark.parametrize(("line", "sign"), [("Activity", 1), ("IBAN GB00 0000", -1)])
    def test_accounts_one_after_another_make_a_ledger(self, line, sign):
        table = typed("Text|Debit|Credit|Balance\n#1200 Postage\nStamps|5.00||5.00 Dr", [line])
        assert table.rows[1].cells[3].value == sign * 5

    def test_the_recipe_keeps_the_signs_and_a_new_mark_falls_in_line(self):
        choice = ColumnChoice("Amount", convention=Convention(mark_signs={"DR": 1}))
        _, values = column("Amount", "5.00 Dr", "7.00 Cr", column_choices=(choice,))
        assert values == numbers("5", "-7")


class TestCodes:
    @pytest.mark.parametrize(
        ("heading", "texts"),
        [
            ("", ["00123", "456"]),
            ("", ["4000123412341234567", "4000123412341234568"]),
            ("", ["1-12", "3-13"]),
            ("", ["12E3", "049217103", "262006208"]),
            ("Check No", ["100200", "100201"]),
            ("Cost centre", ["4100", "4200"]),
            ("Sort code", ["10-11-22", "12-01-20"]),
            ("Account", ["4010.10", "4010.20", "5000.10"]),
            ("Month", ["Jan-26", "Feb-26", "Mar-26"]),
        ],
    )
    def test_stay_text(self, heading, texts):
        assert column(heading, *texts)[1] == texts

    def test_unless_the_recipe_says_number(self):
        choice = ColumnChoice("2", type="number")
        assert column("Ref", "00123", column_choices=(choice,))[1] == [123]

    @pytest.mark.parametrize("stray", ["n/a", "free", "Rs.", "1.234,00"])
    def test_a_stray_text_is_flagged_and_the_column_keeps_its_type(self, stray):
        table = typed(f"Item|Amount\na|5.00\nb|{stray}\nc|7.00")
        cell = table.rows[1].cells[1]
        assert (table.columns[1].type, cell.type, cell.value) == ("number", "text", stray)
        assert cell.doubt


class TestDates:
    def test_the_column_decides_the_order(self):
        found, values = column("Date", "02/03/2026", "02/13/2026")
        assert values == days("2026-02-03", "2026-02-13")
        assert found.convention.date_order == "MDY"

    @pytest.mark.parametrize(
        ("line", "day"),
        [
            ("Printed 31/03/2026", "2026-03-02"),
            ("Printed 03/31/2026", "2026-02-03"),
            ("February 2026", "2026-02-03"),
        ],
    )
    def test_then_the_documents_other_dates(self, line, day):
        found, values = column("Date", "02/03/2026", around=[line])
        assert (values, found.doubt) == (days(day), "")

    @pytest.mark.parametrize(("name", "day"), [("en_GB", "2026-03-02"), ("en_US", "2026-02-03")])
    def test_then_the_users_locale_with_a_flag(self, monkeypatch, name, day):
        monkeypatch.setattr(locales, "user_locale", lambda: name)
        found, values = column("Date", "02/03/2026")
        assert values == days(day)
        assert "day first or month first" in found.doubt

    def test_the_recipe_keeps_the_order(self):
        choice = ColumnChoice("Date", convention=Convention(date_order="DMY"))
        _, values = column("Date", "02/03/2026", around=["03/31/2026"], column_choices=(choice,))
        assert values == days("2026-03-02")

    def test_year_first_in_two_digits(self):
        assert column("Date", "26/11/01", "26/11/28")[1] == days("2026-11-01", "2026-11-28")

    @pytest.mark.parametrize(
        "line",
        [
            "Billing period 12/15/2026 - 01/14/2027",
            "December 15 – January 14, 2027",
            "From: 15 Dec 2026|To: 14 Jan 2027",
            "du 15 décembre 2026 au 14 janvier 2027",
            "From 15Dec26 through 14Jan27",
            "vom 15.12. bis 14.01.2027",
        ],
    )
    def test_a_missing_year_comes_from_the_period(self, line):
        table = typed("Date|Amount\n20 Dec|1.00\n3 Jan|2.00", [line])
        assert table.period == tuple(days("2026-12-15", "2027-01-14"))
        assert [row.cells[0].value for row in table.rows] == days("2026-12-20", "2027-01-03")

    def test_or_from_the_statements_date_with_a_flag(self):
        found, values = column("Date", "20 Dec", "3 Jan", around=["Statement date 14 Jan 2027"])
        assert values == days("2026-12-20", "2027-01-03")
        assert found.doubt

    def test_no_year_is_invented(self):
        found, values = column("Date", "20 Dec")
        assert values == ["20 Dec"]
        assert "no year" in found.doubt

    def test_a_value_date_printed_like_an_amount(self):
        table = typed("Date|Valeur|Montant\n02.03|03.03|12.05\n13.03|13.03|40.50", ["mars 2026"])
        assert [column.type for column in table.columns] == ["date", "date", "number"]

    def test_an_impossible_day_stays_text(self):
        assert column("Date", "13/03/2026", "31/02/2026")[1] == [*days("2026-03-13"), "31/02/2026"]


def test_any_text_is_typed_without_failing():
    rng = random.Random(1)
    pieces = [*"0123456789" * 2, *".,-/() %$'\0", "CR", "Mar", "€", "٣", "²", "\n"]
    for _ in range(400):
        found = grid("Date|Amount\na|b\na|b")
        for cell in (cell for row in found.table.rows for cell in row.cells):
            cell.text = "".join(rng.choices(pieces, k=rng.randint(1, 8))).strip()
        type_grids([found], Recipe())
        for cell in (cell for row in found.table.rows for cell in row.cells):
            assert (cell.type == "empty") == (cell.text == "")
            assert cell.type != "number" or shape(cell.text) not in (Shape.WORDS, Shape.CODE)
