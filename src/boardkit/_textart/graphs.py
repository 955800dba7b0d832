"""A board of places that are joined by lines."""

from __future__ import annotations

from rich.cells import cell_len
from rich.style import Style

from boardkit._presentation.geometry import GraphGeometry
from boardkit._textart.canvas import Canvas
from boardkit._textart.cells import cells_of, symbol_width
from boardkit._textart.pen import Pen, centred
from boardkit._textart.text import Block
from boardkit.scene import Board

_PLAIN = Style()
_DIM = Style(dim=True)


def draw_graph(pen: Pen, board: Board, geometry: GraphGeometry) -> Block:
    width = max(pen.scale.square, symbol_width(pen, board))
    names = {} if geometry.axes else {place: pen.text(place).plain for place in geometry.cells}
    if geometry.axes:
        across, down = max(width + 1 + 2 * pen.scale.ruled, 1 + len(geometry.axes[0][-1])), 2
    else:
        across, down = width + max(map(cell_len, names.values())) + 4, 2 + 2 * pen.scale.ruled
    points = {place: (x * across, y * down) for place, (x, y) in geometry.cells.items()}
    canvas = Canvas()
    for start, end in geometry.links:
        _draw_line(pen, canvas, points[start], points[end])
    cells, left = cells_of(pen, board, geometry, width), (width - 1) // 2
    for place, (x, y) in points.items():
        cell = cells[geometry.cells[place]]
        if cell.style == _DIM and cell.owner != "blocked" and not cell.focus:
            cell = cell._replace(words=pen.glyphs("•", "+"), style=_PLAIN)
        canvas.write(x - left, y, centred(cell.words, width), cell.style, cell.focus)
        if names:
            canvas.write(x - left + width, y, " " * (width == 1) + names[place] + " ", _PLAIN)
    if geometry.axes:
        for column, text in enumerate(geometry.axes[0]):
            canvas.write(column * across, -1, text, _PLAIN)
        for row, text in enumerate(geometry.axes[1]):
            canvas.write(-left - 1 - len(text), row * down, text, _PLAIN)
    return canvas.block()


def list_places(pen: Pen, board: Board, geometry: GraphGeometry) -> Block:
    """For a map that doesn't fit: each place with what is on it, and the places that it joins."""
    width = symbol_width(pen, board)
    cells, lines = cells_of(pen, board, geometry, width), []
    for place, at in geometry.cells.items():
        joined = [a if b == place else b for a, b in geometry.links if place in (a, b)]
        words = cells[at].words
        lines.append(pen.text(f"{centred(words, width)} {place}: {', '.join(joined)}"))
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
        canvas.write(x, y, line, _DIM)
