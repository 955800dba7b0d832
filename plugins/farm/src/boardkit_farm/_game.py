"""What is on the table, and the options."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import attrs

from boardkit import Bag, GameDefinition, Pile, State


class Card(NamedTuple):
    """A card of the deck. It prints as its name."""

    name: str
    """What moves call it, such as ``goat+cow``."""
    animals: tuple[str, ...]
    """What it shows. A card of ``other_cards``, such as a wolf, has none."""

    def __str__(self) -> str:
        return self.name


class FarmOptions(Protocol):
    """The types of ``s.game.options``."""

    short: bool
    final_collections: int


class FarmComponents(Protocol):
    """The types of ``s.game.components``."""

    animals: tuple[str, ...]
    other_cards: Mapping[str, int]
    deck: Bag[Card]


@attrs.define
class Farm(State[FarmOptions, FarmComponents]):
    """The state of a game of farm."""

    box: Bag[Card]  # the cards not dealt
    stacks: tuple[Pile[Card], ...]  # face down
    piles: tuple[Pile[Card], ...]  # face up
    collections: int = 0  # right rings while exactly two seats were in


farm = GameDefinition(
    "farm", Farm, players=(2, 6), help="Turn cards over, and race to ring the bell."
)
farm.option("short", False, "The game ends as soon as one player is out.")
farm.option(
    "final_collections",
    5,
    "How many right rings end the game between the last two players. With 0, they play on.",
)
