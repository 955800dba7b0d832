"""Carries news from the store's threads to the server, in its event loop."""

from __future__ import annotations

import asyncio
import contextlib
import weakref
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Protocol

from boardkit.web._refusal import Refusal, log
from boardkit.web._storage.values import Notice

_RETRY_SECONDS = 1.0


class Listener(Protocol):
    """What the store asks and tells the server."""

    def held(self) -> Mapping[str, int]:
        """The version of each table that is in memory."""

    def changed(self, id: str, version: int) -> None:
        """A table has reached a version, other than by a commit that returned here."""

    def deleted(self, id: str) -> None: ...

    def presence_changed(self, id: str) -> None: ...

    def adopt(self, id: str) -> None:
        """This process must now run the table's bots and clocks."""


class Relay:
    """Any thread may give it news. Without a live loop, the news waits for the next one."""

    def __init__(self, catch_up: Callable[[Mapping[str, int]], Awaitable[None]]) -> None:
        """:param catch_up: compares the versions that the server holds with the database's."""
        self._catch_up = catch_up
        self._listener: Callable[[], Listener | None] = lambda: None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news: deque[tuple[str, tuple[object, ...]]] = deque()  # a method and its arguments
        self._is_behind = False
        self._catching_up: asyncio.Task[None] | None = None

    def attach(self, listener: Listener) -> None:
        # Starlette's test client gives each request a loop of its own.
        if self._loop is None or self._loop.is_closed():
            self._listener, self._loop = weakref.ref(listener), asyncio.get_running_loop()
            self._catching_up = None
            self._wake()

    def detach(self) -> None:
        if self._catching_up and self._loop is asyncio.get_running_loop():
            self._catching_up.cancel()
        self._listener, self._loop = lambda: None, None
        self._news.clear()

    def tables_changed(self, notices: Iterable[Notice]) -> None:
        for id, version in notices:
            self._news.append(("deleted", (id,)) if version is None else ("changed", (id, version)))
        self._wake()

    def presence_changed(self, ids: Iterable[str]) -> None:
        self._news.extend([("presence_changed", (id,)) for id in ids])
        self._wake()

    def adopted(self, ids: Iterable[str]) -> None:
        self._news.extend([("adopt", (id,)) for id in ids])
        self._wake()

    def may_have_missed_some(self) -> None:
        self._is_behind = True
        self._wake()

    def _wake(self) -> None:
        if (loop := self._loop) and (self._news or self._is_behind):
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        if (listener := self._listener()) is None:
            return
        while self._news:
            method, arguments = self._news.popleft()
            try:
                getattr(listener, method)(*arguments)
            except Exception:
                log.exception("The server failed on news of table %s.", arguments[0])
        if self._is_behind and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = asyncio.create_task(self._catch_up_until_level(listener))

    async def _catch_up_until_level(self, listener: Listener) -> None:
        while self._is_behind:
            self._is_behind = False
            try:
                await self._catch_up(dict(listener.held()))
            except Refusal:
                self._is_behind = True
                await asyncio.sleep(_RETRY_SECONDS)
            except asyncio.CancelledError:
                self._is_behind = True
                raise
