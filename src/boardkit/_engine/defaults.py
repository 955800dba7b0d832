"""The rules that every game has for variants to wrap, whether or not it declares them."""

from __future__ import annotations

from boardkit._engine.engine import engine_of
from boardkit._rules.rule import Rule
from boardkit._rules.state import AnyState


def _prepare_nothing(s: AnyState) -> None:
    pass


def _best_scores(s: AnyState, scores: tuple[int, ...]) -> list[int]:
    return engine_of(s.game).results.default_winners(s, scores)


DEFAULT_RULES = {
    "setup": Rule("setup", "setup", _prepare_nothing),
    "winners": Rule("winners", "winners", _best_scores),
}
