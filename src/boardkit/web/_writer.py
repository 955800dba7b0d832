"""Commits moves off the event loop. Those that arrive during one commit share the next."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from boardkit.web._store import Store, Write

T = TypeVar("T")

_BATCH = 100  # an old SQLite takes at most 999 values in a statement


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "boardkit-store")
        self._waiting: deque[tuple[Write, Future[None]]] = deque()

    async def commit(self, write: Write) -> None:
        """Returns once the move is on disk."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # so that it can't be cancelled
        self._waiting.append((write, done))
        self._thread.submit(self._flush)
        await asyncio.wrap_future(done)

    async def after_writes(self, work: Callable[[], T]) -> T:
        """Run something once the moves that are waiting have been written, or have failed."""
        return await asyncio.wrap_future(self._thread.submit(work))

    def _flush(self) -> None:
        if count := min(_BATCH, len(self._waiting)):
            self._write([self._waiting.popleft() for _ in range(count)])

    def _write(self, batch: list[tuple[Write, Future[None]]]) -> None:
        try:
            self._store.add_moves([write for write, _ in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
                return
            for one in batch:  # retry singly, so that only the bad write fails
                self._write([one])
        else:
            for _, done in batch:
                done.set_result(None)
