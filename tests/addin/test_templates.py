import pytest

from crossfoot.errors import CrossfootError
from crossfoot_addin.templates import new_workbook, templates


@pytest.mark.parametrize("template", templates(), ids=lambda template: template.key)
def test_each_template_is_copied_and_has_two_months_to_try(template, tmp_path):
    copy = new_workbook(template, tmp_path / "mine.xlsx")
    assert copy.read_bytes() == template.workbook.read_bytes()
    assert [sample.stem[-7:] for sample in template.samples] == ["2026-03", "2026-04"]


def test_a_file_that_exists_is_not_replaced(tmp_path):
    (tmp_path / "mine.xlsx").write_text("mine")
    with pytest.raises(CrossfootError, match="already exists"):
        new_workbook(templates()[0], tmp_path / "mine.xlsx")
    assert (tmp_path / "mine.xlsx").read_text() == "mine"
