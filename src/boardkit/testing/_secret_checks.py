"""Checks that hidden things stay hidden, by comparing a state with its re-dealt twins."""

from __future__ import annotations

from random import Random
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.mutable import mutable_part
from boardkit._errors import IllegalMove
from boardkit._match.events import Event
from boardkit._rules.rule import Action
from boardkit._rules.state import State
from boardkit.testing._moment import (
    Change,
    Moment,
    Problems,
    fields_that_differ,
    keys_that_differ,
    listed,
    played,
    who,
    whose,
)

_TWINS = 30


def redeal(now: Moment) -> Problems:
    """A re-dealt state agrees with its view, keeps the invariants and can be played on."""
    game = now.game
    for state in now.some(now.states) if engine_of(game).has_secrets else ():
        for seat in now.viewers:
            view, seed = now.view(state, seat), now.random.randrange(1000)
            twin, dealt = game.redeal(view, Random(seed)), f"A re-deal of {whose(seat)} view"
            if fields := fields_that_differ(
                view.state, engine_of(game).visibility.known(twin, seat)
            ):
                yield f"{dealt} disagrees with that view in {fields}. Change only what is hidden."
            if twin != game.redeal(view, Random(seed)):
                yield f"{dealt} is not repeatable. Take its luck from `shuffled` alone."
            if kind := mutable_part(
                tuple(getattr(twin, each.field) for each in engine_of(game).visibility.secrets)
            ):
                yield f"{dealt} holds a {kind}. Use tuples, frozensets and frozen classes."
            for rule in game.rules.values():
                if rule.kind == "invariant" and not rule.function(twin):
                    yield f"{dealt} breaks the invariant {rule.name}. {rule.help}".strip()
            game.playout(seed, 2, twin)


def _twin(now: Moment, state: State, seat: int | None) -> State:
    twin: State = now.game.redeal(now.view(state, seat), now.random)
    return twin


def secrets(now: Moment) -> Problems:
    """States that differ only in hidden things give a seat the same view, moves and errors."""
    for state in now.some(now.states) if engine_of(now.game).has_secrets else ():
        for seat in () if state.is_over else now.viewers:  # the end may show secret scoring
            twin = _twin(now, state, seat)
            seen = now.view(state, seat).to_dict()
            if keys := keys_that_differ(seen, now.game.view(twin, seat).to_dict()):
                yield (
                    f"In {whose(seat)} view, {keys} would differ if only hidden things did, which "
                    "gives them away."
                )
            real, other = now.at(state), now.at(twin)
            for move in now.probes(state, seat or 0):
                errors = [match.why_not(seat, move) for match in (real, other)]
                if len({error and (error.rule, str(error)) for error in errors}) > 1:
                    rules = " or ".join(error.rule if error else "nothing" for error in errors)
                    yield (
                        f"{whose(seat).capitalize()} `{move}` is refused by {rules}, depending on "
                        "hidden things, which gives them away."
                    )


def _heard(now: Moment, state: State, step: Change, listener: int | None) -> tuple[State, Event]:
    """What a listener knows after a step, and what it is told."""
    match = now.at(state)
    played(match, step.seat, step.move)
    return engine_of(now.game).visibility.known(match.state, listener), match.events(listener)[0]


def secret_events(now: Moment) -> Problems:
    """An event tells a seat nothing that its view hides."""
    for change in now.some(now.changes) if engine_of(now.game).has_secrets else ():
        others = [m for m in listed(now.game, change.before, change.seat) if m != change.move]
        others = [move for move in others if move.verb == change.move.verb]
        for seat in now.viewers:
            known, event = _heard(now, change.before, change, seat)
            twin = _twin(now, change.before, seat)
            if change.move in listed(now.game, twin, change.seat):
                also_known, also = _heard(now, twin, change, seat)
                if known == also_known and event.text != also.text:
                    yield f"{whose(seat).capitalize()} event for `{change.move}` tells of secrets."
            if others and event.move == change.move and (seat is None or seat != change.seat):
                other = change._replace(move=now.random.choice(others))
                if _is_given_away(now, change, other, seat):
                    yield (
                        f"{who(seat, 'a spectator').capitalize()} is told `{change.move}`, though "
                        f"its view would be the same after `{other.move}`. Say who sees it with "
                        "seen_by=, or if it is shown on purpose, name it in a tell=."
                    )


def _is_given_away(now: Moment, one: Change, other: Change, listener: int | None) -> bool:
    def heard(seat: int | None) -> list[tuple[State, Event]]:
        return [_heard(now, one.before, step, seat) for step in (one, other)]

    (known, event), (also_known, also) = heard(listener)
    rule = now.game.rules[one.move.verb]
    assert isinstance(rule, Action)
    on_purpose = rule.reveals or event.text != also.text
    if on_purpose or known != also_known:
        return False
    if not _words_are_the_secret(now, one, other, listener):
        return False
    # Naming a seat in seen_by is on purpose too, unless it is in place of one that does see it.
    return rule.seen_by is None or any(
        mine[0] != theirs[0] and mine[1].move != one.move
        for mine, theirs in map(heard, range(now.game.players))
    )


def _words_are_the_secret(now: Moment, one: Change, other: Change, listener: int | None) -> bool:
    """True of `deal K` or `choose rock`. Not of `swap 1 2`, which only says where cards went."""
    game = now.game

    def effect(state: State) -> list[tuple[Any, Any]]:
        results = [game.apply(state, step.seat, step.move) for step in (one, other)]
        return _unlike(*map(engine_of(game).states.values, results))

    real = effect(one.before)
    for _ in range(_TWINS if real else 0):
        twin = _twin(now, one.before, listener)
        if not {one.move, other.move} <= {*listed(game, twin, one.seat)}:
            return True
        if effect(twin) != real:
            return False
    return bool(real)


def _unlike(one: Any, other: Any) -> list[tuple[Any, Any]]:
    """The smallest parts in which two values differ."""
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return [pair for parts in zip(one, other, strict=True) for pair in _unlike(*parts)]
    return [] if one == other else [(one, other)]


def undo_is_no_peek(now: Moment) -> Problems:
    """can_undo is true only for the mover, and only if the move revealed nothing."""
    game, step = now.game, now.step
    for seat in [*range(game.players), None]:
        if now.match.can_undo(seat) and (not step or seat != step.seat or len(now.changes) > 1):
            yield f"can_undo is true for {who(seat, 'a spectator')}, but the last step is not its."
    if step and engine_of(game).has_secrets and now.match.can_undo(step.seat):
        before, _, move, after = now.changes[0]
        for seat in dict.fromkeys([step.seat, *now.viewers]):
            try:
                other = game.apply(_twin(now, before, seat), step.seat, move)
            except IllegalMove:
                continue
            one, two = now.view(after, seat), game.view(other, seat)
            fields = fields_that_differ(one.state, two.state)
            if not fields and (one.scores, one.winners) != (two.scores, two.winners):
                fields = "the result"
            if fields:
                yield (
                    f"`{move}` shows {who(seat, 'a spectator')} something hidden, in {fields}, "
                    "yet can_undo is true. Declare the action with reveals=True."
                )
