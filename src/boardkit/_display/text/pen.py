"""Harmless text for any terminal, and how looks are drawn in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import attrs
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.style import Style
from rich.text import Text

from boardkit._components.shape import Face, Tile
from boardkit._display.looks import Looks, ink_on
from boardkit._display.shown import ShownGame
from boardkit._display.stages import Markable
from boardkit._match.language import Translator, translator
from boardkit._support.message import Message, with_names
from boardkit._support.text import printable

# Harmless text for any terminal, and blocks of it laid side by side.

Block: TypeAlias = list[Text]


def safe(console: Console, words: object, style: str | Style = "") -> Text:
    """Words that can't drive the terminal, and that measure as wide as it will show them."""
    encoding = console.encoding
    plain = printable(str(words).replace("\N{NO-BREAK SPACE}", " "))  # as Czech has after "v"
    plain = plain.encode(encoding, "backslashreplace").decode(encoding)
    return Text().append(plain, style)


def wrapped(console: Console, lines: Iterable[Text], width: int) -> Block:
    return [part for line in lines for part in line.wrap(console, width)]


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def beside(blocks: Sequence[Block], gap: int = 2) -> Block:
    lines = [Text() for _ in range(max(map(len, blocks), default=0))]
    left = 0
    for block in blocks:
        for line, part in zip(lines, block, strict=False):
            line.append(" " * (left - line.cell_len)).append_text(part)
        left += width_of(block) + gap
    return lines


def flow(blocks: Iterable[Block], width: int, gap: int = 2) -> Block:
    """Blocks side by side, starting a new row whenever the next would not fit."""
    lines: Block = []
    row: list[Block] = []
    used = 0
    for block in filter(None, blocks):
        if row and used + width_of(block) > width:
            lines += beside(row, gap)
            row, used = [], 0
        row.append(block)
        used += width_of(block) + gap
    return lines + beside(row, gap)


def in_strips(block: Block, width: int) -> Block:
    """A board that is too wide, cut into strips that go one under another, without its styles."""
    if width_of(block) <= width:
        return block
    # A wide character takes two columns, and the second is left empty.
    rows = [[part for c in line.plain for part in (c, "")[: cell_len(c)]] for line in block]
    found = [re.match(" *([0-9]+)", line.plain) for line in block]
    numbers = [each[1] if each else "" for each in found]  # of the rows, for each later strip
    margin = max(map(len, numbers))
    lines: Block = []
    start = 0
    while True:
        room = width - margin * bool(start)
        stop = start + room
        if stop < width_of(block):
            stop = min(range(stop, stop - room // 2, -1), key=lambda x: _words_cut(rows, x))
        for number, row in zip(numbers, rows, strict=True):
            lines.append(Text(number.rjust(margin) * bool(start) + "".join(row[start:stop])))
        if stop >= width_of(block):
            return lines
        start = stop - 1  # the strips share a column, which holds the border between them


def _words_cut(rows: Sequence[Sequence[str]], stop: int) -> list[bool]:
    """For each line from the top, whether a strip that ends before this column ends in a word."""
    return [len(row) >= stop and (row[stop - 1] or "x").isalnum() for row in rows]


# Characters that are written anywhere, in any order.


class Canvas:
    def __init__(self) -> None:
        self._written: dict[tuple[int, int], tuple[Text, int]] = {}  # each with its width

    def write(self, x: int, y: int, words: str, style: Style, focus: Style | None = None) -> None:
        """Put words at a column and line, over any single characters that are there."""
        text, width = Text(), max(1, cell_len(words))
        text.append(words or " ", style)
        if focus:
            text.stylize(focus)
        for column in range(x, x + width):
            self._written.pop((column, y), None)
        self._written[x, y] = text, width

    def block(self) -> Block:
        left, top = (min(axis) for axis in zip(*self._written, strict=True))
        lines = [Text() for _ in range(max(y for _, y in self._written) - top + 1)]
        ends = [left] * len(lines)
        for (x, y), (text, width) in sorted(self._written.items(), key=lambda entry: entry[0]):
            lines[y - top].append(" " * (x - ends[y - top])).append(text)
            ends[y - top] = x + width
        return lines


# How looks are drawn on one console, and how much room a drawing may take.

FOCUS = Style(bold=True, reverse=True)
QUIET_FOCUS = Style(bold=True)
"""These two mark what the cursor is on. A screen that is too small scrolls to it."""
MARKED = Style(bold=True, color="black", bgcolor="yellow")


class Scale(NamedTuple):
    square: int  # columns for a square of a board
    ruled: bool  # whether borders get lines of their own, or are underlines
    shape: int  # columns for a square of a tile off the board
    brief: bool  # whether other seats' loose tiles are only named
    narrow: bool = False  # whether to fold wide boards and hands, and leave out all padding
    rivals: bool = True  # whether other seats' parts are drawn, or only their scores


SCALES = (
    Scale(3, True, 2, False),
    Scale(3, True, 2, True),
    Scale(3, False, 2, False),
    Scale(2, False, 2, False),
    Scale(2, False, 2, True),
    Scale(2, False, 1, True),
    Scale(1, False, 2, True),
    Scale(1, False, 1, True),
)


class Pointer(NamedTuple):
    """What a person who is choosing with the keys points at, in one part of the scene."""

    part: str | None = None
    item: str | None = None
    places: tuple[str, ...] = ()
    others: frozenset[str] = frozenset()  # the places that the cursor can go to
    fits: bool | None = None  # for a tile that is being laid
    tile: Tile | None = None  # that tile as it is turned, if it has faces or edges
    position: int | None = None  # among the part's items, if equal ones must be told apart
    marked: tuple[Markable, ...] = ()  # in any part

    def is_on(self, part: str, item: str, position: int) -> bool:
        return (self.part, self.item) == (part, item) and self.position in (None, position)

    def mark_on(self, part: str, position: int) -> str:
        """A plus for an item that is marked, with how many if they are several of a pile."""
        count = sum((each.part, each.position) == (part, position) for each in self.marked)
        return f"+{count}" if count > 1 else "+" * count


@attrs.frozen
class Pen:
    """What every drawing function needs: a console, the game, a scale, a cursor and a language."""

    console: Console
    game: ShownGame
    scale: Scale = SCALES[0]
    pointer: Pointer = attrs.Factory(Pointer)
    lang: str | None = None
    names: Sequence[str] = ()  # of the seats, for messages that name a player
    latest: Mapping[str, Sequence[str]] = attrs.Factory(dict)  # the last move's places, by board

    @property
    def tr(self) -> Translator:
        return translator(self.game, self.lang)

    @property
    def has_colour(self) -> bool:
        return self.console.color_system is not None and not self.console.no_color

    def glyphs(self, fine: str, plain: str) -> str:
        return fine if self.console.encoding.startswith("utf") else plain

    @property
    def times(self) -> str:
        return self.glyphs("\N{MULTIPLICATION SIGN}", "x")

    def text(self, words: object, style: str | Style = "") -> Text:
        """A message is translated. Anything else, such as a name or a move, stays as it is."""
        if isinstance(words, Message):
            words = self.tr(with_names(words, self.names) if self.names else words)
        return safe(self.console, words, style)

    def name(self, id: str, style: str | Style = "") -> Text:
        return self.text(self.looks.name(id), style)

    @property
    def looks(self) -> Looks:
        return Looks(self.game.looks, self.tr)

    def _first_printable(self, *choices: str) -> str:
        return next((c for c in choices if c.strip() and self.text(c).plain == c), "")

    def symbol(self, name: str) -> str:
        return self._first_printable(self.looks[name].symbol, name[:1], "?")

    def face(self, face: Face) -> str:
        """A face's symbol and its icons' symbols. Two or more alike icons are counted instead."""
        icons = [self.symbol(icon) for icon in face.icons]
        is_counted = len(icons) > 1 and len(set(icons)) == 1
        return self.symbol(face.name) + (str(len(icons)) if is_counted else "".join(icons))

    def word(self, name: str) -> str:
        return self._first_printable(self.looks.word(self.looks[name])) or self.looks.name(name)

    def fill(self, name: str) -> Style:
        """A look's colour as the background."""
        colour = self.looks[name].colour
        return Style(color=ink_on(colour), bgcolor=colour)

    def chip(self, look: str, words: str) -> Text:
        return self.text(f" {words} " if self.has_colour else words, self.fill(look))


def has_focus(line: Text) -> bool:
    return any(span.style is FOCUS or span.style is QUIET_FOCUS for span in line.spans)


def centred(words: str, width: int) -> str:
    return set_cell_size(" " * ((width - cell_len(words)) // 2) + words, width)


def make_console(stderr: bool = False) -> Console:
    """A console that reads no markup into what it prints."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(console: Console, lines: Iterable[Text]) -> None:
    for line in wrapped(console, lines, console.width):
        line.rstrip()
        console.print(line, soft_wrap=True)
