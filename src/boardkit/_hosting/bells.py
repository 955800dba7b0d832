"""Phases in which the only question is whether to race, and the game can answer it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._engine.verbs import Verb
from boardkit._hosting.samples import once_a_game, random_moves
from boardkit._match.game import Game
from boardkit._text import fold

_SAMPLE_MOVES = 200
_NO_PART_IN_PLAY = "scene", "looks", "invariant"


class Bell(NamedTuple):
    """A phase with one move for the seat whose turn it is, and at most one to race for."""

    own: Verb
    raced: Verb | None = None
    pays_off: Callable[[Any], object] = bool
    needs_a_view: bool = False  # `pays_off` can't be trusted with the true state


class Bells(dict[str, Bell | None]):
    """Each phase's bell, or ``None`` where there is more to think about."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __missing__(self, name: str) -> Bell | None:
        bell = self[name] = _bell(self._game, name)
        return bell


bells = once_a_game(Bells)


def pays_off_in_use(game: Game) -> dict[str, Callable[[Any], object]]:
    """The hint that bots ask in each phase, where there is one."""
    if not game.is_race:
        return {}
    named = {phase for action in engine_of(game).actions for phase in action.phase}
    found = {phase: bells(game)[phase] for phase in {game.first_state.phase, *named}}
    return {phase: bell.pays_off for phase, bell in found.items() if bell and bell.raced}


def _bell(game: Game, name: str) -> Bell | None:
    engine = engine_of(game)
    phase, tables = engine.stepper.phases[name], engine.tables
    own = [verb for verb in phase.verbs if not verb.anyone]
    if len(own) != 1 or len(phase.raced) > 1 or phase.sealed or not all(map(_is_bare, phase.verbs)):
        return None
    if not phase.raced:
        return Bell(own[0])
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
    # Only the game's author has promised that it reads nothing hidden, and only for their rules.
    is_trusted = not tables.changed_rules() and _is_blind(game, name, hint.function)
    return Bell(own[0], phase.raced[0], hint.function, needs_a_view=not is_trusted)


def _is_bare(verb: Verb) -> bool:
    """Whether it is one move, which is always legal in its phase."""
    is_conditional = verb.when or verb.source or verb.is_checked
    return verb.rule.kind == "action" and not verb.arity and not is_conditional


def _is_blind(game: Game, phase: str, pays_off: Callable[[Any], object]) -> bool:
    """Whether it says the same of a spectator's view as of the truth, in some random games."""
    with suppress(Exception):
        states = [s for s, _, _ in islice(random_moves(game), _SAMPLE_MOVES) if s.phase == phase]
        return bool(states) and all(
            bool(pays_off(s)) == bool(pays_off(game.search.known(s, None))) for s in states
        )
    return False
