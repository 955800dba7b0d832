"""A game's hints for bots, as far as its variants leave them true."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._engine.scorer import Scorer
from boardkit._engine.verbs import Verb
from boardkit._public.game import Game
from boardkit._rules.state import State
from boardkit._support.text import fold
from boardkit.bots._common import cached_per_game

# Using a game's estimates of its scoring rules, as far as its variants leave them true.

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


@cached_per_game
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


# Simple phases: those where the only question is whether to race, and a hint answers it.

_NO_PART_IN_PLAY = "scene", "looks", "invariant"


class SimplePhase(NamedTuple):
    """A phase with one move for the seat whose turn it is, and at most one to race for."""

    turn_verb: Verb
    raced_verb: Verb | None = None
    pays_off: Callable[[Any], object] = bool


class SimplePhases(dict[str, SimplePhase | None]):
    """By the phase's name, with ``None`` where there is more to think about."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __missing__(self, name: str) -> SimplePhase | None:
        phase = self[name] = _simple_phase(self._game, name)
        return phase


simple_phases = cached_per_game(SimplePhases)


@cached_per_game
def lazy_public_state(game: Game) -> Callable[[Any], Any]:
    """Make a function like ``known(state, None)``, which hides a field only when it is read.

    Hiding every secret field would cost several times as much as a move. The result is good only
    until the true state changes.
    """
    engine = engine_of(game)
    secrets = {secret.field: secret.function for secret in engine.visibility.secrets}

    def reader(field: str) -> Callable[[Any], Any]:
        if field not in secrets:
            return attrgetter(f"_boardkit_true.{field}")
        hide = secrets[field]
        return lambda public: hide(public._boardkit_true, None)  # noqa: SLF001 - our own class

    # A subclass of the game's state, so that its own methods and properties work too.
    fields = {field: property(reader(field)) for field in engine.states.fields}
    frozen = engine.states.frozen
    members = {"__slots__": ("_boardkit_true",), "game": game, **fields}
    cls: Any = type(frozen.__name__, (frozen,), members)
    new, set_true_state = object.__new__, vars(cls)["_boardkit_true"].__set__

    def public_state(state: Any) -> Any:
        public = new(cls)
        set_true_state(public, state)
        return public

    return public_state


def pays_off_in_use(game: Game) -> dict[str, Callable[[Any], object]]:
    """The hint that bots ask in each phase, where there is one."""
    if not game.is_race:
        return {}
    named = {phase for action in engine_of(game).actions for phase in action.phase}
    found = {name: simple_phases(game)[name] for name in {game.first_state.phase, *named}}
    return {name: phase.pays_off for name, phase in found.items() if phase and phase.raced_verb}


def _simple_phase(game: Game, name: str) -> SimplePhase | None:
    engine = engine_of(game)
    phase, tables = engine.stepper.phases[name], engine.tables
    own = [verb for verb in phase.verbs if not verb.anyone]
    if len(own) != 1 or len(phase.raced) > 1 or phase.sealed or not all(map(_is_bare, phase.verbs)):
        return None
    if not phase.raced:
        return SimplePhase(own[0])
    hint = tables.estimates.get(phase.raced[0].name)
    if hint is None or not engine.recipe.use_hints:
        return None
    changed = {
        fold(rule)
        for rule in tables.changed_rules(hint.changes_known)
        if rule not in game.rules or game.rules[rule].kind not in _NO_PART_IN_PLAY
    }
    if not changed <= set(map(fold, hint.despite)):
        return None
    return SimplePhase(own[0], phase.raced[0], hint.function)


def _is_bare(verb: Verb) -> bool:
    """Whether it is one move, which is always legal in its phase."""
    is_conditional = verb.when or verb.source or verb.is_checked
    return verb.rule.kind == "action" and not verb.arity and not is_conditional
