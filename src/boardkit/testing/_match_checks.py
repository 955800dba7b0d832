"""Checks that a match survives being undone, copied, pickled, saved and caught up with."""

from __future__ import annotations

import copy
import pickle
from collections.abc import Callable
from typing import Any

import cloudpickle

from boardkit._match.match import Match
from boardkit._plugins.registry import Registry
from boardkit.testing._moment import Moment, Problems, fields_that_differ, keys_that_differ, whose
from boardkit.testing._move_samples import outline


def _facts(match: Match) -> dict[str, Any]:
    return {
        "history": match.history,
        "seed": match.seed,
        "options": dict(match.game.options),
        "legal_moves": outline(match.legal_moves(match.turn)),
    }


def _differences(now: Moment, one: Match, other: Match) -> str:
    """How two matches differ, now or after the same next move."""
    found = fields_that_differ(one.state, other.state)
    if found := found or keys_that_differ(_facts(one), _facts(other)):
        return found
    if not (move := now.any_move(one, one.turn)):
        return ""
    seat, futures = one.turn, (one.copy(), other.copy())
    for future in futures:
        future.play(seat, move)
    return "" if futures[0].state == futures[1].state else f"what follows `{move}`"


def undo(now: Moment) -> Problems:
    """Undo restores the state, history and moves, and never re-rolls."""
    if now.earlier and now.step:
        match = now.match.copy()
        match.undo()
        if found := _differences(now, now.earlier, match):
            yield f"Undoing `{now.step.move}` did not restore {found}."
        if match.revision <= now.match.revision:
            yield f"Undoing `{now.step.move}` did not raise the revision."
        match.play(*now.step)
        if match.state != now.match.state:
            yield f"Undoing `{now.step.move}` and playing it again had another result."


def copies(now: Moment) -> Problems:
    """A copy is equal to its match, has the same future, and shares nothing with it."""
    match = now.match
    ways: list[Callable[[Match], Match]] = [Match.copy, copy.copy, copy.deepcopy]
    twin = now.random.choice(ways)(match)
    if found := _differences(now, match, twin):
        yield f"A copy of the match differs in {found}."
    before = match.state, match.revision, match.history
    if move := now.any_move(twin, twin.turn):
        twin.play(twin.turn, move)
    elif now.step:
        twin.undo()
    if (match.state, match.revision, match.history) != before:
        yield "Changing a copy changed the match that it was copied from."


def _same_again(now: Moment, again: Match, how: str) -> Problems:
    if found := _differences(now, now.match, again):
        yield f"{how}, the match differs in {found}."
    for seat in now.viewers:
        if keys := keys_that_differ(now.match.view(seat).to_dict(), again.view(seat).to_dict()):
            yield f"{how}, {whose(seat)} view differs in {keys}."


def pickles(now: Moment) -> Problems:
    """A pickled match has the same position, views and future."""
    # cloudpickle also takes values whose classes are in a test or an unpackaged variant.
    state, match = pickle.loads(cloudpickle.dumps((now.match.state, now.match)))
    if fields := fields_that_differ(now.match.state, state):
        yield f"Once pickled, the state differs in {fields}. Its values must compare by value."
    yield from _same_again(now, match, "Once pickled")


def records(now: Moment) -> Problems:
    """A record opens to the same position, views and future, and is written again unchanged."""
    game, text = now.game, now.match.to_json()
    registry = Registry(game.definition, installed=False)
    again = Match.from_json(text, registry=registry, variants=game.variants)
    yield from _same_again(now, again, "Once saved and opened")
    if again.to_json() != text:
        yield "Once saved and opened, the match has another record."
    if now.earlier:
        again.undo()
        if again.to_json() != now.earlier.to_json():
            yield "Once saved, opened and undone, the match has not the record that it had before."


def catch_up(now: Moment) -> Problems:
    """The events that a seat had, and those since, are all of them, through an undo too."""
    if now.earlier:
        match, seat = now.match.copy(), now.random.choice(now.viewers)
        had = now.earlier.events(seat)
        match.undo()
        if had + match.events(seat, now.earlier.revision) != match.events(seat):
            yield f"Catching up from revision {len(had)} does not give all {whose(seat)} events."
        fresh = {**now.earlier.view(seat).to_dict(), "revision": len(match.events(seat))}
        if keys := keys_that_differ(fresh, match.view(seat).to_dict()):
            yield f"After catching up, {whose(seat)} view differs from a fresh one in {keys}."
