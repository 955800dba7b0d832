"""The parts of a scene other than boards, drawn in characters."""

from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from boardkit._components.shape import HexShape
from boardkit._display.contents import (
    items_in,
    looks_by_square,
    lying_flat,
    spells_id,
)
from boardkit._display.looks import WHITE, on_paper
from boardkit._display.pictures import overlaps, pips_of
from boardkit._display.text.edge_faces import draw_loose_tile
from boardkit._display.text.faces import card_title
from boardkit._display.text.pen import (
    FOCUS,
    MARKED,
    Block,
    Pen,
    beside,
    centred,
)
from boardkit._support.message import Message
from boardkit._support.text import fold
from boardkit.scene import (
    Counter,
    Item,
    Note,
    Part,
    Row,
    Stack,
    Tokens,
)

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
        face = _with_count_and_marks(pen, item, face)
        face += pen.text(pen.pointer.mark_on(row.id, position), MARKED)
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


# Tiles, cards, piles, resources, counters and notes.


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
    if isinstance(part, Tokens):
        return [_lowered(each, boxed) for each in [label] * bool(label) + _tokens(pen, part)]
    if isinstance(part, Counter):
        words = [label] if part.label else [] if part.look else [pen.name(part.id, "dim")]
        words += [pen.chip(part.look, pen.word(part.look))] if part.look else []
        if part.label and part.look and fold(label.plain).startswith(fold(pen.word(part.look))):
            words = [pen.chip(part.look, label.plain)]  # "Coins", and not "Coins coin"
        return [_lowered(Text(" ").join(words) + ": " + pen.text(part.value, "bold"), boxed)]
    if isinstance(part, Note) and part.text:
        return [_lowered(pen.text(part.text), boxed)]
    return []


def _tokens(pen: Pen, part: Tokens) -> list[Text]:
    found = []
    for position, (kind, count) in enumerate(part.counts):
        cursor = pen.text(">" * pen.pointer.is_on(part.id, kind, position), FOCUS)
        mark = pen.text(pen.pointer.mark_on(part.id, position), MARKED)
        found.append(cursor + pen.text(f"{pen.word(kind)}:{count}", pen.fill(kind)) + mark)
    hidden = Message.plural("{n} hidden", "{n} hidden", part.hidden)
    return found + [pen.text(hidden)] * bool(part.hidden)


def _with_count_and_marks(pen: Pen, item: Item, face: Text) -> Text:
    """As in ``10x Forge``, or ``3R {RY 345}`` with marks that are looks and marks that are text."""
    if item.count is not None:
        face = pen.text(f"{item.count}{pen.times} ", "bold" if item.count else "dim") + face
    looks = [mark for mark in item.marks if pen.looks.is_declared(mark)]
    symbols = Text().join(pen.text(pen.symbol(look), pen.fill(look)) for look in looks)
    marks = [symbols] * bool(looks) + [pen.text(mark) for mark in item.marks if mark not in looks]
    return face + " {" + Text(" ").join(marks) + "}" if marks else face


def _lowered(line: Text, boxed: bool) -> Block:
    return [Text(), line] if boxed else [line]


def _item(pen: Pen, part: Part, position: int, boxed: bool, brief: bool) -> Block:
    item = items_in(part)[position]
    chosen = pen.pointer.is_on(part.id, item.id, position)
    mark = pen.text(pen.pointer.mark_on(part.id, position), MARKED)
    if item.shape:
        name = pen.text(">", FOCUS) + pen.name(item.id, FOCUS) if chosen else pen.name(item.id)
        name = _with_count_and_marks(pen, item, name) + mark
        if brief and not chosen:
            return [name]
        icon = f" {pen.symbol(item.icon)}" if item.icon else ""
        # The cursor's mark takes a spare column, so that moving it shifts nothing.
        return [name + pen.text(icon + " " * (not chosen), "bold"), *_shape(pen, item)]
    if item.is_die and pen.scale.ruled and not (boxed or item.marks or item.count is not None):
        return draw_die(pen, item, chosen, mark)
    # A cost matters while a card is in the middle, where it can be bought.
    face = card_title(pen, item, with_cost=part.seat is None) if item.face else _face(pen, item)
    face = _with_count_and_marks(pen, item, face) + mark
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
        look = pen.looks.of_tile(item.id, faces[cell])[0]
        return pen.text(set_cell_size(words, width), pen.fill(look))

    rows = [Text().join(square((x, y)) for x in range(shape.width)) for y in range(shape.height)]
    spare = min(x * width + indents[y] for x, y in shape.cells)
    return [(Text(" " * indent) + row)[spare:] for indent, row in zip(indents, rows, strict=True)]
