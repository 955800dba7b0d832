"""How good a position is for a seat, going by the scores."""

from __future__ import annotations

from boardkit._rules.state import State
from boardkit.bots._survey import ahead, survey

WIN = 1e6  # what winning is worth to a bot that prefers it to any points


def lead(state: State, seat: int) -> float:
    """How far a seat is ahead of the others' average."""
    return survey(state.game).sign * ahead(state.game.scores(state), seat)


def standing(state: State, seat: int) -> float:
    """The lead, give or take whatever the seat's own turn can't change.

    Scoring costs more than moving, so other seats are scored only where a turn can affect them.
    """
    facts = survey(state.game)
    if facts.is_contested:
        return lead(state, seat)
    return facts.sign * state.game._scorer.score(state, seat)


class Judge:
    """Gives a seat's lead in the positions that its turn can reach from one start.

    :param win: the points that winning is worth, on top of the lead.
    """

    def __init__(self, start: State, seat: int, win: float) -> None:
        game = start.game
        self._seat = seat
        self._win = 0 if game.definition.stakes or game.players == 1 else win
        self._offset = 0 if survey(game).is_contested else lead(start, seat) - standing(start, seat)

    def __call__(self, state: State) -> float:
        seat = self._seat
        if state.is_over:
            return lead(state, seat) + self._win * state.game.payoffs(state)[seat]
        return standing(state, seat) + self._offset
