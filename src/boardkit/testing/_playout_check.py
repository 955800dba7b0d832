"""Checking the fast path against checked play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from boardkit._engine.asking import sealed_choices
from boardkit._engine.engine import engine_of
from boardkit._errors import IllegalMove, RuleError
from boardkit._notation.placements import OnChangedGrid
from boardkit._rules.rule import Action, Function
from boardkit._rules.state import State
from boardkit._rules.variant import Variant
from boardkit.testing._moment import Moment, Problems, Subject, who
from boardkit.testing._move_samples import value_of

_MOVES = 4


class _Effect(NamedTuple):
    rule: Action
    values: dict[int | None, Any]  # what each seat played: only a sealed move has several


class _RecordingGame:
    """The game again, with a variant that records each effect, since a playout keeps no history."""

    def __init__(self, subject: Subject) -> None:
        recorder = Variant("recorder", game=subject.game.name)
        for rule in subject.game.rules.values():
            if isinstance(rule, Action):
                recorder.wrap(rule.name)(partial(self._record, rule))
        self.effects: list[_Effect] = []
        self._depth = 0
        self.game = subject.loaded_again(recorder)

    def _record(self, rule: Action, effect: Function, s: Any, *given: Any) -> None:
        if not self._depth:  # an effect may try out other moves
            self.effects.append(_Effect(rule, self._values(rule, s, given)))
        self._depth += 1
        try:
            effect(s, *given)
        finally:
            self._depth -= 1

    def _values(self, rule: Action, s: Any, given: tuple[Any, ...]) -> dict[int | None, Any]:
        if rule.sealed:
            return dict(given[0])  # a copy, since the effect is free to change it
        if rule.kind == "chance":
            return {None: value_of(given)}
        seat, *words = given
        if rule.kind == "placement":  # squares mean nothing without the grid as it is now
            return {
                seat: OnChangedGrid(engine_of(self.game).placer.layout(s, seat).grid, words[-1])
            }
        return {seat: value_of(words)}

    def steps(self, first: State, last: State) -> Iterator[tuple[int | None, str]]:
        """The steps of the playout that led from one state to another."""
        engine = engine_of(self.game)
        verbs = {verb.name: verb for verb in engine.verbs.values()}
        effects = self.effects.copy()
        if sealed_choices(
            last
        ):  # it stopped part of the way through a sealed move, before its effect
            due = engine.stepper.phase(last).sealed
            assert due
            effects.append(_Effect(due.rule, dict(sealed_choices(last))))
        chose_before = {seat for seat, _ in sealed_choices(first)}
        for rule, values in effects:
            for seat, value in values.items():
                if seat not in chose_before:
                    yield seat, engine.notation[seat].moves[verbs[rule.name]][value]
            chose_before = set()


def playout(now: Moment) -> Problems:
    """The fast path plays only legal moves, and gets the same states and scores from them."""
    recording = now.subject.once("recording", lambda: _RecordingGame(now.subject))
    game, state = now.game, now.states[0]
    seed = now.random.randrange(1000)
    called = f"playout(seed={seed}, max_moves={_MOVES})"
    recording.effects.clear()
    try:
        result = recording.game.playout(seed, _MOVES, state)
    except RuleError as error:
        raise RuleError(f"From here, {called} failed. {error}") from error.__cause__ or error
    steps = list(recording.steps(state, result.state))
    for seat, move in steps:
        try:
            state = game.apply(state, seat, move)
        except IllegalMove as refusal:
            yield f"From here, {called} played `{move}` for {who(seat)}, illegally: {refusal}"
    moves = sum(seat is not None for seat, _ in steps)
    if result != (game.scores(state), not state.is_over, moves, state):
        yield f"From here, {called} ended otherwise than checked play of the same moves."
