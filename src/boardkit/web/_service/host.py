"""Runs the tables: every change goes to the database first, and then to memory."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from boardkit import Game, IllegalMove, SetupError
from boardkit._support.message import Message
from boardkit.hosting import Host, Seat
from boardkit.hosting._host import set_clock
from boardkit.hosting._table.display import Json
from boardkit.hosting._table.wording import seat_names, translator_for
from boardkit.web._hooks import FinishedTable, Hooks
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal, game_failed, no_such_table
from boardkit.web._service import clocks, updates
from boardkit.web._service.bots import Bots
from boardkit.web._service.driver import RETRY_SECONDS, Act, Driver
from boardkit.web._service.failures import GameFailed, report
from boardkit.web._service.games import Games
from boardkit.web._service.runner import Tasks
from boardkit.web._service.table import Audience, LiveTable, Position
from boardkit.web._service.tables import Tables
from boardkit.web._storage import Commit, Conflict, NewTable, Store, StoredSeat


class WebHost:
    def __init__(
        self, store: Store, games: Games, bots: Bots, limits: Limits, hooks: Hooks
    ) -> None:
        self.store, self.games, self.bots, self.limits = store, games, bots, limits
        self.hooks, self.run = hooks, games.run
        self._telling: set[asyncio.Task[None]] = set()  # of games that have ended
        self._tasks = Tasks()
        self.tables = Tables(store, games, limits, self._tasks)
        self._driver = Driver(self.tables, bots, self._tasks, self._drive)

    def start(self) -> None:
        """Set the bots going again. A mounted app has no lifespan, so any request calls this."""
        self.store.start(self)

    async def stop(self) -> None:
        self._driver.stop()
        loop = asyncio.get_running_loop()
        if telling := [task for task in self._telling if task.get_loop() is loop]:
            await asyncio.wait(telling, timeout=self.limits.rule_seconds)
        await self._tasks.stop()
        await self.store.stop()
        self._driver.stop()
        self.bots.stop()

    # Reading

    async def table(self, id: str, refresh_first: bool = True) -> LiveTable:
        """:param refresh_first: whether to look for a change whose notice is still on its way."""
        was_held = self.tables.held(id) is not None
        table = await self.tables.get(id)
        with contextlib.suppress(Refusal):  # without the database, memory is the latest
            if was_held and refresh_first and self.store.has_company:
                await self.refresh(table)
            if self._may_be_owed_time(table):
                async with table.locked():
                    await self._restart_clocks_if_due(table)
        if table.gone:
            raise table.gone.copy()
        self._driver.keep_going(table)
        return table

    async def refresh(self, table: LiveTable) -> None:
        """Read what other processes have written."""
        async with table.locked():
            await self._catch_up(table)

    async def admit(self, table: LiveTable, token: str | None) -> int | None:
        """A token's seat, or None for a spectator. If the clock waits for it, note that it came."""
        try:
            seat = table.seat_of(token)
        except Refusal:
            if all(each.bot or each.token_hash for each in table.seats):
                raise
            await self.refresh(table)  # another process may have just given that token out
            seat = table.seat_of(token)
        if seat in clocks.expected(table, table.position.host):
            await self.change(table, lambda host, now: seat not in table.seen, seat)
        return seat

    async def update(self, table: LiveTable, audience: Audience) -> tuple[bytes, int]:
        """The table now, in JSON, and its revision."""
        position = table.position
        if table.gone:
            raise table.gone.copy()
        if (drawn := position.updates.get(audience)) is None:
            drawn = await self._draw(table, updates.build, table, position, audience, self.limits)
        update = updates.finish(drawn, table, position, self.limits)
        return _encode(update, table), position.revision

    async def step(self, table: LiveTable, number: int, audience: Audience) -> bytes:
        """A finished game after so many moves, in JSON."""
        return _encode(
            await self._draw(table, updates.finished_step, table, number, audience), table
        )

    async def _draw(self, table: LiveTable, work: Callable[..., Json], *arguments: Any) -> Json:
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
        stand_ins: Mapping[int, str | None] | None = None,
    ) -> LiveTable:
        if settings.get("clock"):  # it starts later, but must be refused now if it has no bot
            self.bots.clock(settings["clock"], game)
        seated = [Seat(s.name, s.bot, (stand_ins or {}).get(n)) for n, s in enumerate(seats)]
        try:
            opening, position = await self.games.run(self._begin, game, seated, pace)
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

    def _begin(self, game: Game, seats: Sequence[Seat], pace: float) -> tuple[str, Position]:
        opening, match = self.games.begin(game)
        now = time.time()
        host = Host(
            match,
            seats,
            now=now,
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
        self._tell_if_ended(table)
        return table

    def _tell_if_ended(self, table: LiveTable) -> None:
        """For a change that this process has just stored, so that no other tells of it."""
        if table.position.status.closed and self.hooks.hears_of_ends:
            names = seat_names(table.seats, translator_for(table.game, None))
            visitors = tuple(seat.visitor for seat in table.seats)
            finished = FinishedTable(table.id, table.position.match.copy(), names, visitors)
            task = self._tasks.start(self.hooks.tell_of_end(finished))
            self._telling.add(task)
            task.add_done_callback(self._telling.discard)

    async def rematch(self, table: LiveTable, asker: int) -> LiveTable:
        """A bot goes on playing for anyone who has left, unless it is they who ask."""
        if not table.position.has_ended:
            raise Refusal("not-over", Message("A rematch waits for the game's end."))
        if table.rematch:
            return await self.table(table.rematch)
        try:
            options = table.settings.get("options")
            game = await self.run(self.games.as_offered_now, table.game, options)
        except SetupError as error:
            cause = Message("This server no longer offers these rules, so start a new game.")
            raise SetupError(Message.joined([cause, error.args[0]])) from None
        except Exception as error:
            raise report(error, f"the rematch of table {table.id}") from None
        seats = enumerate(table.position.host.seats)
        stand_ins = {
            n: s.stand_in for n, s in seats if n != asker and s.stand_in in self.bots.offered
        }
        following = await self.create(
            game, table.seats, table.pace, table.settings, table.id, stand_ins
        )
        await self.refresh(table)
        return following

    # Changing

    async def change(self, table: LiveTable, act: Act, seat: int | None) -> tuple[int, bool]:
        """Try a seat's request on a copy of the host, and store it.

        Gives the revision, and whether anything changed.
        """
        # If the caller is cancelled during the commit, the store tells us of it as a change.
        async with table.locked():  # first come, first served
            while True:
                # Only a commit proves that we had the latest, so other answers are checked first.
                try:
                    await self._restart_clocks_if_due(table)
                    if await self._try(table, act, seat):
                        self._driver.stir(table)
                        return table.position.revision, True
                    if not (self.store.has_company and await self._catch_up(table)):
                        return table.position.revision, False
                except IllegalMove:
                    if not (self.store.has_company and await self._catch_up(table)):
                        raise
                except Conflict:
                    await self._catch_up(table)

    async def _drive(self, table: LiveTable, act: Act) -> bool:
        """The same for the driver, which looks again for itself. Gives whether anything changed."""
        async with table.locked():
            try:
                if table.is_mine:
                    await self._restart_clocks_if_due(table)
                return not table.is_mine or table.position.has_ended or await self._try(table, act)
            except Conflict:
                await self._catch_up(table)
                return True

    def _may_be_owed_time(self, table: LiveTable) -> bool:
        is_overdue_elsewhere = not table.is_mine and table.position.has_run_out(time.time())
        return is_overdue_elsewhere or clocks.was_cut_short(table, self.store.outages.latest)

    async def _restart_clocks_if_due(self, table: LiveTable) -> None:
        """An outage must cost nobody a turn, so this comes before anything is judged or played."""
        if not self._may_be_owed_time(table):
            return
        if not table.is_mine:
            has_driver = await self.store.has_live_driver(table.id)
            await self._catch_up(table)  # afterwards, since that driver may be this process by now
            if not has_driver:  # and none has taken over yet
                table.interrupted = time.time()
            elif not (table.is_mine or table.position.has_run_out(time.time())):
                return  # its driver has been running it, whatever happened to this process
        while clocks.was_cut_short(table, self.store.outages.latest):
            try:
                await self._try(table, clocks.restart)
            except Conflict:
                await self._catch_up(table)
            else:
                self._driver.stir(table)
                return

    async def _try(self, table: LiveTable, act: Act, seat: int | None = None) -> bool:
        before = table.position
        if table.gone:
            raise table.gone.copy()
        table.check_not_failed()
        tried = await self.tables.run_rules(table, self._after, table, before, act, seat)
        if tried is None:
            return False
        position, change = tried
        await self.store.commit(change)
        if table.position.has_failed:  # meanwhile, while someone's view was being made
            position = position.as_stored(position.status.closed, has_failed=True)
        table.position, table.version, table.is_mine = position, change.version + 1, True
        if change.seen is not None:
            table.seen[change.seen] = time.time()
        if len(table.present) < len(table.seats):
            self.tables.presence.refresh(table)
        table.notify()
        if not before.status.closed:
            self._tell_if_ended(table)
        return True

    def _after(
        self, table: LiveTable, before: Position, act: Act, seat: int | None
    ) -> tuple[Position, Commit] | None:
        host, now = before.host.copy(), time.time()
        if before.is_cut_off:
            # A request that was carried out before is still acknowledged.
            with contextlib.suppress(IllegalMove):
                if not act(host, now):
                    return None
            raise IllegalMove("game-over", updates.was_cut_off())
        if not act(host, now):
            return None
        if clocks.is_waiting(table, host) and set(clocks.expected(table, host)) <= {seat}:
            set_clock(host, self.bots.clock(table.settings["clock"], table.game), now)
        position = Position.of(host, now, before, self.limits.moves)
        updates.build_ahead(table, position, self.limits)
        steps, state = host.steps(before.revision), host.state_json()
        # Someone who plays without a socket is not away while they keep moving.
        seen = None if seat in table.present_here else seat
        return position, Commit(table.id, table.version, steps, state, position.status, seen)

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
                async with table.locked():
                    if table.version < version and not await self._catch_up(table):
                        return
            except Refusal:
                await asyncio.sleep(RETRY_SECONDS)

    def deleted(self, id: str) -> None:
        self.tables.drop(id, no_such_table())

    def presence_changed(self, id: str) -> None:
        self.tables.note_change(id)
        if table := self.tables.held(id):
            self._tasks.start(self.refresh(table))

    def adopt(self, id: str) -> None:
        self._driver.wake(id, may_be_behind=True)


def _encode(content: Json, table: LiveTable) -> bytes:
    try:
        return to_json(content)
    except PydanticSerializationError as error:  # the game put something odd in its scene
        raise report(error, f"table {table.id}", table.game) from None
