"""The parts of a scene other than boards: tiles, cards, piles, counters and notes."""

from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from boardkit._components.shape import HexShape
from boardkit._presentation.cards import overlaps, pips_of
from boardkit._presentation.contents import items_in, looks_by_square, lying_flat, spells_id
from boardkit._textart.cards import card_corner, draw_die, draw_fan
from boardkit._textart.edges import draw_loose_tile
from boardkit._textart.pen import FOCUS, MARKED, Pen
from boardkit._textart.text import Block, beside
from boardkit.scene import Counter, Item, Note, Part, Row, Stack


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
