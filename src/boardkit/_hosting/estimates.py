"""Using a game's estimates of its scoring rules, as far as its variants leave them true."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._engine.scorer import Scorer
from boardkit._hosting.samples import once_a_game, random_moves
from boardkit._match.game import Game
from boardkit._rules.estimates import Estimate
from boardkit._rules.rule import Rule
from boardkit._rules.state import State

Score: TypeAlias = Callable[[Any, int], float]

_SAMPLE_MOVES = 600
_ALIKE = 0.5  # the least share of a changed rule's variance that the old rule must explain


@once_a_game
def expected_score(game: Game) -> Score | None:
    """``score(state, seat)`` with the points to come, or ``None`` if the game has no estimate."""
    tables, parts = engine_of(game).tables, []
    plain = {name: rule for name, rule in game.rules.items() if rule.kind == "scoring"}
    for name, estimate in tables.estimates.items():
        if name not in plain:
            continue
        if name not in tables.changed_rules(estimate.changes_known):
            parts.append(estimate.function)
            del plain[name]
        elif worth := _worth_of_a_point(game, estimate.rule, plain[name]):
            parts.append(_points_to_come(game, estimate, worth))
    if not parts:
        return None
    if plain:
        parts.append(Scorer(plain, game.players).score)

    def score(state: State, seat: int) -> float:
        total = 0.0
        try:
            for part in parts:
                total += part(state, seat)
        except Exception as error:
            raise as_rule_error(error, "estimating a score")  # noqa: B904
        return total

    return score


def _alone(game: Game, rule: Rule) -> Score:
    return Scorer({rule.name: rule}, game.players).score


def _points_to_come(game: Game, estimate: Estimate, worth: float) -> Score:
    scored = _alone(game, estimate.rule)
    return lambda state, seat: worth * (estimate.function(state, seat) - scored(state, seat))


def _worth_of_a_point(game: Game, old: Rule, new: Rule) -> float:
    """What a changed rule gives for each point of the old one, or 0 if they have little in common.

    Dropping the estimate at any change would weaken the bot on one side of a comparison only.
    """
    from statistics import correlation, linear_regression

    # The old rule may not work at all in this game, and no line fits scores that never change.
    with suppress(Exception):
        was, now = _alone(game, old), _alone(game, new)
        old_gains, new_gains = [], []
        for before, seat, after in islice(random_moves(game), _SAMPLE_MOVES):
            old_gains.append(was(after, seat) - was(before, seat))
            new_gains.append(now(after, seat) - now(before, seat))
        if correlation(old_gains, new_gains) ** 2 >= _ALIKE:
            return linear_regression(old_gains, new_gains).slope
    return 0.0
