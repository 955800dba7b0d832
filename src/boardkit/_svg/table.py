"""Lays out the table: a heading, the middle, and a panel for each seat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from boardkit._engine.states import resigned_seats
from boardkit._language import translator
from boardkit._message import Message
from boardkit._presentation.awaited import awaited, is_awaited, own_choice, progress
from boardkit._presentation.contents import parts_at, seats_out
from boardkit._presentation.lettering import clean
from boardkit._presentation.looks import seat_look
from boardkit._presentation.names import game_title, seat_name
from boardkit._presentation.results import RESIGNED, standings, tie_break_note, verdict
from boardkit._svg import colours
from boardkit._svg.boxes import NOTHING, Box, above, apart, beside, flow, plaque, tag
from boardkit._svg.lettering import FONT, line, paragraph
from boardkit._svg.painter import Painter
from boardkit._svg.parts import count, draw_part
from boardkit.scene import Board, Counter, Note, Part, Row

if TYPE_CHECKING:
    from boardkit._presentation.shown import ShownView

_WIDEST = 1220  # unless a single part needs more
_MIDDLE_ROOM = 760
_SEAT_ROOM = 400
_GAP = 10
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
    fill: str = colours.PAPER
    is_lit: bool = False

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
        lit = {"stroke": colours.GOLD, "stroke_width": "4"} if self.is_lit else {}
        paper = tag("rect", "", width=width, height=height, rx=10, fill=self.fill, **lit)
        inside = self._inside(width)
        return Box(width, height, paper + inside.at((width - inside.width) / 2, _PAD))


def draw(view: ShownView) -> str:
    """A view as an SVG document."""
    painter = Painter(view.game.looks, translator(view.game, view.lang))
    seats = range(view.game.players)
    shared = parts_at(view, None)
    middle = [part for part in shared if not _is_in_heading(part)]
    own = [parts_at(view, seat) for seat in seats]
    bodies = [_belongings(parts, painter) for parts in own]
    centre = Panel(spread(middle, painter, _MIDDLE_ROOM))
    panels = [_seat(view, seat, own[seat], bodies[seat], painter) for seat in seats]

    width = max(panel.width for panel in panels)
    has_board = any(isinstance(part, Board) for part in middle)
    column = above([panel.drawn(width) for panel in panels], _GAP)
    if has_board and centre.width + width < _WIDEST and column.height < centre.height * 1.5:
        table = beside([centre.drawn(centre.width, column.height), column], _GAP, 0)
    else:
        table = _in_rows(panels, middle, painter, centre.width)
    heading = _heading(view, shared, painter, table.width)
    scores = ", ".join(map(str, view.scores))
    status = painter.tr(_status(view)).rstrip(".")
    described = Message(
        "{game}. {status}. Scores: {scores}.",
        game=game_title(view.game),
        status=status,
        scores=scores,
    )
    return document(above([heading, table], _GAP), painter, painter.tr(described))


def document(content: Box, painter: Painter, described: str) -> str:
    """A box on the felt. It has no style sheet, which would reach the rest of a page."""
    width, height = math.ceil(content.width) + 2 * _PAD, math.ceil(content.height) + 2 * _PAD
    felt = tag("rect", width=width, height=height, rx=16, fill=colours.FELT)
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
    return flow([draw_part(part, painter, room) for part in parts], room, 20)


def _belongings(parts: Sequence[Part], painter: Painter) -> Box:
    """A seat's parts. Its notes go beneath, so that nothing shifts when their text changes."""
    notes = [part for part in parts if isinstance(part, Note) and not part.label]
    things = [part for part in parts if part not in notes and not _is_badge(part)]
    lines = above([draw_part(note, painter, _SEAT_ROOM) for note in notes], 2)
    return above([spread(things, painter, _SEAT_ROOM), lines], 10)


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
    is_lit = seat in view.winners or is_awaited(view, seat)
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
    look = seat_look(seat)
    called = Message("{name} (you)", name=seat_name(seat)) if seat == view.seat else seat_name(seat)
    name = [
        painter.token(look, 24) if look in painter.stamped else NOTHING,
        line(tr(called), 15, bold=True),
        *_badges(parts, painter, 25),
    ]
    # Room is kept for the state, so that the picture holds still from move to move.
    usual = [_state(tr(word), True).width for word in (_WINNER, _TO_MOVE, _OUT)]
    room = max(66, 6 + state.width, 6 + max(usual))
    named = beside([*name, state], 6)._replace(width=beside(name, 6).width + room)
    score = line(str(view.scores[seat]), 20, bold=True)
    fill = colours.PAPER_OUT if is_out and not is_lit else colours.PAPER
    return Panel(body, named, score, fill, is_lit)


def _state(word: str, is_lit: bool) -> Box:
    ink, fill = (colours.INK, colours.GOLD) if is_lit else (colours.PAPER, colours.FAINT_INK)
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


def _status(view: ShownView) -> str:
    names = [Message("seat {seat}", seat=seat) for seat in range(view.game.players)]
    if view.is_over:
        return verdict(view, names) if view.game.objective.has_teams else Message("Game over")
    if view.question:
        return awaited(view, names)
    if view.turn is None:
        return Message("Chance is due")
    return Message("{name} to move", name=seat_name(view.turn))


def _heading(view: ShownView, shared: Sequence[Part], painter: Painter, width: float) -> Box:
    """The game's name with the table's counters and badges, and its notes beneath."""
    room, tr = width - 8, painter.tr
    title = line(tr(game_title(view.game)), 20, colours.PAPER, bold=True, room=room)
    things = [Box(title.width, 32, title.around(title.width / 2, 16))]
    status = tr(_status(view)).rstrip(".")
    asked = view.question.prompt if view.question and not view.waiting else ""
    if view.turn is None:
        things.append(plaque(line(status, 12, bold=True, room=room - 16), colours.GOLD, 26))
    for text in filter(None, [status, tr(own_choice(view) or asked)] if view.question else []):
        things.append(plaque(line(text, 12, colours.PAPER, room=room - 30), colours.FELT_LIGHT, 26))
    for part in shared:
        if isinstance(part, Counter):
            value = count(part, painter, 15, colours.PAPER)
            label = line(
                part.label and f"{part.label}:", 12, colours.PAPER, room=room - value.width - 30
            )
            things.append(plaque(beside([label, value], 6), colours.FELT_LIGHT, 26))
    for phrase in map(tr, standings(view)):
        things.append(
            plaque(line(phrase, 12, colours.PAPER, room=room - 16), colours.FELT_LIGHT, 26)
        )
    things += _badges(shared, painter, 32)
    texts = [part.text for part in shared if isinstance(part, Note) and _is_in_heading(part)]
    texts += [tr(tie_break_note(view))] if view.tie_break else []
    notes = [paragraph(text, 13, colours.PAPER, room) for text in texts]
    heading = above([flow(things, room, _GAP, 0.5), *notes], 4)
    return heading._replace(svg=heading.at(4, 0))
