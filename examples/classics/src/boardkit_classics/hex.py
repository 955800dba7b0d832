from collections.abc import Sequence

import attrs

from boardkit import GameDefinition, HexGrid, Mask, Square, State, put
from boardkit.scene import Board, Note, Part, Piece


@attrs.define
class Hex(State):
    grid: HexGrid
    stones: tuple[Mask, ...] = (0, 0)
    winner: int | None = None


game = GameDefinition("hex", Hex, players=2, help="Join your two sides of the board.")
game.option("size", 11, "The hexagons along each side.", minimum=2, maximum=26)


@game.setup
def lay_out(s: Hex) -> None:
    """The first player has the top and bottom sides, and the second the left and right."""
    s.grid = HexGrid(s.game.options.size, s.game.options.size)


def empty_hexagon(s: Hex, seat: int) -> Sequence[Mask]:
    """That hexagon is taken."""
    return s.grid.each(s.grid.all & ~(s.stones[0] | s.stones[1]))


@game.action(Square(), choices=empty_hexagon)
def place(s: Hex, seat: int, hexagon: Mask) -> None:
    """Place a stone on an empty hexagon."""
    s.stones, s.turn = put(s.stones, seat, s.stones[seat] | hexagon), 1 - seat
    chain = s.grid.reach(hexagon, through=s.stones[seat])
    lines = s.grid.columns if seat else s.grid.rows
    if chain & lines[0] and chain & lines[-1]:
        s.winner = seat


@game.end
def sides_are_joined(s: Hex) -> bool:
    """The game is over when a player's two sides are joined."""
    return s.winner is not None


@game.scoring
def chain(s: Hex, seat: int) -> int:
    """A chain of your stones that joins your two sides wins."""
    return s.winner == seat


@game.scene
def table(s: Hex, viewer: int | None) -> list[Part]:
    stones = [Piece(s.stones[i], f"seat-{i}", token=True) for i in (0, 1)]
    goals = "Joins top to bottom", "Joins left to right"
    return [Board("board", s.grid, stones), *(Note(f"goal-{i}", goals[i], seat=i) for i in (0, 1))]
