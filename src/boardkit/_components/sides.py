"""The sides of squares and hexagons. They are numbered clockwise, starting at the top."""

from __future__ import annotations

from functools import lru_cache

from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask
from boardkit._components.hexgrid import HexGrid
from boardkit._components.lattice import HEXAGONS, SQUARES, Lattice
from boardkit._components.shape import HexShape, Shape
from boardkit._errors import SetupError


def lattice_of(thing: Grid | Shape) -> Lattice:
    if isinstance(thing, Graph):
        raise SetupError("A Graph's places have no sides to match. Use a Grid or a HexGrid.")
    return HEXAGONS if isinstance(thing, HexGrid | HexShape) else SQUARES


@lru_cache(maxsize=4096)
def outer_sides(shape: Shape) -> tuple[tuple[int, int], ...]:
    """Each side that no other square of the shape shares, as (square's index, side)."""
    return tuple(
        (index, side)
        for index, (x, y) in enumerate(shape.cells)
        for side, (dx, dy) in enumerate(lattice_of(shape).sides)
        if (x + dx, y + dy) not in shape.cells
    )


def opposite(grid: Grid, side: int) -> int:
    count = len(lattice_of(grid).sides)
    return (side + count // 2) % count


def across(grid: Grid, squares: Mask, side: int) -> Mask:
    """The square beyond that side of each of these squares."""
    dx, dy = lattice_of(grid).sides[side]
    shift = dy * grid.steps[2] + dx
    return (squares << shift if shift > 0 else squares >> -shift) & grid.all
