"""Turns a definition, variants and options into finished tables, or says why not."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, get_args, get_origin

from boardkit._components.boards import GrowingGrid
from boardkit._components.grid import Grid
from boardkit._components.shape import Tile
from boardkit._components.tiles import has_picture
from boardkit._engine.asking import add_decline
from boardkit._engine.dealer import add_dealer_steps
from boardkit._engine.failures import as_rule_error
from boardkit._rules.data import data_error, fault_of
from boardkit._rules.declarations import Declarations, Snapshot, declarations_of
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.edits import FieldDisplay
from boardkit._rules.options import Entries
from boardkit._rules.rule import (
    Action,
    Check,
    Ending,
    Rule,
    Scoring,
    Secret,
    TeamsRule,
    UseUp,
    ZoneRule,
)
from boardkit._rules.state import State
from boardkit._rules.tables import RuleTables
from boardkit._rules.vocabulary import Names
from boardkit._support.arguments import as_int
from boardkit._support.errors import SetupError
from boardkit._support.old_games import refuse_in_new_play
from boardkit._support.text import fold, quote, unknown

_PARAMETERS = {
    "sealed move": ("s", "chosen"),
    "goal": ("s", "scores"),
    "tie-break": ("s", "seat"),
    "use_up rule": ("s", "seat"),
    "shared scoring rule": ("s",),
    "position": ("s",),
    "read-position": ("s", "text"),
    "write-position": ("s",),
}
_NO_EDITS = (
    "It changes nothing, so the plain game would be played. Give it an option, a component or a "
    "rule. In Python, a function needs a decorator such as @variant.scoring to be a rule."
)


class LoadedVariant(NamedTuple):
    declared: Snapshot
    is_registered: bool  # so that a record can find it by name

    @classmethod
    def of(cls, variant: Variant, is_registered: bool = False) -> LoadedVariant:
        return cls(declarations_of(variant).snapshot(), is_registered)


class Recipe(NamedTuple):
    """All that it takes to assemble the same game again, here or in another process."""

    declared: Snapshot
    players: object
    variants: tuple[LoadedVariant, ...]
    options: Mapping[str, object]
    is_old: bool = False  # for a stored game from a release up to 1.1, which refused less
    start: str | None = None  # the position that play begins from, in the game's own text
    needs_pictures: bool = True  # a stored game is drawn without any that have gone
    # A study sets these so that bots play all its sides alike. Neither changes a rule.
    use_hints: bool = True
    assume_secrets: bool = False


@contextlib.contextmanager
def loading(source: str, advice: str = "") -> Iterator[None]:
    """Put the source of an edit before any error that it causes."""
    try:
        yield
    except SetupError as error:
        message = f"In {source}: {error}{advice}" if source else str(error)
        if fault := fault_of(error):
            fault = fault._replace(problem=fault.problem + advice, source=source)
        raise data_error(message, fault) from None
    except Exception as error:
        raise as_rule_error(error, f"loading {source or 'the game'}")  # noqa: B904


def check_is_for(variant: Variant, game: GameDefinition) -> None:
    if fold(variant.game) != fold(game.name):
        raise SetupError(
            f"It is for the game {quote(variant.game)}, not {game.name}. "
            "Load that game, or correct the variant's `game`."
        )


def edit_tables(recipe: Recipe, defaults: Mapping[str, Rule]) -> RuleTables:
    definition: GameDefinition = recipe.declared.owner
    tables = RuleTables(_count_players(recipe), definition.stakes, defaults)
    with loading(recipe.declared.label):
        _apply(recipe.declared, tables)
    for declared, _ in recipe.variants:
        tables.editor, tables.variant = declared.label, declared.owner.name
        with loading(declared.label):
            check_is_for(declared.owner, definition)
            if not declared.edits:
                refuse_in_new_play(SetupError(_NO_EDITS))
            _apply(declared, tables)
    tables.variant = ""
    for name, value in recipe.options.items():
        tables.set_option(name, value)
    _add_fields_for_zones(recipe.declared.state, tables)
    _check_phases(tables)
    _check_rules(definition.name, tables)
    _check_annotations(recipe.declared.state, tables)
    return tables


def _add_fields_for_zones(state: type, tables: RuleTables) -> None:
    """A variant has no state class to put its zones in, so declaring one is enough."""
    for how, name, variant, _, _ in tables.changes:
        rule = tables.rules.get(name) if how == "added" else None
        if isinstance(rule, ZoneRule) and not (
            rule.field in tables.fields or hasattr(state, rule.field)
        ):
            tables.add_field(rule.field, (), FieldDisplay("", None, None, variant))


def player_counts(definition: GameDefinition, variants: Iterable[Variant]) -> range:
    """The numbers of players that a game would take with these variants."""
    return _counts(definition, map(declarations_of, variants))


def counts_in(recipe: Recipe) -> range:
    return _counts(recipe.declared.owner, (variant.declared for variant in recipe.variants))


def _counts(definition: GameDefinition, variants: Iterable[Declarations]) -> range:
    edits = [edit for each in variants for edit in each.edits if edit.method == "set_players"]
    counts: range = edits[-1].arguments[0] if edits else definition.players
    return counts


def _default_players(recipe: Recipe) -> int:
    """The fewest that the game takes, unless fixed teams need another number."""
    allowed = counts_in(recipe)
    count = allowed[0]
    for declared in (recipe.declared, *(variant.declared for variant in recipe.variants)):
        for edit in declared.edits:
            if edit.method == "set_rule" and isinstance(rule := edit.arguments[0], TeamsRule):
                count = rule.players if rule.players and rule.players in allowed else allowed[0]
    return count


def _count_players(recipe: Recipe) -> int:
    definition, players = recipe.declared.owner, recipe.players
    allowed = counts_in(recipe)
    count = _default_players(recipe) if players is None else as_int(players)
    if count is None or count not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        changed = "" if allowed == definition.players else " with its variants"
        noun = "player" if allowed == range(1, 2) else "players"
        raise SetupError(f"{definition.name}{changed} takes {span} {noun}, not {quote(players)}.")
    return count


def _apply(declared: Snapshot, tables: RuleTables) -> None:
    for edit in declared.edits:
        getattr(tables, edit.method)(*edit.arguments)
    variant, tables.variant = tables.variant, None  # what the engine adds is no change to the rules
    add_dealer_steps(tables)
    add_decline(tables)
    tables.variant = variant


def _check_phases(tables: RuleTables) -> None:
    actions = [rule for rule in tables.rules.values() if isinstance(rule, Action)]
    actions = [rule for rule in actions if not rule.asked]
    for rule, editor in tables.removed.values():
        for phase in (rule.phase or [""]) if isinstance(rule, Action) and not rule.asked else ():
            if not any(not phase or phase in (other.phase or [phase]) for other in actions):
                raise SetupError(
                    f"In {editor}: Without {rule.name} the game would be stuck, with nothing to "
                    "play in its place. Keep the rule."
                )


def _check_rules(game: str, tables: RuleTables) -> None:
    """Every rule finds the others that it needs."""
    rules = tables.rules
    moves = [name for name, rule in rules.items() if rule.kind in ("action", "placement")]
    scoring = {rule.shared: rule.name for rule in rules.values() if isinstance(rule, Scoring)}
    if len(scoring) > 1:
        raise SetupError(
            f"The scoring rule {scoring[True]} is shared, but {scoring[False]} is not. "
            "Give both shared=True, or neither."
        )
    for rule in rules.values():
        for name in rule.actions if isinstance(rule, Check) else ():
            if name not in moves and name not in tables.removed:
                raise SetupError(f"The check {rule.name}: {unknown('action', name, moves)}")
            if isinstance(rule, Check) and rule.after and getattr(rules.get(name), "sealed", False):
                raise SetupError(
                    f"The check {rule.name} can't look at what {name} leads to, since that is "
                    "sealed until every seat has chosen. Use a plain @game.check."
                )
        if isinstance(rule, Action) and rule.sealed:
            _check_alone(rule, [each for each in rules.values() if isinstance(each, Action)])
        if isinstance(rule, UseUp) and any(getattr(rules.get(n), "asked", 0) for n in rule.actions):
            raise SetupError(f"The rule {rule.name} is for a question. use_up takes only actions.")
        if isinstance(rule, Ending):
            _check_ending(rule)
        _check_parameters(rule)
        if rule.kind == "placement" and "layout" not in rules:
            raise SetupError(f"{game} has a placement, so it needs a @game.layout. Declare one.")


def _check_ending(rule: Ending) -> None:
    if rule.no_move and rule.finish_round:
        raise SetupError(
            f"With no move, a round can't be finished. In {rule.name}, drop finish_round."
        )
    try:
        if rule.winners is not None:
            inspect.signature(rule.winners).bind("s")
    except TypeError:
        raise SetupError(
            f"The ending {rule.name} has winners={quote(rule.winners)}. "
            "Give a function of the state, such as lambda s: s.turn."
        ) from None


def _check_parameters(rule: Rule) -> None:
    """These rules may not run until a game's end, or a rare tie, so a slip would lie hidden."""
    kind = rule.kind
    if isinstance(rule, Action) and rule.sealed:
        kind = "sealed move"
    elif isinstance(rule, UseUp):
        kind = "use_up rule"
    elif isinstance(rule, Scoring) and rule.shared:
        kind = "shared scoring rule"
    if kind not in _PARAMETERS:
        return
    try:
        signature = inspect.signature(rule.function, follow_wrapped=False)
    except (TypeError, ValueError):  # some built-in functions don't say what they take
        return
    keywords = [p.name for p in signature.parameters.values() if p.kind is p.KEYWORD_ONLY]
    try:
        signature.bind(
            *_PARAMETERS[kind], **dict.fromkeys(keywords if kind == "sealed move" else ())
        )
    except TypeError:
        raise SetupError(
            f"The {kind} {rule.name} has the wrong parameters. "
            f"Make its function take ({', '.join(_PARAMETERS[kind])})."
        ) from None


def _check_alone(sealed: Action, actions: list[Action]) -> None:
    for other in actions:
        if other is not sealed and (shared := [p for p in other.phase if p in sealed.phase]):
            raise SetupError(
                f"{sealed.name} is sealed, so nothing else can be played in the phase {shared[0]}. "
                f"Give {other.name} another phase, or make it one of the choices of {sealed.name}."
            )


def check_fields(game: str, tables: RuleTables, fields: tuple[str, ...]) -> None:
    for field in tables.shuffled_fields:
        if field not in fields:
            raise SetupError(f"A shuffler: {unknown('field', field, fields)}")
    secrets = [rule for rule in tables.rules.values() if isinstance(rule, Secret)]
    for secret in secrets:
        if secret.field not in fields:
            raise SetupError(f"The secret {secret.name}: {unknown('field', secret.field, fields)}")
    if secrets and "redeal" not in tables.rules:
        raise SetupError(f"{game} has secrets, so bots need a @game.redeal. Declare one.")


def _check_annotations(state: type, tables: RuleTables) -> None:
    """What ``State[Options, Components]`` tells a type checker is true."""
    bases = [base for base in getattr(state, "__orig_bases__", ()) if get_origin(base) is State]
    declared = ("option", list(tables.options)), ("component", list(tables.components))
    for cls, (what, table) in zip(get_args(bases[0]) if bases else (), declared, strict=False):
        is_own = isinstance(cls, type) and cls is not Entries
        for name, annotation in inspect.get_annotations(cls).items() if is_own else ():
            if name not in table:
                raise SetupError(f"In class {cls.__name__}: {unknown(what, name, table)}")
            said = getattr(annotation, "__name__", annotation)  # it may be a string already
            if what == "option" and said in ("bool", "int", "float", "str"):
                kind = type(tables.options[name].default).__name__
                if said != kind:
                    raise SetupError(
                        f"In class {cls.__name__}: The option {name} is declared with a default "
                        f"of type {kind}. Annotate it as {kind}, not {said}."
                    )


# Refuses, when a game is loaded, the placements that could not work.


def named_tiles(rule: Action, game: object) -> dict[Tile, None]:
    """The different tiles of a placement that names them, in order."""
    try:
        inspect.signature(rule.function).bind("s", "seat", "placement")
    except TypeError:
        raise SetupError("With named=True, its function must take (s, seat, placement).") from None
    given = rule.every_tile(game)
    for tile in given:
        if not isinstance(tile, Tile):
            raise SetupError(f"Its tiles hold {quote(tile)}. Give it Tiles or PrintedTiles.")
        if not tile.name.strip():
            raise SetupError("One of its tiles has no name, so no move could lay it. Name it.")
    Names("tile", {tile: tile.name for tile in given})  # refuses two that read the same
    return dict.fromkeys(given)


def check_tiles(rule: Action, tiles: Iterable[Tile], grid: Grid) -> None:
    for tile in tiles:
        if has_picture(tile) and not rule.named:
            raise SetupError(
                f"The tile {tile} has faces or edges, so its squares don't say which way round "
                "it lies. Give @game.placement named=True."
            )
        if rule.named:
            tile.shape.on(grid)  # refuses squares on hexagons, and the reverse
        if isinstance(grid, GrowingGrid):
            length = max(shape.width for shape in tile.shape.orientations())
            if length > grid.margin:
                raise SetupError(
                    f"The tile {tile} is {length} squares long, so it needs more room than the "
                    f"growing table's margin of {grid.margin}. Give the table margin={length}."
                )
