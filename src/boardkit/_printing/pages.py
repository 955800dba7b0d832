"""Lays cutouts out on pages, with their backs, cut marks and a ruler. Lengths are millimetres."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from boardkit import Message, SetupError
from boardkit._display.svg.boxes import FAINT_INK, Box, Painter, line, tag
from boardkit._printing.cutouts import Cutout, Sizes
from boardkit._support.text import quote

# Margins that a home printer leaves alone, with room for cut marks, and at the foot for the ruler.
_SIDE, _TOP, _FOOT = 9, 11, 18
_GAP = 3  # between things that are cut round their own outlines
_BLEED = 1.5  # of the cards' backs, for a printer whose two sides don't quite agree
_RULER = 100


class Placed(NamedTuple):
    x: float
    y: float
    cutout: Cutout


class Page(NamedTuple):
    """One sheet of paper."""

    caption: str
    placed: Sequence[Placed]

    @property
    def has_back(self) -> bool:
        return any(each.cutout.back for each in self.placed)


def lay_out(cutouts: Sequence[Cutout], sizes: Sizes) -> list[Page]:
    boards, tiles, cards, tokens = (
        [each for each in cutouts if each.kind == kind]
        for kind in ("board", "tile", "card", "token")
    )
    pages: list[Page] = []
    whole = [each for each in boards if _fits(each.front, sizes)]
    for board in (each for each in boards if each not in whole):
        pages += _in_parts(board, sizes)
    pages += _on_shelves(Message("Boards"), whole, sizes, 4 * _GAP)
    pages += _on_shelves(Message("Tiles"), tiles, sizes, _GAP)
    pages += _on_shelves(Message("Cards"), cards, sizes, 0)
    return pages + _on_shelves(Message("Tokens"), tokens, sizes, _GAP)


def _room(sizes: Sizes) -> tuple[float, float]:
    return sizes.paper[0] - 2 * _SIDE, sizes.paper[1] - _TOP - _FOOT


def _fits(box: Box, sizes: Sizes) -> bool:
    width, height = _room(sizes)
    return box.width <= width and box.height <= height


def _on_shelves(caption: str, cutouts: Sequence[Cutout], sizes: Sizes, gap: float) -> list[Page]:
    """In rows, the tallest first, on as many pages as it takes."""
    width, height = _room(sizes)
    pages: list[list[Placed]] = []
    x, y, shelf = math.inf, math.inf, 0.0
    for cutout in sorted(cutouts, key=lambda each: -round(each.front.height)):
        if not _fits(cutout.front, sizes):
            raise SetupError(
                f"{quote(cutout.name)} would be larger than the page. "
                f"Give a smaller {'--card' if cutout.kind == 'card' else '--square'}."
            )
        if x + cutout.front.width > width:
            x, y, shelf = 0, y + shelf + gap, 0
        if y + cutout.front.height > height:
            x, y, shelf = 0, 0, 0
            pages.append([])
        pages[-1].append(Placed(x, y, cutout))
        x, shelf = x + cutout.front.width + gap, max(shelf, cutout.front.height)
    right = max((p.x + p.cutout.front.width for page in pages for p in page), default=0)
    left = (sizes.paper[0] - right) / 2
    return [Page(caption, [Placed(x + left, y + _TOP, c) for x, y, c in page]) for page in pages]


def _in_parts(board: Cutout, sizes: Sizes) -> Iterator[Page]:
    """Equal parts, to be trimmed at their marks and joined edge to edge."""
    (most_across, most_down), drawn = _room(sizes), board.front
    columns, rows = math.ceil(drawn.width / most_across), math.ceil(drawn.height / most_down)
    width, height = drawn.width / columns, drawn.height / rows
    for row, column in product(range(rows), range(columns)):
        window = f"{column * width:g} {row * height:g} {width:g} {height:g}"
        part = tag("svg", drawn.svg, width=f"{width:g}", height=f"{height:g}", viewBox=window)
        caption = Message(
            "Board: row {row} of {rows}, column {column} of {columns}",
            row=row + 1,
            rows=rows,
            column=column + 1,
            columns=columns,
        )
        cutout = board._replace(front=Box(width, height, part))
        yield Page(caption, [Placed((sizes.paper[0] - width) / 2, _TOP, cutout)])


def front_of(page: Page, painter: Painter, sizes: Sizes) -> Box:
    svg = [cutout.front.at(x, y) for x, y, cutout in page.placed]
    return Box(*sizes.paper, "".join(svg) + _cut_marks(page) + _foot(page.caption, painter, sizes))


def back_of(page: Page, painter: Painter, sizes: Sizes) -> Box:
    """As it lies when the sheet is turned over on its long edge."""
    bleeds, backs = [], []
    for x, y, cutout in page.placed:
        if back := cutout.back:
            left = sizes.paper[0] - x - back.width
            backs.append(back.at(left, y))
            if cutout.kind == "card":
                larger = back.scaled(1 + 2 * _BLEED / back.width)
                bleeds.append(larger.around(left + back.width / 2, y + back.height / 2))
    caption = Message("Backs") if backs else Message("This side is blank.")
    return Box(*sizes.paper, "".join(bleeds + backs) + _foot(caption, painter, sizes))


def _cut_marks(page: Page) -> str:
    """Short lines that point along each straight cut: round the block of cards, or each board."""
    strokes = []
    cards = [each for each in page.placed if each.cutout.kind == "card"]
    for block in [cards, *([each] for each in page.placed if each.cutout.kind == "board")]:
        xs = sorted({round(x + n * c.front.width, 2) for x, _, c in block for n in (0, 1)})
        ys = sorted({round(y + n * c.front.height, 2) for _, y, c in block for n in (0, 1)})
        strokes += [f"M{x} {ys[0] - 1.5:g}v-3.5M{x} {ys[-1] + 1.5:g}v3.5" for x in xs]
        strokes += [f"M{xs[0] - 1.5:g} {y}h-3.5M{xs[-1] + 1.5:g} {y}h3.5" for y in ys]
    return tag("path", d="".join(strokes), stroke="#000000", stroke_width=0.2) if strokes else ""


def _foot(caption: str, painter: Painter, sizes: Sizes) -> str:
    y = sizes.paper[1] - 7
    ticks = "".join(
        f"M{_SIDE + n} {y:g}v{-3 if n % 10 == 0 else -2 if n % 5 == 0 else -1}"
        for n in range(_RULER + 1)
    )
    ruler = tag("path", d=f"M{_SIDE} {y:g}h{_RULER}{ticks}", stroke="#000000", stroke_width=0.2)
    # Text is laid out at a screen's sizes, and then made smaller.
    length = line(f"{_RULER} mm", 12, FAINT_INK).scaled(0.25)
    room = sizes.paper[0] - 2 * _SIDE - _RULER - length.width - 6
    words = line(painter.tr(caption), 12, FAINT_INK, room=room / 0.25).scaled(0.25)
    at_the_right = words.at(sizes.paper[0] - _SIDE - words.width, y - 3.2)
    return ruler + length.at(_SIDE + _RULER + 2, y - 3.2) + at_the_right
