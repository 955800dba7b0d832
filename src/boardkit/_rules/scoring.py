"""Points, and the lines of a score sheet."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple


class Points(NamedTuple):
    """What a scoring rule yields for one thing that scores."""

    points: float
    """How many."""
    reason: str
    """Why, for a player."""
    squares: Iterable[str] = ()
    """The squares that earned them, on the seat's own board or else the first."""


class ScoreLine(NamedTuple):
    """One line of a score sheet."""

    seat: int
    """Who scores."""
    rule: str
    """The name of the scoring rule."""
    points: float
    """How many."""
    reason: str
    """Why, for a player."""
    squares: tuple[str, ...]
    """The names of the squares that earned them, if any."""

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON."""
        return {**self._asdict(), "reason": str(self.reason), "squares": list(self.squares)}
