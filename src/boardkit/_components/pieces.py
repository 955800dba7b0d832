"""The pieces on a board: their kinds, owners and stacks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from boardkit._components.grid import Grid, Mask
from boardkit._components.masks import bits
from boardkit._components.patterns import Pattern, PieceMoves, joined
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.text import listing, quote

_ANY: Any = ...  # not None, which is the owner of a neutral piece
_RUN_OR_MARK = re.compile(r"[0-9]{1,3}|\S")


class Unit(NamedTuple):
    """One piece: what it is, and whose."""

    kind: str = ""
    """Such as ``"king"``, which also names its look. With none, it is a plain disc."""
    owner: int | None = None
    """Its seat, or ``None`` if it is nobody's."""


class Pieces:
    """What stands on each square of any board. It never changes: each change gives a new one.

    Pieces on one square form a stack. Only the top one is found by :meth:`where`, and moves.
    """

    __slots__ = ("_covered", "_tops", "grid", "occupied")

    grid: Grid
    """The board."""
    occupied: Mask
    """The squares that hold a piece."""
    _tops: dict[Any, Mask]  # by Unit, which a plain pair finds too, and is quicker to make
    _covered: dict[Mask, tuple[Unit, ...]]  # for each stack, all but its top, from the bottom up

    def __init__(self, grid: Grid) -> None:
        if not isinstance(grid, Grid):
            raise SetupError(f"Pieces stand on a board, such as Grid(8, 8), not on {quote(grid)}.")
        _fill(self, grid, {}, {}, 0)

    def __setattr__(self, name: str, value: object) -> None:
        raise RuleError("Pieces can't change. Write s.board = s.board.put(...), and so on.")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pieces)
            and (self._tops, self._covered) == (other._tops, other._covered)
            and (self.grid is other.grid or self.grid == other.grid)
        )

    def __hash__(self) -> int:
        return hash(frozenset(self._tops.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, (self.grid, self._tops, self._covered, self.occupied)

    def __repr__(self) -> str:
        stacks = {self.grid.name(square): [*map(tuple, stack)] for square, stack in self.stacks()}
        return f"Pieces({stacks})"

    # Looking

    @property
    def empty(self) -> Mask:
        """The squares that hold no piece, and are not blocked."""
        return self.grid.all & ~self.grid.blocked & ~self.occupied

    def where(self, kind: str = _ANY, owner: int | None = _ANY) -> Mask:
        """The squares whose top piece is of a kind, or of an owner, or both."""
        if kind is not _ANY and owner is not _ANY:
            return self._tops.get((kind, owner), 0)
        if kind is _ANY and owner is _ANY:
            return self.occupied
        field, wanted = (1, owner) if kind is _ANY else (0, kind)
        found = 0
        for unit, squares in self._tops.items():
            if unit[field] == wanted:
                found |= squares
        return found

    def at(self, square: Mask | str) -> Unit | None:
        """The top piece of one square, if it has any."""
        stack = self.stack(square)
        return stack[-1] if stack else None

    def stack(self, square: Mask | str) -> tuple[Unit, ...]:
        """Every piece on one square, from the bottom up."""
        return self._stack(self._one(square))

    def _stack(self, square: Mask) -> tuple[Unit, ...]:
        if square & self.occupied:
            for unit, squares in self._tops.items():
                if squares & square:
                    return (*self._covered.get(square, ()), unit)
        return ()

    def stacks(self) -> Iterator[tuple[Mask, tuple[Unit, ...]]]:
        """Each occupied square with its stack, in reading order."""
        return ((square, self.stack(square)) for square in bits(self.occupied))

    def count(self, kind: str = _ANY, owner: int | None = _ANY, on: Mask | str = _ANY) -> int:
        """How many pieces there are of a kind or an owner, covered or not, on some squares."""
        among = self.occupied if on is _ANY else self.grid.mask(on)
        covered = sum(
            (kind is _ANY or unit.kind == kind) and (owner is _ANY or unit.owner == owner)
            for square, units in self._covered.items()
            if square & among
            for unit in units
        )
        return (self.where(kind, owner) & among).bit_count() + covered

    def _one(self, square: Mask | str) -> Mask:
        mask = self.grid.mask(square)
        if mask.bit_count() != 1:
            raise RuleError(f"A rule gave {mask.bit_count()} squares, where one is needed.")
        return mask

    # Changing

    def put(
        self, squares: Mask | str, kind: str = "", owner: int | None = None, *, count: int = 1
    ) -> Pieces:
        """With a new piece, or several, on top of each of these squares."""
        if not (isinstance(kind, str) and isinstance(owner, int | None)):
            raise RuleError(
                f"A rule put a piece of the kind {quote(kind)}, owned by {quote(owner)}. "
                'Give a name and a seat, as in put(square, "king", 0) or put(square, owner=0).'
            )
        units = (Unit(kind, owner),) * count
        return self._with_stacks(
            {at: self.stack(at) + units for at in bits(self.grid.mask(squares))}
        )

    def remove(self, squares: Mask | str, *, count: int | None = None) -> Pieces:
        """Without whatever is on these squares, or without so many from the top of each."""
        squares = self.grid.mask(squares) & self.occupied
        if count is None:
            return self._with_stacks(dict.fromkeys(bits(squares), ())) if squares else self
        return self._with_stacks({at: self._split(at, count)[0] for at in bits(squares)})

    def move(self, start: Mask | str, end: Mask | str, *, count: int = 1) -> Pieces:
        """With the top piece of one square, or so many, moved onto whatever is on another.

        To capture, remove that first: ``board.remove(end).move(start, end)``.
        """
        start, end = self._one(start), self._one(end)
        left, moved = self._split(start, count)
        under = left if end == start else self._stack(end)
        return self._with_stacks({start: left, end: under + moved})

    def _split(self, square: Mask, count: int) -> tuple[tuple[Unit, ...], tuple[Unit, ...]]:
        stack = self._stack(square)
        if not 0 <= count <= len(stack):
            name = self.grid.name(square)
            raise RuleError(f"A rule took {count} of the {len(stack)} pieces on {name}.")
        return stack[: len(stack) - count], stack[len(stack) - count :]

    def _with_stacks(self, stacks: Mapping[Mask, tuple[Unit, ...]]) -> Pieces:
        kept = ~sum(stacks)
        tops, covered = self._tops.copy(), self._covered.copy()
        for square in stacks:
            if old := self._stack(square):
                covered.pop(square, None)
                tops[old[-1]] ^= square
                if not tops[old[-1]]:
                    del tops[old[-1]]
        occupied = self.occupied & kept
        for square, stack in stacks.items():
            if stack:
                tops[stack[-1]] = tops.get(stack[-1], 0) | square
                occupied |= square
            if len(stack) > 1:
                covered[square] = stack[:-1]
        return _made(self.grid, tops, covered, occupied)

    # Patterns

    def moves(
        self, patterns: Pattern | Mapping[str, Pattern], owner: int | None, on: Mask | str = _ANY
    ) -> PieceMoves:
        """Every move of an owner's pieces. All other pieces count as enemies.

        :param patterns: how each kind moves, or one pattern for them all. Other kinds stay put.
        :param on: only the pieces on these squares move.
        """
        friends = self.where(owner=owner)
        enemies = self.occupied ^ friends
        return joined(
            pattern.moves(self.grid, pieces, friends=friends, enemies=enemies)
            for pattern, pieces in self._by_pattern(patterns, owner, on)
        )

    def attacks(
        self, patterns: Pattern | Mapping[str, Pattern], owner: int | None, on: Mask | str = _ANY
    ) -> Mask:
        """The squares that an owner's pieces attack, as :meth:`Pattern.attacks` gives them."""
        friends, found = self.where(owner=owner), 0
        enemies = self.occupied ^ friends
        for pattern, pieces in self._by_pattern(patterns, owner, on):
            found |= pattern.attacks(self.grid, pieces, friends=friends, enemies=enemies)
        return found

    def _by_pattern(
        self, patterns: Pattern | Mapping[str, Pattern], owner: int | None, on: Mask | str
    ) -> list[tuple[Pattern, Mask]]:
        among = self.occupied if on is _ANY else self.grid.mask(on)
        if isinstance(patterns, Pattern):
            return [(patterns, self.where(owner=owner) & among)]
        return [
            (pattern, pieces)
            for kind, pattern in patterns.items()
            if (pieces := self._tops.get((kind, owner), 0) & among)
        ]

    # Text

    @classmethod
    def from_text(cls, grid: Grid, text: str, letters: Mapping[str, Unit]) -> Pieces:
        """Read the rows from the top, parted by ``/`` or by lines, as in ``"X.O/3/1X1"``.

        A dot is an empty square, and a number stands for that many. Pieces that are in no row,
        such as walls, or that stand on others, follow a semicolon: ``"X2/3/3; W b1-e, O a1"``.

        :param letters: the piece that each other character stands for.
        """
        text, _, listed = text.partition(";")
        rows = [row for row in text.replace("/", "\n").splitlines() if row.strip()]
        board_rows = [grid.split(row) for row in grid.rows if row]
        if len(rows) != len(board_rows):
            raise SetupError(f"The board needs {len(board_rows)} rows, not {len(rows)}.")
        pieces = cls(grid)
        for number, (row, squares) in enumerate(zip(rows, board_rows, strict=True), 1):
            units = [unit for mark in _RUN_OR_MARK.findall(row) for unit in _read(mark, letters)]
            if len(units) != len(squares):
                raise SetupError(
                    f"Row {number} from the top needs {len(squares)} squares, not {len(units)}."
                )
            for square, unit in zip(squares, units, strict=True):
                pieces = pieces.put(square, *unit) if unit else pieces
        for entry in filter(str.strip, listed.split(",")):
            letter, *places = entry.split()
            if letter not in letters or len(places) != 1:
                raise SetupError(f"Write {quote(entry.strip())} as a piece's letter and its place.")
            pieces = pieces.put(places[0], *letters[letter])
        return pieces

    def to_text(self, letters: Mapping[str, Unit]) -> str:
        """The text that :meth:`from_text` reads."""
        marks = {unit: letter for letter, unit in letters.items()}
        stacks = {square: list(stack) for square, stack in self.stacks()}
        if missing := [unit for stack in stacks.values() for unit in stack if unit not in marks]:
            raise RuleError(f"to_text has no letter for {missing[0]}. Add one.")
        rows = []
        for row in filter(None, self.grid.rows):
            bottoms = [stacks[at].pop(0) if at in stacks else None for at in bits(row)]
            runs = [(unit, len(list(run))) for unit, run in groupby(bottoms)]
            rows.append("".join(marks[unit] * n if unit else str(n) for unit, n in runs))
        rest = [f"{marks[unit]} {self.grid.name(at)}" for at in stacks for unit in stacks[at]]
        return "/".join(rows) + (f"; {', '.join(rest)}" if rest else "")


def _read(mark: str, letters: Mapping[str, Unit]) -> list[Unit | None]:
    if mark in letters:
        return [letters[mark]]
    if mark == "." or (mark.isascii() and mark.isdecimal()):
        return [None] * (1 if mark == "." else int(mark))
    raise SetupError(f"{quote(mark)} is no piece. Use {listing(letters)}, a dot or a number.")


def _made(
    grid: Grid, tops: dict[Unit, Mask], covered: dict[Mask, tuple[Unit, ...]], occupied: Mask
) -> Pieces:
    pieces = object.__new__(Pieces)
    _fill(pieces, grid, tops, covered, occupied)
    return pieces


def _fill(
    pieces: Pieces,
    grid: Grid,
    tops: dict[Unit, Mask],
    covered: dict[Mask, tuple[Unit, ...]],
    occupied: Mask,
) -> None:
    object.__setattr__(pieces, "grid", grid)
    object.__setattr__(pieces, "_tops", tops)
    object.__setattr__(pieces, "_covered", covered)
    object.__setattr__(pieces, "occupied", occupied)
