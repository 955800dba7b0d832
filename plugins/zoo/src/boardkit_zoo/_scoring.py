"""How visitors score."""

from collections.abc import Iterator
from functools import lru_cache

from boardkit import Grid, Mask, Points, Tile
from boardkit_zoo._game import ENCLOSURE, Zoo, zoo


@zoo.scoring
def visitors(s: Zoo, seat: int) -> Iterator[Points]:
    """Each visitor scores for the enclosures along its sides."""
    options, layout = s.game.options, s.zoos[seat]
    for square, colour in s.visitors[seat]:
        beside = layout.grid.neighbours(square)
        for tile, squares in reversed(layout.touched(beside)):
            if tile.kind == ENCLOSURE and (sides := squares & beside):
                beside ^= sides  # a side counts once, even if a variant lets tiles overlap
                points = sides.bit_count() if options.count == "sides" else 1
                double = options.expert and colour in s.game.components.terrains[tile.face]
                yield sight(layout.grid, colour, square, tile, sides, points, double)


@lru_cache(maxsize=4096)  # bots score much the same zoo thousands of times a turn
def sight(
    grid: Grid, colour: str, square: Mask, tile: Tile, sides: Mask, points: int, double: bool
) -> Points:
    reason = f"{colour} visitor on {grid.squares(square)} sees {tile.face} {tile}"
    reason += f" on {points} sides" * (points > 1) + ", a favourite" * double
    return Points(points * (2 if double else 1), reason, grid.squares(square | sides))
