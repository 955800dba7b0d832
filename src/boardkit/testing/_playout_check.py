"""Checking the fast path against checked play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._errors import IllegalMove, RuleError
from boardkit._rules.rule import Action, Function
from boardkit._rules.variant import Variant
from boardkit.testing._moment import Moment, Problems, Subject, who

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
            self.effects.append((rule, values))
        self._depth += 1
        try:
            effect(s, *values)
        finally:
            self._depth -= 1

    def steps(self) -> Iterator[tuple[int | None, str]]:
        engine = engine_of(self.game)
        verbs = {verb.name: verb for verb in engine.verbs.values()}
        for rule, given in self.effects:
            seat, *values = (None, *given) if rule.kind == "chance" else given
            one = rule.kind == "placement" or len(values) == 1
            value = values[-1] if one else tuple(values)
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
    steps = list(recording.steps())
    for seat, move in steps:
        try:
            state = game.apply(state, seat, move)
        except IllegalMove as refusal:
            yield f"From here, {called} played `{move}` for {who(seat)}, illegally: {refusal}"
    moves = sum(seat is not None for seat, _ in steps)
    if result != (game.scores(state), not state.is_over, moves, state):
        yield f"From here, {called} ended otherwise than checked play of the same moves."
