import itertools
import subprocess
import sys
from pathlib import Path
from random import Random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State
from boardkit.bots import _mcts, make_bot, play_with_bots


@pytest.fixture
def playouts(monkeypatch):
    """Every playout that is run."""
    results, playout = [], boardkit.Game.playout

    def recorded(*arguments):
        results.append(playout(*arguments))
        return results[-1]

    monkeypatch.setattr(boardkit.Game, "playout", recorded)
    return results


def test_each_iteration_plays_a_whole_game(load, playouts):
    make_bot("mcts:iterations=300").choose(load("connect-four").new_match().view(0), Random(0))
    assert [playout.cut_off for playout in playouts] == [False] * 300


def test_rollout_limits_the_moves_of_a_simulation(load, picks, playouts):
    picks("mcts:iterations=7:rollout=3", load("connect-four").new_match(), seeds=1)
    assert [playout.moves for playout in playouts] == [3] * 7


@pytest.mark.parametrize(("settings", "simulations"), [("", 11), (":iterations=4", 4)])
def test_the_first_budget_to_run_out_stops_it(
    load, picks, playouts, monkeypatch, settings, simulations
):
    monkeypatch.setattr(_mcts, "monotonic", itertools.count().__next__)  # a second a look
    picks(f"mcts:seconds=10{settings}", load("connect-four").new_match(), seeds=1)
    assert len(playouts) == simulations


def test_a_time_budget_is_shared_among_the_moves_of_a_turn(toy, finish, monkeypatch):
    game = toy(turns=20)

    @game.action(OneOf("side", "ab"))
    def step(s, seat, side):
        s.phase = {"play": "second", "second": "third"}.get(s.phase, "")
        if not s.phase:
            finish(s, seat, 0)

    clock = itertools.count()
    monkeypatch.setattr(_mcts, "monotonic", clock.__next__)
    match = boardkit.load(game).new_match()
    play_with_bots(match, ["mcts:seconds=60", "random"], max_moves=3)
    assert match.turn == 1
    assert 60 <= next(clock) <= 66


def test_only_a_time_budget_is_unrepeatable():
    names = "mcts", "mcts:iterations=5", "mcts:seconds=1", "mcts:seconds=1:iterations=5"
    assert [make_bot(name).repeatable for name in names] == [True, True, False, False]


def test_it_blocks_a_line(load, after, picks):
    match = after(load("connect-four"), "drop a,drop g,drop b,drop g,drop c")
    assert picks("mcts:iterations=30", match) == {"drop d"}


@pytest.mark.slow
def test_it_answers_a_corner_with_the_centre(load, after, picks):
    assert picks("mcts", after(load("tic-tac-toe"), "place a1"), seeds=3) == {"place b2"}


def test_it_avoids_the_fork_of_opposite_corners(load, after, picks):
    match = after(load("tic-tac-toe"), "place a1,place b2,place c3")
    assert picks("mcts", match) <= {"place b1", "place a2", "place c2", "place b3"}


def test_it_gives_up_points_now_for_more_later(pick_a_number, finish, picks):
    game = pick_a_number(turns=4)  # a tie, unless the first seat sows

    @game.action(when=lambda s: s.turns == 0)
    def sow(s, seat):
        finish(s, seat, -1)

    @game.action(when=lambda s: s.points[s.turn] < 0)
    def reap(s, seat):
        finish(s, seat, 9)

    match = boardkit.load(game).new_match()
    assert (picks("mcts", match, seeds=30), picks("greedy", match)) == ({"sow"}, {"score 2"})


@attrs.define
class Shells(State):
    phase: str = "hide"
    pea: int | None = None
    won: int | None = None


def test_it_never_counts_on_knowing_later_what_is_hidden_now(picks):
    game = GameDefinition("shells", Shells, players=1)

    @game.chance(OneOf("shell", range(4)), seen_by=lambda s: ())
    def hide(s, shell):
        s.pea, s.phase = shell, "offer"

    @game.action(phase="offer")
    def settle(s, seat):
        s.won = 3

    @game.action(phase="offer")
    def dare(s, seat):
        s.phase = "guess"

    @game.action(OneOf("shell", range(4)), phase="guess")
    def lift(s, seat, shell):
        s.won = 4 * (shell == s.pea)  # 4 to one who peeks, 1 on average to anyone else

    @game.end
    def paid(s):
        return s.won is not None

    @game.scoring
    def winnings(s, seat):
        return s.won or 0

    @game.secret("pea")
    def covered(s, seat):
        return None

    @game.redeal
    def anywhere(s, seat, shuffled):
        s.pea = next(shuffled(range(4)))

    assert picks("mcts:iterations=300:explore=3", boardkit.load(game).new_match()) == {"settle"}


@pytest.mark.parametrize(("prize", "move"), [(1, "grab"), (-1, None)])
def test_it_searches_a_race_whose_worth_shows_only_at_the_end(toy, finish, picks, prize, move):
    game = toy(turns=3)

    @game.action()
    def tick(s, seat):
        s.turns, s.turn = s.turns + 1, 1 - seat
        if s.turns == 3 and s.phase != "play":
            finish(s, int(s.phase), prize)

    @game.action(phase="play", anyone=True)
    def grab(s, seat):
        s.phase = str(seat)

    assert picks("mcts:iterations=100", boardkit.load(game).new_match(), seat=1) == {move}


@pytest.mark.slow
def test_the_strength_benchmark_reports_and_fails_on_a_missed_target():
    program = Path(__file__).parents[2] / "benchmarks" / "strength.py"
    command = [sys.executable, program, "--only", "perfect", "--games"]
    good = subprocess.run([*command, "2"], capture_output=True, text=True)
    bad = subprocess.run([*command, "10", "--bot", "random"], capture_output=True, text=True)
    assert (good.returncode, bad.returncode) == (0, 1)
    assert "| 0, 2, 0 |" in good.stdout
    assert "MISSED" in bad.stdout


def test_with_secrets_it_discards_the_queen_of_spades_when_it_can(load):
    game, bot, tried = load("hearts"), make_bot("mcts:iterations=400"), []
    for seed in range(400):
        s = game.playout(seed, 15).state  # the last seat of the third trick is to play
        if s.trick[0].suit != "spades" and "play QS" in game.legal_moves(s, s.turn):
            tried.append(bot.choose(game.view(s, s.turn), Random(0)))
        if len(tried) == 3:
            break
    assert tried == ["play QS"] * 3
