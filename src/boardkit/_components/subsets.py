"""The ways to choose several things, without listing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from boardkit._support.errors import RuleError
from boardkit._support.text import quote

T = TypeVar("T")


def size_of(choices: Sized) -> int:
    """Like ``len``, which itself refuses a number as large as that of subsets can be."""
    return choices.__len__()


class Subsets(Sequence[tuple[T, ...]]):
    """Each way to choose some of these items, as a tuple. It is to several what ``range`` is to a
    number: ``len``, indexing and ``in`` cost little, however many ways there are.

    Equal items are alike, so three dice showing 2, 2 and 5 have two different pairs.

    :param least: how many to choose.
    :param most: the most that may be chosen, if that is more.
    """

    items: tuple[T, ...]
    """What there is to choose from."""
    least: int
    """The fewest that are chosen."""
    most: int
    """The most that are chosen, which is never more than there are."""

    def __init__(self, items: Iterable[T], least: int, most: int | None = None) -> None:
        most = least if most is None else most
        if not (isinstance(least, int) and isinstance(most, int) and least >= 0):
            raise RuleError(f"Subsets can't choose from {quote(least)} to {quote(most)} items.")
        self.items = tuple(items)
        self.least, self.most = least, min(most, len(self.items))
        self._copies = Counter(self.items)

    def __repr__(self) -> str:
        return f"Subsets({list(self.items)!r}, {self.least}, {self.most})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Subsets) and (
            (self.items, self.least, self.most) == (other.items, other.least, other.most)
        )

    def __hash__(self) -> int:
        return hash((self.items, self.least, self.most))

    @cached_property
    def _ways(self) -> list[list[int]]:
        """``_ways[i][k]`` counts the ways to choose ``k`` from the i-th sort of item onwards."""
        return _ways_to_choose(tuple(self._copies.values()), self.most)

    def __bool__(self) -> bool:
        return self.least <= self.most

    def __len__(self) -> int:
        return sum(self._ways[0][self.least :]) if self else 0

    def __iter__(self) -> Iterator[tuple[T, ...]]:
        return map(self.__getitem__, range(size_of(self)))

    def __contains__(self, chosen: object) -> bool:
        """The order of the chosen items doesn't matter."""
        if not isinstance(chosen, tuple) or not self.least <= len(chosen) <= self.most:
            return False
        return all(count <= self._copies[item] for item, count in Counter(chosen).items())

    def __getitem__(self, index: Any) -> Any:
        """The smallest come first, and those of one size in the order of the items."""
        index = range(size_of(self))[index]
        if isinstance(index, range):
            return tuple(self[each] for each in index)
        size = self.least
        while index >= self._ways[0][size]:
            index -= self._ways[0][size]
            size += 1
        chosen: list[T] = []
        for (item, copies), ways_after in zip(self._copies.items(), self._ways[1:], strict=True):
            if not size:
                break
            taken = copies if copies < size else size
            while index >= ways_after[size - taken]:
                index -= ways_after[size - taken]
                taken -= 1
            if taken:
                chosen += [item] * taken
                size -= taken
        return tuple(chosen)


@lru_cache(64)  # hands differ, but their shapes come up again and again
def _ways_to_choose(copies_of_each: tuple[int, ...], most: int) -> list[list[int]]:
    sizes = range(most + 1)
    rows = [[int(size == 0) for size in sizes]]
    for copies in reversed(copies_of_each):
        rows.append([sum(rows[-1][max(0, size - copies) : size + 1]) for size in sizes])
    return rows[::-1]
