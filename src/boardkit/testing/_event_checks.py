"""Checks that events keep the secrets that views do."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._match.events import Event, Step
from boardkit._match.log import Entry, is_pending_choice
from boardkit._rules.state import State
from boardkit._rules.zone_state import MEMORY, memory_of
from boardkit.testing._moment import Moment, Problems, listed, movers, play_step, who, whose

_TWINS = 30


class _Played:
    """One step from some state, and what each listener makes of it."""

    def __init__(self, now: Moment, before: State, step: Step) -> None:
        self.step = step
        self._match = now.match_at(before)
        play_step(self._match, *step)

    def known(self, listener: int | None) -> State:
        known: State = self._match.game.search.known(self._match.state, listener)
        return known

    def event(self, listener: int | None) -> Event:
        return self._match.events(listener)[0]


def secret_events(now: Moment) -> Problems:
    """An event tells a seat nothing that its view hides."""
    for entry in now.sample(now.entries) if engine_of(now.game).has_secrets else ():
        if entry.verb.rule.shown and not is_pending_choice(entry):
            continue  # the last sealed choice shows them all, on purpose
        real = _Played(now, entry.before, Step(entry.seat, entry.move))
        yield from _text_rests_on_secrets(now, entry.before, real)
        yield from _move_is_announced(now, entry, real)


def _text_rests_on_secrets(now: Moment, before: State, real: _Played) -> Problems:
    for seat in now.viewers:
        twin = now.twin(before, seat)
        if real.step.move in listed(now.game, twin, real.step.seat):
            also = _Played(now, twin, real.step)
            if real.known(seat) == also.known(seat) and (
                real.event(seat).text != also.event(seat).text
            ):
                yield f"{whose(seat).capitalize()} event for `{real.step.move}` tells of secrets."


def _move_is_announced(now: Moment, entry: Entry, real: _Played) -> Problems:
    """A listener is told which of two moves was played, where its view can't tell."""
    before, (mover, move) = entry.before, real.step
    others = [m for m in now.some_moves(before, mover) if m != move and m.verb == move.verb]
    if entry.verb.rule.reveals or not others:
        return
    other = _Played(now, before, Step(mover, now.random.choice(others)))
    for seat in now.sample([seat for seat in movers(now.game) if seat is None or seat != mover]):
        told, also_told = real.event(seat), other.event(seat)
        is_on_purpose = told.text != also_told.text
        if told.move != move or told.move == also_told.move or is_on_purpose:
            continue
        if real.known(seat) == other.known(seat) and _names_a_secret(
            now, before, real.step, other.step, seat
        ):
            yield (
                f"{who(seat, 'a spectator').capitalize()} is told `{move}`, though its view would "
                f"be the same after `{other.step.move}`. Say who sees it with seen_by=, and name "
                "only seats whose views show it. If it is shown on purpose, name it in a tell=."
            )


def _names_a_secret(
    now: Moment, before: State, one: Step, other: Step, listener: int | None
) -> bool:
    """Whether a move names a hidden value, as `deal K` does. `swap 1 2` names only places."""
    game, fields = now.game, set(engine_of(now.game).states.fields) - {MEMORY}
    if engine_of(game).has_zones:
        # Moves that name the same cards differ only in where those go, which everyone can follow.
        pool, places, _, _ = memory_of(before)
        if set(map(str, pool.copies)).isdisjoint({*one.move.words} ^ {*other.move.words}):
            fields -= {place.field for place in places}

    def effect(state: State) -> list[tuple[Any, Any]]:
        results = [game.apply(state, step.seat, step.move) for step in (one, other)]
        return _differing_parts(*map(attrgetter(*sorted(fields)), results))

    real = effect(before)
    if not real:
        return False
    twins = [now.twin(before, listener) for _ in range(_TWINS)]
    for twin in twins:
        legal = listed(game, twin, one.seat)
        if one.move not in legal or other.move not in legal:
            return True  # that it could be played at all says where a hidden thing was
    return all(effect(twin) == real for twin in twins)


def _differing_parts(one: Any, other: Any) -> list[tuple[Any, Any]]:
    """The smallest parts in which two values differ."""
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return [pair for parts in zip(one, other, strict=True) for pair in _differing_parts(*parts)]
    return [] if one == other else [(one, other)]


def secret_mover(now: Moment) -> Problems:
    """An event doesn't name the mover, where only a secret lets that seat move."""
    if not (now.step and engine_of(now.game).has_secrets):
        return
    rule, before = now.entries[0].verb.rule, now.entries[0].before
    if not rule.anyone:  # everyone knows whose turn it was
        return
    real = _Played(now, before, now.step)
    for seat in now.sample([seat for seat in movers(now.game) if seat != now.step.seat]):
        told = real.event(seat)
        for also in _by_other_seats(now, before, now.step, seat) if told.seat is not None else ():
            # If the view or the game's own words show who moved, that is on purpose.
            if also.known(seat) == real.known(seat) and also.event(seat).text == told.text:
                yield (
                    f"{who(seat, 'a spectator').capitalize()} is told that seat {told.seat} played "
                    f"`{told.move}`, which only a secret lets it do. The view would be the same if "
                    f"seat {also.step.seat} had. Declare the action with anonymous=True, or if the "
                    "mover is shown on purpose, name the seat in a tell=."
                )


def _by_other_seats(now: Moment, before: State, step: Step, listener: int | None) -> list[_Played]:
    """The same move by other seats, in a twin where its real mover could not have made it."""
    for _ in range(_TWINS // 3):
        twin = now.twin(before, listener)
        if step.move not in listed(now.game, twin, step.seat):
            seats = [s for s in now.game.to_move(twin) if s != listener]
            if able := [s for s in seats if step.move in listed(now.game, twin, s)]:
                return [_Played(now, twin, Step(seat, step.move)) for seat in able]
    return []
