import attrs

from boardkit import Game, GameDefinition, Grid, Mask, Square, State
from boardkit.scene import Board, Look, Piece

GRID = Grid(8, 8)


def openings(own: Mask, other: Mask) -> Mask:
    """The empty squares at the far end of a line of the other's discs that starts from ours."""
    ends = 0
    for step in GRID.steps:
        line = own << step & other
        while line:
            line <<= step
            ends |= line
            line &= other
        line = own >> step & other
        while line:
            line >>= step
            ends |= line
            line &= other
    return ends & GRID.all & ~(own | other)


def outflanked(square: Mask, own: Mask, other: Mask) -> Mask:
    """The other's discs that lie in an unbroken line between a square and one of ours."""
    caught = 0
    for step in GRID.steps:
        line, end = 0, square << step
        while end & other:
            line, end = line | end, end << step
        if line and end & own:
            caught |= line
        line, end = 0, square >> step
        while end & other:
            line, end = line | end, end >> step
        if line and end & own:
            caught |= line
    return caught


START = GRID.mask("e4 d5"), GRID.mask("d4 e5")
FIRST_OPENINGS = openings(*START)


@attrs.define
class Reversi(State):
    discs: tuple[Mask, Mask] = START
    openings: Mask = FIRST_OPENINGS  # for the seat whose turn it is


game = GameDefinition("reversi", Reversi, players=2, help="Outflank discs to turn them over.")


def outflanks(s: Reversi, seat: int) -> tuple[Mask, ...]:
    """A disc goes on an empty square, and must outflank at least one of the other's."""
    return GRID.split(s.openings)


@game.action(Square(GRID), choices=outflanks)
def place(s: Reversi, seat: int, square: Mask) -> None:
    """Place a disc so that a straight run of the other player's lies between it and another of
    yours. Those are outflanked: turn them over."""
    own, other = s.discs[seat], s.discs[1 - seat]
    caught = outflanked(square, own, other)
    own, other = own | square | caught, other ^ caught
    s.discs = (other, own) if seat else (own, other)
    s.turn, s.openings = 1 - seat, openings(other, own)


@game.action(fallback=True)
def pass_(s: Reversi, seat: int) -> None:
    """Pass, when you can't place a disc."""
    s.turn, s.openings = 1 - seat, openings(s.discs[1 - seat], s.discs[seat])


@game.end
def both_are_blocked(s: Reversi) -> bool:
    """The game is over when neither player can place a disc."""
    return not s.openings and not openings(s.discs[1 - s.turn], s.discs[s.turn])


@game.scoring
def discs(s: Reversi, seat: int) -> int:
    """A point for each disc."""
    return s.discs[seat].bit_count()


@game.looks
def colours(game: Game) -> list[Look]:
    return [Look("seat-0", "#26262b", "X"), Look("seat-1", "#f7f5ee", "O")]


@game.scene
def table(s: Reversi, viewer: int | None) -> list[Board]:
    return [Board("board", GRID, [Piece(s.discs[i], f"seat-{i}", token=True) for i in (0, 1)])]
