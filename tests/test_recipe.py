from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.errors import CrossfootError
from crossfoot.model import Box, Convention
from crossfoot.recipe import (
    ColumnChoice,
    ColumnLines,
    Recipe,
    Region,
    decode_recipe,
    encode_recipe,
    parse_area,
    validated,
)

REGION = Region(2, Box(36, 200.5, 560, 700))
FULL = Recipe(
    pages="1-3,7",
    table=2,
    area=REGION,
    rows="2:-2",
    columns="Date:Amount",
    key_column="Total",
    headers=("Date", "Betrag €"),
    header_patterns=(r"\w+ 20\d\d",),
    output="lines",
    skip_unparseable=True,
    merge=False,
    word_spacing=0.5,
    line_spacing=1.2,
    paragraph_spacing=2.0,
    tolerance=0.9,
    locale="de_DE",
    ocr="never",
    layout="printed",
    column_choices=(ColumnChoice("2", "Net", "number", Convention(",", None, {"H": 1}), True),),
    column_lines=(ColumnLines(REGION, (100.0, 250.0)),),
    joins=(REGION,),
    partings=(REGION,),
    identify_by=("Date",),
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["page", "box", "column", "region", "lines"]), inner)
    ),
    max_leaves=6,
)


def test_every_choice_survives_being_stored():
    assert decode_recipe(encode_recipe(FULL)) == FULL


def test_defaults_are_not_stored():
    assert encode_recipe(Recipe(table=2)) == '{"table":2}'


@given(st.dictionaries(st.sampled_from(Recipe.__struct_fields__), JSON_VALUES, max_size=2))
def test_any_fields_give_a_sound_recipe_or_a_sentence(fields):
    with suppress(CrossfootError):
        recipe = decode_recipe(fields)
        assert validated(recipe) == recipe


@given(st.data())
def test_a_damaged_recipe_gives_a_sound_recipe_or_a_sentence(data):
    stored = encode_recipe(FULL).encode()
    at = data.draw(st.integers(0, len(stored)))
    damaged = stored[:at] + data.draw(st.binary(max_size=2)) + stored[at + 1 :]
    with suppress(CrossfootError):
        recipe = decode_recipe(damaged)
        assert decode_recipe(encode_recipe(recipe)) == recipe


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ('{"pages": "1', "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"program": "calc.exe"}', "this version of Crossfoot lacks"),
        ('{"ocr": "maybe"}', "cannot be used"),
        ('{"table": 0}', "tables count from 1"),
        ('{"rows": "some"}', "not a choice of rows"),
        ('{"tolerance": 1.4}', "at most 1"),
        ('{"line_spacing": 0}', "line spacing must be above 0"),
        ('{"locale": "../../x"}', "not a known locale"),
        ('{"header_patterns": ["("]}', "not a regular expression"),
        ('{"columns": "' + "x" * 3000 + '"}', "longer than"),
    ],
    ids=lambda text: text[:24],
)
def test_a_faulty_recipe_is_refused_with_the_cause(stored, message):
    with pytest.raises(CrossfootError, match=message):
        decode_recipe(stored)


def test_a_recipe_made_in_python_is_checked_too():
    with pytest.raises(CrossfootError, match="pages"):
        validated(Recipe(pages=[1, 2]))


def test_typed_choices_are_tidied():
    typed = Recipe(pages=" ", locale="DE-de", headers=("Date", " "))
    assert validated(typed) == Recipe(locale="de_DE", headers=("Date",))


@pytest.mark.parametrize(
    "typed", ["2:36,200.5,560,700", " 2: (560; 700; 36; 200.5) ", "2,36 200.5 560 700."]
)
def test_areas_as_people_type_them(typed):
    assert parse_area(typed) == REGION


@given(st.integers(1, 10_000), st.tuples(*[st.integers(0, 20_000)] * 4))
def test_an_area_reads_back_as_it_prints(page, tenths):
    region = parse_area(f"{page}:" + ",".join(str(tenth / 10) for tenth in tenths))
    assert region.box.x0 <= region.box.x1
    assert region.box.top <= region.box.bottom
    assert parse_area(str(region)) == region


@pytest.mark.parametrize("typed", ["36,200,560,700", "1:36,200,560", "1:a,b,c,d", "0:1,2,3,4"])
def test_what_is_not_an_area_is_refused(typed):
    with pytest.raises(CrossfootError, match=r"not an area|no page 0"):
        parse_area(typed)


def test_choices_for_one_column_add_up_and_those_for_none_are_passed_over():
    recipe = Recipe(
        column_choices=(
            ColumnChoice("2", name="Net"),
            ColumnChoice("amount", negate=True),
            ColumnChoice("Fee", negate=True),
        )
    )
    assert recipe.choices_for(["Date", "Amount"]) == {1: ColumnChoice("amount", "Net", negate=True)}
