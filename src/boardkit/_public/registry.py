"""The games, variants and bots that can be asked for by name."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

import pluggy

from boardkit._engine.assembly import LoadedVariant, Recipe, player_counts
from boardkit._loading.files import (
    SPREADSHEETS,
    explained,
    labelled,
    name_of_file,
    read_variant,
    reading,
    run_file,
    warn_of,
)
from boardkit._match.language import check_translations
from boardkit._public import hooks
from boardkit._public.bot import Bot
from boardkit._public.game import Game
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._support.errors import PluginError, SetupError
from boardkit._support.files import as_path
from boardkit._support.text import fold, listing, lookup, printable, quote, unknown

if TYPE_CHECKING:
    from importlib import metadata

# Reading files into a registry, so that what they hold can be asked for by name.

FileKind: TypeAlias = Literal["game", "variant", "any"]


class Offered(Protocol):
    """What a registry holds so far."""

    def games(self) -> Mapping[str, GameDefinition]: ...
    def variants(self, game: str) -> Mapping[str, Variant]: ...


def things_in(
    path: Path, kind: FileKind, offered: Offered, earlier: Sequence[Variant]
) -> list[GameDefinition | Variant]:
    """A file's game and its variants, or its one variant, which is tried on its game.

    :param earlier: the variants of the files before it, which it may build on.
    """
    if kind != "game" and path.is_dir():
        from boardkit._loading.folders import Folder

        folder = Folder(path)
        if not folder.game_name:
            return [*_for_each_game(path, folder.as_variant, offered, earlier)]
        with reading(path):
            game = lookup("game", folder.game_name, offered.games())
        variant: Variant = folder.as_variant(game, [v for v in earlier if v.game == game.name])
    elif kind == "game" or (kind == "any" and path.suffix.lower() == ".py"):
        with reading(path):
            made = run_file(path)
            if kind == "game" or made.games:
                things: list[GameDefinition | Variant] = [made.game(), *made.variants]
                check_translations(made.game(), things)
                return things
            variant = labelled(made.variant(), path)
    elif path.suffix.lower() in SPREADSHEETS:
        return [*_for_each_game(path, _sheet_reader(path), offered, earlier)]
    else:
        variant = read_variant(path)
    with reading(path):
        game = lookup("game", variant.game, offered.games())
    # A stored game needs a Python file again, so what only new play refuses waits for that.
    _try(variant, game, offered, earlier, is_old=declarations_of(variant).toml is None)
    return [variant]


_Reader: TypeAlias = Callable[[GameDefinition, Sequence[Variant]], Variant]


def _sheet_reader(path: Path) -> _Reader:
    from boardkit._loading.sheets.reading import as_variant, open_book

    with reading(path):
        book = open_book(path)

    def read(game: GameDefinition, earlier: Sequence[Variant]) -> Variant:
        with reading(path):
            return labelled(as_variant(book, name_of_file(path), game, earlier), path)

    return read


def _for_each_game(
    path: Path, read: _Reader, offered: Offered, earlier: Sequence[Variant]
) -> list[Variant]:
    """A spreadsheet needn't name its game, so it is a variant of each that it fits."""
    from boardkit._loading.sheets.reading import NoTable

    found: list[Variant] = []
    refusals = []
    for game in offered.games().values():
        before = [each for each in earlier if fold(each.game) == fold(game.name)]
        try:
            variant = read(game, before)
            if fold(variant.game) == fold(game.name):
                _try(variant, game, offered, before)
                warn_of(path, getattr(variant, "left_out", ()))
                found.append(variant)
        except NoTable:
            continue
        except SetupError as error:
            refusals.append(error)
    if refusals and not found:
        raise refusals[0]
    if not found:
        with reading(path):
            raise SetupError(
                "It holds no component of any game here. "
                "`boardkit games GAME --export FILE.csv` writes a file to start from."
            )
    return found


def _try(
    variant: Variant,
    game: GameDefinition,
    offered: Offered,
    earlier: Sequence[Variant],
    is_old: bool = False,
) -> None:
    """Refuse a variant that can't be played in any way, so that a slip shows now."""
    others = list(offered.variants(game.name).values())
    # It may need another variant before it, or all the earlier files.
    stacks = [[], *([other] for other in others), [each for each in earlier if each in others]]
    refusals = []
    for before in stacks:
        variants = [*before, variant]
        loaded = tuple(map(LoadedVariant.of, variants))
        for players in (None, *player_counts(game, variants)):
            try:
                check_translations(game, variants)
                Game(Recipe(declarations_of(game).snapshot(), players, loaded, {}, is_old))
            except SetupError as error:
                refusals.append(error)
            else:
                return
    raise explained(refusals[0], [variant])


# The registry

_HOOKS = {"boardkit_games": "game", "boardkit_variants": "variant", "boardkit_bots": "bot"}

# The kind of thing, the game that a variant is for, the name and the version.
_Key = tuple[str, str, str, int]


class Registry:
    """A set of plugins. There is no global one: each app or test makes its own.

    :param plugins: anything that :meth:`register` takes.
    :param installed: whether to start with the plugins and games that have entry points.
    """

    broken: Mapping[str, str]
    """The installed plugins that failed to load, each with its cause. The others still work."""

    def __init__(self, *plugins: object, installed: bool = True) -> None:
        self._index = _Index()
        self.broken = self._index.broken
        if installed:
            self._index.load_installed()
        for plugin in plugins:
            self.register(plugin)

    def register(self, plugin: object) -> None:
        """Add a module or object with hooks, or simply a game, a variant or a bot class.

        If any of it is refused, with :class:`PluginError`, none of it is added.

        A :class:`~pathlib.Path` adds a game file, a variant file or a folder, and runs any Python.
        A file's game takes the place of any other of its name. A faulty file is a
        :class:`SetupError`.
        """
        if isinstance(plugin, os.PathLike):
            add_file(self, as_path(plugin, SetupError), "any")
        else:
            self._index.add(plugin)

    def games(self) -> dict[str, GameDefinition]:
        """The newest version of each game, by name."""
        self._index.read_games()
        return _newest(self._index.entries, "game")

    def variants(self, game: str) -> dict[str, Variant]:
        """The newest version of each of a game's variants, by name."""
        return _newest(self._index.entries, "variant", game)

    def bots(self) -> dict[str, type[Bot]]:
        """The bot classes, by name."""
        return _newest(self._index.entries, "bot")


class _Index:
    """What a registry holds."""

    def __init__(self) -> None:
        self.entries: dict[_Key, Any] = {}
        self.broken: dict[str, str] = {}
        self._unread: dict[str, metadata.EntryPoint] = {}  # games to import when asked for
        self.files: dict[GameDefinition | Variant, Path] = {}  # what came from which file

    def copy_from(self, other: _Index) -> None:
        self.entries.update(other.entries)
        self.broken.update(other.broken)
        self._unread.update(other._unread)
        self.files.update(other.files)

    def add(self, plugin: object) -> None:
        added: dict[_Key, Any] = {}
        things: list[Any] = [plugin] if _kind(plugin) else _call_hooks(plugin)
        for thing in things:
            key = _key(thing)
            old = added.get(key, self.entries.get(key, thing))
            if old is not thing:
                raise PluginError(
                    f"Another {key[0]} is already registered as {thing.name}. Rename one of them."
                )
            added[key] = thing
        self.entries.update(added)

    def load_installed(self) -> None:
        # pluggy's own loader has no order, and stops at the first plugin that fails.
        for point in entry_points():
            if point.group == "boardkit":
                self._load(point)
            elif point.group == "boardkit.games":
                self._unread.setdefault(fold(point.name), point)

    def _load(self, point: metadata.EntryPoint) -> None:
        try:
            plugin = point.load()
            is_as_named = isinstance(plugin, GameDefinition) and fold(plugin.name) == fold(
                point.name
            )
            if point.group == "boardkit.games" and not is_as_named:
                raise PluginError(f"It must be a GameDefinition called {point.name}.")
            self.add(plugin)
        except (Exception, SystemExit) as error:
            name = f"{point.name} ({point.value})" if point.name in self.broken else point.name
            self.broken[printable(name)] = _cause(error)

    def read_games(self, wanted: object = None) -> None:
        """Import the game of that name. Without a known name, import all that are still unread."""
        taken = {key[2] for key in list(self.entries) if key[0] == "game"}
        name = fold(wanted) if isinstance(wanted, str) else ""
        for each in [name] if name in taken or name in self._unread else list(self._unread):
            # It gives way to a game that a plugin or an app has registered under its name.
            if (point := self._unread.get(each)) and each not in taken:
                self._load(point)
            self._unread.pop(each, None)  # only now, in case another thread is asking too


def entry_points() -> list[metadata.EntryPoint]:
    """Our own come first, so that a stranger's plugin can't take their names."""
    from importlib import metadata

    # Not metadata.entry_points, which parses those of every installed package.
    found: dict[str, Iterable[metadata.EntryPoint]] = {}
    for package in metadata.distributions():
        if "[boardkit" in (package.read_text("entry_points.txt") or ""):
            # Of two copies of a package, the first on the path counts.
            found.setdefault(fold(package.name or ""), package.entry_points)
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
    if kind == "game":
        _index_of(registry).read_games(name)
    entries = _index_of(registry).entries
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
    """Whether a plugin has it, so that a record can name it without its file."""
    index = _index_of(registry)
    return index.entries.get(_key(variant)) is variant and variant not in index.files


def has_variant(registry: Registry, name: str) -> bool:
    """Whether any game has one of that name."""
    return any((key[0], key[2]) == ("variant", fold(name)) for key in _index_of(registry).entries)


def copy_of(registry: Registry) -> Registry:
    copy = Registry(installed=False)
    _index_of(copy).copy_from(_index_of(registry))
    return copy


def files_of(registry: Registry) -> Mapping[GameDefinition | Variant, Path]:
    """The games and variants that came from files, each with its file."""
    return _index_of(registry).files


def add_file(registry: Registry, path: Path, kind: FileKind) -> list[GameDefinition | Variant]:
    """Add what a file holds, with any game first. A file that is already there is not run again."""

    index, whole_path = _index_of(registry), Path(os.path.realpath(path))
    things = [thing for thing, file in index.files.items() if file == whole_path]
    if things and kind in ("any", _kind(things[0])):
        return things
    earlier = [thing for thing in index.files if isinstance(thing, Variant)]
    return add_as_file(registry, path, things_in(path, kind, registry, earlier))


def add_as_file(
    registry: Registry, path: Path, things: list[GameDefinition | Variant]
) -> list[GameDefinition | Variant]:
    """Add what has been read from a file."""
    index = _index_of(registry)
    added: dict[_Key, GameDefinition | Variant] = {}
    for thing in things:
        key = _key(thing)
        rivals = [each for known, each in (index.entries | added).items() if known[:3] == key[:3]]
        if any(isinstance(rival, Variant) or rival in index.files for rival in rivals):
            raise SetupError(
                f"In {printable(str(path))}: There is already a {key[0]} called {thing.name}. "
                "Give one of them another name."
            )
        added[key] = thing
    taken = {key[:3] for key in added}
    kept = {key: each for key, each in index.entries.items() if key[:3] not in taken}
    index.entries = kept | added
    index.files.update(dict.fromkeys(things, Path(os.path.realpath(path))))
    return things


def _index_of(registry: Registry) -> _Index:
    return registry._index  # noqa: SLF001 - this module's own class


def _newest(entries: dict[_Key, Any], kind: str, game: str = "") -> dict[str, Any]:
    keys = sorted(key for key in list(entries) if key[:2] == (kind, fold(game)))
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
