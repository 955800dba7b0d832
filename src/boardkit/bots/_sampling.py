"""Choosing where a look-ahead would peek at sealed choices, or could never try every move."""

from __future__ import annotations

from itertools import islice
from operator import itemgetter
from random import Random

from boardkit import Move, RawMove, View
from boardkit.bots._common import is_lazy
from boardkit.bots._judge import rewards_at

_MIN_GAMES_PER_MOVE = 8
_HORIZON = 200  # the most moves in each game


def winning_extreme(view: View) -> Move | None:
    """The first or last of some lazy moves, if it wins at once.

    No sample of a million would find it, and "take them all" is the move that people notice.
    """
    game = view.game
    if not is_lazy(view) or game.search.has_secrets or game.objective.is_for_points:
        return None
    extremes: tuple[Move, ...] = view.legal_moves.extremes  # type: ignore[attr-defined]
    for move in extremes:
        after = game.apply(view.state, view.seat, move)
        if view.seat in (winners := game.winners(after)) and winners in game.teams(after):
            return move
    return None


def rank_by_playouts(view: View, random: Random, games: int) -> list[tuple[float, RawMove]]:
    """Some of a seat's moves with their average rewards, best first.

    The others' sealed choices are drawn at random. Play goes on past them, or a bid would seem
    to cost nothing.
    """
    game, seat = view.game, view.seat or 0
    offered = game.search.moves(game.redeal(view, random), seat, random)
    moves = list(islice(offered, max(2, games // _MIN_GAMES_PER_MOVE)))
    samples = max(1, games // len(moves))
    totals = [0.0] * len(moves)
    for _ in range(samples):
        # Every move meets the same guess and the same luck, so a few samples can part them.
        state, seed = game.redeal(view, random), random.getrandbits(64)
        for index, move in enumerate(moves):
            after = game.search.play_unchecked(state, seat, move)
            totals[index] += rewards_at(game, game.playout(seed, _HORIZON, after).state)[seat]
    averages = [(total / samples, move) for total, move in zip(totals, moves, strict=True)]
    return sorted(averages, key=itemgetter(0), reverse=True)
