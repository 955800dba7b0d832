from collections import Counter
from random import Random

import pytest

import boardkit
from boardkit import Move
from boardkit._cli.terminal.controls import ShownRevisions
from boardkit.bots._asking import Decision, contenders, first_by_lot, own_moves, raced_moves
from boardkit.hosting import Host, Seat
from boardkit.hosting._requests import was_played
from boardkit.hosting._schedule import Pacing

PACING = Pacing(pace=2.0, bot_pause=0.5)


@pytest.fixture
def farm(registry):
    """Three seats, with one card showing and seat 1 to flip."""
    match = boardkit.load("farm", 3, registry=registry).new_match(1)
    match.play(0, "flip")
    return match


@pytest.fixture
def noughts(registry):
    return boardkit.load("tic-tac-toe", registry=registry).new_match(1)


def test_everyone_may_ring_but_only_one_may_flip(farm):
    assert [raced_moves(farm, seat) for seat in range(3)] == [["ring"]] * 3
    assert [own_moves(farm, seat) for seat in range(3)] == [[], ["flip"], []]


def test_a_flip_goes_into_the_lot_only_if_nobody_rings(farm):
    assert contenders(farm.game, {0: "ring", 1: "flip", 2: "ring"}) == {0: "ring", 2: "ring"}
    assert contenders(farm.game, {1: "flip"}) == {1: "flip"}


def test_a_lot_favours_no_seat(farm):
    random = Random(0)
    firsts = Counter(first_by_lot(farm.game, farm.state, random) for _ in range(900))
    assert sum((firsts[seat] - 300) ** 2 / 300 for seat in range(3)) < 13.8  # chi-square, 0.1%


def test_the_turn_waits_only_while_there_is_something_to_race_for(farm, noughts):
    assert [PACING.wait(farm, elapsed) for elapsed in (0, 1.5, 2, 9)] == [2, 0.5, 0, 0]
    assert PACING.wait(farm.game.new_match(1), 0) == 0
    assert PACING.wait(noughts, 0) == 0


def test_a_bot_times_its_own_ring_but_flips_at_the_tables_pace(farm, noughts):
    ring, flip = Decision(1, Move("ring"), 0.1), Decision(1, Move("flip"), 9)
    assert [PACING.bot_delay(farm.game, each) for each in (ring, flip)] == [0.1, 2]
    quick, slow = (Decision(0, Move("place a1"), delay) for delay in (0, 3))
    assert [PACING.bot_delay(noughts.game, each) for each in (quick, slow)] == [0.5, 3]


def test_a_persons_forced_flip_races_the_bots(farm, registry):
    def first_move(reaction):
        seats = [Seat(bot=f"reflex:error=1:reaction={reaction}"), Seat(), Seat()]  # it always rings
        host = Host(farm.copy(), seats, now=0, pace=2, play_forced=True, registry=registry)
        host.wake(99, max_moves=1)
        return host.steps(farm.revision)[0]

    assert first_move(0.1) == (0, "ring")
    assert first_move(60) == (1, "flip")


def test_a_persons_real_choice_never_plays_itself(noughts):
    assert Host(noughts, now=0, play_forced=True).wake_at is None


def test_a_key_press_is_meant_for_what_there_was_time_to_see():
    shown = ShownRevisions()
    for revision, now in (4, 10.0), (6, 11.0), (6, 11.1):  # the last only draws it again
        shown.add(revision, now)
    assert [shown.seen_at(now) for now in (10.1, 10.2, 11.1, 11.2)] == [None, 4, 4, 6]


def test_a_repeat_is_the_same_seat_and_move_at_the_same_revision(noughts):
    noughts.play(0, "place a1")
    noughts.undo()
    repeats = [(0, 0, "PLACE  A1"), (1, 0, None)]
    others = [(0, 1, "place a1"), (0, 0, "place b1"), (0, 0, None), (1, 0, "place a1")]
    others += [(2, 0, "place a1"), (-1, 0, None)]
    assert [each for each in repeats + others if was_played(noughts, *each)] == repeats


def test_a_billion_numbers_are_sorted_into_raced_and_own_without_listing(fair):
    @fair.action(boardkit.Number("guess", 1, 10**9), anyone=True)
    def shout(s, seat, guess):
        pass

    match = boardkit.load(fair).new_match()
    raced, own = raced_moves(match, 0), own_moves(match, 0)
    assert (len(raced), "shout 5" in raced, "bet 500 black" in raced) == (10**9, True, False)
    assert ("shout 5" in own, "bet 500 black" in own) == (False, True)
    assert Host(match, now=0, play_forced=True).wake_at is None  # no move is forced
