"""Draws each part of a scene."""

from __future__ import annotations

import re
from collections.abc import Iterable

from boardkit._components.grid import column_name
from boardkit._svg import colours
from boardkit._svg.boxes import NOTHING, Box, above, beside, flow, plaque, tag
from boardkit._svg.lettering import legend, line, paragraph
from boardkit._svg.painter import CARD_HEIGHT, CARD_WIDTH, Painter, blank_card, middles
from boardkit.scene import Board, Counter, Item, Look, Note, Part, Row, Stack

_SQUARE = 25  # of a tile off the board
_MARGIN = 15  # for a board's coordinates
_ROCK = Look("rock", colours.STONE, art="M2 17 4 9l6-5 7 1 4 6 1 7-4 3H6zM7 10l4-3h4l-4 1.5z")


def draw_part(part: Part, painter: Painter, room: float) -> Box:
    """A part under its label, no wider than the room if it can wrap. An empty one is nothing."""
    if isinstance(part, Board):
        body = _board(part, painter)
    elif isinstance(part, Row):
        body = _row(part, painter, room)
    elif isinstance(part, Stack):
        body = _stack(part, painter)
    elif isinstance(part, Counter):
        body = count(part, painter, 26, colours.INK)
    elif isinstance(part, Note):
        body = paragraph(part.text, 13, colours.INK, room)
    else:
        body = NOTHING
    if not body.svg:
        return NOTHING
    label = paragraph(part.label, 12, colours.FAINT_INK, max(body.width, min(room, 130)))
    return above([label, body], 4)


def count(counter: Counter, painter: Painter, size: float, fill: str) -> Box:
    token = painter.token(counter.look, size * 1.2) if counter.look else NOTHING
    return beside([token, line(str(counter.value), size, fill, bold=True)], 5)


def _board(board: Board, painter: Painter) -> Box:
    grid = board.grid
    size = max(26, min(56, 256 // max(grid.width, grid.height)))
    width, height = grid.width * size, grid.height * size
    rules = [f"M{x * size} 0v{height}" for x in range(1, grid.width)]
    rules += [f"M0 {y * size}h{width}" for y in range(1, grid.height)]
    frame = colours.edge_of(colours.RULED)
    svg = [
        tag("rect", width=width, height=height, rx=4, fill=colours.SQUARES, stroke=frame),
        tag("path", d="".join(rules), stroke=colours.RULED),
        _coordinates(grid.width, grid.height, size),
        painter.stamp(_ROCK, middles(grid.cells(grid.blocked), size), size, _ROCK.colour),
    ]
    tokens = [piece for piece in board.pieces if piece.token]
    covered = {cell for piece in tokens for cell in grid.cells(piece.squares & grid.all)}
    for piece in board.pieces:
        if not piece.token:
            caption = "" if piece.id == piece.look else piece.id
            cells = grid.cells(piece.squares & grid.all)
            svg.append(painter.tile(piece.look, cells, size, piece.icon, caption, covered))
    for piece in tokens:
        points = middles(grid.cells(piece.squares & grid.all), size)
        svg.append(painter.tokens(piece.look, points, size * 0.84))
        if piece.icon:
            corners = [(x + size * 0.27, y - size * 0.27) for x, y in points]
            svg += [painter.icon(piece.icon, corner, size * 0.45) for corner in corners]
    left = _MARGIN + 6 * (len(str(grid.height)) - 1)
    return Box(width + left, height + _MARGIN, Box(0, 0, "".join(svg)).at(left, _MARGIN))


def _coordinates(columns: int, rows: int, size: int) -> str:
    letters = [tag("text", column_name(x), x=(x + 0.5) * size, y=-5) for x in range(columns)]
    numbers = [tag("text", str(y + 1), x=-5, y=(y + 0.5) * size + 4) for y in range(rows)]
    both = tag("g", "".join(letters), text_anchor="middle")
    both += tag("g", "".join(numbers), text_anchor="end")
    return tag("g", both, font_size=11, fill=colours.FAINT_INK)


def _row(row: Row, painter: Painter, room: float) -> Box:
    # Art needs room to be made out, but plain tiles come by the score and can be small.
    drawn = any(item.icon or any(painter.look(n).art for n in item.looks) for item in row.items)
    return flow([_item(item, painter, _SQUARE if drawn else 13) for item in row.items], room, 12, 1)


def _item(item: Item, painter: Painter, square: int) -> Box:
    face, caption = _face(item, painter, square)
    words = legend(caption, 11, colours.FAINT_INK, max(face.width, CARD_WIDTH))
    return above([face, words], 3, 0.5)


def _face(item: Item, painter: Painter, square: int) -> tuple[Box, str]:
    """An item's picture, and its id unless the picture says as much."""
    named = _words([item.id]) == _words(item.looks)
    name = item.looks[0] if item.looks else ""
    if item.shape:
        # Lying flat, so that a row of tiles is low.
        shape = item.shape.rotated() if item.shape.height > item.shape.width else item.shape
        svg = painter.tile(name, shape.cells, square, item.icon)
        return Box(shape.width * square, shape.height * square, svg), item.id
    if item.token:
        token = painter.token(name, 40)
        if item.icon:
            token = token._replace(svg=token.svg + painter.icon(item.icon, (32, 8), 18))
        return token, "" if named and painter.look(name).art else item.id
    return painter.card(item.looks, item.icon), "" if named else item.id


def _words(names: Iterable[str]) -> list[str]:
    return re.findall(r"\w+", " ".join(names))


def _stack(stack: Stack, painter: Painter) -> Box:
    if not (stack.count or stack.top):
        edge = colours.edge_of(colours.RULED)
        gap = tag("rect", width=CARD_WIDTH, height=CARD_HEIGHT, rx=8, stroke_dasharray="4 4")
        return Box(CARD_WIDTH + 8, CARD_HEIGHT + 4, tag("g", gap, fill="none", stroke=edge))
    item = stack.top or Item("")
    top = _item(item, painter, _SQUARE)
    depth = 0 if item.shape or item.token else min(stack.count - 1, 2)
    card = blank_card(colours.WHITE if item.looks else colours.CARD_BACK)
    under = "".join(card.at(2 * n, 2 * n) for n in range(depth, 0, -1))
    total = plaque(legend(str(stack.count), 12, colours.WHITE), colours.INK, 22)
    # The count overhangs a card's corner, but would hide too much of anything smaller.
    width = top.width + total.width if item.shape or item.token else max(top.width + 8, total.width)
    return Box(width, top.height + 4, under + top.svg + total.at(width - total.width, -8))
