"""Whether a move's words would tell a listener something that its view hides.

This is for the secret fields that a game declares itself. Zones know who saw each card.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from boardkit._engine.chance import luck_from
from boardkit._engine.engine import Engine
from boardkit._engine.stepper import shuffled_for_verb
from boardkit._engine.verbs import Chance
from boardkit._match.log import Entry
from boardkit._old_games import replaying

_MOST_TRIED = 64  # of the other values that could have been played
_REDEALS = 4


def gives_a_secret_away(engine: Engine, entry: Entry, listener: int | None) -> bool:
    """Whether another value would have changed a secret otherwise, yet left the same view."""
    before, after, known = entry.before, entry.after, engine.visibility.known

    def secrets(state: Any) -> list[Any]:
        return [getattr(state, field) for field in engine.visibility.plain_fields]

    def played(state: Any, value: Any) -> Any:
        try:
            with replaying():
                return engine.stepper.advance(state, entry.seat, entry.verb, value)
        except Exception:  # it was never played, and a view has gaps that a rule need not expect
            return None

    if not (engine.visibility.plain_fields and entry.move.words):
        return False
    seen = known(after, listener)
    # A move that can be followed on the view alone names at most places, as in `swap 1 2`.
    draws_a_secret = entry.seat is None and secrets(before) != secrets(after)
    if not draws_a_secret and played(known(before, listener), entry.value) == seen:
        return False
    others = [(before, value) for value in _other_values(engine, entry, before)]
    if not others:  # it was forced, but the listener may not know that
        view = known(before, listener)
        twins = [engine.visibility.redeal(view, listener, Random(n)) for n in range(_REDEALS)]
        others = [(twin, value) for twin in twins for value in _other_values(engine, entry, twin)]
    results = filter(None, (played(*other) for other in others))
    return any(
        secrets(result) != secrets(after) and known(result, listener) == seen for result in results
    )


def _other_values(engine: Engine, entry: Entry, state: Any) -> Iterator[Any]:
    verb, seat = entry.verb, entry.seat
    values: Iterator[Any]
    if isinstance(verb, Chance):
        values = iter(engine.stepper.weights(state, verb))
    else:
        assert seat is not None
        values = (value for _, value in shuffled_for_verb(verb, state, seat, luck_from(Random(0))))
    return islice((value for value in values if value != entry.value), _MOST_TRIED)
