"""A whole scene, laid out to a width."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

import attrs
from rich.console import Console
from rich.text import Text

from boardkit._components.edges import EdgedGrid
from boardkit._display.contents import (
    drawn_parts,
    in_groups,
    items_in,
    last_places,
    parts_at,
    seats_out,
)
from boardkit._display.geometry import GraphGeometry, geometry_of
from boardkit._display.looks import seat_name
from boardkit._display.shown import ShownView
from boardkit._display.status import (
    RESIGNED,
    ending_note,
    is_awaited,
    own_choice,
    progress,
    shows_seats_scores,
    standings,
    verdict,
)
from boardkit._display.text.boards import draw_board
from boardkit._display.text.edged import edges_key
from boardkit._display.text.faces import card_in_full
from boardkit._display.text.graphs import list_places
from boardkit._display.text.parts import draw_part
from boardkit._display.text.pen import (
    Block,
    Pen,
    Scale,
    beside,
    flow,
    in_strips,
    width_of,
    wrapped,
)
from boardkit._display.text.pieces import (
    has_kind_and_owner,
    is_told_by_case,
    owned_symbol,
    with_plain_edges,
)
from boardkit._support.message import Message
from boardkit.scene import (
    Board,
    Counter,
    Note,
    Part,
    Piece,
    Row,
    Stack,
    Tokens,
    seat_look,
    seat_of_look,
)

_LEAST_SIDE = 28  # the columns that are worth using beside a shared board
_LEAST_STRIP = 54  # and beside a seat's name, if its things take several lines


def draw_table(pen: Pen, view: ShownView, names: Sequence[str], width: int) -> Block:
    latest = {board.id: last_places(view, board) for board in _boards(view)}
    pen = attrs.evolve(pen, names=names, latest=latest)
    shared = parts_at(view, None)
    heading = [[pen.name(view.game.name, "bold")]]
    heading += _blocks(pen, [part for part in shared if _is_heading(part)])
    heading += [[pen.text(phrase)] for phrase in standings(view)]
    boards = flow((_board(pen, part, width) for part in shared if isinstance(part, Board)), width)
    side = width - width_of(boards) - 3
    has_side = bool(boards) and side >= _LEAST_SIDE
    room = side if has_side else width
    loose = [part for part in shared if not (isinstance(part, Board | Note) or _is_heading(part))]
    dice = [p for p in loose if not p.group and any(item.is_die for item in items_in(p))]
    rest = flow(_blocks(pen, dice), room, 1)  # they are tall, so nothing goes beside them
    rest += flow(_grouped(pen, [part for part in loose if part not in dice], room), room, 1)
    # An empty row keeps its line, so that the table doesn't jump as things come and go.
    rest = rest or [Text()] * bool(loose)
    rest += _seats(pen, view, names, room)
    notes = [line for (line,) in _blocks(pen, [p for p in shared if isinstance(p, Note)])]
    notes += [pen.text(choice, "bold")] if (choice := own_choice(view)) else []
    body = beside([boards, rest], 3) if has_side else boards + rest
    return flow(heading, width, 3) + body + wrapped(pen.console, notes, width)


def _is_heading(part: Part) -> bool:
    return isinstance(part, Counter) and not part.group


def draw_legend(pen: Pen, view: ShownView, width: int) -> Block:
    return draw_symbols(pen, view, width) + draw_cards(pen, view, width)


def draw_symbols(pen: Pen, view: ShownView, width: int) -> Block:
    """What each symbol on the table stands for. Seats' own stand beside their names."""
    used = [name for name in _symbols(view) if seat_of_look(name) is None]
    symbols = {name: pen.chip(name, pen.symbol(name)) for name in used}
    for look in sorted({piece.look for piece in _owned_kinds(view)}):
        symbols[look] = pen.text(pen.symbol(look), "bold")
        if is_told_by_case(pen, look):
            chips = [pen.chip(seat_look(seat), owned_symbol(pen, look, seat)) for seat in (0, 1)]
            symbols[look] = Text().join(chips)
    lines = flow(([text + " " + pen.name(name, "dim")] for name, text in symbols.items()), width)
    boards = [part for part in drawn_parts(view) if isinstance(part, Board)]
    keys = dict.fromkeys(line for board in boards for line in edges_key(board))
    return lines + wrapped(pen.console, [pen.text(key, "dim") for key in keys], width)


def draw_cards(pen: Pen, view: ShownView, width: int) -> Block:
    """All that is printed on each different card in sight."""
    items = {item.face: item for part in drawn_parts(view) for item in items_in(part) if item.face}
    return wrapped(pen.console, [card_in_full(pen, item) for item in items.values()], width)


def _boards(view: ShownView) -> list[Board]:
    return [with_plain_edges(part) for part in drawn_parts(view) if isinstance(part, Board)]


def _owned_kinds(view: ShownView) -> list[Piece]:
    return [piece for board in _boards(view) for piece in board.pieces if has_kind_and_owner(piece)]


def _symbols(view: ShownView) -> list[str]:
    looks, icons, printed = [], [], []
    for board in _boards(view):
        looks += [p.look for p in board.pieces if not (p.printed or has_kind_and_owner(p))]
        printed += [piece.printed for piece in board.pieces if piece.printed]
        icons += [piece.icon for piece in board.pieces]
    for part in drawn_parts(view):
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


def _grouped(pen: Pen, parts: Sequence[Part], width: int, **how: bool) -> list[Block]:
    """As blocks, with one for each group or market, so that nothing else comes into its lines."""
    blocks = []
    for members in in_groups(parts):
        some, first = _blocks(pen, members, **how), members[0]
        has_piles = any(item.count is not None for item in items_in(first))
        is_whole = first.group or has_piles or isinstance(first, Tokens)
        blocks += [flow(some, width, 1)] if is_whole else some
    return blocks


def _board(pen: Pen, board: Board, width: int) -> Block:
    drawn = draw_board(pen, board)
    if pen.scale.narrow and width_of(drawn) > width:
        geometry = geometry_of(board.grid)
        is_edged = isinstance(board.grid, EdgedGrid)
        if isinstance(geometry, GraphGeometry) and not (geometry.axes or is_edged):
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
    used, kinds = _symbols(view), _owned_kinds(view)
    titles = [
        _title(pen, view, seat, name, _seat_symbols(pen, seat, used, kinds))
        for seat, name in enumerate(names)
    ]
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
        room = width - title.cell_len - 2
        if room >= _LEAST_STRIP:
            lines += beside([first, flow(_grouped(pen, parts, room, boxed=boxed), room)])
        else:
            lines += flow([first, *_grouped(pen, parts, width, boxed=boxed)], width)
    return lines


def _seat_symbols(pen: Pen, seat: int, used: list[str], kinds: list[Piece]) -> str:
    """What tells a seat's pieces from the others': its symbol, or the case of their letters."""
    by_case = {is_told_by_case(pen, piece.look) for piece in kinds}
    has_symbol = seat_look(seat) in used or False in by_case
    letters = "a-z" if seat else "A-Z"
    return " ".join([pen.symbol(seat_look(seat))] * has_symbol + [letters] * (True in by_case))


def _title(pen: Pen, view: ShownView, seat: int, name: str, symbols: str) -> Text:
    has_turn = is_awaited(view, seat)
    title = Text("> " if has_turn else "  ")
    if symbols:
        title += pen.chip(seat_look(seat), symbols) + " "
    score = view.scores[seat]
    title += pen.text(name, "bold" if has_turn else "")
    # Translators: a player who is out of the game.
    state = Message("out") if seat in seats_out(view) else progress(view, seat)
    state = RESIGNED if seat in view.resigned else state
    shown_score = points(score) if pen.scale.square > 1 else score
    words = Message.joined([shown_score if shows_seats_scores(view) else "", state], ", ")
    return title + ": " + pen.text(words) if words else title


def points(score: float) -> str:
    if not isinstance(score, int):
        # Translators: for a score that is not a whole number, as in "7.5 points".
        return Message("{score} points", score=score)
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
    small = _grouped(pen, [part for part in parts if not _has_tiles(part)], room)
    tiles = flow(_blocks(pen, [p for p in parts if _has_tiles(p)], brief=brief), room, 1)
    heading = flow([[title], *small], room, 1)
    # What overflows the title goes underneath, so that boards stay level with each other.
    return heading[:1] + boards + heading[1:] + tiles


# A table for a narrow screen without colour.

_SCALES = (
    Scale(1, False, 1, True, narrow=True),
    Scale(1, False, 1, True, narrow=True, rivals=False),
)


def ever_smaller(view: ShownView, names: Sequence[str] | None, width: int) -> Iterator[list[str]]:
    """The lines of one picture after another, each with less in it than the last."""
    # Not the real console, so that the text is the same wherever it is made.
    console = Console(file=io.StringIO(), color_system=None, width=width)
    names = [name or seat_name(n) for n, name in enumerate(names or [""] * view.game.players)]
    for scale in _SCALES:
        pen = Pen(console, view.game, scale, lang=view.lang)
        lines = draw_table(pen, view, names, width) + draw_legend(pen, view, width)
        lines += map(pen.text, [ending_note(view), verdict(view, names)] if view.is_over else [])
        plain = (line.plain.rstrip() for line in wrapped(console, lines, width))
        yield [line for line in plain if line]
