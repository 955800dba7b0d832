"""A board of hexagons, as staggered rows."""

from __future__ import annotations

from rich.style import Style

from boardkit._presentation.geometry import HexGeometry
from boardkit._textart.canvas import Canvas
from boardkit._textart.cells import cells_of, symbol_width
from boardkit._textart.pen import Pen, centred
from boardkit._textart.text import Block
from boardkit.scene import Board

_PLAIN = Style()
# For each slanting side: the step to the hexagon beyond it, where it is drawn, and its character.
_SLANTS = (
    ((0, -1), (-1, -1), "/"),
    ((1, -1), (1, -1), "\\"),
    ((-1, 1), (-1, 1), "\\"),
    ((0, 1), (1, 1), "/"),
)


def draw_hexagons(pen: Pen, board: Board, geometry: HexGeometry) -> Block:
    # A row is shifted by half a hexagon and its gap, so the width must be odd.
    is_wide = pen.scale.square > 2 or symbol_width(pen, board) > 1 or board.grid.width > 26
    width = 3 if is_wide else 1
    half, pitch = (width + 1) // 2, 2 if pen.scale.ruled else 1
    cells, canvas = cells_of(pen, board, geometry, width), Canvas()
    for (column, row), text in geometry.label_cells.items():
        # A number of two digits grows away from the board.
        indent = len(text) - 1 if (column + 1, row) in cells else 0
        canvas.write((2 * column + row) * half - indent, row * pitch, text, _PLAIN)
    for (column, row), cell in cells.items():
        x, y = (2 * column + row) * half, row * pitch
        canvas.write(x - width // 2, y, centred(cell.words, width), cell.style, cell.focus)
        sides = [((way, 0), (way * half, 0), pen.glyphs("│", "|")) for way in (-1, 1)]
        for (across, down), (dx, dy), line in (*sides, *_SLANTS) if pen.scale.ruled else sides:
            other = cells[column + across, row + down]
            if other.owner == cell.owner:
                canvas.write(x + dx, y + dy, " ", cell.ground)
            elif pen.scale.ruled or (column + across, row + down) in cells:
                canvas.write(x + dx, y + dy, line, _PLAIN)
        # Where three hexagons of one tile meet, its colour fills the gap.
        for down in (-1, 1) if pen.scale.ruled else ():
            beyond = cells[column, row + down], cells[column - down, row + down]
            if all(other.owner == cell.owner for other in beyond):
                canvas.write(x, y + down, " ", cell.ground)
    return canvas.block()
