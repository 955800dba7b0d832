import random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State, put


@attrs.define
class Race(State):
    positions: tuple[int, ...] = (0, 0)


def make_race(version=1, name="race"):
    """A new definition each time: step one or two, and the first to the goal wins."""
    race = GameDefinition(name, Race, players=2, version=version)
    race.option("goal", 5, minimum=1, maximum=99)

    def stride(s, seat):
        """Step one or two."""
        return (1, 2)

    @race.action(OneOf("length", (1, 2, 3)), choices=stride)
    def step(s, seat, length):
        s.positions = put(s.positions, seat, s.positions[seat] + length * version)
        pass_turn(s)

    @race.procedure
    def pass_turn(s):
        s.turn = s.order.after(s.turn)

    @race.check("step")
    def no_overshoot(s, seat, length):
        """You must land on the goal exactly."""
        return s.positions[seat] + length <= s.game.options.goal

    @race.end
    def at_goal(s):
        return max(s.positions) >= s.game.options.goal

    @race.scoring
    def distance(s, seat):
        """How far you have come."""
        return s.positions[seat]

    return race


@pytest.fixture
def new_race():
    return make_race


@pytest.fixture
def race():
    return make_race()


@pytest.fixture
def load(registry):
    return lambda *args, **more: boardkit.load(*args, **{"registry": registry, **more})


@pytest.fixture
def advance():
    """Play some random moves, or to the end."""

    def play(match, moves=20_000, seed=0):
        choose = random.Random(seed).choice
        for _ in range(moves):
            if match.is_over:
                break
            seat = choose(match.to_move)
            match.play(seat, choose(match.legal_moves(seat)))
        return match

    return play


@attrs.define
class Memory(State):
    seen: tuple = ()


@pytest.fixture
def blank():
    """A definition with no rules yet, whose state has one field: ``seen``."""
    return GameDefinition("blank", Memory, players=(1, 3))


@pytest.fixture
def reopened():
    """A match, once saved and opened again under its own definition."""

    def reopen(match):
        registry = boardkit.Registry(match.game.definition, installed=False)
        return boardkit.Match.from_json(match.to_json(), registry=registry)

    return reopen
