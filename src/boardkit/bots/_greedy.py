"""The bot that plays for points now."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from boardkit import Game, Move, RawMove, State, View
from boardkit._public.bot import Bot
from boardkit.bots._common import has_choice, setting
from boardkit.bots._hints import expected_score
from boardkit.bots._lookahead import (
    WIN,
    Lookahead,
    rank_by_playouts,
    winning_extreme,
    worth_playing,
)

_STEPS = 120
_STEPS_WITH_ESTIMATE = 32  # which shows at once what a longer search would find
_REDEALS = 16  # the guesses at what is hidden
_FINALISTS = 8  # the moves that are tried in every guess
_EXTRA_STEPS = 1000  # so that a winning move is not missed among hundreds
_PLAYOUTS_PER_STEP = 2  # for a sealed move


class GreedyBot(Bot):
    """Plays for the best lead at the end of its own turn."""

    name = "greedy"

    def __init__(self, steps: int | None = None) -> None:
        self.steps = None if steps is None else setting("greedy:steps", steps, 20, 1_000_000)

    def _steps(self, game: Game) -> int:
        return self.steps or (_STEPS_WITH_ESTIMATE if expected_score(game) else _STEPS)

    def _win_value(self, view: View) -> float:
        return WIN

    def choose(self, view: View, random: Random) -> Move | None:
        if view.seat is None or not has_choice(view):
            return next(iter(view.legal_moves), None)
        if win := winning_extreme(view):
            return win
        game, seat = view.game, view.seat
        if view.waiting:
            _, best = rank_by_playouts(view, random, _PLAYOUTS_PER_STEP * self._steps(game))[0]
            return game.search.notation(seat, best)
        state = game.redeal(view, random)
        if not game.is_race:
            best = self._best(view, state, game.search.moves(state, seat, random), random)
            return game.search.notation(seat, best)
        worthwhile = worth_playing(game, state, seat, random, self._win_value(view))
        if None in worthwhile:
            return None
        moves = [move for move in worthwhile if move]
        best = self._best(view, state, moves, random) if len(moves) > 1 else moves[0]
        return game.search.notation(seat, best)

    def _best(self, view: View, state: State, moves: Iterable[RawMove], random: Random) -> RawMove:
        game, seat, win = view.game, view.seat or 0, self._win_value(view)
        steps = self._steps(game)
        ranked = Lookahead(game, state, seat, random, win).rank(state, moves, steps, _EXTRA_STEPS)
        totals = [value for value, _ in ranked[:_FINALISTS]]
        for _ in range(_REDEALS - 1 if game.search.has_secrets else 0):
            state = game.redeal(view, random)
            lookahead = Lookahead(game, state, seat, random, win)
            for index, (_, move) in enumerate(ranked[:_FINALISTS]):
                after = game.search.play_unchecked(state, seat, move)
                totals[index] += lookahead.value(after, steps // len(totals))
        return ranked[totals.index(max(totals))][1]
