from collections import Counter
from itertools import permutations
from random import Random

import pytest

from boardkit._components.zones import Slots
from boardkit.cards import announce, could_be, deal, exchange, hide, move, show, shuffle

HANDS = {"seen_by": "owner"}


def twins(match, seat, count=200):
    view, random = match.view(seat), Random(0)
    return [match.game.redeal(view, random) for _ in range(count)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "masks",
    [
        [0b00011, 0b00111, 0b00111, 0b11111, 0b11111],  # each within the next
        [0b001111] * 2 + [0b111100] * 2 + [0b110011] * 2,  # three seats, each void in one suit
        [0b0011, 0b0110, 0b1100, 0b1001],  # two deals, with no swap of two cards between them
        [0b00111, 0b11100, 0b01110, 0b11111, 0b10001],
    ],
)
def test_every_deal_that_fits_is_about_as_likely(masks):
    deals = permutations(range(len(masks)))
    fits = [deal for deal in deals if all(m >> card & 1 for m, card in zip(masks, deal))]  # noqa: B905
    slots, random = Slots(masks), Random(0)
    counts = Counter(tuple(slots.deal(random)) for _ in range(100 * len(fits)))
    assert set(counts) == set(fits)
    assert 60 < min(counts.values()) <= max(counts.values()) < 140  # four standard deviations


def test_the_only_deal_is_found_where_drawing_blind_would_never_find_it():
    chain = [0b11 << n for n in range(59)]
    assert Slots([*chain, 1 << 59 | 1]).deal(Random(0)) in ([*range(60)], [*range(1, 60), 0])


def test_a_void_says_nothing_of_cards_drawn_later(sandbox):
    match, run = sandbox(deck={"cards": "abcdef", "seen_by": "nobody"}, hands=HANDS)
    run(lambda s: deal(s, s.deck, s.hands[1], 2))
    lacking = match.state.deck[:3]
    run(lambda s: announce(s, s.hands[1], none=lambda card: card in lacking))
    run(lambda s: deal(s, s.deck, s.hands[1]))
    assert {len({*twin.hands[1]} & {*lacking}) for twin in twins(match, 0)} == {0, 1}


def test_asking_for_a_rank_shows_that_one_is_held(sandbox):
    match, run = sandbox(deck={"cards": "aabbccdd", "seen_by": "nobody"}, hands=HANDS)
    run(lambda s: deal(s, s.deck, s.hands[1], 2))
    asked = match.state.hands[1][0]
    run(lambda s: announce(s, s.hands[1], some=lambda card: card == asked))
    assert {twin.hands[1].count(asked) for twin in twins(match, 0)} == {1, 2}


@pytest.mark.parametrize("deck", ["abcdef", "aaabcd"])
def test_a_known_card_is_followed_through_a_hidden_move(sandbox, deck):
    zones = {"deck": {"cards": deck, "seen_by": "nobody"}, "slot": {"seen_by": "nobody"}}
    match, run = sandbox(hands=HANDS, **zones)
    run(lambda s: move(s, s.deck, s.hands[0], "a"))
    run(lambda s: move(s, s.hands[0], s.hands[1], "a"))
    run(lambda s: move(s, s.deck, s.hands[1], "b"))
    run(lambda s: move(s, s.hands[1], s.slot, "b"))
    places = {("a" in twin.hands[1], "a" in twin.slot) for twin in twins(match, 0)}
    assert places - {(True, True)} == {(True, False), (False, True)}


@pytest.mark.parametrize("ordered", [False, True])
def test_a_reshuffled_discard_pile_is_known_but_its_order_is_not(sandbox, ordered):
    deck = {"cards": "aabbcdef", "seen_by": "nobody", "ordered": ordered}
    match, run = sandbox(deck=deck, hands=HANDS, discard={"seen_by": "top"})
    run(lambda s: shuffle(s, s.deck))
    run(lambda s: deal(s, s.deck, [s.hands[1], s.discard], 4))
    *buried, top = match.state.discard
    assert match.view(0).state.discard == (None, None, None, top)
    assert {twin.discard for twin in twins(match, 0)} == {(*buried, top)}
    run(lambda s: deal(s, s.deck, s.hands[2], refill=s.discard, keep=1))
    assert match.state.discard == (top,)
    guessed = twins(match, 0)
    assert all(sorted(twin.deck + twin.hands[2]) == sorted(buried) for twin in guessed)
    assert {twin.hands[2].top for twin in guessed} == set(buried)


def test_alike_decks_are_kept_apart(sandbox):
    match, run = sandbox(decks={"cards": "abc", "seen_by": "nobody", "per_seat": True}, hands=HANDS)
    for seat in range(3):
        run(lambda s, seat=seat: deal(s, s.decks[seat], s.hands[seat], 2))
    for twin in twins(match, 0):
        assert [sorted(twin.decks[n] + twin.hands[n]) for n in range(3)] == [[*"abc"]] * 3


def test_a_memory_game_hides_a_card_again_but_bots_remember_it(sandbox):
    deck = {"cards": "aabbcc", "seen_by": "nobody"}
    match, run = sandbox(deck=deck, slots={"seen_by": "nobody", "count": 6})
    run(lambda s: deal(s, s.deck, s.slots))
    run(lambda s: show(s, s.slots[4]))
    assert match.view(None).state.slots == (*[(None,)] * 4, match.state.slots[4], (None,))
    run(lambda s: hide(s, s.slots))
    assert match.view(1).state.slots == ((None,),) * 6
    assert {twin.slots[4] for twin in twins(match, 1)} == {match.state.slots[4]}
    assert len({twin.slots[3] for twin in twins(match, 1)}) == 3


def test_a_clue_in_hanabi_stays_with_the_cards_that_it_was_about(sandbox):
    deck = {"cards": ["r1", "r2", "r2", "b1", "b2", "b3"], "seen_by": "nobody"}
    match, run = sandbox(deck=deck, hands={"seen_by": "others"}, discard={})
    for card in "b1", "r2", "b3":
        run(lambda s, card=card: move(s, s.deck, s.hands[0], card))
    assert match.view(1).state.hands[0] == ("b1", "r2", "b3")
    assert match.view(0).state.hands[0] == match.view(None).state.hands[0] == (None,) * 3
    run(lambda s: announce(s, s.hands[0], which=lambda card: card[0] == "r"))
    run(lambda s: move(s, s.hands[0], s.discard, at=0))
    seen = match.view(0).state
    assert could_be(seen, seen.hands[0]) == (("r1", "r2"), ("b1", "b2", "b3"))
    hands = {twin.hands[0] for twin in twins(match, 0)}
    assert hands == {(red, blue) for red in ("r1", "r2") for blue in ("b2", "b3")}


def every_zone(s):
    return [s.deck, s.pile, s.discard, s.table, s.slot, *s.hands, *s.racks]


def random_effect(state, random):
    """Anything that a rule could do to some zones, which it picks by their numbers."""
    zones = every_zone(state)
    a = random.choice([n for n, zone in enumerate(zones) if zone])
    b, card, seat = random.randrange(len(zones)), random.choice(zones[a]), random.randrange(2)
    some, under = {*random.sample("abcd", 2)}, random.random() < 0.3
    effects = [
        lambda s, a, b: move(s, a, b, card, under=under and b.place.is_ordered),
        lambda s, a, b: move(s, a, b, card, shown=under),
        lambda s, a, b: move(s, a, b, under=under and b.place.is_ordered),
        lambda s, a, b: deal(s, a, b, 2),
        lambda s, a, b: deal(s, a, b),
        lambda s, a, b: shuffle(s, a, into=s.pile if under else s.deck),
        lambda s, a, b: show(s, a, card, to=seat),
        lambda s, a, b: hide(s, a),
        lambda s, a, b: announce(s, a, which=some.__contains__),
        lambda s, a, b: announce(s, a, none=lambda each: each in some and each not in a),
    ]
    if a != b:
        effects.append(lambda s, a, b: exchange(s, [(a, b, [card]), (b, a, b)]))
    if a in (0, 5, 6):
        effects.append(lambda s, a, b: announce(s, a, some=lambda each: each in {card, *some}))
    effect = random.choice(effects)
    return lambda s: effect(s, every_zone(s)[a], every_zone(s)[b])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_a_redeal_fits_the_view_and_may_be_the_truth(sandbox, seed):
    match, run = sandbox(
        seed,
        players=2,
        deck={"cards": "aaabbcd", "seen_by": "nobody"},
        pile={"seen_by": "nobody", "ordered": True},
        discard={"seen_by": "top"},
        table={},
        slot={"seen_by": "shown"},
        hands=HANDS,
        racks={"seen_by": "others"},
    )
    game, random = match.game, Random(seed)
    for _ in range(40):
        run(random_effect(match.state, random))
        for seat in 0, 1, None:
            view, truth = match.view(seat), every_zone(match.state)
            twin = game.redeal(view, random)
            assert game.view(twin, seat).state == view.state
            assert sorted(card for zone in every_zone(twin) for card in zone) == [*"aaabbcd"]
            assert any(every_zone(game.redeal(view, random)) == truth for _ in range(20_000))
