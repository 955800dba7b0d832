"""The games, variants and bots that can be asked for by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib import metadata
from operator import attrgetter
from typing import Any

import pluggy

from boardkit._errors import PluginError, SetupError
from boardkit._plugins import hooks
from boardkit._plugins.bot import Bot
from boardkit._rules.definition import GameDefinition
from boardkit._rules.variant import Variant
from boardkit._text import fold, listing, lookup, printable, quote, unknown

_HOOKS = {"boardkit_games": "game", "boardkit_variants": "variant", "boardkit_bots": "bot"}

# The kind of thing, the game that a variant is for, the name and the version.
_Key = tuple[str, str, str, int]


class Registry:
    """A set of plugins. There is no global one: each app or test makes its own.

    :param plugins: anything that :meth:`register` takes.
    :param installed: whether to start with the plugins in the ``boardkit`` entry-point group.
    """

    broken: Mapping[str, str]
    """The installed plugins that failed to load, each with its cause. The others still work."""

    def __init__(self, *plugins: object, installed: bool = True) -> None:
        self._entries: dict[_Key, Any] = {}
        self.broken = self._load_installed() if installed else {}
        for plugin in plugins:
            self.register(plugin)

    def _load_installed(self) -> dict[str, str]:
        # pluggy's own loader has no order, and stops at the first plugin that fails.
        broken = {}
        for point in _entry_points():
            try:
                self.register(point.load())
            except (Exception, SystemExit) as error:
                name = f"{point.name} ({point.value})" if point.name in broken else point.name
                broken[printable(name)] = _cause(error)
        return broken

    def register(self, plugin: object) -> None:
        """Add a module or object with hooks, or simply a game, a variant or a bot class.

        If any of it is refused, with :class:`PluginError`, none of it is added.
        """
        added: dict[_Key, Any] = {}
        things: list[Any] = [plugin] if _kind(plugin) else _call_hooks(plugin)
        for thing in things:
            key = _key(thing)
            if added.get(key, self._entries.get(key, thing)) is not thing:
                raise PluginError(
                    f"Another {key[0]} is already registered as {thing.name}. Rename one of them."
                )
            added[key] = thing
        self._entries.update(added)

    def games(self) -> dict[str, GameDefinition]:
        """The newest version of each game, by name."""
        return _newest(self._entries, "game")

    def variants(self, game: str) -> dict[str, Variant]:
        """The newest version of each of a game's variants, by name."""
        return _newest(self._entries, "variant", game)

    def bots(self) -> dict[str, type[Bot]]:
        """The bot classes, by name."""
        return _newest(self._entries, "bot")


def _entry_points() -> list[metadata.EntryPoint]:
    """Our group's, with our own first, so that a stranger's plugin can't take their names."""
    # Not metadata.entry_points, which parses those of every installed package.
    found: dict[str, Iterable[metadata.EntryPoint]] = {}
    for package in metadata.distributions():
        if "[boardkit]" in (package.read_text("entry_points.txt") or ""):
            points = package.entry_points.select(group="boardkit")
            found.setdefault(fold(package.name or ""), points)  # of two copies, the first counts
    by_name = attrgetter("name", "value")
    ours = sorted(found.pop("boardkit", ()), key=by_name)
    return ours + sorted((point for points in found.values() for point in points), key=by_name)


def or_installed(registry: Registry | None) -> Registry:
    if not isinstance(registry, Registry | None):
        raise SetupError(f"registry must be a boardkit.Registry, not {quote(registry)}.")
    return registry or Registry()


def find(
    registry: Registry, kind: str, name: object, game: str = "", version: int | None = None
) -> Any:
    """A game, variant or bot by name: the newest, unless a version is given."""
    entries = _entries_of(registry)
    try:
        newest = lookup(f"{game} {kind}".strip(), name, _newest(entries, kind, game))
    except SetupError as error:
        failures = [f" The plugin {n} failed to load: {why}" for n, why in registry.broken.items()]
        raise SetupError(f"{error}{''.join(failures)}") from None
    if version is None:
        return newest
    wanted = entries.get((*_key(newest)[:3], version))
    if wanted is None:
        advice = "Upgrade" if version > newest.version else "Install an older release of"
        raise SetupError(
            f"Version {version} of the {kind} {newest.name} is not installed, only version "
            f"{newest.version}. {advice} its plugin."
        )
    return wanted


def is_registered(registry: Registry, variant: Variant) -> bool:
    return _entries_of(registry).get(_key(variant)) is variant


def _entries_of(registry: Registry) -> dict[_Key, Any]:
    return registry._entries  # noqa: SLF001 - this module's own class


def _newest(entries: dict[_Key, Any], kind: str, game: str = "") -> dict[str, Any]:
    keys = sorted(key for key in entries if key[:2] == (kind, fold(game)))
    return {entries[key].name: entries[key] for key in keys}


def _kind(thing: object) -> str | None:
    if isinstance(thing, GameDefinition):
        return "game"
    if isinstance(thing, Variant):
        return "variant"
    is_bot = isinstance(thing, type) and isinstance(getattr(thing, "name", None), str)
    return "bot" if is_bot and hasattr(thing, "choose") else None


def _key(thing: Any) -> _Key:
    kind = _kind(thing) or ""
    game = fold(thing.game) if kind == "variant" else ""
    return kind, game, fold(thing.name), 1 if kind == "bot" else thing.version


def _cause(error: BaseException) -> str:
    own = isinstance(error, PluginError)
    return printable(str(error) if own else f"{type(error).__name__}: {error}")


def _call_hooks(plugin: object) -> list[Any]:
    manager = pluggy.PluginManager("boardkit")
    manager.add_hookspecs(hooks)
    try:
        manager.register(plugin, "plugin")
        used = [caller.name for caller in manager.get_hookcallers(plugin) or ()]
        for name in used:
            if name not in _HOOKS:
                raise PluginError(unknown("hook", name, _HOOKS))
        for name in _HOOKS:
            if hasattr(plugin, name) and name not in used:
                raise PluginError(f"Its {name} is not marked. Put @boardkit.hookimpl above it.")
        if not used:
            raise PluginError(f"{quote(plugin)} has no hooks. Give it {listing(_HOOKS)}.")
        things = []
        for name, kind in _HOOKS.items():
            for result in getattr(manager.hook, name)():
                for thing in [result] if _kind(result) else result:
                    if _kind(thing) != kind:
                        raise PluginError(f"Its {name} gave {quote(thing)}, which is not a {kind}.")
                    things.append(thing)
    except PluginError:
        raise
    except Exception as error:
        raise PluginError(_cause(error)) from error
    return things
