"""The actions that lay tiles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from boardkit._components.grid import Mask
from boardkit._components.shape import Shape, Tile
from boardkit._engine.placer import Placements, ways_to_lie
from boardkit._engine.verbs import SEQUENCES, Verb, as_refusal
from boardkit._notation.placements import PlacementSpelling
from boardkit._rules.rule import Function


class Laying(Verb):
    """An action that lays a tile where the validators let it."""

    def _connect(self, effect: Function) -> None:
        assert self.source
        self._held = self.source.function
        self.choices = self._placements
        self.run = lambda s, seat, squares: effect(s, seat, self.tile(s, seat, squares), squares)

    def _tiles(self, s: Any, seat: int) -> Sequence[Tile]:
        tiles = self._held(s, seat)
        return tiles if type(tiles) in SEQUENCES else self.as_sequence(tiles)

    def _placements(self, s: Any, seat: int) -> Placements:
        placer, tiles = self._placer, self._tiles(s, seat)
        if len(tiles) == 1:
            return placer.placements(s, seat, tiles[0])
        ways = []
        seen: set[Shape] = set()
        for tile in tiles:
            shapes = tile.shape.orientations(tile.flip)
            fits = placer.placements(s, seat, tile).ways
            if not seen.isdisjoint(shapes):  # an earlier tile of this shape is the one laid
                fits = [way for way in fits if self.tile(s, seat, Placements([way])[0]) == tile]
            seen.update(shapes)
            ways += fits
        return Placements(ways)

    def _every_value(self, seat: int | None) -> Sequence[Mask]:
        spelling = self.spelling(seat)
        assert isinstance(spelling, PlacementSpelling)
        shapes = {(tile.shape, tile.flip): tile for tile in self.rule.every_tile(self._game)}
        ways = (way for tile in shapes.values() for way in ways_to_lie(spelling.grid, tile))
        return tuple(Placements(list(dict.fromkeys(ways))))

    def tile(self, s: Any, seat: int, squares: Mask) -> Any:
        """The tile that would be laid on squares that have the shape of one."""
        tiles = self._held(s, seat)
        is_alone = type(tiles) in SEQUENCES and len(tiles) == 1
        return tiles[0] if is_alone else self._first_to_cover(s, seat, squares)

    def _first_to_cover(self, s: Any, seat: int, squares: Mask) -> Tile | None:
        grid = self._placer.layout(s, seat).grid
        return next((tile for tile in self._tiles(s, seat) if tile.can_cover(grid, squares)), None)

    def arguments(self, s: Any, seat: Any, value: Any) -> tuple[Any, ...]:
        return self.tile(s, seat, value), value

    def accept(self, s: Any, seat: Any, value: Any) -> Any:
        tile = self._first_to_cover(s, seat, value)
        if tile is None:
            raise self.not_a_choice()
        misfit = self._placer.refusal(s, seat, {tile: value})
        if objection := misfit or self.objection(s, seat, value):
            raise as_refusal(objection)
        return value
