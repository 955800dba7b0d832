"""Playing one game of a run, noting what happened in it, and making a match of it on request."""

from __future__ import annotations

import contextlib
import math
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance, stuck
from boardkit._engine.lazy_moves import has_several
from boardkit._engine.verbs import Chance
from boardkit._match.events import Step
from boardkit._match.log import Log, seeded_outcome
from boardkit._public.game import Game
from boardkit._public.match import Match, log_of
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.errors import BoardkitError, RuleError
from boardkit._support.text import printable
from boardkit.bots import play_with_bots
from boardkit.bots._asking import Chooser, ChosenMove
from boardkit.bots._common import cached_per_game
from boardkit.bots._seating import chooser
from boardkit.simulation._choices import Choices, scoring_rules
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan
from boardkit.simulation._shared_luck import SharedLuck
from boardkit.simulation._statistics import Exact, exact

# Turning the moves of a counted game into a match, with every one of them checked.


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
        log, limit = self.log, self.log.draw_count + limits.STEPS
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


# Playing one game of a run on the fast path, and noting what happened in it.
#
# It is a playout, with one draft and no notation, history or events. A match is made only when
# somebody wants to see the game, from the moves that were counted.

MILLION = 1_000_000
_REMEMBERED = 4096

Draw = Callable[[Any, Chance, int], Any]
"""Gives the outcome of the step that is due, from the state, the step and the draws before it."""

BeforeMove = Callable[[], object]
"""Called before each move that a bot thinks about. It may raise to abandon the game."""


def parts_in_a_win(players: int) -> int:
    """A win is counted in this many parts, so that any number of winners share it exactly."""
    return math.lcm(*range(1, players + 1))


class GameResult(NamedTuple):
    cut_off: bool
    moves: int
    scores: tuple[Exact, ...]
    winners: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...]
    lead_changes: int
    real_choices: int
    points: dict[str, list[Exact]]  # for each scoring rule, by seat
    chosen: list[list[str]]  # for each seat, each action and component as often as chosen
    ended_by: str | None = None

    @property
    def choice_share(self) -> int:
        """The share of the moves that were real choices, in millionths."""
        return self.real_choices * MILLION // (self.moves or 1)

    @property
    def is_tie(self) -> bool:
        return len(self.teams) > 1 and self.winners not in self.teams

    def team_win(self, seat: int) -> int:
        """The parts of a win that a seat's team got."""
        if seat not in self.winners:
            return 0
        return parts_in_a_win(len(self.scores)) // sum(t[0] in self.winners for t in self.teams)


class _Ending(NamedTuple):
    scores: tuple[Exact, ...]
    winners: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...]
    points: dict[str, list[Exact]]


class _Facts:
    """What counting needs to know of one set of rules, and works out once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.engine = engine_of(game)
        self.choices = Choices(game)
        self._rules = scoring_rules(game)
        kinds = {rule.kind for rule in game.rules.values()}
        self.has_teams = game.objective.has_teams
        self._best = min if game.objective.lowest_wins else max
        # Where the scores say it all, quick games end in few ways, and each is worked out once.
        others = "teams", "winners", "goal", "tie-break"
        self._ends_by_scores = len(self._rules) <= 1 and kinds.isdisjoint(others)
        self._ends_by_scores &= not self.engine.endings.names_winners
        self._endings: dict[tuple[float, ...], _Ending] = {}

    def leader(self, state: Any, scores: tuple[float, ...]) -> object:
        """The seat or team that has the best score alone, if any has."""
        if self.has_teams:
            teams = self.engine.results.leaders(state, scores)
            return teams[0] if len(teams) == 1 else None
        best = self._best(scores)
        return scores.index(best) if scores.count(best) == 1 else None

    def ending(self, state: Any, scores: tuple[float, ...]) -> _Ending:
        if state.is_over and scores in self._endings:
            return self._endings[scores]
        results, totals = self.engine.results, tuple(map(exact, scores))
        points = self._points(state, totals)
        ending = _Ending(totals, results.winners(state), results.teams(state), points)
        if state.is_over and self._ends_by_scores and len(self._endings) < _REMEMBERED:
            self._endings[scores] = ending
        return ending

    def _points(self, state: Any, scores: tuple[Exact, ...]) -> dict[str, list[Exact]]:
        if len(self._rules) == 1:
            return {self._rules[0]: list(scores)}
        points: dict[str, list[Exact]] = {rule: [0] * len(scores) for rule in self._rules}
        for line in self._game.score_sheet(state):
            points[line.rule][line.seat] += exact(line.points)
        return points


_facts_of = cached_per_game(_Facts)


class _Notes:
    """Counts what happens in one game."""

    def __init__(self, game: Game) -> None:
        self._facts = _facts_of(game)
        self._chosen: dict[int, list[str]] = {seat: [] for seat in range(game.players)}
        self._real_choices = self._lead_changes = 0
        self._scores: tuple[float, ...] = ()
        self._leader: object = None
        self._mid_turn: int | None = None  # the seat that last moved, if that was on its own turn

    def note(self, s: Any, move: ChosenMove) -> None:
        """A move that is about to be played."""
        # Scoring can cost more than a move, so it waits until a seat is done.
        if s.turn != self._mid_turn:
            self._note_lead(s)
        seat, verb, value, had_choice = move
        self._mid_turn = seat if seat == s.turn else None
        self._real_choices += had_choice
        choices = self._facts.choices
        self._chosen[seat] += choices.plain[verb] or choices.named[verb](s, seat, value)

    def _note_lead(self, s: Any) -> None:
        facts = self._facts
        scores = facts.engine.scorer.scores(s)
        if scores != self._scores or facts.has_teams:
            self._scores, ahead = scores, facts.leader(s, scores)
            if ahead is not None and ahead != self._leader:
                self._lead_changes += self._leader is not None
                self._leader = ahead

    def result(self, state: Any, moves: int) -> GameResult:
        self._note_lead(state)
        scores, winners, teams, points = self._facts.ending(state, self._scores)
        return GameResult(
            not state.is_over,
            moves,
            scores,
            winners,
            teams,
            self._lead_changes,
            self._real_choices,
            points,
            [*self._chosen.values()] if state.is_over else [],
            self._facts.engine.endings.ended_by(state),
        )


def result_of(match: Match) -> GameResult:
    """What a study counts of a match that has been played."""
    log, notes, moves = log_of(match), _Notes(match.game), 0
    for index in log.standing():
        seat, verb, value, _, before, *_ = log.entry(index)
        if seat is not None:
            is_out_of_turn = seat not in log.stepper.awaited(before)
            had_choice = is_out_of_turn or has_several(log.stepper.legal_moves(before, seat))
            notes.note(before, (seat, verb, value, had_choice))
            moves += 1
    return notes.result(log.state, moves)


def _play_out(
    game: Game, choose: Chooser, draw: Draw, moves: list[ChosenMove], max_moves: int
) -> GameResult:
    """:param moves: gets each move before it is played, so that they outlast a failure."""
    engine, notes, draws = engine_of(game), _Notes(game), 0

    def play_chance(s: Any, chance: Chance) -> None:
        nonlocal draws
        chance.draw(s, draw(s, chance, draws))
        draws += 1

    def play_move(s: Any) -> None:
        seat, verb, value, _ = move = choose(s, len(moves) + draws)
        notes.note(s, move)
        moves.append(move)
        verb.run(s, seat, value)

    s = engine.states.copy(engine.first_state)
    count = 0 if s.is_over else engine.playouts.play(s, 0, max_moves, play_move, play_chance)
    return notes.result(engine.states.freeze(s), count)


def play(
    plan: Plan, side: int, index: int, pulse: BeforeMove | None = None
) -> tuple[list[ChosenMove], GameResult]:
    """Play a game just as ``play_with_bots`` would, or raise :class:`SimulationError`."""
    game, seed = plan.games[side], plan.match_seed(index)
    stepper = engine_of(game).stepper
    moves: list[ChosenMove] = []
    try:
        choose = chooser(game, plan.fresh_bots(index), seed)
        if pulse and not plan.are_all_random:
            choose = _with_pulse(choose, pulse)
        draw: Draw = partial(seeded_outcome, stepper, seed)
        if plan.same_luck:
            draw = SharedLuck(stepper, seed).draw
        return moves, _play_out(game, choose, draw, moves, plan.max_moves)
    except _CallbackFailed as wrapper:
        failed = wrapper.args[0]
    except (Exception, SystemExit) as error:
        failed = failure(plan, side, index, moves, error)
    raise failed


class _CallbackFailed(BaseException):
    """Carries an error of the caller's own, which is no fault of the game's."""


def _with_pulse(choose: Chooser, pulse: BeforeMove) -> Chooser:
    def choose_after_pulse(state: Any, revision: int) -> ChosenMove:
        try:
            pulse()
        except (Exception, SystemExit) as error:
            raise _CallbackFailed(error) from None
        return choose(state, revision)

    return choose_after_pulse


def match_of(plan: Plan, index: int) -> Match:
    """The match of a game that the plan's first set of rules plays."""
    moves, _ = play(plan, 0, index)
    if plan.own_luck_problem:  # the same moves may not be legal again, so play another game
        match = plan.games[0].new_match(plan.match_seed(index))
        play_with_bots(match, plan.fresh_bots(index), max_moves=plan.max_moves)
        return match
    try:
        return Rebuilder(plan, 0, index).play(moves)
    except Exception as error:
        failed = failure(plan, 0, index, moves, error)
    raise failed


def outcomes_of(plan: Plan, index: int, pulse: BeforeMove | None = None) -> tuple[GameResult, ...]:
    """The outcome of that game, and that of the variant's if the plan has one."""
    first = play(plan, 0, index, pulse)[1]
    return (first, play(plan, 1, index, pulse)[1]) if len(plan.games) > 1 else (first,)
