"""Adding up how each team did."""

from __future__ import annotations

from collections import Counter

from boardkit._text import listing
from boardkit.simulation._figures import Standing
from boardkit.simulation._play import Outcome, parts_in_a_win
from boardkit.simulation._statistics import Sample


class TeamTally:
    """The games in which these seats ended as a team."""

    def __init__(self, seats: tuple[int, ...], players: int) -> None:
        self.name = f"seat{'s' * (len(seats) > 1)} {listing(seats, 'and')}"
        self.wins = Sample(scale=parts_in_a_win(players))
        self._seats = seats
        self._sole_wins = Sample()
        self._scores: Counter[int] = Counter()
        self._points: dict[str, int] = {}

    def add(self, game: Outcome) -> None:
        won = game.team_win(self._seats[0])
        self.wins.add(won)
        self._sole_wins.add(won == self.wins.scale)
        self._scores[sum(game.scores[seat] for seat in self._seats)] += 1
        for rule, points in game.points.items():
            self._points[rule] = self._points.get(rule, 0) + sum(points[s] for s in self._seats)

    def standing(self, anytime: bool) -> Standing:
        return Standing(
            name=self.name,
            win_rate=self.wins.rate(anytime=anytime),
            sole_win_rate=self._sole_wins.rate(anytime=anytime),
            mean_score=Sample(self._scores.items()).mean(anytime=anytime),
            scores=dict(sorted(self._scores.items())),
            points={rule: points / self.wins.count for rule, points in self._points.items()},
        )
