"""Counting how often a game has been in the same position."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

from boardkit._rules.state import AnyState
from boardkit._support.errors import RuleError

HISTORY = "_boardkit_history"
IS_COUNTED = "_boardkit_is_counted"  # whether the history has the state's own position yet

_RATIO = 16  # between the sizes of one level and the next


class History:
    """How often each position has come up. It never changes, so states can share it.

    Copying one table for every move would make a long game slow. So the latest counts are kept in
    a small table, which is merged into a larger one only now and then.
    """

    __slots__ = ("_levels", "_size", "latest")

    def __init__(
        self, levels: tuple[dict[Hashable, int], ...] = (), size: int = 0, latest: Hashable = None
    ) -> None:
        self.latest = latest
        self._levels = levels  # the newest first
        self._size = size

    def count(self, position: Hashable) -> int:
        for level in self._levels:
            if count := level.get(position):
                return count
        return 0

    def plus(self, position: Hashable) -> History:
        newest, older = {position: self.count(position) + 1}, self._levels
        while older and len(older[0]) <= _RATIO * len(newest):
            newest, older = older[0] | newest, older[1:]
        return History((newest, *older), self._size + 1, position)

    def _merged(self) -> dict[Hashable, int]:
        return {key: count for level in reversed(self._levels) for key, count in level.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and (
            self._levels == other._levels or self._merged() == other._merged()
        )

    def __hash__(self) -> int:
        return self._size

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self._levels, self._size, self.latest)

    def __repr__(self) -> str:
        return f"<{self._size} positions>"


def times_seen(s: AnyState) -> int:
    """How often the game has been in this position, counting now. It needs a ``@game.position``."""
    history: History | None = getattr(s, HISTORY, None)
    if history is None:
        raise RuleError("times_seen(s) needs a @game.position, which says when two are the same.")
    position = position_of(s)
    is_counted = getattr(s, IS_COUNTED) and position == history.latest  # an effect may be under way
    return history.count(position) + (0 if is_counted else 1)


def position_of(s: AnyState) -> Hashable:
    position: Hashable = s.game.rules["position"].function(s)
    return position


def refusing_secrets(position: Callable[..., Any], known: Callable[..., Any]) -> Callable[..., Any]:
    """Views hold the history, so a position must be the same to a spectator."""

    @wraps(position)
    def public_position(s: Any) -> Any:
        if (found := position(s)) != position(known(s, None)):
            raise RuleError(
                "The rule position gives something secret, and every seat can read the earlier "
                "positions. Give only what a spectator sees, such as the sizes of the hands."
            )
        return found

    return public_position


def leaving_position(effect: Callable[..., Any]) -> Callable[..., None]:
    """The effect of a seat's move, after which there is a new position to count."""

    def leave_and_play(s: Any, *values: Any) -> None:
        effect(s, *values)
        setattr(s, IS_COUNTED, False)

    return leave_and_play


def count_position(s: Any) -> None:
    if not getattr(s, IS_COUNTED):
        setattr(s, HISTORY, getattr(s, HISTORY).plus(position_of(s)))
        setattr(s, IS_COUNTED, True)
