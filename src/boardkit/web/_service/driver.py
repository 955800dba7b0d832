"""Plays what plays itself: bots' moves, and the default move when a clock runs out.

Only the process that last changed a table drives it. The host decides what is due, and when.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from weakref import WeakKeyDictionary

from boardkit import BoardkitError, IllegalMove
from boardkit.bots import Decision
from boardkit.hosting import Host, Job
from boardkit.web._refusal import Refusal
from boardkit.web._service.bots import Bots
from boardkit.web._service.failures import GameFailed, report
from boardkit.web._service.runner import Tasks
from boardkit.web._service.table import LiveTable
from boardkit.web._service.tables import Tables

# Changes a copy of a table's host at a time, and gives whether there is anything to store.
Act = Callable[[Host, float], bool]

RETRY_SECONDS = 1  # after the database has failed


class _Plans:
    """What is in hand for one table."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.is_running = False
        self.has_news = asyncio.Event()
        self.thinking: dict[Job, asyncio.Task[Decision | None]] = {}
        self.decided: dict[Job, Decision | None] = {}
        self.wanted: list[Job] = []
        self.due_at: float | None = None

    def act(self, host: Host, now: float) -> bool:
        self.decided = {job: d for job, d in self.decided.items() if host.submit(job, d)}
        played = host.wake(now, think=False, max_moves=1)
        self.wanted, self.due_at = host.jobs(now), host.due_after(now)
        return bool(played)


class Driver:
    def __init__(
        self,
        tables: Tables,
        bots: Bots,
        tasks: Tasks,
        change: Callable[[LiveTable, Act], Awaitable[bool]],
    ) -> None:
        self._tables, self._bots, self._tasks, self._change = tables, bots, tasks, change
        self._plans: WeakKeyDictionary[LiveTable, _Plans] = WeakKeyDictionary()
        # By id, so that a table with a long clock can leave memory meanwhile.
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._adopting = asyncio.Lock()

    def keep_going(self, table: LiveTable) -> None:
        """For a table that may have just been opened."""
        if table.position.status.busy:
            plans = self._plans.get(table)
            if plans is None or plans.loop.is_closed():  # a test client has a loop a request
                self.stir(table)

    def stir(self, table: LiveTable) -> None:
        """Look again at a table that has changed."""
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        plans = self._plans.get(table)
        if plans is None or plans.loop.is_closed():
            if not _is_to_be_driven(table):
                return
            plans = self._plans[table] = _Plans()
        if plans.is_running:
            plans.loop.call_soon_threadsafe(plans.has_news.set)
        elif _is_to_be_driven(table):
            plans.is_running = True
            plans.loop, plans.has_news = asyncio.get_running_loop(), asyncio.Event()
            self._tasks.start(self._drive(table, plans))

    def wake(self, id: str, may_be_behind: bool = False) -> None:
        """Drive a table that may not be in memory."""
        self._timers.pop(id, None)
        if (table := self._tables.held(id)) and not may_be_behind:
            self.stir(table)
        else:
            self._tasks.start(self._open_and_stir(id))

    async def _open_and_stir(self, id: str) -> None:
        try:
            async with self._adopting:  # one at a time, so that requests are served in between
                table = await self._tables.get(id)
            async with table.locked():
                await self._tables.catch_up(table)
            self.stir(table)
        except Refusal as refusal:
            if refusal.rule == "storage":
                self._wake_later(id, RETRY_SECONDS, may_be_behind=True)

    def _wake_later(self, id: str, seconds: float, may_be_behind: bool = False) -> None:
        if timer := self._timers.get(id):
            timer.cancel()
        loop = asyncio.get_running_loop()
        self._timers[id] = loop.call_later(max(seconds, 0.001), self.wake, id, may_be_behind)

    def stop(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()
        self._plans.clear()

    async def _drive(self, table: LiveTable, plans: _Plans) -> None:
        try:
            while _is_to_be_driven(table) and await self._take_a_step(table, plans):
                pass
        except GameFailed as failure:  # nobody else can make a bot's move for it
            await self._tables.fail(table, failure)
        except Refusal as refusal:
            if refusal.rule == "storage":
                self._wake_later(table.id, RETRY_SECONDS, may_be_behind=True)
        except BoardkitError as error:  # such as a rule that refuses a move that it has listed
            if not (isinstance(error, IllegalMove) and table.position.has_ended):
                await self._tables.fail(table, report(error, f"table {table.id}", table.game))
        finally:
            plans.is_running = False
            while plans.thinking:
                plans.thinking.popitem()[1].cancel()
        # It may have been made mine again, or retried, since this last looked.
        if plans.has_news.is_set() and table.id not in self._timers:
            self.stir(table)

    async def _take_a_step(self, table: LiveTable, plans: _Plans) -> bool:
        """Play what is due, or wait for bots. Gives False once only a timer is left to wait for."""
        plans.has_news.clear()
        for job in [job for job, task in plans.thinking.items() if task.done()]:
            plans.decided[job] = await self._decision(table, job, plans.thinking.pop(job))
        has_played = await self._change(table, plans.act)
        for job in [job for job in plans.thinking if job not in plans.wanted]:
            plans.thinking.pop(job).cancel()
        if has_played or plans.has_news.is_set():
            return True
        for job in plans.wanted:
            if job not in plans.thinking:
                plans.thinking[job] = self._tasks.start(self._bots.decide(job, table.id))
                plans.thinking[job].add_done_callback(lambda _: plans.has_news.set())
        if plans.due_at is not None:
            self._wake_later(table.id, plans.due_at - time.time())
        if plans.thinking:
            await plans.has_news.wait()
        return bool(plans.thinking)

    async def _decision(
        self, table: LiveTable, job: Job, thought: asyncio.Task[Decision | None]
    ) -> Decision | None:
        """If a bot fails, a random move stands in, so that the table goes on."""
        try:
            return thought.result()
        except BoardkitError:
            return await self._tables.run_rules(table, job.at_random)


def _is_to_be_driven(table: LiveTable) -> bool:
    position = table.position
    return position.status.busy and table.is_mine and not position.has_failed and not table.gone
