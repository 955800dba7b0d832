"""Draws each part of a scene."""

from __future__ import annotations

from html import escape

from boardkit._presentation import pictures
from boardkit._presentation.cards import CARD_HEIGHT, CARD_WIDTH, overlaps, tilts
from boardkit._presentation.contents import caption, pieces_on
from boardkit._presentation.geometry import PLACE, geometry_of
from boardkit._presentation.pictures import CARD_OUTLINE
from boardkit._svg import colours
from boardkit._svg.boxes import NOTHING, Box, above, beside, flow, plaque, tag
from boardkit._svg.lettering import legend, line, paragraph
from boardkit._svg.painter import Painter
from boardkit.scene import Board, Counter, Item, Note, Part, Row, Stack

_SQUARE, _SMALL_SQUARE = 25, 13  # of a tile off the board
_CORNER = 25  # the strip of a card that shows in a fan
_COUNT_ROOM = 24
_FAN_MARGIN = 7  # the room that the outer cards lean into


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
    # A stack's count rises above its corner, where a long label would run into it.
    meets_count = isinstance(part, Stack) and label.width > CARD_WIDTH - _COUNT_ROOM
    return above([label, body], 10 if meets_count else 4)


def count(counter: Counter, painter: Painter, size: float, fill: str) -> Box:
    token = painter.token(counter.look, size * 1.2) if counter.look else NOTHING
    return beside([token, line(str(counter.value), size, fill, bold=True)], 5)


def _board(board: Board, painter: Painter) -> Box:
    geometry = geometry_of(board.grid)
    scale = max(0.65, min(1.4, 256 / max(geometry.width, geometry.height)))
    size = 10.5 / scale
    labels = [tag("text", escape(text), x=x, y=y + size * 0.33) for text, x, y in geometry.labels]
    svg = [
        painter.paint([*pictures.floor_marks(geometry), *pictures.blocked_marks(board.grid)]),
        tag("g", "".join(labels), text_anchor="middle", font_size=size, fill=colours.FAINT_INK),
    ]
    for shown in pieces_on(board):
        piece = Box(0, 0, painter.paint(pictures.piece_marks(painter.looks, geometry, shown)))
        points = [geometry.centres[place] for place in shown.places]
        svg += [piece.at(*point) for point in points] if shown.piece.token else [piece.svg]
    left, top = geometry.margins
    inside = Box(0, 0, "".join(svg)).at(left, top)
    return Box(geometry.width + left, geometry.height + top, inside).scaled(scale)


def _row(row: Row, painter: Painter, room: float) -> Box:
    if row.items and overlaps(row):
        return _fan(row, painter, room)
    # Art needs room to be made out, but plain tiles come by the score and can be small.
    has_art = any(item.icon or any(painter.looks[n].art for n in item.looks) for item in row.items)
    square = _SQUARE if has_art else _SMALL_SQUARE
    square = PLACE if any(item.printed for item in row.items) else square
    return flow([_item(item, painter, square) for item in row.items], room, 12, 1)


def _fan(row: Row, painter: Painter, room: float) -> Box:
    """Overlapping cards, on as many lines as it takes to leave every corner in sight."""
    step = _CORNER if any(item.looks for item in row.items) else _CORNER // 3
    most = max(1, int((room - CARD_WIDTH - 2 * _FAN_MARGIN) // step) + 1)
    lines = []
    for first in range(0, len(row.items), most):
        items, cards = row.items[first : first + most], []
        for index, (item, tilt) in enumerate(zip(items, tilts(items), strict=True)):
            card = painter.paint(pictures.item_picture(painter.looks, item).marks)
            turn = f"rotate({tilt.degrees} {CARD_WIDTH / 2} {CARD_HEIGHT / 2})"
            x, y = _FAN_MARGIN + index * step, 2 + tilt.drop * CARD_HEIGHT
            cards.append(Box(0, 0, tag("g", card, transform=turn)).at(x, y))
        width = (len(items) - 1) * step + CARD_WIDTH + 2 * _FAN_MARGIN
        lines.append(Box(width, CARD_HEIGHT + 18, "".join(cards)))
    return above(lines, 4)


def _item(item: Item, painter: Painter, square: int) -> Box:
    face = painter.picture(pictures.item_picture(painter.looks, item))
    face = face.scaled(square / PLACE if item.shape else 1)
    words = legend(caption(item, painter.looks), 11, colours.FAINT_INK, max(face.width, CARD_WIDTH))
    # The reader's font may be wider than we measure, and neighbours' captions must not meet.
    room = words.width * 1.15
    words = Box(room, words.height, words.at((room - words.width) / 2, 0))
    return above([face, words], 3, 0.5)


def _stack(stack: Stack, painter: Painter) -> Box:
    if not (stack.count or stack.top):
        gap = tag("path", d=CARD_OUTLINE, fill="none", stroke="#8a8c80", stroke_dasharray="4 4")
        return Box(CARD_WIDTH + 8, CARD_HEIGHT + 4, gap)
    item = stack.top or Item("")
    top = _item(item, painter, _SQUARE)
    is_card = not (item.shape or item.token or item.is_die)
    depth = min(stack.count - 1, 2) if is_card else 0
    blank = Box(0, 0, painter.paint(pictures.item_picture(painter.looks, item).marks[:1]))
    under = "".join(blank.at(2 * n, 2 * n) for n in range(depth, 0, -1))
    total = plaque(legend(str(stack.count), 12, colours.PAPER), colours.INK, 22)
    # The count overhangs a card's corner, but would hide too much of anything smaller.
    width = max(top.width + 8, total.width) if is_card else top.width + total.width
    return Box(width, top.height + 4, under + top.svg + total.at(width - total.width, -8))
