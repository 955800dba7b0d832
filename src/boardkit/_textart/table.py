"""A whole scene, laid out to a width."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from boardkit._message import Message
from boardkit._presentation.awaited import is_awaited, own_choice, progress
from boardkit._presentation.contents import drawn_parts, items_in, parts_at, seats_out
from boardkit._presentation.geometry import GraphGeometry, geometry_of
from boardkit._presentation.looks import seat_look
from boardkit._presentation.results import RESIGNED, standings
from boardkit._presentation.shown import ShownView
from boardkit._textart.boards import draw_board
from boardkit._textart.graphs import list_places
from boardkit._textart.parts import draw_part
from boardkit._textart.pen import Pen
from boardkit._textart.text import Block, beside, flow, in_strips, width_of, wrapped
from boardkit.scene import Board, Counter, Note, Part, Row, Stack

_LEAST_SIDE = 28  # the columns that are worth using beside a shared board


def draw_table(pen: Pen, view: ShownView, names: Sequence[str], width: int) -> Block:
    shared = parts_at(view, None)
    heading = [[pen.name(view.game.name, "bold")]]
    heading += _blocks(pen, [part for part in shared if isinstance(part, Counter)])
    heading += [[pen.text(phrase)] for phrase in standings(view)]
    boards = flow((_board(pen, part, width) for part in shared if isinstance(part, Board)), width)
    side = width - width_of(boards) - 3
    has_side = bool(boards) and side >= _LEAST_SIDE
    room = side if has_side else width
    loose = [part for part in shared if isinstance(part, Row | Stack)]
    dice = [part for part in loose if any(item.is_die for item in items_in(part))]
    rest = flow(_blocks(pen, dice), room, 1)  # they are tall, so nothing goes beside them
    rest += flow(_blocks(pen, [part for part in loose if part not in dice]), room, 1)
    # An empty row keeps its line, so that the table doesn't jump as things come and go.
    rest = rest or [Text()] * bool(loose)
    rest += _seats(pen, view, names, room)
    notes = [line for (line,) in _blocks(pen, [p for p in shared if isinstance(p, Note)])]
    notes += [pen.text(choice, "bold")] if (choice := own_choice(view)) else []
    body = beside([boards, rest], 3) if has_side else boards + rest
    return flow(heading, width, 3) + body + wrapped(pen.console, notes, width)


def draw_legend(pen: Pen, view: ShownView, width: int) -> Block:
    """What each symbol on the table stands for. Seats' own stand beside their names."""
    used = [name for name in _symbols(view) if not name.startswith("seat-")]
    return flow(([pen.chip(n, pen.symbol(n)) + " " + pen.name(n, "dim")] for n in used), width)


def _symbols(view: ShownView) -> list[str]:
    looks, icons, printed = [], [], []
    for part in drawn_parts(view):
        if isinstance(part, Board):
            looks += [piece.look for piece in part.pieces if not piece.printed]
            printed += [piece.printed for piece in part.pieces if piece.printed]
            icons += [piece.icon for piece in part.pieces]
        tiles = [item for item in items_in(part) if item.shape]
        looks += [look for tile in tiles for look in tile.looks]
        icons += [tile.icon for tile in tiles]
        printed += [tile.printed for tile in tiles if tile.printed]
    for face in (face for tile in printed for face in (*tile.faces, *tile.edges)):
        looks.append(face.name)
        icons += face.icons
    return [*dict.fromkeys(filter(None, sorted(looks) + sorted(icons)))]


def _blocks(pen: Pen, parts: Sequence[Part], **how: bool) -> list[Block]:
    return [block for part in parts for block in draw_part(pen, part, **how)]


def _board(pen: Pen, board: Board, width: int) -> Block:
    drawn = draw_board(pen, board)
    if pen.scale.narrow and width_of(drawn) > width:
        geometry = geometry_of(board.grid)
        if isinstance(geometry, GraphGeometry) and not geometry.axes:
            drawn = list_places(pen, board, geometry)  # cutting would part places from names
        else:
            drawn = in_strips(drawn, width)
    return [pen.text(board.label, "dim")] * bool(board.label) + drawn


def _has_tiles(part: Part) -> bool:
    return isinstance(part, Row) and any(item.shape for item in part.items)


def _may_hold_cards(part: Part) -> bool:
    only_tokens = isinstance(part, Row) and part.items and all(item.token for item in part.items)
    return isinstance(part, Row | Stack) and not only_tokens


def _seats(pen: Pen, view: ShownView, names: Sequence[str], width: int) -> Block:
    used = _symbols(view)
    titles = [_title(pen, view, seat, name, used) for seat, name in enumerate(names)]
    owned = [parts_at(view, n) * (pen.scale.rivals or n == view.seat) for n in range(len(names))]
    if any(isinstance(part, Board) or _has_tiles(part) for parts in owned for part in parts):
        panels = [
            _panel(pen, title, parts, width, pen.scale.brief and seat != view.seat)
            for seat, (title, parts) in enumerate(zip(titles, owned, strict=True))
        ]
        return flow(panels, width, 2 if pen.scale.square > 1 else 1)
    if pen.scale.narrow:
        strips = zip(titles, owned, strict=True)
        return [line for title, parts in strips for line in _narrow(pen, title, parts, width)]
    # Seats with only small things get a strip each, of a height that cards don't change.
    boxed = pen.scale.ruled and any(_may_hold_cards(p) for own in owned for p in own)
    longest = Message.joined([points(100), progress(view, (*view.waiting, -1)[0])], ", ")
    widest = width_of([pen.text(name) + "> : " + pen.text(longest) for name in names] + titles)
    lines = []
    for title, parts in zip(titles, owned, strict=True):
        title.pad_right(min(widest, width) - title.cell_len)
        first = [Text(), title, Text()] if boxed else [title]
        lines += flow([first, *_blocks(pen, parts, boxed=boxed)], width)
    return lines


def _title(pen: Pen, view: ShownView, seat: int, name: str, used: list[str]) -> Text:
    has_turn = is_awaited(view, seat)
    title = Text("> " if has_turn else "  ")
    if (look := seat_look(seat)) in used:
        title += pen.chip(look, pen.symbol(look)) + " "
    score = view.scores[seat]
    title += pen.text(name, "bold" if has_turn else "")
    # Translators: a player who is out of the game.
    state = Message("out") if seat in seats_out(view) else progress(view, seat)
    state = RESIGNED if seat in view.resigned else state
    words = [points(score) if pen.scale.square > 1 else score, state]
    return title + ": " + pen.text(Message.joined(words, ", "))


def points(score: int) -> str:
    return Message.plural("{score} point", "{score} points", abs(score), score=score)


def _narrow(pen: Pen, title: Text, parts: list[Part], width: int) -> Block:
    """A seat on one line if it fits, or else with its things indented under it."""
    blocks = _blocks(pen, parts)
    if len(line := flow([[title], *blocks], width)) == 1:
        return line
    return [title, *(Text("    ") + each for each in flow(blocks, width - 4, 1))]


def _panel(pen: Pen, title: Text, parts: list[Part], width: int, brief: bool) -> Block:
    boards = flow((_board(pen, part, width) for part in parts if isinstance(part, Board)), width)
    room = width_of(boards) or width
    small = _blocks(pen, [part for part in parts if not _has_tiles(part)])
    tiles = flow(_blocks(pen, [p for p in parts if _has_tiles(p)], brief=brief), room, 1)
    heading = flow([[title], *small], room, 1)
    # What overflows the title goes underneath, so that boards stay level with each other.
    return heading[:1] + boards + heading[1:] + tiles
