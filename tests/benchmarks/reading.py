"""The parts that time `crossfoot tables --json`."""

import json
import re
import sys
from statistics import fmean, median

from tests.benchmarks.inputs import answer_of, size_of
from tests.benchmarks.processes import CROSSFOOT, ROOT, measure, probe, run
from tests.benchmarks.setting import COST, HERE, cost, markdown, seconds, times
from tests.generator.scoring import score, texts_right
from tests.pdfs import table_pdf

ACCURACY = ["Exact", "Records right", "Status right", "False ties"]


def _read(setting, pdfs, *options):
    """The run, and a score for each PDF that has an answer."""
    # Exit 1 says that some file failed; it then scores nothing.
    ours = measure([*CROSSFOOT, "tables", "--json", *options, *pdfs], setting.repeats, exits=(0, 1))
    found = zip(map(answer_of, pdfs), ours.lines(), strict=True)
    return ours, [score(answer, line.get("tables", [])) for answer, line in found if answer]


def _shares(shares):
    """Of records, and of reports with every record right."""
    return (
        [f"{fmean(shares):.3f}", f"{fmean(one == 1 for one in shares):.2f}"] if shares else [""] * 2
    )


def _beside_peers(setting, title, pdfs):
    ours, scores = _read(setting, pdfs)
    rows = [["Crossfoot", *cost(ours), "1.00", *_shares([one.records for one in scores])]]
    for name in setting.peers:
        theirs = measure([setting.peers_python, HERE / "peers.py", name, *pdfs], setting.repeats)
        found = list(zip(map(answer_of, pdfs), theirs.lines(), strict=True))
        shares = [texts_right(answer, line["rows"]) for answer, line in found if answer]
        if errors := [line["error"] for _, line in found if "error" in line]:
            name += f" (failed on {len(errors)}: {errors[0].partition('(')[0]})"
        right = _shares([] if "floor" in name else shares)
        rows.append([name, *cost(theirs), times(theirs.seconds, ours.seconds), *right])
    headings = [title, *COST, "× Crossfoot's time", "Records right", "Reports all right"]
    return markdown(headings, rows), scores


def _judged(title, scores):
    return [
        title,
        f"{fmean(not one.faults for one in scores):.3f}",
        f"{fmean(one.records for one in scores):.4f}",
        f"{fmean(one.status_is_right for one in scores):.3f}",
        sum(one.is_false_tie for one in scores),
    ]


def _outcome(scores):
    [one] = scores
    return [f"{one.records:.3f}", "yes" if one.status_is_right else "no"]


def accuracy(setting):
    """Accuracy on varied reports"""
    pdfs = setting.inputs.varied(setting.size(300))
    _, scores = _read(setting, pdfs)
    rows = [_judged(f"{len(pdfs)} generated reports", scores)]
    yield markdown(["", *ACCURACY], rows)


def acceptance(_setting, folder):
    """Accuracy on the acceptance sets"""
    # Exit 1 says that a set is below its floor, which is worth printing too.
    scored = run([sys.executable, ROOT / ".ci" / "acceptance.py", folder], exits=(0, 1))
    found = re.findall(r"(?m)^(\w+): (\{.*\})", scored.output)
    yield acceptance_table({name: json.loads(summary) for name, summary in found})


def acceptance_table(results):
    shared = ["tables", "exact", "records", "status", "false_ties"]
    rows = [
        [
            name,
            *(measures.get(measure, "") for measure in shared),
            ", ".join(
                f"{measure.replace('_', ' ')} {value}"
                for measure, value in measures.items()
                if measure not in shared and not isinstance(value, dict)
            ),
        ]
        for name, measures in results.items()
    ]
    return markdown(["Set", "Tables", *ACCURACY, "Other measures"], rows)


def varied(setting):
    """Varied reports, beside the peers"""
    pdfs = setting.inputs.varied(setting.size(50))
    pages = sum(answer_of(pdf)["pages"] for pdf in pdfs)
    yield _beside_peers(setting, f"{len(pdfs)} reports, {pages} pages", pdfs)[0]


def long(setting):
    """Long reports, beside the peers"""
    inputs, pages = setting.inputs, setting.size(170)
    reports = {"Ruled register": inputs.register(pages), "Unruled ledger": inputs.ledger(pages)}
    for name, pdf in reports.items():
        table, [ours] = _beside_peers(setting, f"{name}: {size_of(pdf)}", [pdf])
        yield table
        yield f"Crossfoot's table is {'' if ours.status_is_right else 'not '}tied."


def other_folders(setting, folders):
    """Other folders, beside the peers"""
    for folder in folders:
        pdfs = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".pdf")
        yield _beside_peers(setting, f"{folder.name}: {len(pdfs)} files", pdfs)[0]


def each_file(_setting, folders):
    """Published reports, one by one"""
    rows = []
    for folder in folders:
        runs = {pdf.stem: run(probe("reading", pdf)) for pdf in sorted(folder.glob("*.pdf"))}
        found = {name: one.lines()[0] | {"all": one.seconds} for name, one in runs.items()}
        by_page = {name: one["all"] / one["pages"] for name, one in found.items()}
        slowest = sorted(by_page, key=by_page.get)[:-3:-1]
        rows.append(
            [
                f"{folder.name}: {len(runs)} files",
                f"{sum(one['pages'] for one in found.values()):,}",
                seconds(sum(one.seconds for one in runs.values())),
                seconds(median(one.seconds for one in runs.values())),
                ", ".join(f"{seconds(by_page[name])} ({name})" for name in slowest),
                max(times(one["all"], one["all"] - one["search"]) for one in found.values()),
            ]
        )
    headings = ["Pages", "Seconds in all", "Median file", "Most seconds a page"]
    yield markdown(["", *headings, "× without the search, at most"], rows)


def growth(setting):
    """Ten times the pages"""
    pdfs = [setting.inputs.register(setting.size(200) * factor) for factor in (1, 10)]
    results = [_read(setting, [pdf]) for pdf in pdfs]
    rows = [
        [size_of(pdf), *cost(one), times(one.seconds, results[0][0].seconds), *_outcome(scores)]
        for pdf, (one, scores) in zip(pdfs, results, strict=True)
    ]
    yield markdown(["Ruled register", *COST, "× the first", "Records right", "Tied"], rows)


def columns(setting):
    """Ten times the columns"""
    rows, runs = [], []
    for count in (15, 150):
        figures = [
            [f"{(row * 37 + n * 11) % 900 + 100}.50" for n in range(count)] for row in range(40)
        ]
        sums = [f"{sum(map(float, column)):,.2f}" for column in zip(*figures, strict=True)]
        lines = [[f"Line {row}", *own] for row, own in enumerate(figures)]
        lines = [["Line", *(f"Unit {n}" for n in range(count))], *lines, ["Total", *sums]]
        pdf = setting.work / f"columns-{count}.pdf"
        pdf.write_bytes(table_pdf(lines, rows_per_page=50, size=(200 + 70 * count, 900)))
        runs.append(measure([*CROSSFOOT, "tables", "--json", pdf], setting.repeats))
        [table] = runs[-1].lines()[0]["tables"]
        ratio = times(runs[-1].seconds, runs[0].seconds)
        rows.append([f"{count} columns of figures", *cost(runs[-1]), ratio, table["status"]])
    yield markdown(["40 rows", *COST, "× the first", "Status"], rows)


def choices(setting):
    """Tagged PDFs and choices"""
    for pages in (2, setting.size(60)):
        pdf = setting.inputs.register(pages)
        date, _, name, *_, gross = answer_of(pdf)["columns"]
        trials = {
            "No choices": [pdf],
            "The same report, tagged": [setting.inputs.register(pages, tagged=True)],
            "`--pages 1`": [pdf, "--pages", "1"],
            "`--area`": [pdf, "--area", "1:100,200,300,300"],
            "`--rows` and `--columns`": [pdf, "--rows", "2:-2", "--columns", f"{date}:{name}"],
            "`--key-column`": [pdf, "--key-column", gross],
            "`--header`": [pdf, "--header", date, "--header", gross],
            "`--header-regex`": [pdf, "--header-regex", f"^{date[:3]}.*", "--header-regex", gross],
            "`--as lines`": [pdf, "--as", "lines"],
            "`--no-merge`": [pdf, "--no-merge"],
            "`--field`": [pdf, "--field", "Page"],
            "`--treat`": [pdf, "--treat", "Total=total"],
        }
        runs = {
            label: measure([*CROSSFOOT, "tables", "--json", *arguments], min(1, setting.repeats))
            for label, arguments in trials.items()
        }
        plain = runs["No choices"].seconds
        rows = [[label, *cost(one), times(one.seconds, plain)] for label, one in runs.items()]
        yield markdown([size_of(pdf), *COST, "× no choices"], rows)


def scans(setting):
    """Scans"""
    pdf = setting.inputs.scan(1 if setting.is_trial else 3)
    ours, [found] = _read(setting, [pdf])
    theirs = measure(probe("rapidocr", pdf), setting.repeats)
    printed = [text for row in answer_of(pdf)["rows"] for text in row["text"] if text]
    texts = {
        "Crossfoot, to a typed table": [
            cell["text"]
            for table in ours.lines()[0].get("tables", [])
            for row in table["rows"]
            for cell in row["cells"]
        ],
        "RapidOCR's default call, to text": theirs.lines()[0],
    }
    figures = ["".join(text.split()) for text in printed if not any(map(str.isalpha, text))]
    rows = []
    for (label, read), one in zip(texts.items(), (ours, theirs), strict=True):
        joined = "|".join("".join(text.split()) for text in read)
        share = fmean(figure in joined for figure in figures)
        rows.append([label, *cost(one), times(one.seconds, ours.seconds), f"{share:.3f}"])
    title = f"{size_of(pdf)}, 200 dpi, askew"
    yield markdown([title, *COST, "× Crossfoot's time", "Figures read rightly"], rows)
    each = seconds(ours.seconds / answer_of(pdf)["pages"])
    yield f"Crossfoot takes {each} seconds a page; records right: {found.records:.3f}."
