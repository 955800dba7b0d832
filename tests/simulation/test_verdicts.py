"""Verdicts, and intervals that hold wherever a run stops."""

import json
import math
from random import Random

import attrs
import pytest
from scipy import stats

import boardkit
from boardkit import SetupError
from boardkit.simulation import Interrupted, _verdicts, compare, simulate
from boardkit.simulation._statistics import ALPHA_AT_END, ALPHA_EARLY, Bets, Paired, Sample
from boardkit.simulation._verdicts import fairness

LOOKS = [2, 4, 6, 8, 10, 13, 16, 20, 25, 30, 40, 50, 65, 80, 100, 130, 160, 200]
LONG = 10**6  # seconds


@attrs.define
class Rolled(boardkit.State):
    phase: str = "roll"
    rolls: tuple[int, ...] = ()


def wheel(percent, rolls=1):
    """Seat 0 wins so many games in a hundred, by the last of some rolls."""
    game = boardkit.GameDefinition("wheel", Rolled, players=2)

    @game.chance(boardkit.OneOf("number", range(100)))
    def roll(s, number):
        s.rolls += (number,)
        s.is_over = len(s.rolls) == rolls

    @game.scoring
    def called(s, seat):
        return s.is_over and (s.rolls[-1] < percent) == (seat == 0)

    return game


def chance_of_ever(is_wrong, odds, games):
    """Exactly how often some count of wins, looked at after every game, is wrong."""
    alive = {0: 1.0}
    for n in range(1, games + 1):
        after = dict.fromkeys(range(n + 1), 0.0)
        for wins, chance in alive.items():
            after[wins] += chance * (1 - odds)
            after[wins + 1] += chance * odds
        alive = {k: p for k, p in after.items() if p > 1e-9 and not is_wrong(k, n)}
    return 1 - sum(alive.values())


@pytest.mark.parametrize("odds", [0.5, 0.2, 0.01])
def test_a_rate_holds_when_looked_at_after_every_game(odds):
    def is_wrong(wins, n):
        return Bets({1: wins, 0: n - wins}, 0, 1).p_value(odds) < 0.05

    assert 0.005 < chance_of_ever(is_wrong, odds, 120) <= 0.05


def test_the_fixed_interval_would_not():
    def is_wrong(wins, n):
        _, low, high = Sample([(1, wins), (0, n - wins)]).rate()
        return not low <= 0.5 <= high

    assert chance_of_ever(is_wrong, 0.5, 120) > 0.25


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_even_seats_are_seldom_called_uneven_at_any_number_of_games(seats):
    for games in (*range(1, 61), 100, 250):
        alarms = 0
        for wins in range(games + 1):
            own = Sample([(1, wins), (0, games - wins)])
            tested = fairness(
                "seat", dict.fromkeys(map(str, range(seats)), own), ALPHA_AT_END, False
            )
            _, low, high = tested.rates["0"]
            if not low <= 1 / seats <= high:
                alarms += stats.binom.pmf(wins, games, 1 / seats)
        assert alarms * (seats if seats > 2 else 1) <= ALPHA_AT_END, games


def test_stopping_at_a_finding_or_else_finishing_keeps_to_one_in_twenty():
    games = 100

    def is_wrong(wins, n):
        if Bets({1: wins, 0: n - wins}, 0, 1).p_value(0.5) < ALPHA_EARLY:
            return True
        counts = {"0": (wins, n - wins), "1": (n - wins, wins)}
        seats = {seat: Sample([(1, won), (0, lost)]) for seat, (won, lost) in counts.items()}
        return n == games and fairness("seat", seats, ALPHA_AT_END, False).finding.verdict == "real"

    assert 0.03 < chance_of_ever(is_wrong, 0.5, games) <= 0.05


def test_a_run_shares_its_false_alarms_between_stopping_and_finishing(load):
    def stop(finished):
        if finished == 10:
            raise KeyboardInterrupt

    # Ten wins out of ten is enough for a timed run, which has all of the 5%.
    assert simulate(load(wheel(100)), games=10, seconds=LONG).fairness.verdict == "real"
    with pytest.raises(Interrupted) as caught:
        simulate(load(wheel(100)), progress=stop)
    assert caught.value.partial.fairness.verdict == "undecided"
    # Two figures differ in all ten pairs, by a chance of 2 in 2**10. The real choices have two
    # thirds of the 4.5% that is left for the end, and the length has the rest.
    games = load("nim", options={"heaps": [1]}), load("nim", options={"heaps": [1, 1, 1]})
    p_values = [each.p_value for each in compare(*games, games=10).differences]
    assert min(p_values) / 0.05 == pytest.approx(2 / 2**10 / (0.045 * 2 / 3))


def test_watching_changes_no_result(load, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    games = load(wheel(50)), load(wheel(70, rolls=2))
    watched, alone = (compare(*games, games=90, seed=1, progress=p) for p in (True, False))
    assert watched.to_dict() == alone.to_dict()


@pytest.mark.parametrize("counts", [{0: 30, 100: 9}, {i: 1 + i % 3 for i in range(101)}])
def test_an_interval_ends_where_the_test_turns(counts):
    bets = Bets(counts, 0, 100)
    assert [bets.p_value(end) for end in bets.interval(0.05)] == pytest.approx([0.05] * 2, rel=0.02)


def alarms(runs, new, add, is_wrong, looks=LOOKS):
    """How many runs go wrong, when each stops as soon as it does."""
    count = 0
    for _ in range(runs):
        figure, played = new(), 0
        for look in looks:
            for _ in range(look - played):
                add(figure)
            played = look
            if is_wrong(figure):
                count += 1
                break
    return count


def geometric(random, mean):
    return int(math.log(1 - random.random()) / math.log(mean / (mean + 1)))


SHAPES = {  # how to draw one, and the mean
    "skewed": (lambda random: geometric(random, 3), 3),
    "rare": (lambda random: int(random.random() < 0.02), 0.02),
    "jackpot": (lambda random: 20 * (random.random() < 0.05), 1),
}


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_a_mean_holds_under_stopping(shape):
    (draw, mean), random, runs = SHAPES[shape], Random(1), 80

    def is_wrong(sample):
        _, low, high = sample.mean(anytime=True)
        return not low <= mean <= high

    wrong = alarms(runs, Sample, lambda sample: sample.add(draw(random)), is_wrong, LOOKS[::2])
    assert wrong <= stats.binom.ppf(0.9, runs, 0.05)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [*SHAPES, "steady against skewed"])
def test_false_alarms_under_stopping(shape):
    random, runs = Random(2), 200
    variant, _ = SHAPES.get(shape, SHAPES["skewed"])
    base = variant if shape in SHAPES else lambda random: 3
    wrong = alarms(
        runs,
        Paired,
        lambda pairs: pairs.add(base(random), variant(random)),
        lambda pairs: pairs.p_value(anytime=True) < 0.05,
    )
    assert wrong <= stats.binom.ppf(0.9, runs, 0.05)


def test_a_change_of_one_deviation_is_found_within_forty_pairs():
    random = Random(3)
    found = alarms(
        50,
        Paired,
        lambda pairs: pairs.add(0, round(random.gauss(10, 10))),
        lambda pairs: pairs.p_value(anytime=True) < 0.01,
        [n for n in LOOKS if n <= 40],
    )
    assert found >= 40


@pytest.mark.slow
def test_stopping_a_whole_comparison_at_its_first_alarm(load):
    games, runs = (load(wheel(10)), load(wheel(10, rolls=2))), 20
    wrong = sum(
        any(compare(*games, games=n, seconds=LONG, seed=seed).different for n in (10, 30, 90))
        for seed in range(runs)
    )
    assert wrong <= stats.binom.ppf(0.9, runs, 0.05)


def test_the_three_verdicts(load):
    def win_rate(percent, games):
        result = compare(load(wheel(50)), load(wheel(percent, rolls=2)), games=games, seed=1)
        return result.differences[0]

    few, same = win_rate(80, 6), win_rate(50, 3000)
    assert (few.verdict, few.real) == ("undecided", False)
    assert f"undecided until about {few.games_needed} games" in str(few)
    assert (same.verdict, same.margin, same.games_needed) == ("small", 0.05, None)
    assert win_rate(80, 200).verdict == "real"


def test_the_games_needed_are_about_enough():
    # Ten points from even, with a deviation of a half: (1.96 * 0.5 / 0.1) ** 2 = 96 games.
    def judge(sample, anytime):
        found = _verdicts.gap(sample, sample.rate(0.05, anytime), 0.5)
        return _verdicts.finding([found], _verdicts.misses_zero(found.size), 0.05, 0.05, anytime)

    found = judge(Sample([(1, 18), (0, 12)]), anytime=False)
    assert 96 <= found.games_needed <= 110
    found = judge(Sample([(1, 18), (0, 12)]), anytime=True)
    n = round(1.2 * found.games_needed)
    enough = Sample([(1, 3 * n // 5), (0, 2 * n // 5)])
    assert judge(enough, anytime=True).verdict == "real"


@pytest.mark.parametrize("seconds", [None, LONG])
def test_a_few_equal_games_are_not_called_small(load, seconds):
    result = compare(load(wheel(50)), load(wheel(50)), games=10, seconds=seconds, seed=1)
    assert {difference.verdict for difference in result.differences} == {"undecided"}


def test_uneven_seats_on_one_side_are_in_the_headline(load):
    result = compare(load(wheel(50)), load(wheel(29)), games=2000, seed=1)
    assert result.notes[1].startswith("Base: The seats are even")
    assert result.notes[2].startswith("Variant: The seats are not even")
    assert result.to_dict()["variant"]["fairness"]["verdict"] == "real"
    assert "Variant: The seats are not even" in result.to_html()


def test_five_wins_in_a_row_are_no_edge(load):
    assert simulate(load(wheel(100)), games=5).fairness.verdict == "undecided"


def test_too_few_games_is_not_no_difference(load):
    result = compare(load(wheel(29)), load(wheel(71, rolls=2)), games=7, seed=1)
    assert result.notes[0].startswith("Too few games to tell")
    assert "noise" not in str(result)


def test_ctrl_c_gives_the_intervals_of_a_timed_run(load):
    def stop(finished):
        if finished == 50:
            raise KeyboardInterrupt

    game = load("tic-tac-toe")
    with pytest.raises(Interrupted) as caught:
        simulate(game, seed=1, progress=stop)
    stopped, fixed = caught.value.partial, simulate(game, games=50, seed=1)
    assert stopped.seats == simulate(game, games=50, seconds=LONG, seed=1).seats
    assert (stopped.anytime, fixed.anytime) == (True, False)
    assert stopped.seats[0].win_rate.low < fixed.seats[0].win_rate.low


def test_seconds_lift_the_default_number_of_games(load):
    def stop(finished):
        if finished > 1000:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted):
        simulate(load(wheel(50)), seconds=LONG, progress=stop)
    assert simulate(load(wheel(50))).games == 1000
    assert simulate(load(wheel(50)), games=1000, seconds=LONG).games == 1000


@pytest.mark.slow
def test_a_timed_run_says_how_to_repeat_it(cli):
    command = "compare pig --option target=8 --json"
    code, out, err = cli(f"{command} --seconds 0.3")
    timed = json.loads(out)
    assert (code, err, timed["anytime"]) == (0, "", True)
    if timed["games"]:  # on a stalled machine there may be none
        flags = timed["notes"][-1].partition(" use ")[2].rstrip(".")
        again = json.loads(cli(f"{command} {flags}")[1])
        assert again["variant"]["lengths"] == timed["variant"]["lengths"]


@pytest.mark.parametrize("seconds", [0, -1, math.nan, math.inf, "10", True])
def test_bad_seconds(load, seconds):
    with pytest.raises(SetupError, match="seconds"):
        simulate(load("tic-tac-toe"), seconds=seconds)


def test_a_terminal_sees_findings_while_the_games_go_on(load, monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    compare(load(wheel(50)), load(wheel(90)), games=5, progress=True)
    out, err = capsys.readouterr()
    assert (out, "Variant: Seats undecided" in err) == ("", True)


def test_the_replay_hint_opens_a_game_from_a_file(cli, tmp_path):
    (tmp_path / "mine.py").write_text(GAME_FILE)
    hint = cli("simulate mine.py --seed 1 --replay 0 --save one.json")[2]
    assert cli(hint.partition("To see it: boardkit ")[2])[0] == 0


GAME_FILE = """
import attrs
import boardkit

@attrs.define
class Once(boardkit.State):
    phase: str = "stop"

game = boardkit.GameDefinition("mine", Once, players=1)

@game.action()
def stop(s, seat):
    s.is_over = True
"""
