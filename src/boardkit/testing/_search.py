"""Looking for a failure, within a budget of moves so that a seed always does the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from boardkit._engine.asking import sealed_choices
from boardkit._match.events import Step
from boardkit.testing._checks import CHECKS, Cost
from boardkit.testing._moment import Moment, Subject
from boardkit.testing._plans import GamePlan, follow, try_plans
from boardkit.testing._walk import Walk, walk

# Budgets at effort 1. The first three are shared among the player counts.
_GAMES = 120
_MOVES = 3_000
_INSPECTED = 200  # moves in the first games, which get the expensive checks
_LISTED_PER_MOVE = 40  # listing so many choices counts as another move
_EVERY_MOVE = 100  # past so many moves of a game, expensive checks are run ever more rarely
_INSPECTIONS_OF_A_KIND = 2  # at least so many, in whichever game that kind of move comes up
_MAX_KINDS = 200  # a game may put a count in its phase, and so have endless kinds of move

_CHECKS_UP_TO = {cost: [name for name in CHECKS if CHECKS[name][1] <= cost] for cost in Cost}


class FaultSearch:
    """The games played with one number of players."""

    def __init__(
        self, subject: Subject, checks: Collection[str], share: float, first: bool
    ) -> None:
        self.walks: list[Walk] = []
        self.inspected: list[Walk] = []
        self._subject = subject
        self._checks = checks
        self._share = subject.effort * share
        self._kinds_seen: Counter[object] = Counter()
        self._full_checks_left = _EVERY_MOVE * subject.effort if first else 0
        self._moves_spent = 0.0
        self._inspecting = True  # these two are about the game in progress
        self._moves = -1

    def run(self, seed: int, max_moves: int) -> None:
        """Play games until one fails or the budget is spent. The first ones are inspected."""

        def is_enough(plan: GamePlan) -> bool:
            inspected_moves = sum(len(walked.moves) + 1 for walked in self.inspected)
            self._inspecting = inspected_moves < _INSPECTED * self._share
            self._moves = -1
            match_seed, player = follow(plan, seed)

            def counted(now: Moment) -> Step | None:
                self._moves_spent += 1 + sum(map(len, now.playable)) / _LISTED_PER_MOVE
                return player(now)

            walked = walk(self._subject, match_seed, counted, max_moves, self._due, self._checks)
            self.walks.append(walked)
            if self._inspecting:
                self.inspected.append(walked)
            return bool(walked.failed) or self._moves_spent >= _MOVES * self._share

        try_plans(self._subject.game, seed, max(2, int(_GAMES * self._share)), is_enough)

    def _due(self, now: Moment) -> list[str]:
        """The checks to run at this moment."""
        self._moves += 1
        state, moves, effort = now.match.state, self._moves, self._subject.effort
        verb = now.step and now.step.move.verb
        is_anyone_out = len(state.order.seats) < now.game.players
        kind = verb, state.phase, state.is_over, is_anyone_out, bool(sealed_choices(state))
        self._kinds_seen[kind] += 1
        seen = self._kinds_seen[kind] if len(self._kinds_seen) < _MAX_KINDS else _MAX_KINDS * effort
        if self._inspecting and self._full_checks_left:
            self._full_checks_left -= 1
            return _CHECKS_UP_TO[Cost.WHOLE_MATCH]
        if seen == 1 or (self._inspecting and (state.is_over or moves.bit_count() <= 1)):
            return _CHECKS_UP_TO[Cost.WHOLE_MATCH]
        gap = 1 + 10 * (moves // (_EVERY_MOVE * effort))
        if seen <= _INSPECTIONS_OF_A_KIND * effort or (self._inspecting and moves % gap == 0):
            return _CHECKS_UP_TO[Cost.EXPENSIVE]
        return _CHECKS_UP_TO[Cost.CHEAP]
