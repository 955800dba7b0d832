"""Slips with zones that would give a wrong game in silence are refused, with the way out."""

import pytest

import boardkit
from boardkit import RuleError
from boardkit.cards import announce, deal, exchange, hide, move, roll, show, shuffle
from boardkit.scene import Stack

ZONES = {
    "deck": {"cards": "cdefg", "seen_by": "nobody"},
    "pile": {"cards": "pqr", "seen_by": "nobody", "ordered": True},
    "hand": {"cards": "ab"},
    "table": {"cards": "t"},
    "discard": {"cards": "xy", "seen_by": "top"},
    "dice": {"faces": range(1, 7)},
}


def draw(s):
    deal(s, s.deck, s.hand, 2, refill=s.discard)


@pytest.mark.parametrize(
    ("asks", "then"),
    [
        (draw, lambda s: move(s, s.hand, s.table)),
        (draw, lambda s: move(s, s.table, s.hand, "t")),
        (draw, lambda s: move(s, s.deck, s.table, "c")),
        (draw, lambda s: move(s, s.table, s.discard)),
        (draw, lambda s: exchange(s, [(s.table, s.hand, s.table)])),
        (draw, lambda s: show(s, s.hand)),
        (draw, lambda s: hide(s, s.deck)),
        (draw, lambda s: announce(s, s.hand, some=bool)),
        (draw, lambda s: len(s.hand)),
        (draw, lambda s: not s.deck),
        (draw, lambda s: "c" in s.hand),
        (draw, lambda s: [*s.hand]),
        (draw, lambda s: s.hand.top),
        (lambda s: shuffle(s, s.hand), lambda s: s.hand.top),
        (lambda s: shuffle(s, s.hand), lambda s: move(s, s.hand, s.table, at=-1)),
        (lambda s: shuffle(s, s.hand, into=s.deck), lambda s: len(s.deck)),
        (lambda s: roll(s, s.dice, 2), lambda s: sum(s.dice)),
        (lambda s: roll(s, s.dice, 2), lambda s: roll(s, s.dice, 3)),
    ],
)
def test_a_zone_that_is_waiting_for_chance_cannot_be_used(sandbox, asks, then):
    match, run = sandbox(**ZONES)
    with pytest.raises(RuleError, match=r"after asking chance .* then="):
        run(lambda s: (asks(s), then(s)))
    assert match.revision == 0


def test_what_chance_will_not_change_can_still_be_used(sandbox):
    match, run = sandbox(**ZONES)

    def effect(s):
        shuffle(s, s.pile)
        deal(s, s.pile, s.hand, len(s.pile) - 1, refill=s.discard, keep=1)
        deal(s, s.pile, s.hand)
        assert s.discard.top == "y"
        move(s, s.table, s.deck)

    run(effect)
    assert (sorted(match.state.hand), match.state.table) == ([*"abpqr"], ())


@pytest.mark.parametrize(
    "again",
    [
        lambda s, hand: move(s, hand, s.table, "b"),
        lambda s, hand: move(s, s.table, hand),
        lambda s, hand: deal(s, s.deck, hand),
        lambda s, hand: exchange(s, [(hand, s.table, ["b"])]),
        lambda s, hand: show(s, hand),
    ],
)
def test_a_zone_that_has_gone_stale_in_a_variable_is_refused(sandbox, again):
    def effect(s):
        hand = s.hand
        move(s, hand, s.table, "a")
        again(s, hand)

    with pytest.raises(RuleError, match=r"write s\.hand again"):
        sandbox(**ZONES)[1](effect)


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        (lambda s: s.deck.top, "no order. Use deal"),
        (lambda s: move(s, s.table, s.deck, under=True), "no card can go under it"),
        (lambda s: deal(s, s.pile, s.hand), "never been shuffled"),
        (lambda s: s.pile.top, "never been shuffled"),
        (lambda s: move(s, s.pile, s.hand, at=0), "never been shuffled"),
        (lambda s: (move(s, s.pile, s.table, "q"), deal(s, s.pile, s.hand)), "never been shuffled"),
        (lambda s: move(s, s.pile, s.hand, s.pile[-1]), "never been shuffled"),
        (lambda s: exchange(s, [(s.pile, s.hand, s.pile[-2:])]), "never been shuffled"),
        (lambda s: roll(s, s.dice), r"empty. Say how many dice"),
    ],
)
def test_an_order_or_a_die_that_is_not_there_is_refused(sandbox, effect, advice):
    with pytest.raises(RuleError, match=advice):
        sandbox(**ZONES)[1](effect)


def test_a_lone_card_is_a_top_and_a_public_order_may_be_fixed(sandbox):
    match, run = sandbox(slot={"seen_by": "nobody"}, **ZONES)
    run(lambda s: deal(s, s.discard, s.slot))
    assert match.state.slot.top == "y"
    assert Stack.of(match.state.deck).count == 5


def test_random_cards_may_be_dealt_onto_a_fixed_bottom(sandbox):
    match, run = sandbox(**ZONES)
    run(lambda s: (deal(s, s.deck, s.pile, 5), deal(s, s.pile, s.table, 5)))
    assert (sorted(match.state.table), match.state.pile) == ([*"cdefgt"], ("p", "q", "r"))


def test_a_seat_with_no_dice_left_does_not_stop_the_others_rolling(sandbox):
    match, run = sandbox(cups={"faces": range(1, 7), "seen_by": "owner"})
    run(lambda s: roll(s, s.cups[0], 2))
    run(lambda s: roll(s, s.cups))
    assert [len(cup) for cup in match.state.cups] == [2, 0, 0]


def test_a_plain_pile_cannot_be_changed_under_its_shuffle(declare):
    rules, house = declare(table={}), boardkit.Variant("house", game="zones")
    house.field("pile", boardkit.Pile("abc"), drawn=False)
    mix = house.shuffler("pile")

    @house.action()
    def bury(s, seat):
        mix(s)
        s.pile = s.pile.put_under("z")

    with pytest.raises(RuleError, match="shuffle last"):
        boardkit.load(rules, variants=[house]).new_match().play(0, "bury")
