"""Reading files into a registry, so that what they hold can be asked for by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from boardkit._engine.assembly import LoadedVariant, Recipe, player_counts
from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._plugins.python_files import reading, run_file
from boardkit._plugins.variant_files import labelled, read_variant
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition
from boardkit._rules.variant import Variant
from boardkit._text import lookup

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
                return [made.game(), *made.variants]
            variant = labelled(made.variant(), path)
    else:
        variant = read_variant(path)
    with reading(path):
        game = lookup("game", variant.game, offered.games())
    return [_tried(lambda before: variant, game, offered, earlier)]


def _tried(
    read: Callable[[Sequence[Variant]], Variant],
    game: GameDefinition,
    offered: Offered,
    earlier: Sequence[Variant],
) -> Variant:
    """The variant, if there is some way to play it. So a slip shows now, and not in a lobby."""
    refusals = []
    for before in _stacks(game, offered, earlier):
        try:
            variant = read(before)
        except SetupError as error:
            refusals.append(error)
            continue
        loaded = tuple(map(LoadedVariant.of, [*before, variant]))
        for players in (None, *player_counts(game, [*before, variant])):
            try:
                Game(Recipe(declarations_of(game).snapshot(), players, loaded, {}))
            except SetupError as error:
                refusals.append(error)
            else:
                return variant
    raise refusals[0]


def _stacks(
    game: GameDefinition, offered: Offered, earlier: Sequence[Variant]
) -> Iterator[Sequence[Variant]]:
    """What a variant may need before it: nothing, any one other, or all the earlier files."""
    others = list(offered.variants(game.name).values())
    yield ()
    yield from ([other] for other in others)
    yield [variant for variant in earlier if variant in others]
