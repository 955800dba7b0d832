"""How visitors score."""

from collections.abc import Iterator
from functools import lru_cache

from boardkit import Grid, Mask, Message, Points
from boardkit_zoo._game import ENCLOSURE, Zoo, zoo
from boardkit_zoo._words import Renamed, a_visitor, renamed_in, sort_of_tile


@zoo.scoring
def visitors(s: Zoo, seat: int) -> Iterator[Points]:
    """Each visitor scores for the enclosures along its sides."""
    options, layout, renamed = s.game.options, s.zoos[seat], renamed_in(s.game)
    for square, colour in s.visitors[seat]:
        beside = layout.grid.neighbours(square)
        for tile, squares in reversed(layout.touched(beside)):
            if tile.kind == ENCLOSURE and (sides := squares & beside):
                beside ^= sides  # a side counts once, even if a variant lets tiles overlap
                points = sides.bit_count() if options.count == "sides" else 1
                double = options.expert and colour in s.game.components.terrains[tile.face]
                yield sight(layout.grid, colour, square, tile.face, sides, points, double, renamed)


@lru_cache(maxsize=4096)  # bots score much the same zoo thousands of times a turn
def sight(
    grid: Grid,
    colour: str,
    square: Mask,
    terrain: str,
    sides: Mask,
    points: int,
    double: bool,
    renamed: Renamed,
) -> Points:
    why = reason(colour, str(grid.squares(square)), terrain, points, double, renamed)
    return Points(points * (2 if double else 1), why, grid.squares(square | sides))


@lru_cache(maxsize=4096)  # many sights share a reason
def reason(
    colour: str, square: str, terrain: str, sides: int, double: bool, renamed: Renamed
) -> Message:
    visitor, tile = a_visitor(colour, renamed), sort_of_tile(ENCLOSURE, terrain, renamed)
    if sides == 1:
        line = Message(
            "{visitor} on {square} sees the {tile}", visitor=visitor, square=square, tile=tile
        )
    else:
        line = Message.plural(
            "{visitor} on {square} sees the {tile} on {n} side",
            "{visitor} on {square} sees the {tile} on {n} sides",
            sides,
            visitor=visitor,
            square=square,
            tile=tile,
        )
    return Message("{sight}, a favourite", sight=line) if double else line
