"""Telling the operator which rule failed. Players never hear the cause: it may hold a secret."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from functools import partial
from types import FrameType

from boardkit import Game, State
from boardkit._support.text import printable
from boardkit.web._refusal import Refusal, game_failed, log
from boardkit.web._service.runner import OutOfTime


class GameFailed(Refusal):
    """The game's own code failed, and the log has been told."""

    def __init__(self, cause: str, is_endless: bool) -> None:
        super().__init__("game-failed", game_failed())
        self.cause = cause  # for the operator alone
        self.is_endless = is_endless  # it ran out of time, so it is too costly to try again


def report(error: Exception, place: str, game: Game | None = None) -> GameFailed:
    """Log a failure at a place, such as "table abc", and give the error for the players."""
    is_endless = isinstance(error, OutOfTime)
    rule = _rule_at_fault(list(_frames(error)), game)
    cause = printable(f"{f'The rule {rule}' if rule else 'The game'} failed. {error}")
    if isinstance(error, OutOfTime):
        lines = traceback.StackSummary.extract(iter(error.stack[-10:])).format()
        log.error("At %s: %s It was here:\n%s", place, cause, "".join(lines).rstrip())
    else:
        log.error("At %s: %s", place, cause, exc_info=error)
    return GameFailed(cause, is_endless)


def _frames(error: BaseException) -> Iterator[FrameType]:
    """The calls that led to an error, outermost first."""
    stack = error.stack if isinstance(error, OutOfTime) else traceback.walk_tb(error.__traceback__)
    yield from (frame for frame, _ in stack)
    if error.__cause__ is not None and error.__cause__ is not error:
        yield from _frames(error.__cause__)


def _rule_at_fault(frames: list[FrameType], game: Game | None) -> str | None:
    """The innermost rule that was running."""
    for frame in reversed(frames):
        for each in [game] if game else _games_in(frame):
            for rule in each.rules.values():
                function = rule.function
                while isinstance(function, partial):  # as a wrap is
                    function = function.func
                if getattr(function, "__code__", None) is frame.f_code:
                    return rule.name
    return None


def _games_in(frame: FrameType) -> list[Game]:
    """While a table is being opened, only a rule's own arguments tell its game."""
    values = list(frame.f_locals.values())
    states = [value for value in values if isinstance(value, State)]
    found = [*values, *(getattr(state, "game", None) for state in states)]
    return [value for value in found if isinstance(value, Game)]
