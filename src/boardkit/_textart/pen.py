"""How looks are drawn on one console, and how much room a drawing may take."""

from __future__ import annotations

from typing import NamedTuple

import attrs
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.style import Style
from rich.text import Text

from boardkit._components.face import Face
from boardkit._components.shape import Tile
from boardkit._language import Translator, translator
from boardkit._message import Message
from boardkit._presentation.looks import Looks, ink_on
from boardkit._presentation.shown import ShownGame
from boardkit._presentation.stages import Markable
from boardkit._textart.text import safe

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

    def has_marked(self, part: str, position: int) -> bool:
        return any((each.part, each.position) == (part, position) for each in self.marked)


@attrs.frozen
class Pen:
    """What every drawing function needs: a console, the game, a scale, a cursor and a language."""

    console: Console
    game: ShownGame
    scale: Scale = SCALES[0]
    pointer: Pointer = attrs.Factory(Pointer)
    lang: str | None = None

    @property
    def tr(self) -> Translator:
        return translator(self.game, self.lang)

    @property
    def has_colour(self) -> bool:
        return self.console.color_system is not None and not self.console.no_color

    def glyphs(self, fine: str, plain: str) -> str:
        return fine if self.console.encoding.startswith("utf") else plain

    def text(self, words: object, style: str | Style = "") -> Text:
        """A message is translated. Anything else, such as a name or a move, stays as it is."""
        if isinstance(words, Message):
            words = self.tr(words)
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
