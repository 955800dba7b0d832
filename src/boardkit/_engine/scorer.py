"""Adds up a game's scoring rules, and says who won."""

from __future__ import annotations

from collections.abc import Mapping

from boardkit._engine.failures import as_rule_error, described
from boardkit._errors import RuleError
from boardkit._rules.rule import Rule, Scoring
from boardkit._rules.scoring import Points, ScoreLine
from boardkit._rules.state import AnyState
from boardkit._text import quote


class Scorer:
    def __init__(self, rules: Mapping[str, Rule], players: int, stakes: int | None) -> None:
        self._rules = [rule for rule in rules.values() if isinstance(rule, Scoring)]
        self._winners = next((rule for rule in rules.values() if rule.kind == "winners"), None)
        self._seats = range(players)
        self._pays_scores = bool(stakes) or players == 1

    def scores(self, state: AnyState) -> tuple[int, ...]:
        return tuple([self.score(state, seat) for seat in self._seats])

    def score(self, state: AnyState, seat: int) -> int:
        total = 0
        try:
            for rule in self._rules:
                result = rule.function(state, seat)
                if isinstance(result, int):
                    total += result
                else:
                    for line in result:
                        total += line[0]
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
            raise as_rule_error(error, "scoring", rule)  # noqa: B904
        return tuple(lines)

    def winners(self, state: AnyState) -> tuple[int, ...]:
        if not state.is_over:
            return ()
        scores = self.scores(state)
        if self._winners is None:
            best = max(scores)
            return tuple([seat for seat in self._seats if scores[seat] == best])
        try:
            named = set(self._winners.function(state, scores))
        except Exception as error:
            raise as_rule_error(error, "naming the winners", self._winners)  # noqa: B904
        if strangers := named.difference(self._seats):
            raise RuleError(
                f"{quote(strangers.pop())} is no seat, yet {described(self._winners)} says that "
                f"it won. The seats are 0 to {self._seats[-1]}."
            )
        return tuple([seat for seat in self._seats if seat in named])

    def payoffs(self, state: AnyState) -> tuple[float, ...]:
        if state.is_over and self._pays_scores:
            return tuple(map(float, self.scores(state)))
        players, winners = len(self._seats), self.winners(state)
        if not winners:
            return (0.0,) * players
        won, lost = (players / len(winners) - 1) / (players - 1), -1 / (players - 1)
        return tuple([won if seat in winners else lost for seat in self._seats])
