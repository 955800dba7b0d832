"""Deals cards at random into slots that each allow only some of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from random import Random

from boardkit._components.masks import bits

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
