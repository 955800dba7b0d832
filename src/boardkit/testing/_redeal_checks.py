"""Checks of re-dealing, by which bots imagine what they can't see."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any

from boardkit._components.turns import put
from boardkit._engine.engine import engine_of
from boardkit._engine.states import with_fields
from boardkit._rules.mutable import mutable_part
from boardkit._rules.state import State
from boardkit._text import listing, quote
from boardkit.testing._counting import CardCounter, secret_fields
from boardkit.testing._moment import Moment, Problems, fields_that_differ, listed, whose

_TWINS = 4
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
        for _ in range(_TWINS):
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
    for _ in range(_TWINS):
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
