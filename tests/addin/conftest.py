import pytest

from crossfoot_addin.window.common import memory
from tests.addin import user


@pytest.fixture
def play(qtbot, tmp_path, monkeypatch):
    """`user.play`, on a computer whose settings and log are in the test's own folder."""
    monkeypatch.setattr(memory, "data_folder", lambda: tmp_path / "Crossfoot")
    memory.remember_folder(tmp_path)
    return user.play
