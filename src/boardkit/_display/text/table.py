"""The other parts of a scene, and a whole scene laid out to a width."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from boardkit._components.shape import HexShape
from boardkit._display.contents import (
    drawn_parts,
    items_in,
    looks_by_square,
    lying_flat,
    parts_at,
    seats_out,
    spells_id,
)
from boardkit._display.geometry import GraphGeometry, geometry_of
from boardkit._display.looks import WHITE, on_paper, seat_name
from boardkit._display.pictures import overlaps, pips_of
from boardkit._display.shown import ShownView
from boardkit._display.status import RESIGNED, is_awaited, own_choice, progress, standings, verdict
from boardkit._display.text.boards import draw_board, draw_loose_tile, list_places
from boardkit._display.text.pen import (
    FOCUS,
    MARKED,
    Block,
    Pen,
    Scale,
    beside,
    centred,
    flow,
    in_strips,
    width_of,
    wrapped,
)
from boardkit._support.message import Message
from boardkit.scene import Board, Counter, Item, Note, Part, Row, Stack, seat_look, seat_of_look

# Hands of cards, and dice.

_CARDS_IN_A_BLOCK = 13  # a line may break between blocks
_CARDS_IN_A_NARROW_BLOCK = 7


def card_corner(pen: Pen, item: Item) -> Text:
    """A card as it reads in a fan, such as a red ``10`` and a heart on white."""
    look = item.looks[0]
    words = item.corner + pen.symbol(look)
    return Text() + pen.text(words, f"bold {on_paper(pen.looks[look].colour)} on {WHITE}")


def draw_fan(pen: Pen, row: Row, boxed: bool) -> list[Block]:
    """Cards that each cover the right edge of the one before."""
    positions = range(len(row.items))
    is_face_up = any(item.looks for item in row.items)
    size = _CARDS_IN_A_NARROW_BLOCK if pen.scale.narrow and is_face_up else _CARDS_IN_A_BLOCK
    return [_fan(pen, row, positions[n : n + size], boxed) for n in positions[::size]]


def _fan(pen: Pen, row: Row, positions: range, boxed: bool) -> Block:
    across, side, back, *corners = list(pen.glyphs("─│░╭╮╰╯", "-|#++++"))
    top, middle, bottom = "", Text(), ""
    for position in positions:
        item = row.items[position]
        is_chosen = pen.pointer.is_on(row.id, item.id, position)
        if item.looks:
            face = card_corner(pen, item)
        else:  # backs lie so close that only the last shows
            face = pen.text(back * 2 * (position == positions[-1]), "dim")
        face += pen.text("+" * pen.pointer.has_marked(row.id, position), MARKED)
        top += corners[0] + across * face.cell_len
        middle += (pen.text(">", FOCUS) if is_chosen else Text(side)) + face
        bottom += corners[2] + across * face.cell_len
    middle += side
    return [Text(top + corners[1]), middle, Text(bottom + corners[3])] if boxed else [middle]


def draw_die(pen: Pen, item: Item, is_chosen: bool, mark: Text) -> Block:
    """A die five lines high, with its pips or else its face in words."""
    across, side, pip, *corners = list(pen.glyphs("─│●╭╮╰╯", "-|o++++"))
    if pips := pips_of(pen.looks, item):
        rows = [" ".join(pip if (x, y) in pips else " " for x in range(3)) for y in range(3)]
    else:
        rows = ["", pen.word(item.looks[0]) if item.looks else "?", ""]
    lines = [Text(side) + pen.text(centred(row, 7)) + side for row in rows]
    if is_chosen:
        lines[1] = pen.text(">", FOCUS) + lines[1][1:]
    if mark:
        lines[1] = lines[1][:-1] + mark
    edge = across * 7
    return [Text(edge.join(corners[:2])), *lines, Text(edge.join(corners[2:]))]


# The parts of a scene other than boards: tiles, cards, piles, counters and notes.


def draw_part(pen: Pen, part: Part, *, boxed: bool = False, brief: bool = False) -> list[Block]:
    """A part as blocks, between which a line may break.

    :param boxed: draw cards three lines high, with everything else on the middle line.
    :param brief: only name the tiles.
    """
    label = pen.text(part.label, "dim")
    if isinstance(part, Row):
        if overlaps(part):
            blocks = draw_fan(pen, part, boxed)
        else:
            blocks = [_item(pen, part, n, boxed, brief) for n in range(len(part.items))]
        if blocks and part.label:
            blocks[0] = beside([_lowered(label, boxed and not part.items[0].shape), blocks[0]], 1)
        return blocks
    if isinstance(part, Stack):
        count = _lowered(label + ": " * bool(label) + pen.text(f"{part.count:<2}", "bold"), boxed)
        if part.top and pen.scale.narrow:
            return [count, _item(pen, part, 0, boxed, brief)]
        return [beside([count, _item(pen, part, 0, boxed, brief)], 1) if part.top else count]
    if isinstance(part, Counter):
        words = [label] if part.label else [] if part.look else [pen.name(part.id, "dim")]
        words += [pen.chip(part.look, pen.word(part.look))] if part.look else []
        return [_lowered(Text(" ").join(words) + ": " + pen.text(part.value, "bold"), boxed)]
    if isinstance(part, Note) and part.text:
        return [_lowered(pen.text(part.text), boxed)]
    return []


def _lowered(line: Text, boxed: bool) -> Block:
    return [Text(), line] if boxed else [line]


def _item(pen: Pen, part: Part, position: int, boxed: bool, brief: bool) -> Block:
    item = items_in(part)[position]
    chosen = pen.pointer.is_on(part.id, item.id, position)
    mark = pen.text("+" * pen.pointer.has_marked(part.id, position), MARKED)
    if item.shape:
        name = pen.text(">", FOCUS) + pen.name(item.id, FOCUS) if chosen else pen.name(item.id)
        name += mark
        if brief and not chosen:
            return [name]
        icon = f" {pen.symbol(item.icon)}" if item.icon else ""
        # The cursor's mark takes a spare column, so that moving it shifts nothing.
        return [name + pen.text(icon + " " * (not chosen), "bold"), *_shape(pen, item)]
    if item.is_die and pen.scale.ruled and not boxed:
        return draw_die(pen, item, chosen, mark)
    face = _face(pen, item) + mark
    if chosen:
        face = pen.text(">", FOCUS) + face
    if item.token or not boxed:
        opening, closing = "()" if item.token else "[]"
        bare = item.token and pen.has_colour
        return _lowered(face if bare else Text(opening) + face + closing, boxed)
    across, side, *corners = list(pen.glyphs("─│╭╮╰╯", "-|++++"))
    edge = across * (face.cell_len + 2)
    middle = Text(f"{side} ") + face + f" {side}"
    return [Text(edge.join(corners[:2])), middle, Text(edge.join(corners[2:]))]


def _face(pen: Pen, item: Item) -> Text:
    if not item.looks:
        return pen.name(item.id or "?", "dim")
    if item.corner:
        return card_corner(pen, item)
    if item.is_die and pips_of(pen.looks, item):
        return pen.text(item.looks[0], "bold")
    words = [pen.chip(look, pen.word(look)) for look in item.looks]
    if item.id and not spells_id(map(pen.word, item.looks), pen.looks.name(item.id)):
        words.insert(0, pen.name(item.id, "bold"))
    if item.icon:
        words.append(pen.name(item.icon))
    return Text(" ").join(words)


def _shape(pen: Pen, item: Item) -> Block:
    assert item.shape
    if item.printed and item.printed.edges:
        return draw_loose_tile(pen, item.printed)
    shape = item.shape if item.printed else lying_flat(item.shape)
    faces = dict(zip(shape.cells, looks_by_square(item.looks, len(shape)), strict=True))
    symbols = {cell: "".join(map(pen.symbol, face)) for cell, face in faces.items()}
    if item.printed:
        symbols = {
            cell: f"{pen.face(face):2}"
            for cell, face in zip(shape.cells, item.printed.faces, strict=True)
        }
    width = max(pen.scale.shape, *map(cell_len, symbols.values()))
    indents = [0] * shape.height
    if isinstance(shape, HexShape):  # each row lies half a hexagon further right
        width += width % 2
        indents = [y * width // 2 for y in range(shape.height)]

    def square(cell: tuple[int, int]) -> Text:
        if cell not in faces:
            return Text(" " * width)
        # Without colour, only repeating the symbol shows that the square is filled.
        words = symbols[cell] if pen.has_colour else symbols[cell] * width
        return pen.text(set_cell_size(words, width), pen.fill(faces[cell][0]))

    rows = [Text().join(square((x, y)) for x in range(shape.width)) for y in range(shape.height)]
    spare = min(x * width + indents[y] for x, y in shape.cells)
    return [(Text(" " * indent) + row)[spare:] for indent, row in zip(indents, rows, strict=True)]


# A whole scene, laid out to a width.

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
    used = [name for name in _symbols(view) if seat_of_look(name) is None]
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
        lines += [pen.text(verdict(view, names))] if view.is_over else []
        plain = (line.plain.rstrip() for line in wrapped(console, lines, width))
        yield [line for line in plain if line]
