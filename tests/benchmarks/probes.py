"""What must be measured from inside a process. Each probe prints one line of JSON."""

import json
import sys
import time
import timeit
from contextlib import suppress
from pathlib import Path


def rapidocr(pdf):
    """The texts that RapidOCR finds, left to itself, in each page's picture."""
    import pypdfium2
    from rapidocr import RapidOCR

    engine = RapidOCR()
    pictures = (page.render(200 / 72).to_numpy() for page in pypdfium2.PdfDocument(pdf))
    return [text for picture in pictures for text in engine(picture).txts]


def reading(pdf):
    """The pages, and the seconds that the search over readings takes once the first is done."""
    from crossfoot import CrossfootError, Recipe
    from crossfoot.judging import search
    from crossfoot.pipeline import read_tables
    from crossfoot.reading import Document

    attempt, ends = search._attempt, []

    def timed(*arguments):
        done = attempt(*arguments)
        ends.append(time.perf_counter())
        return done

    search._attempt = timed
    with Document(pdf) as document, suppress(CrossfootError):  # it may have no table
        read_tables(document, Recipe())
    return {"pages": document.page_count, "search": ends[-1] - ends[0]}


def _import(book, table, pdf):
    from crossfoot.recipe import Recipe
    from crossfoot.sheets.first_import import import_tables
    from crossfoot.sheets.store.hidden_sheet import Source

    return import_tables(book, [(table, Recipe())], Source.of(pdf))


def _main_table(pdf):
    from crossfoot import extract
    from crossfoot.pipeline import main_table

    return main_table(extract(pdf))


def saving(pdf, target):
    """Seconds from a table in memory to a file, at best."""
    from crossfoot.sheets.books.file_book import FileBook

    table = _main_table(pdf)
    frame = table.to_dataframe()
    frame["Page"] = [row.page for row in table.rows if row.kind == "data"]

    def save():
        book = FileBook()
        _import(book, table, pdf)
        book.save(target)

    ways = {"crossfoot": save, "pandas": lambda: frame.to_excel(target, index=False)}
    return {
        name: min(timeit.repeat(way, "gc.enable()", number=1, repeat=3))
        for name, way in ways.items()
    }


if __name__ == "__main__":
    name, *paths = sys.argv[1:]
    print(json.dumps(globals()[name](*map(Path, paths))))
