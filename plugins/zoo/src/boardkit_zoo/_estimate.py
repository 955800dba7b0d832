"""What a zoo is likely to score, for the bundled bots. The weights were tuned by self-play."""

from functools import lru_cache

from boardkit import Grid, Layout, Mask
from boardkit_zoo import _scoring  # noqa: F401 - it declares the rule that is estimated
from boardkit_zoo._game import ENCLOSURE, Zoo, zoo
from boardkit_zoo._icons import INVITES
from boardkit_zoo._rules import PATHS

Visitors = tuple[tuple[Mask, str], ...]

OPEN_SIDE = 0.5  # the chance that an empty square will get an enclosure, while there is room
FREE_PLACE = 0.9  # the chance that a free place will get a visitor
ROOMY = 30  # empty squares. With fewer, those chances shrink.


@zoo.estimate("visitors")
def likely_points(s: Zoo, seat: int) -> float:
    coming = _visitors_coming(s) if seat == s.turn else 0
    return outlook(s, seat, s.zoos[seat], s.visitors[seat], coming)


def outlook(s: Zoo, seat: int, layout: Layout, visitors: Visitors, coming: int = 0) -> float:
    """What a zoo would score, and a share of what its open sides and free places may bring.

    :param coming: the visitors that are sure to arrive.
    """
    grid, placed, covered = layout
    enclosures, paths = 0, []
    for tile, squares in placed:
        if tile.kind == ENCLOSURE:
            enclosures |= squares
        elif tile.kind in PATHS:
            paths.append(squares)
    empty = grid.all & ~(covered | grid.blocked)
    hope = min(1.0, empty.bit_count() / ROOMY) if seat in s.order.seats else 0.0
    open_side, sides_of = OPEN_SIDE * hope, sides_on(grid)

    total, standing = 0.0, 0
    for square, _ in visitors:
        standing |= square
        (sides,) = sides_of[square]
        total += (sides & enclosures).bit_count() + open_side * (sides & empty).bit_count()
    options = s.game.options
    if options.expert or options.count != "sides":
        total += _correction(s, layout, visitors)

    if options.visitors_per == "square":
        paths = [square for squares in paths for square in grid.split(squares)]
    places = []
    for squares in paths:
        if not squares & standing:
            best = 0.0
            for sides in sides_of[squares]:
                worth = (sides & enclosures).bit_count() + open_side * (sides & empty).bit_count()
                if worth > best:
                    best = worth
            places.append(best)
    if not (s.visitor_bag or s.guests):
        return total
    if coming:
        places.sort(reverse=True)
        total += sum(places[:coming])
        del places[:coming]
    return total + FREE_PLACE * hope * sum(places)


def _visitors_coming(s: Zoo) -> int:
    """How many visitors the seat whose turn it is can count on before the turn ends."""
    if s.phase in ("place", "icon"):
        return INVITES.get(s.tile.icon, 0)
    return len(s.guests) + (s.draws if s.phase == "visitor" else 0)


def _correction(s: Zoo, layout: Layout, visitors: Visitors) -> int:
    """What the options add to one point a side."""
    options, change = s.game.options, 0
    for square, colour in visitors:
        beside = layout.grid.neighbours(square)
        for tile, squares in layout.placed:
            if squares & beside and tile.kind == ENCLOSURE:
                sides = (squares & beside).bit_count()
                double = options.expert and colour in s.game.components.terrains[tile.face]
                change += (sides if options.count == "sides" else 1) * (1 + double) - sides
    return change


class _Sides(dict[Mask, tuple[Mask, ...]]):
    """For any squares of a grid, the neighbours of each."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __missing__(self, squares: Mask) -> tuple[Mask, ...]:
        if len(self) > 20_000:
            self.clear()
        sides = self[squares] = tuple(map(self._grid.neighbours, self._grid.split(squares)))
        return sides


sides_on = lru_cache(maxsize=16)(_Sides)
