from functools import cache
from random import Random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State, put
from boardkit.bots import make_bot


@pytest.fixture(scope="session")
def load(registry):
    """Loads each game once, since bots survey a game when they first meet it."""

    @cache
    def load(name, players=None, **options):
        return boardkit.load(name, players=players, options=options, registry=registry)

    return load


@pytest.fixture(scope="session")
def after():
    """The match after some steps, chance among them, separated by commas."""

    def after(game, steps):
        match = game.new_match(chance="manual")
        for step in filter(None, steps.split(",")):
            if match.turn is None:
                match.play_chance(step)
            else:
                match.play(match.turn, step)
        return match

    return after


@pytest.fixture(scope="session")
def picks(registry):
    """Every move that a bot picks in a position, over some seeds."""

    def picks(name, match, seat=None, seeds=5):
        bot, view = make_bot(name, registry), match.view(match.turn if seat is None else seat)
        return {bot.choose(view, Random(seed)) for seed in range(seeds)}

    return picks


@attrs.define
class Tally(State):
    points: tuple[int, ...] = ()
    turns: int = 0


@pytest.fixture
def toy():
    """Makes a game of a few turns with no moves yet, in which `points` is the score."""

    def toy(players=2, turns=4, state=Tally):
        game = GameDefinition("toy", state, players=players)

        @game.setup
        def start(s):
            s.points = (0,) * players

        @game.end
        def done(s):
            return s.turns >= turns

        @game.scoring
        def points(s, seat):
            return s.points[seat]

        return game

    return toy


@pytest.fixture(scope="session")
def finish():
    """Ends a toy game's turn, with points for a seat."""

    def finish(s, seat, points):
        s.points = put(s.points, seat, s.points[seat] + points)
        s.turns, s.turn, s.phase = s.turns + 1, s.order.after(s.turn), "play"

    return finish


@pytest.fixture
def pick_a_number(toy, finish):
    """A toy game in which a turn scores any number from 0 to 2."""

    def make(**keywords):
        game = toy(**keywords)

        @game.action(OneOf("number", range(3)))
        def score(s, seat, number):
            finish(s, seat, number)

        return game

    return make
