"""What an app that mounts the tables can plug in: its logins, and news of finished games."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import attrs
from fastapi import Request
from starlette.concurrency import run_in_threadpool

from boardkit import Match, SetupError
from boardkit._support.message import Message
from boardkit._support.text import quote
from boardkit.web._refusal import Refusal, log


@attrs.frozen
class Visitor:
    """Someone whom your app knows. Its ``identify`` hook returns one."""

    id: str = attrs.field(converter=str)
    """Your own key for them, which never changes. No client is told it."""
    name: str = attrs.field(converter=str)
    """What the other players see."""


@attrs.frozen
class FinishedTable:
    """What the ``on_end`` hook is told."""

    id: str
    """The table's id."""
    match: Match
    """The match, with its result and every secret. It is not over if it was cut off."""
    names: tuple[str, ...]
    """Each seat's name."""
    visitors: tuple[str | None, ...]
    """Each seat's :attr:`Visitor.id`, or ``None`` for a bot or a guest at someone's screen."""


Identify: TypeAlias = Callable[[Request], Visitor | Awaitable[Visitor | None] | None]
OnEnd: TypeAlias = Callable[[FinishedTable], object]


class Hooks:
    def __init__(self, identify: Identify | None = None, on_end: OnEnd | None = None) -> None:
        for name, hook in ("identify", identify), ("on_end", on_end):
            if hook is not None and not callable(hook):
                raise SetupError(f"{name} must be a function, not {quote(hook)}.")
        self._identify, self._on_end = identify, on_end

    async def visitor(self, request: Request) -> Visitor | None:
        found = await _call(self._identify, request) if self._identify else None
        if not isinstance(found, Visitor | None):
            raise TypeError(
                f"identify must return a Visitor(id, name) or None, not {quote(found)}."
            )
        return found

    async def player(self, request: Request) -> Visitor | None:
        """Whoever is about to take a seat. Where an app has logins, they must have signed in."""
        visitor = await self.visitor(request)
        if self._identify and visitor is None:
            raise Refusal("not-signed-in", Message("Sign in to this site first, to take a seat."))
        return visitor

    @property
    def hears_of_ends(self) -> bool:
        return self._on_end is not None

    async def tell_of_end(self, table: FinishedTable) -> None:
        try:
            if self._on_end:
                await _call(self._on_end, table)
        except Exception:  # the game has ended all the same
            log.exception("The hook on_end failed for table %s.", table.id)


async def _call(hook: Callable[[Any], object], argument: object) -> object:
    """A plain function runs in a thread, so it may block. A coroutine runs in the loop."""
    result = await run_in_threadpool(hook, argument)
    return await result if inspect.isawaitable(result) else result
