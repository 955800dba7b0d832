"""A study of games that people have played."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import attrs

from boardkit._engine.engine import engine_of
from boardkit._match.record import rules_as_data
from boardkit._public.bot import Bot
from boardkit._public.game import Game
from boardkit._public.load import VariantSource
from boardkit._public.match import Match
from boardkit._public.registry import Registry, or_installed
from boardkit._support import limits
from boardkit._support.errors import BoardkitError, SetupError
from boardkit._support.files import as_path
from boardkit._support.text import printable
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import GameResult, result_of
from boardkit.simulation._results import Simulation
from boardkit.simulation._statistics import ALPHA
from boardkit.simulation._summary import rules_text
from boardkit.simulation._tally import Tally

_MOST_TOLD = 10


class _Played(NamedTuple):
    file: Path
    rules: str  # the same for games that can be counted together
    result: GameResult


def study(
    records: Iterable[str | os.PathLike[str]],
    *,
    variants: Iterable[VariantSource] = (),
    rescore: bool = False,
    registry: Registry | None = None,
) -> Simulation:
    """Add up some recorded games, as :func:`simulate` does those of bots.

    It counts the finished games that have the commonest rules. :attr:`Simulation.left_out` says
    why it didn't count the others.

    :param records: record files, or folders whose ``.json`` files are read.
    :param variants: any unpackaged Python variants that they were played with.
    :param rescore: count a game even if the rules now give it another result.
    """
    given = [records] if isinstance(records, str | os.PathLike) else records
    registry, variants = or_installed(registry), list(variants)

    def load(file: Path) -> Match:
        return Match.load(file, registry=registry, variants=variants, rescore=rescore)

    played: list[_Played] = []
    games: dict[str, Game] = {}
    first_files: dict[object, Path] = {}
    left_out: dict[Path, str] = {}
    for file in dict.fromkeys(_files(given)):
        try:
            match = load(file)
            rules = repr(rules_as_data(engine_of(match.game)))
            first = first_files.setdefault((rules, match.seed, hash(tuple(match.history))), file)
            if why := _why_not_counted(match, None if first == file else first):
                left_out[file] = why
                continue
            played.append(_Played(file, rules, result_of(match)))
            games.setdefault(rules, match.game)
        except BoardkitError as error:
            left_out[file] = str(error).removeprefix(f"In {printable(str(file))}: ")
    if not played:
        causes = [printable(f"{file}: {why}") for file, why in left_out.items()][:_MOST_TOLD]
        raise SetupError("\n".join(["There is no finished game to study.", *causes]))

    ((commonest, _),) = Counter(each.rules for each in played).most_common(1)
    game, counted = games[commonest], [each for each in played if each.rules == commonest]
    for file, rules, _ in played:
        if rules != commonest:
            left_out[file] = _how_it_differs(games[rules], game)
    seats = game.players
    plan = Plan(
        (game,),
        (Bot(),) * seats,
        ("recorded",) * seats,
        0,
        False,
        limits.STEPS,
        records=tuple(str(each.file) for each in counted),
        left_out=tuple((str(file), why) for file, why in sorted(left_out.items())),
    )
    tally = Tally(plan)
    for index, each in enumerate(counted):
        tally.add(index, (each.result,))
    result = tally.result(None, anytime=False, alpha=ALPHA)
    return attrs.evolve(result, play_again=lambda index: load(counted[index].file))


def _files(paths: Iterable[object]) -> Iterator[Path]:
    for given in paths:
        path = as_path(given, SetupError)
        yield from sorted(path.glob("*.json")) if path.is_dir() else [path]


def _why_not_counted(match: Match, same_as: Path | None) -> str | None:
    if not match.is_over:
        return "The game was not finished."
    if match.resigned:
        return "A player resigned, so the scores are not those of a whole game."
    return None if same_as is None else f"It is the same game as {same_as}."


def _how_it_differs(game: Game, usual: Game) -> str:
    if game.name == usual.name and game.players != usual.players:
        return f"It has {game.players} players, and most have {usual.players}."
    options = [key for key, value in game.options.items() if usual.options.get(key, ()) != value]
    rules = rules_text(game, options if game.name == usual.name else [])
    if rules == rules_text(usual, []):
        rules = f"another version of {rules}"
    return f"It is a game of {rules}, unlike most. Study it apart."
