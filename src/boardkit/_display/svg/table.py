"""Draws each part of a scene, and lays them out as a table."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from boardkit._display import pictures, pieces
from boardkit._display.contents import (
    in_groups,
    items_in,
    last_places,
    parts_at,
    seats_out,
    token_items,
)
from boardkit._display.faces import CARD_HEIGHT, CARD_OUTLINE, CARD_WIDTH
from boardkit._display.geometry import PLACE
from boardkit._display.lettering import clean
from boardkit._display.looks import INK, PAPER, game_title, seat_name
from boardkit._display.pictures import overlaps, picture_caption, tilts
from boardkit._display.status import (
    RESIGNED,
    awaited,
    ending_note,
    is_awaited,
    own_choice,
    progress,
    shows_seats_scores,
    standings,
    tie_break_note,
    verdict,
    winners_shown,
)
from boardkit._display.surfaces import Surface, surface_of
from boardkit._display.svg import boxes
from boardkit._display.svg.boxes import (
    FONT,
    NOTHING,
    Box,
    Painter,
    above,
    apart,
    beside,
    flow,
    legend,
    line,
    paragraph,
    plaque,
    tag,
)
from boardkit._engine.states import resigned_seats
from boardkit._match.language import translator
from boardkit._support.message import Message, with_names
from boardkit._support.text import printable
from boardkit.scene import Board, Counter, Item, Note, Part, Row, Stack, Tokens, has_art, seat_look

if TYPE_CHECKING:
    from boardkit._display.shown import ShownView

# Draws each part of a scene.

_SQUARE, _SMALL_SQUARE = 25, 13  # of a tile off the board
_CORNER = 25  # the strip of a card that shows in a fan
_COUNT_ROOM = 24
_LAST_MOVE, _LAST_MOVE_LINE = "#ffd83d", "#ff7a1a"
_FAN_MARGIN = 7  # the room that the outer cards lean into


def draw_part(part: Part, painter: Painter, room: float) -> Box:
    """A part under its label, no wider than the room if it can wrap. An empty one is nothing."""
    if isinstance(part, Board):
        body = _board(part, painter)
    elif isinstance(part, Row):
        body = _row(part, painter, room)
    elif isinstance(part, Stack):
        body = _stack(part, painter)
    elif isinstance(part, Tokens):
        body = flow([_item(item, painter, _SQUARE) for item in token_items(part)], room, 12)
    elif isinstance(part, Counter):
        body = count(part, painter, 26, INK)
    elif isinstance(part, Note):
        body = paragraph(part.text, 13, INK, room)
    else:
        body = NOTHING
    if not body.svg:
        return NOTHING
    label = paragraph(part.label, 12, boxes.FAINT_INK, max(body.width, min(room, 130)))
    # A stack's count rises above its corner, where a long label would run into it.
    meets_count = isinstance(part, Stack) and label.width > CARD_WIDTH - _COUNT_ROOM
    meets_count |= isinstance(part, Row) and any(item.count is not None for item in part.items)
    return above([label, body], 10 if meets_count else 4).marked(data_part=part.id)


def count(counter: Counter, painter: Painter, size: float, fill: str) -> Box:
    token = painter.token(counter.look, size * 1.2) if counter.look else NOTHING
    return beside([token, line(str(counter.value), size, fill, bold=True)], 5)


def _board(board: Board, painter: Painter) -> Box:
    surface = surface_of(board)
    geometry, (left, top, width, height) = surface.geometry, surface.bounds
    # Small print on the board itself needs a larger picture than names in the margin do.
    smallest = 0.65 if surface.labels and board.ground == "plain" else 0.9
    scale = max(smallest, min(1.4, 256 / max(geometry.width, geometry.height)))
    size = 10.5 / scale
    labels = [tag("text", escape(text), x=x, y=y + size * 0.33) for text, x, y in surface.labels]
    tiles, tokens = [], []
    for shown in pieces.drawn_pieces(board):
        piece = Box(0, 0, painter.paint(pieces.piece_marks(painter.looks, geometry, shown)))
        piece = piece.marked(data_item=shown.piece.id)
        if shown.piece.token:
            tokens += [piece.at(*geometry.centres[place]) for place in shown.places]
        else:
            tiles.append(piece.svg)
        if shown.piece.seat is not None:
            painter.stamped.add(seat_look(shown.piece.seat))
    last = painter.last_places.get(board.id, [])
    shaded, outlined = "".join(map(surface.outline_at, last)), pieces.last_move_outline(board, last)
    svg = [
        painter.paint([*surface.floor, *pieces.board_picture(painter.looks, board)]),
        shaded and tag("path", d=shaded, fill=_LAST_MOVE, fill_opacity="0.6"),
        painter.paint([*surface.lines, *pieces.blocked_marks(board)]),
        tag("g", "".join(labels), text_anchor="middle", font_size=size, fill=boxes.FAINT_INK),
        *tiles,
        outlined and tag("path", d=outlined, fill="none", stroke=_LAST_MOVE_LINE, stroke_width="3"),
        *tokens,
        tag(
            "g",
            "".join(_square(surface, place) for place in geometry.centres),
            fill="none",
            pointer_events="all",
        ),
    ]
    return Box(width, height, Box(0, 0, "".join(svg)).at(-left, -top)).scaled(scale)


def _square(surface: Surface, place: str) -> str:
    """An unseen shape over a place, which takes the pointer for another toolkit."""
    return tag("path", d=surface.outline_at(place), data_square=printable(place))


def _row(row: Row, painter: Painter, room: float) -> Box:
    if row.items and overlaps(row):
        return _fan(row, painter, room)
    # Art needs room to be made out, but plain tiles come by the score and can be small.
    is_pictured = any(
        item.icon or any(has_art(painter.looks[n]) for n in item.looks) for item in row.items
    )
    square = _SQUARE if is_pictured else _SMALL_SQUARE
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
            cards.append(
                Box(0, 0, tag("g", card, transform=turn)).marked(data_item=item.id).at(x, y)
            )
        width = (len(items) - 1) * step + CARD_WIDTH + 2 * _FAN_MARGIN
        lines.append(Box(width, CARD_HEIGHT + 18, "".join(cards)))
    return above(lines, 4)


def _item(item: Item, painter: Painter, square: int) -> Box:
    face = painter.picture(pictures.item_picture(painter.looks, item))
    face = face.scaled(square / PLACE if item.shape else 1)
    words = legend(
        picture_caption(item, painter.looks), 11, boxes.FAINT_INK, max(face.width, CARD_WIDTH)
    )
    # The reader's font may be wider than we measure, and neighbours' captions must not meet.
    room = words.width * 1.15
    words = Box(room, words.height, words.at((room - words.width) / 2, 0))
    return above([face, words], 3, 0.5).marked(data_item=item.id)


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
    total = plaque(legend(str(stack.count), 12, PAPER), INK, 22)
    # The count overhangs a card's corner, but would hide too much of anything smaller.
    width = max(top.width + 8, total.width) if is_card else top.width + total.width
    return Box(width, top.height + 4, under + top.svg + total.at(width - total.width, -8))


# Lays out the table: a heading, the middle, and a panel for each seat.

_WIDEST = 1220  # unless a single part needs more
_MIDDLE_ROOM = 760
_MARKET_ROOM = 960  # for ten printed cards
_SEAT_ROOM = 400
_HAND_ROOM = 470  # for five cards that don't overlap
_GAP = 10
_GROUP_GAP = 14
_PAD = 12
_MOST_BADGES = 3

# Translators: a short tag beside a player's name.
_WINNER = Message("winner")
# Translators: a short tag beside the name of the player whose turn it is.
_TO_MOVE = Message("to move")
# Translators: a short tag beside the name of a player who is out of the game.
_OUT = Message("out")


class Panel(NamedTuple):
    """A sheet of paper. It is drawn last, at the size that it shares with its neighbours."""

    body: Box
    name: Box = NOTHING
    score: Box = NOTHING
    fill: str = PAPER
    is_lit: bool = False
    seat: int | None = None

    @property
    def width(self) -> float:
        return max(self.body.width, self.name.width + _GAP + self.score.width) + 2 * _PAD

    @property
    def height(self) -> float:
        return self._inside(self.width).height + 2 * _PAD

    def _inside(self, width: float) -> Box:
        return above([apart(self.name, self.score, width - 2 * _PAD), self.body], 8, 0.5)

    def drawn(self, width: float, height: float = 0) -> Box:
        height = max(height, self.height)
        lit = {"stroke": boxes.GOLD, "stroke_width": "4"} if self.is_lit else {}
        paper = tag("rect", "", width=width, height=height, rx=10, fill=self.fill, **lit)
        inside = self._inside(width)
        return Box(width, height, paper + inside.at((width - inside.width) / 2, _PAD)).marked(
            data_seat=self.seat
        )


def draw(view: ShownView, names: Sequence[str] = ()) -> str:
    """A view as an SVG document. A seat with no name goes by its number."""
    painter = Painter(view.game.looks, translator(view.game, view.lang))
    painter.names = [name or seat_name(seat) for seat, name in enumerate(names)]
    boards = [part for part in view.scene if isinstance(part, Board)]
    painter.last_places = {board.id: last_places(view, board) for board in boards}
    seats = range(view.game.players)
    shared = parts_at(view, None)
    middle = [part for part in shared if not _is_in_heading(part)]
    own = [parts_at(view, seat) for seat in seats]
    bodies = [_belongings(parts, painter) for parts in own]
    has_market = any(item.face for part in middle for item in items_in(part))
    centre = Panel(spread(middle, painter, _MARKET_ROOM if has_market else _MIDDLE_ROOM))
    panels = [_seat(view, seat, own[seat], bodies[seat], painter) for seat in seats]

    width = max(panel.width for panel in panels)
    has_board = any(isinstance(part, Board) for part in middle)
    column = above([panel.drawn(width) for panel in panels], _GAP)
    if has_board and centre.width + width < _WIDEST and column.height < centre.height * 1.5:
        table = beside([centre.drawn(centre.width, column.height), column], _GAP, 0)
    else:
        table = _in_rows(panels, middle, painter, centre.width)
    heading = _heading(view, shared, painter, table.width)
    described = _described(
        view, painter.names, painter.tr(_status(view, painter.names)).rstrip(".")
    )
    return document(above([heading, table], _GAP), painter, painter.tr(described))


def _described(view: ShownView, names: Sequence[str], status: str) -> Message:
    game = game_title(view.game)
    if shows_seats_scores(view):
        scores = ", ".join(map(str, view.scores))
        return Message(
            "{game}. {status}. Scores: {scores}.", game=game, status=status, scores=scores
        )
    return Message.joined([game, status, *standings(view, names), *_ending(view, names)], ". ")


def document(content: Box, painter: Painter, described: str) -> str:
    """A box on the felt. It has no style sheet, which would reach the rest of a page."""
    width, height = math.ceil(content.width) + 2 * _PAD, math.ceil(content.height) + 2 * _PAD
    felt = tag("rect", width=width, height=height, rx=16, fill=boxes.FELT)
    return tag(
        "svg",
        painter.definitions() + felt + content.at(_PAD, _PAD),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        style="max-width:100%;height:auto",
        font_family=FONT,
        fill_rule="evenodd",
        stroke_width=1.3,
        role="img",
        aria_label=clean(described),
    )


def spread(parts: Sequence[Part], painter: Painter, room: float) -> Box:
    return flow([_group(group, painter, room) for group in in_groups(parts)], room, 20)


def _group(parts: Sequence[Part], painter: Painter, room: float) -> Box:
    """Parts side by side. Rows share the room that the others leave, and wrap within it."""
    if len(parts) == 1:
        return draw_part(parts[0], painter, room)
    drawn = [(part, draw_part(part, painter, room)) for part in parts]
    rows = [part for part, box in drawn if isinstance(part, Row) and box.width > room / len(parts)]
    taken = sum(box.width + _GROUP_GAP for part, box in drawn if part not in rows)
    share = max(room - taken, _HAND_ROOM) / max(len(rows), 1)
    fitted = [draw_part(part, painter, share) if part in rows else box for part, box in drawn]
    return beside(fitted, _GROUP_GAP, 0)


def _belongings(parts: Sequence[Part], painter: Painter) -> Box:
    """A seat's parts. Its notes go beneath, so that nothing shifts when their text changes."""
    notes = [part for part in parts if isinstance(part, Note) and not part.label]
    things = [part for part in parts if part not in notes and not _is_badge(part)]
    lines = above([draw_part(note, painter, _SEAT_ROOM) for note in notes], 2)
    has_hand = any(item.face or item.marks for part in things for item in items_in(part))
    return above([spread(things, painter, _HAND_ROOM if has_hand else _SEAT_ROOM), lines], 10)


def _is_badge(part: Part) -> bool:
    """A few tokens with no label, such as a first-player marker, sit beside a name."""
    return (
        isinstance(part, Row)
        and not part.label
        and len(part.items) <= _MOST_BADGES
        and all(item.token and item.looks == (item.id,) and not item.icon for item in part.items)
    )


def _is_in_heading(part: Part) -> bool:
    return (
        isinstance(part, Counter) or (isinstance(part, Note) and not part.label) or _is_badge(part)
    )


def _badges(parts: Sequence[Part], painter: Painter, size: float) -> list[Box]:
    rows = [part for part in parts if isinstance(part, Row) and _is_badge(part)]
    return [painter.token(item.id, size) for row in rows for item in row.items]


def _seat(view: ShownView, seat: int, parts: Sequence[Part], body: Box, painter: Painter) -> Panel:
    is_out = seat in seats_out(view)
    is_lit = seat in winners_shown(view) or is_awaited(view, seat)
    tr = painter.tr
    if is_lit:
        word = _WINNER if view.is_over else progress(view, seat) or _TO_MOVE
        state = _state(tr(word), is_lit)
    elif seat in resigned_seats(view.state):
        state = _state(tr(RESIGNED), is_lit)
    elif is_out or progress(view, seat):
        state = _state(tr(progress(view, seat) or _OUT), is_lit)
    else:
        state = NOTHING
    look, side = seat_look(seat), painter.looks.side(seat)
    called = Message.joined([painter.names[seat]]) if painter.names else seat_name(seat)
    if seat == view.seat:
        called = Message("{name} (you)", name=called)
    name = [
        painter.token(look, 24) if look in painter.stamped or side else NOTHING,
        line(tr(called), 15, bold=True, room=_SEAT_ROOM),
        line(side, 13, boxes.FAINT_INK),
        *_badges(parts, painter, 25),
    ]
    # Room is kept for the state, so that the picture holds still from move to move.
    usual = [_state(tr(word), True).width for word in (_WINNER, _TO_MOVE, _OUT)]
    room = max(66, 6 + state.width, 6 + max(usual))
    named = beside([*name, state], 6)._replace(width=beside(name, 6).width + room)
    score = line(str(view.scores[seat]), 20, bold=True) if shows_seats_scores(view) else NOTHING
    fill = boxes.PAPER_OUT if is_out and not is_lit else PAPER
    return Panel(body, named, score, fill, is_lit, seat)


def _state(word: str, is_lit: bool) -> Box:
    ink, fill = (INK, boxes.GOLD) if is_lit else (PAPER, boxes.FAINT_INK)
    return plaque(line(word, 11, ink, bold=True), fill, 20)


def _in_rows(
    panels: Sequence[Panel], middle: Sequence[Part], painter: Painter, wanted: float
) -> Box:
    """The middle above the seats, which are shared evenly among as few rows as will hold them."""
    pitch = max(panel.width for panel in panels) + _GAP
    rows = math.ceil(len(panels) / max(1, (_WIDEST + _GAP) // pitch))
    columns = math.ceil(len(panels) / rows)
    width = max(columns * pitch - _GAP, wanted, _SEAT_ROOM)
    centre = Panel(spread(middle, painter, width - 2 * _PAD))
    lines = [centre.drawn(width)] if centre.body.svg else []
    for first in range(0, len(panels), columns):
        row = panels[first : first + columns]
        size = (width + _GAP) / columns - _GAP, max(panel.height for panel in row)
        lines.append(beside([panel.drawn(*size) for panel in row], _GAP))
    return above(lines, _GAP, 0.5)


def _names(view: ShownView, given: Sequence[str]) -> Sequence[str]:
    return given or [Message("seat {seat}", seat=seat) for seat in range(view.game.players)]


def _ending(view: ShownView, names: Sequence[str]) -> list[str]:
    """Who won, unless the status says so, and why the game ended."""
    if not view.is_over:
        return []
    who = "" if view.game.objective.has_teams else verdict(view, _names(view, names))
    return [text for text in (who, ending_note(view), tie_break_note(view)) if text]


def _status(view: ShownView, given: Sequence[str]) -> str:
    names = _names(view, given)
    if view.is_over:
        return verdict(view, names) if view.game.objective.has_teams else Message("Game over")
    if view.question:
        return awaited(view, names)
    if view.turn is None:
        return Message("Chance is due")
    return Message("{name} to move", name=given[view.turn] if given else seat_name(view.turn))


def _heading(view: ShownView, shared: Sequence[Part], painter: Painter, width: float) -> Box:
    """The game's name with the table's counters and badges, and its notes beneath."""
    room, tr, names = width - 8, painter.tr, painter.names
    title = line(tr(game_title(view.game)), 20, PAPER, bold=True, room=room)
    things = [Box(title.width, 32, title.around(title.width / 2, 16))]
    status = tr(_status(view, names)).rstrip(".")
    asked = view.question.prompt if view.question and not view.waiting else ""
    if view.turn is None:
        things.append(plaque(line(status, 12, bold=True, room=room - 16), boxes.GOLD, 26))
    of_question = [status, tr(with_names(own_choice(view) or asked, names))]
    for text in filter(None, of_question) if view.question else ():
        things.append(plaque(line(text, 12, PAPER, room=room - 30), boxes.FELT_LIGHT, 26))
    for part in shared:
        if isinstance(part, Counter):
            value = count(part, painter, 15, PAPER)
            label = line(part.label and f"{part.label}:", 12, PAPER, room=room - value.width - 30)
            things.append(plaque(beside([label, value], 6), boxes.FELT_LIGHT, 26))
    for phrase in map(tr, standings(view, names)):
        things.append(plaque(line(phrase, 12, PAPER, room=room - 16), boxes.FELT_LIGHT, 26))
    things += _badges(shared, painter, 32)
    texts = [part.text for part in shared if isinstance(part, Note) and _is_in_heading(part)]
    texts += map(tr, _ending(view, names))
    notes = [paragraph(text, 13, PAPER, room) for text in texts]
    heading = above([flow(things, room, _GAP, 0.5), *notes], 4)
    return heading._replace(svg=heading.at(4, 0))
