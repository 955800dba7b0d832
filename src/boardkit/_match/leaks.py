"""Whether a move's words would tell a listener something that its view hides.

This is for the secret fields that a game declares itself. Zones know who saw each card.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice
from operator import attrgetter
from random import Random
from typing import Any

from boardkit._components.turns import put
from boardkit._engine.chance import luck_from
from boardkit._engine.engine import Engine
from boardkit._engine.stepper import shuffled_for_verb
from boardkit._engine.verbs import Chance
from boardkit._match.log import Entry
from boardkit._support.old_games import replaying

_MOST_TRIED = 64  # of the other values that could have been played
_FEW_TRIED = 4  # if the step changed no secret, and can be replayed from the view
_REDEALS = 4


def gives_a_secret_away(engine: Engine, entry: Entry, listener: int | None) -> bool:
    """Whether naming the move would leak: another value gives the same view but other secrets."""
    fields, known = engine.visibility.plain_fields, engine.visibility.known
    if not (fields and entry.move.words):
        return False
    secrets, before, after = attrgetter(*fields), entry.before, entry.after
    view, seen = known(before, listener), known(after, listener)

    def played(state: Any, value: Any) -> Any:
        try:
            with replaying(engine.recipe.is_old):
                return engine.stepper.advance(state, entry.seat, entry.verb, value)
        except Exception:  # it was never played, and a view has gaps that a rule need not expect
            return None

    can_be_followed = played(view, entry.value) == seen
    most = _FEW_TRIED if can_be_followed and secrets(before) == secrets(after) else _MOST_TRIED
    others = [(before, value) for value in _other_values(engine, entry, before, most)]
    if not others:  # it was forced, but the listener may not know that
        twins = [engine.visibility.redeal(view, listener, Random(n)) for n in range(_REDEALS)]
        others = [(twin, v) for twin in twins for v in _other_values(engine, entry, twin, most)]
    for state, value in others:
        result = played(state, value)
        if not result or secrets(result) == secrets(after) or known(result, listener) != seen:
            continue
        # Moves that can be followed on the view alone name only places, as `swap 1 2` does.
        if entry.seat is None or not (can_be_followed and played(view, value) == seen):
            return True
    return False


def _other_values(engine: Engine, entry: Entry, state: Any, most: int) -> list[Any]:
    """A sample, and with it those that differ in just one word, since the rest may be public."""
    verb, seat, played = entry.verb, entry.seat, entry.value
    is_allowed: Callable[[Any], bool]
    if isinstance(verb, Chance):
        outcomes = engine.stepper.weights(state, verb)
        sample = Random(0).sample(list(outcomes), min(most + 1, len(outcomes)))
        is_allowed = outcomes.__contains__
    else:
        assert seat is not None
        moves = shuffled_for_verb(verb, state, seat, luck_from(Random(0)))
        sample = [value for _, value in islice(moves, most + 1)]
        is_allowed = partial(verb.allows, state, seat)
    words = range(verb.arity if verb.arity > 1 else 0)
    near = dict.fromkeys(put(played, word, value[word]) for word in words for value in sample)
    return [value for value in (*filter(is_allowed, near), *sample) if value != played]
