from hypothesis import given
from hypothesis import strategies as st

from crossfoot.model import Area, Box, Cell, Column, Row, Table
from crossfoot.recipe import Recipe, Region
from crossfoot.selection import select
from crossfoot_addin.window.state import edits
from crossfoot_addin.window.state.draft import Draft, Mending, places_of
from crossfoot_addin.window.state.result import Entry

ROWS = 9


def entry_of(draft, names=("Item",)):
    """A table of numbered rows, as the draft leaves it."""
    rows = [
        Row([Cell(str(n), Box(0, 10 * n, 50, 10 * n + 9)) for _ in names], page=1)
        for n in range(ROWS)
    ]
    header = [[Cell(name) for name in names]]
    whole = Table([Column(name) for name in names], header, rows, [Area(1, Box(0, 0, 50, 100))])
    mending = draft.mending_of(places_of(whole))
    return Entry(mending, mending.recipe, whole, select(whole, mending.recipe))


@given(st.lists(st.sets(st.integers(0, ROWS - 1)), max_size=3))
def test_just_the_selected_rows_go_however_many_went_before(selections):
    draft, left = Draft(), [str(n) for n in range(ROWS)]
    for selection in selections:
        selection &= set(range(len(left)))
        draft = edits.leave_out_rows(draft, entry_of(draft), selection)
        left = [text for index, text in enumerate(left) if index not in selection]
        assert [row.cells[0].text for row in entry_of(draft).table.rows] == left


def test_the_last_row_is_left_out_as_the_last_so_that_a_longer_month_loses_no_record():
    draft = edits.leave_out_rows(Draft(), entry_of(Draft()), {ROWS - 1})
    assert entry_of(draft).recipe.rows == "1:-2"


@given(
    st.lists(st.sampled_from(["", "Date", "1", "2", "a, b", "a", "b", "a:b", "End"]), min_size=1),
    st.data(),
)
def test_ticked_columns_are_kept_whatever_their_headings(names, data):
    kept = sorted(data.draw(st.sets(st.sampled_from(range(len(names))), min_size=1)))
    draft = edits.keep_columns(Draft(), entry_of(Draft(), names), kept)
    assert edits.kept_columns(entry_of(draft, names)) == kept


def test_a_table_keeps_its_choices_when_it_grows_and_its_neighbour_does_not_get_them():
    draft = Draft().with_mending(Mending((Region(1, Box(0, 0, 100, 100)),)), rows="2:-2")
    assert draft.mending_of((Region(1, Box(0, 0, 100, 400)),)).recipe.rows == "2:-2"
    assert draft.mending_of((Region(1, Box(0, 98, 100, 200)),)).recipe == Recipe()


def test_joining_what_was_parted_takes_the_parting_back():
    parted = Draft(Recipe(partings=(Region(1, Box(0, 0, 50, 9)),)))
    assert edits.join_to_previous(parted, entry_of(parted)).shared == Recipe()
