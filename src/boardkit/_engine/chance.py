"""Turning what a chance step offers into weights, and a number into an outcome."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, TypeAlias

from boardkit._support.text import quote

Below: TypeAlias = Callable[[int], int]
"""A source of luck: it gives a random whole number from 0 up to, but not including, a bound."""


def luck_from(random: Random) -> Below:
    fraction = random.random  # three times as fast as randrange, and as even for small bounds
    return lambda bound: int(fraction() * bound) if bound < 1 << 32 else random.randrange(bound)


def shuffled_indexes(count: int, below: Below) -> Iterator[int]:
    """0 to ``count - 1`` in random order, shuffled only as far as they are read."""
    swapped: dict[int, int] = {}
    for left in range(count, 0, -1):
        drawn = below(left)
        yield swapped.get(drawn, drawn)
        swapped[drawn] = swapped.get(left - 1, left - 1)


def seeded_number(seed: int, draw_count: int) -> int:
    """The number behind a match's next draw. Records depend on this never changing."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{draw_count}".encode()).digest())


def weighted(weights: Mapping[Any, Any], number: int) -> Any:
    """The outcome that a number falls on when the weights are laid end to end."""
    number %= sum(weights.values())
    for value, weight in weights.items():
        number -= weight
        if number < 0:
            return value
    raise AssertionError  # the remainder is below the total


def weights_of(outcomes: Any) -> dict[Any, int]:
    """Each outcome that can come up, in order, with a whole-number weight."""
    if type(outcomes) is tuple or not isinstance(outcomes, Mapping):
        counts: dict[Any, int] = {}  # a Counter takes longer to make than a die takes to count
        for value in sorted(outcomes, key=str) if _has_no_order(outcomes) else outcomes:
            counts[value] = counts.get(value, 0) + 1
        return counts
    if not _are_whole(outcomes):
        outcomes = _scaled(outcomes)
    return {value: weight for value, weight in outcomes.items() if weight}


def _are_whole(weights: Mapping[Any, Any]) -> bool:
    return all(isinstance(weight, int) and weight >= 0 for weight in weights.values())


def _has_no_order(outcomes: Any) -> bool:
    """The order of a set differs between processes, unless it is built of numbers alone."""
    return isinstance(outcomes, (set, frozenset)) and not all(map(_is_numeric, outcomes))


def _is_numeric(value: object) -> bool:
    return all(map(_is_numeric, value)) if isinstance(value, tuple) else isinstance(value, int)


def _scaled(weights: Mapping[Any, Any]) -> dict[Any, int]:
    from fractions import Fraction

    exact = {}
    for value, weight in weights.items():
        if isinstance(weight, str) or not 0 <= weight < math.inf:
            raise ValueError(
                f"{quote(value)} has the weight {quote(weight)}, and must have 0 or more"
            )
        exact[value] = Fraction(str(weight * 1))  # through text, so that 0.1 is a tenth
    scale = math.lcm(*(weight.denominator for weight in exact.values()))
    return {value: int(weight * scale) for value, weight in exact.items()}


# Release 1.0.0 drew unfairly from fractions, skipped negative weights and took a set in whatever
# order it had. What it stored must still open, so these two say what it did.


def was_drawn_otherwise(outcomes: Any) -> bool:
    return not _are_whole(outcomes) if isinstance(outcomes, Mapping) else _has_no_order(outcomes)


def old_weights_of(outcomes: Any) -> dict[Any, Any]:
    if isinstance(outcomes, Mapping):
        return {value: weight for value, weight in outcomes.items() if weight > 0}
    return Counter(outcomes)
