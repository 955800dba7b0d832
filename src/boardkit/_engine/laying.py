"""The actions that lay tiles."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from boardkit._components.grid import Grid, Mask
from boardkit._components.shape import Shape, Tile
from boardkit._components.tiles import Fits, Placement, PlacementList, ways_round
from boardkit._engine.failures import as_refusal
from boardkit._engine.placer import Placements, ways_to_lie
from boardkit._engine.verbs import SEQUENCES, Verb
from boardkit._rules.rule import Function
from boardkit._rules.spelling import OnChangedGrid, PlacementSpelling
from boardkit._rules.vocabulary import OffBoard
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.text import quote


class Laying(Verb):
    """An action that lays a tile where the validators let it. Its value is the tile's squares.

    If the layout's grid has changed since the first state, that value is in an ``OnChangedGrid``.
    """

    def _connect(self, effect: Function) -> None:
        assert self.source
        self._held = self.source.function
        self._first_grid = cache(lambda seat: self._spelling(seat).grid)
        self.choices = self._choices
        self.run = lambda s, seat, value: effect(s, seat, *self.arguments(s, seat, value))

    def tiles(self, s: Any, seat: int) -> Sequence[Tile]:
        """The tiles that the seat may lay now."""
        tiles = self._held(s, seat)
        return tiles if type(tiles) in SEQUENCES else self.as_sequence(tiles)

    def _spelling(self, seat: int | None) -> PlacementSpelling:
        spelling = self.spelling(seat)
        assert isinstance(spelling, PlacementSpelling)
        return spelling

    def _choices(self, s: Any, seat: int) -> Sequence[Any]:
        values = self._placements(s, seat)
        grid, first = self._placer.layout(s, seat).grid, self._first_grid(seat)
        if grid is first or grid == first:
            return values
        return [OnChangedGrid(grid, value) for value in values]

    def _placements(self, s: Any, seat: int) -> Sequence[Any]:
        placer, tiles = self._placer, self.tiles(s, seat)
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

    def _every_value(self, seat: int | None) -> Sequence[Any]:
        grid = self._spelling(seat).grid
        shapes = {(tile.shape, tile.flip): tile for tile in self.rule.every_tile(self._game)}
        ways = (way for tile in shapes.values() for way in ways_to_lie(grid, tile))
        return tuple(Placements(list(dict.fromkeys(ways))))

    def tile(self, s: Any, seat: int, value: Any) -> Any:
        """The tile that a legal move would lay."""
        return self.placement(s, seat, value).tile

    def placement(self, s: Any, seat: int, value: Any) -> Placement:
        """What a legal move would lay, and where on the layout's grid as it is now."""
        return Placement(*self.arguments(s, seat, self._on_this_grid(s, seat, value)[1]))

    def _first_to_cover(self, s: Any, seat: int, squares: Mask) -> Tile | None:
        grid = self._placer.layout(s, seat).grid
        return next((tile for tile in self.tiles(s, seat) if tile.can_cover(grid, squares)), None)

    def arguments(self, s: Any, seat: Any, value: Any) -> tuple[Any, ...]:
        squares = value.value if type(value) is OnChangedGrid else value
        tiles = self._held(s, seat)
        is_alone = type(tiles) in SEQUENCES and len(tiles) == 1
        return tiles[0] if is_alone else self._first_to_cover(s, seat, squares), squares

    def _on_this_grid(self, s: Any, seat: int, value: Any) -> tuple[Grid | None, Any]:
        """The layout's grid if it has changed, and the same move on it.

        Moves are read and remembered without a state, so a value may be for another grid.
        """
        spelling, grid = self._spelling(seat), self._placer.layout(s, seat).grid
        read_on, value = value if type(value) is OnChangedGrid else (spelling.grid, value)
        if read_on is not grid and read_on != grid:
            value = _on_board(spelling.read(grid, spelling.words(read_on, value)))
        return None if grid is spelling.grid or grid == spelling.grid else grid, value

    def read_off_board(self, s: Any, seat: int, text: str, refusal: OffBoard) -> Any:
        grid, words = self._placer.layout(s, seat).grid, text.replace(",", " ").split()[1:]
        return OnChangedGrid(grid, _on_board(self._spelling(seat).read(grid, words)))

    def accept(self, s: Any, seat: Any, value: Any) -> Any:
        changed, value = self._on_this_grid(s, seat, value)
        if objection := self._misfit(s, seat, value) or self.objection(s, seat, value):
            raise as_refusal(objection)
        return OnChangedGrid(changed, value) if changed else value

    def _misfit(self, s: Any, seat: int, value: Any) -> IllegalMove | None:
        tile = self._first_to_cover(s, seat, value)
        return self.not_a_choice() if tile is None else self._placer.refusal(s, seat, {tile: value})


class NamedLaying(Laying):
    """One whose moves say which tile is laid, and which way round. Its value is a Placement."""

    def _placements(self, s: Any, seat: int) -> Sequence[Any]:
        fits: list[Fits] = []
        for tile in dict.fromkeys(self.tiles(s, seat)):
            self._check_declared(tile)
            for way in ways_round(tile):
                found = self._placer.fits(s, seat, way).ways
                fits += [Fits(tile, way, squares, starts) for squares, _, starts in found]
        return PlacementList(fits)

    def _check_declared(self, tile: Tile) -> None:
        if tile not in self._placer.named_tiles.get(self.name, ()):
            named = tile if isinstance(tile, Tile) else quote(tile)
            raise RuleError(
                f"The choices of {self.name} hold {named}, which is not one of its tiles. Give "
                "@game.placement every tile that it can ever lay, and offer them unturned."
            )

    def _every_value(self, seat: int | None) -> Sequence[Any]:
        return self._spelling(seat).every_value()

    def placement(self, s: Any, seat: int, value: Any) -> Placement:
        placement: Placement = self._on_this_grid(s, seat, value)[1]
        return placement

    def arguments(self, s: Any, seat: Any, value: Any) -> tuple[Any, ...]:
        return (value.value if type(value) is OnChangedGrid else value,)

    def _misfit(self, s: Any, seat: int, value: Placement) -> IllegalMove | None:
        if value.tile not in self.tiles(s, seat):
            return self.not_a_choice()
        return self._placer.refusal_to_add(s, seat, value.turned, value.squares)


def _on_board(value: Any) -> Any:
    if isinstance(value, OffBoard):
        raise IllegalMove("inside-board", value.message)
    return value
