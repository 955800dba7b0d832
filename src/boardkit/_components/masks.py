"""Taking a mask apart into its squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boardkit._support.errors import SetupError

NEGATIVE = "A mask can't be negative. Write `grid.all & ~mask`, not `~mask`."


class Splits(dict[int, tuple[int, ...]]):
    """Remembers small sets split into their squares: games list the same ones again and again."""

    def __missing__(self, mask: int) -> tuple[int, ...]:
        if mask < 0:
            raise SetupError(NEGATIVE)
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

    __slots__ = ("mask",)
    mask: int  # set by Grid.each, since a call to __init__ would slow every move

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __iter__(self) -> Iterator[int]:
        return bits(self.mask)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or not 0 <= index < self.mask.bit_count():
            return list(self)[index]
        return nth_bit(self.mask, index)

    def __contains__(self, square: object) -> bool:
        return is_one_square(square) and bool(self.mask & square)  # type: ignore[operator]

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


def _bits_of_each_byte() -> list[tuple[int, ...]]:
    places: list[tuple[int, ...]] = [()]
    for place in range(8):
        places += [(*lower, place) for lower in places]
    return places


_BYTE_PLACES = _bits_of_each_byte()
_BYTE_COUNTS = [*map(len, _BYTE_PLACES)]


def nth_bit(mask: int, index: int) -> int:
    """The set bit that has so many others below it."""
    if index < 10:
        while index:
            mask &= mask - 1
            index -= 1
        return mask & -mask
    skipped = 0
    while (length := mask.bit_length()) > 200:  # halve a large mask, and then go a byte at a time
        half = length // 2
        low = mask & (1 << half) - 1
        if index < (count := low.bit_count()):
            mask = low
        else:
            mask, index, skipped = mask >> half, index - count, skipped + half
    for byte in mask.to_bytes(length // 8 + 1, "little"):
        index -= _BYTE_COUNTS[byte]
        if index < 0:  # it now counts back from this byte's last bit
            return 1 << skipped + _BYTE_PLACES[byte][index]
        skipped += 8
    return 0
