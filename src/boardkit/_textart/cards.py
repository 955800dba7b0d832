"""Hands of cards, and dice."""

from __future__ import annotations

from rich.text import Text

from boardkit._presentation.cards import pips_of
from boardkit._presentation.looks import WHITE, on_paper
from boardkit._textart.pen import FOCUS, MARKED, Pen, centred
from boardkit._textart.text import Block
from boardkit.scene import Item, Row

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
