"""Printed cards, marks, counts, tokens, groups and endings, in marks and in SVG."""

from xml.etree import ElementTree

import pytest

import boardkit
from boardkit import Resources
from boardkit._display.contents import describe_item
from boardkit._display.lettering import text_width
from boardkit._display.looks import Looks
from boardkit._display.marks import Stamp, Words
from boardkit._display.pictures import item_picture, overlaps
from boardkit._display.svg.boxes import Painter
from boardkit._display.svg.table import spread
from boardkit._match.language import Translator
from boardkit._support.catalogues import Catalogue
from boardkit.scene import CardFace, Item, Look, Row, Stack, Tokens, group

COIN, WOOD = Look("coin", art="M2 2h20v20z"), Look("wood", art="M2 2h20v20H2z")
LOOKS = Looks({"coin": COIN, "wood": WOOD, "plain": Look("plain", symbol="")})
MILL = CardFace("Mill", 4, "Gain +2 [coin] for each [barn] that you own.", 3, "building")


def texts(item, looks=LOOKS):
    return [mark.text for mark in item_picture(looks, item).marks if isinstance(mark, Words)]


def stamps(item):
    return [mark.look for mark in item_picture(LOOKS, item).marks if isinstance(mark, Stamp)]


def svg_texts(view):
    root = ElementTree.fromstring(view.to_svg())
    return [text.text for text in root.iter("{http://www.w3.org/2000/svg}text")]


def test_a_face_has_all_its_words_and_an_icon_for_a_declared_look():
    card = Item("mill", "mill", face=MILL)
    assert " ".join(texts(card)) == "Mill Gain +2 for each [barn] that you own. 4 3 building"
    assert stamps(card) == [COIN]


def test_a_cost_in_resources_is_icons_with_counts():
    card = Item("hut", "hut", face=CardFace("Hut", Resources(coin=2, wood=3)))
    assert texts(card) == ["Hut", "2", "3"]
    assert stamps(card) == [COIN, WOOD]


@pytest.mark.parametrize(
    "text", ["word " * 12, "x" * 90, "カード" * 20, "[coin]" * 30, "a b " * 500]
)
def test_text_stays_between_a_cards_title_and_its_foot(text):
    _, width, height, marks = item_picture(LOOKS, Item("c", "c", face=CardFace("", text=text)))
    written = [mark for mark in marks if isinstance(mark, Words) and mark.text]
    points = [point for mark in marks if isinstance(mark, Stamp) for point in mark.points]
    for mark in written:
        half = text_width(mark.text, mark.size, False) / 2
        points += [(mark.x - half, mark.y), (mark.x + half, mark.y)]
    assert points
    assert all(0 < x < width and height * 0.2 < y < height * 0.82 for x, y in points)


def test_every_card_of_shires_is_whole_and_large_enough_to_read(registry):
    game = boardkit.load("shires", players=2, registry=registry)
    looks = Looks(game.looks)
    for card in game.components.cards:
        written = [m for m in item_picture(looks, Item.card(card)).marks if isinstance(m, Words)]
        assert min(mark.size for mark in written) >= 9
        words = " ".join(mark.text for mark in written).split()
        assert {word for word in card.text.split() if "[" not in word} <= set(words)


def test_a_face_is_translated():
    czech = {"Mill": "Mlýn", MILL.text: "Vezmi [coin].", "building": "dům"}
    looks = Looks({"coin": COIN}, Translator("cs", [Catalogue(czech, None)], {}))
    card = Item("mill", "mill", face=MILL)
    assert texts(card, looks) == ["Mlýn", "Vezmi", ".", "4", "3", "dům"]


def test_a_card_that_is_face_down_shows_nothing_of_its_face():
    back = Item("?", face=MILL)
    assert item_picture(LOOKS, back) == item_picture(LOOKS, Item("?"))
    assert describe_item(back, LOOKS) == "face down"


def test_a_back_shows_its_position_and_its_marks():
    back = Item.card(None, "3", marks=["coin", "12"])
    assert (texts(back), stamps(back)) == (["3", "12"], [COIN])
    assert describe_item(back, LOOKS) == "3, face down, marked: coin 12"


def test_marks_are_not_covered_in_a_fan():
    assert not overlaps(Row("hand", [Item("7", "coin", corner="7", marks=["wood"])], fan=True))


def test_a_pile_has_its_count_and_an_empty_one_is_pale():
    full, empty = (Item("mill", "mill", face=MILL, count=count) for count in (10, 0))
    assert (texts(full)[-1], texts(empty)[-1]) == ("10", "0")
    bands = [bytes.fromhex(item_picture(LOOKS, each).marks[1].fill[1:]) for each in (full, empty)]
    assert sum(bands[0]) < sum(bands[1])
    assert describe_item(full, LOOKS) == (
        "mill, Mill, building, cost: 4, points: 3, "
        "Gain +2 coin for each barn that you own., count: 10"
    )


def test_a_card_with_a_corner_shows_all_its_looks():
    assert set(stamps(Item("c", ["coin", "wood"], corner="7"))) == {COIN, WOOD}


def test_a_blank_symbol_is_left_blank():
    assert "".join(texts(Item("plain", "plain"))) == ""


def test_tokens_show_each_count_and_how_many_are_hidden(view_of):
    view = view_of(Tokens("hand", [("coin", 13), ("wood", 27)], hidden=41), looks=[COIN, WOOD])
    assert {"13", "27", "41", "?"} <= set(svg_texts(view))
    assert COIN.art in view.to_svg()


def test_a_deck_lies_beside_a_market_that_is_too_long_for_one_line():
    parts = Stack("deck", 9), Row("market", [Item(str(n), "coin") for n in range(12)])
    apart, together = (spread(each, Painter({}), 760) for each in (parts, group(*parts)))
    assert together.width <= 760
    assert apart.height - together.height > 100  # a line of cards


def test_an_ending_says_who_won_and_why_with_no_scores(registry):
    match = boardkit.load("chess", registry=registry).new_match()
    for move in "f2 f3", "e7 e5", "g2 g4", "d8 h4":
        match.play(match.turn, f"move {move}")
    shown = svg_texts(match.view(0))
    assert {"Winner: seat 1.", "White", "Black"} <= set(shown)
    assert any(text.startswith("Checkmate") for text in shown)
    assert "0" not in shown


def test_a_score_may_have_a_half(registry):
    assert "7.5" in svg_texts(boardkit.load("go", registry=registry).new_match().view(0))


def test_a_look_that_is_named_after_a_colour_has_that_colour(blank):
    @blank.looks
    def colours(game):
        return [Look(name) for name in ("fox", "Red", "owl", "green", "blue")]

    looks = boardkit.load(blank).looks
    for strongest, name in enumerate(["Red", "green", "blue"]):
        channels = list(bytes.fromhex(looks[name].colour[1:]))
        assert channels.index(max(channels)) == strongest
