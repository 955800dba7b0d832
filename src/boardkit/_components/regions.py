"""What the tiles of a layout show, and the regions that their faces make across tiles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import attrs

from boardkit._components.face import Face
from boardkit._components.grid import Grid, Mask
from boardkit._components.growing import GrowingGrid
from boardkit._components.masks import bits, union
from boardkit._components.shape import Tile
from boardkit._components.sides import across, lattice_of, opposite, outer_sides

Placed: TypeAlias = Sequence[tuple[Tile, Mask]]


@attrs.frozen
class Region:
    """Squares or edges with the same face, joined across tiles: a forest, a road or a city."""

    face: str
    """The name of the face."""
    squares: Mask
    """The squares that it lies on."""
    tiles: tuple[Tile, ...]
    """The tiles that it lies on, each once, in the order laid."""
    icons: tuple[str, ...]
    """Every icon on its faces, with repeats."""
    is_closed: bool
    """Whether it has no side that faces an empty square, so that no tile can add to it."""
    sides: tuple[Mask, ...] = ()
    """For a region of edges: for each side, clockwise from the top, the squares whose edge there
    is part of it. This tells apart two roads on one tile."""


def plain_face(tile: Tile) -> str:
    """What a tile shows wherever it has no face for the square or the edge."""
    return tile.face or tile.kind


def square_faces(tile: Tile, squares: Mask) -> Iterator[tuple[Mask, Face]]:
    """Each square of a laid tile, with its face. A tile that has only edges gives none."""
    if tile.faces:
        yield from zip(bits(squares), tile.faces, strict=True)
    elif not tile.edges:
        for index, square in enumerate(bits(squares)):
            yield square, Face(plain_face(tile), [tile.icon] if tile.icon and not index else ())


@lru_cache(maxsize=4096)
def side_faces(tile: Tile) -> tuple[tuple[int, int, str], ...]:
    """What a printed tile shows to its neighbours, as (square's index, side, face's name)."""
    return tuple(
        (square, side, (tile.edges[edge] if tile.edges else tile.faces[square]).name)
        for edge, (square, side) in enumerate(outer_sides(tile.shape))
    )


def shown_by_side(grid: Grid, placed: Placed) -> list[dict[str, Mask]]:
    """For each side, the squares that show each face there."""
    shown: list[dict[str, Mask]] = [defaultdict(int) for _ in lattice_of(grid).sides]
    for tile, squares in placed:
        if tile.faces or tile.edges:
            each = grid.split(squares)
            for square, side, name in side_faces(tile):
                shown[side][name] |= each[square]
        else:
            for by_name in shown:
                by_name[plain_face(tile)] |= squares
    return shown


def find_regions(
    grid: Grid, placed: Placed, covered: Mask, faces: Sequence[str], at: Mask
) -> list[Region]:
    """The regions of squares and then those of edges, as ``Layout.regions`` describes."""
    empty = grid.all & ~covered & ~grid.blocked
    # A growing table's limit is only a promise about the game, so it closes nothing.
    open_rim = grid.rim if isinstance(grid, GrowingGrid) else 0
    regions = list(_of_squares(grid, placed, faces, at, grid.neighbours(empty) | open_rim))
    return regions + list(_of_edges(grid, placed, faces, at, empty))


def _of_squares(
    grid: Grid, placed: Placed, faces: Sequence[str], at: Mask, exposed: Mask
) -> Iterator[Region]:
    by_name: dict[str, Mask] = defaultdict(int)
    icons: list[tuple[Mask, str]] = []
    for entry in placed:
        for square, face in square_faces(*entry):
            by_name[face.name] |= square
            icons += [(square, icon) for icon in face.icons]
    for name in dict.fromkeys(faces or by_name):
        for group in grid.groups(by_name[name]):
            if group & at:
                tiles = tuple(tile for tile, squares in placed if squares & group)
                marks = tuple(icon for square, icon in icons if square & group)
                yield Region(name, group, tiles, marks, not group & exposed)


class _Stretch(NamedTuple):
    """The part of a region of edges that lies on one tile."""

    number: int  # the tile's index in the layout
    face: str
    ends: tuple[tuple[Mask, int], ...]  # each of its edges, as (square, side)
    icons: tuple[str, ...]


def _stretches(grid: Grid, placed: Placed, faces: Sequence[str]) -> Iterator[_Stretch]:
    for number, (tile, squares) in enumerate(placed):
        for group in tile.joins:
            name = tile.edges[group[0]].name
            if not faces or name in faces:
                each, sides = grid.split(squares), outer_sides(tile.shape)
                ends = tuple((each[sides[edge][0]], sides[edge][1]) for edge in group)
                icons = tuple(icon for edge in group for icon in tile.edges[edge].icons)
                yield _Stretch(number, name, ends, icons)


def _of_edges(
    grid: Grid, placed: Placed, faces: Sequence[str], at: Mask, empty: Mask
) -> Iterator[Region]:
    stretches = list(_stretches(grid, placed, faces))
    by_end = {end: stretch for stretch in stretches for end in stretch.ends}
    seen: set[_Stretch] = set()
    for first in stretches:
        if first in seen or not any(square & at for square, _ in first.ends):
            continue
        seen.add(first)
        joined, is_closed = [first], True
        for stretch in joined:  # it grows as more are found
            for square, side in stretch.ends:
                beyond = across(grid, square, side)
                if beyond & empty or (not beyond and isinstance(grid, GrowingGrid)):
                    is_closed = False
                other = by_end.get((beyond, opposite(grid, side)))
                if other and other.face == first.face and other not in seen:
                    seen.add(other)
                    joined.append(other)
        yield _region_of(grid, placed, sorted(joined), is_closed)


def _region_of(grid: Grid, placed: Placed, joined: list[_Stretch], is_closed: bool) -> Region:
    sides = [0] * len(lattice_of(grid).sides)
    for stretch in joined:
        for square, side in stretch.ends:
            sides[side] |= square
    tiles = tuple(placed[number][0] for number in dict.fromkeys(each.number for each in joined))
    icons = tuple(icon for stretch in joined for icon in stretch.icons)
    return Region(joined[0].face, union(sides), tiles, icons, is_closed, tuple(sides))
