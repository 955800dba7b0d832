"""Replaying games in other processes, whose strings hash differently."""

from __future__ import annotations

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path
from typing import Any

import cloudpickle

from boardkit._public.game import Game
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._support.text import printable
from boardkit.testing import _other_process
from boardkit.testing._checks import HASH_ORDER
from boardkit.testing._moment import keys_that_differ
from boardkit.testing._results import CheckFailed, failure
from boardkit.testing._walk import CheckedGame

_PROCESSES = 3
_MOVES = 250  # of each game
_ADVICE = "The usual cause is the order of a set, or hash(). Sort the set, or use a tuple or dict."


class CannotStart(Exception):
    """No other process could load the game, which is no fault of its rules."""


def first_difference(
    walks: Sequence[tuple[Game, CheckedGame]],
    files: Mapping[GameDefinition | Variant, Path],
    effort: int,
) -> CheckFailed | None:
    """The earliest difference between this process and the others."""
    games = [(game, walk.seed, walk.moves[: _MOVES * effort]) for game, walk in walks]
    recipes = [
        (
            # A file is run again there, since a pickle would keep this process's set orders.
            (files.get(game.definition, game.definition), game.players, dict(game.options)),
            game.start,
            [_source(variant, game, files) for variant in game.variants],
            seed,
            [(seat, str(move)) for seat, move in moves],
        )
        for game, seed, moves in games
    ]
    with tempfile.TemporaryDirectory(prefix="boardkit-") as folder, ThreadPoolExecutor() as pool:
        job = Path(folder, "job")
        try:
            job.write_bytes(pickle.dumps((sys.path, _module_files(), cloudpickle.dumps(recipes))))
        except Exception as error:
            raise CannotStart(printable(str(error))) from error
        count = min(_PROCESSES + effort - 1, 8)
        others = pool.map(lambda number: _run(job, number), range(1, count + 1))
        own = [_other_process.trace(*game) for game in games]
        runs = [*others, own]
    differences = [
        (length, index, keys)
        for run in runs[1:]
        for index, traces in enumerate(zip(runs[0], run, strict=True))
        for length, (one, other) in enumerate(zip_longest(*traces, fillvalue=dict[str, int]()))
        if (keys := keys_that_differ(one, other) or keys_that_differ(other, one))
    ]
    if not differences:
        return None
    length, index, keys = min(differences)
    game, seed, moves = games[index]
    match = game.new_match(seed)
    for step in moves[:length]:
        match.play(*step)
    problem = f"Processes with different values of PYTHONHASHSEED disagree on {keys}. {_ADVICE}"
    return failure(HASH_ORDER, problem, game, seed, moves[:length], match)


def _source(
    variant: Variant, game: Game, files: Mapping[GameDefinition | Variant, Path]
) -> Variant | Path | str:
    if variant not in files:
        return variant
    is_in_the_games_file = files[variant] == files.get(game.definition)
    return variant.name if is_in_the_games_file else files[variant]


def _module_files() -> dict[str, str | None]:
    """Where each module came from: a test runner imports some that sys.path doesn't lead to."""
    files = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) or "__path__" in getattr(module, "__dict__", ()):
            files[name] = file
            for dots in range(name.count(".")):
                files.setdefault(name.rsplit(".", dots + 1)[0], None)
    return files


def _run(job: Path, hash_seed: int) -> Any:
    result = job.with_name(f"result-{hash_seed}")
    try:
        done = subprocess.run(
            [sys.executable, "-P", _other_process.__file__, job, result],
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise CannotStart(printable(str(error))) from error
    if done.returncode or not result.exists():
        last = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
        raise CannotStart(printable("".join(last)) or f"It exited with {done.returncode}.")
    return json.loads(result.read_text("utf-8"))
