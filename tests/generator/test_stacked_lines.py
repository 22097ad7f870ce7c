import json

import pytest

import crossfoot
from crossfoot.export.json_lines import tables_line
from tests.generator import publish
from tests.generator.issuer import Issuer
from tests.generator.kinds.stacked_lines import calendar_dates, foreign_spending
from tests.generator.scoring import score


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [foreign_spending, calendar_dates])
def test_cells_of_several_lines_are_read_rightly(kind, seed):
    pdf, answer = publish(kind(Issuer(f"stacked {seed}", 50, "en_GB")))
    tables = json.loads(tables_line("report", crossfoot.extract(pdf)))["tables"]
    assert score(answer, tables).faults == []
