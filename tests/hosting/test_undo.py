import itertools
import pickle
from pathlib import Path

import pytest

import boardkit
from boardkit import IllegalMove, Match
from boardkit._display.story import narrate
from boardkit._public.match import log_of
from boardkit.hosting import Host, Restorer, Seat
from boardkit.hosting._requests import why_not_undo

X_WINS = "place a1", "place a2", "place b1", "place b2", "place c1"


@pytest.fixture
def played(registry):
    def played(game, *moves):
        match = boardkit.load(game, 2, registry=registry).new_match(1)
        for move in moves:
            match.play(match.turn, move)
        return match

    return played


@pytest.mark.parametrize(
    ("game", "moves", "seat", "reason"),
    [
        ("tic-tac-toe", [], 0, "no move to take back"),
        ("kuhn-poker", [], 0, "no move to take back"),  # only the deal has been played
        ("tic-tac-toe", X_WINS[:2], 0, "only your own"),
        ("tic-tac-toe", X_WINS[:2], None, "only your own"),
        ("tic-tac-toe", X_WINS, 0, "game is over"),
        ("pig", ["roll"], 0, "too late"),
        ("farm", ["flip"], 0, "in a race"),
    ],
)
def test_a_refused_undo_has_its_reason(played, game, moves, seat, reason):
    assert reason in why_not_undo(played(game, *moves), seat)


def test_a_seat_may_take_back_its_own_last_move(played):
    assert why_not_undo(played("tic-tac-toe", *X_WINS[:2]), 1) is None


def shared(match, *bots):
    return Host(match, [Seat(bot=bot) for bot in bots] or None, now=0, undo="shared")


def test_nothing_is_taken_back_where_undo_is_off(played):
    assert "at this table" in Host(
        played("tic-tac-toe", "place a1"), now=0, undo="off"
    ).why_not_undo(0)


def test_no_host_takes_back_a_ring_though_the_match_could(played):
    match = played("farm", "flip", "ring")
    assert match.can_undo(1)
    with pytest.raises(IllegalMove, match="in a race") as refused:
        shared(match).undo(1, now=0)
    assert why_not_undo(match, 1) == str(refused.value)


def test_a_shared_screen_goes_back_past_a_bots_move_which_then_comes_again(played):
    table = shared(played("tic-tac-toe", *X_WINS[:2]), None, "random")
    table.play(0, "place b1", now=0)
    table.wake(0)
    history = table.match.history
    assert table.undo(0, now=0, at=4) == "Took back place b1."
    assert table.undo(0, now=0, at=4) is None
    assert (table.match.history, table.match.revision) == (history[:2], 6)
    table.play(0, "place b1", now=0)
    table.wake(0)
    assert table.match.history == history


def test_at_a_shared_screen_the_same_draw_comes_again(played):
    table = shared(played("pig", "roll"))
    history = table.match.history
    assert table.undo(0, now=0) == "Took back roll. The same draws will come again."
    table.play(0, "roll", now=0)
    assert table.match.history == history


def test_a_shared_screen_hides_another_seats_move_and_what_has_been_seen(played):
    match = played("goofspiel")
    match.play(0, move := match.legal_moves(0)[0])
    assert shared(match.copy()).undo(0, now=0) == f"Took back {move}."
    assert shared(match.copy()).undo(1, now=0) == f"Took back {move.verb}."
    match.play(1, match.legal_moves(1)[0])
    assert "too late" in shared(match).why_not_undo(1)


def test_only_a_shared_screen_takes_back_a_resignation(played, registry):
    table = shared(played("tic-tac-toe", "place a1"))
    table.resign(0, now=0)
    assert table.undo(0, now=0) == "Took back the resignation."
    assert (table.match.resigned, table.match.turn) == ((), 1)
    three = boardkit.load("goofspiel", 3, registry=registry).new_match(1)
    three.resign(0)
    assert "resignation is final" in why_not_undo(three, 0)


@pytest.mark.parametrize("name", ["pig", "kuhn-poker", "hearts", "yacht"])
def test_a_typed_draw_can_be_taken_back(registry, name):
    table = shared(boardkit.load(name, registry=registry).new_match(1, "manual"))
    match = table.match
    while len(match.chance_outcomes()) < 2:
        table.play(
            match.turn,
            match.chance_outcomes()[0][0]
            if match.turn is None
            else match.legal_moves(match.turn)[0],
            now=0,
        )
    before = match.state, match.history
    table.play(None, match.chance_outcomes()[0][0], now=0)
    assert table.undo(None, now=0).startswith("Took back")
    assert (match.state, match.history) == before
    assert match.events(0)[-1].kind == "undo"
    for twin in (
        Restorer(registry).restore(table.to_json()).match,
        pickle.loads(pickle.dumps(match)),
    ):
        assert twin.events(0) == match.events(0)


def test_going_back_keeps_the_draws_of_an_old_record(coins):
    @coins.action()
    def rest(s, seat):
        """Makes each throw a real choice."""

    record = Path(__file__).parents[1] / "formats/v1/coins.json"
    match = Match.load(record, registry=boardkit.Registry(coins))
    history = match.history
    shared(match).undo(0, now=0)
    assert match.history == history[:-2]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_sealed_choices_that_are_taken_back_at_once_all_go(host, order):
    table = host("goofspiel", None, None, None, None)
    for seat in range(3):
        table.play(seat, f"bid {seat + 1}", now=0)
    seen = table.match.revision
    for seat in order:
        assert table.undo(seat, now=1, at=seen) == f"Took back bid {seat + 1}."
    assert table.match.to_move == (0, 1, 2, 3)
    assert [table.undo(seat, now=2, at=seen) for seat in order] == [None] * 3  # sent twice


def test_a_sealed_choice_can_be_taken_back_after_another_seat_resigns(host, registry):
    table = host("goofspiel", None, None, None, None)
    table.play(0, "bid 1", now=0)
    table.play(1, "bid 2", now=0)
    seen = table.match.revision
    table.resign(2, now=0)
    assert table.undo(0, now=1, at=seen) == "Took back bid 1."
    assert (table.match.to_move, table.match.resigned) == ((0, 2, 3), (2,))
    assert narrate(table.match.events(3, seen), "ABCD") == ["C resigns.", "A takes back bid."]
    assert Restorer(registry).restore(table.to_json()).match.state == table.match.state


def test_an_undo_looks_at_no_more_of_the_log_after_many_undos(host):
    class Counting(list):
        reads = 0

        def __getitem__(self, index):
            self.reads += 1
            return super().__getitem__(index)

    table = host("goofspiel")
    entries = log_of(table.match).entries = Counting(log_of(table.match).entries)
    reads = []
    for _ in range(200):
        entries.reads = 0
        table.play(0, "bid 1", now=0)
        table.undo(0, now=0)
        reads.append(entries.reads)
    assert reads[-1] == reads[1] > 0
