from crossfoot.model import Box
from tests.pdfs import Pdf


def rounded(rules):
    return [(round(rule.at), round(rule.start), round(rule.end)) for rule in rules]


def test_strokes_and_thin_fills_are_rules_and_their_pieces_join(read):
    pdf = Pdf()
    pdf.line(50, 100, 150, 100)
    pdf.fill(150, 99.7, 300, 100.3, "black")
    pdf.line(320, 100, 400, 100)
    pdf.fill(49.6, 100, 50.4, 200, "black")
    page = read(pdf)
    assert sorted(rounded(page.across)) == [(100, 50, 300), (100, 320, 400)]
    assert rounded(page.down) == [(50, 100, 200)]
    assert not page.shades


def test_a_frame_with_round_corners_is_four_rules(read):
    pdf = Pdf()
    pdf.canvas.roundRect(50, 600, 200, 100, 5)
    page = read(pdf)
    assert (len(page.across), len(page.down), page.figures) == (2, 2, [])


def test_a_white_rule_counts_only_on_a_shade(read):
    pdf = Pdf()
    pdf.fill(50, 100, 300, 140)
    pdf.line(50, 120, 300, 120, colour="white")
    pdf.line(50, 200, 300, 200, colour="white")
    assert rounded(read(pdf).across) == [(120, 50, 300)]


def test_every_edge_of_a_shade_is_visible(read):
    pdf = Pdf()
    pdf.fill(0, 0, 595, 842, "white")
    pdf.fill(50, 100, 150, 130)
    pdf.fill(150, 100, 298, 130)
    pdf.fill(298, 100, 300, 130)  # a cell's padding
    pdf.fill(55, 102, 145, 114)  # behind one line of its text
    pdf.fill(50, 200, 300, 230, "white")
    page = read(pdf)
    assert page.shades == [Box(50, 100, 300, 130)]
    assert not page.down


def test_a_white_cell_on_a_coloured_page_is_a_shade(read):
    pdf = Pdf()
    pdf.fill(0, 0, 595, 842, "beige")
    pdf.fill(50, 100, 300, 130, "white")
    assert read(pdf).shades == [Box(50, 100, 300, 130)]


def test_curves_and_slanted_lines_are_figures(read):
    pdf = Pdf()
    pdf.canvas.circle(100, 700, 30, fill=1)
    pdf.line(200, 100, 300, 200)
    page = read(pdf)
    assert (len(page.figures), page.across, page.down) == (2, [], [])


def test_a_rule_ends_at_its_clip(read):
    pdf = Pdf()
    pdf.clip(0, 0, 200, 150)
    pdf.line(50, 100, 400, 100)
    pdf.line(50, 300, 400, 300)
    assert rounded(read(pdf).across) == [(100, 50, 200)]
