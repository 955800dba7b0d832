"""The thread that writes. Moves that arrive during one commit share the next."""

from __future__ import annotations

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from boardkit.web._refusal import log
from boardkit.web._storage import queries
from boardkit.web._storage.database import LOCK_SECONDS, Database, StorageError
from boardkit.web._storage.schema import (
    Commit,
)

CHORE_SECONDS = 0.5
_BATCH = 80  # so that a commit holds its locks only briefly

Done = Callable[[Any, Exception | None], None]
"""Called in the writer's thread, with a result or an error."""


class _Job(NamedTuple):
    work: Commit | Callable[[], Any]
    done: Done
    queued: float


class Writer:
    def __init__(self, database: Database, chore: Callable[[], None]) -> None:
        """:param chore: called in the thread every CHORE_SECONDS."""
        self._database, self._chore = database, chore
        self._inbox: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._starting = threading.RLock()
        self._outage: StorageError | None = None
        self._outage_at = 0.0
        self.wrote_at = 0.0
        self.after_each_write: Callable[[], None] | None = None

    def submit(self, work: Commit | Callable[[], Any], done: Done) -> None:
        self._inbox.put(_Job(work, done, time.monotonic()))
        self.start()

    def start(self) -> None:
        if self._thread is None:
            with self._starting:
                if self._thread is None:
                    self._thread = threading.Thread(None, self._run, "boardkit-store", daemon=True)
                    self._thread.start()

    def close(self) -> None:
        """Finish what is waiting, and then close the database."""
        if self._thread is None:
            self._database.close()
            return
        self._inbox.put(None)
        if self._thread is not threading.current_thread():  # the garbage collector may call this
            self._thread.join(5)

    def _run(self) -> None:
        waiting: deque[_Job] = deque()
        chore_at, is_open = time.monotonic() + CHORE_SECONDS, True
        while is_open or waiting:
            try:
                while not waiting or not self._inbox.empty():
                    job = self._inbox.get(timeout=max(0, chore_at - time.monotonic()))
                    if job is None:
                        is_open = False
                        break
                    waiting.append(job)
            except queue.Empty:
                pass
            job = None  # or it would keep its caller alive while this thread waits
            if waiting:
                self._do(_next_batch(waiting))
            if time.monotonic() >= chore_at:
                self._chore()
                chore_at = time.monotonic() + CHORE_SECONDS
        self._database.close()
        self._thread = None

    def _do(self, batch: list[_Job]) -> None:
        if self._outage and self._outage_at - batch[-1].queued > LOCK_SECONDS / 2:
            # These have sat through one failure. If each waited for its own, the last would
            # hear only after minutes.
            for job in batch:
                job.done(None, self._outage)
            return
        result, failure = None, None
        try:
            result = self._write(batch)
        except Exception as error:
            is_outage = isinstance(error, StorageError) and error.is_outage
            if len(batch) > 1 and not is_outage:
                for job in batch:  # retry singly, so that only the bad or late write fails
                    self._do([job])
                return
            if isinstance(error, StorageError):
                log.error("The database failed: %s", error)
                if is_outage:
                    self._outage, self._outage_at = error, time.monotonic()
            failure = error
        else:
            self.wrote_at = time.monotonic()
            if self.after_each_write:
                self.after_each_write()
        for job in batch:
            job.done(result, failure)

    def _write(self, batch: list[_Job]) -> Any:
        if callable(work := batch[0].work):
            return work()
        return self._database.write(queries.commit, self._database, [job.work for job in batch])


def _next_batch(waiting: deque[_Job]) -> list[_Job]:
    """The leading changes, while they are to different tables. Other work goes alone."""
    batch: dict[str, _Job] = {}
    while waiting and len(batch) < _BATCH:
        work = waiting[0].work
        if not isinstance(work, Commit) or work.table in batch:
            break
        batch[work.table] = waiting.popleft()
    return list(batch.values()) or [waiting.popleft()]
