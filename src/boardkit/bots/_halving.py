"""Choosing a move among secrets, by sequential halving.

Hidden cards scatter a tree's simulations over positions that never come up twice, so it learns
little below its root. Here all of them go to the first move. In each round every candidate meets
the same re-deals and the same luck, and then the worse half drop out.
"""

from __future__ import annotations

from itertools import islice
from math import ceil, log2
from random import Random
from time import monotonic

from boardkit import RawMove, View
from boardkit.bots._lookahead import rewards_at
from boardkit.bots._survey import Survey, leads_over_average, survey

_SHORTEST, _LONGEST = 12, 200  # moves in a game
_ENDGAME = 8  # moves
_MOST_CANDIDATES = 256
_FEWEST_CANDIDATES = 4
_PLAYOUTS_PER_CANDIDATE = 4


def suits_halving(view: View, facts: Survey) -> bool:
    """A tree does better where it can hold the whole game, or must plan a turn of several moves."""
    game = view.game
    has_short_turns = facts.choices <= 2 and not game.is_race
    return game.search.has_secrets and has_short_turns and _SHORTEST < facts.length < _LONGEST


def best_by_halving(
    view: View, random: Random, playouts: int, deadline: float, horizon: int
) -> RawMove:
    """:param horizon: the most moves in a playout."""
    game, search, seat = view.game, view.game.search, view.seat or 0
    offered = search.moves(game.redeal(view, random), seat, random)
    moves = list(islice(offered, _MOST_CANDIDATES))
    totals, facts = [0.0] * len(moves), survey(game)
    # Who wins a long random game is mostly luck. Where there is a lead, that says more.
    is_early = game.playout(0, _ENDGAME, search.without_memory(game.redeal(view, random))).cut_off
    by_lead = is_early and facts.keeps_score and not game.objective.is_cooperative

    def play_out(candidates: list[int], stop_at: float) -> list[int]:
        """Try each in one re-deal. Gives those that there was time for."""
        state, seed = search.without_memory(game.redeal(view, random)), random.getrandbits(64)
        for count, index in enumerate(candidates):
            if count >= _FEWEST_CANDIDATES and monotonic() > stop_at:
                return candidates[:count]
            after = search.play_unchecked(state, seat, moves[index])
            scores, _, _, end = game.playout(seed, horizon, after)
            if by_lead:
                totals[index] += facts.sign * leads_over_average(game, end, scores)[seat]
            else:
                totals[index] += rewards_at(game, end)[seat]
        return candidates

    # With too many moves for the budget, only a sample of them gets a first playout.
    most = max(_FEWEST_CANDIDATES, playouts // _PLAYOUTS_PER_CANDIDATE)
    left = play_out([*range(len(moves))][:most], _share_of_time(deadline, 2))
    playouts -= len(left)
    while len(left) > 1:
        rounds = ceil(log2(len(left)))
        stop_at = _share_of_time(deadline, rounds)
        for _ in range(playouts // rounds // len(left)):
            if monotonic() > stop_at:
                break
            playouts -= len(play_out(left, float("inf")))
        left.sort(key=totals.__getitem__, reverse=True)
        del left[ceil(len(left) / 2) :]
    return moves[left[0]]


def _share_of_time(deadline: float, parts: int) -> float:
    now = monotonic()
    return now + (deadline - now) / parts
