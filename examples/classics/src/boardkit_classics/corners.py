from collections.abc import Iterator

import attrs

from boardkit import (
    Demand,
    GameDefinition,
    Grid,
    Layout,
    Mask,
    Shape,
    Site,
    State,
    Tile,
    put,
    validators,
)
from boardkit.scene import Board, Item, Part, Piece, Row

GRID = Grid(14, 14)
STARTS = GRID.mask("e5"), GRID.mask("j10")
SHAPES = {
    "I1": "#", "I2": "##", "I3": "###", "V3": "#./##",
    "I4": "####", "L4": "###/#..", "O4": "##/##", "S4": ".##/##.", "T4": "###/.#.",
    "F5": ".##/##./.#.", "I5": "#####", "L5": "####/#...", "N5": "##../.###", "P5": "###/##.",
    "T5": "###/.#./.#.", "U5": "#.#/###", "V5": "#../#../###", "W5": "#../##./.##",
    "X5": ".#./###/.#.", "Y5": "####/.#..", "Z5": "##./.#./.##",
}  # fmt: skip
SETS = tuple(
    tuple(Tile(name, Shape.from_text(rows), face=f"seat-{seat}") for name, rows in SHAPES.items())
    for seat in (0, 1)
)


@attrs.define
class Corners(State):
    board: Layout = attrs.Factory(lambda: Layout(GRID))
    hands: tuple[tuple[Tile, ...], ...] = SETS


game = GameDefinition("corners", Corners, players=2, help="Spread your pieces, corner to corner.")
game.add(validators.inside_board(), validators.no_overlap())


@game.layout
def board(s: Corners, seat: int) -> Layout:
    return s.board


@game.validator
def start_square(site: Site[Corners]) -> Demand:
    """Your first piece must cover your start: e5 for the first player, j10 for the second."""
    return Demand() if site.layout.of(site.tile.face) else Demand(meet=[STARTS[site.seat]])


@game.validator
def never_side_by_side(site: Site[Corners]) -> Demand:
    """Your pieces can't meet along a side."""
    return Demand(avoid=GRID.neighbours(site.layout.of(site.tile.face)))


@game.validator
def corner_to_corner(site: Site[Corners]) -> Demand:
    """A piece must meet one of yours at a corner."""
    own = site.layout.of(site.tile.face)
    return Demand(meet=[GRID.diagonals(own)]) if own else Demand()


def piece_in_hand(s: Corners, seat: int) -> tuple[Tile, ...]:
    """The squares must have the shape of a piece that you still hold."""
    return s.hands[seat]


@game.placement(SETS[0], choices=piece_in_hand)
def place(s: Corners, seat: int, tile: Tile, squares: Mask) -> None:
    """Lay one of your pieces."""
    s.board = s.board.place(tile, squares)
    s.hands = put(s.hands, seat, tuple(other for other in s.hands[seat] if other != tile))
    s.turn = 1 - seat


@game.action(fallback=True)
def pass_(s: Corners, seat: int) -> None:
    """Pass, when no piece of yours fits."""
    s.turn = 1 - seat


@game.end
def both_are_blocked(s: Corners) -> bool:
    """The game is over when neither player can lay a piece."""
    return not any(s.game.placements(s, seat, tile) for seat in (0, 1) for tile in s.hands[seat])


@game.scoring
def squares(s: Corners, seat: int) -> int:
    """A point for each square covered."""
    return s.board.of(f"seat-{seat}").bit_count()


@game.scene
def table(s: Corners, viewer: int | None) -> Iterator[Part]:
    pieces = [Piece(squares, tile.face) for tile, squares in s.board.placed]
    starts = [Piece(STARTS[i] & ~s.board.covered, f"seat-{i}", token=True) for i in (0, 1)]
    yield Board("board", GRID, pieces + starts)
    for seat, hand in enumerate(s.hands):
        yield Row(f"hand-{seat}", map(Item.of, hand), label="Pieces", seat=seat)
