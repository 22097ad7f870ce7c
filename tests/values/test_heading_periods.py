import pytest

from crossfoot.values.heading_periods import origins, wording_of


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "March 2026",
            "Mar-26",
            "03/2026",
            "2026-03",
            "202603",
            "März 2026",
            "2026年3月",
            "marzec 2026",
        ],
        ["Q2 2026", "2Q26", "Second quarter 2026", "2º trimestre de 2026", "II trimestre 2026"],
        ["Saldo 31.03.2026", "Saldo al 31 de marzo de 2026", "Saldo 3/31/26", "Saldo 2026-03-31"],
        ["Jan 2025 - Mar 2025", "Jan - Mar 2025", "January to March 2025 (unaudited)"],
        ["Budget FY26", "Budget 2025-26", "FY 25/26 Budget *1", "Budget 2026"],
    ],
)
def test_the_spellings_of_one_heading_are_equal(spellings):
    assert len(set(map(wording_of, spellings))) == 1
    assert wording_of(spellings[0]).grain


@pytest.mark.parametrize(
    "heading", ["1 - 30", "31/60", "Over 90", "Paid out", "Set-up", "2 Months"]
)
def test_these_name_no_period(heading):
    assert not wording_of(heading).grain


def test_a_word_before_a_year_is_kept():
    assert wording_of("Paid out 2026").words == ("paid", "out")


def test_a_column_is_ranked_among_its_like_from_the_latest():
    found = origins(["Item", "Sales 2025", "Sales 2026", "Plan 2026"])

    assert [(origin.rank, origin.alike) for origin in found] == [(0, 1), (1, 2), (0, 2), (0, 1)]
