"""Each button, clicked in the built add-in, as far as the command that it starts."""

import datetime as dt
import os
import subprocess
import sys
from unittest import mock

import pytest
from click.testing import CliRunner

from crossfoot_addin import cli, commands
from crossfoot_addin.setup import doctor
from crossfoot_addin.verbs import Target, Verb
from tests.addin import user
from tests.excel_shim import new_excel
from tests.ribbon import PYTHON, click

AWKWARD_NAME = "P&L O'Brien a=b März.xlsx"
PERMISSION_DENIED, FILE_NOT_FOUND = 70, -2147024894
BUTTONS = {
    "Import PDF table": Verb.IMPORT,
    "Refresh": Verb.REFRESH,
    "Refresh all": Verb.REFRESH_ALL,
    "Append": Verb.APPEND,
    "Undo last refresh": Verb.UNDO,
    "Edit import": Verb.EDIT,
    "Show in PDF": Verb.SHOW,
    "Insert as picture": Verb.PICTURE,
    "New from template": Verb.TEMPLATE,
    "Check set-up": Verb.CHECK,
    "Help": Verb.HELP,
}


@pytest.fixture
def run():
    with mock.patch.object(commands, "run", return_value=0) as run:
        yield run


@pytest.mark.parametrize("mac", [False, True])
@pytest.mark.parametrize(("label", "verb"), BUTTONS.items())
def test_each_button_runs_its_verb_on_the_active_workbook(excel, run, label, verb, mac):
    clicked = click(label, excel, mac=mac)
    run.assert_called_once_with(verb, Target("Book1.xlsx", None if mac else excel.hwnd), None)
    assert (clicked.messages, clicked.exit_code) == ([], 0)


@pytest.mark.parametrize("name", [AWKWARD_NAME, '%PATH% " & calc ^ $(x).xlsx', "決算 €.xlsx"])
def test_a_workbooks_name_arrives_whole_and_cannot_change_the_command(excel, run, name):
    excel.app.workbook.name = name
    *start, book, hwnd = click("Refresh", excel).command
    assert start == [PYTHON, "-E", "-P", "-m", "crossfoot_addin", "run", "refresh"]
    assert book.removeprefix("--book=").isalnum()
    assert hwnd == f"--hwnd={excel.hwnd}"
    assert run.call_args.args[1].book == name


@pytest.mark.parametrize(("label", "books"), [("Import PDF table", 1), ("Refresh", 0), ("Help", 0)])
def test_only_a_button_that_starts_something_opens_a_workbook_if_none_is(excel, run, label, books):
    excel.book.close()
    click(label, excel)
    assert len(excel.book.app.books) == books
    assert bool(run.call_args.args[1].book) == books


@pytest.mark.parametrize(
    ("refusal", "mac", "advice"),
    [
        (PERMISSION_DENIED, False, "Start menu"),
        (FILE_NOT_FOUND, False, "Install Crossfoot again"),
        (5, True, "Install Crossfoot again"),
    ],
)
def test_a_refusal_to_start_python_is_explained(excel, run, refusal, mac, advice):
    (message,) = click("Import PDF table", excel, refusal=refusal, mac=mac).messages
    assert advice in message
    run.assert_not_called()


def test_files_beside_the_workbook_are_not_imported(excel, run, tmp_path):
    for module in ("crossfoot_addin", "click", "sitecustomize"):
        (tmp_path / f"{module}.py").write_text("print('planted')")
    command = [sys.executable, *click("Help", excel).command[1:], "--help"]
    environment = {**os.environ, "PYTHONPATH": "."}
    started = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert started.stdout.startswith("Usage:")


def test_a_start_menu_entry_works_on_the_active_workbook(run):
    assert CliRunner().invoke(cli.main, ["run", "refresh"]).exit_code == 0
    run.assert_called_once_with(Verb.REFRESH, Target(), None)


def test_a_name_with_a_surrogate_pair_is_read_as_vba_spells_it(run):
    CliRunner().invoke(cli.main, ["run", "refresh", "--book=0041D83DDCC8"])
    assert run.call_args.args[1].book == "A📈"


def test_a_click_leaves_a_typed_table_in_the_workbook(excel, play):
    clicked_in = new_excel(AWKWARD_NAME)

    def script():
        yield from user.choose(doctor.FIRST_MONTH)
        user.press((yield user.settled), "Import")

    assert play(script, lambda: click("Import PDF table", clicked_in)).exit_code == 0
    table = clicked_in.book.sheets.active.tables[0]
    first_row = table.data_body_range.value[0]
    assert [type(value) for value in first_row[:2]] == [dt.datetime, str]
    assert float in map(type, first_row)
    assert len(excel.book.sheets) == 1
