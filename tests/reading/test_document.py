import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from crossfoot.errors import CancelledError, CrossfootError, PasswordNeededError
from crossfoot.reading import Document, limits
from crossfoot.reading.process import worker_pool
from crossfoot.recipe import Recipe
from tests.pdfs import Pdf, raw_pdf, table_pdf

REPORT = table_pdf([["Item", "Amount"], ["Rent", "1,200.00"]])


def numbered(count):
    return table_pdf([["Page"], *([str(at + 1)] for at in range(count))], rows_per_page=1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Date,Amount\n", "is not a PDF"),
        (b"<!DOCTYPE html><title>Sign in</title>", "is a web page"),
        (REPORT[: len(REPORT) // 2], "cut off"),
        (REPORT + b"9 0 obj <</Length 500>> stream", "cut off"),
        (b"%PDF-1.7 nothing more %%EOF", "damaged"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    (path := tmp_path / "march.pdf").write_bytes(content)
    with pytest.raises(CrossfootError, match=f"^march.pdf .*{cause}"):
        Document(path)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(CrossfootError, match="was not found"):
        Document(tmp_path / "gone.pdf")
    with pytest.raises(CrossfootError, match="is a folder"):
        Document(tmp_path)


def test_a_file_in_use_is_refused(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError

    (path := tmp_path / "march.pdf").write_bytes(REPORT)
    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(CrossfootError, match="in use by another program"):
        Document(path)


def test_what_a_server_adds_around_a_pdf_does_no_harm(texts):
    assert texts(b"\r\n" + REPORT + b"<html></html>" + bytes(5000)) == texts(REPORT)


def test_passwords():
    locked = Pdf(password="sésame").content()
    with pytest.raises(PasswordNeededError, match="is locked"):
        Document(locked)
    with pytest.raises(PasswordNeededError, match="does not open"):
        Document(locked, "wrong")
    with Document(Pdf(password="sesame").content(), "sesame") as document:
        assert document.page_count == 1
    with Document(Pdf(password=StandardEncryption("", "owner")).content(), "unneeded") as document:
        assert document.page_count == 1


@pytest.mark.parametrize(("limit", "message"), [("MAX_PAGES", "3 pages"), ("MAX_FILE_BYTES", "MB")])
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(CrossfootError, match=message):
        Document(numbered(3))


def test_a_page_with_too_many_objects_is_named(read):
    page = read(raw_pdf("0 0 m 1 1 l S\n" * (limits.MAX_OBJECTS_PER_PAGE + 1)))
    assert page.problem == "Page 1 cannot be read because it holds more than 500,000 objects."


def test_a_vast_page_is_drawn_more_coarsely():
    with Document(Pdf((14_400, 14_400)).content()) as document:
        picture = document.picture(1, 4, grey=True)
    assert len(picture.pixels) == pytest.approx(limits.MAX_PIXELS, rel=0.01)


def test_a_long_file_comes_back_in_order_and_is_kept():
    steps = []
    with Document(numbered(50)) as document:
        pages = document.pages(range(1, 51), Recipe(), lambda *step: steps.append(step))
        assert [page.words[-1].text for page in pages] == [str(at + 1) for at in range(50)]
        assert steps[-1] == (50, 50)
        assert document.pages([7], Recipe(rows="2"))[0] is pages[6]
        assert document.pages([7], Recipe(word_spacing=1))[0] is not pages[6]


def test_threads_may_share_a_document():
    with Document(numbered(12)) as document, ThreadPoolExecutor(3) as threads:
        pages = threads.map(lambda at: document.pages([at], Recipe())[0], range(1, 13))
        assert [page.words[-1].text for page in pages] == [str(at + 1) for at in range(12)]


def test_a_cancelled_reading_can_be_taken_up_again():
    def cancel(*_):
        raise CancelledError

    with Document(numbered(5)) as document:
        with pytest.raises(CancelledError):
            document.pages(range(1, 6), Recipe(), cancel)
        assert document.pages([5], Recipe())[0].words[-1].text == "5"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("fault", "cause"), [("SIGKILL", "damaged"), ("SIGSTOP", "too long")])
def test_a_crash_or_hang_costs_only_its_page(monkeypatch, fault, cause):
    receive = worker_pool.Worker.receive

    def impatiently(worker):
        with monkeypatch.context() as patch:
            patch.setattr(limits, "MAX_SILENT_SECONDS", 0.5)
            monkeypatch.setattr(worker_pool.Worker, "receive", receive)
            return receive(worker)

    with Document(numbered(3)) as document:
        os.kill(document._idle[0]._process.pid, getattr(signal, fault))
        monkeypatch.setattr(worker_pool.Worker, "receive", impatiently)
        first, second, _ = document.pages([1, 2, 3], Recipe())
    assert first.problem.startswith("Page 1 cannot be read")
    assert cause in first.problem
    assert second.words[-1].text == "2"


def test_a_text_page_loads_no_heavy_library(tmp_path):
    (path := tmp_path / "march.pdf").write_bytes(REPORT)
    program = (
        "import os, sys; from crossfoot.reading.process import messages as m, open_pdf;"
        "opened = open_pdf.Pdf(m.Open(os.fsencode(sys.argv[1]), b'', None), print);"
        "opened.read(1, m.Settings(0.2, 'auto'));"
        "print(sorted({'numpy', 'cv2', 'onnxruntime'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, path], text=True) == "[]\n"
