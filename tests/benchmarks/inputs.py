"""The generated reports that are timed. They are kept between runs."""

import hashlib
import json
from pathlib import Path

from tests import generator, pdfs
from tests.generator import invent, publish, save, save_samples
from tests.generator.style import Drawing, Style

# Work on the reading rules with lower seeds only, or the accuracy measured here means nothing.
UNSEEN_SEED = 10_000
TIMED_SEED = 5000  # the rows per page below are this issuer's
REGISTER = Style(rules="grid", size=7, padding=0.35, wrap_at=40)
LEDGER = Style(rules="none", size=7, padding=0.2, page_breaks="carried")
STATEMENT = Style(above="address", page_breaks="carried")
REGISTER_ROWS_PER_PAGE, LEDGER_ROWS_PER_PAGE, STATEMENT_ROWS_PER_PAGE = 61, 39, 30


def answer_of(pdf):
    """None where the PDF has no answer beside it in the generator's format."""
    path = pdf.with_suffix(".json")
    answer = json.loads(path.read_text("utf-8")) if path.exists() else {}
    return answer if "rows" in answer else None


def size_of(pdf):
    answer = answer_of(pdf)
    records = sum(row["kind"] == "data" for row in answer["rows"])
    return f"{answer['pages']:,} page{'s' * (answer['pages'] > 1)}, {records:,} records"


class Inputs:
    def __init__(self, work):
        """A change to the generator gives a new folder."""
        sources = [Path(__file__), *sorted(Path(generator.__file__).parent.rglob("*.*"))]
        code = b"".join(path.read_bytes() for path in sources if path.suffix in (".py", ".toml"))
        self.folder = work / f"inputs-{hashlib.sha256(code).hexdigest()[:8]}"

    def _kept(self, name, make):
        path = self.folder / f"{name}.pdf"
        return path if path.with_suffix(".json").exists() else save(path, *make())

    def report(self, name, kind, records, style, month=0, **drawing):
        return self._kept(
            name,
            lambda: publish(
                invent(kind, TIMED_SEED, records, "en_US", month), style, Drawing(**drawing)
            ),
        )

    def register(self, pages, month=0, tagged=False):
        name = f"register-{pages}-{month}{'-tagged' * tagged}"
        records = pages * REGISTER_ROWS_PER_PAGE
        return self.report(name, "tax_register", records, REGISTER, month, tagged=tagged)

    def ledger(self, pages):
        records = pages * LEDGER_ROWS_PER_PAGE
        return self.report(f"ledger-{pages}", "account_ledger", records, LEDGER)

    def statement(self, pages=3, month=0):
        name, records = f"statement-{pages}-{month}", pages * STATEMENT_ROWS_PER_PAGE
        return self.report(name, "bank_statement", records, STATEMENT, month)

    def scan(self, pages):
        pdf = self.statement(pages)
        return self._kept(
            f"scan-{pages}", lambda: (pdfs.scan(pdf.read_bytes(), skew=1.2), answer_of(pdf))
        )

    def varied(self, count):
        folder = self.folder / f"varied-{count}"
        if len(list(folder.glob("*.json"))) < count:
            save_samples(folder, range(UNSEEN_SEED, UNSEEN_SEED + count))
        return sorted(folder.glob("*.pdf"))
