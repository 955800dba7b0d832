"""The bot that searches."""

from __future__ import annotations

from math import inf
from random import Random
from time import monotonic

from boardkit import Move, View
from boardkit._plugins.bot import Bot
from boardkit.bots._common import has_choice, is_lazy, setting
from boardkit.bots._judge import WIN
from boardkit.bots._races import worth_playing
from boardkit.bots._sampling import winning_extreme
from boardkit.bots._survey import Survey, survey

_MAX_ITERATIONS = 1_000_000  # simulations for one move, which bounds the tree's memory
# The moves in a rollout. In a game with much luck, a long one is mostly noise.
_SHORT_ROLLOUT, _LONG_ROLLOUT = 16, 1000
_LAZY_BREADTH = 20  # lazy moves are never listed, so a million cost about what this many do


class MctsBot(Bot):
    """Searches with Monte Carlo simulations, in states re-dealt to agree with its view."""

    name = "mcts"

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        explore: float = 1.0,
        rollout: int | None = None,
    ) -> None:
        self.iterations = self.seconds = self.rollout = None
        if iterations is not None:
            self.iterations = setting("mcts:iterations", iterations, 1, _MAX_ITERATIONS)
        if seconds is not None:
            self.seconds = setting("mcts:seconds", seconds, 0.001, 3600.0)
        if rollout is not None:
            self.rollout = setting("mcts:rollout", rollout, 1, 1_000_000)
        self.explore = setting("mcts:explore", explore, 0.0, 100.0)
        self.repeatable = seconds is None

    def choose(self, view: View, random: Random) -> Move | None:
        if view.seat is None or not has_choice(view):
            return next(iter(view.legal_moves), None)
        if win := winning_extreme(view):
            return win
        game, moves = view.game, None
        if game.is_race and not view.question:
            moves = worth_playing(game, game.redeal(view, random), view.seat, random, WIN)
            if len(moves) == 1:
                return game.search.notation(view.seat, moves[0]) if moves[0] else None
        facts = survey(game)
        if is_lazy(view):
            facts = facts._replace(breadth=min(facts.breadth, _LAZY_BREADTH))
        is_short = facts.is_noisy and not view.waiting  # what a bid costs shows only later
        rollout = self.rollout or (_SHORT_ROLLOUT if is_short else _LONG_ROLLOUT)
        iterations = self.iterations or (
            _MAX_ITERATIONS if self.seconds else _default_iterations(facts, rollout)
        )
        seconds = self.seconds / facts.choices if self.seconds else inf
        deadline = monotonic() + seconds
        # Enough look-ahead to try every placement of a tile, if the budget can afford that.
        lookahead_steps = int(max(120, min(1500, 24 * iterations, 6000 * seconds)))
        from boardkit.bots._tree import SearchTree  # every program loads the bots, but few search

        tree = SearchTree(view, random, moves, self.explore, rollout, lookahead_steps)
        for _ in range(iterations):
            tree.simulate()
            if tree.is_solved or monotonic() > deadline:
                break
        move = tree.best()
        return game.search.notation(view.seat, move) if move else None


def _default_iterations(facts: Survey, rollout: int) -> int:
    """The simulations for a move when no budget is given: fewer where each has more to list."""
    effort = facts.breadth * min(rollout, facts.length) * (8 if facts.is_noisy else 1)
    return max(30, min(2000, int(500_000 / effort)) // facts.choices)
