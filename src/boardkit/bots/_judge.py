"""How good a position is for a seat, going by the scores."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from boardkit import Game, State
from boardkit._hosting.estimates import expected_score
from boardkit.bots._survey import leads_over_average, survey

WIN = 1e6  # what winning is worth to a bot that prefers it to any points


def lead(game: Game, state: State, seat: int) -> float:
    """How far a seat's team is ahead of the others' average."""
    return survey(game).sign * leads_over_average(game, state, game.scores(state))[seat]


def quick_lead(game: Game, state: State, seat: int) -> float:
    """The seat's lead. Other seats are scored only if its turn can change their scores.

    So it may be off by a constant, which doesn't matter when comparing the moves of one turn.
    """
    facts = survey(game)
    if facts.is_contested:
        return lead(game, state, seat)
    return facts.sign * game.search.score(state, seat)


def rewards_at(game: Game, state: State) -> Sequence[float]:
    """What a simulation that stops here is worth to each seat: its payoff, and any running lead."""
    facts = survey(game)
    if not facts.keeps_score or (game.objective.is_for_points and state.is_over):
        return game.payoffs(state)
    leads = leads_over_average(game, state, game.scores(state))
    return [
        facts.sign * lead + facts.margin * payoff
        for lead, payoff in zip(leads, game.payoffs(state), strict=True)
    ]


class Judge:
    """Gives a seat's lead, up to a constant, in the positions that its turn can reach from a start.

    Until the game is over, that includes the points that the game's estimates expect.

    :param win: the points that winning is worth, on top of the lead.
    """

    def __init__(self, game: Game, start: State, seat: int, win: float) -> None:
        self._game = game
        self._start = start
        self._seat = seat
        self._win = 0 if game.objective.is_for_points else win
        self._facts = survey(game)
        self._score = expected_score(game) or game.search.score

    def __call__(self, state: State) -> float:
        game, seat, facts = self._game, self._seat, self._facts
        if state.is_over:
            return lead(game, state, seat) + self._win * game.payoffs(state)[seat] - self._offset
        if facts.is_contested:
            return self._lead(state)
        return facts.sign * self._score(state, seat)

    def _lead(self, state: State) -> float:
        scores = [self._score(state, seat) for seat in range(self._game.players)]
        return self._facts.sign * leads_over_average(self._game, state, scores)[self._seat]

    @cached_property
    def _offset(self) -> float:
        """What is left out of every value where the other seats' scores can't change."""
        return self._lead(self._start) - self(self._start)
