"""Looking for a failure within a budget of moves that a seed repeats, and shrinking it."""

from __future__ import annotations

import contextlib
import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple

from boardkit._engine.asking import sealed_choices
from boardkit._engine.engine import engine_of
from boardkit._match.events import Step
from boardkit._public.game import Game
from boardkit._rules.words import Move
from boardkit._rules.zones import memory_of
from boardkit._support.errors import needs
from boardkit.testing._checks import CHECKS, DIRECT_CHECKS, RULES_RUN, Cost
from boardkit.testing._moment import Moment, Subject
from boardkit.testing._results import CheckFailed
from boardkit.testing._walk import CheckedGame, Player, walk

# Plans for games, drawn by Hypothesis.

with needs("testing"):
    import hypothesis
    from hypothesis import strategies as st
    from hypothesis.errors import NoSuchExample

_FAVOURITE_WEIGHT = 6
_LATE_WEIGHT = 0.02  # of a verb with a Number, Several or Bundle, once a match is long


class GamePlan(NamedTuple):
    """How to play one game. A whole game is too long to draw move by move."""

    seed: int
    opening: list[int]  # for each first move, its index among the legal moves
    favourites: frozenset[str]  # verbs to play more often, so that rare lines get played


def _numbers(bits: int) -> st.SearchStrategy[int]:
    # Hypothesis mixes constants from whatever modules are loaded into its integers, and caches
    # them in ./.hypothesis. Booleans keep a seed's games the same anywhere, and write nothing.
    flags = st.tuples(*[st.booleans()] * bits)
    return flags.map(lambda drawn: sum(flag << place for place, flag in enumerate(drawn)))


def try_plans(game: Game, seed: int, most: int, is_enough: Callable[[GamePlan], bool]) -> None:
    """Hand plans to a function until it has had enough."""
    verbs = [name for name, rule in game.rules.items() if rule.kind in ("action", "placement")]
    favourites = _numbers(len(verbs)).map(
        lambda flags: frozenset(verb for place, verb in enumerate(verbs) if flags >> place & 1)
    )
    plans = st.builds(GamePlan, _numbers(16), st.lists(_numbers(4), max_size=12), favourites)
    settings = hypothesis.settings(
        max_examples=most,
        phases=[hypothesis.Phase.generate],
        backend="hypothesis",
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    done = False

    def visit(plan: GamePlan) -> bool:
        nonlocal done
        done = done or is_enough(plan)  # Hypothesis calls again with the last plan
        return done

    with contextlib.suppress(NoSuchExample):
        hypothesis.find(plans, visit, settings=settings, random=Random(f"{seed}:{game.players}"))


def follow(plan: GamePlan, seed: int) -> tuple[int, Player]:
    """The match's seed, and who plays it."""
    random = Random(f"{seed}:{plan.seed}:{plan.opening}:{sorted(plan.favourites)}")
    opening = iter(plan.opening)

    def player(now: Moment) -> Step | None:
        groups: dict[str, list[tuple[int, Move]]] = {}
        for seat, moves in enumerate(now.playable):
            for move in moves:
                groups.setdefault(move.verb, []).append((seat, move))
        if not groups:
            return None
        if (place := next(opening, None)) is not None:
            pairs = [pair for group in groups.values() for pair in group]
            return Step(*pairs[place % len(pairs)])
        # The verb first, or one with hundreds of moves would crowd out the others.
        weights: list[float] = [
            _FAVOURITE_WEIGHT if verb in plan.favourites else 1 for verb in groups
        ]
        if now.match.revision > _LONG_MATCH:  # haggling can keep a game from ever ending
            lazy = {rule.name for rule in engine_of(now.game).actions if rule.is_lazy}
            weights = [
                weight * (_LATE_WEIGHT if verb in lazy else 1)
                for verb, weight in zip(groups, weights, strict=True)
            ]
        return Step(*random.choice(random.choices([*groups.values()], weights)[0]))

    return random.randrange(10_000), player


# Shrinking a failure to as few moves as possible.

# Budgets for each of the two stages, at effort 1.
_ATTEMPTS = 100
_MOVES = 3_000
_SECONDS = 3.0
_MOVES_AHEAD = 5  # further than any check looks


def shrink(subject: Subject, found: CheckedGame, checks: Collection[str], seed: int) -> CheckFailed:
    """Look for shorter games that fail the same check, then leave moves out of the shortest."""
    shrinker = _Shrinker(subject, _underlying_fault(subject, found, checks) or found)
    if shrinker.best.moves:
        shrinker.start_stage()
        try_plans(
            subject.game, seed, _ATTEMPTS, lambda plan: shrinker.attempt(*follow(plan, ~seed))
        )
        shrinker.start_stage()
        shrinker.leave_out()
    assert shrinker.best.failed
    return shrinker.best.failed


def _underlying_fault(
    subject: Subject, found: CheckedGame, checks: Collection[str]
) -> CheckedGame | None:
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
    for _ in range(min(_ATTEMPTS, 1 + _MOVES // (length + _MOVES_AHEAD)) // 2 + 1):
        known = iter(found.moves)
        walked = walk(subject, found.seed, player, length + _MOVES_AHEAD, due, checks)
        if walked.failed:
            return walked
    return None


class _Shrinker:
    def __init__(self, subject: Subject, found: CheckedGame) -> None:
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


# Looking for a failure, within a budget of moves so that a seed always does the same.

# Budgets at effort 1. The first three are shared among the player counts.
_GAMES = 120
_INSPECTED = 200  # moves in the first games, which get the expensive checks
_LISTED_PER_MOVE = 40  # listing so many choices counts as another move
_EVERY_MOVE = 100  # past so many moves of a game, expensive checks are run ever more rarely
_USUAL_CARDS = 60  # each re-deal of a game with more costs more, so that comes sooner
_LONG_MATCH = 250  # moves, past which going through it all again waits for its end
_INSPECTIONS_OF_A_KIND = 2  # at least so many, in whichever game that kind of move comes up
_MAX_KINDS = 200  # a game may put a count in its phase, and so have endless kinds of move

_CHECKS_UP_TO = {cost: [name for name in CHECKS if CHECKS[name][1] <= cost] for cost in Cost}


def _cards_in(game: Game) -> int:
    has_zones = engine_of(game).has_zones
    return memory_of(game.first_state).pool.cards.bit_count() if has_zones else 0


class FaultSearch:
    """The games played with one number of players."""

    def __init__(
        self, subject: Subject, checks: Collection[str], share: float, first: bool
    ) -> None:
        self.walks: list[CheckedGame] = []
        self.inspected: list[CheckedGame] = []
        self._subject = subject
        self._checks = checks
        self._share = subject.effort * share
        self._kinds_seen: Counter[object] = Counter()
        size = max(1, _cards_in(subject.game) / _USUAL_CARDS)
        self._every_move = math.ceil(_EVERY_MOVE * subject.effort / size)
        self._of_a_kind = math.ceil(_INSPECTIONS_OF_A_KIND * subject.effort / size)
        self._full_checks_left = self._every_move if first else 0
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
        is_due = seen == 1 or (self._inspecting and moves.bit_count() <= 1)
        if (is_due and moves <= _LONG_MATCH * effort) or (self._inspecting and state.is_over):
            return _CHECKS_UP_TO[Cost.WHOLE_MATCH]
        gap = 1 + 10 * (moves // self._every_move)
        if seen <= self._of_a_kind or (self._inspecting and moves % gap == 0):
            return _CHECKS_UP_TO[Cost.EXPENSIVE]
        return _CHECKS_UP_TO[Cost.CHEAP]
