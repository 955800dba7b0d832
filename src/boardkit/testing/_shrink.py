"""Shrinking a failure to as few moves as possible."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from random import Random

from boardkit._match.events import Step
from boardkit.testing._checks import CHECKS, DIRECT_CHECKS, RULES_RUN
from boardkit.testing._moment import Moment, Subject
from boardkit.testing._plans import follow, try_plans
from boardkit.testing._results import CheckFailed
from boardkit.testing._walk import Player, Walk, walk

# Budgets for each of the two stages, at effort 1.
_GAMES = 100
_MOVES = 3_000
_SECONDS = 3.0
_MOVES_AHEAD = 5  # further than any check looks


def shrink(subject: Subject, found: Walk, checks: Collection[str], seed: int) -> CheckFailed:
    """Look for shorter games that fail the same check, then leave moves out of the shortest."""
    shrinker = _Shrinker(subject, _underlying_fault(subject, found, checks) or found)
    if shrinker.best.moves:
        shrinker.start_stage()
        try_plans(subject.game, seed, _GAMES, lambda plan: shrinker.attempt(*follow(plan, ~seed)))
        shrinker.start_stage()
        shrinker.leave_out()
    assert shrinker.best.failed
    return shrinker.best.failed


def _underlying_fault(subject: Subject, found: Walk, checks: Collection[str]) -> Walk | None:
    """A check that tries further moves may have failed on a simpler fault there. Look for one."""
    assert found.failed
    if found.failed.check in (RULES_RUN, *DIRECT_CHECKS):
        return None
    length, random = len(found.moves), Random(found.seed)

    def player(now: Moment) -> Step | None:
        pairs = [Step(seat, move) for seat, moves in enumerate(now.playable) for move in moves]
        return next(known, None) or (random.choice(pairs) if pairs else None)

    def due(now: Moment) -> Sequence[str]:
        return DIRECT_CHECKS if now.match.revision > revision else ()

    revision = found.failed.match.revision if found.failed.match else 0
    for _ in range(min(_GAMES, 1 + _MOVES // (length + _MOVES_AHEAD)) // 2 + 1):
        known = iter(found.moves)
        walked = walk(subject, found.seed, player, length + _MOVES_AHEAD, due, checks)
        if walked.failed:
            return walked
    return None


class _Shrinker:
    def __init__(self, subject: Subject, found: Walk) -> None:
        assert found.failed
        self.best = found
        self._subject = subject
        self._check = found.failed.check
        self._raised = found.failed.__cause__ is not None

    def start_stage(self) -> None:
        self._moves_left = _MOVES * self._subject.effort
        self._deadline = time.process_time() + _SECONDS * self._subject.effort

    def attempt(self, seed: int, player: Player) -> bool:
        """Keep a game if it is shorter and fails in the same way. Gives whether to stop."""
        due = [self._check] if self._check in CHECKS else []
        limit = len(self.best.moves) - 1
        walked = walk(self._subject, seed, player, limit, lambda now: due, [self._check])
        failed = walked.failed
        if failed and (failed.check, failed.__cause__ is not None) == (self._check, self._raised):
            self.best = walked
        self._moves_left -= len(walked.moves) + 1
        return not self.best.moves or self._moves_left < 0 or time.process_time() > self._deadline

    def leave_out(self) -> None:
        before = None
        while before is not self.best:
            before, length = self.best, len(self.best.moves)
            halves = [length >> power for power in range(1, length.bit_length())]
            for size in sorted({*halves, 4, 3, 2, 1}, reverse=True):
                start = 0
                while start + size <= len(self.best.moves):
                    tried = self.best
                    moves = tried.moves[:start] + tried.moves[start + size :]
                    if self.attempt(tried.seed, _as_far_as_legal(moves)):
                        return
                    if self.best is tried:
                        start += size if size > 4 else 1


def _as_far_as_legal(moves: Sequence[Step]) -> Player:
    left = iter(moves)

    def player(now: Moment) -> Step | None:
        match = now.match
        for seat, move in left:
            for mover in (seat, match.turn):  # leaving a move out may hand the next to another
                if move in match.legal_moves(mover):
                    return Step(mover, move)
        return None

    return player
