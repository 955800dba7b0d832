"""What a few random games show about a game, so that a bot needs no word from its author."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from boardkit._components.turns import put
from boardkit._play.referee import stuck
from boardkit._rules.state import State
from boardkit.bots._steps import is_same_turn, legal_steps, settle

if TYPE_CHECKING:
    from boardkit._play.game import Game

_MOVES = 600


class Survey(NamedTuple):
    has_luck: bool  # chance plays after the seats have begun
    keeps_score: bool  # scores change before the end
    is_contested: bool  # a seat's turn can change another's score before the end
    sign: int  # -1 if low scores win
    margin: float  # the winner's usual lead, at least 1
    choices: int  # the real choices in a long turn: nine turns in ten have no more
    breadth: float  # the moves on offer, on average, before any are checked
    length: float  # the moves in a game, on average


_surveys: WeakKeyDictionary[Game, Survey] = WeakKeyDictionary()


def survey(game: Game) -> Survey:
    """The same for a game whoever asks first, since it has a generator of its own."""
    if game not in _surveys:
        _surveys[game] = _watch(game, Random(0))
    return _surveys[game]


def _watch(game: Game, random: Random) -> Survey:
    has_luck = keeps_score = is_contested = False
    leads: list[float] = []
    choices = [0]
    offered, games = 0, 0
    state = None
    for _ in range(_MOVES):
        if state is None:
            state = settle(game.first_state, random)[0]
            scores = game.scores(state)
            games += 1
        if state.is_over:
            leads += [ahead(scores, seat) for seat in game.winners(state)]
            state = None
            continue
        seat, round = state.turn, state.order.round
        steps = list(islice(legal_steps(state, seat, random), 2))
        if not steps:
            raise stuck(state)
        offered += _offered(state, seat)
        state, draws = settle(game._referee.advance(state, seat, *steps[0]), random)
        has_luck |= draws > 0
        before, scores = scores, game.scores(state)
        if scores != before and not state.is_over:
            keeps_score = True
            is_contested |= put(scores, seat, 0) != put(before, seat, 0)
        choices[-1] += len(steps) > 1
        if not is_same_turn(state, seat, round):
            choices.append(0)
    margin = sum(leads) / len(leads) if leads and game.players > 1 else 1
    return Survey(
        has_luck,
        keeps_score,
        is_contested,
        sign=-1 if margin < 0 else 1,
        margin=max(1, abs(margin)),
        choices=max(1, sorted(choices)[len(choices) * 9 // 10]),
        breadth=max(1, offered / _MOVES),
        length=_MOVES / games,
    )


def _offered(state: State, seat: int) -> int:
    verbs = state.game._referee.phases[state.phase].verbs
    return sum(len(v.choices(state, seat)) for v in verbs if v.when is None or v.when(state))


def ahead(scores: Sequence[int], seat: int) -> float:
    """How far a seat's score is above the others' average."""
    return scores[seat] - (sum(scores) - scores[seat]) / max(1, len(scores) - 1)
