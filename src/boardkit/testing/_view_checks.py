"""Checks of what front ends are given: scenes, picks and events."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

from boardkit import scene
from boardkit._engine.engine import engine_of
from boardkit._match.view import View
from boardkit._text import listing, quote
from boardkit.testing._moment import Moment, Problems, whose

_SAFE_IN_JAVASCRIPT = 2**53 - 1


def _not_for_javascript(value: Any) -> str | None:
    """The path to something that would not reach a browser as it is."""
    if isinstance(value, str) or value is None:
        return None
    if isinstance(value, int | float):
        safe = abs(value) <= _SAFE_IN_JAVASCRIPT and math.isfinite(value)
        return None if safe else f" is {quote(value)}"
    if not isinstance(value, dict | list | tuple):
        return f" is {quote(value)}"
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if path := _not_for_javascript(each):
            return f"[{key!r}]{path}"
    return None


def _parts(view: View) -> set[str]:
    return {f"{type(part).__name__} {quote(part.id)}" for part in view.scene}


def scenes(now: Moment) -> Problems:
    """A view is JSON that JavaScript can hold, and its scene keeps the same, distinct parts."""
    game = now.game
    for look in game.looks.values() if now.earlier is None else ():
        if path := _not_for_javascript(look.to_dict()):
            yield f"The look {quote(look.name)}{path}, which JSON can't carry."
    now.subject.once("rules sheet", game.rules_sheet)  # a mistake in a @teach shows only there
    for seat in now.viewers:
        first = now.subject.once(f"parts {seat}", lambda: game.view(game.first_state, seat))  # noqa: B023
        for state in now.sample(now.states):
            view = now.view(state, seat)
            yield from _well_formed(view)
            if changed := sorted(_parts(view) ^ _parts(first)):
                yield (
                    f"In {whose(seat)} scene, {listing(changed, 'and')} came or went. "
                    "Yield the same parts all game long, empty if need be."
                )
            if path := _not_for_javascript(view.to_dict()):
                yield f"In {whose(seat)} view, to_dict(){path}. JavaScript can't hold that."


def _well_formed(view: View) -> Problems:
    for part in view.scene:
        if not isinstance(part, scene.Part):
            yield f"The scene holds {quote(part)}, which is not a part from boardkit.scene."
        if part.seat is not None and engine_of(view.game).stepper.seat(part.seat) is None:
            yield f"The part {quote(part.id)} has seat={quote(part.seat)}, which is no seat."
        for piece in part.pieces if isinstance(part, scene.Board) else ():
            if piece.squares & ~part.grid.all:  # type: ignore[attr-defined]
                yield f"A {quote(piece.look)} piece lies off the board {quote(part.id)}."
    for name, count in Counter(part.id for part in view.scene).items():
        if count > 1:
            yield f"{count} parts of the scene have the id {quote(name)}. Give each its own."


def picks(now: Moment) -> Problems:
    """The squares of every legal move are on a board in the mover's scene."""
    if "scene" not in now.game.rules:
        return
    for seat in now.match.to_move:
        view = now.view(now.match.state, seat)
        boards = {part.id: part.grid for part in view.scene if isinstance(part, scene.Board)}
        for move in now.sample(now.playable[seat]):
            for pick in view.picks(move):
                grid = boards.get(pick.part or "")
                if pick.squares and not (grid and {*pick.squares} <= {*grid.squares(grid.all)}):
                    board = f"the board {quote(pick.part)}" if pick.part else "a board"
                    yield (
                        f"Seat {seat} can't point at `{move}`: its scene doesn't have {board} with "
                        "those squares. Draw one, and name it with on= if there are several."
                    )


def events(now: Moment) -> Problems:
    """Each step has one event, which every seat can be told, and play returns the mover's."""
    since = now.earlier.revision if now.earlier else 0
    if now.step and list(now.events) != now.match.events(now.step.seat, since):
        yield f"The events that playing `{now.step.move}` returned are not those in the log."
    for seat in now.viewers:
        told = now.match.events(seat, since)
        if [event.revision for event in told] != list(range(since + 1, now.match.revision + 1)):
            yield f"{whose(seat).capitalize()} events since revision {since} miss or repeat a step."
        for event, entry in zip(told, now.entries, strict=True):
            out = tuple(s for s in entry.before.order.seats if s not in entry.after.order.seats)
            is_unnamed = entry.verb.rule.anonymous and seat != entry.seat
            expected = None if is_unnamed else entry.seat, entry.move.verb, out, entry.after.is_over
            if (event.seat, event.move.verb, event.out, event.is_over) != expected:
                yield f"{whose(seat).capitalize()} event for `{entry.move}` misreports it: {event}."
