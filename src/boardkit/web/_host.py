"""Runs the tables: every change goes to the database first, and then to memory."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections import OrderedDict
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from boardkit import BoardkitError, Game, IllegalMove, Match
from boardkit._hosting.bot_turns import seats_to_ask_at_once
from boardkit._hosting.requests import MoveRequest, was_played
from boardkit.web._bots import Bots
from boardkit.web._games import Games, new_seed
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal, log
from boardkit.web._store import Store, StoredSeat, StoredTable, Write
from boardkit.web._table import LiveTable, hash_token
from boardkit.web._writer import Writer

T = TypeVar("T")

_TABLES_KEPT = 500  # in memory, besides those in use


class WebHost:
    def __init__(self, store: Store, games: Games, bots: Bots, limits: Limits) -> None:
        self.games, self.bots, self.limits = games, bots, limits
        self._store = store
        self._writer = Writer(store)
        # Weak, so a table stays here while anything uses it and is never loaded twice.
        self._tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveTable] = OrderedDict()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._started = False

    def start(self) -> None:
        """Set the bots going again. A mounted app has no lifespan, so any request calls this."""
        if not self._started:
            self._started = True
            self._spawn(self._resume())

    async def _resume(self) -> None:
        with contextlib.suppress(Refusal):
            for id in await asyncio.to_thread(self._store.open_with_bots):
                with contextlib.suppress(Refusal):
                    await self.table(id)

    async def stop(self) -> None:
        self._started = False
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.bots.stop()
        await self._writer.after_writes(self._store.checkpoint)

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def create(
        self, game: Game, seats: Sequence[tuple[str, str | None]], pace: float
    ) -> tuple[LiveTable, list[str | None]]:
        """A new table from each seat's name and bot, and the tokens, which are not kept."""
        if all(bot for _, bot in seats):
            running = [table for table in self._tables.values() if not table.closed]
            if sum(all(s.bot for s in table.seats) for table in running) >= self.limits.bot_tables:
                raise Refusal("full", "Too many games between bots are going on. Take a seat.")
        tokens = [None if bot else secrets.token_urlsafe(24) for _, bot in seats]
        seated = [
            StoredSeat(*seat, t and hash_token(t)) for seat, t in zip(seats, tokens, strict=True)
        ]

        def start_and_store() -> tuple[StoredTable, Match, list[str]]:
            first = game.new_match(new_seed())
            stored = StoredTable(
                secrets.token_urlsafe(12), first.to_json(), pace, first.is_over, seated
            )
            match = self.games.replay(stored)  # check that it opens before storing it
            idle = self._store.add_table(stored, self.limits.tables, self.limits.idle_days)
            return stored, match, idle

        stored, match, idle = await asyncio.to_thread(start_and_store)
        for id in idle:
            self._recent.pop(id, None)
            self._tables.pop(id, None)
        table = LiveTable(stored, match, self.limits.bot_pause)
        return self._mark_used(self._tables.setdefault(stored.id, table)), tokens

    async def table(self, id: str) -> LiveTable:
        table = self._tables.get(id)
        if table is None:
            stored, match = await asyncio.to_thread(self._read, id)
            table = self._tables.setdefault(id, LiveTable(stored, match, self.limits.bot_pause))
        elif table.needs_reload:
            async with table.lock:
                await self._reload_if_needed(table)
        return self._mark_used(table)

    def _mark_used(self, table: LiveTable) -> LiveTable:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > _TABLES_KEPT:
            self._recent.popitem(last=False)
        if not table.bot_tasks or any(task.cancelled() for task in table.bot_tasks):
            self._ask_bots(table)
        return table

    def _read(self, id: str) -> tuple[StoredTable, Match]:
        stored = self._store.table(id)
        if stored is None:
            raise Refusal("not-found", "There is no such table on this server. Check the link.")
        try:
            return stored, self.games.replay(stored)
        except BoardkitError as error:
            log.error("The table %s can't be opened: %s", id, error)  # it may name a hidden card
            raise Refusal(
                "cannot-open",
                "This table is safe, but the server can't open it: its game is missing or has "
                "changed. The server's log has the cause.",
            ) from None

    async def _reload_if_needed(self, table: LiveTable) -> None:
        """Read the table again after a failed write, which may have reached the disk anyway."""
        if table.needs_reload:
            stored, match = await self._writer.after_writes(lambda: self._read(table.id))
            table.needs_reload = False
            if match.revision != table.match.revision:
                table.advance(match, len(stored.moves), stored.closed)
                self._ask_bots(table)

    async def play(self, table: LiveTable, request: MoveRequest) -> tuple[Match, bool]:
        """Play a move or an undo. Gives the match, and whether it had been played before."""
        # Shielded: a caller that is cancelled must not leave the disk ahead of memory.
        task = self._spawn(self._play(table, request))
        # A cancelled bot no longer hears that it was refused, and asyncio would log that as lost.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def _play(self, table: LiveTable, request: MoveRequest) -> tuple[Match, bool]:
        async with table.lock:  # first come, first served
            await self._reload_if_needed(table)
            if was_played(table.match, request):
                return table.match, True
            match, request = table.after(request)
            closes = match.is_over or table.moves + 1 >= self.limits.moves
            try:
                await self._writer.commit(Write(table.id, request, closes))
            except BaseException:
                table.needs_reload = True
                raise
            table.advance(match, table.moves + 1, closes)
            self._ask_bots(table)
            return match, False

    def _ask_bots(self, table: LiveTable) -> None:
        for task in table.bot_tasks:
            task.cancel()
        match = table.match
        table.bot_tasks = [
            self._spawn(self._play_bot_move(table, match, number, seat.bot))
            for number, seat in enumerate(table.seats)
            if seat.bot and not table.closed and number in seats_to_ask_at_once(match)
        ]

    async def _play_bot_move(self, table: LiveTable, match: Match, seat: int, bot: str) -> None:
        try:
            view = match.view(seat)
            if not view.legal_moves or not (decision := await self.bots.decide(bot, view)):
                return
            delay = table.pacing.bot_delay(match.game, decision)
            while (left := delay - table.elapsed()) > 0:
                await asyncio.sleep(left)
            while table.match is match:
                try:
                    await self.play(table, MoveRequest(match.revision, seat, decision.move))
                except Refusal as refusal:
                    if refusal.rule != "storage":
                        return
                    await asyncio.sleep(1)
        except IllegalMove:
            pass  # someone was quicker
        except BoardkitError:
            log.exception("The game's own code failed on a bot's move at table %s.", table.id)
