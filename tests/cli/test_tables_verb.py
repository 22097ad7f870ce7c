import json
import subprocess
import sys

from tests.cli.reports import fees_then_payments, payments


def test_the_json_has_the_documented_shape(read):
    (table,) = read(payments())
    assert (table["title"], table["units"], table["pages"]) == ("Payments", None, [1])
    assert table["status"] == "tied"
    assert table["columns"][0] == {"name": "Date", "type": "date"}
    assert table["header"][0][0] == {"text": "Date"}
    assert table["rows"][0] == {
        "kind": "data",
        "page": 1,
        "cells": [
            {"text": "13/03/2026", "type": "date", "value": "2026-03-13"},
            {"text": "Ashgrove Homes", "type": "text", "value": "Ashgrove Homes"},
            {"text": "00123", "type": "text", "value": "00123"},
            {"text": "1,200.00", "type": "number", "value": "1200.00"},
        ],
    }
    assert table["rows"][-1]["kind"] == "total"
    assert table["rows"][-1]["cells"][0] == {"text": "", "type": "empty", "value": None}
    assert {"name", "passed", "detail"} <= set(table["checks"][0])


def test_a_table_that_differs_is_no_failure_of_this_verb(read):
    assert read(payments("1,733.57"))[0]["status"] == "differs"


def test_a_bad_file_does_not_stop_the_others(crossfoot, tmp_path):
    (tmp_path / "März.pdf").write_bytes(payments())
    (tmp_path / "login.pdf").write_text("<html>Sign in</html>")
    result = crossfoot("tables", "--json", "login.pdf", "gone.pdf", "März.pdf")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [(line["file"], "error" in line) for line in lines] == [
        ("login.pdf", True),
        ("gone.pdf", True),
        ("März.pdf", False),
    ]
    assert result.stderr.splitlines() == [line["error"] for line in lines[:2]]


def test_the_preview_numbers_tables_as_the_table_option_counts_them(crossfoot, tmp_path):
    (tmp_path / "report.pdf").write_bytes(fees_then_payments())
    shown = crossfoot("tables", "report.pdf", "--columns", "Payee:").stdout
    assert 'Table 2 "Payments", page 1' in shown
    assert "  Cobden Timber   00124         35.50\n" in shown
    assert "Tied: 4 rows." in shown
    assert "Fees" not in shown


def test_the_preview_cuts_a_long_table_short_unless_asked(crossfoot, tmp_path):
    rows = [["13/03/2026", f"Payee {n}", f"{n:05}", "1.00"] for n in range(30)]
    (tmp_path / "report.pdf").write_bytes(payments("30.00", rows=rows))
    assert "... 23 more rows" in crossfoot("tables", "report.pdf").stdout
    assert "Payee 15" in crossfoot("tables", "report.pdf", "--full").stdout


def test_the_process_prints_utf8_and_loads_nothing_that_json_does_not_need(tmp_path):
    (tmp_path / "report.pdf").write_bytes(payments(title="Zahlungen März"))
    command = [sys.executable, "-X", "importtime", "-m", "crossfoot", "tables", "--json"]
    done = subprocess.run([*command, tmp_path / "report.pdf"], capture_output=True, check=True)
    assert "Zahlungen März".encode() in done.stdout
    loaded = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert not loaded & {"pandas", "openpyxl", "rich", "onnxruntime", "PySide6", "xlwings"}
