import json

import pytest
from click.testing import CliRunner

from crossfoot.cli import main


@pytest.fixture
def crossfoot(tmp_path, monkeypatch):
    """Runs the command in an empty folder, on a computer with no regional setting."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSFOOT_DEBUG", "1")
    monkeypatch.delenv("CROSSFOOT_PASSWORD", raising=False)
    monkeypatch.setattr("crossfoot.values.locales.user_locale", lambda: None)

    def run(*arguments, typed=None):
        # With colour on, Click passes escape sequences through, as it would to a terminal.
        words = list(map(str, arguments))
        return CliRunner().invoke(main, words, typed, catch_exceptions=False, color=True)

    return run


@pytest.fixture
def read(crossfoot, tmp_path):
    """The tables that `tables --json` prints for a PDF's bytes."""

    def tables(content, *choices):
        (tmp_path / "report.pdf").write_bytes(content)
        result = crossfoot("tables", "report.pdf", "--json", *choices)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)["tables"]

    return tables
