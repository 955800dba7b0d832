import attrs

from boardkit import Column, GameDefinition, Grid, Mask, State
from boardkit.scene import Board, Piece

GRID = Grid(7, 6)
TOP_ROW = GRID.rows[0]


@attrs.define
class ConnectFour(State):
    discs: tuple[Mask, Mask] = (0, 0)
    empty: Mask = GRID.all
    open_columns: tuple[Mask, ...] = GRID.columns
    winner: int | None = None


game = GameDefinition("connect-four", ConnectFour, players=2, help="Get four discs in a line.")


def column_has_room(s: ConnectFour, seat: int) -> tuple[Mask, ...]:
    """That column is full."""
    return s.open_columns


@game.action(Column(GRID), choices=column_has_room)
def drop(s: ConnectFour, seat: int, column: Mask) -> None:
    """Drop a disc down a column."""
    square = 1 << (column & s.empty).bit_length() - 1  # the last in reading order is the lowest
    first, second = s.discs
    s.discs = (first, second | square) if seat else (first | square, second)
    s.empty ^= square
    s.turn = 1 - seat
    if square & TOP_ROW:
        s.open_columns = tuple([other for other in s.open_columns if other != column])
    if GRID.has_line(s.discs[seat], 4):
        s.winner = seat


@game.end
def won_or_full(s: ConnectFour) -> bool:
    """The game is over when someone has four in a line, or the board is full."""
    return s.winner is not None or not s.empty


@game.scoring
def four_in_a_line(s: ConnectFour, seat: int) -> int:
    """Four discs in a line win."""
    return s.winner == seat


@game.scene
def table(s: ConnectFour, viewer: int | None) -> list[Board]:
    return [Board("board", GRID, [Piece(s.discs[i], f"seat-{i}", token=True) for i in (0, 1)])]
