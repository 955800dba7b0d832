from collections import Counter
from random import Random
from statistics import median

import pytest

from boardkit import Pile
from boardkit.bots import Bot, make_bot, play_with_bots
from boardkit.bots._asking import quickest
from boardkit.testing import position

SURE = "reflex:error=0"
RIGHT, WRONG = ("goat+lamb+cow", "rooster+duck"), ("goat+lamb+cow", "rooster")


@pytest.fixture
def bell(load):
    """An open bell over some top cards, with seat 0 to flip."""

    def bell(tops, stacks=(10, 10, 10), **fields):
        game = load("farm", len(stacks))
        deck = list(game.components.deck)
        piles = [Pile([deck.pop([*map(str, deck)].index(top))]) for top in tops]
        piles += [Pile()] * (len(stacks) - len(tops))
        dealt = tuple(Pile([deck.pop() for _ in range(count)]) for count in stacks)
        box = type(game.components.deck)(deck)
        return position(game, phase="bell-open", piles=(*piles,), stacks=dealt, box=box, **fields)

    return bell


@pytest.mark.parametrize("bot", ["greedy", "mcts", SURE])
def test_it_rings_exactly_when_all_the_animals_show(bell, picks, bot):
    assert [picks(bot, bell(RIGHT), seat) for seat in (0, 1)] == [{"ring"}, {"ring"}]
    assert [picks(bot, bell(WRONG), seat) for seat in (0, 1)] == [{"flip"}, {None}]


@pytest.mark.parametrize("bot", ["greedy", "mcts", SURE])
def test_it_flips_its_last_card_rather_than_ring_wrongly(bell, picks, bot):
    assert picks(bot, bell(WRONG, stacks=(1, 20))) == {"flip"}


def test_only_reflex_rings_a_last_bell_that_loses_it_the_game(bell, picks):
    match = bell(RIGHT, stacks=(30, 10), collections=4)
    assert [picks(bot, match, 1) for bot in ("greedy", "mcts", SURE)] == [{None}, {None}, {"ring"}]
    assert picks("greedy", match, 0) == {"ring"}


def test_a_reflex_that_always_errs_does_the_opposite(bell, picks):
    assert [picks("reflex:error=1", bell(RIGHT), seat) for seat in (0, 1)] == [{"flip"}, {None}]
    assert [picks("reflex:error=1", bell(WRONG), seat) for seat in (0, 1)] == [{"ring"}, {"ring"}]


def test_error_is_the_share_of_tables_misread(bell):
    bot, view, random = make_bot("reflex:error=0.2"), bell(WRONG).view(1), Random(0)
    assert 160 < sum(bot.choose(view, random) == "ring" for _ in range(1000)) < 240  # 3 sigma


def test_reaction_is_the_median_delay(bell):
    bot, view, random = make_bot("reflex:reaction=0.4"), bell(RIGHT).view(0), Random(0)
    flip, ring = view.legal_moves
    assert median(bot.delay(view, ring, random) for _ in range(999)) == pytest.approx(0.4, 0.03)
    assert bot.delay(view, flip, random) == bot.pace


class Instant(Bot):
    def choose(self, view, random):
        return "ring"

    def delay(self, view, move, random):
        return 0.5


@pytest.mark.parametrize("make", [lambda: make_bot(SURE), Instant], ids=["reflex", "dead heat"])
def test_the_clock_favours_no_seat(bell, make):
    match, bots, random = bell(RIGHT), [make() for _ in range(3)], Random(0)
    firsts = Counter(quickest(match, bots, random).seat for _ in range(900))
    assert sum((firsts[seat] - 300) ** 2 / 300 for seat in range(3)) < 13.8  # chi-square, 0.1%


def test_the_next_flip_beats_a_very_slow_ring(bell):
    bots = [make_bot("reflex:error=1"), make_bot("reflex:reaction=9"), None]
    assert quickest(bell(RIGHT), bots, Random(0))[:2] == (0, "flip")


@pytest.mark.slow
@pytest.mark.parametrize(
    "seats", [("reflex:reaction=0.5", "reflex:reaction=0.8"), (SURE, "reflex:error=0.4")]
)
def test_the_faster_or_surer_bot_wins_more_from_either_seat(load, seats):
    wins = Counter()
    for seed in range(40):
        match, seat = load("farm", 2).new_match(seed), seed % 2
        play_with_bots(match, [make_bot(name) for name in (seats[::-1] if seat else seats)])
        wins[seat] += match.winners == (seat,)
    assert min(wins[0], wins[1]) >= 14


@pytest.mark.slow
@pytest.mark.parametrize("medians", [{2: 31}, {3: 230, 4: 330, 5: 390, 6: 420}])
def test_games_last_as_long_as_in_a_separate_simulation(load, medians):
    """The medians come from an independent model of equal players who never ring wrongly.

    Lengths vary too much to judge each larger table from a few games, so those are pooled.
    benchmarks/strength.py measures them one by one.
    """
    ratios = []
    for players, flips in medians.items():
        bots = [make_bot(SURE)] * players
        for seed in range(64 // len(medians)):
            match = load("farm", players).new_match(seed)
            play_with_bots(match, bots)
            ratios.append(sum(step.move == "flip" for step in match.history) / flips)
    assert median(ratios) == pytest.approx(1, rel=0.2)


def test_default_mcts_finishes_farm(load):
    match = load("farm", 4).new_match(seed=1)
    play_with_bots(match, ["mcts"] * 4)
    assert match.is_over
