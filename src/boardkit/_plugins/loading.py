"""From names and files to an assembled game."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from boardkit import _limits
from boardkit._engine.assembly import LoadedVariant, Recipe
from boardkit._errors import RecordError, SetupError
from boardkit._files import as_path
from boardkit._match.game import Game
from boardkit._plugins.registry import Registry, find, is_registered, or_installed
from boardkit._plugins.variant_files import read_variant
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition
from boardkit._rules.state import S
from boardkit._rules.variant import Variant
from boardkit._text import fold, listing, quote

if TYPE_CHECKING:
    from boardkit._match.record import Record, VariantEntry

VariantSource: TypeAlias = str | os.PathLike[str] | Variant


def load(
    game: str | GameDefinition[S],
    players: int | None = None,
    *,
    variants: Iterable[VariantSource] = (),
    options: Mapping[str, object] | None = None,
    registry: Registry | None = None,
    files: bool = True,
) -> Game[S]:
    """Assemble a game, or raise a :class:`SetupError` that says what is wrong.

    :param game: a registered name, or a definition.
    :param players: by default, the fewest that the game takes, or the number on its fixed teams.
    :param variants: applied in order. Each is a :class:`Variant`, a registered name, a string
        that ends in ``.toml``, or a :class:`~pathlib.Path` to a TOML file or a Python one to run.
    :param options: values that win over every variant's.
    :param registry: where names are looked up. By default, among the installed plugins.
    :param files: pass ``False`` when the variants are a stranger's choice, to refuse any path.
    """
    registry = or_installed(registry)
    definition = game if isinstance(game, GameDefinition) else find(registry, "game", game)
    if not isinstance(options, Mapping | None):
        raise SetupError(f"options must map names to values, not be {quote(options)}.")
    chosen = _resolve(variants, definition.name, registry, files)
    loaded = tuple(LoadedVariant.of(each, is_registered(registry, each)) for each in chosen)
    if sum(len(each.declared.toml or "") for each in loaded) > _limits.VARIANT_BYTES:
        raise SetupError(  # or the match's record would not open
            f"Together the variant files pass the limit of {_limits.VARIANT_BYTES:,} bytes."
        )
    return Game(Recipe(declarations_of(definition).snapshot(), players, loaded, options or {}))


def _resolve(given: Any, game: str, registry: Registry, files: bool) -> tuple[Variant, ...]:
    sources = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if len(sources) > _limits.VARIANTS:
        raise SetupError(f"A game can take at most {_limits.VARIANTS} variants.")
    return () if given is None else tuple(_variant(s, game, registry, files) for s in sources)


def _variant(source: object, game: str, registry: Registry, files: bool) -> Variant:
    if isinstance(source, Variant):
        return source
    if not isinstance(source, str | os.PathLike):
        raise SetupError(f"{quote(source)} is not a variant's name, a path or a Variant.")
    if isinstance(source, str) and not source.lower().endswith(".toml"):
        if files and source.endswith(".py") and source not in registry.variants(game):
            raise SetupError(
                f"There is no variant {quote(source)}. To run a Python file, pass a pathlib.Path."
            )
        found: Variant = find(registry, "variant", source, game)
        return found
    if not files:
        names = listing(registry.variants(game)) or "none"
        raise SetupError(f"Variant files are not allowed here. The registered variants: {names}.")
    return read_variant(as_path(source, SetupError))


def game_of_record(
    record: Record, registry: Registry | None, variants: Iterable[VariantSource]
) -> Game:
    """The game that a record was played with: registered plugins, and what the caller hands in."""
    registry = or_installed(registry)
    try:
        definition = find(registry, "game", record.game, version=record.rules_version)
        handed = list(_resolve(variants, definition.name, registry, files=True))
        loaded = tuple(
            LoadedVariant.of(
                _recorded(v, definition.name, handed, registry), v.source == "registered"
            )
            for v in record.variants
        )
        declared = declarations_of(definition).snapshot()
        return Game(Recipe(declared, record.players, loaded, record.options))
    except SetupError as error:
        raise RecordError(f"The record's game can't be loaded. {error}") from None


def _recorded(entry: VariantEntry, game: str, handed: list[Variant], registry: Registry) -> Variant:
    if entry.source == "toml":
        return Variant.from_toml(entry.text, name=entry.name)
    for variant in handed:
        if fold(variant.name) == fold(entry.name) and variant.version == entry.version:
            # Two that share a name are matched in order.
            handed.append(handed.pop(handed.index(variant)))
            return variant
    if entry.source == "python":
        version = f" (version {entry.version})" if entry.version > 1 else ""
        raise SetupError(
            f"It was played with the unpackaged Python variant {entry.name}{version}. "
            "Hand it in again, with variants= or --variant."
        )
    found: Variant = find(registry, "variant", entry.name, game, entry.version)
    return found
