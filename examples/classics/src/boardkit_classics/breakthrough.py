import attrs

from boardkit import GameDefinition, Grid, Mask, Pattern, PieceMoves, Square, State
from boardkit.scene import Board, Piece

PAWNS = (
    Pattern.step("s") | Pattern.step("sw se", onto="empty enemy"),
    Pattern.step("n") | Pattern.step("nw ne", onto="empty enemy"),
)


@attrs.define
class Breakthrough(State):
    grid: Grid
    pawns: tuple[Mask, Mask] = (0, 0)
    winner: int | None = None


game = GameDefinition("breakthrough", Breakthrough, players=2, help="Get a pawn to the far row.")
game.option("rows", 8, "The board's height.", minimum=6, maximum=26)
game.option("columns", 8, "The board's width.", minimum=2, maximum=26)


@game.setup
def line_up(s: Breakthrough) -> None:
    """Fill the two rows nearest to you with your pawns."""
    s.grid = Grid(s.game.options.columns, s.game.options.rows, bottom_up=True)
    s.pawns = sum(s.grid.rows[:2]), sum(s.grid.rows[-2:])


def forward(s: Breakthrough, seat: int) -> PieceMoves:
    """Your pawn goes one square forward, straight or diagonally. It captures only diagonally."""
    return PAWNS[seat].moves(s.grid, s.pawns[seat], enemies=s.pawns[1 - seat])


@game.action(Square(), Square(), choices=forward)
def move(s: Breakthrough, seat: int, start: Mask, end: Mask) -> None:
    """Move a pawn one square forward, straight or diagonally. It captures only diagonally."""
    own, other = s.pawns[seat] ^ start | end, s.pawns[1 - seat] & ~end
    s.pawns, s.turn = (other, own) if seat else (own, other), 1 - seat
    if end & s.grid.rows[0 if seat else -1] or not other:
        s.winner = seat


@game.end
def through_or_wiped_out(s: Breakthrough) -> bool:
    """The game is over when a pawn reaches the far row, or a player has none left."""
    return s.winner is not None


@game.scoring
def breakthrough(s: Breakthrough, seat: int) -> int:
    """Reaching the far row, or capturing every pawn, wins."""
    return s.winner == seat


@game.scene
def table(s: Breakthrough, viewer: int | None) -> list[Board]:
    return [Board("board", s.grid, [Piece(s.pawns[i], f"seat-{i}", token=True) for i in (0, 1)])]
