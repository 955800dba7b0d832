"""The formulas against SciPy, and the whole method against known odds."""

import math
from random import Random

import attrs
import pytest
from scipy import stats

import boardkit
from boardkit.simulation import compare, simulate
from boardkit.simulation._statistics import Paired, Sample, holm, student

FIRST, SECOND, DRAWN = 737 / 1260, 121 / 420, 8 / 63


def paired(pairs):
    figure = Paired()
    for base, variant in pairs:
        figure.add(base, variant)
    return figure


@pytest.mark.parametrize("alpha", [0.5, 0.05, 0.01, 1e-4])
def test_students_quantile(alpha):
    for freedom in (*range(1, 41), 99, 100, 999, 1000, 1001, 10**6):
        expected = stats.t.isf(alpha / 2, freedom)
        assert student(freedom, alpha) == pytest.approx(expected, rel=1e-8)


def test_a_few_equal_games_do_not_pin_down_a_mean():
    assert Sample([(7, 3)]).mean() == (7, -math.inf, math.inf)
    assert Sample([(7, 75)]).mean() == (7, 7, 7)


def test_partners_are_one_observation_of_an_action(load):
    together = boardkit.Variant("together", game="tic-tac-toe")

    @together.goal
    def room_to_spare(s, scores):
        return bool(s.empty)

    result = simulate(load("tic-tac-toe", variants=[together]), games=400, seed=1)
    # Both seats always place, so the choosers' rate is either seat's, and no better known.
    chooser, seat = result.actions[0].win_rate, result.seats[0].win_rate
    assert chooser == pytest.approx(seat, abs=0.003)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (0, 20), (1, 20), (585, 1000), (50, 50)])
def test_whole_wins_get_wilsons_interval(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    rate = Sample([(1, wins), (0, games - wins)]).rate()
    assert rate == pytest.approx((wins / games, *expected))


def test_a_mean_gets_students_interval_even_far_from_zero():
    random = Random(1)
    values = [random.randrange(9) for _ in range(40)]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    _, low, high = Sample((10**9 + value, 1) for value in values).mean()
    assert (low - 10**9, high - 10**9) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("won", "shared"), [(FIRST, DRAWN), (0.1, 0.8), (0.0, 0.02), (0.02, 0.98), (0.9, 0.05)]
)
def test_exact_coverage_with_shared_wins(won, shared):
    games, covered = 100, 0
    for wins in range(games + 1):
        for ties in range(games + 1 - wins):
            losses = games - wins - ties
            _, low, high = Sample([(2, wins), (1, ties), (0, losses)], scale=2).rate()
            if low <= won + shared / 2 <= high:
                ways = math.comb(games, wins) * math.comb(games - wins, ties)
                covered += ways * won**wins * shared**ties * (1 - won - shared) ** losses
    assert covered > 0.94


def test_the_paired_test_is_mcnemars_for_wins_and_losses():
    figure = paired([(0, 1)] * 60 + [(1, 0)] * 38 + [(1, 1)] * 200)
    assert figure.p_value() == pytest.approx(stats.binomtest(60, 98).pvalue)
    many = paired([(0, 1)] * 660 + [(1, 0)] * 590)
    assert many.p_value() == pytest.approx(stats.binomtest(660, 1250).pvalue, rel=0.01)


@pytest.mark.parametrize(
    "changes",
    [
        [100, 101, 100, 101],
        [3, -1, 4, 1, 5, 9, -2, 6, 5],
        [7, -7],
        [10**9 + 3**i for i in range(11)],
    ],
)
def test_the_paired_test_is_exact_when_few_games_changed(changes):
    expected = stats.permutation_test(
        [changes], lambda x, axis: x.sum(axis), permutation_type="samples"
    )
    figure = paired((0, change) for change in changes + [0] * 500)
    assert figure.p_value() == pytest.approx(expected.pvalue)


def test_the_paired_test_agrees_with_a_permutation_test():
    random = Random(2)
    changes = [3 * random.randint(-5, 6) for _ in range(120)]
    expected = stats.permutation_test(
        [changes], lambda x, axis: x.sum(axis), permutation_type="samples", rng=1
    )
    assert paired((0, c) for c in changes).p_value() == pytest.approx(expected.pvalue, abs=0.015)


def test_a_handful_of_games_proves_nothing():
    assert paired([(0, 7)] * 5).p_value() > 0.05  # five heads in a row: 2 in 32


def test_holms_steps():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.9, 0.6]) == [1, 1]
    # The first has three quarters of the chance, and once it is real the second has all of it.
    assert holm([0.03, 0.045], [3, 1]) == pytest.approx([0.04, 0.045])


@pytest.mark.slow
def test_intervals_cover_the_odds_of_tic_tac_toe(load, registry):
    game, runs = load("tic-tac-toe"), 200
    covered = [0] * 4
    for seed in range(runs):
        result = simulate(game, games=100, seed=seed, registry=registry)
        first, second = result.seats
        estimates = first.sole_win_rate, second.sole_win_rate, result.tie_rate, first.win_rate
        for i, odds in enumerate((FIRST, SECOND, DRAWN, FIRST + DRAWN / 2)):
            covered[i] += estimates[i].low <= odds <= estimates[i].high
    least, most = stats.binom.interval(0.995, runs, 0.95)
    assert all(least <= count <= most for count in covered), covered


@pytest.mark.slow
def test_reordering_the_moves_is_rarely_called_different(load, registry):
    variant = boardkit.Variant("reordered", game="tic-tac-toe")

    @variant.wrap("empty-square")
    def reordered(inner, s, seat):
        squares = inner(s, seat)
        return squares[1::2] + squares[::2]  # reversing them would only turn the board round

    games, runs = (load("tic-tac-toe"), load("tic-tac-toe", variants=[variant])), 150
    results = [compare(*games, games=80, seed=seed, registry=registry) for seed in range(runs)]
    assert all(r.base.lengths != r.variant.lengths for r in results[:10])
    assert sum(result.different for result in results) <= stats.binom.ppf(0.9, runs, 0.05)


@attrs.define
class Toss(boardkit.State):
    phase: str = "toss"
    tosses: tuple[int, ...] = ()


def coin(tenths, tosses):
    """Seat 0 wins so many tenths of the games, by the last of some tosses."""
    game = boardkit.GameDefinition("coin", Toss, players=2)

    @game.chance(boardkit.OneOf("number", range(10)))
    def toss(s, number):
        s.tosses += (number,)
        s.is_over = len(s.tosses) == tosses

    @game.scoring
    def called(s, seat):
        return s.is_over and (s.tosses[-1] < tenths) == (seat == 0)

    return game


@pytest.mark.slow
def test_a_planted_edge_of_ten_points_is_found(load, registry):
    # The variant is decided by another toss, so sharing the seeds gives no help.
    games, runs = (load(coin(5, 1)), load(coin(6, 2))), 20
    found = 0
    for seed in range(runs):
        edge = compare(*games, games=1000, seed=seed, registry=registry).differences[0]
        assert edge.name == "win rate of seat 0"
        found += edge.real and edge.change.value > 0
    assert found >= 0.8 * runs


@pytest.mark.slow
def test_the_edge_is_still_found_among_forty_figures():
    random, runs, found = Random(3), 200, 0
    for _ in range(runs):
        edge = paired((random.random() < 0.5, random.random() < 0.6) for _ in range(1000))
        found += holm([edge.p_value(), *[1.0] * 39])[0] < 0.05
    assert found >= 0.8 * runs
