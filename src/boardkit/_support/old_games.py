"""Lets a stored game replay, although its rules do something that is now refused.

Releases up to 1.1 let rules make some mistakes that give a wrong result, such as reading the top
of a deck that has no order. New play refuses those. A game that was stored then must still open
as it was played, so its steps are replayed inside :func:`replaying`.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from boardkit._support.errors import BoardkitError

_is_replaying = ContextVar("is_replaying", default=False)


@contextlib.contextmanager
def replaying(is_old: bool = True) -> Iterator[None]:
    """Within this, :func:`refuse_in_new_play` raises nothing if the game is old."""
    token = _is_replaying.set(is_old or _is_replaying.get())
    try:
        yield
    finally:
        _is_replaying.reset(token)


def lenient(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, always run as in an old game."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        with replaying():
            result = function(*arguments, **keywords)
            return tuple(result) if isinstance(result, Iterator) else result

    return call


def is_new_play() -> bool:
    return not _is_replaying.get()


def refuse_in_new_play(error: BoardkitError) -> None:
    if is_new_play():
        raise error
