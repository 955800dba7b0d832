"""What the keys do to a match on a full screen, and what plays itself meanwhile."""

from __future__ import annotations

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from boardkit import IllegalMove, Match
from boardkit._terminal.host import Host
from boardkit._terminal.pen import Pen
from boardkit._terminal.picker import Picker
from boardkit._terminal.prompt import Prompt, Reply, refused
from boardkit._terminal.race import Race

T = TypeVar("T")


class Controls:
    def __init__(self, host: Host, pen: Pen, pace: float) -> None:
        self.host = host
        self.prompt = Prompt(host, pen)
        self.race = Race(host, pace) if host.game.is_race and host.people else None
        self.reply = Reply()
        self.picker: Picker | None = None
        self.chooser: int | None = None  # whose move the picker makes
        self.is_handing_over = False
        self._pace = pace
        self._typed_ahead: deque[str] = deque()
        self._claimed = False  # someone won a race, and is choosing which move they meant
        self._changed = asyncio.Event()
        self._refresh()

    @property
    def is_racing(self) -> bool:
        return self.race is not None and self.race.is_running and self.host.match.turn is not None

    def _refresh(self) -> None:
        """Work out what is wanted of people in a new position."""
        host, match = self.host, self.host.match
        host.saver.save(match)
        self._changed.set()
        self.picker, self.chooser, self._claimed = None, match.turn, False
        self.is_handing_over = False
        moves = list(host.options(match.turn)) if host.must_ask else []
        if self.race and match.turn is not None:
            own = self.race.moves(match, match.turn, raced=False)
            moves = own if moves and self.race.is_running and len(own) > 1 else []
        elif host.must_hand_over:
            host.viewer, self.is_handing_over = None, True
            self._typed_ahead.clear()
            return
        elif moves and match.turn is not None:
            host.viewer = match.turn
        if moves:
            self.picker = Picker(match.view(match.turn), moves)

    def _play(self, seat: int | None, move: str, at: int | None = None) -> None:
        try:
            self.host.play(seat, move, at)
        except IllegalMove as refusal:
            self.reply = refused(refusal)
        else:
            self.reply = Reply()
            self._refresh()

    def enter(self, line: str) -> None:
        """Enter was pressed, after this line if any."""
        if line.strip():
            self._answer(line)
        elif self.reply.page:
            self.reply = Reply()
        elif self.is_handing_over:
            self.host.viewer, self.reply = self.host.match.turn, Reply()
            self._refresh()
        elif self.picker:
            if move := self.picker.confirm():
                self._play(self.chooser, move)
        elif self.race:
            self._set_running(not self.race.is_running)

    def _answer(self, line: str) -> None:
        if not (self.picker or self.race or self.is_handing_over):
            if self._typed_ahead or self.prompt.command(line) != "quit":
                self._typed_ahead.append(line)  # it waits for the bots
                return
        elif self.race and not self.picker and not self.prompt.command(line):
            self.reply = Reply("The race is paused. Press Enter to go on, or type help.", True)
            return
        match, revision = self.host.match, self.host.match.revision
        self.reply = self.prompt.answer(line)
        if self.host.match is not match or match.revision != revision:
            self._refresh()

    def back(self) -> None:
        if self.reply.page:
            self.reply = Reply()
        elif self.picker and self.picker.can_go_back:
            self.picker.back()
        elif self.is_racing:
            self._set_running(False)

    def _set_running(self, is_running: bool) -> None:
        assert self.race
        self.race.is_running, self.reply = is_running, Reply()
        self._refresh()

    def press(self, key: str) -> None:
        """A key in a running race."""
        host, race = self.host, self.race
        seat = next((n for n in host.people if host.seats[n].key == key.lower()), None)
        if race is None or seat is None or self._claimed or host.is_done:
            return
        seen, moves = race.seen(time.monotonic()), race.moves(host.match, seat, raced=True)
        if seat not in host.match.state.order.seats:
            self.reply = Reply(f"{host.names[seat]}: out of the game")
        elif not moves or seen != host.match.revision:
            self.reply = Reply(f"{host.names[seat]}: too late or too soon, at no cost")
        elif len(moves) == 1:
            self._play(seat, moves[0], at=seen)
        else:
            self.picker, self.chooser = Picker(host.match.view(seat), moves), seat
            self._claimed = True
            self._changed.set()

    async def run(self, redraw: Callable[[], None]) -> None:
        """Play bots' moves and forced ones, until no person has any more to do."""
        host = self.host
        while not host.is_done:
            while self._typed_ahead and self.picker:
                self._answer(self._typed_ahead.popleft())
            if self.race and {*host.people}.isdisjoint(host.match.state.order.seats):
                return
            self._changed.clear()
            redraw()
            if host.is_done:
                return
            started = time.monotonic()
            step, delay = await self._next_step()
            wait = max(0.001, started + delay - time.monotonic()) if step else None
            try:
                await asyncio.wait_for(self._changed.wait(), wait)
            except TimeoutError:
                if step and not self._changed.is_set():
                    host.play(*step)
                    self.reply = self.reply if self.reply.page else Reply()
                    self._refresh()

    async def _next_step(self) -> tuple[tuple[int | None, str] | None, float]:
        host = self.host
        if self.race and host.match.turn is not None:
            if self.race.is_running and not self._claimed:
                decision = await _in_background(self.race.next_decision, host.match)
                if decision:
                    return (decision.seat, decision.move), decision.delay
        elif not host.must_ask:
            step = await _in_background(host.next_step, host.match)
            is_bot = step[0] is not None and step[0] not in host.people
            return step, self._pace * is_bot
        return None, 0.0


async def _in_background(think: Callable[[Match], T], match: Match) -> T:
    # A daemon thread, because leaving would have to wait for an executor's.
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def work(copy: Match) -> None:
        try:
            future.set_result(think(copy))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, args=(match.copy(),), daemon=True).start()
    return await asyncio.wrap_future(future)
