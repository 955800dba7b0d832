"""People learn from events, and bots from re-deals. Both learn the same cards."""

from random import Random

import pytest

import boardkit
from boardkit import OneOf, Several, Subsets
from boardkit._display.story import narrate
from boardkit.cards import deal, hide, move, show
from boardkit.testing import play

CARDS = [f"card{n}" for n in range(10, 40)]
ZONES = {
    "deck": {"cards": CARDS, "seen_by": "nobody"},
    "hands": {"seen_by": "owner"},
    "plates": {"seen_by": "owner"},
    "table": {},
}


def people_know(match, seat, card):
    return card in " ".join(narrate(match.events(seat), "ABC"))


def bots_know(match, seat, card, zone):
    view = match.view(seat)
    return all(card in zone(match.game.redeal(view, Random(n))) for n in range(30))


@pytest.mark.parametrize(
    ("effect", "holder"),
    [
        (lambda s: move(s, s.hands[0], s.hands[1], s.hands[0][0], shown=True), 1),
        (lambda s: move(s, s.hands[0], s.hands[1], shown=True), 1),
        (lambda s: (show(s, s.hands[0]), hide(s, s.hands[0])), 0),
        (lambda s: (move(s, s.hands[0], s.table), move(s, s.table, s.hands[1])), 1),
    ],
)
def test_a_card_that_is_seen_for_a_moment_is_told(sandbox, effect, holder):
    match, run = sandbox(**ZONES)
    run(lambda s: deal(s, s.deck, s.hands))
    (card,) = match.state.hands[0]
    assert not people_know(match, 2, card)
    run(effect)
    for seat in 2, None:
        assert people_know(match, seat, card)
        assert bots_know(match, seat, card, lambda s: s.hands[holder])


def test_it_is_told_only_to_those_who_saw_it(sandbox):
    match, run = sandbox(**ZONES)
    run(lambda s: deal(s, s.deck, s.hands))
    (card,) = match.state.hands[0]
    run(lambda s: (show(s, s.hands[0], to=1), hide(s, s.hands[0])))
    assert [people_know(match, seat, card) for seat in (1, 2, None)] == [True, False, False]


def test_a_card_that_a_procedure_shows_after_a_deal_is_told(declare):
    rules = declare(**ZONES)

    @rules.procedure
    def flash(s):
        show(s, s.hands[0])
        hide(s, s.hands[0])

    rules.setup(lambda s: deal(s, s.deck, s.hands[0], then=flash))
    match = play(boardkit.load(rules).new_match(chance="manual"), "deal card12")
    assert narrate(match.events(2), "ABC") == ["To start: deal a card to A, showing card12."]


@pytest.mark.parametrize("shown", [True, False])
@pytest.mark.parametrize("moves_it", [True, False])
def test_bots_learn_a_sealed_card_just_when_people_do(declare, shown, moves_it):
    rules = declare(**ZONES)

    @rules.setup
    def set_up(s):
        deal(s, s.deck, s.hands, 2)
        s.phase = "pick"

    one = Several(OneOf("card", CARDS), 1)

    @rules.sealed(one, choices=lambda s, seat: Subsets(s.hands[seat], 1), shown=shown)
    def pick(s, picks):
        for seat, (card,) in picks.items() if moves_it else ():
            move(s, s.hands[seat], s.plates[seat], card)

    match = boardkit.load(rules).new_match(1)
    cards = [hand[0] for hand in match.state.hands]
    play(match, *(f"pick {card}" for card in cards))
    assert people_know(match, 2, cards[0]) == shown
    assert bots_know(match, 2, cards[0], lambda s: (s.plates if moves_it else s.hands)[0]) == shown


def test_naming_a_card_as_a_guess_tells_bots_nothing(declare):
    rules = declare(**ZONES)
    rules.setup(lambda s: (deal(s, s.deck, s.hands), setattr(s, "phase", "guess")))

    @rules.sealed(OneOf("card", CARDS), shown=True)
    def guess(s, guesses):
        pass

    match = boardkit.load(rules).new_match(1)
    (card,) = match.state.hands[0]
    play(match, *[f"guess {card}"] * 3)
    assert not bots_know(match, 2, card, lambda s: s.hands[0])


def test_bots_learn_a_card_that_seen_by_tells_their_seat(declare):
    rules = declare(**ZONES)
    rules.setup(lambda s: deal(s, s.deck, s.hands, 2))

    @rules.action(
        OneOf("card", CARDS), choices=lambda s, seat: s.hands[seat], seen_by=lambda s: [1]
    )
    def keep(s, seat, card):
        move(s, s.hands[seat], s.plates[seat], card)

    match = boardkit.load(rules).new_match(1)
    card = match.state.hands[0][0]
    match.play(0, f"keep {card}")
    for seat, knows in (1, True), (2, False):
        assert people_know(match, seat, card) == knows
        assert bots_know(match, seat, card, lambda s: s.plates[0]) == knows
