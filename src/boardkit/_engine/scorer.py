"""Adds up a game's scoring rules."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import wraps
from numbers import Real
from operator import itemgetter
from typing import Any

import attrs

from boardkit._engine.failures import as_rule_error
from boardkit._rules.rule import Rule, Scoring
from boardkit._rules.scoring import Points, ScoreLine
from boardkit._rules.state import AnyState
from boardkit._support.errors import RuleError

_PLACES = 9


class Scorer:
    def __init__(self, rules: Mapping[str, Rule], players: int) -> None:
        self._rules = [_for_any_seat(rule) for rule in rules.values() if isinstance(rule, Scoring)]
        self._seats = range(players)
        self.is_shared = any(rule.shared for rule in self._rules)

    def scores(self, state: AnyState) -> tuple[float, ...]:
        totals: list[Any] = [0] * len(self._seats)
        try:
            for rule in self._rules:
                for seat in self._seats:
                    result = rule.function(state, seat)
                    total = totals[seat] + (result if isinstance(result, int) else _total(result))
                    totals[seat] = total if type(total) is int else tidy(total)
        except Exception as error:
            raise as_rule_error(error, "scoring", rule)  # noqa: B904
        return tuple(totals)

    def score(self, state: AnyState, seat: int) -> float:
        total = 0
        try:
            for rule in self._rules:
                result = rule.function(state, seat)
                total += result if isinstance(result, int) else _total(result)
            return total if type(total) is int else tidy(total)
        except Exception as error:
            raise as_rule_error(error, "scoring", rule)  # noqa: B904

    def sheet(self, state: AnyState, secrets: bool = True) -> tuple[ScoreLine, ...]:
        lines = []
        try:
            for seat in self._seats:
                for rule in self._rules:
                    result = rule.function(state, seat) if secrets or not rule.secret else 0
                    if isinstance(result, int | Real):
                        result = [(result, rule.help or rule.name)] if result else []
                    for line in result:
                        points, reason, squares = Points(*line)
                        lines.append(ScoreLine(seat, rule.name, tidy(points), reason, (*squares,)))
        except Exception as error:
            failure = as_rule_error(error, "scoring", rule)
            if not secrets and "NoneType" in str(error):  # a view has None for what is hidden
                raise RuleError(
                    f"{failure} If it reads hidden things, declare it with "
                    "@game.scoring(secret=True)."
                ) from error
            raise failure  # noqa: B904
        return tuple(lines)


def tidy(points: Any) -> Any:
    """A whole number as an int, and any other rounded, so that 0.1 + 0.2 ties with 0.3."""
    if isinstance(points, int):
        return +points
    if not math.isfinite(points):
        raise ValueError(f"a score can't be {points}")
    rounded = round(float(points), _PLACES)
    return int(rounded) if rounded.is_integer() else rounded


def _total(result: Any) -> Any:
    return result if isinstance(result, Real) else sum(map(itemgetter(0), result))


def _for_any_seat(rule: Scoring) -> Scoring:
    if not rule.shared:
        return rule
    return attrs.evolve(rule, function=wraps(rule.function)(lambda s, seat: rule.function(s)))
