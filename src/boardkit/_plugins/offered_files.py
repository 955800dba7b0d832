"""Reading files into a registry, so that what they hold can be asked for by name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from boardkit._engine.assembly import LoadedVariant, Recipe, player_counts
from boardkit._errors import SetupError
from boardkit._language import check_translations
from boardkit._match.game import Game
from boardkit._plugins.python_files import reading, run_file
from boardkit._plugins.variant_files import (
    SPREADSHEETS,
    explained,
    labelled,
    name_of_file,
    read_variant,
    warn_of,
)
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition
from boardkit._rules.variant import Variant
from boardkit._text import fold, lookup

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
    if kind == "game" or (kind == "any" and path.suffix.lower() == ".py"):
        with reading(path):
            made = run_file(path)
            if kind == "game" or made.games:
                things: list[GameDefinition | Variant] = [made.game(), *made.variants]
                check_translations(made.game(), things)
                return things
            variant = labelled(made.variant(), path)
    elif path.suffix.lower() in SPREADSHEETS:
        return [*_for_each_game(path, offered, earlier)]
    else:
        variant = read_variant(path)
    with reading(path):
        game = lookup("game", variant.game, offered.games())
    # A stored game needs a Python file again, so what only new play refuses waits for that.
    _try(variant, game, offered, earlier, is_old=declarations_of(variant).toml is None)
    return [variant]


def _for_each_game(path: Path, offered: Offered, earlier: Sequence[Variant]) -> list[Variant]:
    """A spreadsheet needn't name its game, so it is a variant of each that it fits."""
    from boardkit._sheets.reading import NoTable, as_variant, open_book

    with reading(path):
        book = open_book(path)
    found: list[Variant] = []
    refusals = []
    for game in offered.games().values():
        before = [each for each in earlier if fold(each.game) == fold(game.name)]
        try:
            with reading(path):
                variant = as_variant(book, name_of_file(path), game, before)
            if fold(variant.game) == fold(game.name):
                _try(labelled(variant, path), game, offered, before)
                warn_of(path, variant.left_out)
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
