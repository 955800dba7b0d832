"""Liar's dice: hidden dice, thrown again each round, by seats that have fewer and fewer."""

from collections import Counter
from random import Random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State
from boardkit._display.story import narrate
from boardkit.cards import Zone, roll, show
from boardkit.scene import Row
from boardkit.testing import check_game, play

FACES = range(1, 7)


@attrs.define
class Liars(State):
    cups: tuple[Zone[int], ...]
    bid: tuple[int, int] = (0, 6)


rules = GameDefinition("liars-dice", Liars, players=2)
rules.zone("cups", faces=FACES, seen_by="owner")


@rules.setup
def set_up(s):
    roll(s, s.cups, 2)


def higher(s, seat):
    bids = [(count, face) for count in range(1, sum(map(len, s.cups)) + 1) for face in FACES]
    return [each for each in bids if each > s.bid]


@rules.action(OneOf("count", range(1, 5)), OneOf("face", FACES), choices=higher, phase="play")
def bid(s, seat, count, face):
    s.bid, s.turn = (count, face), 1 - seat


@rules.action(when=lambda s: s.bid[0], phase="play")
def liar(s, seat):
    show(s, s.cups)
    count, face = s.bid
    s.turn = seat if sum(cup.count(face) for cup in s.cups) >= count else 1 - seat
    s.phase = "lost"


@rules.action(phase="lost")
def shake(s, seat):
    roll(s, s.cups[seat], len(s.cups[seat]) - 1)
    roll(s, s.cups[1 - seat])
    s.bid, s.phase = (0, 6), "play"


@rules.end
def a_cup_is_empty(s):
    return not all(s.cups)


@rules.scoring
def dice_left(s, seat):
    return len(s.cups[seat])


@rules.scene
def table(s, viewer):
    return map(Row.of, s.cups)


GAME = boardkit.load(rules)


def thrown():
    return play(GAME.new_match(chance="manual"), "die 5", "die 2", "die 6", "die 6")


@pytest.mark.slow
def test_it_passes_the_kit():
    check_game(GAME)


def test_only_the_owner_sees_a_cup_until_it_is_shown():
    match = play(thrown(), "bid 1 5")
    assert match.view(0).state.cups == ((2, 5), (None, None))
    assert [event.move for event in match.events(1)] == ["die", "die", "die 6", "die 6", "bid 1 5"]
    assert play(match, "liar").view(None).state.cups == ((2, 5), (6, 6))
    play(match, "shake", "die 1", "die 3", "die 3")
    assert match.view(1).state.cups == ((None, None), (1,))


def test_a_throw_is_one_line():
    assert narrate(thrown().events(0), ["Ann", "Bob"]) == [
        "To start: throw 2 5 for Ann, 2 dice for Bob."
    ]


def test_a_redeal_throws_the_hidden_dice_afresh():
    view, random = thrown().view(0), Random(0)
    cups = Counter(GAME.redeal(view, random).cups[1] for _ in range(3600))
    assert len(cups) == 21
    assert 500 < sum(cups[face, face] for face in FACES) < 700  # a sixth are doubles
