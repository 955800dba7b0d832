import attrs

from boardkit import GameDefinition, Grid, Mask, Square, State
from boardkit.scene import Board, Piece

GRID = Grid(3, 3)


@attrs.define
class TicTacToe(State):
    marks: tuple[Mask, Mask] = (0, 0)
    empty: Mask = GRID.all
    winner: int | None = None


game = GameDefinition("tic-tac-toe", TicTacToe, players=2, help="Get three marks in a line.")


def empty_square(s: TicTacToe, seat: int) -> tuple[Mask, ...]:
    """That square is taken."""
    return GRID.split(s.empty)


@game.action(Square(GRID), choices=empty_square)
def place(s: TicTacToe, seat: int, square: Mask) -> None:
    """Mark an empty square."""
    x, o = s.marks
    s.marks = (x, o | square) if seat else (x | square, o)
    s.empty ^= square
    s.turn = 1 - seat
    if GRID.has_line(s.marks[seat], 3):
        s.winner = seat


@game.end
def won_or_full(s: TicTacToe) -> bool:
    """The game is over when someone has three in a line, or the board is full."""
    return s.winner is not None or not s.empty


@game.scoring
def three_in_a_line(s: TicTacToe, seat: int) -> int:
    """Three marks in a line win."""
    return s.winner == seat


@game.scene
def table(s: TicTacToe, viewer: int | None) -> list[Board]:
    return [Board("board", GRID, [Piece(s.marks[i], f"seat-{i}", token=True) for i in (0, 1)])]
