"""What each part of a scene puts in the picture."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import boardkit
from boardkit import Grid, Shape
from boardkit.scene import Board, Counter, Item, Look, Note, Piece, Row, Stack

WEDGE = Look("wedge", "#123456", art="M2 2h20v20z")
BLOCK = Look("block", "#abcdef", art="M2 2h20v20H2z")


def square_under(picture, x, y):
    """The square that a point is on, by the coordinates printed round the board."""
    labels = [m for m in picture.all("text") if m.element.get("x") and not m.element.get("fill")]
    columns = [mark for mark in labels if mark.element.text.islower()]
    rows = [mark for mark in labels if mark.element.text.isdigit()]
    column = min(columns, key=lambda mark: abs(mark.at()[0] - x))
    row = min(rows, key=lambda mark: abs(mark.at()[1] - y))
    return column.element.text + row.element.text


def squares_with(picture, look):
    middles = [(m.left + 12 * m.scale, m.top + 12 * m.scale) for m in picture.art(look)]
    return {square_under(picture, *middle) for middle in middles}


@pytest.mark.parametrize("token", [True, False])
@pytest.mark.parametrize(
    ("width", "height", "squares"), [(3, 3, "c1 c2"), (26, 99, "a1 z99 m50"), (1, 1, "a1")]
)
def test_a_piece_is_drawn_at_its_coordinates(show, width, height, squares, token):
    grid = Grid(width, height)
    board = Board("b", grid, [Piece(grid.mask(squares), "wedge", token=token)])
    picture = show(board, looks=[WEDGE])
    assert squares_with(picture, WEDGE) == set(squares.split())
    assert not picture.spills()


def test_obstacles_are_drawn_on_the_blocked_squares(show):
    picture = show(Board("b", Grid(5, 4, "b1 e4")))
    middles = [
        (x + 12 * m.scale, y + 12 * m.scale) for m in picture.all("use") for x, y in [m.at()]
    ]
    assert [square_under(picture, *middle) for middle in middles] == ["b1", "e4"]


def test_a_tile_has_one_outline_and_keeps_its_marks_clear_of_tokens(show):
    grid = Grid(4, 4)
    tile = Piece(grid.mask("a1 b1 c1 b2"), "wedge", "T7", icon="block")
    pieces = [tile, Piece(grid.mask("a1"), "seat-0", token=True)]
    picture = show(Board("b", grid, pieces), looks=[WEDGE, BLOCK])
    (outline,) = [m for m in picture.all("path") if m.element.get("fill") == WEDGE.colour]
    assert outline.element.get("d").count("M") == 1
    assert squares_with(picture, BLOCK) == {"b1"}
    assert square_under(picture, *picture.words("T7")[0].at()) == "b1"
    assert squares_with(picture, WEDGE) == {"c1", "b2"}


def test_a_long_row_wraps_and_loses_nothing(show):
    items = [Item(f"T{n}", "wedge", Shape.from_text("###/.#.")) for n in range(80)]
    picture = show(Row("r", items), looks=[WEDGE])
    places = [picture.words(item.id)[0].at()[::-1] for item in items]
    assert places == sorted(set(places))
    assert picture.width < 1000
    assert not picture.spills()


def test_a_stack_shows_its_count_and_its_top(show):
    picture = show(Stack("s", 17, Item("7w", ["wedge"] * 7), label="Discards"), looks=[WEDGE])
    assert {"17", "7w", "Discards"} <= set(picture.texts)
    assert len({(mark.left, mark.top) for mark in picture.art(WEDGE)}) == 7


@pytest.mark.parametrize("seat", [None, 1])
def test_a_counter_shows_its_label_value_and_look(show, seat):
    picture = show(Counter("c", -42, "wedge", label="Debt", seat=seat), looks=[WEDGE])
    assert {"Debt", "-42"} <= {text.rstrip(":") for text in picture.texts}
    assert len(picture.art(WEDGE)) == 1


def test_a_part_lies_in_front_of_its_seat(show):
    picture = show(*[Note(f"n{n}", f"mine{n}", seat=n) for n in range(32)], players=32)
    for seat in range(32):
        assert [text for text in picture.panel(seat) if "mine" in text] == [f"mine{seat}"]
    assert picture.width < 1300


def test_a_part_for_a_seat_that_is_not_there_is_still_drawn(show):
    assert "stray" in show(Note("n", "stray", seat=5)).texts


def test_a_look_without_art_is_a_symbol_on_a_token_and_a_name_on_a_card(show):
    cards = Row("cards", [Item("c1", ["hen", "horse"]), Item("c2", "hearts")])
    tokens = Row("tokens", [Item("t1", "mule", token=True)])
    picture = show(cards, tokens, looks=[Look("hearts", symbol="♥")])
    assert {"hen", "horse", "♥", "m"} <= set(picture.texts)


@pytest.mark.parametrize("text", ["many small words " * 60, "動物園" * 200, "W" * 500])
def test_a_long_note_wraps_and_loses_nothing(show, text):
    picture = show(Note("n", text))
    lines = [line for line in picture.texts if line[0] in text and line[:2] in text]
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    # A W or an ideograph is about as wide as the type is high, and no letter is under a quarter.
    ems = 0.25 if " " in text else 0.94
    assert max(map(len, lines)) * 13 * ems < picture.width < 600


@pytest.mark.parametrize("text", ["<b>&amp;\"'</b>", "]]>", "Çiftlik", "بز\u200cی", "ヤギ"])
def test_text_stays_text(show, text):
    picture = show(Note("n", text), Row("r", [Item("x", text)], label=text))
    assert picture.texts.count(text) == 3


@pytest.mark.slow
@given(st.text(st.characters(exclude_categories=())))
@example("\x00\x1b\ud800\uffff")
@example("\u0301")
@example('"/><script>alert(1)</script>')
def test_any_text_anywhere_gives_well_formed_xml(show, text):
    grid = Grid(2, 2)
    items = [
        Item(text, [text, "wedge"], icon=text),
        Item(text, [text], Shape.from_text("##"), text),
        Item(text, [text], icon=text, token=True),
    ]
    pieces = [Piece(grid.all, text, text, text), Piece(grid.at(0, 0), text, text, text, True)]
    parts = [
        part
        for seat in (None, 0)
        for part in (
            Board("b", grid, pieces, label=text, seat=seat),
            Row("r", items, label=text, seat=seat),
            Counter("c", 1, text, label=text, seat=seat),
            Note("n", text, seat=seat),
            *[Stack("s", 3, item, label=text, seat=seat) for item in items],
        )
    ]
    picture = show(*parts, looks=[WEDGE, Look(text, symbol=text)])
    drawn = {mark.tag for mark in picture.marks}
    assert drawn <= {"svg", "defs", "g", "use", "path", "rect", "circle", "text", "title"}
    assert not picture.spills()


def test_a_name_that_is_cut_short_is_whole_in_its_tooltip(show):
    grid, name = Grid(8, 8), "Savannah & watering hole <2>, by the northern gate"
    picture = show(Board("b", grid, [Piece(grid.mask("a1 b1"), "wedge", name)]))
    assert name not in picture.texts
    assert {mark.element.text for mark in picture.all("title")} == {name}


@pytest.mark.parametrize(
    ("squares", "lines"), [("a1 b1 c1", ["Polar bear"]), ("a1 a2 a3", ["Polar", "bear"])]
)
def test_a_name_of_two_words_is_whole_on_its_tile(show, squares, lines):
    grid = Grid(8, 8)
    picture = show(Board("b", grid, [Piece(grid.mask(squares), "wedge", "Polar bear", icon="bus")]))
    assert [text for text in picture.texts if text in lines] == lines


def test_white_space_that_xml_forbids_is_kept_out_of_art(show):
    odd = Look("wedge", art="M2\x0b2h20v20z")
    assert show(Row("r", [Item("x", "wedge")]), looks=[odd]).art(WEDGE)


def test_pictures_on_one_page_share_an_id_only_for_the_same_drawing(show):
    row = Row("r", [Item("x", "thing", token=True)])
    looks = [Look("thing", art=WEDGE.art), Look("thing", art=BLOCK.art), Look("thing")]
    ids = [id for look in looks for id in show(row, looks=[look]).defined]
    assert len(set(ids)) == len(ids) == 3


def test_text_that_is_cut_short_still_fits_in_a_wide_font(show):
    picture = show(Counter("coins", 1, label="Počet našetřených mincí " * 9))
    (cut,) = [mark for mark in picture.all("text") if mark.element.text.endswith("\u2026")]
    assert cut.at()[0] + float(cut.element.get("textLength")) < picture.width


def test_a_part_that_is_not_drawn_leaves_no_trace(show):
    hidden = Counter("coins", 41, label="Coins", drawn=False)
    assert show(hidden).svg == show().svg


def test_a_variants_own_fields_are_drawn_at_their_seats(registry, read):
    variant = boardkit.Variant("purses", game="farm")
    variant.field("coins", 41, per_seat=True)
    variant.field("wish", "a pony", per_seat=True)
    game = boardkit.load("farm", variants=[variant], registry=registry)
    picture = read(game.new_match(seed=1).to_svg())
    assert all({"Coins", "41", "Wish: a pony"} <= {*picture.panel(seat)} for seat in (0, 1))
    assert not picture.spills()
