"""The last stage of a placement: turning a tile, and holding it over a place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from boardkit._components.grid import Grid
from boardkit._components.shape import Shape, Tile, shape_of
from boardkit._presentation.contents import lying_flat
from boardkit._presentation.geometry import Geometry, Point, geometry_of, geometry_of_shape
from boardkit._rules.words import Move
from boardkit.scene import Board


class Orientation(NamedTuple):
    """One way that a tile can lie. It is held by the square nearest to its middle."""

    shape: Shape
    handle: Point  # the centre of that square, in the tile's own picture
    offsets: tuple[Point, ...]  # from there to the centre of each square
    landings: frozenset[str]  # the places that it can be held over without overhanging
    rotated: int  # the index of the orientation that rotating leads to
    flipped: int  # and of the one that flipping does


class LayStage(NamedTuple):
    """The move is ``so_far`` and then the places that the tile covers."""

    so_far: str
    part: str
    geometry: Geometry
    tile: Tile
    orientations: Sequence[Orientation]
    fits: Sequence[Sequence[str]]  # for each orientation, the places where it fits
    first: int  # the orientation in which it is picked up


def lay_stage(verb: str, board: Board, tile: Tile, moves: Iterable[Move]) -> LayStage | None:
    """``None`` if the board in the scene doesn't have the places that the moves name."""
    geometry = geometry_of(board.grid)
    orientations = _orientations(tile.shape, tile.flip, geometry)
    fits: dict[Shape | None, list[str]] = {each.shape: [] for each in orientations}
    for move in moves:
        shape, place = shape_and_handle(board.grid, move)
        if shape not in fits:
            return None
        fits[shape].append(place)
    if not all(each.landings.issuperset(fits[each.shape]) for each in orientations):
        return None
    first = next(shape for shape in (lying_flat(tile.shape), *fits) if fits[shape])
    return LayStage(
        verb, board.id, geometry, tile, orientations, [*fits.values()], [*fits].index(first)
    )


@lru_cache(20_000)  # the same placements are listed turn after turn
def shape_and_handle(grid: Grid, move: Move) -> tuple[Shape | None, str]:
    """The shape of a placement's squares, and the one that the tile is held over.

    There is no shape if the grid doesn't have those squares.
    """
    squares = [grid.find(word) for word in move.words]
    if not all(squares):
        return None, ""
    shape, index = _held(shape_of(grid, sum(squares)))
    return shape, move.words[squares.index(sorted(squares)[index])]


@lru_cache(4096)
def _held(shape: Shape) -> tuple[Shape, int]:
    """One shared copy of a shape, which is quick to compare, and the index of its handle."""
    geometry, places = geometry_of_shape(shape)
    xs, ys = zip(*(geometry.centres[place] for place in places), strict=True)
    return shape, places.index(geometry.nearest((sum(xs) / len(xs), sum(ys) / len(ys)), places))


@lru_cache(1024)
def _orientations(tile: Shape, flip: bool, board: Geometry) -> list[Orientation]:
    shapes, found = tile.orientations(flip), []
    for shape in shapes:
        geometry, places = geometry_of_shape(shape)
        left, top = handle = geometry.centres[places[_held(shape)[1]]]
        offsets = tuple((x - left, y - top) for x, y in map(geometry.centres.__getitem__, places))
        landings = frozenset(place for place in board.centres if board.around(place, offsets))
        turns = shapes.index(shape.rotated()), shapes.index(shape.flipped() if flip else shape)
        found.append(Orientation(_held(shape)[0], handle, offsets, landings, *turns))
    return [each._replace(rotated=_next_with_room(found, each.rotated)) for each in found]


def _next_with_room(orientations: list[Orientation], index: int) -> int:
    """Rotate on until the tile can lie on the board. A narrow one may allow only half turns."""
    for _ in orientations:
        if orientations[index].landings:
            break
        index = orientations[index].rotated
    return index
