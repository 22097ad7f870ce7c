"""`python peers.py NAME PDF...`, in the peers' environment: a line of JSON rows for each PDF.

Each peer has its default settings, but Camelot, whose default reads only ruled tables.
"""

import json
import re
import sys
from contextlib import redirect_stdout


def floor(path):
    """No tables: only each word's box, from PDFium."""
    import ctypes

    import pypdfium2

    first, last = pypdfium2.raw.FS_RECTF(), pypdfium2.raw.FS_RECTF()
    for page in pypdfium2.PdfDocument(path):
        text = page.get_textpage()
        for word in re.finditer(r"\S+", text.get_text_range()):
            pypdfium2.raw.FPDFText_GetLooseCharBox(text.raw, word.start(), ctypes.byref(first))
            pypdfium2.raw.FPDFText_GetLooseCharBox(text.raw, word.end() - 1, ctypes.byref(last))
        page.close()
    return []


def tablers(path):
    from tablers import Document, find_tables

    with Document(path) as document:
        for page in document.pages():
            for table in find_tables(page, extract_text=True):
                yield from ([cell.text for cell in row] for row in table.to_list())


def tabula(path):
    from tabula import read_pdf

    for table in read_pdf(path, pages="all", output_format="json", silent=True):
        yield from ([cell["text"] for cell in row] for row in table["data"])


def camelot(path):
    from camelot import read_pdf

    for table in read_pdf(path, pages="all", flavor="stream"):
        yield from table.data


def pdfplumber(path):
    import pdfplumber

    with pdfplumber.open(path) as document:
        for page in document.pages:
            for table in page.extract_tables():
                yield from table
            page.close()


def pymupdf(path):
    import pymupdf4llm

    for page in json.loads(pymupdf4llm.to_json(path, use_ocr=False))["pages"]:
        for box in page["boxes"]:
            yield from (box.get("table") or {}).get("extract") or []


PEERS = {
    "PDFium floor": floor,
    "tablers": tablers,
    "tabula-py": tabula,
    "Camelot stream": camelot,
    "pdfplumber": pdfplumber,
    "PyMuPDF Layout": pymupdf,
}

if __name__ == "__main__":
    name, *paths = sys.argv[1:]
    for path in paths:
        try:
            with redirect_stdout(sys.stderr):  # some peers print advice
                found = {"rows": [[cell or "" for cell in row] for row in PEERS[name](path)]}
        except Exception as error:
            found = {"rows": [], "error": repr(error)}
        print(json.dumps(found))
