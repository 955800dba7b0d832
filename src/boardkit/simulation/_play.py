"""Playing one game of a run, noting what happened in it, and making a match of it on request."""

from __future__ import annotations

import contextlib
import hashlib
import math
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance, stuck
from boardkit._engine.laying import Laying
from boardkit._engine.stepper import Stepper
from boardkit._engine.verbs import Chance, Verb
from boardkit._match.events import Step
from boardkit._match.log import Log, seeded_outcome
from boardkit._public.game import Game
from boardkit._public.match import Match
from boardkit._rules.rule import Action
from boardkit._rules.words import Move, OneOf, Several, Word
from boardkit._support import limits
from boardkit._support.errors import BoardkitError, RuleError
from boardkit._support.text import printable
from boardkit.bots import play_with_bots
from boardkit.bots._asking import Chooser, ChosenMove
from boardkit.bots._common import once_a_game
from boardkit.bots._seating import chooser
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan

# What a move chooses: its action, and the components that it names or lays.
#
# Each is one string, `action` or `action component`, since strings are the quickest to count.

_CACHE_SIZE = 50_000


def scoring_rules(game: Game) -> list[str]:
    return [rule.name for rule in game.rules.values() if rule.kind == "scoring"]


def actions(game: Game) -> list[Action]:
    """The moves that seats play."""
    return [r for r in game.rules.values() if isinstance(r, Action) and r.kind != "chance"]


def _named_by(word: Word) -> OneOf | None:
    """The word that names components, if this is one or is several of one."""
    word = word.word if isinstance(word, Several) else word
    return word if isinstance(word, OneOf) else None


def components(game: Game, action: Action) -> list[str]:
    """Every component that an action can ever name or lay."""
    tiles = action.every_tile(game)
    words = [engine_of(game).names(word).texts for word in map(_named_by, action.words) if word]
    return list(dict.fromkeys([*map(str, tiles), *(t for each in words for t in each.values())]))


def _names_components(verb: Verb) -> bool:
    return isinstance(verb, Laying) or any(map(_named_by, verb.rule.words))


class Choices:
    def __init__(self, game: Game) -> None:
        self._engine = engine_of(game)
        verbs = self._engine.verbs.values()
        self.plain = {verb: () if _names_components(verb) else (verb.name,) for verb in verbs}
        """For each verb, the strings of all its moves, or none if they differ."""
        self.named = {verb: self._namer(verb) for verb in verbs if not self.plain[verb]}
        """For the others, what gives a move's strings from the state before it, seat and value."""

    def _namer(self, verb: Verb) -> Callable[[Any, int, Any], tuple[str, ...]]:
        if isinstance(verb, Laying):  # its squares don't say which tile it is
            return lambda s, seat, value: (verb.name, f"{verb.name} {verb.tile(s, seat, value)}")
        known: dict[Any, tuple[str, ...]] = {}

        def remembered(s: Any, seat: int, value: Any) -> tuple[str, ...]:
            if (found := known.get(value)) is None:
                found = (verb.name, *self._components(verb, verb.arguments(s, seat, value)))
                if len(known) < _CACHE_SIZE:
                    known[value] = found
            return found

        return remembered

    def _components(self, verb: Verb, arguments: tuple[Any, ...]) -> list[str]:
        return [
            f"{verb.name} {self._engine.names(one_of).write(each)}"
            for word, given in zip(verb.rule.words, arguments, strict=True)
            if (one_of := _named_by(word))
            for each in (given if isinstance(word, Several) else [given])
        ]


# Drawing chance so that different rules get the same luck.


class SharedLuck:
    """One game's draws, which stay much the same when the rules or the moves change.

    A match numbers all its draws together, so one more draw changes every later one. Here each
    outcome of each chance step has its own series of waits, which follow from the seed and its
    name. At a draw, the outcomes on offer use up their waits at the speed of their weights, and the
    first to finish comes up. So a bag gives its tiles in one order, whatever else is drawn in
    between and whichever tiles are left out.

    The waits are exponential, and what is left of such a wait is as good as a new one. That makes
    each draw fair, whatever came before. It is Anderson's "modified next reaction method" (2007).
    """

    def __init__(self, stepper: Stepper, seed: int) -> None:
        self._stepper = stepper
        self._seed = seed
        self._waits: dict[Chance, dict[Any, float]] = {}
        self._times_drawn: Counter[str] = Counter()

    def draw(self, state: Any, chance: Chance, draw_count: int) -> Any:
        weights = self._stepper.weights(state, chance)
        if len(weights) == 1:  # such as the top card of a deck that is already in order
            return next(iter(weights))
        waits, names = (
            self._waits.setdefault(chance, {}),
            self._stepper.notation[None].moves[chance],
        )
        times = [
            (waits.get(value) or self._new_wait(names[value])) / weight
            for value, weight in weights.items()
        ]
        first = min(times)
        for (value, weight), time in zip(weights.items(), times, strict=True):
            waits[value] = (time - first) * weight  # 0 for the one drawn, which gets a new wait
        drawn = list(weights)[times.index(first)]
        self._times_drawn[names[drawn]] += 1
        return drawn

    def _new_wait(self, move: str) -> float:
        text = f"{self._seed}:{move}:{self._times_drawn[move]}"
        number = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
        return -math.log((number + 1) / 2**64)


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
        self._endings: dict[tuple[int, ...], _Ending] = {}

    def leader(self, state: Any, scores: tuple[int, ...]) -> object:
        """The seat or team that has the best score alone, if any has."""
        if self.has_teams:
            teams = self.engine.results.leaders(state, scores)
            return teams[0] if len(teams) == 1 else None
        best = self._best(scores)
        return scores.index(best) if scores.count(best) == 1 else None

    def ending(self, state: Any, scores: tuple[int, ...]) -> _Ending:
        if state.is_over and scores in self._endings:
            return self._endings[scores]
        results = self.engine.results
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


_facts_of = once_a_game(_Facts)


class _Counter:
    """Guides the playout of one game with the bots' moves, and counts what happens."""

    def __init__(self, game: Game, choose: Chooser, draw: Draw, moves: list[ChosenMove]) -> None:
        """:param moves: gets each move before it is played, so that they outlast a failure."""
        self._facts = _facts_of(game)
        self._choose, self._draw, self._moves = choose, draw, moves
        self._chosen: dict[int, list[str]] = {seat: [] for seat in range(game.players)}
        self._draws = self._real_choices = self._lead_changes = 0
        self._scores: tuple[int, ...] = ()
        self._leader: object = None
        self._mid_turn: int | None = None  # the seat that last moved, if that was on its own turn

    def play(self, max_moves: int) -> Outcome:
        engine = self._facts.engine
        s = engine.states.copy(engine.first_state)
        count = 0 if s.is_over else engine.playouts.play(s, 0, max_moves, self)
        state = engine.states.freeze(s)
        self._note_lead(state)
        scores, winners, teams, points = self._facts.ending(state, self._scores)
        return Outcome(
            not state.is_over,
            count,
            scores,
            winners,
            teams,
            self._lead_changes,
            self._real_choices,
            points,
            [*self._chosen.values()] if state.is_over else [],
        )

    def draw(self, s: Any, chance: Chance) -> None:
        chance.draw(s, self._draw(s, chance, self._draws))
        self._draws += 1

    def move(self, s: Any) -> None:
        # Scoring can cost more than a move, so it waits until a seat is done.
        if s.turn != self._mid_turn:
            self._note_lead(s)
        seat, verb, value, had_choice = move = self._choose(s, len(self._moves) + self._draws)
        self._moves.append(move)
        self._mid_turn = seat if seat == s.turn else None
        self._real_choices += had_choice
        choices = self._facts.choices
        self._chosen[seat] += choices.plain[verb] or choices.named[verb](s, seat, value)
        verb.run(s, seat, value)

    def _note_lead(self, s: Any) -> None:
        facts = self._facts
        scores = facts.engine.scorer.scores(s)
        if scores != self._scores or facts.has_teams:
            self._scores, ahead = scores, facts.leader(s, scores)
            if ahead is not None and ahead != self._leader:
                self._lead_changes += self._leader is not None
                self._leader = ahead


def play(
    plan: Plan, side: int, index: int, pulse: Pulse | None = None
) -> tuple[list[ChosenMove], Outcome]:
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
        return moves, _Counter(game, choose, draw, moves).play(plan.max_moves)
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
