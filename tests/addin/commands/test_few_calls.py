"""Each call to Excel is a round trip while the user waits, so whole commands are counted."""

from collections import Counter

import pytest

from crossfoot.recipe import Recipe
from crossfoot.refresh.column_matching import compare
from crossfoot.sheets.first_import import import_tables
from crossfoot_addin import commands
from crossfoot_addin.commands import refreshing
from crossfoot_addin.excel.workbooks import attach
from crossfoot_addin.templates import templates
from crossfoot_addin.verbs import Target, Verb
from tests.addin.user import answer, choose
from tests.sheets.reports import source, statement

MOST_CALLS = 300


def refresh_in_few_calls(play, excel, pdf):
    def script():
        yield from choose(pdf)
        yield from answer("Refreshed")

    excel.log.clear()
    play(script, lambda: commands.run(Verb.REFRESH, Target("Book1.xlsx", excel.hwnd)))
    assert len(excel.log) < MOST_CALLS, Counter(excel.log)


@pytest.mark.parametrize("template", templates(), ids=lambda template: template.title)
def test_a_report_is_imported_and_refreshed_in_few_calls(play, excel, import_pdf, template):
    excel.log.clear()
    import_pdf(template.samples[0])
    assert len(excel.log) < MOST_CALLS, Counter(excel.log)

    refresh_in_few_calls(play, excel, template.samples[1])


def test_so_is_a_statement_that_gains_a_line(play, excel, monkeypatch):
    def month(number):
        lines = {f"Line {n}": n * number for n in range(20 + number)}
        return statement(lines, {f"Cost {n}": n for n in range(15)})

    def propose(imports, *_, **__):
        return [compare(imports[0], month(2), source("next.pdf"))]

    excel.log.clear()
    import_tables(attach(excel.hwnd), [(month(1), Recipe())], source("first.pdf"))
    assert len(excel.log) < MOST_CALLS, Counter(excel.log)

    monkeypatch.setattr(refreshing, "propose", propose)
    refresh_in_few_calls(play, excel, templates()[0].samples[0])
