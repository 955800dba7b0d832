"""The store as the event loop sees it."""

from __future__ import annotations

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from boardkit._support.message import Message
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal, log
from boardkit.web._storage import queries
from boardkit.web._storage.attendance import BEAT_SECONDS, Attendance, Listener, Outages, Relay
from boardkit.web._storage.database import StorageError
from boardkit.web._storage.opening import open_database
from boardkit.web._storage.schema import (
    Commit,
    NewTable,
    Notice,
    Status,
    Steps,
    StoredSeat,
    StoredTable,
    TableSummary,
)
from boardkit.web._storage.sigterm import call_on_sigterm
from boardkit.web._storage.sqlite import Sqlite
from boardkit.web._storage.writer import Writer

if TYPE_CHECKING:
    from boardkit.web._storage.peers import Peers

# The store

T = TypeVar("T")

ANSWER_SECONDS = 10.0  # for a database that neither answers nor fails
_READERS = 3
_QUIET_SECONDS = 1.0  # after this long with no write, a SQLite file is made whole


class Store:
    """Whichever process last changed a table drives it: it runs the table's bots and clocks.

    If the database is locked or down, each coroutine raises the refusal ``storage``.
    """

    def __init__(self, database: str | os.PathLike[str]) -> None:
        self._database = open_database(database)
        self.name, self.is_shared = self._database.name, self._database.is_shared
        self._writer = Writer(self._database, self._tend_file)
        self._readers = ThreadPoolExecutor(_READERS, "boardkit-reader")
        self._relay = Relay(self._catch_up)
        self._peers: Peers | None = None
        self._attendance = Attendance(self._database, self._relay)
        self.outages = Outages()
        self.has_company = True  # whether other processes may be serving the same tables
        self._is_started = self._must_adopt_all = False
        self._checkpointed_at = 0.0
        with contextlib.suppress(StorageError):
            self._attendance.allow_time_to_return()
        if not self._database.is_in_memory:
            self._database.close()  # so that it survives a fork

    # Starting and stopping

    def start(self, listener: Listener) -> None:
        """Begin telling a listener what happens, in the running loop. It is held weakly."""
        self._relay.attach(listener)
        if self._is_started:
            return
        self._is_started = self._must_adopt_all = True
        self.outages.note()
        if isinstance(self._database, Sqlite):
            call_on_sigterm(self._keep_file_whole)
            self._writer.submit(self._tend_file, lambda result, error: None)
            self._relay.may_have_missed_some()
        else:
            from boardkit.web._storage.peers import Peers
            from boardkit.web._storage.postgres import Postgres

            assert isinstance(self._database, Postgres)
            self._peers = Peers(self._database, self._relay, self._attendance, self.outages)

    async def stop(self) -> None:
        """Finish writing, and give up this process's tables. It can be started again."""
        was_started, self._is_started = self._is_started, False
        self._relay.detach()
        peers, self._peers = self._peers, None

        def leave() -> None:
            if peers:
                peers.stop()
            elif was_started:
                with contextlib.suppress(StorageError):
                    self._attendance.leave()
            self._writer.after_each_write = None
            self._checkpoint(and_empty=True)
            self._database.take_new_name()
            if not self._database.is_in_memory:
                self._database.close()

        with contextlib.suppress(Refusal):
            await self._in_writer(lambda: None)  # in an outage, what waits in line is refused
        with contextlib.suppress(Refusal):
            await self._in_writer(leave)

    def close(self) -> None:
        if self._peers:
            self._peers.stop()
        self._readers.shutdown(wait=False)
        self._writer.close()

    # Reading

    async def table(self, id: str, since: int = 0) -> StoredTable | None:
        """A table, with its steps from a revision on."""
        return await self._read(queries.table, self._database, id, since)

    async def summaries(self, ids: Collection[str]) -> list[TableSummary]:
        return await self._read(queries.summaries, ids)

    async def check(self) -> None:
        await self._read(queries.check)

    async def has_live_driver(self, id: str) -> bool:
        """Whether the process that runs a table's clocks has missed no heartbeat."""
        return await self._read(queries.has_live_driver, id, self._database.ago(1.5 * BEAT_SECONDS))

    # Writing

    async def commit(self, change: Commit) -> None:
        """Returns once it is on disk. Raises ``Conflict`` if the table has moved on."""
        await self._in_writer(change)

    async def add_table(
        self, new: NewTable, limits: Limits, rematch_of: str | None = None
    ) -> StoredTable:
        """Store a table, or raise the refusal ``full``. A rematch that exists is given instead."""
        in_use = self._attendance.here.keys()  # a live view, so it is fresh when the writer looks
        stored, notices = await self._write(
            lambda connection: queries.add_table(
                connection, self._database, new, limits, set(in_use), rematch_of
            )
        )
        self._relay.tables_changed(notices)
        return stored

    async def accept_invitation(self, taken: StoredSeat) -> None:
        """Give the seat with that invitation its holder, unless it has one."""
        query = queries.accept_invitation
        notices = await self._write(query, self._database, taken)
        self._relay.tables_changed(notices)

    async def convert(self, old: StoredTable, steps: Steps, state: str, status: Status) -> None:
        """Store what replaying a table from an older version gave."""
        await self._write(queries.convert, old, steps, state, status)

    async def mark_failed(self, id: str, why: str) -> None:
        """Stop a table until an operator lets it go on."""
        self._relay.tables_changed(await self._write(queries.set_failed, self._database, [id], why))

    # Presence

    def set_present(self, id: str, seats: Iterable[int] | None, now: float) -> None:
        """Say which seats have a socket in this process, or None if not even a spectator has."""
        self._attendance.note(id, seats, now)

    async def share_presence(self) -> None:
        """Write that now. Otherwise it is written within a second."""
        await self._in_writer(self._attendance.share)

    # Crossing to the threads

    async def _read(self, query: Callable[..., T], *arguments: Any) -> T:
        work = partial(self._database.read, query, *arguments)
        if self._database.is_in_memory:  # it has only the one connection
            return await self._in_writer(work)  # type: ignore[no-any-return]
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await asyncio.wrap_future(self._readers.submit(work))
        except (StorageError, TimeoutError) as error:
            log.error("The database failed: %s", str(error) or "it does not answer")
            self.outages.note()
            raise _unavailable() from None

    async def _write(self, query: Callable[..., T], *arguments: Any) -> T:
        work = partial(self._database.write, query, *arguments)
        return await self._in_writer(work)  # type: ignore[no-any-return]

    async def _in_writer(self, work: Commit | Callable[[], Any]) -> Any:
        loop = asyncio.get_running_loop()
        answer = loop.create_future()

        def settle(result: Any, error: Exception | None) -> None:
            if answer.done() or isinstance(error, StorageError):
                self._relay.may_have_missed_some()  # it may have landed, unknown to the caller
            if isinstance(error, StorageError) and error.is_outage:
                self.outages.note()
            if answer.done():
                return
            if error is None:
                answer.set_result(result)
            else:
                answer.set_exception(_unavailable() if isinstance(error, StorageError) else error)

        def done(result: Any, error: Exception | None) -> None:
            try:
                loop.call_soon_threadsafe(settle, result, error)
            except RuntimeError:  # the loop has closed
                self._relay.may_have_missed_some()

        self._writer.submit(work, done)
        timer = loop.call_later(ANSWER_SECONDS, _give_up, answer)
        try:
            return await answer
        finally:
            timer.cancel()

    async def _catch_up(self, held: Mapping[str, int]) -> None:
        """Compare the versions that the server holds with the database's."""
        versions = await self._read(queries.versions, held)
        self._relay.tables_changed(
            [Notice(id, versions.get(id)) for id in held if versions.get(id) != held[id]]
        )
        if self.is_shared:
            self._relay.presence_changed(held)
        else:
            # At the start, whoever drove a file's tables has most likely stopped.
            who = self._database.me, not self._must_adopt_all
            if await self._read(queries.undriven, *who):
                self._relay.adopted(await self._write(queries.claim, *who))
            self._must_adopt_all = False

    # Looking after a SQLite file

    def _tend_file(self) -> None:
        database = self._database
        if not (self._is_started and isinstance(database, Sqlite)):
            return
        self.outages.note_working()
        try:
            if self.has_company:  # a server that is alone writes no heartbeats
                self._attendance.beat()
            self._attendance.share()
            if database.was_written() or self.has_company:
                self._relay.may_have_missed_some()
                self.has_company = self._attendance.look_for_others()
        except StorageError:
            self.outages.note()
        if self._checkpointed_at < self._writer.wrote_at < time.monotonic() - _QUIET_SECONDS:
            self._checkpoint()

    def _checkpoint(self, and_empty: bool = False) -> None:
        if isinstance(self._database, Sqlite) and self._database.checkpoint(and_empty):
            self._checkpointed_at = time.monotonic()

    def _keep_file_whole(self) -> None:
        """The process may end at any moment from now, so fold each write into the file at once."""
        self._writer.after_each_write = partial(self._checkpoint, and_empty=True)
        folded = threading.Event()
        self._writer.submit(lambda: None, lambda result, error: folded.set())
        folded.wait(3)


def _unavailable() -> Refusal:
    return Refusal("storage", Message("The server's database failed. Try again."), 1)


def _give_up(answer: asyncio.Future[Any]) -> None:
    if not answer.done():
        log.error("The database failed: it does not answer")
        answer.set_exception(_unavailable())
