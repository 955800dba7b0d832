"""A row for each game, written as the games finish."""

from __future__ import annotations

import contextlib
import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from boardkit._engine.scorer import tidy
from boardkit._support.outputs import writable
from boardkit._support.text import printable
from boardkit.simulation._choices import scoring_rules
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import GameResult

_LONGEST_ROW = 1 << 20  # bytes


def _not_a_formula(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


class CsvWriter:
    def __init__(self, plan: Plan, path: object) -> None:
        self._plan = plan
        self._path = writable(path, "CSV file of games")
        self._rules = list(dict.fromkeys(r for game in plan.games for r in scoring_rules(game)))
        self._names = [_not_a_formula(name) for name in plan.names]
        self._file: TextIO | None = None

    def _open(self) -> None:
        # Not before a game has finished: a run that can't start leaves an older file alone.
        self._file = self._path.open("w", encoding="utf-8", newline="")
        self._writer = csv.writer(self._file)
        each_seat = ["bot", "score", "win", *(f"points_{rule}" for rule in self._rules)]
        self._writer.writerow(
            ["game", "rules"][: len(self._plan.games)]
            + ["seed", "cut_off", "moves", "lead_changes", "real_choices"]
            + [f"{name}_{seat}" for name in each_seat for seat in range(len(self._names))]
            + ["luck"] * self._plan.same_luck
        )

    def add(self, index: int, outcomes: tuple[GameResult, ...]) -> None:
        with self._keeping_whole_rows():
            if self._file is None:
                self._open()
            for side, outcome in zip(("base", "variant"), outcomes, strict=False):
                row = [index, side][: len(outcomes)] + self._row(index, outcome)
                self._writer.writerow(row + ["same"] * self._plan.same_luck)

    def _row(self, index: int, game: GameResult) -> list[Any]:
        plan, seats = self._plan, range(len(game.scores))
        wins = [1 / len(game.winners) if seat in game.winners else 0 for seat in seats]
        by_rule = [game.points.get(rule, [0] * len(seats)) for rule in self._rules]
        return [
            plan.match_seed(index),
            int(game.cut_off),
            game.moves,
            game.lead_changes,
            game.real_choices,
            *(self._names[bot] for bot in plan.seated(plan.shift(index))),
            *map(tidy, game.scores),
            *("" if game.cut_off else f"{win:.12g}" for win in wins),
            *(tidy(points) for by_seat in by_rule for points in by_seat),
        ]

    def close(self) -> None:
        if self._file is not None:
            with self._keeping_whole_rows():
                self._file.close()

    @contextlib.contextmanager
    def _keeping_whole_rows(self) -> Iterator[None]:
        """A full disk stops the run as a failed game does, so that its results are still given."""
        try:
            yield
        except OSError as cause:
            if self._file is not None:
                with contextlib.suppress(OSError):
                    self._file.close()
                with contextlib.suppress(OSError):
                    _drop_half_a_row(self._path)
            raise SimulationError(
                f"Can't write {printable(str(self._path))}: {cause.strerror}. It lacks the last "
                "games. Make room, or choose another path."
            ) from None


def _drop_half_a_row(path: Path) -> None:
    with path.open("r+b") as file:
        start = file.seek(max(0, path.stat().st_size - _LONGEST_ROW))
        file.truncate(start + file.read().rfind(b"\n") + 1)
