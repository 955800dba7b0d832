"""Checks that judge a move by what it leads to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from boardkit._engine.failures import described
from boardkit._engine.states import States
from boardkit._engine.stepper import Stepper
from boardkit._engine.verbs import Verb
from boardkit._rules.rule import Check, UseUp
from boardkit._support import limits
from boardkit._support.errors import RuleError

_REMEMBERED = 20_000


def add_foresight(verbs: Mapping[str, Verb], states: States, stepper: Stepper) -> None:
    """Give each verb those of its checks that play the move first."""
    turns: dict[str, BestTurn] = {}
    for verb in verbs.values():
        for check in verb.later_checks:
            if isinstance(check, UseUp):
                steps = [each for each in verbs.values() if each.name in check.actions]
                turn = turns.setdefault(check.name, BestTurn(check, steps, states, stepper))
                verb.last_judges.append((check, turn.allows))
            else:
                verb.judges.append((check, AfterCheck(check, states).allows))


def _after_effect(states: States, s: Any, seat: int, verb: Verb, value: Any) -> Any:
    """The state that an effect leaves. Nothing that it has put on the agenda has happened yet."""
    draft = states.copy(s)
    verb.run(draft, seat, value)
    return states.freeze(draft)


class AfterCheck:
    def __init__(self, check: Check, states: States) -> None:
        self._holds = check.function
        self._states = states

    def allows(self, s: Any, seat: int, verb: Verb, value: Any) -> bool:
        after = _after_effect(self._states, s, seat, verb, value)
        return bool(self._holds(after, seat, *verb.arguments(s, seat, value)))


class BestTurn:
    """Allows only the steps after which a turn can still leave as little unused as possible."""

    def __init__(self, rule: UseUp, verbs: list[Verb], states: States, stepper: Stepper) -> None:
        self._rule = rule
        self._verbs = verbs
        self._states = states
        self._stepper = stepper
        self._known: dict[Any, float] = {}  # the least that can be left, by seat and state

    def allows(self, s: Any, seat: int, verb: Verb, value: Any) -> bool:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        searched: set[Any] = set()
        left = self._least_left(_after_effect(self._states, s, seat, verb, value), seat, searched)
        return left <= 0 or all(
            left <= self._least_left(other, seat, searched) for other in self._next_states(s, seat)
        )

    def _least_left(self, s: Any, seat: int, searched: set[Any]) -> float:
        key = seat, self._states.values(s)
        if (least := self._known.get(key)) is not None:
            return least
        if key in searched or len(searched) >= limits.TURN_POSITIONS:
            raise RuleError(
                f"To apply {described(self._rule)}, a turn must be played out, but it goes round "
                f"in a circle or has over {limits.TURN_POSITIONS:,} positions. Make each step use "
                "something up."
            )
        searched.add(key)
        least = self._rule.function(s, seat)
        if least > 0 and s.turn == seat and not (s.is_over or s._boardkit_agenda):
            for after in self._next_states(s, seat):
                least = min(least, self._least_left(after, seat, searched))
                if least <= 0:  # nothing can beat that
                    break
        self._known[key] = least
        return float(least)

    def _next_states(self, s: Any, seat: int) -> Iterator[Any]:
        playable = self._stepper.phase(s).verbs
        for verb in self._verbs:
            if verb in playable and (verb.when is None or verb.when(s)):
                for value in verb.offered(s, seat):
                    if verb.objection(s, seat, value, is_in_a_search=True) is None:
                        yield _after_effect(self._states, s, seat, verb, value)
