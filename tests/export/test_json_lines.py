import json
from decimal import Decimal

from crossfoot.export.json_lines import error_line, tables_line
from crossfoot.model import Area, Box, Cell, Column, Row, Table


def test_figures_are_exact_and_spans_are_given_only_where_there_are_any():
    cells = [Cell("0.0000001", colspan=2, type="number", value=Decimal("1E-7")), Cell()]
    table = Table([Column("a"), Column("b")], [], [Row(cells, 1)], [Area(1, Box(0, 0, 9, 9))])
    assert json.loads(tables_line("a.pdf", [table]))["tables"][0]["rows"][0]["cells"] == [
        {"text": "0.0000001", "type": "number", "value": "0.0000001", "colspan": 2},
        {"text": "", "type": "empty", "value": None},
    ]


def test_a_line_stays_one_line_for_every_reader():
    text = "März\n\x85\u2028\x9b"
    (line,) = error_line("a.pdf", text).decode().splitlines()
    assert line.isprintable()
    assert json.loads(line) == {"file": "a.pdf", "error": text}
