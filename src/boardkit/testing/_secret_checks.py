"""Checks that hidden things stay hidden, by comparing a state with its twins.

A twin is a state re-dealt from a seat's view, so it differs only in what that seat can't see.
"""

from __future__ import annotations

from random import Random
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.mutable import mutable_part
from boardkit._errors import IllegalMove
from boardkit._match.events import Event, Step
from boardkit._match.log import is_pending_choice
from boardkit._rules.rule import Action
from boardkit._rules.state import State
from boardkit.testing._moment import (
    Moment,
    Problems,
    fields_that_differ,
    keys_that_differ,
    listed,
    movers,
    play_step,
    who,
    whose,
)

_TWINS = 30


def redeal(now: Moment) -> Problems:
    """A re-dealt state agrees with its view, keeps the invariants and can be played on."""
    game, visibility = now.game, engine_of(now.game).visibility
    for state in now.sample(now.states) if visibility.secrets else ():
        for seat in now.viewers:
            view, seed = now.view(state, seat), now.random.randrange(1000)
            twin, dealt = game.redeal(view, Random(seed)), f"A re-deal of {whose(seat)} view"
            if fields := fields_that_differ(view.state, visibility.known(twin, seat)):
                yield f"{dealt} disagrees with that view in {fields}. Change only what is hidden."
            if twin != game.redeal(view, Random(seed)):
                yield f"{dealt} is not repeatable. Take its luck from `shuffled` alone."
            if kind := mutable_part(tuple(getattr(twin, s.field) for s in visibility.secrets)):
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
    for state in now.sample(now.states) if engine_of(now.game).has_secrets else ():
        for seat in () if state.is_over else now.viewers:  # the end may show secret scoring
            twin = _twin(now, state, seat)
            seen = now.view(state, seat).to_dict()
            if keys := keys_that_differ(seen, now.game.view(twin, seat).to_dict()):
                yield (
                    f"In {whose(seat)} view, {keys} would differ if only hidden things did, which "
                    "gives them away."
                )
            real, other = now.match_at(state), now.match_at(twin)
            for move in now.moves_to_try(state, seat or 0):
                errors = [match.why_not(seat, move) for match in (real, other)]
                if len({error and (error.rule, str(error)) for error in errors}) > 1:
                    rules = " or ".join(error.rule if error else "nothing" for error in errors)
                    yield (
                        f"{whose(seat).capitalize()} `{move}` is refused by {rules}, depending on "
                        "hidden things, which gives them away."
                    )


def _known_and_told(
    now: Moment, state: State, step: Step, listener: int | None
) -> tuple[State, Event]:
    """What a listener knows after a step, and what it is told."""
    match = now.match_at(state)
    play_step(match, step.seat, step.move)
    return engine_of(now.game).visibility.known(match.state, listener), match.events(listener)[0]


def secret_events(now: Moment) -> Problems:
    """An event tells a seat nothing that its view hides."""
    for entry in now.sample(now.entries) if engine_of(now.game).has_secrets else ():
        before, step = entry.before, Step(entry.seat, entry.move)
        if entry.verb.rule.shown and not is_pending_choice(entry):
            continue  # the last sealed choice shows them all, on purpose
        others = [move for move in now.some_moves(before, step.seat) if move != step.move]
        others = [move for move in others if move.verb == step.move.verb]
        for seat in now.viewers:
            known, event = _known_and_told(now, before, step, seat)
            twin = _twin(now, before, seat)
            if step.move in listed(now.game, twin, step.seat):
                also_known, also = _known_and_told(now, twin, step, seat)
                if known == also_known and event.text != also.text:
                    yield f"{whose(seat).capitalize()} event for `{step.move}` tells of secrets."
            if others and event.move == step.move and (seat is None or seat != step.seat):
                other = Step(step.seat, now.random.choice(others))
                if _is_given_away(now, before, step, other, seat):
                    yield (
                        f"{who(seat, 'a spectator').capitalize()} is told `{step.move}`, though "
                        f"its view would be the same after `{other.move}`. Say who sees it with "
                        "seen_by=, or if it is shown on purpose, name it in a tell=."
                    )


def _is_given_away(
    now: Moment, before: State, one: Step, other: Step, listener: int | None
) -> bool:
    """Whether being told which of two moves was played reveals what the view hides."""

    def known_and_told(seat: int | None) -> list[tuple[State, Event]]:
        return [_known_and_told(now, before, step, seat) for step in (one, other)]

    (known, event), (also_known, also) = known_and_told(listener)
    rule = now.game.rules[one.move.verb]
    assert isinstance(rule, Action)
    on_purpose = rule.reveals or event.text != also.text
    if on_purpose or known != also_known or event.move == also.move:
        return False
    if not _names_a_secret(now, before, one, other, listener):
        return False
    # A seat named in seen_by is told on purpose, unless a seat that sees the result was left out.
    return rule.seen_by is None or any(
        mine[0] != theirs[0] and mine[1].move != one.move
        for mine, theirs in map(known_and_told, range(now.game.players))
    )


def _names_a_secret(
    now: Moment, before: State, one: Step, other: Step, listener: int | None
) -> bool:
    """Whether a move names a hidden value, as `deal K` does. `swap 1 2` names only places."""
    game = now.game

    def effect(state: State) -> list[tuple[Any, Any]]:
        results = [game.apply(state, step.seat, step.move) for step in (one, other)]
        return _differing_parts(*map(engine_of(game).states.values, results))

    real = effect(before)
    for _ in range(_TWINS if real else 0):
        twin = _twin(now, before, listener)
        legal = listed(game, twin, one.seat)
        if one.move not in legal or other.move not in legal:
            return True
        if effect(twin) != real:
            return False
    return bool(real)


def _differing_parts(one: Any, other: Any) -> list[tuple[Any, Any]]:
    """The smallest parts in which two values differ."""
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return [pair for parts in zip(one, other, strict=True) for pair in _differing_parts(*parts)]
    return [] if one == other else [(one, other)]


def undo_is_no_peek(now: Moment) -> Problems:
    """can_undo is true only for the mover, and only if the move revealed nothing."""
    game, step = now.game, now.step
    for seat in movers(game):
        if now.match.can_undo(seat) and (not step or seat != step.seat or len(now.entries) > 1):
            yield f"can_undo is true for {who(seat, 'a spectator')}, but the last step is not its."
    if step and engine_of(game).has_secrets and now.match.can_undo(step.seat):
        move, before, after = step.move, now.entries[0].before, now.entries[0].after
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
