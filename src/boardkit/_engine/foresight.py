"""Checks that judge a move by what it leads to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from boardkit._engine.endings import Endings
from boardkit._engine.failures import described
from boardkit._engine.states import States
from boardkit._engine.stepper import Stepper
from boardkit._engine.verbs import Judge, Verb
from boardkit._rules.rule import Check, Function, UseUp
from boardkit._support import limits
from boardkit._support.errors import RuleError
from boardkit._support.text import quote

_REMEMBERED = 20_000


def add_foresight(
    verbs: Mapping[str, Verb], states: States, stepper: Stepper, endings: Endings
) -> None:
    """Give each verb its judges: the checks after a move, and then each ``use_up`` in order."""

    def after(s: Any, seat: int, verb: Verb, value: Any) -> Any:
        """The state once an effect and its procedures have run, up to any chance or question."""
        draft = states.copy(s)
        verb.run(draft, seat, value)
        if draft._boardkit_agenda:
            stepper.go_on(draft)
        return states.freeze(draft)

    turns: dict[str, BestTurn] = {}
    for verb in verbs.values():
        for check in sorted(verb.later_checks, key=lambda check: isinstance(check, UseUp)):
            if not isinstance(check, UseUp):
                verb.judges.append(AfterCheck(check, after))
                continue
            if check.name not in turns:
                turns[check.name] = BestTurn(check, after, states, stepper, endings)
            turns[check.name].earlier_judges[verb] = list(verb.judges)
            verb.judges.append(turns[check.name])


class AfterCheck:
    def __init__(self, rule: Check, after: Function) -> None:
        self.rule = rule
        self._after = after

    def allows(self, s: Any, seat: int, verb: Verb, value: Any) -> bool:
        after = self._after(s, seat, verb, value)
        return bool(self.rule.function(after, seat, *verb.arguments(s, seat, value)))


class BestTurn:
    """Allows only the steps after which a turn can still leave as little unused as possible."""

    def __init__(
        self, rule: Check, after: Function, states: States, stepper: Stepper, endings: Endings
    ) -> None:
        self.rule = rule
        self.earlier_judges: dict[Verb, list[Judge]] = {}
        """Its verbs, each with the judges that a step must pass before this one is asked."""
        self._after = after
        self._states = states
        self._stepper = stepper
        self._endings = endings
        self._known: dict[Any, float] = {}  # the least that can be left, by seat and state

    def allows(self, s: Any, seat: int, verb: Verb, value: Any) -> bool:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        searched: set[Any] = set()
        left = self._least_left(self._after(s, seat, verb, value), seat, searched)
        return left == 0 or all(
            left <= self._least_left(other, seat, searched) for other in self._next_states(s, seat)
        )

    def _least_left(self, s: Any, seat: int, searched: set[Any]) -> float:
        key = seat, self._states.values(s)
        if (least := self._known.get(key)) is not None:
            return least
        if key in searched or len(searched) >= limits.TURN_POSITIONS:
            raise RuleError(
                f"To apply {described(self.rule)}, a turn must be played out, but it goes round "
                f"in a circle or has over {limits.TURN_POSITIONS:,} positions. Make each step use "
                "something up."
            )
        searched.add(key)
        least = self._left(s, seat)
        if least and self._turn_goes_on(s, seat):
            for after in self._next_states(s, seat):
                least = min(least, self._least_left(after, seat, searched))
                if least == 0:  # nothing can beat that
                    break
        self._known[key] = least
        return least

    def _left(self, s: Any, seat: int) -> float:
        left = self.rule.function(s, seat)
        if not isinstance(left, int | float) or left < 0:
            raise RuleError(
                f"{quote(left)} can't be what is left of a turn. Make {described(self.rule)} "
                "return a number from 0."
            )
        return left

    def _turn_goes_on(self, s: Any, seat: int) -> bool:
        is_held_up = s.is_over or s._boardkit_agenda
        return s.turn == seat and not is_held_up and not self._endings.is_plainly_over(s)

    def _next_states(self, s: Any, seat: int) -> Iterator[Any]:
        playable = self._stepper.phase(s).verbs
        for verb, judges in self.earlier_judges.items():
            if verb in playable and (verb.when is None or verb.when(s)):
                for value in verb.offered(s, seat):
                    if verb.objection(s, seat, value, judges) is None:
                        yield self._after(s, seat, verb, value)
