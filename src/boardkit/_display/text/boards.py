"""Boards of every kind, drawn in characters."""

from __future__ import annotations

import attrs
from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from boardkit._components.edges import EdgedGrid
from boardkit._display.geometry import (
    GraphGeometry,
    HexGeometry,
    SquareGeometry,
    geometry_of,
    turned,
)
from boardkit._display.text.cells import DIM, PLAIN, Cells, Written, cells_of, symbol_width
from boardkit._display.text.edge_faces import draw_with_edges, has_edges
from boardkit._display.text.edged import draw_edged
from boardkit._display.text.graphs import draw_graph
from boardkit._display.text.pen import (
    Block,
    Canvas,
    Pen,
    centred,
)
from boardkit._display.text.turning import Arrangement, rotation_shown
from boardkit.scene import Board

# A board of hexagons, as staggered rows.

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
    width = max(3, symbol_width(pen, board) // 2 * 2 + 1) if is_wide else 1
    half, pitch = (width + 1) // 2, 2 if pen.scale.ruled else 1
    rotation = rotation_shown(board)
    layout = {place: turned(cell, rotation) for place, cell in geometry.cells.items()}
    cells, canvas = cells_of(pen, board, layout, width), Canvas()
    for at, text in geometry.label_cells.items():
        column, row = turned(at, rotation)
        # A number of two digits grows away from the board.
        indent = len(text) - 1 if (column + 1, row) in cells else 0
        canvas.write((2 * column + row) * half - indent, row * pitch, text, PLAIN)
    for (column, row), cell in cells.items():
        x, y = (2 * column + row) * half, row * pitch
        canvas.write(x - width // 2, y, centred(cell.words, width), cell.style, cell.focus)
        sides = [((way, 0), (way * half, 0), pen.glyphs("│", "|")) for way in (-1, 1)]
        for (across, down), (dx, dy), line in (*sides, *_SLANTS) if pen.scale.ruled else sides:
            other = cells[column + across, row + down]
            if other.owner == cell.owner:
                canvas.write(x + dx, y + dy, " ", cell.ground)
            elif pen.scale.ruled or (column + across, row + down) in cells:
                canvas.write(x + dx, y + dy, line, PLAIN)
        # Where three hexagons of one tile meet, its colour fills the gap.
        for down in (-1, 1) if pen.scale.ruled else ():
            beyond = cells[column, row + down], cells[column - down, row + down]
            if all(other.owner == cell.owner for other in beyond):
                canvas.write(x, y + down, " ", cell.ground)
    return canvas.block()


# A board, with its coordinates and the borders of its tiles.

_UNDERLINE = Style(underline=True)
_SQUARES = Style(color="black", bgcolor="#c9a876"), Style(color="black", bgcolor="#96693f")
# Indexed by which of the four arms there are: up 1, down 2, left 4, right 8.
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼", " |||-+++-+++-+++"


def draw_board(pen: Pen, board: Board) -> Block:
    if isinstance(board.grid, EdgedGrid):
        return draw_edged(pen, board, board.grid)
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
    layout = Arrangement(geometry.cells, columns, rows).turned(board.rotation)
    # Only borders can show where one tile ends and the next begins.
    has_tiles = any(not each.token and each.squares.bit_count() > 1 for each in board.pieces)
    if board.ground == "plain" or has_tiles:
        return _draw_bordered(pen, board, layout)
    return _draw_on_ground(pen, board, layout)


def _draw_on_ground(pen: Pen, board: Board, layout: Arrangement) -> Block:
    """Squares with no borders: chequered, the crossings of lines, or only dots."""
    needed = max(symbol_width(pen, board), *map(len, layout.columns))
    width = max(pen.scale.square, needed + 1)
    if board.ground == "lines" and len(pen.pointer.others) > len(layout.cells) / 2:
        # Marks on nearly every crossing would hide the lines, and tell nothing.
        pen = attrs.evolve(pen, pointer=pen.pointer._replace(others=frozenset()))
    cells, margin = cells_of(pen, board, layout.cells, width), max(map(len, layout.rows)) + 1
    # The bottom left square is dark, before the board is turned.
    height = len(layout.columns if board.rotation % 180 else layout.rows)
    unturned = geometry_of(board.grid).cells
    dark = {layout.cells[place] for place, (x, y) in unturned.items() if (x + height - y) % 2}
    lines = [Text(" " * margin + "".join(centred(name, width) for name in layout.columns))]
    for y, name in enumerate(layout.rows):
        line = Text(f"{name} ".rjust(margin))
        for x in range(len(layout.columns)):
            if (x, y) not in cells:
                line.append(" " * width)
            elif board.ground == "lines":
                line += _over(_crossing(pen, cells, x, y, width), cells[x, y])
            else:
                line += _over(_square(pen, board, (x, y) in dark, width), cells[x, y])
        if board.ground == "chequered" and pen.has_colour:
            line.append(f" {name}")  # or empty squares would be trimmed, as spaces at the end are
        lines.append(line)
    return lines


def _square(pen: Pen, board: Board, is_dark: bool, width: int) -> Text:
    dot = pen.glyphs("·", ".")
    if board.ground != "chequered":
        return Text().append(centred(dot, width), DIM)
    if pen.has_colour:
        return Text().append(" " * width, _SQUARES[is_dark])
    return Text(centred(dot * is_dark, width))


def _crossing(pen: Pen, cells: Cells, x: int, y: int, width: int) -> Text:
    arms = [at in cells for at in [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]]
    joints, left = pen.glyphs(*_JOINTS), (width - 1) // 2
    joint = joints[sum(arm << place for place, arm in enumerate(arms))]
    line = joints[12 * arms[2]] * left + joint + joints[12 * arms[3]] * (width - 1 - left)
    return Text().append(line, DIM)


def _over(ground: Text, cell: Written) -> Text:
    """What is on a square, in the middle of its ground."""
    if cell.is_empty or not cell.words:
        return ground
    words = set_cell_size(cell.words, min(cell_len(cell.words), len(ground)))
    start = (len(ground) - cell_len(words)) // 2
    under = next((span.style for span in ground.spans if span.style in _SQUARES), PLAIN)
    assert isinstance(under, Style)
    middle = Text().append(words, under + cell.style)
    if cell.focus:
        middle.stylize(cell.focus)
    return ground[:start] + middle + ground[start + cell_len(words) :]


def _draw_bordered(pen: Pen, board: Board, layout: Arrangement) -> Block:
    _, columns, rows = layout
    width = max(pen.scale.square, symbol_width(pen, board), *map(len, columns))
    cells = cells_of(pen, board, layout.cells, width)
    margin = max(map(len, rows))
    names = " ".join(centred(name, width) for name in columns)
    lines = [Text(" " * (margin + 1)).append(names, PLAIN if pen.scale.ruled else _UNDERLINE)]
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
        under = _UNDERLINE if is_underlined else PLAIN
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
        line.append(joints[joint], PLAIN if joint else cells[x, y].ground)
        if x < columns:
            line.append(joints[12 * arms[3]] * width, PLAIN if arms[3] else cells[x, y].ground)
    return line
