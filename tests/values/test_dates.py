import datetime as dt
import random

import pytest
from babel.dates import format_date

from crossfoot import extract
from crossfoot.values import Shape, locales, shape
from tests.checks.tables import typed
from tests.pdfs import Pdf
from tests.values.calendar_names import WIDESPREAD
from tests.values.test_cell_typing import column, days

YEAR = [dt.date(2026, month, 2 * month) for month in range(1, 13)]


@pytest.mark.parametrize("style", ["medium", "long"])
@pytest.mark.parametrize("locale", [*WIDESPREAD, "zh", "ja", "ko", "vi", "sw", "ka", "az", "ta"])
def test_every_languages_dates_read_back(locale, style):
    texts = [format_date(day, style, locale).replace("\u200f", "") for day in YEAR]
    assert column("", *texts, locale=locale)[1] == YEAR


def test_a_name_of_two_months_goes_by_the_language_or_is_doubted():
    found, values = column("Data księgowania kwota", "2 listopada 2026")
    assert (values, found.doubt) == (days("2026-11-02"), "")
    assert "language to language" in column("", "2 listopada 2026")[0].doubt


def test_a_rare_short_name_needs_a_year_or_a_heading():
    assert shape("5 LED") is Shape.WORDS
    assert column("Tarih", "02 Kas", around=["Kasım 2026"])[1] == days("2026-11-02")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((text, "") for text in ["令和8年11月2日", "R8.11.2", "R08/11/02", "民國115年11月2日"]),
        *((text, "") for text in ["115/11/02", "1151102", "02/11/2569", "2 พ.ย. 2569"]),
        *((text, "") for text in ["２０２６年１１月２日(月)", "٢٠٢٦/١١/٠٢", "2026. 11. 2."]),
        ("11月2日", "令和8年11月分"),
        ("11/02", "期間：民國115年11月1日至115年11月30日"),
        ("08/11/02", "令和8年11月1日～令和8年11月30日"),
        ("02/11/69", "01/11/2569 - 30/11/2569"),
        ("26/11/02", "2026年11月"),
    ],
)
def test_eras_and_scripts(monkeypatch, text, line):
    monkeypatch.setattr(locales, "user_locale", lambda: "en_GB")
    assert column("Date", text, around=[line])[1] == days("2026-11-02")


def test_a_footnotes_star_does_not_spoil_a_date():
    assert column("Date", "09/22/23*")[1] == days("2023-09-22")


def test_columns_that_are_printed_alike_share_their_order():
    table = typed("Date|Due|Amount\n14-11-26|05-12-26|1.00\n28-11-26|05-11-26|2.00")
    assert table.rows[0].cells[1].value == dt.date(2026, 12, 5)


def test_an_account_code_is_no_taiwanese_date():
    assert column("", "101.10.20", "101.11.20")[1] == ["101.10.20", "101.11.20"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "13/11/2026 14:05",
            "2026-11-13T14:05:00Z",
            "Nov 13, 2026, 2:05 PM",
            "13.11.26 14:05 Uhr",
        ),
        *("13 Nov 2026 at 2:05pm", "14:05:00 13/11/2026", "11/13/2026 02:05:00 PM EST"),
        *("13/11/2026 14h05", "2026年11月13日 14:05"),
    ],
)
def test_a_date_keeps_its_time(text):
    assert column("", text)[1] == [dt.datetime(2026, 11, 13, 14, 5)]


def test_a_column_with_times_has_them_throughout():
    _, values = column("Date", "13/11/2026", "14/11/2026 12:10 AM", "15/11/2026 25:00")
    assert values == [dt.datetime(2026, 11, 13), dt.datetime(2026, 11, 14, 0, 10), values[2]]
    assert values[2] == "15/11/2026 25:00"


@pytest.mark.parametrize(
    ("line", "start", "end"),
    [
        ("Year to December 2025", "2025-01-01", "2025-12-31"),
        ("For the year ended 31 March 2026", "2025-04-01", "2026-03-31"),
        ("Three Months Ended June 30, 2026", "2026-04-01", "2026-06-30"),
        ("Week ending 8 March 2026", "2026-03-02", "2026-03-08"),
        ("January - March 2026", "2026-01-01", "2026-03-31"),
        ("January 1-31, 2025", "2025-01-01", "2025-01-31"),
        ("Maio / 2026", "2026-05-01", "2026-05-31"),
        ("2026年3月31日現在", "2026-03-31", "2026-03-31"),
        ("Q3 2026", "2026-07-01", "2026-09-30"),
        ("As of March 31, 2026", "2026-03-31", "2026-03-31"),
        ("Okres: od 1 listopada 2026 do 30 listopada 2026", "2026-11-01", "2026-11-30"),
        ("Member since June 2019|March 2026", "2026-03-01", "2026-03-31"),
        ("Offer valid 1 May 2026 to 9 May 2026|April 2026", "2026-04-01", "2026-04-30"),
    ],
)
def test_periods(line, start, end):
    assert typed("Item|Amount\nRent|1.00", [line]).period == tuple(days(start, end))


def test_a_period_in_the_headings():
    table = typed("|Year ended June 30, 2025|Year ended June 30, 2026\nRent|1.00|2.00")
    assert table.period == tuple(days("2025-07-01", "2026-06-30"))
    assert not typed("|July 2020 to June 2021|August 2022\nRent|1.00|2.00").period


def test_the_period_outranks_the_computers_region(monkeypatch):
    monkeypatch.setattr(locales, "user_locale", lambda: "en_US")
    found, values = column("Date", "03/02/2026", "11/02/2026", around=["02/02/2026 to 01/03/2026"])
    assert (values, found.doubt) == (days("2026-02-03", "2026-02-11"), "")


class TestYears:
    @pytest.mark.parametrize("label", ["Member since", "Customer from"])
    @pytest.mark.parametrize("month", ["June", "March"])
    def test_another_date_gives_no_year_silently(self, label, month):
        around = [f"{label} {month} 2019", "Statement date: March 31, 2026"]
        found, values = column("Date", "Mar 3", around=around)
        assert found.doubt
        assert values == days("2026-03-03") or (label, month) == ("Customer from", "March")

    def test_the_year_turns_in_a_long_period(self):
        texts = ["5 Jan", "5 May", "5 Oct", "6 Jan", "6 May"]
        wanted = days("2025-01-05", "2025-05-05", "2025-10-05", "2026-01-06", "2026-05-06")
        around = ["1 January 2025 to 30 June 2026"]
        assert column("Date", *texts, around=around)[1] == wanted
        assert column("Date", *texts[::-1], around=around)[1] == wanted[::-1]

    def test_a_section_gives_its_rows_their_year(self):
        table = typed("Date|Amount\n#March 2025\n3 Mar|1.00\n#2026\n3 Mar|2.00")
        assert [row.cells[0].value for row in table.rows[1::2]] == days("2025-03-03", "2026-03-03")

    @pytest.mark.parametrize("caption", ["1 {0:%B %Y} to 28 {0:%B %Y}", "Statement for {0:%B %Y}"])
    def test_each_page_of_a_pack_has_its_own_period(self, caption):
        pdf, months = Pdf(), [dt.date(2025 + n // 12, n % 12 + 1, 3) for n in range(0, 20, 3)]
        for number, month in enumerate(months):
            if number:
                pdf.new_page()
            pdf.text(50, 70, caption.format(month))
            rows = [[f"{month:%d %b}", "Rent", f"{number}{n}5.00"] for n in range(1, 5)]
            pdf.table([["Date", "Details", "Amount"], *rows])
        rows = [row for table in extract(pdf.content()) for row in table.rows if row.kind == "data"]
        assert sorted({row.cells[0].value for row in rows}) == months

    @pytest.mark.parametrize(
        ("heading", "texts", "year", "doubted"),
        [
            ("Date of birth", ["14/05/62"], 1962, False),
            ("Maturity date", ["14/05/62"], 2062, False),
            ("Date", ["14/05/62", "30/06/88"], 1962, True),
            ("Date", ["14/05/62"], 2062, True),
        ],
    )
    def test_the_century(self, heading, texts, year, doubted):
        found, values = column(heading, *texts, around=["March 2026"])
        assert (values[0].year, bool(found.doubt)) == (year, doubted)


@pytest.mark.parametrize("heading", ["", "Ref. A"])
@pytest.mark.parametrize(
    "texts",
    [
        ["01/26", "02/26", "03/26"],
        ["1/2", "3/4", "3/8"],
        ["01/12", "03/10", "02/06"],
        ["1.1.10", "1.2.10", "2.3.12"],
        ["1.1", "1.2", "1.10"],
        ["+447700900123", "+447700900456", "+15550100200"],
    ],
)
def test_look_alikes_stay_text(heading, texts):
    rows = [f"2{n}/03/2026|{text}|1.00" for n, text in enumerate(texts)]
    table = typed("\n".join([f"Date|{heading}|Amount", *rows]), ["March 2026"])
    assert [row.cells[1].value for row in table.rows] == texts


def test_days_under_other_headings_are_still_dates():
    table = typed("Trans|Post|Amount\n03/02|03/04|1.00\n03/14|03/15|2.00", ["March 2026"])
    assert [cell.value for cell in table.rows[0].cells[:2]] == days("2026-03-02", "2026-03-04")


def test_any_dates_and_captions_are_read_without_failing():
    rng = random.Random(2)
    texts = [
        *(
            "29/02",
            "1/2",
            "02.03",
            "29.2.00",
            "1.1.10",
            "１．１",
            "1.2",
            "31 Dec",
            "29 Feb",
            "0/0",
            "-",
        ),
        *("13/11/2026 9:61", "01/12 14:05", "R8.13.2", "元年1月1日", "115/11/02", "2 listopada 68"),
        *("+5", "7", "05", "▲1", "1,200", "3.50 A", "Total", "", "٠١/١٢", "2月30日", "260229"),
    ]
    words = [
        *(
            "Year to",
            "0 months ended",
            "99 weeks ended",
            "as at",
            "to",
            "-",
            "Q4",
            "1-31,",
            "since",
        ),
        *("2026", "2569", "1900", "February", "令和8年", "13月", "2月", "29 Feb 2024", "1/1/2199"),
    ]
    for _ in range(300):
        pools = [rng.sample(texts, 3) for _ in range(3)]
        rows = ["|".join(map(rng.choice, pools)) for _ in range(4)]
        around = [" ".join(rng.choices(words + texts[:9], k=4)) for _ in range(3)]
        heading = "|".join(rng.choices(["Date", "", "Amount", "p", "Born", around[0]], k=3))
        table = typed("\n".join([f"x|{heading}", *(f"a|{row}" for row in rows)]), around)
        assert not table.period or table.period[0] <= table.period[1]
        for cell in (cell for row in table.rows for cell in row.cells):
            assert (cell.type == "date") == isinstance(cell.value, dt.date)
