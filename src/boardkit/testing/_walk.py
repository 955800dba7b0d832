"""Playing one game, with checks along the way."""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, TypeAlias

from boardkit._engine.failures import as_rule_error
from boardkit._match.events import Step
from boardkit._rules.mutable import MutableValue
from boardkit._support.errors import IllegalMove
from boardkit.testing._checks import CHECKS, GLOBAL_GENERATOR, RULES_RUN
from boardkit.testing._moment import Moment, Subject
from boardkit.testing._results import CheckFailed, failure

Player: TypeAlias = Callable[[Moment], Step | None]
Schedule: TypeAlias = Callable[[Moment], Iterable[str]]


class CheckedGame(NamedTuple):
    """One game that the kit played."""

    seed: int
    moves: list[Step]
    is_over: bool
    failed: CheckFailed | None


def walk(
    subject: Subject,
    seed: int,
    player: Player,
    limit: int,
    schedule: Schedule,
    checks: Collection[str],
) -> CheckedGame:
    """Play until the end, the limit, the player's last move or the first failure."""
    moves: list[Step] = []
    match = cause = None
    check, problem = RULES_RUN, None
    generator = random.getstate()
    try:
        match = subject.game.new_match(seed)
        now = Moment(subject, match)
        while True:
            subject.played.update(entry.verb.name for entry in now.entries)
            for check in schedule(now):
                now.check = check
                if check in checks and (problem := next(CHECKS[check][0](now), None)):
                    break
                if now.next_step:
                    break
            check = check if problem else RULES_RUN
            if problem or (GLOBAL_GENERATOR in checks and random.getstate() != generator):
                break
            if match.is_over or len(moves) >= limit or not (step := now.next_step or player(now)):
                break
            moves.append(step)
            earlier = match.copy()
            now = Moment(subject, match, earlier, step, match.play(*step))
    except Exception as error:
        cause, problem = error, str(as_rule_error(error, f"running the check {check}"))
        if isinstance(error, MutableValue):
            check = "immutable"
        if isinstance(error, IllegalMove) and check == RULES_RUN and moves:
            check, problem = (
                "listed-is-accepted",
                f"`{moves[-1].move}` is listed, but refused: {error}",
            )
    if GLOBAL_GENERATOR in checks and random.getstate() != generator:
        check = GLOBAL_GENERATOR
        problem = (
            "A rule used the `random` module, so seeds and records can't repeat the game. "
            "Declare each draw or throw as a @game.chance."
        )
    failed = None
    if problem:
        failed = failure(check, problem, subject.game, seed, moves, match)
        failed.__cause__ = cause
    return CheckedGame(seed, moves, bool(match and match.is_over), failed)
