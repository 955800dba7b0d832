"""Taking a mask apart into its squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boardkit._errors import SetupError

_NEGATIVE = "A mask can't be negative. Write `grid.all & ~mask`, not `~mask`."


class Splits(dict[int, tuple[int, ...]]):
    """Remembers small sets split into their squares: games list the same ones again and again."""

    def __missing__(self, mask: int) -> tuple[int, ...]:
        if mask < 0:
            raise SetupError(_NEGATIVE)
        found = []
        rest = mask
        while rest:
            others = rest & (rest - 1)
            found.append(rest ^ others)
            rest = others
        squares = tuple(found)
        if len(found) <= 16 and len(self) < 4096:
            self[mask] = squares
        return squares


class EachSquare(Sequence[int]):
    """A mask's squares, each worked out only when asked for."""

    __slots__ = ("_mask",)

    def __init__(self, mask: int) -> None:
        if mask < 0:
            raise SetupError(_NEGATIVE)
        self._mask = mask

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __iter__(self) -> Iterator[int]:
        return bits(self._mask)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or not 0 <= index < self._mask.bit_count():
            return list(self)[index]
        return nth_bit(self._mask, index)

    def __contains__(self, square: object) -> bool:
        return is_one_square(square) and bool(self._mask & square)  # type: ignore[operator]

    def __repr__(self) -> str:
        return repr(tuple(self))


def is_one_square(mask: object) -> bool:
    return isinstance(mask, int) and mask > 0 and mask.bit_count() == 1


def bits(mask: int) -> Iterator[int]:
    """Each set bit, from the lowest."""
    while mask:
        lowest = mask & -mask
        mask ^= lowest
        yield lowest


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


def nth_bit(mask: int, index: int) -> int:
    """The set bit that has so many others below it."""
    skipped = 0
    while index > 8:  # halve a large mask, rather than clear its bits one by one
        half = mask.bit_length() // 2
        low = mask & (1 << half) - 1
        if index < (count := low.bit_count()):
            mask = low
        else:
            mask, index, skipped = mask >> half, index - count, skipped + half
    for _ in range(index):
        mask &= mask - 1
    return (mask & -mask) << skipped
