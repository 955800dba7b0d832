import attrs
import pytest

import boardkit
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
