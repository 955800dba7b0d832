"""Turns a definition, variants and options into finished tables, or says why not."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardkit._engine.stepper import blame
from boardkit._errors import SetupError
from boardkit._rules.data import Data
from boardkit._rules.definition import GameDefinition
from boardkit._rules.options import Table, whole
from boardkit._rules.rule import Action, Secret
from boardkit._rules.state import State
from boardkit._rules.tables import Tables
from boardkit._rules.variant import Variant
from boardkit._text import fold, listing, quote, unknown

if TYPE_CHECKING:
    from boardkit._match.game import Game


@contextlib.contextmanager
def _loading(source: str, advice: str = "") -> Iterator[None]:
    """Put the source of an edit before any error that it causes."""
    try:
        yield
    except SetupError as error:
        raise SetupError(f"In {source}: {error}{advice}" if source else str(error)) from None
    except Exception as error:
        raise blame(error, f"loading {source or 'the game'}")  # noqa: B904


def count_players(definition: GameDefinition, players: object) -> int:
    allowed = definition.players
    count = allowed[0] if players is None else whole(players)
    if count is None or count not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        raise SetupError(f"{definition.name} takes {span} players, not {quote(players)}.")
    return count


def edit_tables(
    definition: GameDefinition,
    players: int,
    variants: Sequence[Variant],
    options: Mapping[str, object],
) -> Tables:
    tables = Tables(players)
    with _loading(f"the game {definition.name}"):
        definition._apply(tables)
    for variant in variants:
        tables.editor = variant._label
        with _loading(variant._label):
            if fold(variant.game) != fold(definition.name):
                raise SetupError(
                    f"It is for the game {quote(variant.game)}, not {definition.name}. "
                    "Load that game, or correct the variant's `game`."
                )
            variant._apply(tables)
    for name, value in options.items():
        tables.set_option(name, value)
    _check_phases(tables)
    return tables


def _check_phases(tables: Tables) -> None:
    actions = [rule for rule in tables.rules.values() if isinstance(rule, Action)]
    for rule, editor in tables.removed.values():
        for phase in (rule.phase or [""]) if isinstance(rule, Action) else ():
            if not any(not phase or phase in (other.phase or [phase]) for other in actions):
                raise SetupError(
                    f"In {editor}: Without {rule.name} the game would be stuck, with nothing to "
                    "play in its place. Keep the rule."
                )


def _sources(tables: Tables) -> str:
    replaced = (component.source for component in tables.components.values())
    return listing(dict.fromkeys(filter(None, replaced)), "and")


def read_components(game: Game, tables: Tables) -> None:
    """Fill ``game.components`` in order, so that each reader can use those before it."""
    game.components = Table({})
    for name, component in tables.components.items():
        advice = "" if component.source else f" That is in the game's own {name}: replace them too."
        with _loading(component.source or _sources(tables), advice):
            value = component.read(Data(component.data, f"components.{name}"), game)
        vars(game.components)[name] = value


def set_up(game: Game, tables: Tables) -> State:
    fields = game._states.fields
    secrets = [rule for rule in game.rules.values() if isinstance(rule, Secret)]
    for secret in secrets:
        if secret.field not in fields:
            raise SetupError(f"The secret {secret.name}: {unknown('field', secret.field, fields)}")
    if secrets and "redeal" not in game.rules:
        raise SetupError(f"{game.name} has secrets, so bots need a @game.redeal. Declare one.")
    if "layout" not in game.rules and any(r.kind == "placement" for r in game.rules.values()):
        raise SetupError(f"{game.name} has a placement, so it needs a @game.layout. Declare one.")
    with _loading(_sources(tables)):
        draft: Any = game._states.blank(game)
        for name, default in tables.fields.items():
            setattr(draft, name, default(game) if callable(default) else default)
        if "setup" in game.rules:
            game.rules["setup"].function(draft)
        if unset := [name for name in fields if not hasattr(draft, name)]:
            raise SetupError(f"Give {listing(unset, 'and')} a default, or a value in @game.setup.")
        draft.is_over = any(is_met(draft) for is_met in game._referee.ends)
    return game._states.freeze(draft)
