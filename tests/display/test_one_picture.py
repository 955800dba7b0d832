"""What SVG and the terminal must agree on. The browser's tests compare it with SVG."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

import boardkit
from boardkit import Shape
from boardkit._display.contents import caption, seats_out
from boardkit._display.looks import Looks
from boardkit.scene import Item, Look, Note, Row

MOSS, SAND, PEAT = Look("moss", "#115511"), Look("sand", "#eedd99"), Look("peat", "#442200", "%")


def elements(view, tag):
    return list(ElementTree.fromstring(view.to_svg()).iter("{http://www.w3.org/2000/svg}" + tag))


def words(lines):
    return " ".join(line.plain for line in lines)


def backgrounds(lines):
    styles = [span.style for line in lines for span in line.spans]
    return {style.bgcolor.name for style in styles if getattr(style, "bgcolor", None)}


def test_a_tile_shows_a_look_on_each_square(view_of, in_terminal):
    domino = Item("D", ["moss", "sand"], Shape.from_text("##"))
    view = view_of(Row("r", [domino]), looks=[MOSS, SAND])
    assert {MOSS.colour, SAND.colour} <= {path.get("fill") for path in elements(view, "path")}
    assert {"m", "s"} <= {text.text for text in elements(view, "text")}
    assert backgrounds(in_terminal(view)) == {MOSS.colour, SAND.colour}
    assert "m s" in words(in_terminal(view))


@pytest.mark.parametrize("icon", ["", "flag"])
def test_a_tile_with_more_looks_than_squares_loses_none(view_of, in_terminal, icon):
    tile = Item("D", ["moss", "sand", "peat"], Shape.from_text("#"), icon)
    view = view_of(Row("r", [tile]), looks=[MOSS, SAND, PEAT])
    assert {"m", "s", "%"} <= {text.text for text in elements(view, "text")}
    assert "ms%" in words(in_terminal(view))


def test_a_card_shows_a_declared_symbol_and_else_a_name(view_of, in_terminal):
    view = view_of(Row("r", [Item("c1", ["peat", "horse"])]), looks=[PEAT])
    in_svg = [text.text for text in elements(view, "text")]
    for shown in in_svg, words(in_terminal(view)).replace("[", " ").split():
        assert {"%", "horse", "c1"} <= set(shown)
        assert "peat" not in shown


def test_an_undeclared_look_has_its_default_colour(view_of, in_terminal):
    view = view_of(Row("r", [Item("t", "mule", token=True)]))
    assert Look("mule").colour in {disc.get("fill") for disc in elements(view, "circle")}
    assert backgrounds(in_terminal(view)) == {Look("mule").colour}


def test_a_part_for_a_seat_that_is_not_there_is_in_the_terminal_too(view_of, in_terminal):
    assert "stray" in words(in_terminal(view_of(Note("n", "stray", seat=5))))


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (Item("duck+goat", ["goat", "duck"]), ""),
        (Item("A♠", "A"), "A♠"),
        (Item("?"), ""),
        (Item("slot-2"), "slot-2"),
        (Item("mule", "mule", token=True), "mule"),
        (Item("moss", "moss", Shape.from_text("#")), "moss"),
    ],
)
def test_a_caption_says_what_the_picture_does_not(item, expected):
    assert caption(item, Looks({})) == expected


def test_a_seat_is_shown_as_out_until_the_end(registry):
    match = boardkit.load("farm", players=6, registry=registry).new_match(seed=1)
    for _ in range(9 * 6 + 1):  # ten cards each
        match.play(match.turn, "flip")
    assert seats_out(match.view(None)) == [0]
    while not match.is_over:
        match.play(match.turn, match.legal_moves(match.turn)[0])
    assert seats_out(match.view(None)) == []


def test_the_terminal_draws_a_stone_under_its_columns_name(wide, in_terminal):
    match = boardkit.load(wide).new_match()
    match.play(0, "drop ad")
    view = match.view(0)
    lines = [line.plain for line in in_terminal(view)]
    (names,), (row,) = ([each for each in lines if mark in each] for mark in (" ad", "3│"))
    assert row.index("s") - names.index("ad") in (0, 1)


def test_importing_boardkit_leaves_the_presentation_layer_out():
    code = "import boardkit, sys; sys.exit('boardkit._display' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
