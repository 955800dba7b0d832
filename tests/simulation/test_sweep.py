"""Sweeps of a game whose odds and lengths follow from its rules."""

import json

import attrs
import pytest

import boardkit
from boardkit.simulation import Interrupted, SimulationError, compare, simulate, sweep

# After `waits` moves, seat 0 wins if a ten-sided die shows at most `odds`, and otherwise seat 1.
RAFFLE = """
import attrs
from boardkit import GameDefinition, OneOf, State

@attrs.define
class Raffle(State):
    waited: int = 0
    shown: int = 0

game = GameDefinition("raffle", Raffle, players=(2, 4))
game.option("odds", 5, maximum=10)
game.option("waits", 1, minimum=1)
game.option("faulty", False)

@game.action()
def wait(s, seat):
    assert not s.game.options.faulty
    s.waited += 1
    if s.waited == s.game.options.waits:
        s.phase = "die"

@game.chance(OneOf("number", range(1, 11)))
def die(s, number):
    s.shown = number

@game.end
def thrown(s):
    return s.shown > 0

@game.scoring
def prize(s, seat):
    return int(s.shown > 0 and seat == (s.shown > s.game.options.odds))
"""


@pytest.fixture
def raffle(tmp_path):
    (tmp_path / "raffle.py").write_text(RAFFLE)
    return boardkit.load(tmp_path / "raffle.py")


def statuses(result):
    return [point["status"] for point in result.to_dict()["points"]]


@pytest.mark.slow
def test_it_finds_the_fair_odds_and_spends_its_games_near_them(raffle):
    result = sweep(raffle, {"odds": range(11)}, games=5000, seed=1)
    assert result.best == ({"odds": 5},)
    games = [point.games for point in result.points]
    assert games[5] == max(games) < 5000
    assert min(games[4], games[6]) > 5 * max(games[0], games[1], games[9], games[10])
    for odds, point in enumerate(result.to_dict()["points"]):
        low, high = point["figure_interval"]
        assert low <= abs(odds / 10 - 0.5) <= high + 1e-9
    assert str(result).count("Best for even seats: odds=5.") == 1


@pytest.mark.slow
def test_settings_that_are_equally_good_stay_level(raffle):
    result = sweep(raffle, {"odds": [4, 6, 10], "waits": [1, 9]}, games=300, seed=2)
    assert sorted(statuses(result)[:4]) == ["best", "level", "level", "level"]
    assert statuses(result)[4:] == ["behind", "behind"]
    assert "Best so far" in result.notes[0]
    assert "Still level" in result.notes[1]
    assert "The length runs from 1 (odds=4, waits=1) to 9 moves" in " ".join(result.notes)


@pytest.mark.slow
def test_the_best_setting_is_seldom_dropped(raffle):
    # 3 and 7 are equally unfair, so to drop either is an error. It may happen 1 time in 20.
    runs = [sweep(raffle, {"odds": [3, 7]}, games=150, seed=seed) for seed in range(20)]
    assert sum(len(run.best) < 2 for run in runs) <= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vary", "target", "best"),
    [
        ({"waits": [2, 6, 9, 20]}, "moves=7", {"waits": 6}),
        ({"odds": [2, 5, 8]}, "wins=80%", {"odds": 8}),
        ({"players": [2, 3, 4]}, "score=0.25", {"players": 4}),  # one point between them
        ({"players": [2, 3, 4]}, "even", {"players": 2}),  # seats 2 and 3 never win
    ],
)
def test_each_target(raffle, vary, target, best):
    assert sweep(raffle, vary, target=target, seed=3).best == (best,)


def test_ties_and_lists(cli):
    # With these heaps nim lasts exactly 1, 2 and 4 moves, and never ties.
    line = "sweep nim --vary heaps=[1],[1,1],[1,1,1,1] --games 100 --seed 1 --json --target"
    assert json.loads(cli(line, "moves=2")[1])["best"] == [{"heaps": [1, 1]}]
    found = json.loads(cli(line, "ties=0%")[1])
    assert [point["figure"] for point in found["points"]] == [0, 0, 0]
    assert len(found["best"]) == 3


@pytest.mark.slow
def test_each_point_is_a_simulation_of_its_setting(raffle, cli):
    flags = "raffle.py --option waits=2 --seed 4 --json"
    code, out, _ = cli(f"sweep {flags} --vary odds=1..9:4 --vary players=2,3 --seats random")
    found = json.loads(out)
    assert (code, found["format"], len(found["points"])) == (0, 1, 6)
    point = found["points"][3]
    assert point["setting"] == {"odds": 5, "players": 3}
    flags += f" --option odds=5 --seats random,random,random --games {point['games']}"
    alone = json.loads(cli(f"simulate {flags} --seconds 1000")[1])
    assert {key: point[key] for key in alone} == alone


def test_a_game_replays_as_in_simulate(load):
    point = sweep(load("pig"), {"target": [10, 15]}, games=5, seed=6).points[1]
    alone = simulate(load("pig", options={"target": 15}), games=5, seed=6)
    assert point.replay(4).to_json() == alone.replay(4).to_json()


@pytest.mark.slow
def test_workers_give_the_same_result(raffle):
    here, there = (sweep(raffle, {"odds": [1, 3, 5]}, seed=5, jobs=jobs) for jobs in (1, 2))
    assert here.to_dict() == there.to_dict()


def test_ctrl_c_keeps_what_finished(raffle):
    def stop(finished):
        if finished == 2:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        sweep(raffle, {"odds": [1, 5, 9]}, progress=stop)
    partial = stopped.value.partial
    assert [point.games for point in partial.points] == [1, 1, 0]
    assert statuses(partial)[2] == "unmeasured"
    assert "stopped early" in str(partial)
    json.dumps(partial.to_dict(), allow_nan=False)


def test_a_failure_names_its_setting(raffle):
    with pytest.raises(SimulationError, match=r"With faulty=true: Game 0 failed") as failed:
        sweep(raffle, {"faulty": [False, True]})
    assert failed.value.partial.games == 1


def test_a_setting_whose_games_never_end_is_not_the_best(raffle):
    result = sweep(raffle, {"waits": [2, 50]}, target="moves=50", max_moves=10, seed=1)
    assert statuses(result) == ["best", "unmeasured"]
    assert result.notes[0].startswith("Best so far")
    assert result.points[1].games < 100


@attrs.define
class Maze(boardkit.State):
    phase: str = "enter"
    is_lost: bool = False


def maze(**options):
    """So many games in a hundred never end. Seat 0 wins the others, and scores the prize."""
    game = boardkit.GameDefinition("maze", Maze, players=2)
    game.option("lost", 0)
    game.option("spare", 0)

    @game.chance(boardkit.OneOf("number", range(100)))
    def enter(s, number):
        s.is_lost, s.phase = number < s.game.options.lost, "walk"

    @game.action(phase="walk")
    def walk(s, seat):
        s.is_over = not s.is_lost

    @game.scoring
    def prize(s, seat):
        return 10 * s.game.options.lost * (seat == 0)

    return boardkit.load(game, options=options)


@pytest.mark.slow
@pytest.mark.parametrize("lost", [15, 50, 95])
def test_a_setting_that_is_often_cut_off_neither_wins_nor_knocks_others_out(lost):
    for seed in range(10):  # only the endless setting meets the target
        aim = {"target": f"score={5 * lost}", "max_moves": 3, "seed": seed}
        result = sweep(maze(), {"lost": [lost, 0]}, **aim)
        assert (result.best, statuses(result)) == (({"lost": 0},), ["unmeasured", "best"])
        assert f"cut off at 3 moves: lost={lost}." in " ".join(result.notes)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_setting_comes_back_when_the_one_that_beat_it_turns_out_not_to_end(jobs):
    aim = {"target": "score=40", "max_moves": 3, "seed": 291, "jobs": jobs}
    vary = {"lost": [0, 8], "spare": [0, 1]}
    # On this seed lost=8 starts so well that it knocks the others out.
    assert statuses(sweep(maze(), vary, games=100, **aim))[:2] == ["behind", "behind"]
    result = sweep(maze(), vary, games=500, **aim)
    assert statuses(result) == ["best", "level", "unmeasured", "unmeasured"]
    assert [point.games for point in result.points[:2]] == [500, 500]


@pytest.mark.slow
def test_a_setting_that_is_seldom_cut_off_is_not_dropped_for_a_bad_start():
    runs = [
        sweep(maze(), {"lost": [0, 2]}, target="score=10", max_moves=3, seed=s) for s in range(10)
    ]
    assert [run.best for run in runs] == [({"lost": 2},)] * 10


def test_games_that_are_often_cut_off_get_no_verdict():
    assert simulate(maze(lost=1), games=200, max_moves=3, seed=1).fairness.verdict == "real"
    result = compare(maze(), maze(lost=50), games=200, max_moves=3, seed=1)
    assert result.variant.fairness is None
    verdicts = {each.name: each.verdict for each in result.differences}
    assert verdicts.pop("share of games cut off") == "real"
    assert set(verdicts.values()) == {"undecided"}
    assert "Raise --max-moves" in result.notes[-1]
    assert " undecided\n" in str(result)


def test_the_report_has_one_plot_and_one_table(raffle, cli, tmp_path):
    code, out, _ = cli("sweep raffle.py --vary odds=0,5 --games 60 --seed 1 --report r.html")
    page = (tmp_path / "r.html").read_text()
    assert (code, page.count("<svg"), page.count("<table")) == (0, 1, 1)
    assert "Best for even seats: odds=5" in page
    assert "Best for even seats: odds=5" in out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "Say what to try"),
        ("--vary odds", "KEY=0..5"),
        ("--vary ods=1,2", "odds"),
        ("--vary odds=9..11", "odds=11 can't be played"),
        ("--vary odds=5..1", "from low to high"),
        ("--vary odds=1..5:0", "not a range"),
        ("--vary odds=1,x", "whole number"),
        ("--vary waits=1..99999999999", "at most 200"),
        ("--vary waits=1..50 --vary odds=1..5", "at most 200"),
        ("--vary odds=1 --vary ODDS=2", "varied twice"),
        ("--vary odds=1,2 --option odds=3", "both varied and fixed"),
        ("--vary players=2..5", "players=5 can't be played"),
        ("--vary players=2,3 --seats random,greedy", "one bot fills every seat"),
        ("--vary odds=1,2 --target moves", "moves=60"),
        ("--vary odds=1,2 --target ties=5", "0% to 100%"),
    ],
)
def test_bad_input_is_refused_before_any_game(raffle, cli, flags, message):
    code, out, errors = cli(f"sweep raffle.py --option faulty=true {flags}")
    assert (code, out) == (2, "")
    assert message in errors
