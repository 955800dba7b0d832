"""The stages of making a move: pick one thing, give a number, mark several things, lay a tile."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from boardkit._message import Message
from boardkit._presentation.names import display_words
from boardkit._presentation.placing import LayStage
from boardkit._rules.words import Column, Move, Square

WordKind: TypeAlias = Literal["item", "place", "column"]

BLANK = "\0"
"""Stands for a number in the text of the stages that follow it. :func:`filled` puts it in."""


def filled(text: str, numbers: Iterable[int]) -> str:
    for number in numbers:
        text = text.replace(BLANK, str(number), 1)
    return text


def kind_of(word: object) -> WordKind:
    return "column" if isinstance(word, Column) else "place" if isinstance(word, Square) else "item"


class Pickable(NamedTuple):
    """One thing that can be picked, and what follows: the finished move, or another stage."""

    word: str
    then: Move | Stage
    part: str | None = None  # None if the scene doesn't show it, so that it needs a button
    item: str | None = None
    places: tuple[str, ...] = ()

    @property
    def label(self) -> Message:
        """What its button says."""
        return display_words(self.word)


class PickStage(NamedTuple):
    so_far: str  # the words of the move that have been picked already
    options: Sequence[Pickable]
    last_word: WordKind | None = None
    """What a move's last word names. With it, a wrong pick can be spelt out, to ask why not."""
    can_restart: bool = True
    """Whether pointing at another first pick starts again from it, rather than being wrong."""

    @property
    def forced(self) -> Stage | None:
        """The stage after a sole option, which counts as picked unless that would play the move."""
        then = self.options[0].then if len(self.options) == 1 else None
        return None if isinstance(then, Move) else then


class Span(NamedTuple):
    """Some rising numbers, and what follows any of them."""

    numbers: range
    then: Move | Stage


class NumberStage(NamedTuple):
    """A box for a number."""

    so_far: str
    what: str
    spans: Sequence[Span]  # from the least
    allowed: str  # all of them in words, such as "from 1 to 7"

    @property
    def refusal(self) -> Message:
        # Translators: as in "The bid can be from 1 to 7."
        return Message("The {what} can be {allowed}.", what=self.what, allowed=self.allowed)


class Markable(NamedTuple):
    """One thing that can be marked. Two dice that show one number are two of these."""

    word: str
    part: str | None = None  # None if the scene doesn't show it, so that it needs a button
    item: str | None = None
    places: tuple[str, ...] = ()
    position: int = 0  # among the part's items, which tells equal ones apart

    @property
    def label(self) -> Message:
        """What its button says."""
        return display_words(self.word)


class SeveralStage(NamedTuple):
    """Marking some things, and then confirming. The move is ``so_far`` and then their words."""

    so_far: str
    what: str
    things: Sequence[Markable]  # in the order in which the scene shows them
    least: int
    most: int
    allowed: str  # how many in words, such as "0 to 5"


Stage: TypeAlias = PickStage | NumberStage | SeveralStage | LayStage
