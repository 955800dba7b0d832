"""Workers on a Dask cluster."""

from __future__ import annotations

import contextlib
import pickle
import time
import uuid
from asyncio import CancelledError
from collections.abc import Sequence
from typing import Any

from boardkit import __version__
from boardkit._support.errors import SetupError, needs
from boardkit._support.text import printable, quote
from boardkit.simulation._batches import Batch, packed, play_batch
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan

with needs("dask"):
    import distributed

_CONNECT_SECONDS = 3
_NO_WORKER_SECONDS = 60
_dask: Any = distributed  # only partly typed


class _BatchOnUnpickling:
    """Plays a batch as it is unpickled, so that the scheduler needn't have boardkit installed."""

    def __init__(self, parcel: bytes, which: int, indices: range) -> None:
        self._arguments = parcel, which, indices, __version__

    def __reduce__(self) -> tuple[Any, ...]:
        return play_batch, self._arguments


class Cluster:
    batch_seconds = 0.5
    batch_games = 5000
    # An adaptive cluster grows only while each worker has more than five seconds of work waiting.
    queue_seconds = 15.0

    def __init__(self, plans: Sequence[Plan], scheduler: Any) -> None:
        if not isinstance(scheduler, str | distributed.Client) or not scheduler:
            raise SetupError(
                f"{quote(scheduler)} is not a Dask scheduler's address, such as tcp://host:8786."
            )
        self._parcels = [packed(plan, checks_code=True) for plan in plans]
        self._scheduler = scheduler
        self._client: Any = None
        self._futures: list[Any] = []
        self._priority = 0
        self.count = 1
        self._last_counted = self._last_had_workers = time.monotonic()

    def start(self) -> None:
        self._client = self._scheduler if not isinstance(self._scheduler, str) else self._connect()
        self._count_threads()

    def _connect(self) -> Any:
        # In two steps, to close a client that fails. Left open, it would hold up Python's exit.
        client = _dask.Client.__new__(_dask.Client)
        try:
            client.__init__(self._scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            with contextlib.suppress(Exception):
                client.close()
            raise SetupError(
                printable(
                    f"Can't reach a Dask scheduler at {quote(self._scheduler)}: {error}. Check "
                    "that it is running, and write its address as tcp://host:8786."
                )
            ) from None
        return client

    def close(self) -> None:
        for future in self._futures:
            future.release()
        if self._client is not None and self._client is not self._scheduler:
            self._client.close()

    def submit(self, which: int, indices: range) -> None:
        # Each task holds all that it needs, so Dask can give a lost one to another worker.
        call = pickle.dumps(_BatchOnUnpickling(self._parcels[which], which, indices))
        key = f"boardkit-{uuid.uuid4().hex}"
        self._priority -= 1  # the oldest first, since games are counted in order
        try:
            future = self._client.submit(pickle.loads, call, key=key, priority=self._priority)
        except Exception as error:
            raise _lost(error) from None
        self._futures.append(future)

    def collect(self, seconds: float) -> list[Batch]:
        start = time.monotonic()
        if start - self._last_counted > 1:
            self._count_threads()
        while not (done := [future for future in self._futures if future.done()]):
            if time.monotonic() - start >= seconds:
                return []
            time.sleep(0.005)
        del done[2 * self.count :]  # the oldest few, to bound our memory
        try:
            batches: list[Batch] = self._client.gather(done)
        except (Exception, CancelledError) as error:
            raise _lost(error) from None
        for future in done:
            self._futures.remove(future)
        return batches

    def _count_threads(self) -> None:
        """Workers may come and go."""
        try:
            threads = sum(self._client.nthreads().values())
        except Exception as error:
            raise _lost(error) from None
        self.count = max(threads, 1)
        self._last_counted = time.monotonic()
        if threads:
            self._last_had_workers = self._last_counted
        elif self._last_counted - self._last_had_workers > _NO_WORKER_SECONDS:
            raise SimulationError(
                f"The Dask scheduler has had no workers for {_NO_WORKER_SECONDS} seconds. "
                "Start some with `dask worker ADDRESS`."
            )


def _lost(error: BaseException) -> SimulationError:
    if isinstance(error, ImportError):
        message = f"A Dask worker can't import boardkit: {error}. Install it on every worker."
    elif isinstance(error, distributed.KilledWorker):
        message = (
            "Every Dask worker that was given one batch of games died. A bot or a rule may be "
            "crashing Python, or running out of memory: see the workers' logs."
        )
    else:
        message = (
            f"The Dask cluster was lost, or failed: {type(error).__name__}: {error}. "
            "Check that its scheduler is running, and see the workers' logs."
        )
    return SimulationError(printable(" ".join(message.split())))
