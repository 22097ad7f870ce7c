"""Records with their section headings and totals, as report writers print them."""

from itertools import pairwise

from tests.generator.report import Report, Row


def parted(issuer, records, count):
    """The records in up to `count` runs of two or more."""
    places = range(2, len(records) - 1, 2)
    cuts = sorted(issuer.chance.sample(places, min(count - 1, len(places))))
    return [records[start:end] for start, end in pairwise([0, *cuts, len(records)])]


def listing(issuer, title, columns, records, sections=()):
    """A report that closes with a total; each section, if any, has a subtotal."""
    report = Report(issuer, title, columns, [])
    data = [Row("data", values) for values in records]
    if sections:
        report.traits.append("sections")
        for name, rows in zip(sections, parted(issuer, data, len(sections)), strict=False):
            subtotal = report.line("subtotal", issuer.say("total_of", name), report.sums(rows))
            report.rows += [report.line("section", name), *rows, subtotal]
    else:
        running = report.sums([])
        for row in data:
            row.forward = running = {i: running[i] + n for i, n in report.sums([row]).items()}
        report.rows += data
    report.rows.append(report.line("total", issuer.say("total"), report.sums(data)))
    return report
