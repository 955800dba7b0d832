"""What a few random games show about a game, so that bots need no hints from its author.

Moves and draws are picked by their notation, and not by the order in which the rules list them. So
two sets of rules that come to the same game get the same survey, and bots play them alike.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from boardkit import Game, RawMove, RuleError, State, put
from boardkit._engine.engine import engine_of
from boardkit._support import limits
from boardkit.bots._common import MANY_MOVES, cached_per_game, is_same_turn, mover

_SAMPLE_MOVES = 600
_OFTEN = 30  # times in those moves
_LAZY_MOVES = 8  # the most that are looked at, of a verb that may have millions


class Survey(NamedTuple):
    keeps_score: bool  # scores change before the end
    is_noisy: bool  # it keeps score, and has chance, secrets or races
    is_contested: bool  # a seat's move can change another's score, or the teams, before the end
    sign: int  # -1 if low scores win
    margin: float  # the winner's usual lead, at least 1
    choices: int  # the real choices in a long turn: nine turns in ten have no more
    breadth: float  # the moves on offer, on average, before any are checked
    length: float  # the moves in a game, on average
    between_turns: frozenset[str] = frozenset()  # phases of chance that only prepare the next turn
    closing_verbs: frozenset[str] = frozenset()  # those that end a lone player's turn
    tries_moves_out: bool = False  # a check plays each move first, which makes every step slow


class _SampledMove(NamedTuple):
    """One random move, with the chance after it."""

    seat: int
    verb: str
    offered: int
    was_choice: bool
    drew: bool
    chance_phase: str  # where chance began, if it did
    chance_scored: bool
    ended_turn: bool
    is_over: bool
    before: tuple[float, ...]
    after: tuple[float, ...]
    changed_teams: bool
    leads: Sequence[float]
    winners: tuple[int, ...]


def leads_over_average(game: Game, state: State, scores: Sequence[float]) -> list[float]:
    """For each seat, how far its team's score is above the other teams' average.

    With no other team, that is the team's own score.
    """
    if game.objective.has_one_score:
        return list(scores)
    total = sum(scores)
    if not game.objective.has_teams:
        return [score - (total - score) / max(1, len(scores) - 1) for score in scores]
    leads, teams = [0.0] * len(scores), game.teams(state)
    for team in teams:
        score = sum([scores[seat] for seat in team])
        for seat in team:
            leads[seat] = score - (total - score) / max(1, len(teams) - 1)
    return leads


@cached_per_game
def survey(game: Game) -> Survey:
    """It has its own generator, so no bot's seed affects it."""
    moves = list(islice(_random_moves(game, Random(0)), _SAMPLE_MOVES))
    scoring = [m for m in moves if m.before != m.after and not m.is_over]
    has_luck = game.is_race or game.search.has_secrets or any(m.drew for m in moves)
    margin = _usual_margin(game, moves)
    choices = [0]
    for move in moves:
        choices[-1] += move.was_choice
        if move.ended_turn:
            choices.append(0)
    return Survey(
        keeps_score=bool(scoring),
        is_noisy=bool(scoring) and has_luck,
        is_contested=any(put(m.before, m.seat, 0) != put(m.after, m.seat, 0) for m in scoring)
        or any(m.changed_teams for m in moves),
        # Only a game that names its own winners can have a margin below 0 without saying so.
        sign=-1 if game.objective.lowest_wins or margin < 0 else 1,
        margin=max(1, abs(margin)),
        choices=max(1, sorted(choices)[len(choices) * 9 // 10]),
        breadth=max(1, sum(m.offered for m in moves) / _SAMPLE_MOVES),
        length=_SAMPLE_MOVES / (1 + sum(m.is_over for m in moves)),
        between_turns=_between_turns(moves),
        closing_verbs=_closing_verbs(moves) if game.players == 1 else frozenset(),
        tries_moves_out=any(verb.later_checks for verb in engine_of(game).verbs.values()),
    )


def _closing_verbs(moves: Sequence[_SampledMove]) -> frozenset[str]:
    """The verbs that score, if a lone player's turn never passes and another verb only gambles."""
    scoring = frozenset(m.verb for m in moves if m.before != m.after and not m.is_over)
    chosen = Counter(m.verb for m in moves if m.was_choice)
    gambles = {verb for verb, count in chosen.items() if count >= _OFTEN}
    gambles -= scoring | {m.verb for m in moves if not m.drew}
    is_one_long_turn = all(m.is_over for m in moves if m.ended_turn)
    return scoring if gambles and is_one_long_turn else frozenset()


def _between_turns(moves: Sequence[_SampledMove]) -> frozenset[str]:
    """Chance that came up often, never scored, and was never followed by more of the same turn."""
    seen = Counter(m.chance_phase for m in moves if m.drew)
    matters = {m.chance_phase for m in moves if m.chance_scored or not m.ended_turn}
    return frozenset(p for p, count in seen.items() if count >= _OFTEN and p not in matters)


def _scores_differ(game: Game, state: State, scores: tuple[float, ...]) -> bool:
    try:
        return game.scores(state) != scores
    except RuleError:  # its scoring expects chance to have played
        return True


def _usual_margin(game: Game, moves: Sequence[_SampledMove]) -> float:
    if game.objective.is_cooperative:
        # Random play may never win, so take a margin that outweighs any score seen.
        return max((abs(m.leads[0]) for m in moves), default=1)
    leads = [m.leads[seat] for m in moves for seat in m.winners]
    return sum(leads) / len(leads) if leads and game.players > 1 else 1


def _random_move(game: Game, state: State, seat: int, random: Random) -> tuple[RawMove, bool]:
    """A move of a verb drawn at random, and whether there was any other move."""
    search, by_verb = game.search, defaultdict(list)
    for move in islice(search.moves(state, seat, Random(random.random())), MANY_MOVES):
        by_verb[move[0].name].append(move)
        if move[0].is_lazy and len(by_verb[move[0].name]) == _LAZY_MOVES:
            break
    of_one_verb = by_verb[random.choice(sorted(by_verb))]
    of_one_verb.sort(key=lambda move: search.notation(seat, move))
    return random.choice(of_one_verb), len(by_verb) > 1 or len(of_one_verb) > 1


def _settle(game: Game, state: State, random: Random) -> tuple[State, int]:
    """The state once chance has played, and the number of draws."""
    search = game.search
    for draws in range(limits.STEPS):
        outcomes = sorted(search.outcomes(state), key=lambda each: search.notation(None, each[0]))
        if not outcomes:
            return state, draws
        moves, weights = zip(*outcomes, strict=True)
        state = search.play_unchecked(state, None, random.choices(moves, weights)[0])
    raise RuleError("Chance never stops.")


def _random_moves(game: Game, random: Random) -> Iterator[_SampledMove]:
    search = game.search
    # A rule that fails here must not stop a match that may never meet the fault.
    with suppress(Exception):
        for _ in range(_SAMPLE_MOVES):
            state = _settle(game, game.first_state, random)[0]
            scores, teams = game.scores(state), game.teams(state)
            while not state.is_over:
                seat, round, offered = mover(game, state), state.order.round, search.breadth(state)
                was_sealed = bool(search.waiting(state))
                move, was_choice = _random_move(game, state, seat, random)
                played = search.play_unchecked(state, seat, move)
                state, draws = _settle(game, played, random)
                before, scores = scores, game.scores(state)
                teams_before, teams = teams, game.teams(state)
                yield _SampledMove(
                    seat=seat,
                    verb=move[0].name,
                    offered=offered,
                    was_choice=was_choice,
                    drew=draws > 0,
                    chance_phase=played.phase if draws else "",
                    chance_scored=draws > 0 and _scores_differ(game, played, scores),
                    ended_turn=was_sealed or not is_same_turn(game, state, seat, round),
                    is_over=state.is_over,
                    before=before,
                    after=scores,
                    changed_teams=teams != teams_before,
                    leads=leads_over_average(game, state, scores),
                    winners=game.winners(state),
                )
