"""The script that the hash-order check starts. It finds modules where its caller did."""

from __future__ import annotations

import json
import pickle
import sys
import zlib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boardkit._public.game import Game

_MOVES_WITH_EVERY_VIEW = 40  # views are expensive, so only some later ones are compared


def trace(game: Game, seed: int, moves: Sequence[tuple[int | None, str]]) -> list[dict[str, int]]:
    """A checksum of each thing that players could notice, at the start and after each move."""
    # Imported here, since the script has first to find out where boardkit is.
    from boardkit.testing._moment import PossibleMoves, outline

    seen = []
    try:
        match, since = game.new_match(seed), 0
        for number in range(len(moves) + 1):
            if number:
                since = match.revision
                match.play(*moves[number - 1])
            viewer = number % game.players
            facts: dict[str, Any] = {}
            if number < _MOVES_WITH_EVERY_VIEW or number % 7 == 0 or number == len(moves):
                facts = dict(match.view(viewer).to_dict())
                if "scene" not in game.rules:
                    del facts["scene"]  # it shows each field's repr, and a frozenset's may vary
            facts["legal_moves"] = [outline(match.legal_moves(s)) for s in range(game.players)]
            facts["events"] = match.events(viewer, since)
            if match.revision > since + bool(number):
                facts["chance"] = match.history[since:]
            if not number:
                facts["all_moves"] = [PossibleMoves(game, seat).outline() for seat in (0, None)]
            seen.append(
                {k: zlib.crc32(json.dumps(v, default=str).encode()) for k, v in facts.items()}
            )
    except Exception as error:
        seen.append({"errors": zlib.crc32(type(error).__name__.encode())})
    return seen


class _CallersModules:
    """Finds a module where the calling process did, when nothing else can."""

    def __init__(self, files: dict[str, str | None]) -> None:
        self._files = files

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._files:
            return None
        file = self._files[name]
        return (
            spec_from_file_location(name, file) if file else ModuleSpec(name, None, is_package=True)
        )


def _main(job: str, result: str) -> None:
    sys.path[:], files, recipes = pickle.loads(Path(job).read_bytes())
    sys.meta_path.append(_CallersModules(files))
    from boardkit import Registry, load

    games: dict[int, Game] = {}
    traces = []
    for (definition, players, options), start, variants, seed, moves in pickle.loads(recipes):
        if players not in games:
            registry = Registry(installed=False)
            games[players] = load(
                definition,
                players,
                variants=variants,
                options=options,
                registry=registry,
                start=start,
            )
        traces.append(trace(games[players], seed, moves))
    Path(result).write_text(json.dumps(traces), "utf-8")


if __name__ == "__main__":
    _main(*sys.argv[1:])
