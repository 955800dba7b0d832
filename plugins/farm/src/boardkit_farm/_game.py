"""What is on the table, and the options."""

from typing import NamedTuple

import attrs

from boardkit import Bag, GameDefinition, Pile, State


class Card(NamedTuple):
    name: str
    animals: tuple[str, ...]

    def __str__(self) -> str:
        return self.name


@attrs.define
class Farm(State):
    box: Bag[Card]  # the cards not dealt
    stacks: tuple[Pile[Card], ...]  # face down
    piles: tuple[Pile[Card], ...]  # face up
    collections: int = 0  # right rings while exactly two seats were in


farm = GameDefinition(
    "farm", Farm, players=(2, 6), help="Turn cards over, and ring first when every animal shows."
)
farm.option("short", False, "The game ends as soon as one player is out.")
farm.option(
    "final_collections",
    5,
    "The right rings that end the game once two players are left. With 0, it ends when one is.",
)
