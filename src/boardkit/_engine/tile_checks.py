"""Refuses, when a game is loaded, the placements that could not work."""

from __future__ import annotations

import inspect
from collections.abc import Iterable

from boardkit._components.grid import Grid
from boardkit._components.growing import GrowingGrid
from boardkit._components.printed import has_picture
from boardkit._components.shape import Tile
from boardkit._errors import SetupError
from boardkit._notation.vocabulary import Names
from boardkit._rules.rule import Action
from boardkit._text import quote


def named_tiles(rule: Action, game: object) -> dict[Tile, None]:
    """The different tiles of a placement that names them, in order."""
    try:
        inspect.signature(rule.function).bind("s", "seat", "placement")
    except TypeError:
        raise SetupError("With named=True, its function must take (s, seat, placement).") from None
    given = rule.every_tile(game)
    for tile in given:
        if not isinstance(tile, Tile):
            raise SetupError(f"Its tiles hold {quote(tile)}. Give it Tiles or PrintedTiles.")
        if not tile.name.strip():
            raise SetupError("One of its tiles has no name, so no move could lay it. Name it.")
    Names("tile", {tile: tile.name for tile in given})  # refuses two that read the same
    return dict.fromkeys(given)


def check_tiles(rule: Action, tiles: Iterable[Tile], grid: Grid) -> None:
    for tile in tiles:
        if has_picture(tile) and not rule.named:
            raise SetupError(
                f"The tile {tile} has faces or edges, so its squares don't say which way round "
                "it lies. Give @game.placement named=True."
            )
        if rule.named:
            tile.shape.on(grid)  # refuses squares on hexagons, and the reverse
        if isinstance(grid, GrowingGrid):
            length = max(shape.width for shape in tile.shape.orientations())
            if length > grid.margin:
                raise SetupError(
                    f"The tile {tile} is {length} squares long, so it needs more room than the "
                    f"growing table's margin of {grid.margin}. Give the table margin={length}."
                )
