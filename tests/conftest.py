import os
import random
import shutil

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# The same examples on every run, however slow the machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A Linux without a desktop may lack the system libraries that Qt loads. In CI that is a failure.
collect_ignore = []
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError:
    if os.environ.get("CI"):
        raise
    collect_ignore.append("addin")

    def pytest_addoption(pluginmanager):
        pluginmanager.set_blocked("pytest-qt")

    def pytest_terminal_summary(terminalreporter):
        terminalreporter.write_line("Left out tests/addin: Qt needs the packages in .ci/run.")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """No test, nor any program that one starts, writes to the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSFOOT_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def elsewhere(request, tmp_path_factory, monkeypatch):
    """Call it to go on as on another computer, which has none of this one's private copies."""
    dice = random.Random(request.node.nodeid)  # tokens salt digests, which now and then collide
    monkeypatch.setattr(
        "crossfoot.sheets.store.private_copies.new_token", lambda: dice.randbytes(16).hex()
    )
    return lambda: monkeypatch.setenv("CROSSFOOT_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="session")
def libreoffice():
    """The path of LibreOffice; a test that asks for it is skipped where there is none."""
    return shutil.which("soffice") or pytest.skip("LibreOffice is not installed")


@pytest.fixture
def excel():
    """An in-memory Excel with one empty workbook. Any others that the test starts close with it."""
    from tests.excel_shim import close_all, new_excel

    yield new_excel()
    close_all()


@pytest.fixture(params=["file", "excel"])
def desk(request, tmp_path):
    """A test that asks for this runs once through each writer."""
    from tests.sheets.desk import Desk

    return Desk(tmp_path, request.getfixturevalue("excel") if request.param == "excel" else None)


@pytest.fixture
def file_desk(tmp_path):
    from tests.sheets.desk import Desk

    return Desk(tmp_path)
