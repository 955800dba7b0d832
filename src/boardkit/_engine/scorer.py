"""Adds up a game's scoring rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from boardkit._engine.failures import as_rule_error
from boardkit._errors import RuleError
from boardkit._rules.rule import Rule, Scoring
from boardkit._rules.scoring import Points, ScoreLine
from boardkit._rules.state import AnyState


class Scorer:
    def __init__(self, rules: Mapping[str, Rule], players: int) -> None:
        self._rules = [rule for rule in rules.values() if isinstance(rule, Scoring)]
        self._seats = range(players)

    def scores(self, state: AnyState) -> tuple[int, ...]:
        totals = [0] * len(self._seats)
        try:
            for rule in self._rules:
                for seat in self._seats:
                    result = rule.function(state, seat)
                    totals[seat] += result if isinstance(result, int) else _total(result)
        except Exception as error:
            raise as_rule_error(error, "scoring", rule)  # noqa: B904
        return tuple(totals)

    def score(self, state: AnyState, seat: int) -> int:
        total = 0
        try:
            for rule in self._rules:
                result = rule.function(state, seat)
                total += result if isinstance(result, int) else _total(result)
        except Exception as error:
            raise as_rule_error(error, "scoring", rule)  # noqa: B904
        return total

    def sheet(self, state: AnyState, secrets: bool = True) -> tuple[ScoreLine, ...]:
        lines = []
        try:
            for seat in self._seats:
                for rule in self._rules:
                    result = rule.function(state, seat) if secrets or not rule.secret else 0
                    if isinstance(result, int):
                        result = [(result, rule.help or rule.name)] if result else []
                    for line in result:
                        points, reason, squares = Points(*line)
                        lines.append(ScoreLine(seat, rule.name, +points, reason, tuple(squares)))
        except Exception as error:
            failure = as_rule_error(error, "scoring", rule)
            if not secrets and "NoneType" in str(error):  # a view has None for what is hidden
                raise RuleError(
                    f"{failure} If it reads hidden things, declare it with "
                    "@game.scoring(secret=True)."
                ) from error
            raise failure  # noqa: B904
        return tuple(lines)


def _total(lines: Iterable[Any]) -> int:
    return sum(map(itemgetter(0), lines))
