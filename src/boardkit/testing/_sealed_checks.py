"""Checks of the moves that several seats make at once, in secret."""

from __future__ import annotations

from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._match.events import Step
from boardkit._match.match import Match
from boardkit.testing._moment import (
    Moment,
    Problems,
    fields_that_differ,
    keys_that_differ,
    movers,
    whose,
)


def sealed_order(now: Moment) -> Problems:
    """The order in which seats choose changes nothing."""
    if len(now.waiting) < 2:
        return
    steps = [Step(seat, now.random.choice(now.playable[seat])) for seat in now.waiting]
    now.random.shuffle(steps)
    # Short of the last choice too, since bots and undo start from those states.
    for some in steps[:-1], steps:
        one, other = now.match_at(now.match.state), now.match_at(now.match.state)
        for forwards, backwards in zip(some, reversed(some), strict=True):
            one.play(*forwards)
            other.play(*backwards)
        if fields := fields_that_differ(one.state, other.state):
            played = ", ".join(f"`{seat}: {move}`" for seat, move in some)
            yield (
                f"Playing {played} in the opposite order gives other values of {fields}. The "
                "outcome may depend only on the state and on what each seat chose."
            )


def sealed_secrets(now: Moment) -> Problems:
    """Until the last choice is in, what a seat chose makes no difference to the others."""
    if len(now.waiting) < 2:
        return
    chooser = now.random.choice(now.waiting)
    if len(now.playable[chooser]) < 2:
        return
    moves = now.random.sample(now.playable[chooser], 2)
    one, other = now.match_at(now.match.state), now.match_at(now.match.state)
    one.play(chooser, moves[0])
    other.play(chooser, moves[1])
    for seat in now.sample([seat for seat in movers(now.game) if seat != chooser]):
        if keys := keys_that_differ(_noticed(one, seat), _noticed(other, seat)):
            yield (
                f"{whose(seat).capitalize()} {keys} would show whether seat {chooser} chose "
                f"`{moves[0]}` or `{moves[1]}`, while others have yet to choose."
            )


def _noticed(match: Match, seat: int | None) -> dict[str, Any]:
    view = match.view(seat)
    state = engine_of(match.game).states.values(view.state)
    return {**view.to_dict(), "state": state, "events": match.events(seat)}
