import pytest

from crossfoot.reading import Document
from crossfoot.recipe import Recipe
from tests.pdfs import Pdf


@pytest.fixture
def read():
    """The first page of a `Pdf`, or of the bytes of one."""

    def read(pdf, **choices):
        with Document(pdf.content() if isinstance(pdf, Pdf) else pdf) as document:
            return document.pages([1], Recipe(**choices))[0]

    return read


@pytest.fixture
def texts(read):
    return lambda pdf, **choices: [word.text for word in read(pdf, **choices).words]
