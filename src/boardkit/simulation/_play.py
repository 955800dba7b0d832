"""Playing one game of a run, and noting what happened in it."""

from __future__ import annotations

import contextlib
import math
import traceback
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck
from boardkit._engine.lazy_moves import has_several
from boardkit._errors import BoardkitError
from boardkit._hosting.bot_turns import quickest
from boardkit._match.events import Step
from boardkit._match.game import Game
from boardkit._match.match import Match, log_of
from boardkit._rules.state import State
from boardkit._text import printable
from boardkit.bots import Bot, Decision, decide
from boardkit.simulation._choices import Choices, scoring_rules
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan

MILLION = 1_000_000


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


_choices_of = lru_cache(maxsize=8)(Choices)
_scoring_rules = lru_cache(maxsize=8)(scoring_rules)


def play(plan: Plan, side: int, index: int) -> tuple[Match, Outcome]:
    """Play a game just as ``play_with_bots`` would, or raise :class:`SimulationError`."""
    game, seed, max_moves = plan.games[side], plan.match_seed(index), plan.max_moves
    match = decision = None
    try:
        match = game.new_match(seed)
        bots, random = plan.fresh_bots(index), Random(f"bots:{seed}")
        choices = _choices_of(game)
        chosen: list[list[str]] = [[] for _ in bots]
        moves = real_choices = lead_changes = 0
        state = match.state
        scores = game.scores(state)
        leader = _leader(game, state, scores)
        while not state.is_over and moves < max_moves:
            decision, had_choice = _next_decision(match, bots, random)
            if decision is None:
                raise stuck(state)
            seat, move, _ = decision
            real_choices += had_choice
            match.play(seat, move)
            decision = None
            chosen[seat] += choices.of(state, seat, move)
            moves += 1
            before, state = state, match.state
            # Scoring can cost more than a move, so it waits until the seat is done.
            if state.turn != seat or before.turn != seat or state.is_over or moves == max_moves:
                scores = game.scores(state)
                ahead = _leader(game, state, scores)
                if ahead is not None and ahead != leader:
                    lead_changes += leader is not None
                    leader = ahead
        points = {rule: [0] * game.players for rule in _scoring_rules(game)}
        for line in game.score_sheet(state):
            points[line.rule][line.seat] += line.points
        winners, teams = game.winners(state), game.teams(state)
    except (Exception, SystemExit) as error:
        which = f" of the {('base game', 'variant')[side]}" if len(plan.games) > 1 else ""
        cause = error if isinstance(error, BoardkitError) else f"{type(error).__name__}: {error}"
        failure = SimulationError(
            printable(f"Game {index}{which} failed, in the run with seed {plan.seed}. {cause}")
        )
        failure.index = index
        failure.record = _record(game, seed, match)
        failure.step = Step(decision.seat, decision.move) if decision else None
        failure.traceback = traceback.format_exc()
        raise failure from error
    cut_off = not state.is_over
    kept = [] if cut_off else chosen
    return match, Outcome(
        cut_off, moves, scores, winners, teams, lead_changes, real_choices, points, kept
    )


def match_of(plan: Plan, index: int) -> Match:
    return play(plan, 0, index)[0]


def _next_decision(match: Match, bots: list[Bot], random: Random) -> tuple[Decision | None, bool]:
    """The next move, and whether its seat could have done anything else."""
    turn = match.turn or 0
    if match.game.is_race:
        decision = quickest(match, bots, random)
        could_wait = decision is not None and decision.seat != turn
        return decision, could_wait or has_several(match.legal_moves(turn))
    view = match.view(turn)  # it holds the legal moves, which are slow to list a second time
    return decide(bots[turn], view, random), has_several(view.legal_moves)


def _leader(game: Game, state: State, scores: tuple[int, ...]) -> tuple[int, ...] | None:
    teams = engine_of(game).results.leaders(state, scores)
    return teams[0] if len(teams) == 1 else None


def _record(game: Game, seed: int, match: Match | None) -> str | None:
    if match is None:  # the opening draws failed, and will again when this record is opened
        match = game.new_match(seed, chance="manual")
        log_of(match).is_manual = False
    with contextlib.suppress(BoardkitError):  # too long for a record
        return match.to_json()
    return None


def outcomes(plan: Plan, indices: range) -> Iterator[tuple[Outcome, ...]]:
    """For each index, the outcome of each of the plan's games."""
    sides = range(len(plan.games))
    for index in indices:
        yield tuple([play(plan, side, index)[1] for side in sides])
