"""Who plays when."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

T = TypeVar("T")


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A tuple with one value replaced: the way to change one seat's part of a state."""
    changed = [*values]
    changed[index] = value
    return tuple(changed)


class TurnOrder(NamedTuple):
    """The seats round the table: who is still in, who has the first-player marker, the round.

    Clockwise means rising seat numbers. Start with ``TurnOrder.of(players)``.
    """

    players: int
    """How many seats there are, in or out."""
    seats: tuple[int, ...]
    """The seats still in, ascending. These may play a move that is open to anyone."""
    marker: int = 0
    """Who holds the first-player marker, and so starts the next round."""
    starter: int = 0
    """Who started this round."""
    round: int = 0
    """How many rounds have been started."""

    @classmethod
    def of(cls, players: int) -> TurnOrder:
        """Everyone in, and the marker with seat 0."""
        return cls(players, tuple(range(players)))

    def after(self, seat: int) -> int:
        """The next seat clockwise that is still in, or the same seat if there is no other."""
        seats = self.seats
        for other in seats:
            if other > seat:
                return other
        return seats[0] if seats else seat

    def others(self, seat: int) -> list[int]:
        """The other seats still in, clockwise from this one."""
        seats = self.seats
        if seat in seats:
            index = seats.index(seat)
            return [*seats[index + 1 :], *seats[:index]]
        return sorted(seats, key=lambda other: other < seat)

    def snake(self) -> list[int]:
        """The seats still in, clockwise from this round's starter and then back: 0, 1, 1, 0."""
        there = sorted(self.seats, key=lambda seat: seat < self.starter)
        return there + there[::-1]

    def without(self, seat: int) -> TurnOrder:
        """The order with a seat out of the game, for good."""
        return self._replace(seats=tuple(other for other in self.seats if other != seat))

    def give_marker(self, seat: int) -> TurnOrder:
        """The order with the marker moved. The round in progress keeps its order."""
        return TurnOrder(self.players, self.seats, seat, self.starter, self.round)

    def new_round(self) -> TurnOrder:
        """Start a round with the marker's holder, or the next seat in if the holder is out."""
        starter = self.marker if self.marker in self.seats else self.after(self.marker)
        return TurnOrder(self.players, self.seats, starter, starter, self.round + 1)

    def next_in_round(self, seat: int) -> int | None:
        """Who follows a seat in this round, or ``None`` if everyone has had their turn."""
        following = self.after(seat)
        later = (following - self.starter) % self.players > (seat - self.starter) % self.players
        return following if later else None
