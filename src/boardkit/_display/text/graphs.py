"""A board of named places, which may be joined by lines, drawn in characters."""

from __future__ import annotations

from rich.cells import cell_len

from boardkit._display.geometry import (
    GraphGeometry,
)
from boardkit._display.text.cells import DIM, PLAIN, cells_of, symbol_width
from boardkit._display.text.pen import (
    Block,
    Canvas,
    Pen,
    centred,
)
from boardkit._display.text.turning import Arrangement
from boardkit.scene import Board


def draw_graph(pen: Pen, board: Board, geometry: GraphGeometry) -> Block:
    links = [] if board.ground == "none" else geometry.links
    unnamed = [""] * board.grid.width, [""] * board.grid.height
    layout = Arrangement(geometry.cells, *(geometry.axes or unnamed)).turned(board.rotation)
    if not (links or geometry.axes):
        return _draw_columns(pen, board, layout)
    width = max(pen.scale.square, symbol_width(pen, board))
    names = {} if geometry.axes else {place: pen.text(place).plain for place in layout.cells}
    if geometry.axes:
        across, down = max(width + 1 + 2 * pen.scale.ruled, 1 + max(map(len, layout.columns))), 2
    else:
        across, down = width + max(map(cell_len, names.values())) + 4, 2 + 2 * pen.scale.ruled
    points = {place: (x * across, y * down) for place, (x, y) in layout.cells.items()}
    canvas = Canvas()
    for start, end in links:
        _draw_line(pen, canvas, points[start], points[end])
    cells, left = cells_of(pen, board, layout.cells, width), (width - 1) // 2
    for place, (x, y) in points.items():
        cell = cells[layout.cells[place]]
        if cell.is_empty:
            cell = cell._replace(words=pen.glyphs("•", "+"), style=PLAIN)
        canvas.write(x - left, y, centred(cell.words, width), cell.style, cell.focus)
        if names:
            gap = " " * (cell_len(cell.words) >= width)
            canvas.write(x - left + width, y, gap + names[place] + " ", PLAIN)
    if geometry.axes:
        for column, text in enumerate(layout.columns):
            canvas.write(column * across, -1, text, PLAIN)
        for row, text in enumerate(layout.rows):
            canvas.write(-left - 1 - len(text), row * down, text, PLAIN)
    return canvas.block()


def _draw_columns(pen: Pen, board: Board, layout: Arrangement) -> Block:
    """Places with no lines between them, each with its name on the side nearer the board's rim."""
    # A stack's count and the cursor's brackets fit without the columns moving.
    width = max(pen.scale.square + 1, symbol_width(pen, board) + 1)
    cells = cells_of(pen, board, layout.cells, width)
    names = {place: pen.text(place).plain for place in layout.cells}
    widths = [0] * len(layout.columns)
    for place, (x, _) in layout.cells.items():
        widths[x] = max(widths[x], width, cell_len(names[place]) + 1)
    canvas = Canvas()
    for place, (x, y) in layout.cells.items():
        cell, left = cells[x, y], sum(widths[:x])
        words = pen.glyphs("·", ".") if cell.is_empty else cell.words
        name_line, line = (2 * y, 2 * y + 1) if 2 * y < len(layout.rows) else (2 * y + 1, 2 * y)
        for text, row, style in (names[place], name_line, DIM), (words, line, cell.style):
            indent = (widths[x] - cell_len(text)) // 2
            canvas.write(left + indent, row, text, style, cell.focus)
    return canvas.block()


def list_places(pen: Pen, board: Board, geometry: GraphGeometry) -> Block:
    """For a map that doesn't fit: each place with what is on it, and the places that it joins."""
    width = symbol_width(pen, board)
    cells, lines = cells_of(pen, board, geometry.cells, width), []
    for place, at in geometry.cells.items():
        joined = [a if b == place else b for a, b in geometry.links if place in (a, b)]
        words = cells[at].words
        lines.append(pen.text(f"{centred(words, width)} {place}: {', '.join(joined)}".rstrip(": ")))
    return lines


def _draw_line(pen: Pen, canvas: Canvas, start: tuple[int, int], end: tuple[int, int]) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if not dy:
        line, count = pen.glyphs("─", "-"), abs(dx)
    elif not dx:
        line, count = pen.glyphs("│", "|"), abs(dy)
    elif abs(dx) <= 3 * abs(dy):  # steep enough for one slash on each line
        line, count = "\\" if dx * dy > 0 else "/", abs(dy)
    else:
        line, count = pen.glyphs("·", "."), abs(dx) // 2
    for step in range(1, count):
        x, y = start[0] + round(dx * step / count), start[1] + round(dy * step / count)
        canvas.write(x, y, line, DIM)
