"""The stages for numbers and several things, and what the table says of sealed moves."""

import attrs
import pytest

import boardkit
from boardkit import Number
from boardkit._display.moves import MoveTree
from boardkit._display.story import narrate
from boardkit._display.unlisted import numbers_in_words
from boardkit.hosting._requests import take_back


def first_stages(view):
    return {verb.word: verb.then for verb in MoveTree(view, view.legal_moves).root.options}


def test_equal_dice_are_told_apart_in_the_order_that_they_lie(fair):
    stage = first_stages(boardkit.load(fair).new_match().view(0))["keep"]
    things = [(thing.word, thing.part, thing.position) for thing in stage.things]
    assert things == [("2", "dice", 0), ("5", "dice", 1), ("2", "dice", 2), ("6", "dice", 3)]
    assert stage.allowed == "0 to 3"


def test_what_follows_a_number_depends_on_it(fair):
    stage = first_stages(boardkit.load(fair).new_match().view(0))["bet"]
    sides = {span.numbers: [side.word for side in span.then.options] for span in stage.spans}
    assert sides == {range(10, 51, 10): ["red", "black"], range(100, 10**9): ["black"]}


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ([range(9, 0, -1)], "from 1 to 9"),
        ([(3,), (1,), (2,)], "from 1 to 3"),
        ([(7, 3), range(10, 21)], "3, 7 or from 10 to 20"),
        ([range(1, 6), range(3, 9)], "from 1 to 8"),
        ([tuple(n * n for n in range(2, 99))], "some of the numbers from 4 to 9604"),
    ],
)
def test_numbers_in_words(choices, words):
    assert numbers_in_words(choices) == words


def test_a_verb_that_a_check_always_refuses_is_not_offered():
    @attrs.define
    class Shut(boardkit.State):
        pass

    game = boardkit.GameDefinition("shut", Shut, players=1)

    @game.action(Number("bid", 1, 5))
    def bid(s, seat, number):
        pass

    @game.action()
    def fold(s, seat):
        pass

    @game.check("bid")
    def never(s, seat, number):
        return False

    assert list(first_stages(boardkit.load(game).new_match().view(0))) == ["fold"]


@pytest.fixture
def bidding(registry):
    match = boardkit.load("goofspiel", 3, registry=registry).new_match(1)
    match.play(1, "bid 12")
    return match


def test_the_picture_shows_who_is_choosing_and_only_ones_own_choice(bidding):
    own, other = bidding.to_svg(1), bidding.to_svg(0)
    for picture in own, other:
        assert (picture.count(">choosing<"), picture.count(">chosen<")) == (2, 1)
        assert "Waiting for seat 0 and seat 2" in picture
    assert "Your choice: bid 12." in own
    assert "Your choice" not in other


def test_the_terminal_shows_them_too(bidding, in_terminal):
    own, other = ("\n".join(t.plain for t in in_terminal(bidding.view(n), "ABC")) for n in (1, 0))
    for line in "> A: 0 points, choosing", "  B: 0 points, chosen", "> C: 0 points, choosing":
        assert line in own
        assert line in other
    assert "Your choice: bid 12." in own
    assert "Your choice" not in other


def test_taking_back_an_earlier_choice_is_told_as_that_alone(bidding):
    bidding.play(2, "bid 3")
    take_back(bidding, 1)
    assert bidding.view(0).waiting == (0, 1)
    told = narrate(bidding.events(0, 1), "ABC")
    assert told == ["B has chosen.", "C has chosen.", "B takes back bid."]
