"""Decks and piles of cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from boardkit._errors import RuleError

T = TypeVar("T")


class Pile(tuple[T, ...]):
    """A deck, hand or pile: a tuple of cards from the bottom up. Each change gives a new pile.

    Only chance may shuffle it, since every draw must be recorded: see
    :meth:`GameDefinition.shuffler`. In a view, a card that the seat can't see is ``None``.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Pile({list(self)!r})"

    @property
    def top(self) -> T | None:
        """The top card, or ``None`` if there is none."""
        return self[-1] if self else None

    def draw(self) -> tuple[T, Pile[T]]:
        """The top card, and the rest."""
        if not self:
            raise RuleError("A rule drew from an empty pile. It should check `if pile:` first.")
        return self[-1], Pile(self[:-1])

    def draw_bottom(self) -> tuple[T, Pile[T]]:
        """The bottom card, and the rest."""
        if not self:
            raise RuleError("A rule drew from an empty pile. It should check `if pile:` first.")
        return self[0], Pile(self[1:])

    def cover(self, card: T) -> Pile[T]:
        """The pile with a card on top."""
        return Pile(self + (card,))  # noqa: RUF005 - twice as fast as unpacking

    def put_under(self, card: T) -> Pile[T]:
        """The pile with a card at the bottom."""
        return Pile((card,) + self)  # noqa: RUF005

    def put_all_under(self, cards: Iterable[T]) -> Pile[T]:
        """The pile with cards put at the bottom one after another, so the last lies lowest."""
        return Pile(tuple(cards)[::-1] + self)

    def deal(self, hands: int, each: int) -> tuple[tuple[Pile[T], ...], Pile[T]]:
        """Deal from the top, a card at a time round the table. Gives the hands, and the rest."""
        left = len(self) - hands * each
        if left < 0:
            raise RuleError(f"A rule dealt {hands * each} cards from a pile of {len(self)}.")
        dealt = self[left:][::-1]
        return tuple(Pile(dealt[hand::hands]) for hand in range(hands)), Pile(self[:left])

    def face_down(self) -> Pile[Any]:
        """What is known of the pile when it lies face down: only how many cards it has."""
        return Pile((None,) * len(self))

    def face_up(self) -> Pile[Any]:
        """What is known of the pile when it lies face up: its size and its top card."""
        if len(self) < 2:  # nothing is covered
            return self
        return Pile((None,) * (len(self) - 1) + self[-1:])

    def fill(self, cards: Iterator[T]) -> Pile[T]:
        """The pile with each unknown card replaced by the next of these, for a re-deal."""
        return Pile([next(cards) if card is None else card for card in self])
