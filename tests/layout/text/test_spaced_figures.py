import pytest

from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.spaced_figures import with_figures_whole
from crossfoot.model import Word


def mended(line):
    words = [Word(text, 20 * n, 0, 20 * n + 17, 10, 10) for n, text in enumerate(line.split())]
    words = with_figures_whole(words, Ruling([], [], []).down)
    return " ".join(word.text for word in words)


@pytest.mark.parametrize(
    "line",
    ["$15 ,120 .00", "1,349. 00", "1, 349.00", "1,3 49.00", "1.34 9,00", "1,349.0 5", "349 . 00"],
)
def test_a_stray_space_goes(line):
    assert mended(line) == line.replace(" ", "")


@pytest.mark.parametrize(
    "line",
    ["June 30, 26", "5 12,345.00", "12.50 3.75", "4.5 6", "Notes 1, 12", "1. 10", "1,2 3,45"],
)
def test_two_things_stay_two(line):
    assert mended(line) == line
