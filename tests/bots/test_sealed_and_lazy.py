"""The bots in games with sealed moves, and with more moves than could be listed."""

from collections import Counter
from functools import reduce
from itertools import combinations
from operator import xor
from random import Random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, Number, OneOf, Several, State, Subsets, put
from boardkit.bots import make_bot, play_with_bots
from boardkit.simulation import simulate

pytestmark = pytest.mark.slow

BOTS = ["random", "greedy", "reflex:error=1", "mcts:iterations=40"]


def choice(bot, match, seat, seed=0):
    return make_bot(bot).choose(match.view(seat), Random(seed))


@attrs.define
class Pennies(State):
    won: int = 0
    rounds: int = 0


def pennies(hider, asks_first):
    """The hider gains 6 if the other guesses wrong, and loses 2 if right, unless it stays out.

    So playing is worth 2 a round. Against a guesser who could peek it would be worth -2.
    """
    game = GameDefinition("pennies", Pennies, players=2, stakes=18)

    @game.setup
    def start(s):
        s.turn, s.phase = hider, "ask" if asks_first else "show"

    @game.action(OneOf("answer", ["in", "out"]), phase="ask")
    def stay(s, seat, answer):
        s.phase, s.rounds = "show", 0 if answer == "in" else 3

    def sides(s, seat):
        return ["heads", "tails", "out"][: 2 + (seat == hider and not asks_first)]

    @game.sealed(OneOf("side", ["heads", "tails", "out"]), choices=sides)
    def show(s, chosen):
        s.rounds += 1
        if chosen[hider] != "out":
            s.won += -2 if chosen[0] == chosen[1] else 6

    @game.end
    def done(s):
        return s.rounds == 3

    @game.scoring
    def winnings(s, seat):
        return s.won if seat == hider else -s.won

    return boardkit.load(game)


@pytest.mark.parametrize("hider", [0, 1])
@pytest.mark.parametrize(
    ("bot", "asks_first"),
    [("greedy", False), ("mcts:iterations=300", False), ("mcts:iterations=300", True)],
)
def test_no_search_lets_a_seat_peek(bot, asks_first, hider):
    match = pennies(hider, asks_first).new_match(1)
    assert not any(choice(bot, match, hider, seed).endswith("out") for seed in range(4))


@pytest.mark.parametrize("bot", BOTS)
def test_what_another_has_sealed_changes_no_choice(registry, bot):
    game = boardkit.load("goofspiel", 3, options={"cards": 5}, registry=registry)
    chosen = set()
    for card in 1, 3, 5:
        match = game.new_match(1)
        match.play(1, f"bid {card}")
        chosen.add(choice(bot, match, 2))
    assert len(chosen) == 1


@pytest.mark.parametrize("bot", ["greedy:steps=28", "mcts:iterations=15"])
def test_bots_beat_random_at_goofspiel(registry, bot):
    game = boardkit.load("goofspiel", 2, options={"cards": 7}, registry=registry)
    study = simulate(game, [bot, "random"], 40, seed=1, rotate=True)
    assert study.bots[0].win_rate.low > 0.5


def test_mcts_leaves_heaps_whose_exclusive_or_is_zero(registry):
    for heaps in combinations(range(1, 6), 3):
        if reduce(xor, heaps):  # by Bouton's theorem, those are the only winning moves
            match = boardkit.load("nim", options={"heaps": heaps}, registry=registry).new_match()
            match.play(0, choice("mcts", match, 0))
            assert reduce(xor, match.state.heaps) == 0, heaps


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
def test_bots_take_a_last_heap_of_a_million(registry, bot):
    game = boardkit.load("nim", options={"heaps": [10**6]}, registry=registry)
    assert choice(bot, game.new_match(), 0) == "take 1 1000000"


@attrs.define
class Shouts(State):
    said: tuple = (0, 0)
    moves: int = 0


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("anyone", [False, True])
def test_no_bot_goes_through_a_million_moves(bot, anyone):
    game, checked = GameDefinition("shouts", Shouts, players=2), Counter()

    @game.action(Number("number", 1, 10**6), anyone=anyone)
    def shout(s, seat, number):
        s.said, s.moves, s.turn = put(s.said, seat, number), s.moves + 1, 1 - s.turn

    @game.check("shout")
    def is_odd(s, seat, number):
        checked["moves"] += 1
        return number % 2

    @game.end
    def done(s):
        return s.moves == 2

    @game.scoring
    def loudest(s, seat):
        return s.said[seat] * s.is_over

    assert simulate(boardkit.load(game), [bot] * 2, 1, seed=1).mean_moves.value == 2
    assert checked["moves"] < 50_000


@pytest.mark.parametrize("bot", BOTS)
def test_a_sealed_choice_of_several_is_played_and_studied(bot):
    game = GameDefinition("picks", Shouts, players=2)

    @game.sealed(
        Several(OneOf("card", range(40)), 6), choices=lambda s, seat: Subsets(range(40), 6)
    )
    def pick(s, chosen):
        s.said, s.moves = (sum(chosen[0]), sum(chosen[1])), 1

    @game.setup
    def start(s):
        s.phase = "pick"

    @game.end
    def done(s):
        return s.moves == 1

    @game.scoring
    def total(s, seat):
        return s.said[seat]

    study = simulate(boardkit.load(game), [bot, "random"], 10, seed=1)
    assert sum(usage.times for usage in study.components) == 10 * 2 * 6
    if bot != "random":  # six cards at random average 6 * 19.5
        assert study.seats[0].mean_score.low > 117


def test_random_picks_evenly_among_lazy_moves(registry):
    match = boardkit.load("nim", options={"heaps": [1, 3]}, registry=registry).new_match()
    bot, random = make_bot("random"), Random(0)
    counts = Counter(bot.choose(match.view(0), random) for _ in range(800))
    assert len(counts) == 4
    assert all(150 < count < 250 for count in counts.values())


def test_bots_finish_nim_with_a_million(registry):
    game = boardkit.load("nim", options={"heaps": [10**6, 10**6]}, registry=registry)
    match = game.new_match(1)
    play_with_bots(match, ["mcts:iterations=20", "greedy"])
    assert match.state.heaps == (0, 0)
