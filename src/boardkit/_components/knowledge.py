"""What one seat can tell about the cards on the table, and how that changes as they move.

Every card of the game, and every face of its dice, has one bit. Two alike cards have a bit each.
For each card in a zone, a seat keeps a *mask*: the bits of all that the card could be. Seeing a
card narrows its mask, and losing track of it widens it. The truth always fits the masks, which
is why a re-deal can't fail.

In an ordered zone the masks lie in the same order as the cards. In any other they are sorted,
and nobody can say which mask belongs to which card.

Nothing here is given a card that the seat didn't see, so nothing here can leak one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from boardkit._components.masks import union

SHOWN = 1
"""The lowest bit is no card. It says that the seat may look at this card where it lies."""
ANYTHING = ~SHOWN

Masks: TypeAlias = tuple[int, ...]
"""What a seat knows of one zone."""
Knowledge: TypeAlias = tuple[Masks, ...]
"""What a seat knows of every zone, by the zone's number."""


class Pool:
    """Every card and face of a game, each with its bit."""

    def __init__(self, cards: Sequence[Any], dice: Iterable[tuple[Any, ...]]) -> None:
        self.values = [None, *cards]  # by the number of the bit
        self.cards = _bits_from(1, len(cards))
        self.dice: dict[tuple[Any, ...], int] = {}  # for each sort of die, the bits of its faces
        for faces in dict.fromkeys(dice):
            self.dice[faces] = _bits_from(len(self.values), len(faces))
            self.values += faces
        self.copies: dict[Any, int] = {}
        for number, value in enumerate(self.values[1:], 1):
            self.copies[value] = self.copies.get(value, 0) | 1 << number
        self._hash = hash(tuple(self.values))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and (self.values, self.dice) == (other.values, other.dice)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Made afresh, since a string's hash differs between processes.
        return Pool, (self.values[1 : 1 + self.cards.bit_count()], tuple(self.dice))

    def __repr__(self) -> str:
        return f"<{self.cards.bit_count()} cards>"

    def anything(self, faces: tuple[Any, ...]) -> int:
        """The mask of an unknown die with these faces, or with none, of an unknown card."""
        return self.dice[faces] if faces else self.cards

    def in_order(self, values: Iterable[Any]) -> list[Any]:
        """Cards or faces, sorted as they were declared."""
        return sorted(values, key=self.copies.__getitem__)

    def passing(self, test: Callable[[Any], object], among: int) -> int:
        """The bits of those cards that pass a test."""
        return sum([bits for value, bits in self.copies.items() if bits & among and test(value)])

    def value_of(self, mask: int) -> Any:
        """One of the things that a mask allows."""
        return self.values[mask.bit_length() - 1]

    def is_certain(self, mask: int) -> bool:
        """Whether a mask allows only alike cards."""
        return not mask & ANYTHING & ~self.copies[self.value_of(mask)]


def _bits_from(first: int, count: int) -> int:
    return (1 << count) - 1 << first


def take(masks: Masks, fitting: int) -> tuple[int, Masks]:
    """A card that is among ``fitting`` leaves an unordered zone. Gives its mask, and the rest.

    Any mask that fits could have been the card's. We drop the narrowest, and add its bits to the
    others that fit, in case it was really one of those.
    """
    if masks[0] == masks[-1]:
        return masks[0] & fitting, masks[1:]
    fits = [mask for mask in masks if mask & fitting]
    dropped = min(fits, key=lambda mask: (bool(mask & ~fitting & ANYTHING), -(mask & SHOWN), mask))
    rest = list(masks)
    rest.remove(dropped)
    added = dropped & ANYTHING
    return union(fits) & fitting, tuple(sorted([m | added if m & fitting else m for m in rest]))


def before_losing_track(knowledge: list[Masks], number: int, pool: Pool) -> None:
    """Get ready for the cards of one zone to be mixed up, out of the seat's sight.

    The seat will no longer know which of them is the queen, but it will still know that the queen
    is among them. So each known card takes one bit for itself, and every other mask loses it.
    """
    masks = knowledge[number] = tuple([mask & ANYTHING for mask in knowledge[number]])
    own_bits, taken = {}, 0
    for index in range(len(masks)):
        alike = knowledge[number][index] & ~taken
        if not (alike & pool.cards and pool.is_certain(alike)):
            continue
        bit = own_bits[index] = alike & -alike
        taken |= bit
        if alike != bit:
            # Alike cards can trade bits, so whatever could be one of them could be any other.
            knowledge[:] = [
                tuple([mask | alike if mask & alike else mask for mask in zone])
                for zone in knowledge
            ]
    if taken:
        knowledge[:] = [tuple([mask & ~taken for mask in zone]) for zone in knowledge]
        knowledge[number] = tuple([own_bits.get(i, m) for i, m in enumerate(knowledge[number])])
