import functools
from pathlib import Path

import pytest
from click.testing import CliRunner

from crossfoot_addin import cli
from crossfoot_addin.excel import live_cells
from crossfoot_addin.setup import doctor, install
from crossfoot_addin.verbs import Target

read_once = functools.cache(doctor._read)


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "_read", read_once)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(install, "this_host", install.MacHost)
    install.install(install.MacHost())
    return install.MacHost()


def not_passed(report):
    return {step.name: step.result for step in report.steps if step.result != "PASS"}


@pytest.mark.parametrize("localised", [False, True])
def test_a_sound_set_up_passes_and_leaves_no_workbook_behind(excel, tmp_path, localised):
    excel.localised = localised
    report = doctor.examine(Target(excel.book.name, excel.hwnd))
    assert not_passed(report) == {}
    assert "PASS  Read the refresh back" in report.text
    assert str(tmp_path) not in report.text
    assert [book.name for book in excel.book.app.books] == [excel.book.name]
    assert len(excel.book.sheets) == 1


def test_without_excel_its_steps_are_skipped(excel):
    excel.close()
    result = CliRunner().invoke(cli.main, ["doctor"])
    assert result.exit_code == 0
    assert "SKIP  Link to Excel" in result.output


def test_an_excel_that_clicked_and_cannot_be_reached_fails(excel):
    excel.close()
    assert not_passed(doctor.examine(Target("Book1.xlsx"))) == {"Link to Excel": "FAIL"}


def test_an_excel_that_changes_values_fails_and_is_left_clean(excel, monkeypatch):
    def read_rounded(*arguments, read=live_cells.read):
        return [[round(v) if isinstance(v, float) else v for v in row] for row in read(*arguments)]

    monkeypatch.setattr(live_cells, "read", read_rounded)
    report = doctor.examine(Target())
    assert {"Write and read each kind of cell", "Read the import back"} <= set(not_passed(report))
    assert len(excel.book.app.books) == 1


def test_a_removed_add_in_fails(excel, host):
    install.uninstall(host)
    result = CliRunner().invoke(cli.main, ["doctor"])
    assert result.exit_code == 1
    assert result.output.count("FAIL  Add-in") == 2


def test_an_add_in_that_starts_another_python_fails(excel, host, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", str(host.addin))
        host.link()
    assert not_passed(doctor.examine(Target())) == {"Add-in's Python": "FAIL"}


def test_an_unexpected_error_fails_only_its_own_step():
    report = doctor.SetUpReport()
    report.attempt("Load", lambda: __import__("a_missing_library"))
    report.attempt("Go on", lambda: "fine")
    assert "FAIL  Load: ModuleNotFoundError" in report.text
    assert not_passed(report) == {"Load": "FAIL"}
