"""Notices a rule that draws its own random numbers, which no record or seed can repeat."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import attrs

from boardkit._engine.engine import Engine
from boardkit._engine.verbs import Verb
from boardkit._rules.mutable import parts_of
from boardkit._support.errors import BoardkitError

# The first step of each verb is replayed often enough that a coin toss passes 1 time in 4,096.
# Later steps are replayed less, so that the cost stays near that of playing the match.
_FIRST_REPLAYS, _LATER_REPLAYS = 12, 2


def find_nondeterministic_step(
    engine: Engine, entries: Iterable[Any], checked_verbs: Iterable[Verb] = ()
) -> str | None:
    """What to tell the author, if replaying one of a log's entries gives another state.

    :param checked_verbs: those of the earlier entries, which have passed this check.
    """
    caches = [field.name for field in attrs.fields(engine.recipe.declared.state) if not field.eq]
    values = attrgetter(*(name for name in engine.states.fields if name not in caches))

    def repeats(entry: Any) -> bool:
        try:
            again = engine.stepper.advance(entry.before, entry.seat, entry.verb, entry.value)
        except BoardkitError:
            return False
        return _are_alike(values(again), values(entry.after))

    checked = set(checked_verbs)
    for entry in entries:
        if entry.is_undo:
            continue
        replays = _LATER_REPLAYS if entry.verb in checked else _FIRST_REPLAYS
        if not all(repeats(entry) for _ in range(replays)):
            return (
                f"Playing `{entry.move}` gives another result each time, so a rule draws its own "
                "random numbers, as with random.shuffle. Leave luck to chance: use the rulebook's "
                "shuffler(), or a @chance step."
            )
        checked.add(entry.verb)
    return None


def _are_alike(one: Any, other: Any) -> bool:
    """Equality, but allowing for values that never equal their own copy, such as a new lambda."""
    if one == other:
        return True
    if type(one) is not type(other):
        return False
    if (parts := parts_of(one)) is not None:
        ours, theirs = list(parts), list(parts_of(other) or ())
        return len(ours) == len(theirs) and all(map(_are_alike, ours, theirs))
    if callable(one):
        return getattr(one, "__qualname__", None) == getattr(other, "__qualname__", None)
    return type(one) is object or (one != one and other != other)  # a marker, or NaN
