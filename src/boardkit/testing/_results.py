"""What the conformance kit says of a game."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

import attrs

from boardkit._match.events import Step
from boardkit._public.game import Game
from boardkit._public.match import Match
from boardkit._support.errors import BoardkitError
from boardkit._support.text import listing, printable


@attrs.frozen
class CheckReport:
    """What :func:`check_game` did to a game that passed. ``str()`` words it."""

    game: str
    """The game's name."""
    players: tuple[int, ...]
    """The numbers of players that were checked."""
    checks: tuple[str, ...]
    """The names of the checks that were run."""
    games: int
    """How many games were played."""
    cut_off: int
    """How many of them were still going at the move limit."""
    moves: int
    """How many moves they had, not counting chance."""
    notes: tuple[str, ...]
    """Whatever was left unchecked, and why."""
    variants: tuple[str, ...]
    """The names of the variants that it was checked with."""

    def __str__(self) -> str:
        seats = f"{listing(self.players, 'and')} player{'s' * (self.players != (1,))}"
        name = printable(" + ".join([self.game, *self.variants]))
        return "\n".join(
            [
                f"{name} passes {len(self.checks)} checks with {seats}.",
                f"Games: {self.games:,}. Moves: {self.moves:,}. Cut off: {self.cut_off:,}.",
                *(f"Note: {note}" for note in self.notes),
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        """The same fields, and ``"passed": True``, ready for JSON."""
        fields = attrs.asdict(self).items()
        return {"passed": True, **{k: list(v) if isinstance(v, tuple) else v for k, v in fields}}


class CheckFailed(BoardkitError, AssertionError):
    """A game failed a check. If a rule raised, that error is its cause.

    ``play(failure.game.new_match(failure.seed), *failure.moves)`` gets back to the fault.
    """

    check: str
    """The name of the check."""
    problem: str
    """What is wrong, in words."""
    game: Game
    """The game, with the number of players at which it failed."""
    seed: int
    """The match's seed."""
    moves: tuple[str, ...]
    """The moves that lead to the fault, each with its seat, as in ``"0: place b2"``."""
    match: Match | None
    """The match after those moves, less a last one that raised. ``None`` if it can't start."""

    def __str__(self) -> str:
        game = self.game
        name = printable(" + ".join([game.name, *(variant.name for variant in game.variants)]))
        start = "" if game.start is None else f" from `{printable(game.start)}`,"
        where = f"after {len(self.moves)} move{'s' * (len(self.moves) != 1)}:"
        return "\n".join(
            [
                f"{name} fails the check `{self.check}`.",
                textwrap.fill(self.problem, 96, break_long_words=False, break_on_hyphens=False),
                f"With players={game.players} and seed={self.seed},{start} "
                + (where if self.moves else "before any move."),
                *(f"  {printable(move)}" for move in self.moves),
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        """The failure, with ``"passed": False``, ready for JSON. The seed is a string."""
        return {
            "passed": False,
            "game": self.game.name,
            "players": [self.game.players],
            **({} if self.game.start is None else {"start": self.game.start}),
            "check": self.check,
            "problem": self.problem,
            "seed": str(self.seed),
            "moves": list(self.moves),
        }


def failure(
    check: str, problem: str, game: Game, seed: int, moves: Sequence[Step], match: Match | None
) -> CheckFailed:
    failed = CheckFailed()
    failed.check, failed.problem, failed.game = check, printable(problem), game
    failed.seed, failed.match = seed, match
    failed.moves = tuple(f"{seat}: {move}" for seat, move in moves)
    failed.args = (str(failed),)
    return failed
