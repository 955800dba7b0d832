"""Harmless text for any terminal, and blocks of it laid side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rich.console import Console
from rich.style import Style
from rich.text import Text

from boardkit._text import printable

Block: TypeAlias = list[Text]


def safe(console: Console, words: object, style: str | Style = "") -> Text:
    """Words that can't drive the terminal, and that measure as wide as it will show them."""
    encoding = console.encoding
    plain = printable(str(words)).encode(encoding, "backslashreplace").decode(encoding)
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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (abs(number) != 1)}"
