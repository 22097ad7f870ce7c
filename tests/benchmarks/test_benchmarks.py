import sys

import pytest
from click.testing import CliRunner

from tests.benchmarks import journeys
from tests.benchmarks.__main__ import main, put_section
from tests.benchmarks.processes import CommandError, measure
from tests.benchmarks.setting import Setting
from tests.benchmarks.writing import by_both


def test_peak_memory_counts_the_workers():
    worker = "import time; held = b'x' * 80_000_000; time.sleep(1)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {worker!r}])"
    assert measure([sys.executable, "-c", parent], repeats=0).megabytes > 80


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(CommandError, match="no such luck"):
        measure([sys.executable, "-c", "raise SystemExit('no such luck')"])


def test_a_result_replaces_its_own_section_only(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("### Scans\n\nold\n\n## Method\n\nwords\n")
    put_section(page, "### Scans\n\nnew\n")
    put_section(page, "### Saving\n\nadded\n")
    assert page.read_text() == "### Scans\n\nnew\n\n## Method\n\nwords\n\n### Saving\n\nadded\n"


def test_a_journey_is_made_through_the_command_line_and_the_ribbon(tmp_path):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    setting = Setting(tmp_path, [], is_trial=True)

    _, (_, command, ribbon) = by_both(setting, journeys.tables(setting, 2))

    assert command.output.count("refreshed") == 2
    assert ribbon["calls"] > 0


def test_a_part_prints_a_table(tmp_path):
    done = CliRunner().invoke(main, ["growth", "--trial", "--work", tmp_path])
    assert done.exit_code == 0, done.output
    assert " pages, 2,440 records |" in done.stdout
