"""Declaring how a piece moves."""

from __future__ import annotations

from typing import Any, TypeAlias

import attrs

from boardkit._components.grid import Grid, Mask
from boardkit._components.lattice import SQUARES
from boardkit._components.piece_moves import PieceMoves
from boardkit._components.routes import Stop, Way, add_chains, stops_of, walk
from boardkit._errors import SetupError
from boardkit._text import lookup, quote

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
