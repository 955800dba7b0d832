"""A board, with its coordinates and the borders of its tiles."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text

from boardkit._presentation.geometry import GraphGeometry, HexGeometry, SquareGeometry, geometry_of
from boardkit._textart.cells import Cells, cells_of, symbol_width
from boardkit._textart.edges import draw_with_edges, has_edges
from boardkit._textart.graphs import draw_graph
from boardkit._textart.hexagons import draw_hexagons
from boardkit._textart.pen import Pen, centred
from boardkit._textart.text import Block
from boardkit.scene import Board

_PLAIN = Style()
_UNDERLINE = Style(underline=True)
# Indexed by which of the four arms there are: up 1, down 2, left 4, right 8.
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼", " |||-+++-+++-+++"


def draw_board(pen: Pen, board: Board) -> Block:
    geometry = geometry_of(board.grid)
    if has_edges(pen, board):
        return draw_with_edges(pen, board, geometry)
    if isinstance(geometry, HexGeometry):
        return draw_hexagons(pen, board, geometry)
    if isinstance(geometry, GraphGeometry):
        return draw_graph(pen, board, geometry)
    assert isinstance(geometry, SquareGeometry)
    columns = [label.text for label in geometry.column_labels]
    rows = [label.text for label in geometry.row_labels]
    width = max(pen.scale.square, symbol_width(pen, board), *map(len, columns))
    cells = cells_of(pen, board, geometry, width)
    margin = max(map(len, rows))
    names = " ".join(centred(name, width) for name in columns)
    lines = [Text(" " * (margin + 1)).append(names, _PLAIN if pen.scale.ruled else _UNDERLINE)]
    for y in range(len(rows) + 1):
        if pen.scale.ruled:
            lines.append(Text(" " * margin) + _border_row(pen, cells, y, len(columns), width))
        if y < len(rows):
            lines.append(Text(rows[y].rjust(margin)) + _row(pen, cells, y, len(columns), width))
    return lines


def _row(pen: Pen, cells: Cells, y: int, columns: int, width: int) -> Text:
    line = Text()
    for x in range(columns + 1):
        cell = cells[x, y]
        is_underlined = not pen.scale.ruled and cells.has_top_border(x, y + 1)
        under = _UNDERLINE if is_underlined else _PLAIN
        # Underscores survive where underlining doesn't, such as in copied text.
        space = "_" if is_underlined and not pen.has_colour else " "
        if cells.has_left_border(x, y):
            line.append(pen.glyphs(*_JOINTS)[3])
        else:
            line.append(space, cell.ground + under)
        if x < columns:
            words = centred(cell.words, width).replace(" ", space)
            line.append(words, cell.style + under)
            if cell.focus:
                line.stylize(cell.focus, -len(words))
    return line


def _border_row(pen: Pen, cells: Cells, y: int, columns: int, width: int) -> Text:
    """The line above a row of squares."""
    line, joints = Text(), pen.glyphs(*_JOINTS)
    for x in range(columns + 1):
        arms = [cells.has_left_border(x, row) for row in (y - 1, y)]
        arms += [cells.has_top_border(column, y) for column in (x - 1, x)]
        joint = sum(arm << place for place, arm in enumerate(arms))
        line.append(joints[joint], _PLAIN if joint else cells[x, y].ground)
        if x < columns:
            line.append(joints[12 * arms[3]] * width, _PLAIN if arms[3] else cells[x, y].ground)
    return line
