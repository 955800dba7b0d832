"""Looking for a failure, within a budget of moves so that a seed always does the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from boardkit._match.events import Step
from boardkit.testing._checks import CHECKS, Cost
from boardkit.testing._moment import Moment, Subject
from boardkit.testing._plans import Plan, follow, try_plans
from boardkit.testing._walk import Walk, walk

# Budgets at effort 1. The first three are shared among the player counts.
_GAMES = 120
_MOVES = 3_000
_INSPECTED = 200
_LISTED_A_MOVE = 40  # listing so many choices counts as another move
_EVERY_MOVE = 100  # past so many moves of a game, dear checks are run ever more rarely
_RARE = 2  # each sort of move is inspected at least so often, in whichever game it comes up
_SORTS = 200  # a game may put a count in its phase, and so have no end of sorts

_UP_TO = {cost: [name for name in CHECKS if CHECKS[name][1] <= cost] for cost in Cost}


class Search:
    """The games played with one number of players."""

    def __init__(
        self, subject: Subject, checks: Collection[str], share: float, first: bool
    ) -> None:
        self.walks: list[Walk] = []
        self.inspected: list[Walk] = []
        self._subject = subject
        self._checks = checks
        self._share = subject.effort * share
        self._sorts: Counter[object] = Counter()
        self._replays = _EVERY_MOVE * subject.effort if first else 0
        self._work = 0.0
        self._inspecting = True  # these two are about the game in progress
        self._moves = -1

    def run(self, seed: int, max_moves: int) -> None:
        """Play games until one fails or the budget is spent. The first ones are inspected."""

        def is_enough(plan: Plan) -> bool:
            self._inspecting = _length(self.inspected) < _INSPECTED * self._share
            self._moves = -1
            match_seed, player = follow(plan, seed)

            def counted(now: Moment) -> Step | None:
                self._work += 1 + sum(map(len, now.legal)) / _LISTED_A_MOVE
                return player(now)

            walked = walk(self._subject, match_seed, counted, max_moves, self._due, self._checks)
            self.walks.append(walked)
            if self._inspecting:
                self.inspected.append(walked)
            return bool(walked.failed) or self._work >= _MOVES * self._share

        try_plans(self._subject.game, seed, max(2, int(_GAMES * self._share)), is_enough)

    def _due(self, now: Moment) -> list[str]:
        self._moves += 1
        state, moves, effort = now.match.state, self._moves, self._subject.effort
        verb = now.step and now.step.move.verb
        sort = verb, state.phase, state.is_over, len(state.order.seats) < now.game.players
        self._sorts[sort] += 1
        seen = self._sorts[sort] if len(self._sorts) < _SORTS else _SORTS * effort
        if self._inspecting and self._replays:
            self._replays -= 1
            return _UP_TO[Cost.REPLAY]
        if seen == 1 or (self._inspecting and (state.is_over or moves.bit_count() <= 1)):
            return _UP_TO[Cost.REPLAY]
        gap = 1 + 10 * (moves // (_EVERY_MOVE * effort))
        if seen <= _RARE * effort or (self._inspecting and moves % gap == 0):
            return _UP_TO[Cost.INSPECTION]
        return _UP_TO[Cost.GLANCE]


def _length(walks: list[Walk]) -> int:
    return sum(len(walked.moves) + 1 for walked in walks)
