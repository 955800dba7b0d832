"""The moves of some pieces, kept as masks.

On any board, a move shifts a bit by some distance. So the moves of all pieces are kept
together: for each shift, one mask holds the pieces that can make it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from boardkit._components.grid import Mask
from boardkit._components.masks import bits, is_one_square, nth_bit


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
            found |= shifted(pieces, shift)
        return found

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[Mask, Mask]]:
        for shift, pieces in self._movers.items():
            for piece in bits(pieces):
                yield piece, shifted(piece, shift)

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
        movers = self._movers.copy()
        for shift, pieces in other._movers.items():
            movers[shift] = movers.get(shift, 0) | pieces
        return PieceMoves(movers)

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


def shifted(mask: Mask, shift: int) -> Mask:
    return mask << shift if shift > 0 else mask >> -shift
