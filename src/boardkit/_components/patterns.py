"""How pieces move: patterns, the shifts that they become on a board, and the moves found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from boardkit._components.boards import HexGrid
from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask
from boardkit._components.lattice import HEXAGONS, SQUARES
from boardkit._components.masks import bits, is_one_square, nth_bit
from boardkit._support.errors import SetupError
from boardkit._support.text import lookup, quote

# The moves of some pieces, kept as masks.
#
# On any board, a move shifts a bit by some distance. So the moves of all pieces are kept together:
# for each shift, one mask holds the pieces that can make it.


class PieceMoves(Sequence[tuple[Mask, Mask]]):
    """Moves as ``(from, to)`` pairs of squares, each once: the choices of two ``Square`` words.

    It is a sequence whose ``len``, indexing and ``in`` list nothing. ``|`` joins two.
    """

    __slots__ = ("_count", "_movers")

    def __init__(self, movers: dict[int, Mask]) -> None:
        self._movers = movers  # for each shift, the pieces that can make it
        self._count = sum(map(int.bit_count, movers.values()))

    @property
    def sources(self) -> Mask:
        """The pieces that can move."""
        found = 0
        for pieces in self._movers.values():
            found |= pieces
        return found

    @property
    def targets(self) -> Mask:
        """The squares that some piece can move to."""
        found = 0
        for shift, pieces in self._movers.items():
            found |= pieces << shift if shift > 0 else pieces >> -shift
        return found

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[Mask, Mask]]:
        for shift, pieces in self._movers.items():
            while pieces:
                piece = pieces & -pieces
                pieces ^= piece
                yield piece, piece << shift if shift > 0 else piece >> -shift

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        if index >= self._count:
            raise IndexError("There are not that many moves.")
        return pick_move(self, index)

    def __contains__(self, move: object) -> bool:
        if not (isinstance(move, tuple) and len(move) == 2 and all(map(is_one_square, move))):
            return False
        start, end = move
        return bool(start & self._movers.get(end.bit_length() - start.bit_length(), 0))

    def __or__(self, other: PieceMoves) -> PieceMoves:
        if not isinstance(other, PieceMoves):
            return NotImplemented
        return joined([self, other])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PieceMoves) and self._movers == other._movers

    def __hash__(self) -> int:
        return hash(frozenset(self._movers.items()))

    def __repr__(self) -> str:
        return f"PieceMoves({dict(sorted(self._movers.items()))})"


def pick_move(moves: PieceMoves, number: int) -> tuple[Mask, Mask] | None:
    """``moves[number % len(moves)]`` in one call, or ``None`` if there are none."""
    index = number % (moves._count or 1)  # noqa: SLF001 - its own module, and not for games
    for shift, pieces in moves._movers.items():  # noqa: SLF001
        count = pieces.bit_count()
        if index < count:
            if index > 8:
                pieces, index = nth_bit(pieces, index), 0
            while index:
                pieces &= pieces - 1
                index -= 1
            piece = pieces & -pieces
            return piece, piece << shift if shift > 0 else piece >> -shift
        index -= count
    return None


def joined(several: Iterable[PieceMoves]) -> PieceMoves:
    movers: dict[int, Mask] = {}
    for moves in several:
        for shift, pieces in moves._movers.items():  # noqa: SLF001
            movers[shift] = movers[shift] | pieces if shift in movers else pieces
    return PieceMoves(movers)


def shifted(mask: Mask, shift: int) -> Mask:
    return mask << shift if shift > 0 else mask >> -shift


# Turns a way of moving into shifts on one board, and takes all pieces along them at once.


class Way(NamedTuple):
    """One way of moving. ``onto`` and ``over`` say what a square may hold, a bit for each."""

    directions: str
    onto: int
    least: int = 1
    most: int | None = 1
    leap: tuple[int, int] | None = None
    over: int = 0  # if anything, exactly one such piece must be passed
    chain: bool = False


class Stop(NamedTuple):
    """The next square along, for all the routes that have made the same shifts so far."""

    shift: int  # from where the piece started
    starts: Mask  # the squares that have such a route
    can_land: bool
    further: list[Stop]


def stops_of(grid: Grid, way: Way) -> list[Stop]:
    """The first stops of the routes from every square."""
    routes = [(start, route) for start in bits(grid.all) for route in _routes(grid, start, way)]
    return _stops(routes, 0, way.least)


def _routes(grid: Grid, start: Mask, way: Way) -> list[tuple[Mask, ...]]:
    """The squares that a piece may come to, in order, on each of its ways from one square."""
    if way.leap is None:
        return [ray[: way.most] for ray in grid.rays(start, way.directions)]
    ahead, aside = way.leap
    if isinstance(grid, Graph):
        if aside:
            raise SetupError("A leap on a Graph follows a line. Make its aside 0.")
        return [(ray[ahead - 1],) for ray in grid.rays(start, way.directions) if len(ray) >= ahead]
    lattice = HEXAGONS if isinstance(grid, HexGrid) else SQUARES
    ((column, row),) = grid.cells(start)
    ends = []
    for x, y in lattice.steps(way.directions):
        turns = [lattice.turn(x, y)]
        while len(turns) < len(lattice.sides) - 1:
            turns.append(lattice.turn(*turns[-1]))
        for dx, dy in (turns[0], turns[-1]):  # to the right, and to the left
            ends.append(grid.at(column + ahead * x + aside * dx, row + ahead * y + aside * dy))
    return [(end,) for end in ends if end]


def _stops(routes: list[tuple[Mask, tuple[Mask, ...]]], depth: int, least: int) -> list[Stop]:
    """Routes, each with its start, as a tree in which those that shift alike share a branch."""
    by_shift: dict[int, list[tuple[Mask, tuple[Mask, ...]]]] = {}
    for start, route in routes:
        if depth < len(route):
            shift = route[depth].bit_length() - start.bit_length()
            by_shift.setdefault(shift, []).append((start, route))
    return [
        Stop(shift, sum({s for s, _ in some}), depth + 1 >= least, _stops(some, depth + 1, least))
        for shift, some in sorted(by_shift.items())
    ]


def walk(
    movers: dict[int, Mask],
    stops: list[Stop],
    waiting: Mask,
    free: Mask,
    empty: Mask,
    over: Mask,
    onto: Mask,
) -> None:
    """Take pieces along routes. The ``waiting`` ones have yet to jump; the ``free`` may land."""
    for stop in stops:
        to_jump, able = waiting, free
        while True:  # a call for each stop would cost more than its work
            shift, starts, can_land, further = stop
            able &= starts
            if can_land and (landing := able & (onto >> shift if shift > 0 else onto << -shift)):
                movers[shift] = movers[shift] | landing if shift in movers else landing
            clear = empty >> shift if shift > 0 else empty << -shift
            able &= clear
            if to_jump:
                able |= to_jump & starts & shifted(over, -shift)
                to_jump &= starts & clear
            if not (further and (able or to_jump)):
                break
            if len(further) > 1:  # the routes fork
                walk(movers, further, to_jump, able, empty, over, onto)
                break
            stop = further[0]


def add_chains(
    movers: dict[int, Mask], stops: list[Stop], pieces: Mask, empty: Mask, over: Mask
) -> None:
    for piece in bits(pieces):
        reached = latest = piece
        while latest:
            jumps: dict[int, Mask] = {}
            # The piece has left its square, so it can't jump over itself.
            walk(jumps, stops, latest, 0, empty | piece, over & ~piece, empty)
            latest = PieceMoves(jumps).targets & ~reached
            reached |= latest
        for end in bits(reached ^ piece):
            shift = end.bit_length() - piece.bit_length()
            movers[shift] = movers.get(shift, 0) | piece


# Declaring how a piece moves.

_CONTENTS = {"empty": 1, "friend": 2, "enemy": 4}
_new = object.__new__


_Step: TypeAlias = tuple[int, Mask, int]  # a route of one stop: its shift, starts and `onto`
# A pattern on one board: that board, its open squares, the steps, and the longer ways.
_Plan: TypeAlias = tuple[Grid, Mask, list[_Step], list[tuple[Way, list[Stop]]]]


@attrs.frozen(repr=False)
class Pattern:
    """How a piece moves, on any board. Make one with the methods below, and join them with ``|``.

    ``directions`` are as for :meth:`Grid.rays`. ``onto`` says what may be where the piece lands:
    any of ``empty``, ``friend`` and ``enemy``. So ``onto="empty enemy"`` moves or captures.
    """

    _ways: tuple[Way, ...]
    _lands_on_friends: bool = attrs.field(init=False, eq=False)
    _plans: dict[Grid, _Plan] = attrs.field(factory=dict, init=False, eq=False)
    _latest: _Plan | None = attrs.field(default=None, init=False, eq=False)  # saves a look-up
    _attacking: Pattern | None = attrs.field(default=None, init=False, eq=False)

    @_lands_on_friends.default
    def _any_way_lands_on_friends(self) -> bool:
        return any(way.onto & _CONTENTS["friend"] for way in self._ways)

    @classmethod
    def step(cls, directions: str = "straight", *, onto: str = "empty") -> Pattern:
        """To the next square."""
        return cls((Way(_directions(directions), _contents(onto)),))

    @classmethod
    def slide(
        cls,
        directions: str = "straight",
        *,
        onto: str = "empty",
        least: int = 1,
        most: int | None = None,
    ) -> Pattern:
        """Along a ray, over empty squares only, for ``least`` to ``most`` squares."""
        last = least if most is None else most
        if not (isinstance(least, int) and isinstance(last, int) and 1 <= least <= last):
            raise SetupError(
                f"A slide can't be {quote(least)} to {quote(most)} squares long. "
                "Make least 1 or more, and most no smaller."
            )
        return cls((Way(_directions(directions), _contents(onto), least, most),))

    @classmethod
    def leap(
        cls, ahead: int, aside: int = 0, directions: str = "straight", *, onto: str = "empty"
    ) -> Pattern:
        """So far ahead, and then so far after a turn to either side, whatever lies between.

        ``leap(2, 1)`` is a knight, on squares and on hexagons. On a graph, ``aside`` must be 0.
        """
        if not (isinstance(ahead, int) and isinstance(aside, int) and ahead > 0 and aside >= 0):
            raise SetupError(
                f"A leap can't go {quote(ahead)} ahead and {quote(aside)} aside. "
                "Make ahead 1 or more, and aside 0 or more."
            )
        return cls((Way(_directions(directions), _contents(onto), leap=(ahead, aside)),))

    @classmethod
    def jump(
        cls,
        directions: str = "straight",
        *,
        over: str = "enemy",
        onto: str = "empty",
        far: bool = False,
        chain: bool = False,
    ) -> Pattern:
        """Over one piece, to the square behind it. :meth:`Grid.between` finds what was jumped.

        :param over: ``friend``, ``enemy`` or both.
        :param far: any number of empty squares may lie before and behind that piece.
        :param chain: one move may be several jumps, which take nothing, as in Chinese checkers.
        """
        jumped, landing = _contents(over), _contents(onto)
        if jumped & _CONTENTS["empty"]:
            raise SetupError("A jump goes over a friend or an enemy. Use leap to pass anything.")
        if chain and landing != _CONTENTS["empty"]:
            raise SetupError('A chain of jumps lands on empty squares. Leave onto as "empty".')
        way = Way(_directions(directions), landing, 2, None if far else 2, None, jumped, chain)
        return cls((way,))

    def __or__(self, other: Pattern) -> Pattern:
        return Pattern(self._ways + other._ways) if isinstance(other, Pattern) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Pattern, (self._ways,)

    def __repr__(self) -> str:
        return f"<Pattern {' | '.join(map(repr, self._ways))}>"

    def moves(
        self, grid: Grid, pieces: Mask, *, friends: Mask = 0, enemies: Mask = 0
    ) -> PieceMoves:
        """Every move of the pieces on these squares. Nothing enters a blocked square.

        :param friends: any other pieces of the same side. ``pieces`` count as friends already.
        :param enemies: the pieces of the other sides.
        """
        plan = self._latest
        if plan is None or plan[0] is not grid:
            plan = self._plan(grid)
        _, unblocked, steps, walks = plan
        friends = friends | pieces if friends else pieces
        taken = friends | enemies
        empty = unblocked ^ unblocked & taken
        # The squares for each sum of the numbers in _CONTENTS. Few pieces land on a friend.
        holding = [0, empty, friends, 0, enemies, empty | enemies, taken, 0]
        if self._lands_on_friends:
            holding[3], holding[7] = empty | friends, empty | taken
        movers: dict[int, Mask] = {}
        count = 0
        for shift, starts, onto in steps:
            ends = holding[onto]
            if able := pieces & starts & (ends >> shift if shift > 0 else ends << -shift):
                if shift in movers:
                    count -= movers[shift].bit_count()
                    able |= movers[shift]
                movers[shift] = able
                count += able.bit_count()
        if not walks:  # they are counted already, so spare the call to __init__
            moves = _new(PieceMoves)
            moves._movers, moves._count = movers, count  # noqa: SLF001
            return moves
        for way, stops in walks:
            if way.chain:
                add_chains(movers, stops, pieces, empty, holding[way.over])
            else:
                waiting, free = (pieces, 0) if way.over else (0, pieces)
                walk(movers, stops, waiting, free, empty, holding[way.over], holding[way.onto])
        return PieceMoves(movers)

    def attacks(self, grid: Grid, pieces: Mask, *, friends: Mask = 0, enemies: Mask = 0) -> Mask:
        """The squares on which these pieces could land on an enemy, if one stood there.

        So it holds the friends that they guard, and nothing that they reach only when it is empty.
        """
        if self._attacking is None:
            anything = sum(_CONTENTS.values())
            ways = [w._replace(onto=anything) for w in self._ways if w.onto & _CONTENTS["enemy"]]
            object.__setattr__(self, "_attacking", Pattern(tuple(ways)))
        assert self._attacking
        return self._attacking._reach(grid, pieces, friends, enemies)  # noqa: SLF001 - a Pattern too

    def _reach(self, grid: Grid, pieces: Mask, friends: Mask, enemies: Mask) -> Mask:
        """Where a pattern that may land on anything can go."""
        plan = self._latest
        if plan is None or plan[0] is not grid:
            plan = self._plan(grid)
        _, unblocked, steps, walks = plan
        if walks:
            return self.moves(grid, pieces, friends=friends, enemies=enemies).targets
        found = 0  # nothing can be in the way of a step
        for shift, starts, _ in steps:
            if able := pieces & starts:
                found |= able << shift if shift > 0 else able >> -shift
        return found & (unblocked | pieces | friends | enemies)

    def _plan(self, grid: Grid) -> _Plan:
        if not isinstance(grid, Grid):
            raise SetupError(f"A pattern's moves start with the board, not {quote(grid)}.")
        plan = grid, *(self._plans.get(grid) or self._new_plan(grid))[1:]
        object.__setattr__(self, "_latest", plan)
        return plan

    def _new_plan(self, grid: Grid) -> _Plan:
        steps: list[_Step] = []
        walks = []
        for way in self._ways:
            stops = stops_of(grid, way)
            if way.most == 1:
                steps += [(stop.shift, stop.starts, way.onto) for stop in stops]
            else:
                walks.append((way, stops))
        if len(self._plans) > 64:  # a game may make a new board whenever a square is blocked
            self._plans.clear()
        plan = self._plans[grid] = grid, grid.all & ~grid.blocked, steps, walks
        return plan


def _directions(directions: str) -> str:
    if not (isinstance(directions, str) and SQUARES.steps(directions)):
        raise SetupError(f'{quote(directions)} names no direction. Write them like "n ne".')
    return directions


def _contents(words: str) -> int:
    named = words.split() if isinstance(words, str) else []
    return sum({lookup("kind of square", word, _CONTENTS) for word in named or [words]})
