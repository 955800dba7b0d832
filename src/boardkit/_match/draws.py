"""The outcome that a seed gives a match's next draw."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from boardkit._components.chance import Bag
from boardkit._engine.chance import seeded_number, weighted
from boardkit._engine.stepper import Stepper
from boardkit._engine.verbs import Chance

_sorts_well: WeakKeyDictionary[Chance, bool] = WeakKeyDictionary()


def seeded_outcome(stepper: Stepper, seed: int, state: Any, chance: Chance, draw_count: int) -> Any:
    """Where alike outcomes already lie next to each other, no weights need adding up."""
    number = seeded_number(seed, draw_count)
    try:
        outcomes = chance.outcomes(state)
        kind = type(outcomes)
        if kind is Bag:
            is_grouped = _sorts_well.get(chance)
            if is_grouped is None:
                is_grouped = _check_sorting(chance)
        else:
            is_grouped = kind is range or (kind is tuple and len(set(outcomes)) == len(outcomes))
        if is_grouped:
            return outcomes[number % len(outcomes)]
    except Exception:
        pass  # the slow way, below, words the error
    return weighted(stepper.weights(state, chance), number)


def _check_sorting(chance: Chance) -> bool:
    """Whether a bag brings alike outcomes together. It may not, if unlike ones sort as equal."""
    _sorts_well[chance] = False
    with suppress(Exception):
        _sorts_well[chance] = all(a < b for a, b in pairwise(sorted(chance.every_value(None))))
    return _sorts_well[chance]
