"""A board whose edges and corners are places too, drawn in characters."""

from __future__ import annotations

import math
from string import digits

from rich.cells import cell_len

from boardkit._components.boards import HexGrid
from boardkit._components.edges import EdgedGrid
from boardkit._components.lattice import Cell
from boardkit._display.geometry import turned
from boardkit._display.text.cells import DIM, PLAIN, Written, cells_of, symbol_width
from boardkit._display.text.pen import Block, Canvas, Pen
from boardkit._display.text.pieces import with_plain_edges
from boardkit._display.text.turning import rotation_shown
from boardkit._support.message import Message
from boardkit.scene import Board

# Down a row of hexagons lie its centres, its lower corners, its slanting edges and its lowest
# corners, at these sixths of the way to the next row. Each has a line, or two of them share one.
_LINES = {0: 0, 2: 1, 3: 2, 4: 3}
_SHARED_LINES = {0: 0, 2: 1, 3: 1, 4: 2}


def draw_edged(pen: Pen, board: Board, grid: EdgedGrid) -> Block:
    board = with_plain_edges(board)
    is_hex, width = isinstance(grid.base, HexGrid), symbol_width(pen, board)
    steps = _steps(grid, rotation_shown(board))
    points = _hexagon_points(pen, steps, width) if is_hex else _square_points(steps, width)
    # Two more columns leave room for the marks of the cursor and of the last move.
    cells = cells_of(pen, board, points, width + 2)
    canvas = Canvas()
    if is_hex:
        _outline_hexagons(pen, canvas, grid, points)
    else:
        _outline_squares(canvas, grid, points, is_sideways=rotation_shown(board) in (90, 270))
    places = [*grid.squares(grid.areas), *grid.squares(grid.edges), *grid.squares(grid.corners)]
    # Where neighbours overlap, what is written last shows.
    for place in sorted(places, key=lambda place: cells[points[place]].focus is not None):
        cell = cells[points[place]]
        if cell.owner == "blocked":
            cell = cell._replace(words="###" if grid.find(place) & grid.areas else "#")
        if not cell.is_empty:
            _write(canvas, points[place], cell)
    return canvas.block()


def edges_key(board: Board) -> list[Message]:
    """How edges and corners are named, if a board has them, and what lies on its edges."""
    if not isinstance(grid := board.grid, EdgedGrid):
        return []
    area = next(iter(grid.squares(grid.areas)))
    # Translators: -e and .ne are typed the same in every language.
    names = Message(
        "{area}-e is the east edge of {area}, and {area}.ne its north-east corner.", area=area
    )
    pairs = zip(board.pieces, with_plain_edges(board).pieces, strict=True)
    kinds = {Message.name(piece.look) for piece, shown in pairs if piece.look != shown.look}
    return [*(Message("A player's symbol on an edge: {kind}.", kind=k) for k in kinds), names]


def _steps(grid: EdgedGrid, rotation: int) -> dict[str, Cell]:
    """Each place in whole steps: halves of a square, or quarters across and sixths down."""
    across, down = (4, 12 / math.sqrt(3)) if isinstance(grid.base, HexGrid) else (2, 2)
    return {
        place: turned((round(x * across), round(y * down)), rotation)
        for place, (x, y) in grid.positions.items()
    }


def _hexagon_points(pen: Pen, steps: dict[str, Cell], width: int) -> dict[str, Cell]:
    lines = _LINES if pen.scale.ruled or pen.scale.narrow else _SHARED_LINES
    height = max(lines.values()) + 1
    across = max(6 if pen.scale.narrow else 8, (width + 3) // 2 * 2)
    return {
        place: (x * across // 4, y // 6 * height + lines[y % 6]) for place, (x, y) in steps.items()
    }


def _square_points(steps: dict[str, Cell], width: int) -> dict[str, Cell]:
    half = max(2, width // 2 + 2 * (width > 1))
    return {place: (x * half, y) for place, (x, y) in steps.items()}


def _outline_hexagons(pen: Pen, canvas: Canvas, grid: EdgedGrid, points: dict[str, Cell]) -> None:
    for corner in grid.squares(grid.corners):
        canvas.write(*points[corner], pen.glyphs("·", "."), DIM)
    for edge in grid.split(grid.edges):
        ends = grid.squares(grid.touching(edge) & grid.corners)
        (left, left_y), (right, right_y) = sorted(points[end] for end in ends)
        line = pen.glyphs("│", "|") if left == right else "\\" if left_y < right_y else "/"
        canvas.write(*points[grid.name(edge)], line, DIM)
    for area in grid.squares(grid.areas):
        x, y = points[area]
        _write(canvas, (x, y - 1), Written(None, area, DIM))


def _outline_squares(
    canvas: Canvas, grid: EdgedGrid, points: dict[str, Cell], is_sideways: bool
) -> None:
    """Only the corners are drawn, so that whatever stands on an edge is plain to see."""
    for corner in grid.squares(grid.corners):
        canvas.write(*points[corner], "+", DIM)
    left, top = (min(axis) for axis in zip(*points.values(), strict=True))
    for area in grid.squares(grid.areas):
        (x, y), letters = points[area], area.rstrip(digits)
        names = letters, area.removeprefix(letters)
        column, row = names[::-1] if is_sideways else names
        canvas.write(x, top - 1, column, PLAIN)
        canvas.write(left - 1 - len(row), y, row, PLAIN)


def _write(canvas: Canvas, point: Cell, cell: Written) -> None:
    """Centred, and a character at a time, so that a neighbour can overlap it."""
    x, y = point[0] - (cell_len(cell.words) - 1) // 2, point[1]
    for character in cell.words:
        canvas.write(x, y, character, cell.style, cell.focus)
        x += cell_len(character)
