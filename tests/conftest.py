import random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State, put
from boardkit.scene import Board, Item, Piece, Row


@attrs.define
class Coins(boardkit.State):
    heads: int = 0
    tosses: int = 0


@pytest.fixture
def coins():
    """The game of the frozen samples whose weights are fractions."""
    game = boardkit.GameDefinition("coins", Coins, players=1)
    weights = {"heads": 0.5, "tails": 0.5}

    @game.action()
    def throw(s, seat):
        s.phase = "toss"

    @game.chance(boardkit.OneOf("side", weights), choices=lambda s: weights)
    def toss(s, side):
        s.heads, s.tosses, s.phase = s.heads + (side == "heads"), s.tosses + 1, "play"

    @game.scoring
    def heads(s, seat):
        return s.heads

    @game.end
    def done(s):
        return s.tosses == 40

    return game


@attrs.define
class Wide(boardkit.State):
    board: boardkit.Layout = attrs.Factory(lambda: boardkit.Layout(boardkit.Grid(30, 3)))
    stones: int = 0


@pytest.fixture
def wide():
    """Dominoes and stones on a board whose columns run from a to ad. Column ab takes no stone."""
    game = boardkit.GameDefinition("wide", Wide, players=1)
    domino = boardkit.Tile("domino", boardkit.Shape.from_text("##"))
    game.add(boardkit.validators.inside_board())
    game.layout(lambda s, seat: s.board)

    @game.placement([domino], choices=lambda s, seat: [domino])
    def lay(s, seat, tile, squares):
        s.board = s.board.place(tile, squares)

    @game.action(boardkit.Column())
    def drop(s, seat, column):
        s.stones |= column & s.board.grid.rows[-1]

    @game.check("drop")
    def not_ab(s, seat, column):
        return column != s.board.grid.columns[27]

    @game.scene
    def table(s, seat):
        pieces = [Piece.of(*each) for each in s.board.placed]
        return [Board("b", s.board.grid, [*pieces, Piece(s.stones, "stone", token=True)])]

    return game


@attrs.define
class Fair(boardkit.State):
    pass


@pytest.fixture
def fair():
    """A move of each shape that holds a number or several things. None changes anything."""
    game, grid = boardkit.GameDefinition("fair", Fair, players=1), boardkit.Grid(3, 3)
    die, side = boardkit.OneOf("die", range(1, 7)), boardkit.OneOf("side", ["red", "black"])
    dice, good = (2, 5, 2, 6), boardkit.OneOf("good", ["egg", "fig"])

    @game.action(
        boardkit.Several(die, 0, 3, repeats=True),
        choices=lambda s, seat: boardkit.Subsets(dice, 0, 3),
    )
    def keep(s, seat, kept):
        pass

    @game.check("keep")
    def no_six(s, seat, kept):
        """A six can't be kept."""
        return 6 not in kept

    @game.action(boardkit.Several(boardkit.Square(grid), 2))
    def mine(s, seat, squares):
        pass

    stakes = {range(10, 51, 10): ["red", "black"], range(100, 10**9): ["black"]}

    @game.action(boardkit.Number("stake", 0, 10**9), side, choices=lambda s, seat: stakes)
    def bet(s, seat, stake, side):
        pass

    stalls = {"red": boardkit.Subsets(["egg", "egg", "fig"], 2), "black": [("fig",)]}

    @game.action(side, boardkit.Several(good, 1, 2, repeats=True), choices=lambda s, seat: stalls)
    def sell(s, seat, stall, goods):
        pass

    @game.action()
    def rest(s, seat):
        pass

    @game.scene
    def table(s, seat):
        return [Board("field", grid), Row("dice", [Item(str(n), str(n)) for n in dice])]

    return game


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
