import copy
import math
import pickle

import pytest

import boardkit
from boardkit import IllegalMove, Message, RuleError, SetupError, StaleMove
from boardkit.bots import Bot, Decision, make_bot
from boardkit.hosting import Clock, Host, Played, Seat


def first_move(host, seat):
    return host.match.legal_moves(seat)[0]


def refusal(call, *arguments, **keywords):
    with pytest.raises(IllegalMove) as refused:
        call(*arguments, **keywords)
    assert isinstance(refused.value.message, Message)
    return refused.value


def test_a_bot_answers_after_its_pause(host):
    table = host("tic-tac-toe", None, "greedy", bot_pause=2)
    assert table.wake_at is None
    table.play(0, "place a1", now=10)
    assert table.wake_at == 10  # to think
    assert (table.wake(10), table.wake_at) == ([], 12)
    assert table.wake(11.9) == []
    assert table.wake(12) == [Played(1, 1, "bot")]
    assert (table.match.turn, table.wake_at) == (0, None)


@pytest.mark.parametrize("name", ["zoo", "farm", "goofspiel", "hearts", "kuhn-poker", "nim"])
def test_waking_when_asked_plays_a_game_between_bots_to_its_end(host, game, name):
    table = host(name, *["random"] * game(name).players, bot_pause=1)
    while (now := table.wake_at) is not None:
        table.wake(now)
    assert table.match.is_over


def test_one_wake_can_be_kept_to_a_few_moves(host):
    table = host("connect-four", "random", "random")
    assert [played.seat for played in table.wake(0, max_moves=3)] == [0, 1, 0]


def test_a_request_that_is_sent_twice_is_carried_out_once(host):
    table = host("tic-tac-toe")
    assert table.play(0, "place a1", now=1, at=0)
    assert not table.play(0, "PLACE  A1", now=2, at=0)
    with pytest.raises(StaleMove):
        table.play(0, "place b1", now=2, at=0)
    assert table.undo(0, now=3, at=1) == "Took back place a1."
    assert table.undo(0, now=4, at=1) is None
    assert not table.play(0, "place a1", now=5, at=0)  # it doesn't come back after its undo
    assert table.steps() == [(0, "place a1"), (0, "(undo)")]


def test_in_a_race_the_turn_waits_for_the_pace_and_the_first_ring_wins(host):
    table = host("farm", pace=2)
    table.play(0, "flip", now=10)
    seen = table.match.revision
    assert table.pace_left(10.5) == 1.5
    assert refusal(table.play, 1, "flip", now=11.9).rule == "too-soon"
    assert table.why_not(1, "flip", now=12) is None
    assert table.play(0, "ring", now=10.1, at=seen)
    assert refusal(table.play, 1, "ring", now=10.2, at=seen).rule == "stale"
    assert "race" in refusal(table.undo, 0, now=11).message


class Ringer(Bot):
    name = "ringer"

    def __init__(self, after: float = 1.0):
        self.after = after

    def choose(self, view, random):
        return "ring" if "ring" in view.legal_moves else view.legal_moves[0]

    def delay(self, view, move, random):
        return self.after


def race(game, seed, *bots):
    seats = [Seat(), *(Seat(bot=bot) for bot in bots)]
    registry = boardkit.Registry(Ringer, installed=False)
    table = Host(game("farm", 3).new_match(seed), seats, now=0, registry=registry)
    table.play(0, "flip", now=10)
    return table


def test_the_quicker_bot_wins_a_race_however_late_the_host_is_woken(game):
    table = race(game, 1, "ringer:after=0.9", "ringer:after=0.5")
    assert (table.wake(10), table.wake_at) == ([], 10.5)
    assert table.wake(99, max_moves=1)[0].seat == 2


def test_a_dead_heat_goes_either_way(game):
    races = (race(game, seed, "ringer", "ringer") for seed in range(20))
    assert {table.wake(11, max_moves=1)[0].seat for table in races} == {1, 2}


def test_a_person_who_beats_a_bot_cancels_its_move(game):
    table = race(game, 1, "ringer", "ringer")
    table.wake(10)
    table.play(0, "ring", now=10.9)
    assert table.wake(11, think=False) == []


def test_a_forced_move_plays_itself_only_if_asked(host):
    assert host("farm").wake_at is None
    table = host("farm", play_forced=True, pace=2)
    assert (table.wake_at, table.wake(2)) == (
        2,
        [Played(table.steps().index((0, "flip")), 0, "forced")],
    )


def test_a_seat_goes_to_a_bot_and_back(host):
    table = host("connect-four", clock=Clock(30))
    assert table.hand_to_bot(0, now=5)
    assert not table.hand_to_bot(0, now=5)
    assert (table.seats[0], table.deadline(0)) == (Seat(stand_in="greedy"), None)
    assert "Take your seat back" in refusal(table.play, 0, "drop a", now=6).message
    assert table.wake(6) == [Played(0, 0, "bot")]
    table.play(1, "drop a", now=7)
    (job,) = table.jobs(7)
    assert table.hand_back(0, now=8)
    assert not table.hand_back(0, now=8)
    assert not table.submit(job, job.at_random())
    assert (table.wake(9), table.deadline(0)) == ([], 38)
    assert table.play(0, "drop a", now=9)


def test_nobody_plays_or_takes_a_bots_own_seat(host):
    table = host("tic-tac-toe", "random", None)
    assert "bot's" in refusal(table.play, 0, "place a1", now=0).message
    assert "bot's" in refusal(table.hand_to_bot, 0, now=0).message
    assert not table.hand_back(0, now=0)


def test_a_job_done_elsewhere_gives_the_move_that_the_host_would_have_made(host, registry):
    here = host("connect-four", "random", "greedy")
    there = here.copy()
    here.wake(0)
    while jobs := there.jobs(0):
        assert there.wake(0, think=False) == []
        sent = pickle.loads(pickle.dumps(jobs[0]))
        assert there.submit(sent, sent.decide(make_bot(sent.bot, registry)))
        assert not there.submit(sent, sent.at_random())
        there.wake(0, think=False)
    assert there.match.is_over
    assert there.steps() == here.steps()


def test_a_sealed_job_outlives_the_others_choices(host):
    table = host("goofspiel", None, "random", "random")
    jobs = table.jobs(0)
    assert [job.seat for job in jobs] == [1, 2]
    table.play(0, first_move(table, 0), now=1)
    assert table.jobs(1) == jobs
    assert table.submit(jobs[1], jobs[1].at_random())
    assert [played.seat for played in table.wake(1, think=False)] == [2]
    assert table.jobs(1) == jobs[:1]


def test_while_a_job_is_out_only_later_things_are_due(host):
    table = host("goofspiel", None, "random", clock=Clock(30))
    assert (table.wake_at, table.due_after(0), table.due_after(30)) == (0, 30, None)


@pytest.mark.parametrize("decision", [None, Decision(0, "place z9", 0)])
def test_a_decision_that_would_stall_the_table_is_refused(host, decision):
    table = host("tic-tac-toe", "random", None)
    (job,) = table.jobs(0)
    with pytest.raises(RuleError, match="The bot random in seat 0"):
        table.submit(job, decision)
    assert table.jobs(0) == [job]


@pytest.mark.parametrize(
    "copied", [Host.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_is_independent(host, copied):
    table = host("tic-tac-toe", clock=Clock(30))
    before, twin = table.to_json(), copied(table)
    assert twin.to_json() == before
    twin.play(0, "place a1", now=1)
    twin.hand_to_bot(1, now=2)
    twin.wake(2)
    assert table.to_json() == before


def test_with_manual_chance_a_person_types_the_draws(host):
    table = host("pig", "random", None, chance="manual", clock=Clock(30))
    table.match.play(0, "roll")
    assert (table.wake_at, table.why_not(None, "roll", now=0).rule) == (None, "not-now")
    draw = table.match.chance_outcomes()[0][0]
    assert table.play(None, draw, now=0, at=1)
    assert not table.play(None, draw, now=0, at=1)
    assert host("pig").why_not(None, "roll", now=0).rule == "not-your-turn"


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"seats": ["Ann", "greedy"]}, "a Seat for each of the 2 seats"),
        ({"seats": [Seat()]}, "a Seat for each of the 2 seats"),
        ({"seats": [Seat(), Seat(bot="gredy")]}, "greedy"),
        ({"clock": 60}, r"Clock\(60\)"),
        ({"clock": Clock(60, bot="nobody")}, "nobody"),
        ({"pace": -1}, "pace must be from 0"),
        ({"bot_pause": math.nan}, "bot_pause must be from 0"),
        ({"undo": True}, "'own', 'shared' or 'off'"),
        ({"now": "noon"}, r"time\.time\(\)"),
        ({"now": math.inf}, r"time\.time\(\)"),
    ],
)
def test_bad_settings_are_refused(game, registry, settings, problem):
    with pytest.raises(SetupError, match=problem):
        Host(game("nim").new_match(), **{"now": 0, "registry": registry, **settings})


@pytest.mark.parametrize(
    "make",
    [
        lambda: Clock(0),
        lambda: Clock("60"),
        lambda: Clock(60, per="game"),
        lambda: Clock(60, moves=[1]),
        lambda: Clock(60, moves=None),
        lambda: Seat(7),
        lambda: Seat(bot=Bot()),
        lambda: Seat(bot="greedy", stand_in="greedy"),
    ],
)
def test_bad_clocks_and_seats_are_refused(make):
    with pytest.raises(SetupError):
        make()


@pytest.mark.parametrize("seat", [2, -1, "0", None, True, 0.0])
def test_a_request_from_no_seat_changes_nothing(host, seat):
    table = host("tic-tac-toe", clock=Clock(30))
    table.play(0, "place a1", now=0)
    before = table.to_json()
    for request in (table.undo, table.resign, table.hand_to_bot, table.hand_back):
        with pytest.raises((IllegalMove, SetupError)):
            request(seat, now=1)
    with pytest.raises(IllegalMove):
        table.play(seat, "place a1", now=1, at=0)
    assert table.to_json() == before


def test_the_host_plays_on_for_a_seat_that_has_resigned(host):
    table = host("zoo", "random", None, "random", clock=Clock(30, bot="random"))
    table.hand_to_bot(1, "random", now=0)
    assert table.resign(1, now=0)
    assert not table.resign(1, now=0)
    assert (table.seats[1].stand_in, table.deadline(1)) == (None, None)
    assert "resigned" in refusal(table.hand_to_bot, 1, now=0).message
    table.wake(0, max_moves=1)
    assert "resigned" in refusal(table.play, 1, first_move(table, 1), now=0).message
    assert {(played.seat, played.reason) for played in table.wake(0)} == {
        (0, "bot"),
        (1, "resigned"),
        (2, "bot"),
    }
    assert table.match.is_over
    assert 1 not in table.match.winners


def test_a_resignation_leaves_the_others_clocks_and_choices_alone(host):
    table = host("goofspiel", None, None, "random", clock=Clock(30), bot_pause=5)
    seen = table.match.revision
    table.wake(0)
    table.resign(1, now=3)
    assert (table.deadline(0), table.jobs(3)) == (30, [])
    assert table.play(0, move := first_move(table, 0), now=4, at=seen)
    assert not table.play(0, move, now=4, at=seen)


def test_a_resignation_that_ends_the_game_stops_everything(host):
    table = host("tic-tac-toe", "random", None, clock=Clock(30), bot_pause=5)
    table.wake(0)
    table.resign(1, now=1)
    assert (table.match.winners, table.wake_at, table.wake(9)) == ((0,), None, [])
