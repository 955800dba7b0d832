"""How good a position is for a seat, going by the scores."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit import Game, State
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
    """Gives a seat's lead in the positions that its turn can reach from one start.

    :param win: the points that winning is worth, on top of the lead.
    """

    def __init__(self, game: Game, start: State, seat: int, win: float) -> None:
        self._game = game
        self._seat = seat
        self._win = 0 if game.objective.is_for_points else win
        self._offset = 0.0  # what `quick_lead` leaves out
        if not survey(game).is_contested:
            self._offset = lead(game, start, seat) - quick_lead(game, start, seat)

    def __call__(self, state: State) -> float:
        game, seat = self._game, self._seat
        if state.is_over:
            return lead(game, state, seat) + self._win * game.payoffs(state)[seat]
        return quick_lead(game, state, seat) + self._offset
