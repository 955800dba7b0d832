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
from boardkit._engine.lazy_moves import has_several, sole_move
from boardkit._hosting.bot_turns import stuck
from boardkit._hosting.pacing import Pacing, ShownRevisions
from boardkit._hosting.races import own_moves, raced_moves
from boardkit._terminal.host import TerminalHost
from boardkit._terminal.picker import Picker
from boardkit._terminal.prompt import Prompt, Reply, refused
from boardkit._textart.pen import Pen

T = TypeVar("T")


class Controls:
    def __init__(self, host: TerminalHost, pen: Pen, pace: float) -> None:
        self.host = host
        self.prompt = Prompt(host, pen)
        self.has_race = host.game.is_race and bool(host.people)
        self.is_paused = self.has_race  # only a race pauses, and it starts that way
        self.shown = ShownRevisions()
        self.reply = Reply()
        self.picker: Picker | None = None
        self.chooser: int | None = None  # whose move the picker makes
        self.is_handing_over = False
        self.pacing = Pacing(pace, bot_pause=pace)
        self._typed_ahead: deque[str] = deque()
        self._winner_is_choosing = False  # someone won a race, and has several raced moves
        self._changed = asyncio.Event()
        self._refresh()

    @property
    def is_racing(self) -> bool:
        return self.has_race and not self.is_paused and self.host.match.turn is not None

    def _refresh(self) -> None:
        """Work out what is wanted of people in a new position."""
        host, match = self.host, self.host.match
        host.saver.save(match)
        self._changed.set()
        self.picker, self.chooser, self._winner_is_choosing = None, match.turn, False
        self.is_handing_over = False
        moves = host.options(match.turn) if host.must_ask else ()
        if self.has_race and match.turn is not None:
            own = own_moves(match, match.turn)
            moves = own if moves and not self.is_paused and has_several(own) else ()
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
            self._confirm(self.picker)
        elif self.has_race:
            self._toggle_pause()

    def _confirm(self, picker: Picker) -> None:
        self.reply = Reply()
        try:
            move = picker.confirm()
        except IllegalMove as refusal:
            self.reply = refused(refusal)
        else:
            if move:
                self._play(self.chooser, move)

    @property
    def mark_key(self) -> str:
        """Space, unless somebody races with it."""
        taken = [seat.key for seat in self.host.seats] if self.has_race else []
        return next(key for key in " +=*" if key not in taken)

    def mark(self, picker: Picker) -> None:
        self.reply = Reply()
        try:
            picker.mark()
        except IllegalMove as refusal:
            self.reply = refused(refusal)

    def _answer(self, line: str) -> None:
        if self.picker and self.picker.take_word(line.strip()):
            self._confirm(self.picker)
            return
        if not (self.picker or self.has_race or self.is_handing_over):
            # Once the bots have made their sealed choices, it would be too late to undo.
            urgent = ["quit", "undo"] if self.host.match.view(None).waiting else ["quit"]
            if self._typed_ahead or self.prompt.command(line) not in urgent:
                self._typed_ahead.append(line)  # it waits for the bots
                return
        elif self.has_race and not self.picker and not self.prompt.command(line):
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
            self._toggle_pause()

    def _toggle_pause(self) -> None:
        self.is_paused, self.reply = not self.is_paused, Reply()
        self._refresh()

    def press(self, key: str) -> None:
        """A key in a running race."""
        host = self.host
        seat = next((n for n in host.people if host.seats[n].key == key.lower()), None)
        if not self.has_race or seat is None or self._winner_is_choosing or host.is_done:
            return
        seen, moves = self.shown.seen_at(time.monotonic()), raced_moves(host.match, seat)
        if seat not in host.match.state.order.seats:
            self.reply = Reply(f"{host.names[seat]}: out of the game")
        elif not moves or seen != host.match.revision:
            self.reply = Reply(f"{host.names[seat]}: too late or too soon, at no cost")
        elif move := sole_move(moves):
            self._play(seat, move, at=seen)
        else:
            self.picker, self.chooser = Picker(host.match.view(seat), moves), seat
            self._winner_is_choosing = True
            self._changed.set()

    async def run(self, redraw: Callable[[], None]) -> None:
        """Play bots' moves and forced ones, until no person has any more to do."""
        host = self.host
        while not host.is_done:
            while self._typed_ahead and self.picker:
                self._answer(self._typed_ahead.popleft())
            if self.has_race and {*host.people}.isdisjoint(host.match.state.order.seats):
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
        """What plays itself next, if anything, and after how many seconds."""
        host, match = self.host, self.host.match
        if match.turn is None:
            return (None if host.must_ask else host.next_step(match)), 0.0
        if self.is_paused or self._winner_is_choosing or (host.must_ask and not self.has_race):
            return None, 0.0
        due = await _in_background(lambda copy: host.next_paced_move(copy, self.pacing), match)
        if due is None and not self.has_race:
            raise stuck(match.state)
        return ((due.seat, due.move), due.delay) if due else (None, 0.0)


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
