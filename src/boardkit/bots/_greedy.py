"""The bot that plays for points now."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from boardkit._match.view import View
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit.bots._bot import Bot, has_choice, setting
from boardkit.bots._judge import WIN
from boardkit.bots._lookahead import Lookahead
from boardkit.bots._races import worth_playing
from boardkit.bots._steps import Step, legal_steps, move_of

_DEALS = 16  # the guesses at what is hidden
_FINALISTS = 8  # the moves that are tried in every guess
_SPARE = 1000  # so that a winning move is not missed among hundreds


class GreedyBot(Bot):
    """Plays for the best lead at the end of its own turn."""

    name = "greedy"

    def __init__(self, steps: int = 120) -> None:
        self.steps = setting("greedy:steps", steps, 20, 1_000_000)

    def _win(self, view: View) -> float:
        return WIN

    def choose(self, view: View, random: Random) -> Move | None:
        if view.seat is None or not has_choice(view):
            return next(iter(view.legal_moves), None)
        state = view.game.redeal(view, random)
        if not view.game.is_race:
            return self._best(view, state, legal_steps(state, view.seat, random), random)
        worthwhile = worth_playing(state, view.seat, random, self._win(view))
        if None in worthwhile:
            return None
        steps = [step for step in worthwhile if step]
        return self._best(view, state, steps, random) if steps[1:] else move_of(view, steps[0])

    def _best(self, view: View, state: State, steps: Iterable[Step], random: Random) -> Move:
        game, seat = view.game, view.seat or 0
        ranked = Lookahead(state, seat, random, self._win(view)).rank(
            state, steps, self.steps, _SPARE
        )
        totals = [value for value, _ in ranked[:_FINALISTS]]
        for _ in range(_DEALS - 1 if game._secrets else 0):
            state = game.redeal(view, random)
            lookahead = Lookahead(state, seat, random, self._win(view))
            for index, (_, step) in enumerate(ranked[:_FINALISTS]):
                after = game._referee.advance(state, seat, *step)
                totals[index] += lookahead.value(after, self.steps // len(totals))
        return move_of(view, ranked[totals.index(max(totals))][1])
