import pytest

from tests.generator.scoring import score, texts_right

ANSWER = {
    "columns": ["Item", "Amount"],
    "summed_columns": [1],
    "status": ["tied"],
    "hidden": ["Secret"],
    "rows": [
        {"kind": "data", "text": ["Rent", "1,200.00"], "cells": ["t:Rent", "n:1200"]},
        {"kind": "data", "text": ["Gas", "-"], "cells": ["t:Gas", ["n:0", ""]]},
        {"kind": "kept", "text": ["Total", "1,200.00"]},
    ],
}
RENT, GAS, TOTAL = ("data", "Rent", "1200.00"), ("data", "Gas", "0"), ("total", "Total", "1200.00")


def table(*rows, names=("Item", "Amount"), **more):
    def row(kind, label, figure):
        cells = zip((label, figure), ("text", "number"), strict=True)
        return {"kind": kind, "cells": [{"text": t, "type": k, "value": t} for t, k in cells]}

    columns = [{"name": name} for name in names]
    return {"status": "tied", "columns": columns, "rows": [row(*one) for one in rows]} | more


def test_a_right_table_among_others_has_no_fault():
    found = score(ANSWER, [table(GAS), table(RENT, GAS, TOTAL)])
    assert (found.records, found.faults) == (1, [])
    assert found.status_is_right
    assert not found.is_false_tie


@pytest.mark.parametrize(
    ("wrong", "records", "is_false_tie"),
    [
        (table(("data", "Rent", "-1200"), GAS, TOTAL), 1 / 2, True),
        (table(RENT, RENT, GAS, TOTAL), 2 / 3, True),
        (table(("data", "Rant", "1200"), GAS, TOTAL), 1 / 2, False),
        (table(GAS, RENT, TOTAL), 1, False),
        (table(RENT, GAS), 1, False),
        (table(RENT, GAS, TOTAL, names=["Item", "Amount due"]), 1, False),
        (table(RENT, GAS, TOTAL, dropped=[{"text": "Secret"}]), 1, False),
    ],
)
def test_each_kind_of_mistake_is_a_fault(wrong, records, is_false_tie):
    found = score(ANSWER, [wrong])
    assert (len(found.faults), found.records, found.is_false_tie) == (1, records, is_false_tie)


def test_peers_are_forgiven_empty_cells_and_other_rows_but_not_merged_cells():
    assert texts_right(ANSWER, [["Item"], ["Rent", "", "1,200.00"], ["Gas -"]]) == 1 / 2
