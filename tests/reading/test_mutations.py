"""Damaged copies of sound PDFs end in tables or a plain message, never a traceback or a hang.

CROSSFOOT_MUTATIONS sets how many are tried.
"""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import crossfoot
from crossfoot.errors import CrossfootError
from crossfoot.reading.pdfium import OpenError
from crossfoot.reading.process.messages import Open, Settings
from crossfoot.reading.process.open_pdf import Pdf as OpenPdf
from crossfoot.recipe import Recipe
from tests.pdfs import Pdf, embedded_font, table_pdf

COUNT = int(os.environ.get("CROSSFOOT_MUTATIONS", "1000"))
SAMPLES = Path(__file__).parents[2] / "workbook_templates" / "samples"
NUMBERS = [b"0", b"-1", b"0.00001", b"7", b"99999", b"-2147483648", b"9" * 40]
ROWS = [
    ["Date", "Amount"],
    ["2026-03-01", "1,200.00"],
    ["2026-03-02", "-5.00"],
    ["Total", "1,195.00"],
]


def originals():
    """The samples are compressed, so two plain files let the damage reach what is drawn."""
    busy = Pdf(turn=90)
    busy.fill(50, 100, 250, 116, "navy")
    busy.table(ROWS, ruled=True)
    busy.text(60, 200, "COPY", size=40, angle=30, colour="pink")
    busy.text(50, 300, "Account 1234", font=embedded_font())
    busy.fill(80, 290, 120, 304, "black")
    samples = [path for path in sorted(SAMPLES.glob("*.pdf")) if "scan" not in path.name]
    return [*[busy.content(), table_pdf(ROWS, rows_per_page=2)] * 8, *map(Path.read_bytes, samples)]


def mutated(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 6)):
        at, size = chance.randrange(len(content)), chance.randint(1, 40)
        match chance.randrange(6):
            case 0:
                content[at : at + size] = chance.randbytes(size)
            case 1:
                del content[at : at + size]
            case 2:
                content[at:at] = content[at : at + size]
            case _:
                start, end = chance.choice([m.span() for m in re.finditer(rb" [\d.]+", content)])
                content[start + 1 : end] = chance.choice(NUMBERS)
    return bytes(content)


def test_mutated_files_are_read_or_refused():
    contents, with_tables = originals(), 0
    for seed in range(COUNT):
        chance = random.Random(seed)
        content = mutated(chance.choice(contents), chance)
        print("seed", seed)
        with suppress(CrossfootError):
            with_tables += bool(crossfoot.extract(content, Recipe(ocr="never")))
        # In a worker, a fault of ours would pass for a damaged page.
        with suppress(OpenError):
            pdf = OpenPdf(Open(None, content, None), lambda: None)
            pdf.read(1, Settings(0.2, "never"))
            pdf.close()
    assert with_tables > COUNT / 4
