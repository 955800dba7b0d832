"""Lists of pairs that are written out only when they are read whole.

A large zoo offers thousands of swaps and walks, of which a playout draws one.
"""

from collections import UserList
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any, TypeVar

T = TypeVar("T")

_MANY = 200  # pairs. Fewer are quicker to write out.


def pairs_within(things: Sequence[T]) -> Sequence[tuple[T, T]]:
    """Each thing with each later one."""
    if len(things) ** 2 < 2 * _MANY:
        return list(combinations(things, 2))
    return _Pairs.of([(thing, things, later) for later, thing in enumerate(things, 1)])


def pairs_between(firsts: Sequence[T], seconds: Sequence[T]) -> Sequence[tuple[T, T]]:
    if len(firsts) * len(seconds) < _MANY:
        return list(product(firsts, seconds))
    return _Pairs.of([(first, seconds, 0) for first in firsts])


class _Pairs(UserList[tuple[T, T]]):
    """It acts as a list, since a variant that wraps a rule may treat its choices as one."""

    rows: list[tuple[T, Sequence[T], int]]  # a first thing, and its partners from an index on

    @classmethod
    def of(cls, rows: list[tuple[T, Sequence[T], int]]) -> "_Pairs[T]":
        pairs = cls.__new__(cls)  # UserList's own constructor takes the finished list
        pairs.rows = rows
        return pairs

    @cached_property
    def data(self) -> list[tuple[T, T]]:  # type: ignore[override]
        return [(first, other) for first, others, start in self.rows for other in others[start:]]

    def __iter__(self) -> Any:
        return iter(self.data)

    def __len__(self) -> int:
        if "data" in vars(self):
            return len(self.data)
        return sum([len(others) - start for _, others, start in self.rows])

    def __getitem__(self, index: Any) -> Any:
        if "data" not in vars(self) and isinstance(index, int) and index >= 0:
            left = index
            for first, others, start in self.rows:
                if start + left < len(others):
                    return first, others[start + left]
                left -= len(others) - start
        return self.data[index]
