from pathlib import Path

import pytest

import boardkit
from boardkit import IllegalMove, Match
from boardkit._hosting.undo import rewind_to_choice, why_not_undo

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


def test_no_host_takes_back_a_ring_though_the_match_could(played):
    match = played("farm", "flip", "ring")
    assert match.can_undo(1)
    with pytest.raises(IllegalMove, match="in a race") as refused:
        rewind_to_choice(match, [0, 1])
    assert why_not_undo(match, 1) == str(refused.value)


def test_a_rewind_goes_past_a_bots_move_and_leaves_the_match_alone(played):
    match = played("tic-tac-toe", *X_WINS[:4])
    earlier, move, repeats_draws = rewind_to_choice(match, [0])
    assert (earlier.history, move, repeats_draws) == (match.history[:2], "place b1", False)
    assert (earlier.revision, match.revision) == (2, 4)


def test_after_a_rewind_the_same_draw_comes_again(played):
    match = played("pig", "roll")
    earlier, _, repeats_draws = rewind_to_choice(match, [0, 1])
    earlier.play(0, "roll")
    assert (earlier.history, repeats_draws) == (match.history, True)


def test_a_rewind_keeps_the_draws_of_an_old_record(coins):
    @coins.action()
    def rest(s, seat):
        """Makes each throw a real choice."""

    record = Path(__file__).parents[1] / "formats/v1/coins.json"
    match = Match.load(record, registry=boardkit.Registry(coins))
    assert rewind_to_choice(match, [0]).match.history == match.history[:-2]
