import datetime as dt

import pytest
from PySide6.QtCore import QLocale

from crossfoot_addin.window.panels.shown_text import shown


@pytest.fixture(autouse=True)
def _english():
    QLocale.setDefault(QLocale("en_GB"))
    yield
    QLocale.setDefault(QLocale.system())


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1234.5, "#,##0.00", "1,234.50"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (-12.0, '"$"#,##0_);("$"#,##0);"-"_)', "($12)"),
        (0.0, '"$"#,##0_);("$"#,##0);"-"_)', "- "),
        (0.0, "#,##0.00_);(#,##0.00)", "0.00 "),
        (-5.0, '#,##0.00_ _D_R;#,##0.00" DR"', "5.00 DR"),
        (0.125, "0.0%", "12.5%"),
        (2026.0, "0", "2026"),
        (3.0, "General", "3"),
        (dt.date(2026, 3, 2), "dd\\.mm\\.yyyy", "02.03.2026"),
        (dt.date(2026, 3, 2), "mmm d, yyyy", "Mar 2, 2026"),
        ("00123", "#,##0.00", "00123"),
        (None, "0", ""),
        (-12.0, "\\$#,##0_);(\\$#,##0)", "($12)"),
        (dt.datetime(2026, 3, 2, 14, 5), "dd/mm/yyyy hh:mm", "02/03/2026 14:05"),
    ],
)
def test_a_cell_reads_as_in_excel(value, number_format, text):
    assert shown(value, number_format) == text


def test_the_separators_are_the_computers():
    QLocale.setDefault(QLocale("de_DE"))
    assert shown(1234.5, "#,##0.00") == "1.234,50"
