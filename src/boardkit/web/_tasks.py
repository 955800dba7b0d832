"""Work that goes on in the background."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from boardkit import BoardkitError
from boardkit.web._refusal import log

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        # A refusal is for whoever asked, and they may have gone.
        if not task.cancelled() and not isinstance(task.exception(), BoardkitError | None):
            log.error("The server failed.", exc_info=task.exception())

    async def stop(self) -> None:
        loop = asyncio.get_running_loop()
        while ours := [task for task in self._running if task.get_loop() is loop]:
            for task in ours:
                task.cancel()
            await asyncio.wait(ours)
