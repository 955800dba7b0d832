"""Turning the moves of a counted game into a match, with every one of them checked."""

from __future__ import annotations

import contextlib
import traceback
from collections.abc import Sequence

from boardkit import _limits
from boardkit._engine.failures import endless_chance, stuck
from boardkit._errors import BoardkitError, RuleError
from boardkit._hosting.bot_turns import ChosenMove
from boardkit._match.events import Step
from boardkit._match.log import Log
from boardkit._match.match import Match
from boardkit._rules.words import Move
from boardkit._text import printable
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._luck import SharedLuck
from boardkit.simulation._plan import Plan


class Rebuilder:
    """If a rule fails, :attr:`log` stops just before it, and :attr:`step` says what to play."""

    def __init__(self, plan: Plan, side: int, index: int) -> None:
        self.log = log = Log(plan.games[side].first_state, plan.match_seed(index), is_manual=True)
        self.step: Step | None = None
        log.is_manual = log.has_shared_luck = plan.shares_luck(side)
        self._luck = SharedLuck(log.stepper, log.seed)

    def play(self, moves: Sequence[ChosenMove]) -> Match:
        log = self.log
        log.draw_what_is_due()
        self._draw_shared_luck()
        for seat, verb, value, _ in moves:
            self._play(seat, log.stepper.notation[seat].moves[verb][value])
            self._draw_shared_luck()
        return Match(log)

    def _draw_shared_luck(self) -> None:
        log, limit = self.log, self.log.draw_count + _limits.STEPS
        while chance := log.stepper.chance_due(log.state):
            value = self._luck.draw(log.state, chance, log.draw_count)
            self._play(None, log.stepper.notation[None].moves[chance][value])
            if log.draw_count > limit:
                raise endless_chance(log.state)

    def _play(self, seat: int | None, move: Move) -> None:
        self.step = Step(seat, move)
        self.log.play(self.log.stepper.accept_step(self.log.state, seat, move))
        self.step = None


def failure(
    plan: Plan, side: int, index: int, moves: Sequence[ChosenMove], error: BaseException
) -> SimulationError:
    """The error for a game that failed on the fast path, with the record that reproduces it."""
    rebuilder = Rebuilder(plan, side, index)
    log = rebuilder.log
    try:
        rebuilder.play(moves)
        log.engine.scorer.scores(log.state)
        if not log.state.is_over:
            log.stepper.legal_moves(log.state, log.stepper.turn(log.state))
    except (RuleError, SystemExit) as checked:  # the checked path can say which rule it was
        error = checked
    except Exception:  # it went another way, as when a rule draws its own random numbers
        rebuilder.step = None
    if not log.state.is_over and log.state.turn not in range(len(plan.bots)):
        error, rebuilder.step = stuck(log.state), None
    cause = error if isinstance(error, BoardkitError) else f"{type(error).__name__}: {error}"
    which = f" of the {('base game', 'variant')[side]}" if len(plan.games) > 1 else ""
    failed = SimulationError(
        printable(f"Game {index}{which} failed, in the run with seed {plan.seed}. {cause}")
    )
    failed.index, failed.step, failed.__cause__ = index, rebuilder.step, error
    failed.traceback = "".join(traceback.format_exception(error))
    with contextlib.suppress(BoardkitError):  # too long for a record
        failed.record = Match(log).to_json()
    return failed
