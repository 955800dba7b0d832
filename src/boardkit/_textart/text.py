"""Harmless text for any terminal, and blocks of it laid side by side."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

from boardkit._text import printable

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
