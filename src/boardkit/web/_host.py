"""Runs the tables: every change goes to the database first, and then to memory."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from boardkit import Game, IllegalMove
from boardkit._message import Message
from boardkit.hosting import Clock, Host, Seat
from boardkit.web import _updates as updates
from boardkit.web._bots import Bots
from boardkit.web._driver import RETRY_SECONDS, Act, Driver
from boardkit.web._failures import GameFailed, report
from boardkit.web._games import Games
from boardkit.web._limits import Limits
from boardkit.web._position import Audience, Position
from boardkit.web._refusal import Refusal, game_failed, no_such_table
from boardkit.web._storage import Change, Conflict, NewTable, Store, StoredSeat
from boardkit.web._table import LiveTable
from boardkit.web._tables import Tables
from boardkit.web._tasks import Tasks


class WebHost:
    def __init__(self, store: Store, games: Games, bots: Bots, limits: Limits) -> None:
        self.store, self.games, self.bots, self.limits = store, games, bots, limits
        self.run = games.run
        self._tasks = Tasks()
        self.tables = Tables(store, games, limits, self._tasks)
        self._driver = Driver(self.tables, bots, self._tasks, self._drive)

    def start(self) -> None:
        """Set the bots going again. A mounted app has no lifespan, so any request calls this."""
        self.store.start(self)

    async def stop(self) -> None:
        self._driver.stop()
        await self._tasks.stop()
        await self.store.stop()
        self._driver.stop()
        self.bots.stop()

    # Reading

    async def table(self, id: str, is_latest: bool = True) -> LiveTable:
        """:param is_latest: whether to look for a change whose notice is still on its way."""
        was_held = self.tables.held(id) is not None
        table = await self.tables.get(id)
        if was_held and is_latest and self.store.is_shared:
            with contextlib.suppress(Refusal):  # without the database, memory is the latest
                async with table.turn():
                    await self._catch_up(table)
            if table.gone:
                raise table.gone.copy()
        self._driver.keep_going(table)
        return table

    async def of_table(self, id: str) -> Game:
        return (await self.table(id, is_latest=False)).game

    async def update(self, table: LiveTable, audience: Audience) -> tuple[bytes, int]:
        """The table now, in JSON, and its revision."""
        position = table.position
        if table.gone:
            raise table.gone.copy()
        if (drawn := position.updates.get(audience)) is None:
            drawn = await self.draw(table, updates.draw, table, position, audience, self.limits)
        return updates.finish(drawn, table, position, self.limits), position.revision

    async def draw(self, table: LiveTable, work: Callable[..., bytes], *arguments: Any) -> bytes:
        """Make views of a table. Once that has run out of time, it is not tried again."""
        if table.cannot_be_drawn:
            raise Refusal("game-failed", game_failed())
        try:
            return await self.tables.run_rules(table, work, *arguments)
        except IllegalMove as error:  # there is no move here to refuse
            raise report(error, f"table {table.id}", table.game) from None
        except GameFailed as failure:
            table.cannot_be_drawn |= failure.is_endless
            raise

    # New tables

    async def create(
        self,
        game: Game,
        seats: Sequence[StoredSeat],
        pace: float,
        settings: Mapping[str, Any],
        rematch_of: str | None = None,
    ) -> LiveTable:
        clock = self.bots.clock(settings["clock"], game) if settings.get("clock") else None
        try:
            opening, position = await self.games.run(self._begin, game, seats, pace, clock)
        except Exception as error:
            raise report(error, f"a new table of {game.name}", game) from None
        new = NewTable(
            id=secrets.token_urlsafe(12),
            game=game.name,
            variants=[variant.name for variant in game.variants],
            opening=opening,
            pace=pace,
            seats=seats,
            status=position.status,
            state=position.host.state_json(),
            settings=settings,
        )
        # Shielded: a table that is stored must get its bots, even if the caller has gone.
        return await asyncio.shield(self._tasks.start(self._add(new, position, rematch_of)))

    def _begin(
        self, game: Game, seats: Sequence[StoredSeat], pace: float, clock: Clock | None
    ) -> tuple[str, Position]:
        opening, match = self.games.begin(game)
        now = time.time()
        host = Host(
            match,
            [Seat(seat.name, seat.bot) for seat in seats],
            now=now,
            clock=clock,
            pace=pace,
            bot_pause=self.limits.bot_pause,
            registry=self.games.registry,
        )
        return opening, Position.of(host, now)

    async def _add(self, new: NewTable, position: Position, rematch_of: str | None) -> LiveTable:
        stored = await self.store.add_table(new, self.limits, rematch_of)
        if stored.id != new.id:  # someone else's rematch was first
            return await self.table(stored.id)
        table = self.tables.add(stored, position)
        self._driver.stir(table)
        return table

    async def rematch(self, table: LiveTable) -> LiveTable:
        if not table.position.has_ended:
            raise Refusal("not-over", Message("A rematch waits for the game's end."))
        if table.rematch:
            return await self.table(table.rematch)
        following = await self.create(table.game, table.seats, table.pace, table.settings, table.id)
        async with table.turn():
            await self._catch_up(table)
        return following

    # Changing

    async def change(self, table: LiveTable, act: Act) -> tuple[int, bool]:
        """Try something on a copy of the host, and store it. Gives the revision, and if it did."""
        # If the caller is cancelled during the commit, the store tells us of it as a change.
        async with table.turn():  # first come, first served
            while True:
                # Only a commit proves that we had the latest, so other answers are checked first.
                try:
                    if await self._try(table, act):
                        self._driver.stir(table)
                        return table.position.revision, True
                    if not (self.store.is_shared and await self._catch_up(table)):
                        return table.position.revision, False
                except IllegalMove:
                    if not (self.store.is_shared and await self._catch_up(table)):
                        raise
                except Conflict:
                    await self._catch_up(table)

    async def _drive(self, table: LiveTable, act: Act) -> bool:
        """The same for the driver, which looks again for itself. Gives whether anything changed."""
        async with table.turn():
            try:
                return not table.is_mine or table.position.has_ended or await self._try(table, act)
            except Conflict:
                await self._catch_up(table)
                return True

    async def _try(self, table: LiveTable, act: Act) -> bool:
        before = table.position
        if table.gone:
            raise table.gone.copy()
        table.check_not_failed()
        tried = await self.tables.run_rules(table, self._after, table, before, act)
        if tried is None:
            return False
        position, change = tried
        await self.store.commit(change)
        if table.position.has_failed:  # meanwhile, while someone's view was being made
            position = position.as_stored(position.status.closed, has_failed=True)
        table.position, table.version, table.is_mine = position, change.version + 1, True
        table.notify()
        return True

    def _after(
        self, table: LiveTable, before: Position, act: Act
    ) -> tuple[Position, Change] | None:
        host, now = before.host.copy(), time.time()
        if before.is_cut_off:
            # A request that was carried out before is still acknowledged.
            with contextlib.suppress(IllegalMove):
                if not act(host, now):
                    return None
            raise IllegalMove("game-over", updates.was_cut_off())
        if not act(host, now):
            return None
        position = Position.of(host, now, before, self.limits.moves)
        updates.draw_ahead(table, position, self.limits)
        steps = host.steps(before.revision)
        return position, Change(table.id, table.version, steps, host.state_json(), position.status)

    async def _catch_up(self, table: LiveTable) -> bool:
        was_mine = table.is_mine
        has_changed = await self.tables.catch_up(table)
        if has_changed or table.is_mine != was_mine:
            self._driver.stir(table)
        return has_changed

    # What the store tells us

    def held(self) -> Mapping[str, int]:
        return self.tables.versions()

    def changed(self, id: str, version: int) -> None:
        self.tables.note_change(id)
        if (table := self.tables.held(id)) and version > table.version:
            self._tasks.start(self._reach(table, version))

    async def _reach(self, table: LiveTable, version: int) -> None:
        while table.version < version and not table.gone:
            try:
                async with table.turn():
                    if table.version < version and not await self._catch_up(table):
                        return
            except Refusal:
                await asyncio.sleep(RETRY_SECONDS)

    def deleted(self, id: str) -> None:
        self.tables.drop(id, no_such_table())

    def presence_changed(self, id: str) -> None:
        if table := self.tables.held(id):
            self.tables.presence.refresh(table)

    def adopt(self, id: str) -> None:
        self._driver.wake(id, was_interrupted=True)
