"""How squares, and how hexagons, fit together: their directions, turns and mirror images.

A cell is a column and a row, with rows running down. Hexagons have a point at the top, and each
row lies half a hexagon to the right of the one above, so a column slants.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from boardkit._support.errors import SetupError
from boardkit._support.text import listing, quote

Cell: TypeAlias = tuple[int, int]


class Lattice(NamedTuple):
    compass: Mapping[str, Cell]  # the step for each point of the compass
    sides: tuple[Cell, ...]  # the steps through each side, clockwise
    corners: tuple[Cell, ...]  # and through each corner
    turn: Callable[[int, int], Cell]  # clockwise by one side
    mirror: Callable[[int, int], Cell]  # left to right

    def steps(self, directions: str) -> list[Cell]:
        """The step for each of some directions, such as ``"n diagonal"``."""
        known = {name: (step,) for name, step in self.compass.items()}
        groups = {"straight": self.sides, "diagonal": self.corners}
        known_steps = known | groups | {"all": self.sides + self.corners}
        found: list[Cell] = []
        for name in directions.split():
            if name not in known_steps:
                raise SetupError(
                    f"This board has no direction {quote(name)}. Use {listing(known_steps)}."
                )
            found += known_steps[name]
        return list(dict.fromkeys(found))


SQUARES = Lattice(
    compass={
        "n": (0, -1),
        "ne": (1, -1),
        "e": (1, 0),
        "se": (1, 1),
        "s": (0, 1),
        "sw": (-1, 1),
        "w": (-1, 0),
        "nw": (-1, -1),
    },
    sides=((0, -1), (1, 0), (0, 1), (-1, 0)),
    corners=((1, -1), (1, 1), (-1, 1), (-1, -1)),
    turn=lambda x, y: (-y, x),
    mirror=lambda x, y: (-x, y),
)

HEXAGONS = Lattice(
    compass={"ne": (1, -1), "e": (1, 0), "se": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (0, -1)},
    sides=((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)),
    corners=((1, -2), (2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1)),
    turn=lambda x, y: (-y, x + y),
    mirror=lambda x, y: (-x - y, y),
)
