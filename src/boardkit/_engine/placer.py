"""The search for where a tile fits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from boardkit._components.boards import GrowingGrid, part_in_use
from boardkit._components.grid import Grid, Mask
from boardkit._components.layout import Layout, with_another
from boardkit._components.masks import nth_bit
from boardkit._components.shape import Shape, Tile, where_it_lies
from boardkit._components.tiles import WayRound, ways_round
from boardkit._engine.failures import as_refusal
from boardkit._rules.placement import Demand, Site, applies
from boardkit._rules.rule import Function, Validator
from boardkit._rules.state import GameInfo
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.message import Message

# One way round for a tile: its squares when its first square is bit 0, how far each of them
# is shifted, and every square that its first square may lie on.
Way = tuple[Mask, tuple[int, ...], Mask]

_new = tuple.__new__  # half the cost of calling a named tuple's class


class Placements(Sequence[Mask]):
    """The ways that a tile fits, each worked out only when asked for."""

    __slots__ = ("ways",)

    def __init__(self, ways: list[Way]) -> None:
        self.ways = ways

    def __bool__(self) -> bool:
        return bool(self.ways)

    def __len__(self) -> int:
        count = 0
        for _, _, starts in self.ways:
            count += starts.bit_count()
        return count

    def __iter__(self) -> Iterator[Mask]:
        for squares, _, starts in self.ways:
            while starts:
                start = starts & -starts
                starts ^= start
                yield squares * start

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        for squares, _, starts in self.ways:
            count = starts.bit_count()
            if index < count:
                return squares * nth_bit(starts, index)
            index -= count
        raise IndexError(index)

    def __contains__(self, mask: Any) -> bool:
        start = mask & -mask
        return any(starts & start and squares * start == mask for squares, _, starts in self.ways)


class _Search(NamedTuple):
    """The latest search for where one tile fits."""

    tile: Tile
    layout: Layout
    ways: list[Way]
    validators: list[Function]
    can_reuse: bool  # whether the same layout must give the same answer
    found: Placements


class _Prepared(NamedTuple):
    """What is the same in every search for one tile on one grid."""

    ways: list[Way]  # those that the board-only validators allow
    validators: list[Function]  # the others
    can_reuse: bool  # whether the same layout must give the same answer


class Placer:
    """Applies a game's validators. A demand filters every position of a tile at once, by shifts."""

    def __init__(self, game: GameInfo, validators: Iterable[Validator], layout: Function) -> None:
        self.layout = layout  # layout(s, seat), the game's own rule
        self._game = game
        self._validators = tuple(validators)
        self._last: dict[str, _Search] = {}
        self._prepared: dict[tuple[Any, ...], _Prepared] = {}
        self.named_tiles: dict[str, dict[Tile, None]] = {}
        """The tiles of each placement that names them. Those are added, and never lifted."""

    def placements(self, state: Any, seat: int, tile: Tile) -> Placements:
        if self.named_tiles and any(tile in tiles for tiles in self.named_tiles.values()):
            return _merged(self.fits(state, seat, way) for way in ways_round(tile))
        layout = self.layout(state, seat)
        # Hashing a grid and a tile is slow, and a name nearly always stands for the same two.
        last = self._last.get(tile.name)
        if last is None or last.tile is not tile or last.layout.grid is not layout.grid:
            key = layout.grid, tile
            ways, validators, can_reuse = self._prepared.get(key) or self._prepare(*key)
        elif last.layout is layout and last.can_reuse:
            return last.found  # as when a check has just asked whether the tile fits
        else:
            _, _, ways, validators, can_reuse, _ = last
        others = layout.without(tile) if layout.where(tile) else layout
        found = Placements(
            _narrow(ways, validators, _new(Site, (self._game, state, seat, tile, others)))
        )
        self._last[tile.name] = _new(_Search, (tile, layout, ways, validators, can_reuse, found))
        return found

    def fits(self, state: Any, seat: int, way: WayRound) -> Placements:
        """Where one more of a tile could lie, one way round."""
        layout = self.layout(state, seat)
        key = layout.grid, way.tile, way.shape
        ways, validators, _ = self._prepared.get(key) or self._prepare(*key)
        site = _new(Site, (self._game, state, seat, way.tile, layout))
        return Placements(_narrow(ways, validators, site))

    def refusal_to_add(
        self, state: Any, seat: int, tile: Tile, squares: Mask
    ) -> IllegalMove | None:
        """The first rule that is broken by one more of a tile, which is turned already."""
        site = Site(self._game, state, seat, tile, self.layout(state, seat))
        return self._first_broken(site.layout.grid, [site], {tile: squares})

    def refusal(self, state: Any, seat: int, moved: Mapping[Tile, Mask]) -> IllegalMove | None:
        """The first rule that is broken once these tiles lie on these squares."""
        layout = self.layout(state, seat)
        for tile in moved:  # all lifted first, so that none lands on another on the way
            layout = layout.without(tile)
        for tile, squares in moved.items():
            layout = layout.place(tile, squares)
        sites = [Site(self._game, state, seat, tile, layout.without(tile)) for tile in moved]
        return self._first_broken(layout.grid, sites, moved)

    def _first_broken(
        self, grid: Grid, sites: list[Site], moved: Mapping[Tile, Mask]
    ) -> IllegalMove | None:
        for rule in self._rules_for(grid):
            for site in sites:
                if not applies(rule.kinds, site.tile):
                    continue
                asked = self._empty_site(grid, site.tile) if rule.board_only else site
                avoid, meet, judge = _checked(rule.function(asked))
                squares = moved[site.tile]
                if squares & avoid:
                    where = Message("See {squares}.", squares=grid.squares(squares & avoid))
                    return IllegalMove(rule.name, Message.joined([as_refusal(rule).message, where]))
                if not all(squares & part for part in meet) or (
                    judge and not judge(with_another(asked.layout, site.tile, squares))
                ):
                    return as_refusal(rule)
        return None

    def _empty_site(self, grid: Grid, tile: Tile) -> Site:
        return _new(Site, (self._game, None, None, tile, Layout(grid)))

    def _rules_for(self, grid: Grid) -> tuple[Validator, ...]:
        return (*self._validators, _GROWN) if isinstance(grid, GrowingGrid) else self._validators

    def _prepare(self, grid: Grid, tile: Tile, shape: Shape | None = None) -> _Prepared:
        """Prepare the search for a tile, in the one shape given or else in any."""
        rules = [rule for rule in self._rules_for(grid) if applies(rule.kinds, tile)]
        once = [rule.function for rule in rules if rule.board_only]
        ways = [where_it_lies(shape, grid)] if shape else ways_to_lie(grid, tile)
        ways = _narrow(ways, once, self._empty_site(grid, tile))
        each_time = [rule for rule in rules if not rule.board_only]
        can_reuse = all(rule.reads_only_the_layout for rule in each_time)
        prepared = _Prepared(ways, [rule.function for rule in each_time], can_reuse)
        self._prepared[(grid, tile, shape) if shape else (grid, tile)] = prepared
        return prepared


def _within_the_table(site: Site) -> Demand:
    grid, placed, covered = site.layout
    assert isinstance(grid, GrowingGrid)
    return Demand(avoid=~part_in_use(grid, covered), meet=() if placed else [grid.middle])


_GROWN = Validator(
    "inside-board",
    "validator",
    _within_the_table,
    "The first tile must cover the middle of the table, and the rest must lie near the others.",
)


def _merged(each_way: Iterable[Placements]) -> Placements:
    """Every set of squares once, though a tile may cover it in several ways."""
    found: dict[tuple[Mask, tuple[int, ...]], Mask] = {}
    for placements in each_way:
        for squares, shifts, starts in placements.ways:
            found[squares, shifts] = found.get((squares, shifts), 0) | starts
    return Placements([(squares, shifts, starts) for (squares, shifts), starts in found.items()])


def ways_to_lie(grid: Grid, tile: Tile) -> list[Way]:
    ways = [where_it_lies(shape, grid) for shape in tile.shape.orientations(tile.flip)]
    return [way for way in ways if way[2]]


def _checked(demand: object) -> Demand:
    if not isinstance(demand, Demand):
        raise RuleError(f"A validator gave {demand!r}. It must return a Demand, even an empty one.")
    return demand


def _narrow(ways: list[Way], validators: list[Function], site: Site) -> list[Way]:
    avoid = 0
    meet: list[Mask] = []
    judges = []
    for validator in validators:
        demand = validator(site)
        avoided, met, judge = demand if type(demand) is Demand else _checked(demand)
        avoid |= avoided
        meet += met
        if judge:
            judges.append(judge)
    free = site.layout.grid.all & ~avoid
    for part in meet:
        if not part & free:
            return []
    kept = []
    for squares, shifts, starts in ways:
        for shift in shifts:
            starts &= free >> shift
        if not starts:
            continue
        for part in meet:
            reach = 0
            for shift in shifts:
                reach |= part >> shift
            starts &= reach
        for judge in judges:
            for start in site.layout.grid.split(starts):
                if not judge(with_another(site.layout, site.tile, squares * start)):
                    starts ^= start
        if starts:
            kept.append((squares, shifts, starts))
    return kept
