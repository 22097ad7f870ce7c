import pytest

from tests.sheets.desk import Desk


@pytest.fixture(params=["file", "excel"])
def desk(request, tmp_path):
    """A test that asks for this runs once through each writer."""
    return Desk(tmp_path, request.getfixturevalue("excel") if request.param == "excel" else None)


@pytest.fixture
def file_desk(tmp_path):
    return Desk(tmp_path)
