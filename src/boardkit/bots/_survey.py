"""What a few random games show about a game, so that bots need no hints from its author."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

from boardkit import Game, put
from boardkit.bots._common import is_same_turn

_SAMPLE_MOVES = 600


class Survey(NamedTuple):
    keeps_score: bool  # scores change before the end
    is_noisy: bool  # it keeps score, and has chance, secrets or races
    is_contested: bool  # a seat's move can change another's score before the end
    sign: int  # -1 if low scores win
    margin: float  # the winner's usual lead, at least 1
    choices: int  # the real choices in a long turn: nine turns in ten have no more
    breadth: float  # the moves on offer, on average, before any are checked
    length: float  # the moves in a game, on average


class _SampledMove(NamedTuple):
    """One random move, with the chance after it."""

    seat: int
    offered: int
    was_choice: bool
    drew: bool
    ended_turn: bool
    is_over: bool
    before: tuple[int, ...]
    after: tuple[int, ...]
    winners: tuple[int, ...]


_surveys: WeakKeyDictionary[Game, Survey] = WeakKeyDictionary()


def survey(game: Game) -> Survey:
    """The game's survey, made once. It has its own generator, so no bot's seed affects it."""
    return _surveys.get(game) or _surveys.setdefault(game, _summarise(game))


def lead_over_average(scores: Sequence[int], seat: int) -> float:
    """How far a seat's score is above the others' average."""
    return scores[seat] - (sum(scores) - scores[seat]) / max(1, len(scores) - 1)


def _summarise(game: Game) -> Survey:
    moves = list(islice(_random_moves(game, Random(0)), _SAMPLE_MOVES))
    scoring = [m for m in moves if m.before != m.after and not m.is_over]
    has_luck = game.is_race or game.search.has_secrets or any(m.drew for m in moves)
    leads = [lead_over_average(m.after, seat) for m in moves for seat in m.winners]
    margin = sum(leads) / len(leads) if leads and game.players > 1 else 1
    choices = [0]
    for move in moves:
        choices[-1] += move.was_choice
        if move.ended_turn:
            choices.append(0)
    return Survey(
        keeps_score=bool(scoring),
        is_noisy=bool(scoring) and has_luck,
        is_contested=any(put(m.before, m.seat, 0) != put(m.after, m.seat, 0) for m in scoring),
        sign=-1 if margin < 0 else 1,
        margin=max(1, abs(margin)),
        choices=max(1, sorted(choices)[len(choices) * 9 // 10]),
        breadth=max(1, sum(m.offered for m in moves) / _SAMPLE_MOVES),
        length=_SAMPLE_MOVES / (1 + sum(m.is_over for m in moves)),
    )


def _random_moves(game: Game, random: Random) -> Iterator[_SampledMove]:
    search = game.search
    # A rule that fails here must not stop a match that may never meet the fault.
    with suppress(Exception):
        for _ in range(_SAMPLE_MOVES):
            state = search.settle(game.first_state, random)[0]
            scores = game.scores(state)
            while not state.is_over:
                seat, round, offered = state.turn, state.order.round, search.breadth(state)
                move, *others = islice(search.moves(state, seat, random), 2)
                state, draws = search.settle(search.play_unchecked(state, seat, move), random)
                before, scores = scores, game.scores(state)
                yield _SampledMove(
                    seat=seat,
                    offered=offered,
                    was_choice=bool(others),
                    drew=draws > 0,
                    ended_turn=not is_same_turn(state, seat, round),
                    is_over=state.is_over,
                    before=before,
                    after=scores,
                    winners=game.winners(state),
                )
