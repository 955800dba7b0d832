"""How the zookeeper picks a move. The weights were tuned by self-play.

Of the hundreds of ways to lay a tile, a rough count of squares picks a few. Those are then judged
by their outlook, and by the room that they leave.
"""

from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from random import Random

from boardkit import Grid, Layout, Mask, Move, Shape, Tile, View
from boardkit_zoo._estimate import Visitors, outlook, sides_on
from boardkit_zoo._game import ENCLOSURE, PATH, Zoo
from boardkit_zoo._icons import INVITES, free_places, standing
from boardkit_zoo._rules import PATHS

# How much is judged in full.
SHAPES_TRIED = {PATH: 1, ENCLOSURE: 2}  # of the tiles on offer
WAYS_TRIED = 3  # for the tile in hand. Any other gets one.
COUNTED_FOR_EACH_TRY = 24  # ways. Where there are more, many are as good as each other.
PLACES_TRIED = 2

# What things are worth, in points, beyond their outlook.
ROOM = 0.2  # an empty square that a tile could still cover
NEW_PATH = 1.5  # since paths are scarcer than enclosures
GUEST = 0.3  # a visitor who is invited, and has somewhere to stand
ICONS = {"walk": 0.4, "rebuild": 0.3, "bus": 0.1}

_value = itemgetter(0)


def best_move(view: View[Zoo], random: Random) -> Move:
    """The move that it would like to play, which the caller checks against the legal ones."""
    s, moves = view.state, view.legal_moves
    planner = Planner(s, s.zoos[s.turn])
    named = planner.layout.grid.squares
    if s.phase == "entrance":
        return random.choice(moves)
    if s.phase == "take":
        legal = set(moves)
        offer = [tile for tile in s.offer if f"take {tile.name}" in legal]
        random.shuffle(offer)
        return Move(f"take {planner.best_tile(offer)}")
    if s.phase == "place":
        _, squares = planner.best_way(s.tile, WAYS_TRIED, INVITES.get(s.tile.icon, 0))
        return Move(f"place {named(squares)}")
    if s.phase == "move":
        return Move(f"place {named(planner.best_other_way(s.tile, WAYS_TRIED)[1])}")
    if s.phase == "put":
        square, colour = planner.best_put()
        return Move(f"put {colour} {named(square)}")
    if s.tile.icon == "walk":
        walk = planner.best_walk()
        return Move(f"walk {named(walk[0])} {named(walk[1])}" if walk else "skip")
    if s.tile.icon == "rebuild":
        legal = set(moves)
        tile = planner.best_lift(t for t, _ in planner.layout.placed if f"lift {t.name}" in legal)
        return Move(f"lift {tile}" if tile else "skip")
    return next(move for move in moves if move != "skip")  # invite, or the bus


class Planner:
    """Judges what the seat whose turn it is could make of a layout."""

    def __init__(self, s: Zoo, layout: Layout) -> None:
        self.s, self.layout = s, layout
        self.seat, self.visitors = s.turn, s.visitors[s.turn]
        self.enclosures = layout.of(ENCLOSURE)
        self.empty = layout.grid.all & ~(layout.covered | layout.grid.blocked)

    def worth(self, layout: Layout, visitors: Visitors, coming: int = 0) -> float:
        """The outlook of a zoo, in which holes of one or two squares count as lost."""
        grid, placed, covered = layout
        empty = grid.all & ~(covered | grid.blocked)
        middles = empty & meeting(grid, empty)[1]
        room = empty & (middles | grid.neighbours(middles))
        filled = Layout(grid, placed, covered | (empty ^ room))
        return outlook(self.s, self.seat, filled, visitors, coming) + ROOM * room.bit_count()

    # Tiles

    def best_tile(self, offer: list[Tile]) -> Tile:
        places = len(self.layout.touched(free_places(self.s, self.seat)))

        def bonus(tile: Tile) -> float:
            is_path = tile.kind == PATH
            guests = min(INVITES.get(tile.icon, 0), places + is_path)
            icon = ICONS.get(tile.icon, 0) if self.visitors else 0
            return icon + GUEST * guests + NEW_PATH * is_path

        def promise(tile: Tile) -> float:
            return bonus(tile) + self.best_way(tile, 1, INVITES.get(tile.icon, 0))[0]

        kinds: dict[str, dict[Shape, Tile]] = {PATH: {}, ENCLOSURE: {}}
        for tile in sorted(offer, key=bonus, reverse=True):
            if len(kinds[tile.kind]) < SHAPES_TRIED[tile.kind]:
                kinds[tile.kind].setdefault(tile.shape, tile)
        return max([*kinds[PATH].values(), *kinds[ENCLOSURE].values()], key=promise)

    def best_way(
        self, tile: Tile, tries: int, coming: int = 0, but: Mask = 0
    ) -> tuple[float, Mask]:
        """What the zoo is worth with a tile laid as well as it can be, and the squares."""
        grid, placed, covered = self.layout
        ways = [*self.s.game.placements(self.s, self.seat, tile)]
        if but and but in ways:
            ways.remove(but)
        ways = ways[:: 1 + len(ways) // (tries * COUNTED_FOR_EACH_TRY)]
        rough = self._as_enclosure(ways) if tile.kind == ENCLOSURE else self._as_path(ways)
        found = []
        for _, way in sorted(zip(rough, ways, strict=True), key=_value, reverse=True)[:tries]:
            layout = Layout(grid, (*placed, (tile, way)), covered | way)
            found.append((self.worth(layout, self.visitors, coming), way))
        return max(found, key=_value, default=(0.0, but))

    def best_other_way(self, tile: Tile, tries: int) -> tuple[float, Mask]:
        lifted = Planner(self.s, self.layout.without(tile))
        return lifted.best_way(tile, tries, but=self.layout.where(tile))

    def best_lift(self, tiles: Iterable[Tile]) -> Tile | None:
        """The tile that would be missed least, if it would do better elsewhere."""
        layout, visitors = self.layout, self.visitors
        spare = max(tiles, key=lambda t: self.worth(layout.without(t), visitors), default=None)
        if spare and self.best_other_way(spare, WAYS_TRIED)[0] > self.worth(layout, visitors):
            return spare
        return None

    def _as_enclosure(self, ways: list[Mask]) -> list[int]:
        """Roughly how good each is: in sight of visitors, and then snug."""
        seen, seen_twice, snug = self._wanted
        return [
            10 * ((way & seen).bit_count() + (way & seen_twice).bit_count())
            + (way & snug).bit_count()
            for way in ways
        ]

    def _as_path(self, ways: list[Mask]) -> list[int]:
        """Roughly how good each is: with a fine place to stand, and in nobody's view."""
        seen, _, snug = self._wanted
        one, two, three = meeting(self.layout.grid, self.enclosures)
        hopeful = meeting(self.layout.grid, self.enclosures | self.empty)[2]
        one &= hopeful
        return [
            (way & hopeful and 3)
            + (way & one and 5)
            + (way & two and 5)
            + (way & three and 5)
            + (way & snug).bit_count()
            - 3 * (way & seen).bit_count()
            for way in ways
        ]

    @cached_property
    def _wanted(self) -> tuple[Mask, Mask, Mask]:
        """The squares beside one visitor or likely place, those beside two, and the nooks."""
        grid = self.layout.grid
        places = taken = standing(self.s, self.seat)
        for tile, squares in self.layout.placed:
            if tile.kind in PATHS and not squares & taken:
                places |= self._best_places(squares, 1)[0]
        seen, seen_twice, _ = meeting(grid, places)
        return seen, seen_twice, self.empty & ~meeting(grid, self.empty)[2]

    # Visitors

    def best_put(self) -> tuple[Mask, str]:
        guests, free = self.s.guests, free_places(self.s, self.seat)
        colours = dict.fromkeys(guests if self.s.game.options.expert else guests[:1])
        return max(
            ((at, colour) for at in self._best_places(free, PLACES_TRIED) for colour in colours),
            key=lambda new: self.worth(self.layout, (*self.visitors, new), len(guests) - 1),
        )

    def best_walk(self) -> tuple[Mask, Mask] | None:
        best, found = self.worth(self.layout, self.visitors), None
        for end in self._best_places(free_places(self.s, self.seat), PLACES_TRIED):
            for start, _ in self.visitors:
                moved = tuple([(end if at == start else at, who) for at, who in self.visitors])
                if start != self.s.walked and (value := self.worth(self.layout, moved)) > best:
                    best, found = value, (start, end)
        return found

    def _best_places(self, squares: Mask, count: int) -> list[Mask]:
        grid, enclosures, empty = self.layout.grid, self.enclosures, self.empty
        rough = [
            3 * (sides & enclosures).bit_count() + 2 * (sides & empty).bit_count()
            for sides in sides_on(grid)[squares]
        ]
        ranked = sorted(zip(rough, grid.split(squares), strict=True), reverse=True)
        return [square for _, square in ranked[:count]]


def meeting(grid: Grid, squares: Mask) -> tuple[Mask, Mask, Mask]:
    """The squares that meet these on at least one side, two sides and three."""
    down = grid.steps[2]
    left, right, above, below = squares >> 1, squares << 1, squares >> down, squares << down
    across, upright = left | right, above | below
    both_across, both_upright = left & right, above & below
    return (
        across | upright,
        (across & upright) | both_across | both_upright,
        (both_across & upright) | (both_upright & across),
    )
