"""Sealed moves and anonymous ones."""

import pickle
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from boardkit import IllegalMove, Number, OneOf, RuleError, SetupError, StaleMove
from boardkit._display.story import narrate
from boardkit.hosting import Host

HAND = OneOf("hand", ["rock", "paper", "scissors"])


@pytest.fixture
def throwing(blank, load):
    def make(word=HAND, **more):
        @blank.sealed(word, phase="play", **more)
        def throw(s, chosen):
            s.seen += (tuple(chosen.items()),)

        return load(blank, 3).new_match(1)

    return make


def test_seats_choose_in_any_order_for_one_revision_and_one_rule_resolves(throwing, reopened):
    start, moves = throwing(), {0: "rock", 1: "paper", 2: "rock"}
    for order in permutations(moves):
        match = start.copy()
        for place, seat in enumerate(order):
            assert match.to_move == match.view(None).waiting == tuple(sorted(order[place:]))
            assert (match.turn, match.view(seat).turn) == (min(order[place:]), seat)
            assert match.state.seen == ()
            match.play(seat, f"throw {moves[seat]}", at=0)
        assert match.state.seen == (tuple(moves.items()),)
        assert reopened(match).state == pickle.loads(pickle.dumps(match)).state == match.state


def test_a_move_for_an_earlier_round_is_stale_and_nobody_chooses_twice(throwing):
    match = throwing()
    match.play(1, "throw rock")
    assert "You have chosen" in str(match.why_not(1, "throw paper"))
    assert isinstance(match.why_not(1, "throw paper", at=0), StaleMove)
    match.play(0, "throw rock")
    match.play(2, "throw rock")
    assert [type(match.why_not(0, "throw rock", at=at)) for at in (0, 2, 4)] == [StaleMove] * 3


def test_nobody_learns_more_than_who_has_chosen(throwing):
    one = throwing()
    other = one.copy()
    one.play(1, "throw rock")
    other.play(1, "throw paper")
    for seat in (0, 2, None):
        assert one.view(seat).state == other.view(seat).state
        assert one.view(seat).to_dict() == other.view(seat).to_dict()
        assert one.events(seat) == other.events(seat)
    assert one.view(0).to_dict()["waiting"] == [0, 2]
    assert narrate(one.events(0), "ABC") == ["B has chosen."]
    assert one.events(1)[0].move == "throw rock"


@pytest.mark.parametrize(
    ("more", "heard"),
    [
        ({}, ("throw", "has chosen")),
        (
            {"shown": True},
            ("throw paper", "chooses last. In seat order, the choices were rock, rock, paper"),
        ),
        (
            {"tell": lambda before, after, chosen: f"{chosen[0]}, {chosen[1]}"},
            ("throw", "rock, something"),
        ),
        ({"tell": lambda before, after, chosen: chosen[1].upper()}, ("throw", "has chosen")),
        (
            {"tell": lambda before, after, chosen: chosen[1].upper(), "shown": True},
            ("throw paper", "ROCK"),
        ),
    ],
)
def test_the_last_event_tells_only_what_is_shown(throwing, more, heard):
    match = throwing(**more)
    for seat, hand in enumerate(["rock", "rock", "paper"]):
        match.play(seat, f"throw {hand}")
    assert match.events(0)[-1][3:5] == heard


def test_a_redeal_keeps_the_own_choice_and_guesses_the_others(throwing):
    match = throwing()
    match.play(0, "throw paper")
    match.play(1, "throw rock")
    game, random = match.game, Random(1)
    ends = [game.apply(game.redeal(match.view(0), random), 2, "throw rock") for _ in range(150)]
    guesses = Counter(state.seen[0][:2] for state in ends)
    assert guesses.keys() == {((0, "paper"), (1, hand)) for hand in HAND.values}
    assert min(guesses.values()) > 25


def test_a_choice_can_be_taken_back_until_all_are_in(throwing):
    match = throwing()
    match.play(0, "throw rock")
    assert (match.can_undo(0), match.can_undo(1)) == (True, False)
    match.undo()
    assert isinstance(match.why_not(0, "throw rock", at=0), StaleMove)  # its old request, again
    for seat in (1, 0, 2):
        match.play(seat, "throw paper", at=2 if seat == 0 else 0 if seat == 1 else match.revision)
    assert not match.can_undo(2)


def test_only_the_named_seats_choose(throwing):
    match = throwing(Number("bid", 0, 10**9), seats=lambda s: [2, 1])
    assert match.legal_moves(0) == ()
    assert "no choice to make" in str(match.why_not(0, "throw 5"))
    assert [len(round) for round in match.game.playout(1, max_moves=4).state.seen] == [2, 2]


def test_a_sealed_move_that_nobody_makes_is_named(throwing):
    with pytest.raises(RuleError, match="The seats that must throw are 'nobody'"):
        throwing(seats=lambda s: []).view(0)


def test_another_move_in_a_sealed_phase_is_refused_at_load(blank, throwing):
    @blank.action(phase="play")
    def fold(s, seat):
        pass

    with pytest.raises(SetupError, match=r"throw is sealed.*Give fold another phase"):
        throwing()


def test_a_host_knows_a_sealed_move_that_is_sent_again(throwing):
    host, seats = Host(throwing(), now=0), (2, 0, 1)
    for count, seat in enumerate(seats, 1):
        assert host.play(seat, "THROW rock", now=0, at=0)
        assert not any(host.play(each, "THROW rock", now=0, at=0) for each in seats[:count])
    assert host.steps() == [(seat, "throw rock") for seat in seats]
    with pytest.raises(IllegalMove):
        host.play(1, "throw paper", now=0, at=0)


def test_an_anonymous_move_names_its_mover_to_nobody_else(blank, load):
    @blank.action(anyone=True, anonymous=True, tell=lambda before, after, seat: f"({seat}) drills")
    def sabotage(s, seat):
        s.seen += ("hole",)

    one = load(blank, 3).new_match()
    other = one.copy()
    one.play(1, "sabotage")
    other.play(2, "sabotage")
    assert narrate(one.events(0), "ABC") == ["Someone (someone) drills."]
    assert [(event.kind, event.seat) for event in one.events(1)] == [("move", 1)]
    for match in (one, other):
        match.undo()
    assert one.events(0) == other.events(0) == one.events(None)
