"""Records with their section headings and totals, as report writers print them."""

from itertools import pairwise

from tests.generator.report import Report, Row


def parted(issuer, records, count):
    """The records in up to `count` runs of two or more."""
    places = range(2, len(records) - 1, 2)
    cuts = sorted(issuer.chance.sample(places, min(count - 1, len(places))))
    return [records[start:end] for start, end in pairwise([0, *cuts, len(records)])]


def listing(issuer, title, columns, records, *levels):
    """A report that closes with a total. Each level gives the names of its sections."""
    report = Report(issuer, title, columns, [])
    data = [Row("data", values) for values in records]
    if levels:
        report.traits.append("nested-sections" if levels[1:] else "sections")
        report.rows += _sectioned(report, data, levels)
    else:
        running = report.sums([])
        for row in data:
            row.forward = running = {i: running[i] + n for i, n in report.sums([row]).items()}
        report.rows += data
    label = issuer.say("counted", len(data)) if issuer.tends(0.15) else issuer.say("total")
    report.rows.append(report.line("total", label, report.sums(data)))
    return report


def _sectioned(report, data, levels, indent=0):
    issuer, (names, *inner) = report.issuer, levels
    for name, rows in zip(names, parted(issuer, data, len(names)), strict=False):
        label = issuer.say("whole_of" if inner else "total_of", name)
        yield report.line("section", name, indent=indent)
        yield from _sectioned(report, rows, inner, indent + 1) if inner else rows
        yield report.line("subtotal", label, report.sums(rows), indent)
