"""A farm variant that replaces what the bell is for: exactly three cards show the same animal."""

from collections import Counter
from typing import Any

import boardkit

variant = boardkit.Variant("three-of-a-kind", game="farm", help="Ring for three of one animal.")
variant.amend("ring", help="After each flip anyone may ring, if enough cards share an animal.")


def needed(s: Any) -> int:
    return min(3, len(s.piles))  # two players have only two cards to show


@variant.replace("goal")
def goal(s: Any) -> str:
    return boardkit.Message("Ring when exactly {n} cards show the same animal.", n=needed(s))


@variant.replace("ring-is-right")
def exactly_three(s: Any) -> bool:
    """A ring is right if some animal is on exactly three of the top cards, or both if two play."""
    cards = Counter(animal for pile in s.piles if pile for animal in set(pile.top.animals))
    return needed(s) in cards.values()


@variant.replace("deck-can-ring")
def enough_alike(s: Any) -> None:
    """The deck must have enough cards of one animal for a ring."""
    if max(Counter(a for card in s.box for a in set(card.animals)).values()) < needed(s):
        raise boardkit.SetupError(f"No animal is on {needed(s)} cards of the deck. Add more.")
