"""Zones, where cards and dice lie, and what each seat can tell about their cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from random import Random
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias

from typing_extensions import TypeVar

from boardkit._components.cards import Card
from boardkit._components.masks import bits, union
from boardkit._support.errors import RuleError
from boardkit._support.old_games import refuse_in_new_play
from boardkit._support.text import quote

# Zones: the places where cards and dice lie.

T = TypeVar("T", default=Card)

SeenBy: TypeAlias = Literal["everyone", "owner", "others", "top", "nobody", "shown"]
OWNED = "owner", "others"
"""The ways of being seen that need an owner. Such a zone is a hand."""
Viewers: TypeAlias = frozenset[int | None]
"""Some seats. ``None`` stands for a spectator."""


class Zone(tuple[T, ...]):
    """The cards or dice in one place, from the bottom up: a tuple that knows where it lies.

    :meth:`~boardkit.GameDefinition.zone` makes one, and only the functions of
    :mod:`boardkit.cards` change it. In a view, a card that the seat can't see is ``None``.
    """

    __slots__ = ()

    @property
    def top(self) -> T:
        """The top card, which is the last. There must be one, and the zone must be ordered."""
        if not self:
            raise RuleError(
                "A rule asked for the top of an empty zone. Check `if zone:` first. Cards that an "
                "effect deals arrive after it returns, so read those in a then= procedure."
            )
        return self[-1]


class Place(NamedTuple):
    """All that stays the same about a zone throughout a game."""

    number: int  # counting all the game's zones
    field: str
    position: int | None  # in the field, if that holds several zones
    owner: int | None
    seen_by: SeenBy
    viewers: Viewers  # who sees all that is in it
    is_ordered: bool
    faces: tuple[Any, ...]  # of its dice. A zone of cards has none

    @property
    def is_a_deck(self) -> bool:
        """Whether its cards have an order that nobody sees."""
        return self.is_ordered and self.seen_by in ("nobody", "shown") and not self.faces

    @property
    def has_public_clues(self) -> bool:
        """Whether views keep what everyone knows of its cards, beside what their own seat does."""
        return self.is_ordered and self.seen_by in OWNED

    @property
    def name(self) -> str:
        return self.field if self.position is None else f"{self.field}[{self.position}]"


class PlacedZone(Zone[Any]):
    """Every zone is one of these. The subclass keeps ``place`` out of the public API."""

    place: Place
    is_unshuffled = False  # it is hidden and ordered, but its cards still lie as they were declared

    @property
    def top(self) -> Any:
        card = super().top
        if not self.place.is_ordered and self.count(card) < len(self):
            refuse_in_new_play(
                RuleError(
                    f"A rule asked for the top of {self.place.name}, which has no order. Use deal "
                    "to take a card at random, or declare it with ordered=True and shuffle it."
                )
            )
        self.check_shuffled()
        return card

    def check_shuffled(self) -> None:
        if self.is_unshuffled:
            refuse_in_new_play(
                RuleError(
                    f"A rule drew from {self.place.name}, which has never been shuffled, so every "
                    "game would get the same cards. Shuffle it first, or leave out ordered=True. "
                    'If its order is fixed on purpose, declare it with seen_by="top".'
                )
            )


class BusyZone(PlacedZone):
    """Takes a zone's place in a draft, from when an effect asks chance to change it to its end."""

    def refuse(self, *arguments: object) -> NoReturn:
        raise RuleError(
            f"A rule used {self.place.name} after asking chance to deal, shuffle or roll there. "
            "Chance does that only once the effect has returned. Put this line before that call, "
            "or in a @game.procedure that the call names with then=."
        )


class MixingZone(BusyZone):
    """A busy zone that keeps its cards, but not their positions."""

    __getitem__ = index = BusyZone.refuse


class UnreadableZone(MixingZone):
    """A busy zone whose cards are sure to change, so that any look at it would mislead."""

    __len__ = __iter__ = __contains__ = count = BusyZone.refuse


def placed(cards: Iterable[Any], place: Place) -> PlacedZone:
    zone = PlacedZone(cards)
    zone.place = place
    return zone


def recast(zone: PlacedZone, kind: type[PlacedZone]) -> PlacedZone:
    """The same cards in the same place, as a plain zone or a busy one."""
    twin = kind(tuple.__iter__(zone))
    vars(twin).update(vars(zone))
    return twin


def place_of(zone: object) -> Place:
    if not isinstance(zone, PlacedZone):
        if isinstance(zone, tuple) and zone and isinstance(zone[0], PlacedZone):
            field = zone[0].place.field
            raise RuleError(
                f"s.{field} is not a zone, but several. Give one of them, such as s.{field}[0]."
            )
        raise RuleError(
            f"{quote(zone)} is not a zone. Give one such as s.deck or s.hands[seat], from a field "
            "that is declared with game.zone(...), and never assign to that field."
        )
    return zone.place


# What one seat can tell about the cards on the table, and how that changes as they move.
#
# Every card of the game, and every face of its dice, has one bit. Two alike cards have a bit each.
# For each card in a zone, a seat keeps a *mask*: the bits of all that the card could be. Seeing a
# card narrows its mask, and losing track of it widens it. The truth always fits the masks, which is
# why a re-deal can't fail.
#
# In an ordered zone the masks lie in the same order as the cards. In any other they are sorted, and
# nobody can say which mask belongs to which card.
#
# Nothing here is given a card that the seat didn't see, so nothing here can leak one.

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


# Deals cards at random into slots that each allow only some of them.

_TRADES_PER_SLOT = 8


class Slots:
    """Each slot is a mask with a bit for each card that it allows. Cards are the bits' numbers.

    There must be as many cards as slots, and some way to give every slot one.
    """

    def __init__(self, masks: Sequence[int]) -> None:
        self._masks = masks = _without_settled_cards(masks)
        cards_of = {mask: bit_numbers(mask) for mask in masks}
        self._allowed = [cards_of[mask] for mask in masks]
        self._settled = {
            slot: cards[0] for slot, cards in enumerate(self._allowed) if not cards[1:]
        }
        self._open = [slot for slot in range(len(masks)) if slot not in self._settled]
        self._groups: dict[int, list[int]] = {}  # alike slots, from those that allow least
        for slot in sorted(self._open, key=lambda slot: masks[slot].bit_count()):
            self._groups.setdefault(masks[slot], []).append(slot)
        # Filling the narrowest slots first is exactly even, unless two overlap only in part.
        self._is_biased = any(a & b not in (0, a, b) for a, b in combinations(self._groups, 2))

    def deal(self, random: Random) -> list[int]:
        """A card for each slot."""
        holders = {card: slot for slot, card in self._settled.items()}
        for slots in self._groups.values():
            free = [card for card in self._allowed[slots[0]] if card not in holders]
            drawn = random.sample(free, min(len(free), len(slots)))
            holders.update(zip(drawn, slots, strict=False))
            for slot in slots[len(drawn) :]:
                self._make_room(slot, holders)
        dealt = [0] * len(self._masks)
        for card, slot in holders.items():
            dealt[slot] = card
        if self._is_biased:
            self._trade(dealt, holders, random)
        return dealt

    def _make_room(self, empty: int, holders: dict[int, int]) -> None:
        """Fill a slot whose cards are all taken, by moving a chain of others along."""
        wanted_by: dict[int, int] = {}  # for each card reached, the slot that would take it
        gives_up: dict[int, int | None] = {empty: None}
        waiting = [empty]
        for slot in waiting:
            for card in self._allowed[slot]:
                if card in wanted_by:
                    continue
                wanted_by[card] = slot
                if card not in holders:
                    moving: int | None = card
                    while moving is not None:
                        holders[moving] = wanted_by[moving]
                        moving = gives_up[wanted_by[moving]]
                    return
                gives_up[holders[card]] = card
                waiting.append(holders[card])
        raise ValueError("no deal fits what the seat knows")

    def _trade(self, dealt: list[int], holders: dict[int, int], random: Random) -> None:
        """Even out a deal, by passing cards round random rings of slots.

        Each slot of a ring takes a card from the next. A trade is as likely as its reverse, so
        the more of them there are, the nearer every deal is to being as likely as any other.
        """
        fraction, allowed, slots = random.random, self._allowed, self._open
        for _ in range(_TRADES_PER_SLOT * len(slots)):
            slot = slots[int(fraction() * len(slots))]
            ring = [slot]
            while True:
                cards = allowed[slot]
                slot = holders[cards[int(fraction() * len(cards))]]
                if slot in ring:
                    break
                ring.append(slot)
                if fraction() < 0.6:
                    if self._masks[slot] >> dealt[ring[0]] & 1:
                        passed = dealt[ring[0]]
                        for taker in reversed(ring):
                            holders[passed] = taker
                            dealt[taker], passed = passed, dealt[taker]
                    break


def _without_settled_cards(masks: Sequence[int]) -> Sequence[int]:
    """A card that is one slot's only choice is no choice for any other."""
    while True:
        settled = sum({mask for mask in masks if mask.bit_count() == 1})
        narrowed = [mask if mask.bit_count() == 1 else mask & ~settled for mask in masks]
        if not all(narrowed):
            raise ValueError("no deal fits what the seat knows")
        if narrowed == masks:
            return masks
        masks = narrowed


def bit_numbers(mask: int) -> list[int]:
    return [bit.bit_length() - 1 for bit in bits(mask)]
