"""From names and files to an assembled game."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from boardkit._engine.assembly import LoadedVariant, Recipe
from boardkit._loading.files import DATA_FILES, explained, read_variant
from boardkit._match.language import check_translations
from boardkit._public.game import Game
from boardkit._public.registry import (
    Registry,
    add_file,
    copy_of,
    files_of,
    find,
    is_registered,
    or_installed,
)
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.state import S
from boardkit._support import limits
from boardkit._support.errors import RecordError, SetupError
from boardkit._support.files import as_path
from boardkit._support.text import fold, listing, quote

if TYPE_CHECKING:
    from boardkit._match.record import Record, VariantEntry

VariantSource: TypeAlias = str | os.PathLike[str] | Variant


def load(
    game: str | os.PathLike[str] | GameDefinition[S],
    players: int | None = None,
    *,
    variants: Iterable[VariantSource] = (),
    options: Mapping[str, object] | None = None,
    registry: Registry | None = None,
    files: bool = True,
    start: str | None = None,
) -> Game[S]:
    """Assemble a game, or raise a :class:`SetupError` that says what is wrong.

    :param game: a registered name, a definition, or a :class:`~pathlib.Path` to a Python file
        that makes one, which is run.
    :param players: by default, the fewest that the game takes, or the number on its fixed teams.
    :param variants: applied in order. Each is a :class:`Variant`, a registered name, a string
        that ends in ``.toml``, ``.csv``, ``.tsv`` or ``.xlsx``, or a :class:`~pathlib.Path` to
        such a file, to a Python one to run, or to a folder of them.
    :param options: values that win over every variant's.
    :param registry: where names are looked up. By default, among the installed plugins.
    :param files: pass ``False`` when the game or variants are a stranger's choice, to refuse
        any path.
    :param start: the position that matches, playouts and studies begin from, in the text that the
        game's ``read_position`` takes.
    """
    definition, registry = find_game(game, or_installed(registry), files)
    if not isinstance(options, Mapping | None):
        raise SetupError(f"options must map names to values, not be {quote(options)}.")
    chosen = _resolve(variants, definition, registry, files)
    check_translations(definition, chosen)
    loaded = tuple(LoadedVariant.of(each, is_registered(registry, each)) for each in chosen)
    embedded = [d.toml or d.toml_beside_code for d in map(declarations_of, chosen)]
    if sum(map(len, embedded)) > limits.VARIANT_BYTES:
        raise SetupError(  # or the match's record would not open
            f"Together the variant files pass the limit of {limits.VARIANT_BYTES:,} bytes."
        )
    try:
        declared = declarations_of(definition).snapshot()
        return Game(Recipe(declared, players, loaded, options or {}, start=start))
    except SetupError as error:
        raise explained(error, chosen) from error.__cause__


def find_game(
    game: object, registry: Registry, files: bool = True
) -> tuple[GameDefinition, Registry]:
    """A game's definition, and the registry to use with it: for a file, a copy that holds it."""
    if isinstance(game, GameDefinition):
        return game, registry
    if isinstance(game, os.PathLike):
        if not files:
            names = listing(registry.games()) or "none"
            raise SetupError(f"Game files are not allowed here. The registered games: {names}.")
        registry = copy_of(registry)
        game = add_file(registry, as_path(game, SetupError), "game")[0].name
    elif files and isinstance(game, str) and game.endswith(".py") and game not in registry.games():
        raise SetupError(
            f"There is no game {quote(game)}. To run a Python file, pass a pathlib.Path."
        )
    return find(registry, "game", game), registry


def with_files(
    registry: Registry | None,
    games: Iterable[str | os.PathLike[str]] = (),
    variants: Iterable[str | os.PathLike[str]] = (),
) -> Registry:
    """A new registry, which also offers the games and variants in these files by name."""
    registry = copy_of(or_installed(registry))
    for file in as_paths(games):
        add_file(registry, file, "game")
    for file in as_paths(variants):
        add_file(registry, file, "variant")
    return registry


def as_paths(given: object) -> list[Path]:
    return [as_path(each, SetupError) for each in _as_list(given)]


def _as_list(given: Any) -> list[Any]:
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def _resolve(given: Any, game: GameDefinition, registry: Registry, files: bool) -> list[Variant]:
    sources = _as_list(given)
    if len(sources) > limits.VARIANTS:
        raise SetupError(f"A game can take at most {limits.VARIANTS} variants.")
    found: list[Variant] = []
    for source in sources:
        each = _variant_or_file(source, game.name, registry, files)
        found.append(each if isinstance(each, Variant) else read_variant(each, game, found))
    return found


def _variant_or_file(source: object, game: str, registry: Registry, files: bool) -> Variant | Path:
    if isinstance(source, Variant):
        return source
    if not isinstance(source, str | os.PathLike):
        raise SetupError(f"{quote(source)} is not a variant's name, a path or a Variant.")
    if isinstance(source, str) and (
        not source.lower().endswith(DATA_FILES) or source in registry.variants(game)
    ):
        if files and source.endswith((".py", "/")) and source not in registry.variants(game):
            raise SetupError(
                f"There is no variant {quote(source)}. To run a Python file or a folder, pass a "
                "pathlib.Path."
            )
        found: Variant = find(registry, "variant", source, game)
        return found
    if not files:
        names = listing(registry.variants(game)) or "none"
        raise SetupError(f"Variant files are not allowed here. The registered variants: {names}.")
    return as_path(source, SetupError)


def game_of_record(
    record: Record, registry: Registry | None, variants: Iterable[VariantSource]
) -> Game:
    """The game that a record was played with: registered plugins, and what the caller hands in."""
    registry = or_installed(registry)
    try:
        definition = _recorded_game(record, registry)
        handed = _resolve(variants, definition, registry, files=True)
        handed += [
            v for v in registry.variants(definition.name).values() if v in files_of(registry)
        ]
        loaded = tuple(
            LoadedVariant.of(
                _recorded(v, definition.name, handed, registry), v.source == "registered"
            )
            for v in record.variants
        )
        declared = declarations_of(definition).snapshot()
        is_old = record.old_steps is not None
        recipe = Recipe(declared, record.players, loaded, record.options, is_old, record.start)
        return Game(recipe._replace(needs_pictures=False))
    except SetupError as error:
        raise RecordError(f"The record's game can't be loaded. {error}") from None


def _recorded_game(record: Record, registry: Registry) -> GameDefinition:
    try:
        newest: GameDefinition = find(registry, "game", record.game)
    except SetupError as error:
        raise SetupError(
            f"{error} If it was played from a Python file, hand that in again, with --game FILE "
            "or registry=Registry(Path(FILE))."
        ) from None
    if newest in files_of(registry) and newest.version != record.rules_version:
        raise SetupError(
            f"It was played with version {record.rules_version} of {newest.name}, but the file "
            f"makes version {newest.version}. Hand in the file as it was then."
        )
    found: GameDefinition = find(registry, "game", record.game, version=record.rules_version)
    return found


def _recorded(entry: VariantEntry, game: str, handed: list[Variant], registry: Registry) -> Variant:
    namesake = _handed_in(entry, handed)
    if namesake is not None:
        return namesake
    if entry.source == "toml":
        return Variant.from_toml(entry.text, name=entry.name)
    if entry.source == "python":
        version = f" (version {entry.version})" if entry.version > 1 else ""
        raise SetupError(
            f"It was played with the unpackaged Python variant {entry.name}{version}. "
            "Hand it in again, with variants= or --variant."
        )
    found: Variant = find(registry, "variant", entry.name, game, entry.version)
    return found


def _handed_in(entry: VariantEntry, handed: list[Variant]) -> Variant | None:
    """The first of these that fits a record's variant, with its data as the record has it."""
    namesakes = [variant for variant in handed if fold(variant.name) == fold(entry.name)]
    if not namesakes:
        return None
    from boardkit._loading.folders import FolderVariant, as_recorded  # slow, and seldom needed

    if entry.source == "toml":  # only for its pictures and catalogues
        return as_recorded(namesakes[0], entry.text, with_code=False)
    for variant in namesakes:
        has_lost_its_code = isinstance(variant, FolderVariant) and not variant.is_more_than_data
        if variant.version == entry.version and not has_lost_its_code:
            # Two that share a name are matched in order.
            handed.append(handed.pop(handed.index(variant)))
            if entry.text or isinstance(variant, FolderVariant):
                return as_recorded(variant, entry.text, with_code=True)
            return variant
    return None
