"""Drawing chance so that different rules get the same luck."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from typing import Any

from boardkit._engine.stepper import Stepper
from boardkit._engine.verbs import Chance


class SharedLuck:
    """One game's draws, which stay much the same when the rules or the moves change.

    A match numbers all its draws together, so one more draw changes every later one. Here each
    outcome of each chance step has its own series of waits, which follow from the seed and its
    name. At a draw, the outcomes on offer use up their waits at the speed of their weights, and the
    first to finish comes up. So a bag gives its tiles in one order, whatever else is drawn in
    between and whichever tiles are left out.

    The waits are exponential, and what is left of such a wait is as good as a new one. That makes
    each draw fair, whatever came before. It is Anderson's "modified next reaction method" (2007).
    """

    def __init__(self, stepper: Stepper, seed: int) -> None:
        self._stepper = stepper
        self._seed = seed
        self._waits: dict[Chance, dict[Any, float]] = {}
        self._times_drawn: Counter[str] = Counter()

    def draw(self, state: Any, chance: Chance, draw_count: int) -> Any:
        weights = self._stepper.weights(state, chance)
        if len(weights) == 1:  # such as the top card of a deck that is already in order
            return next(iter(weights))
        waits, names = (
            self._waits.setdefault(chance, {}),
            self._stepper.notation[None].moves[chance],
        )
        times = [
            (waits.get(value) or self._new_wait(names[value])) / weight
            for value, weight in weights.items()
        ]
        first = min(times)
        for (value, weight), time in zip(weights.items(), times, strict=True):
            waits[value] = (time - first) * weight  # 0 for the one drawn, which gets a new wait
        drawn = list(weights)[times.index(first)]
        self._times_drawn[names[drawn]] += 1
        return drawn

    def _new_wait(self, move: str) -> float:
        text = f"{self._seed}:{move}:{self._times_drawn[move]}"
        number = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
        return -math.log((number + 1) / 2**64)
