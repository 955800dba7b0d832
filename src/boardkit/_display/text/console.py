"""Printing harmless text on any terminal."""

from __future__ import annotations

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from boardkit._display.text.pen import safe as safe
from boardkit._display.text.pen import wrapped


def make_console(stderr: bool = False) -> Console:
    """A console that reads no markup into what it prints."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(console: Console, lines: Iterable[Text]) -> None:
    for line in wrapped(console, lines, console.width):
        line.rstrip()
        console.print(line, soft_wrap=True)
