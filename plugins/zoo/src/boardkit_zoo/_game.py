"""What is on the table, and the options."""

from collections.abc import Mapping
from typing import Literal, Protocol

import attrs

from boardkit import Bag, GameDefinition, Grid, Layout, Mask, Shape, State, Tile

ENCLOSURE, PATH, ENTRANCE = "enclosure", "path", "entrance"


class ZooOptions(Protocol):
    """The types of ``s.game.options``."""

    expert: bool
    side: str | tuple[str, ...]
    refill: Literal["add", "top-up"]
    visitors_per: Literal["tile", "square"]
    count: Literal["sides", "enclosures"]
    flip: bool


class ZooComponents(Protocol):
    """The types of ``s.game.components``."""

    boards: tuple[Grid, ...]
    entrance: Tile
    visitors: Mapping[str, int]
    terrains: Mapping[str, frozenset[str]]
    icons: tuple[str, ...]
    shapes: Mapping[str, Shape]
    tiles: Bag[Tile]


@attrs.define
class Zoo(State[ZooOptions, ZooComponents]):
    """The state of a game of zoo."""

    zoos: tuple[Layout, ...]  # each seat's board
    visitors: tuple[tuple[tuple[Mask, str], ...], ...]  # each seat's, as (square, colour)
    tile_bag: Bag[Tile]
    visitor_bag: Bag[str]
    tile: Tile  # the one in hand, or else the one just laid
    offer: tuple[Tile, ...] = ()
    guests: tuple[str, ...] = ()  # visitors drawn and not yet put down
    draws: int = 0  # what chance has still to draw
    walked: Mask = 0  # where this turn's first walker went
    bus_taken: bool = False  # in this round


zoo = GameDefinition(
    "zoo", Zoo, players=(2, 4), help="Draft tiles, build a zoo and bring in visitors."
)
zoo.option("expert", False, "A visitor scores double beside its favourite terrain.")
zoo.option(
    "side",
    "easy",
    "The hard side of a board has obstacles.",
    choices=["easy", "hard"],
    per_seat=True,
)
zoo.option(
    "refill",
    "add",
    "With add, one more tile than there are players joins the offer after each round. "
    "With top-up, the offer is only filled up to that many.",
    choices=["add", "top-up"],
)
zoo.option(
    "visitors_per",
    "tile",
    "With tile, one visitor may stand on each path tile. With square, one on each of its squares.",
    choices=["tile", "square"],
)
zoo.option(
    "count",
    "sides",
    "With sides, a visitor scores for each side that meets an enclosure. "
    "With enclosures, it scores once for each enclosure that it meets.",
    choices=["sides", "enclosures"],
)
zoo.option("flip", True, "Tiles may be turned over as well as rotated.")
