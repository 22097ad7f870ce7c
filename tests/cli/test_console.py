import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot import extract
from crossfoot.cli import console
from tests.cli.reports import payments

HOSTILE = "[bold red]\x1b]0;title\x07\x9b2J\u202e:smile:"


@given(st.text(st.characters(max_codepoint=0x20FF) | st.just("\udc80")))
def test_any_text_becomes_one_line_without_controls(text):
    shown = console.printable(text)
    assert len(shown.splitlines()) <= 1
    assert not any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in shown)
    shown.encode()


@pytest.mark.parametrize("arguments", [["tables"], ["tables", "--json"], ["import"]])
def test_a_terminal_is_given_nothing_to_obey(crossfoot, tmp_path, monkeypatch, arguments):
    (table,) = extract(payments())
    table.title = table.rows[0].cells[1].text = HOSTILE
    monkeypatch.setattr("crossfoot.pipeline.find_tables", lambda *_: [table])
    (tmp_path / "report.pdf").write_bytes(payments())
    shown = crossfoot(*arguments, "report.pdf").output
    assert "[bold red]" in shown
    assert ":smile:" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


def test_a_name_that_the_output_cannot_spell_does_not_fail_the_import(tmp_path):
    (tmp_path / "Łódź.pdf").write_bytes(payments())
    command = [sys.executable, "-m", "crossfoot", "import", "Łódź.pdf"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=tmp_path, env=narrow, capture_output=True, check=True)
    assert b"Ties to" in done.stdout


def test_a_locked_pdf_opens_with_the_password_in_the_environment(crossfoot, tmp_path, monkeypatch):
    (tmp_path / "locked.pdf").write_bytes(payments(password="sesame"))
    for password, code in ((None, 1), ("wrong", 1), ("sesame", 0)):
        if password:
            monkeypatch.setenv("CROSSFOOT_PASSWORD", password)
        result = crossfoot("import", "locked.pdf")
        assert result.exit_code == code
        assert ("CROSSFOOT_PASSWORD" in result.stderr) == bool(code)
        assert (tmp_path / "locked.xlsx").exists() != bool(code)


def test_a_person_is_asked_for_the_password_until_it_fits(crossfoot, tmp_path, monkeypatch):
    (tmp_path / "locked.pdf").write_bytes(payments(password="sesame"))
    monkeypatch.setattr(console, "_attended", lambda: True)
    result = crossfoot("tables", "--json", "locked.pdf", typed="wrong\nsesame\n")
    assert json.loads(result.stdout)["tables"][0]["status"] == "tied"
    assert "sesame" not in result.output
    assert crossfoot("tables", "locked.pdf", typed="a\nb\nc\nsesame\n").exit_code == 1


@pytest.mark.parametrize("verb", ["tables", "import"])
def test_a_fault_of_ours_is_a_sentence_without_the_reports_contents(
    crossfoot, tmp_path, monkeypatch, verb
):
    def fail(*_):
        raise KeyError("Ashgrove")

    monkeypatch.delenv("CROSSFOOT_DEBUG")
    monkeypatch.setattr("crossfoot.pipeline.find_tables", fail)
    (tmp_path / "report.pdf").write_bytes(payments())
    result = crossfoot(verb, "report.pdf")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "KeyError" in result.stderr
    assert "Ashgrove" not in result.stderr
