"""Where a board's places are. Front ends know a board only as its geometry."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from boardkit._components.grid import Grid, column_name
from boardkit._components.shape import Shape
from boardkit._presentation.outline import outline

Point = tuple[float, float]

PLACE = 40
"""The width of a place. Every picture is drawn to this scale, with y running down."""


class Label(NamedTuple):
    """A column's or row's name, and the point in the margin that it is centred on."""

    text: str
    x: float
    y: float


class Geometry:
    """A rectangle of squares as named places, each with a centre and an outline."""

    place_outline = f"m{-PLACE // 2} {-PLACE // 2}h{PLACE}v{PLACE}h{-PLACE}z"
    """Path data for the outline of a place, starting from its centre."""

    def __init__(self, columns: int, rows: int) -> None:
        grid = Grid(columns, rows)
        self.width, self.height = columns * PLACE, rows * PLACE
        self.margins = left, top = 9 + 9 * len(str(rows)), 18
        self.cells = dict(zip(grid.squares(grid.all), grid.cells(grid.all), strict=True))
        self.centres: dict[str, Point] = {
            place: (_middle(x), _middle(y)) for place, (x, y) in self.cells.items()
        }
        self._places = {centre: place for place, centre in self.centres.items()}
        self.column_labels = [Label(column_name(x), _middle(x), -top / 2) for x in range(columns)]
        self.row_labels = [Label(str(y + 1), -left / 2, _middle(y)) for y in range(rows)]
        self.floor = rounded_box(self.width, self.height, 4)
        self.lines = "".join(f"M{x * PLACE} 0v{self.height}" for x in range(1, columns))
        self.lines += "".join(f"M0 {y * PLACE}h{self.width}" for y in range(1, rows))

    def column_of(self, place: str) -> str:
        return self.column_labels[self.cells[place][0]].text

    def outline(self, places: Iterable[str]) -> str:
        """Path data for one tile that covers these places."""
        return outline([self.cells[place] for place in places], PLACE)

    def around(self, place: str, offsets: Iterable[Point]) -> tuple[str, ...]:
        """The places at these offsets from one, or none at all if any is off the board."""
        x, y = self.centres[place]
        found = tuple(self._places.get((x + dx, y + dy), "") for dx, dy in offsets)
        return found if all(found) else ()

    def nearest(self, point: Point, among: Iterable[str]) -> str:
        return min(among, key=lambda place: math.dist(self.centres[place], point))

    def toward(self, place: str, across: int, down: int, among: Iterable[str]) -> str:
        """Where an arrow key leads: the nearest place that way, preferring one straight ahead."""
        left, top = self.centres[place]
        costs = {}
        for other in among:
            x, y = self.centres[other][0] - left, self.centres[other][1] - top
            if (ahead := x * across + y * down) > 0:
                costs[other] = ahead + 3 * abs(x * down + y * across)
        return min(costs, key=costs.__getitem__, default=place)


def _middle(index: int) -> int:
    return index * PLACE + PLACE // 2


_rectangle = lru_cache(256)(Geometry)


def geometry_of(grid: Grid) -> Geometry:
    """Boards that differ only in what is blocked share one geometry."""
    return _rectangle(grid.width, grid.height)


def geometry_of_shape(shape: Shape) -> tuple[Geometry, tuple[str, ...]]:
    """A tile off the board, as places on a board that just holds it."""
    grid = Grid(shape.width, shape.height)
    return geometry_of(grid), tuple(grid.squares(shape.on(grid)))


def rounded_box(width: int, height: int, radius: int) -> str:
    """Path data for a rectangle with round corners."""
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    return (
        f"M{r} 0h{across}q{r} 0 {r} {r}v{down}q0 {r} {-r} {r}"
        f"h{-across}q{-r} 0 {-r} {-r}v{-down}q0 {-r} {r} {-r}z"
    )
