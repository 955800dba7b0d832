"""The bot that searches."""

from __future__ import annotations

from math import inf
from random import Random
from time import monotonic

from boardkit._play.view import View
from boardkit._rules.notation import Move
from boardkit.bots._bot import Bot, setting
from boardkit.bots._judge import WIN
from boardkit.bots._races import worth_playing
from boardkit.bots._steps import move_of
from boardkit.bots._survey import survey
from boardkit.bots._tree import Tree

_SHORT, _LONG = 20, 1000  # the moves in a rollout
# With no budget given, a turn gets fewer simulations where each has more moves to list.
_LEAST, _A_TURN, _EFFORT = 30, 2000, 500_000
_SEEDING = 12  # steps of look-ahead for each simulation
_MOST = 1_000_000  # simulations for one move, which bounds the tree's memory


class MctsBot(Bot):
    """Searches with Monte Carlo simulations, in states re-dealt to agree with its view."""

    name = "mcts"

    def __init__(
        self, iterations: int = 0, seconds: float = 0.0, explore: float = 1.0, rollout: int = 0
    ) -> None:
        self.iterations = setting("mcts:iterations", iterations, 0, _MOST)
        self.seconds = setting("mcts:seconds", seconds, 0.0, 3600.0)
        self.explore = setting("mcts:explore", explore, 0.0, 100.0)
        self.rollout = setting("mcts:rollout", rollout, 0, 1_000_000)
        self.repeatable = not seconds

    def choose(self, view: View, random: Random) -> Move | None:
        start, game = monotonic(), view.game
        if view.seat == view.turn and len(view.legal_moves) == 1:
            return view.legal_moves[0]
        steps = None
        if game.is_race:
            steps = worth_playing(game.redeal(view, random), view.seat or 0, random, WIN)
            if len(steps) == 1:
                return move_of(view, steps[0]) if steps[0] else None
        facts = survey(game)
        # Where luck would drown a long rollout, a short one judged by the scores says more.
        is_noisy = facts.keeps_score and (facts.has_luck or game._secrets or game.is_race)
        rollout = self.rollout or (_SHORT if is_noisy else _LONG)
        effort = facts.breadth * min(rollout, facts.length)
        usual = max(_LEAST, min(_A_TURN, int(_EFFORT / effort)) // facts.choices)
        iterations = self.iterations or (_MOST if self.seconds else usual)
        deadline = start + self.seconds / facts.choices if self.seconds else inf
        seeding = min(iterations, usual) * _SEEDING
        tree = Tree(view, random, steps, self.explore, rollout, seeding)
        for _ in range(iterations):
            tree.simulate()
            if tree.is_solved or monotonic() > deadline:
                break
        step = tree.best()
        return move_of(view, step) if step else None
