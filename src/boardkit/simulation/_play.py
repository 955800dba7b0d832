"""Playing one game of a run on the fast path, and noting what happened in it.

As in a playout there is one draft, and no notation, history or events. A match is made only when
somebody wants to see the game, from the moves that were counted.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

from boardkit import _limits
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance
from boardkit._engine.verbs import Chance
from boardkit._hosting.bot_turns import Chooser, ChosenMove
from boardkit._hosting.samples import once_a_game
from boardkit._match.draws import seeded_outcome
from boardkit._match.game import Game
from boardkit._match.match import Match
from boardkit.bots import play_with_bots
from boardkit.bots._choosing import chooser
from boardkit.simulation._choices import Choices, scoring_rules
from boardkit.simulation._luck import SharedLuck
from boardkit.simulation._plan import Plan
from boardkit.simulation._rebuild import Rebuilder, failure

MILLION = 1_000_000
_REMEMBERED = 4096

Draw = Callable[[Any, Chance, int], Any]
"""Gives the outcome of the step that is due, from the state, the step and the draws before it."""

Pulse = Callable[[], object]
"""Called before each move that a bot thinks about. It may raise to abandon the game."""


def parts_in_a_win(players: int) -> int:
    """A win is counted in this many parts, so that any number of winners share it exactly."""
    return math.lcm(*range(1, players + 1))


class Outcome(NamedTuple):
    cut_off: bool
    moves: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...]
    lead_changes: int
    real_choices: int
    points: dict[str, list[int]]  # for each scoring rule, by seat
    chosen: list[list[str]]  # for each seat, each action and component as often as chosen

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


# The scores, winners, teams and points.
_Ending = tuple[tuple[int, ...], tuple[int, ...], tuple[tuple[int, ...], ...], dict[str, list[int]]]


class _Counter:
    """Plays and counts the games of one set of rules."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._engine = engine_of(game)
        self._choices = Choices(game)
        self._rules = scoring_rules(game)
        kinds = {rule.kind for rule in game.rules.values()}
        self._has_teams = game.objective.has_teams
        self._best = min if game.objective.lowest_wins else max
        # Where the scores say it all, quick games end in few ways, and each is worked out once.
        others = "teams", "winners", "goal", "tie-break"
        self._ends_by_scores = len(self._rules) <= 1 and kinds.isdisjoint(others)
        self._endings: dict[tuple[int, ...], _Ending] = {}

    def play(self, choose: Chooser, draw: Draw, max_moves: int, moves: list[ChosenMove]) -> Outcome:
        """Each move is added to ``moves`` before it is played, so they outlast a failure."""
        engine = self._engine
        phases, finish = engine.stepper.phases, engine.stepper.finish
        plain, named = self._choices.plain, self._choices.named
        chosen: dict[int, list[str]] = {seat: [] for seat in range(self._game.players)}
        s = engine.states.copy(engine.first_state)
        draws = self._settle(s, draw, 0) if phases[s.phase].chance else 0
        scores, leader = self._standing(s) if draws else self._first_standing
        quick_scores, has_teams = self._quick_scores, self._has_teams
        count = real_choices = lead_changes = 0
        is_going = not s.is_over
        while is_going:
            turn = s.turn
            seat, verb, value, had_choice = move = choose(s, count + draws)
            moves.append(move)
            count += 1
            real_choices += had_choice
            chosen[seat] += plain[verb] or named[verb](s, seat, value)
            verb.run(s, seat, value)
            finish(s)
            if phases[s.phase].chance:
                draws = self._settle(s, draw, draws)
            is_going = count < max_moves and not s.is_over
            # Scoring can cost more than a move, so it waits until the seat is done.
            if s.turn != seat or turn != seat or not is_going:
                try:
                    now = quick_scores(s)
                except TypeError:  # a rule has given lines after all
                    now = engine.scorer.scores(s)
                if now != scores or has_teams:
                    scores = now
                    ahead = self._leader(s, scores)
                    if ahead != leader and ahead is not None:
                        lead_changes += leader is not None
                        leader = ahead
        state = engine.states.freeze(s)
        if (ending := self._endings.get(scores) if state.is_over else None) is None:
            ending = self._ending(state)
        scores, winners, teams, points = ending
        kept = [*chosen.values()] if state.is_over else []
        return Outcome(
            not state.is_over,
            count,
            scores,
            winners,
            teams,
            lead_changes,
            real_choices,
            points,
            kept,
        )

    def _settle(self, s: Any, draw: Draw, draws: int) -> int:
        """Play chance for as long as it is due. Gives the number of draws in the game so far."""
        stepper = self._engine.stepper
        limit = draws + _limits.STEPS
        while chance := stepper.chance_due(s):
            chance.draw(s, draw(s, chance, draws))
            draws += 1
            stepper.finish(s)
            if draws > limit:
                raise endless_chance(s)
        return draws

    @cached_property
    def _quick_scores(self) -> Callable[[Any], tuple[int, ...]]:
        """Most games' scoring rules give plain numbers, which need no looking into."""
        game = self._game
        rules = {f"rule{n}": game.rules[name].function for n, name in enumerate(self._rules)}
        try:
            if all(isinstance(rule(game.first_state, 0), int) for rule in rules.values()):
                # Generated, as a state's copier is: three times as fast as loops.
                seats = range(game.players)
                sums = ["0" + "".join(f" + {rule}(s, {seat})" for rule in rules) for seat in seats]
                code = compile(f"lambda s: ({', '.join(sums)},)", "<engine>", "eval")
                return eval(code, rules)  # type: ignore[no-any-return]
        except Exception:
            pass  # it may need the opening draws
        return self._engine.scorer.scores

    def _standing(self, state: Any) -> tuple[tuple[int, ...], object]:
        scores = self._engine.scorer.scores(state)
        return scores, self._leader(state, scores)

    @cached_property
    def _first_standing(self) -> tuple[tuple[int, ...], object]:
        return self._standing(self._game.first_state)

    def _leader(self, state: Any, scores: tuple[int, ...]) -> object:
        """The seat or team that has the best score alone, if any has."""
        if self._has_teams:
            teams = self._engine.results.leaders(state, scores)
            return teams[0] if len(teams) == 1 else None
        best = self._best(scores)
        return scores.index(best) if scores.count(best) == 1 else None

    def _ending(self, state: Any) -> _Ending:
        results, scores = self._engine.results, self._engine.scorer.scores(state)
        ending = scores, results.winners(state), results.teams(state), self._points(state, scores)
        if state.is_over and self._ends_by_scores and len(self._endings) < _REMEMBERED:
            self._endings[scores] = ending
        return ending

    def _points(self, state: Any, scores: tuple[int, ...]) -> dict[str, list[int]]:
        if len(self._rules) == 1:
            return {self._rules[0]: list(scores)}
        points = {rule: [0] * len(scores) for rule in self._rules}
        for line in self._game.score_sheet(state):
            points[line.rule][line.seat] += line.points
        return points


_counter_of = once_a_game(_Counter)


def play(
    plan: Plan, side: int, index: int, pulse: Pulse | None = None
) -> tuple[list[ChosenMove], Outcome]:
    """Play a game just as ``play_with_bots`` would, or raise :class:`SimulationError`."""
    game, seed = plan.games[side], plan.match_seed(index)
    counter, stepper = _counter_of(game), engine_of(game).stepper
    moves: list[ChosenMove] = []
    try:
        choose = chooser(game, plan.fresh_bots(index), seed)
        if pulse and not plan.are_all_random:
            choose = _with_pulse(choose, pulse)
        draw: Draw = partial(seeded_outcome, stepper, seed)
        if plan.same_luck:
            draw = SharedLuck(stepper, seed).draw
        return moves, counter.play(choose, draw, plan.max_moves, moves)
    except _PulseFailed as wrapper:
        failed = wrapper.args[0]
    except (Exception, SystemExit) as error:
        failed = failure(plan, side, index, moves, error)
    raise failed


class _PulseFailed(BaseException):
    """Carries an error of the caller's own, which is no fault of the game's."""


def _with_pulse(choose: Chooser, pulse: Pulse) -> Chooser:
    def choose_after_pulse(state: Any, revision: int) -> ChosenMove:
        try:
            pulse()
        except (Exception, SystemExit) as error:
            raise _PulseFailed(error) from None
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


def outcomes_of(plan: Plan, index: int, pulse: Pulse | None = None) -> tuple[Outcome, ...]:
    """The outcome of that game, and that of the variant's if the plan has one."""
    first = play(plan, 0, index, pulse)[1]
    return (first, play(plan, 1, index, pulse)[1]) if len(plan.games) > 1 else (first,)
