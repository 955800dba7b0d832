"""Bags and dice. Neither holds a random generator: each only says what can come up."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import attrs

from boardkit._errors import RuleError, SetupError

T = TypeVar("T")


class Bag(tuple[T, ...]):
    """Things in no order, to be drawn blind. It is a sorted tuple, so its items must sort.

    Make one from items, or from a mapping of each item to its count.
    """

    __slots__ = ()

    def __new__(cls, items: Iterable[T] | Mapping[T, int] = ()) -> Bag[T]:
        each: Iterable[Any] = Counter(items).elements() if isinstance(items, Mapping) else items
        return super().__new__(cls, sorted(each))

    def __repr__(self) -> str:
        return f"Bag({list(self)!r})"

    def add(self, *items: T) -> Bag[T]:
        """The bag with these items put in."""
        return Bag(self + items)

    def without(self, item: Any) -> Bag[T]:
        """The bag with one such item taken out."""
        items: list[Any] = list(self)
        index = bisect_left(items, item)
        if index == len(items) or items.pop(index) != item:
            raise RuleError(f"A rule took {item} from a bag that has none.")
        return tuple.__new__(Bag, items)


@attrs.frozen
class Dice:
    """Some alike dice, thrown together for their total."""

    sides: int = 6
    """The faces of each die, numbered from 1."""
    count: int = 1
    """How many dice there are."""

    def __attrs_post_init__(self) -> None:
        if self.sides < 1 or self.count < 1:
            raise SetupError("Dice need at least one side, and there must be at least one die.")

    def outcomes(self) -> dict[int, int]:
        """Each total, ascending, with the number of ways to throw it."""
        ways = {0: 1}
        for _ in range(self.count):
            more: Counter[int] = Counter()
            for total, times in ways.items():
                more.update(dict.fromkeys(range(total + 1, total + self.sides + 1), times))
            ways = dict(more)
        return ways
