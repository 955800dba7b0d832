"""What placement validators are given and give back, and matching tiles' faces."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple

from boardkit._components.grid import Mask
from boardkit._components.layout import Layout, plain_face, shown_by_side, side_faces
from boardkit._components.masks import union
from boardkit._components.shape import Tile
from boardkit._components.tiles import across, has_picture, opposite
from boardkit._rules.state import GameInfo, S

# What placement validators are given, and what they give back.


class Site(NamedTuple, Generic[S]):
    """What a validator is asked about: a tile, and where it is about to be laid."""

    game: GameInfo
    """The game, with its options and components."""
    state: S
    """The state, or ``None`` for a validator that is ``board_only``."""
    seat: int
    """The seat that lays the tile, or ``None`` for a validator that is ``board_only``."""
    tile: Tile
    """The tile. One with faces or edges is turned as it will lie."""
    layout: Layout
    """Every other tile, as it will lie afterwards. Empty if the validator is ``board_only``."""


class Demand(NamedTuple):
    """What a validator asks of a tile's squares. It lists, checks and explains placements alike."""

    avoid: Mask = 0
    """The tile covers none of these."""
    meet: Sequence[Mask] = ()
    """The tile covers at least one square of each of these."""
    judge: Callable[[Layout], object] | None = None
    """This holds of the whole resulting layout. It can say anything, but masks are far faster.

    The tile is the last in the layout's ``placed``.
    """


def applies(kinds: tuple[str, ...], tile: Tile) -> bool:
    return not kinds or tile.kind in kinds or tile.face in kinds


# Where a tile's faces would match their neighbours, as demands for the validators.


def all_sides_match(layout: Layout, tile: Tile, wild: tuple[str, ...]) -> Demand:
    clashes = [0] * _parts(tile)
    for part, like, any_tile in _beside(layout, tile, wild):
        clashes[part] |= any_tile & ~like
    if len(clashes) == 1:
        return Demand(avoid=clashes[0])
    return Demand(judge=lambda after: not _lies_on_its_own(after, clashes))


def some_side_matches(layout: Layout, tile: Tile, wild: tuple[str, ...]) -> Demand:
    matches = [0] * _parts(tile)
    for part, like, _ in _beside(layout, tile, wild):
        matches[part] |= like
    if len(matches) == 1:
        return Demand(meet=matches)
    # The mask rules out most places at once, and leaves the judge only a few.
    return Demand(meet=[union(matches)], judge=lambda after: _lies_on_its_own(after, matches))


def _parts(tile: Tile) -> int:
    """A printed tile is matched square by square. A plain one is the same all over."""
    return len(tile.shape) if has_picture(tile) else 1


def _lies_on_its_own(layout: Layout, masks: list[Mask]) -> bool:
    """Whether any square of the tile just laid is in the mask for that square."""
    squares = layout.grid.split(layout.placed[-1][1])
    return any(square & mask for square, mask in zip(squares, masks, strict=True))


def _beside(layout: Layout, tile: Tile, wild: tuple[str, ...]) -> Iterator[tuple[int, Mask, Mask]]:
    """Three things for each outer side of a tile.

    They are the part of the tile that it is on, where that part would have a like face beyond
    the side, and where it would have any tile there.
    """
    beyond = _faces_beyond(layout)
    every_side = ((0, side, plain_face(tile)) for side in range(len(beyond)))
    for part, side, name in side_faces(tile) if has_picture(tile) else every_side:
        by_name, any_tile = beyond[side]
        like = by_name.get(name, 0)
        for joker in wild:
            like |= any_tile if name == joker else by_name.get(joker, 0)
        yield part, like, any_tile


@lru_cache(maxsize=64)  # the same layout is asked about for each way round of each tile
def _faces_beyond(layout: Layout) -> list[tuple[dict[str, Mask], Mask]]:
    """For each side: the squares that have each face beyond it, and those that have any tile."""
    grid, found = layout.grid, []
    shown = shown_by_side(grid, layout.placed)
    for side in range(len(shown)):
        back = opposite(grid, side)
        by_name = {name: across(grid, squares, back) for name, squares in shown[back].items()}
        found.append((by_name, across(grid, layout.covered, back)))
    return found
