"""Checking the fast path against checked play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.sealed import pending
from boardkit._errors import IllegalMove, RuleError
from boardkit._rules.rule import Action, Function
from boardkit._rules.state import State
from boardkit._rules.variant import Variant
from boardkit.testing._moment import Moment, Problems, Subject, who
from boardkit.testing._move_samples import value_of

_MOVES = 4


class _RecordingGame:
    """The game again, with a variant that records each effect, since a playout keeps no history."""

    def __init__(self, subject: Subject) -> None:
        recorder = Variant("recorder", game=subject.game.name)
        for rule in subject.game.rules.values():
            if isinstance(rule, Action):
                recorder.wrap(rule.name)(partial(self._record, rule))
        self.effects: list[tuple[Action, tuple[Any, ...]]] = []
        self._depth = 0
        self.game = subject.loaded_again(recorder)

    def _record(self, rule: Action, effect: Function, s: Any, *values: Any) -> None:
        if not self._depth:  # an effect may try out other moves
            # A sealed move's effect gets a dict of the choices, which it is free to change.
            self.effects.append((rule, (dict(values[0]),) if rule.sealed else values))
        self._depth += 1
        try:
            effect(s, *values)
        finally:
            self._depth -= 1

    def steps(self, first: State, last: State) -> Iterator[tuple[int | None, str]]:
        """The steps of the playout that led from one state to another."""
        engine = engine_of(self.game)
        verbs = {verb.name: verb for verb in engine.verbs.values()}
        chose_before = {seat for seat, _ in pending(first)}
        effects = self.effects.copy()
        if pending(last):  # it stopped part of the way through a sealed move, before its effect
            due = engine.stepper.phases[last.phase].sealed
            assert due
            effects.append((due.rule, (dict(pending(last)),)))
        for rule, given in effects:
            if rule.sealed:
                played = [choice for choice in given[0].items() if choice[0] not in chose_before]
                chose_before = set()
            else:
                seat, *values = (None, *given) if rule.kind == "chance" else given
                played = [(seat, values[-1] if rule.kind == "placement" else value_of(values))]
            for seat, value in played:
                yield seat, engine.notation[seat].moves[verbs[rule.name]][value]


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
