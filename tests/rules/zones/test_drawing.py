import io
from xml.etree import ElementTree

import pytest
from rich.console import Console

import boardkit
from boardkit._display.pictures import overlaps
from boardkit._display.text.pen import Pen
from boardkit._display.text.table import draw_part
from boardkit.cards import STANDARD_DECK, Card
from boardkit.scene import Item, Row
from boardkit.testing import position

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def hearts(registry):
    return boardkit.load("hearts", registry=registry)


def typed(game, part, encoding="utf-8", **how):
    console = Console(file=io.TextIOWrapper(io.BytesIO(), encoding), color_system=None)
    return [[line.plain for line in block] for block in draw_part(Pen(console, game), part, **how)]


def test_a_picture_shows_the_viewers_hand_and_no_other(hearts):
    match = position(hearts, hands=(("TH", "QS"), ("2C",), ("AD",), ("7C",)), phase="play")
    texts = {text.text for text in ElementTree.fromstring(match.to_svg(0)).iter(f"{SVG}text")}
    assert {"10", "Q"} <= texts
    assert texts.isdisjoint({"2", "A", "7"})


def test_dice_have_as_many_pips_as_they_show(registry):
    match = position(boardkit.load("yacht", registry=registry), dice=(1, 2, 4, 5, 6))
    circles = ElementTree.fromstring(match.to_svg()).iter(f"{SVG}circle")
    assert sum(float(circle.get("r")) < 5 for circle in circles) == 1 + 2 + 4 + 5 + 6


def test_a_hand_is_a_fan_in_the_terminal(hearts):
    hand = Row("hand", map(Item.card, [STANDARD_DECK[8], STANDARD_DECK[-1], None, None]), fan=True)
    assert typed(hearts, hand, boxed=True) == [["╭───╭──╭╭──╮", "│10♣│A♥││░░│", "╰───╰──╰╰──╯"]]
    assert typed(hearts, hand, "ascii") == [["|10c|Ah||##|"]]


def test_a_die_has_pips_in_the_terminal(hearts):
    three, hidden = typed(hearts, Row("dice", [Item.die(3), Item.die(None)]))
    assert three == ["╭───────╮", "│     ● │", "│   ●   │", "│ ●     │", "╰───────╯"]
    assert hidden[2] == "│   ?   │"


@pytest.mark.parametrize("item", [Item.card(Card("Guard")), Item.card(None, id="3")])
def test_cards_that_must_be_read_whole_do_not_overlap(item):
    assert not overlaps(Row("hand", [item, item], fan=True))


def test_a_cards_corner_stays_text(declare):
    rules = declare(table={"cards": [Card("x", corner="<&", look="<b>")]})
    rules.scene(lambda s, viewer: [Row.of(s.table)])
    picture = ElementTree.fromstring(boardkit.load(rules).new_match().to_svg())
    assert {"<&", "<b>"} <= {text.text for text in picture.iter(f"{SVG}text")}
