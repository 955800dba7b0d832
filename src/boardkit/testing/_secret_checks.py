"""Checks that hidden things stay hidden, and of re-dealing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from boardkit._components.turns import put
from boardkit._engine.asking import sealed_choices, with_sealed_choices
from boardkit._engine.engine import engine_of
from boardkit._engine.states import with_fields
from boardkit._match.events import Step, event
from boardkit._match.log import Entry
from boardkit._public.match import Match
from boardkit._rules.agenda import AGENDA, Ask, Call, Deal, Mix, agenda_of
from boardkit._rules.mutable import mutable_part
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit._support.errors import IllegalMove
from boardkit._support.text import listing, quote
from boardkit.testing._moment import (
    Moment,
    Problems,
    fields_that_differ,
    keys_that_differ,
    listed,
    movers,
    who,
    whose,
)
from boardkit.testing._view_checks import CardCounter, secret_fields

# Checks that hidden things stay hidden, by comparing a state with its twins.

_TWINS = 6


def secrets(now: Moment) -> Problems:
    """States that differ only in hidden things give a seat the same view, moves and errors."""
    for state in now.sample(now.states) if engine_of(now.game).has_secrets else ():
        for seat in () if state.is_over else now.viewers:  # the end may show secret scoring
            twin = now.twin(state, seat)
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


def spectators(now: Moment) -> Problems:
    """A spectator knows nothing that is hidden from a seat, since any seat could look on too."""
    game = now.game
    for state in now.sample(now.states) if engine_of(game).has_secrets else ():
        seat = now.random.randrange(game.players)
        one, other = (game.search.known(now.twin(state, seat), None) for _ in range(2))
        if not state.is_over and (fields := fields_that_differ(one, other)):
            yield (
                f"A spectator sees something in {fields} that is hidden from seat {seat}, whose "
                "player could look on as one. Make the @game.secret hide it when the seat is None."
            )


def undo_is_no_peek(now: Moment) -> Problems:
    """can_undo is true only for the mover, and only if the move revealed nothing."""
    game, step = now.game, now.step
    for seat in movers(game):
        if now.match.can_undo(seat) and (not step or seat != step.seat or len(now.entries) > 1):
            yield f"can_undo is true for {who(seat, 'a spectator')}, but the last step is not its."
    if step and engine_of(game).has_secrets and now.match.can_undo(step.seat):
        move, before, after = step.move, now.entries[0].before, now.entries[0].after
        # What the mover shows of its own is no peek, so only what it can't see is re-dealt.
        try:
            other = game.apply(now.twin(before, step.seat), step.seat, move)
        except IllegalMove:
            return
        one, two = now.view(after, step.seat), game.view(other, step.seat)
        fields = fields_that_differ(one.state, two.state)
        if not fields and (one.scores, one.winners) != (two.scores, two.winners):
            fields = "the result"
        if fields:
            yield (
                f"`{move}` shows {who(step.seat)} something hidden, in {fields}, "
                "yet can_undo is true. Declare the action with reveals=True."
            )


def secret_turn(now: Moment) -> Problems:
    """A secret doesn't decide who is asked next, unless the rule announces it."""
    # The last step comes first: after a deal, it is the one that passes play on.
    for entry in [*now.entries[-1:], *now.entries[:-1][:1]] if now.game.search.has_secrets else ():
        for viewer in now.sample(movers(now.game)):
            if _passes_on_sealed_choices(now, entry, viewer):
                yield _is_given_away(entry, viewer)
            for other in _in_twins(now, entry, viewer):
                if _awaited(other) != _awaited(entry) and not _is_explained(
                    now, entry, other, viewer
                ):
                    yield (
                        f"After `{entry.move}`, the game waits for {_awaited(entry)}, but with "
                        f"other hidden things it would wait for {_awaited(other)}. "
                        f"That gives them away to {who(viewer, 'a spectator')}. "
                        "Ask in the same way whatever is hidden. If "
                        "the rules mean to give it away, say so with announce or show from "
                        "boardkit.cards, in a @game.secret or @game.redeal, or in the move's tell=."
                    )
                if _arguments(other) != _arguments(entry) and not _is_explained(
                    now, entry, other, viewer
                ):
                    yield _is_given_away(entry, viewer)


def _is_given_away(entry: Entry, viewer: int | None) -> str:
    return (
        f"After `{entry.move}`, what ask and then were given depends on things hidden from "
        f"{who(viewer, 'a spectator')}, and everyone can read it. "
        "Leave a hidden thing in its zone or field, and read it there."
    )


def _passes_on_sealed_choices(now: Moment, entry: Entry, viewer: int | None) -> bool:
    """Whether other sealed choices would change the agenda, and nothing else that is seen."""
    rule, engine = entry.verb.rule, engine_of(now.game)
    if not rule.sealed or rule.shown or not _arguments(entry):
        return False

    def seen(step: Entry) -> object:
        state = with_fields(engine.visibility.known(step.after, viewer), **{AGENDA: ()})
        return state, event(engine, step, 0, viewer).text

    for _ in range(_TWINS):
        twin, move = now.twin(entry.before, viewer), entry.move
        if entry.seat != viewer:
            move = now.random.choice(now.some_moves(twin, entry.seat))
        other = _played_in(twin, entry, move)
        if _arguments(other) != _arguments(entry) and seen(other) == seen(entry):
            return True
    return False


def _arguments(entry: Entry) -> list[object]:
    tasks = agenda_of(entry.after)
    asks = [task.arguments for task in tasks if isinstance(task, Ask) and task.arguments]
    return [*asks, *(task for task in tasks if isinstance(task, Call))]


def _awaited(entry: Entry) -> str:
    stepper, state = engine_of(entry.after.game).stepper, entry.after
    if state.is_over:
        return "nobody"
    tasks = agenda_of(state)
    if asks := [task for task in tasks if isinstance(task, Ask)]:
        asked = (
            f"{listing(map(who, task.seats), 'and') or 'nobody'} to {task.rule}" for task in asks
        )
        return ", and then ".join(asked)
    is_dealing = tasks and isinstance(tasks[0], Deal | Mix)
    phase = tasks[0].phase if is_dealing else state.phase  # once the cards are dealt
    seats = listing(map(who, stepper.awaited(state) or [state.turn]), "and")
    return f"{seats} in the phase {quote(phase)}"


def _in_twins(now: Moment, entry: Entry, viewer: int | None) -> Iterator[Entry]:
    """Steps that the viewer can't tell from this one, in states that it can't tell apart."""
    engine, seat = engine_of(now.game), entry.seat
    is_told = event(engine, entry, 0, viewer).move == entry.move
    for _ in range(_TWINS):
        twin = now.twin(entry.before, viewer)
        # The outcome of sealed choices is meant to depend on them, so keep them if they fit.
        made, verb = sealed_choices(entry.before), entry.verb
        if made and all(verb.allows(twin, s, verb.arguments(twin, s, v)) for s, v in made):
            twin = with_fields(twin, **{AGENDA: with_sealed_choices(agenda_of(twin), made)})
        elif made and verb.rule.shown:
            continue
        move = entry.move
        if move not in listed(now.game, twin, seat):
            alike = [other for other in now.some_moves(twin, seat) if other.verb == move.verb]
            if is_told or not alike:
                continue
            move = now.random.choice(alike)
        yield _played_in(twin, entry, move)


def _played_in(twin: State, entry: Entry, move: Move) -> Entry:
    """The step that an entry's seat would have made with this move, from another state."""
    stepper = engine_of(twin.game).stepper
    _, verb, value, _ = stepper.accept_step(twin, entry.seat, move)
    after = stepper.advance(twin, entry.seat, verb, value)
    return entry._replace(value=value, move=move, before=twin, after=after)


def _is_explained(now: Moment, one: Entry, other: Entry, viewer: int | None) -> bool:
    """Whether the viewer is shown, on purpose, why two steps passed play on differently."""
    engine = engine_of(now.game)
    first, second = (engine.visibility.known(each.after, viewer) for each in (one, other))
    secrets = [secret.field for secret in engine.visibility.secrets if secret.field != AGENDA]
    shown = ["order", "is_over", *secrets]
    if any(getattr(first, name) != getattr(second, name) for name in shown):
        return True
    if event(engine, one, 0, viewer).text != event(engine, other, 0, viewer).text:
        return True
    return bool(engine.visibility.plain_fields) and all(
        _redeals_agree_with(now, entry, viewer) for entry in (one, other)
    )


def _redeals_agree_with(now: Moment, entry: Entry, viewer: int | None) -> bool:
    """Whether a game's own re-deal knows what a step gave away, as it knows of a hit on a ship."""
    engine, fields = engine_of(now.game), secret_fields(now.game)
    if entry.seat is None:
        return False
    if any(getattr(entry.before, name) != getattr(entry.after, name) for name in fields):
        return True  # it can't be played again from a re-deal, so give it the benefit of the doubt
    for _ in range(2 * _TWINS):
        twin = now.twin(entry.after, viewer)
        before = with_fields(entry.before, **{name: getattr(twin, name) for name in fields})
        after = engine.stepper.advance(before, entry.seat, entry.verb, entry.value)
        if _awaited(entry._replace(after=after)) != _awaited(entry):
            return False
    return True


# Checks of the moves that several seats make at once, in secret.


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


# Checks of re-dealing, by which bots imagine what they can't see.

_REDEALS = 4
_STEPS_COMPARED = 200
_TRIES_TO_VARY = 1_000  # so that one traitor among 32 seats is not missed by luck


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


def redeal_remembers(now: Moment) -> Problems:
    """A re-deal hides no more copies of a card than the seat can tell that there are."""
    state = now.match.state
    if state.is_over or not secret_fields(now.game):
        return
    counter = now.subject.once("counter", lambda: CardCounter(now.game))
    real = counter.count(state)
    for seat in now.viewers:
        surplus: dict[Any, int] = {}
        for _ in range(_REDEALS):
            dealt = counter.count(now.twin(state, seat))
            surplus.update({card: dealt[card] for card in dealt - real if card in counter.cards})
        for card in now.sample(list(surplus)):
            if counter.is_certain(now.match, seat, card):
                fields = listing((f"`{name}`" for name in secret_fields(now.game)), "and")
                yield (
                    f"A re-deal of {whose(seat)} view has {surplus[card]} of {quote(str(card))} in "
                    f"{fields}, but its view and events show that there can be {real[card]} at "
                    "most. Leave out of the shuffle all that has been seen elsewhere. If the state "
                    "has forgotten some of that, keep it in a field."
                )


def redeal_is_random(now: Moment) -> Problems:
    """Whatever a re-deal fills in varies, unless it is the truth."""
    state = now.match.state
    for seat in now.viewers if secret_fields(now.game) and not state.is_over else ():
        truth, known = _secret_parts(state), _secret_parts(now.view(state, seat).state)
        first = _secret_parts(now.twin(state, seat))
        wrong = [name for name in first if name in truth and first[name] != truth[name]]
        # A re-deal may leave blank what can't matter, such as another seat's notes, but not all.
        fixed = [name for name in wrong if first == known or first[name] != known.get(name)]
        for _ in range(_TRIES_TO_VARY):
            if not fixed:
                break
            again = _secret_parts(now.twin(state, seat))
            fixed = [name for name in fixed if again.get(name) == first[name]]
        for name in fixed:
            if _is_deduced(now, seat, name, first[name]):
                continue
            yield (
                f"Every re-deal of {whose(seat)} view makes `{name}` {quote(first[name])}, so a "
                f"bot would be sure of that, though it is {quote(truth[name])}. Draw all that is "
                "hidden from `shuffled`."
            )


def _is_deduced(now: Moment, seat: int | None, name: str, guess: Any) -> bool:
    """Whether a guess has the right things, in an order that makes no difference to play."""
    game, truth = now.game, now.match.state
    real = _secret_parts(truth)[name]
    if not (
        isinstance(guess, tuple) and isinstance(real, tuple) and Counter(guess) == Counter(real)
    ):
        return False
    field, _, index = name.rstrip("]").partition("[")
    value = put(getattr(truth, field), int(index), guess) if index else guess
    for _ in range(_REDEALS):
        one, other = truth, with_fields(truth, **{field: value})
        for _ in range(_STEPS_COMPARED):
            mover = game.turn(one)
            if one.is_over or not (moves := now.some_moves(one, mover)):
                break
            move = now.random.choice(moves)
            if move not in listed(game, other, mover):
                return False
            one, other = game.apply(one, mover, move), game.apply(other, mover, move)
            if game.search.known(one, seat) != game.search.known(other, seat):
                return False
    return True


def _secret_parts(state: State) -> dict[str, Any]:
    """Each secret field by its name, or each seat's part of it if it has one for every seat."""
    parts = {}
    for name in secret_fields(state.game):
        value = getattr(state, name)
        if type(value) is tuple and len(value) == state.game.players:
            parts.update({f"{name}[{seat}]": part for seat, part in enumerate(value)})
        else:
            parts[name] = value
    return parts
