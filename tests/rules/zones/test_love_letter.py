"""One round of Love Letter: alike cards, a private look, a swap, and a secret beside the zones."""

import pickle
from collections import Counter
from random import Random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State, Variant, put
from boardkit.bots import make_bot
from boardkit.cards import Card, Zone, announce, deal, exchange, move, show
from boardkit.scene import Row, Stack
from boardkit.testing import check_game, play

COUNTS = {"Guard": 5, "Priest": 2, "Baron": 2, "Maid": 2, "Prince": 2}
COUNTS |= {"King": 1, "Countess": 1, "Princess": 1}
KINDS = [Card(name, value=value) for value, name in enumerate(COUNTS, 1)]
DECK = [card for card in KINDS for _ in range(COUNTS[card])]
SEAT = OneOf("seat", lambda game: range(game.players))


@attrs.define
class Court(State):
    deck: Zone
    aside: Zone
    hands: tuple[Zone, ...]
    played: tuple[Zone, ...]


rules = GameDefinition("love-letter", Court, players=(2, 4))
rules.zone("deck", DECK, seen_by="nobody")
rules.zone("aside", seen_by="nobody")
rules.zone("hands", seen_by="owner")
rules.zone("played", per_seat=True)


@rules.setup
def set_up(s):
    deal(s, s.deck, [s.aside, *s.hands, s.hands[0]])


def playable(s, seat):
    hand = set(s.hands[seat])
    if "Countess" in hand and hand & {"King", "Prince"}:
        hand = {card for card in hand if card == "Countess"}
    rivals = [other for other in s.order.others(seat) if s.played[other][-1:] != ("Maid",)]
    targets = dict.fromkeys(["Guard", "Priest", "Baron", "King"], rivals or [seat])
    targets["Prince"] = [seat, *rivals]
    return [
        (card, target, guess)
        for card in sorted(hand)
        for target in targets.get(card, [seat])
        for guess in (KINDS[1:] if card == "Guard" and rivals else KINDS[:1])
    ]


def knock_out(s, seat):
    move(s, s.hands[seat], s.played[seat])
    s.order = s.order.without(seat)


@rules.action(OneOf("card", DECK), SEAT, OneOf("guess", KINDS), choices=playable)
def use(s, seat, card, target, guess):
    move(s, s.hands[seat], s.played[seat], card)
    mine, theirs = s.hands[seat], s.hands[target]
    if card == "Princess" or (card == "Prince" and theirs.top == "Princess"):
        knock_out(s, target)
    elif card == "Prince":
        move(s, theirs, s.played[target])
        deal(s, s.deck, s.hands[target], refill=s.aside)
    elif target == seat:
        pass
    elif card == "Guard" and guess in theirs:
        knock_out(s, target)
    elif card == "Guard":
        announce(s, theirs, none=lambda each: each == guess)
    elif card == "King":
        exchange(s, [(mine, theirs, mine), (theirs, mine, theirs)])
    else:
        show(s, theirs, to=seat)
        if card == "Baron":
            show(s, mine, to=target)
            if mine.top != theirs.top:
                knock_out(s, min(seat, target, key=lambda each: s.hands[each].top.value))
    s.turn = s.order.after(seat)
    deal(s, s.deck, s.hands[s.turn])


@rules.end
def nobody_can_play(s):
    return len(s.order.seats) == 1 or len(s.hands[s.turn]) < 2


@rules.scoring(secret=True)
def card_held(s, seat):
    return sum(card.value for card in s.hands[seat])


@rules.invariant
def no_card_is_lost(s):
    zones = [s.deck, s.aside, *s.hands, *s.played]
    return Counter(card for zone in zones for card in zone) == COUNTS


@rules.scene
def table(s, viewer):
    yield Stack.of(s.deck, "Deck")
    yield from map(Row.of, s.hands + s.played)


# A house rule with a secret of its own: each seat has a lucky card that doubles its score.
lucky = Variant("lucky", game="love-letter")
lucky.field("lucky", lambda game: (0,) * game.players)


@lucky.action(OneOf("value", range(1, 9)), seen_by=lambda s: (), when=lambda s: s.turn == 0)
def wish(s, seat, value):
    s.lucky = put(s.lucky, seat, value)


@lucky.check("wish")
def only_once(s, seat, value):
    return not s.lucky[seat]


@lucky.secret("lucky")
def own_wish(s, seat):
    return tuple(wish if n == seat or not wish else None for n, wish in enumerate(s.lucky))


@lucky.redeal
def guess_wishes(s, seat, shuffled):
    assert all(None not in hand for hand in s.hands)  # the zones have been dealt already
    s.lucky = tuple(next(shuffled(range(1, 9))) if wish is None else wish for wish in s.lucky)


GAME = boardkit.load(rules, players=3)


def dealt(*cards):
    """The card set aside, each seat's, and the first draw."""
    return play(GAME.new_match(chance="manual"), *(f"deal {card}" for card in cards))


def guesses(match, viewer, seat):
    view, random = match.view(viewer), Random(0)
    return {GAME.redeal(view, random).hands[seat] for _ in range(150)}


@pytest.mark.slow
@pytest.mark.parametrize("variants", [[], [lucky]])
def test_it_passes_the_kit(variants):
    check_game(boardkit.load(rules, players=3, variants=variants))


def test_a_priest_shows_a_hand_to_one_seat():
    match = play(dealt("Maid", "Priest", "Baron", "King", "Guard"), "use Priest 2 Guard")
    play(match, "deal Maid")
    assert [match.view(seat).state.hands[2] for seat in (0, 1, None)] == [("King",), *[(None,)] * 2]
    assert guesses(match, 0, 2) == {("King",)}
    assert len(guesses(match, 1, 2)) > 1


@pytest.mark.parametrize("drawn", ["Guard", "Baron"])
def test_playing_a_shown_card_gives_away_nothing_about_its_twin(drawn):
    match = dealt("Maid", "Priest", "Guard", "King", "Maid")
    play(match, "use Priest 1 Guard", f"deal {drawn}")
    assert set(match.view(0).state.hands[1]) == {"Guard", None}
    play(match, "use Guard 2 Priest")
    assert match.view(0).state.hands[1] == (None,)
    assert {("Guard",), ("Baron",)} <= guesses(match, 0, 1)


def test_a_swap_is_remembered_by_both_and_named_to_nobody():
    match = play(dealt("Maid", "King", "Baron", "Princess", "Guard"), "use King 2 Guard")
    assert (guesses(match, 0, 2), guesses(match, 2, 0)) == ({("Guard",)}, {("Princess",)})
    assert len(guesses(match, 1, 0)) > 1
    assert match.events(1)[-1].move == "use King 2 Guard"


def test_a_wrong_guess_rules_that_card_out():
    match = play(dealt("Maid", "Guard", "Baron", "King", "Guard"), "use Guard 2 Priest")
    assert {hand[0] for hand in guesses(match, 0, 2)} == set(KINDS) - {"Priest"}


def test_a_match_survives_records_pickles_and_undo():
    match = GAME.new_match(5)
    before = match.state
    match.play(0, make_bot("mcts:iterations=20").choose(match.view(0), Random(0)))
    registry = boardkit.Registry(rules)
    assert boardkit.Match.from_json(match.to_json(), registry=registry).state == match.state
    assert (
        pickle.loads(pickle.dumps(match.state)).hands[0].top.value == match.state.hands[0][-1].value
    )
    match.undo()
    assert match.state == before
