"""Characters that are written anywhere, in any order."""

from __future__ import annotations

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from boardkit._textart.text import Block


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
