"""Using a game's estimates of its scoring rules, as far as its variants leave them true."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._engine.scorer import Scorer
from boardkit._hosting.samples import once_a_game
from boardkit._match.game import Game
from boardkit._rules.state import State

Score: TypeAlias = Callable[[Any, int], float]


def estimates_in_use(game: Game) -> dict[str, Score]:
    """The estimate of each scoring rule, unless a variant has since changed that rule."""
    engine = engine_of(game)
    tables = engine.tables
    return {
        name: estimate.function
        for name, estimate in tables.estimates.items()
        if engine.recipe.use_hints
        and name not in tables.changed_rules(estimate.changes_known)
        and name in game.rules
        and game.rules[name].kind == "scoring"
    }


@once_a_game
def expected_score(game: Game) -> Score | None:
    """``score(state, seat)`` with the points to come, or ``None`` if the game has no estimate."""
    estimates = estimates_in_use(game)
    parts = list(estimates.values())
    if not parts:
        return None
    scoring = {name: rule for name, rule in game.rules.items() if rule.kind == "scoring"}
    if plain := {name: rule for name, rule in scoring.items() if name not in estimates}:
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
