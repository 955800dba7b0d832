import itertools

import pytest

from boardkit import IllegalMove
from boardkit.hosting import Clock, Played


def deadlines(table):
    return [table.deadline(seat) for seat in range(len(table.seats))]


def test_only_the_awaited_person_is_on_the_clock(host):
    table = host("tic-tac-toe", clock=Clock(30))
    assert (deadlines(table), table.wake_at, table.awaited) == ([30, None], 30, (0,))
    table.play(0, "place a1", now=12)
    assert (deadlines(table), table.wake(41.9)) == ([None, 42], [])
    assert deadlines(host("tic-tac-toe", "random", None, clock=Clock(30))) == [None, None]


def test_a_timeout_is_a_plain_move_and_by_default_a_sensible_one(host):
    table = host("tic-tac-toe", clock=Clock(30))
    for move in ("a1", "a2", "b1", "b2"):
        table.play(table.match.turn, f"place {move}", now=0)
    assert table.wake(30) == [Played(4, 0, "timeout")]
    assert (table.steps(4), table.match.winners) == ([(0, "place c1")], (0,))
    assert (deadlines(table), table.wake_at) == ([None, None], None)


def test_an_app_chooses_the_default_move(host):
    table = host("connect-four", clock=Clock(30, moves=["fold", "drop g"], bot="random"))
    for now in range(30, 181, 30):
        table.wake(now, think=False)
    assert [move for _, move in table.steps()] == ["drop g"] * 6
    assert [(job.bot, job.reason) for job in table.jobs(210)] == [("random", "timeout")]
    assert table.jobs(209) == []


def test_a_late_wake_costs_only_one_turn(host):
    table = host("connect-four", clock=Clock(30))
    assert len(table.wake(1000)) == 1
    assert deadlines(table) == [None, 1030]


def test_missed_turns_are_counted_until_the_person_moves(host):
    table = host("connect-four", None, "random", clock=Clock(30))
    table.wake(30)
    table.wake(60)
    assert table.missed_turns == (2, 0)
    table.play(0, table.match.legal_moves(0)[0], now=61)
    assert table.missed_turns == (0, 0)


def in_mid_turn(host, clock):
    """Yacht's first seat has thrown at time 20, and has yet to fill a box."""
    table = host("yacht", None, None, clock=clock)
    throw = next(move for move in table.match.legal_moves(0) if move.verb != "score")
    table.play(0, throw, now=20)
    assert table.match.turn == 0
    return table


def test_one_clock_covers_a_turn_of_several_moves(host):
    assert in_mid_turn(host, Clock(30)).deadline(0) == 30
    assert in_mid_turn(host, Clock(30, per="move")).deadline(0) == 50


def test_a_timeout_finishes_the_whole_turn_and_counts_once(host):
    table = host("zoo", None, None, clock=Clock(30, bot="random"))
    turns = [table.wake(now) for now in range(30, 181, 30)]
    assert all(len({played.seat for played in turn}) == 1 for turn in turns)
    assert max(map(len, turns)) > 1
    assert sum(table.missed_turns) == 6


def test_a_timeout_does_not_play_out_a_game_for_one(host):
    table = host("realms", None, clock=Clock(30, bot="random"))
    assert (len(table.wake(30)), table.deadline(0)) == (1, 60)


def test_sealed_moves_have_a_clock_each(host):
    table = host("goofspiel", None, None, None, clock=Clock(30, bot="random"))
    table.play(1, table.match.legal_moves(1)[0], now=10)
    assert deadlines(table) == [30, None, 30]
    assert sorted(played.seat for played in table.wake(31)) == [0, 2]
    assert (deadlines(table), table.missed_turns) == ([61, 61, 61], (1, 0, 1))


def test_a_default_move_never_races(host):
    table = host("farm", clock=Clock(1), pace=3)
    for _ in range(40):
        due = table.wake_at
        assert len(table.wake(due)) == 1
    assert due == 120  # the pace, which is longer than the clock, still holds
    assert {move for seat, move in table.steps() if seat is not None} == {"flip"}


@pytest.mark.parametrize("per", ["turn", "move"])
def test_playing_and_undoing_buys_no_time(host, per):
    table = host("tic-tac-toe", clock=Clock(30, per=per))
    table.play(0, "place a1", now=25)
    table.undo(0, now=26)
    assert deadlines(table) == [31, None]


def test_lending_a_seat_for_a_moment_buys_no_time(host):
    table = host("tic-tac-toe", clock=Clock(30))
    table.hand_to_bot(0, now=20)
    table.hand_back(0, now=21)
    assert table.deadline(0) == 31
    table.play(0, "place a1", now=29)
    table.hand_to_bot(0, now=29)
    table.hand_back(0, now=29)
    table.undo(0, now=30)
    assert table.deadline(0) == 32
    table.play(0, "place a1", now=31)
    table.hand_to_bot(0, now=31)
    table.play(1, "place b1", now=40)
    table.hand_back(0, now=41)  # for a new turn
    assert table.deadline(0) == 71


def test_a_default_move_stands(host):
    table = host("tic-tac-toe", clock=Clock(30))
    table.wake(30)
    with pytest.raises(IllegalMove, match="time ran out"):
        table.undo(0, now=31)


def test_after_an_outage_the_clocks_start_afresh(host):
    table = host("tic-tac-toe", clock=Clock(30))
    (job,) = table.jobs(500)
    table.submit(job, job.at_random())
    table.resume(now=500)
    assert (table.wake(500), table.wake_at) == ([], 530)


def test_a_late_move_does_not_count_even_before_a_wake(host):
    table = host("tic-tac-toe", clock=Clock(10))
    assert table.why_not(0, "place a1", now=10) is None
    with pytest.raises(IllegalMove) as refusal:
        table.play(0, "place a1", now=9999)
    assert (refusal.value.rule, table.match.revision) == ("too-late", 0)
    assert table.wake(9999) == [Played(0, 0, "timeout")]


def test_a_bot_that_was_quicker_wins_the_race_even_before_a_wake(host):
    table = host("farm", None, "reflex:reaction=1:error=1", pace=60)  # it rings wrongly, always
    table.play(0, "flip", now=0)
    table.wake(0)
    assert table.why_not(0, "ring", now=table.wake_at - 0.01) is None
    assert table.why_not(0, "ring", now=table.wake_at + 0.01).rule == "too-late"


def test_whoever_wins_a_trick_leads_on_a_fresh_clock(host):
    table, leads_after_playing = host("hearts", clock=Clock(30)), 0
    for now in itertools.count(step=5):
        seat = table.match.turn
        table.play(seat, table.match.legal_moves(seat)[-1], now=now)
        if table.match.is_over:
            break
        if table.match.turn == seat:
            leads_after_playing += 1
            assert table.deadline(seat) == now + 30
    assert leads_after_playing


def test_throwing_again_is_the_same_turn(host):
    table = host("yacht", None, None, clock=Clock(30))
    table.play(0, "keep", now=20)
    assert deadlines(table) == [30, None]


def test_a_shared_undo_goes_back_to_the_time_that_was_left(host):
    table = host("tic-tac-toe", None, "random", clock=Clock(30), undo="shared")
    table.play(0, "place a1", now=25)
    table.wake(25)
    assert table.deadline(0) == 55
    table.undo(0, now=26)
    assert table.deadline(0) == 31


def test_a_shared_undo_does_not_take_back_a_default_move(host):
    table = host("tic-tac-toe", clock=Clock(30), undo="shared")
    table.wake(30)
    assert table.why_not_undo(0) == "Your time ran out, so that move stands."


@pytest.mark.parametrize(("again", "deadline"), [("place a1", 32), ("place b2", 60)])
def test_undoing_anothers_move_buys_time_only_if_it_changes(host, again, deadline):
    table = host("tic-tac-toe", clock=Clock(30), undo="shared")
    table.play(0, "place a1", now=1)
    table.undo(1, now=29)
    table.play(0, again, now=30)
    assert deadlines(table) == [None, deadline]


def test_an_undo_is_no_way_out_of_a_timeout(host):
    table = host("tic-tac-toe", clock=Clock(30), undo="shared")
    table.play(0, "place a1", now=1)
    with pytest.raises(IllegalMove, match="too late"):
        table.undo(1, now=9999)
