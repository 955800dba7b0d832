"""The extra planes of a board, in a game whose tiles have faces or edges."""

from __future__ import annotations

import collections
from collections.abc import Iterator, Sequence

from boardkit._components.grid import Mask
from boardkit._components.masks import bits
from boardkit._components.shape import Tile
from boardkit._components.sides import lattice_of, outer_sides


class PrintedPlanes:
    """A plane for each face, each icon, and each face on each side. Other games have none."""

    def __init__(self, tiles: Sequence[Tile]) -> None:
        faces = [face for tile in tiles for face in (*tile.faces, *tile.edges)]
        on_edges = sorted({face.name for tile in tiles for face in tile.edges})
        sides = range(max((len(lattice_of(t.shape).sides) for t in tiles if t.edges), default=0))
        self.labels = sorted({f"face={face.name}" for tile in tiles for face in tile.faces})
        self.labels += sorted({f"icons={icon}" for face in faces for icon in face.icons})
        self.labels += [f"side-{side}={name}" for side in sides for name in on_edges]
        self.labels += [f"side-{side}-join" for side in sides]
        self._planes = {label: plane for plane, label in enumerate(self.labels)}
        self._most_icons = max(
            (sum(len(f.icons) for f in t.faces + t.edges) for t in tiles), default=1
        )

    def values(self, tile: Tile, squares: Mask) -> Iterator[tuple[int, Mask, float]]:
        """What a laid tile writes, as (plane, square, a value from 0 to 1)."""
        for label, square, value in self._described(tile, list(bits(squares))):
            if label in self._planes:  # a tile that no move lays may have other faces
                yield self._planes[label], square, min(value, 1)

    def _described(self, tile: Tile, squares: list[Mask]) -> Iterator[tuple[str, Mask, float]]:
        icons = collections.Counter[tuple[str, Mask]]()
        for square, face in zip(squares, tile.faces, strict=False):
            icons.update((icon, square) for icon in face.icons)
            yield f"face={face.name}", square, 1
        for number, group in enumerate(tile.joins, 1):
            for edge in group:
                (index, side), face = outer_sides(tile.shape)[edge], tile.edges[edge]
                icons.update((icon, squares[index]) for icon in face.icons)
                yield f"side-{side}={face.name}", squares[index], 1
                # Edges that are joined across the tile have the same value.
                yield f"side-{side}-join", squares[index], number / len(tile.joins)
        for (icon, square), count in icons.items():
            yield f"icons={icon}", square, count / max(self._most_icons, 1)
