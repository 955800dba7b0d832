"""What the keys do to a match on a full screen, and what plays itself meanwhile."""

from __future__ import annotations

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from boardkit import IllegalMove, Message
from boardkit._cli.terminal.picker import Picker
from boardkit._cli.terminal.prompt import Prompt, Reply, refused
from boardkit._cli.terminal.room import Room
from boardkit._display.text.pen import Pen
from boardkit._engine.lazy_moves import has_several, sole_move
from boardkit.bots._asking import is_raced, own_moves, raced_moves, stuck

T = TypeVar("T")

_A_MOMENT = 0.001  # lets the screen draw and take keys between steps that are due at once


class Controls:
    def __init__(self, room: Room, pen: Pen, pace: float) -> None:
        room.set_pace(pace)
        self.room = room
        self._pen = pen
        self.prompt = Prompt(room, pen)
        self.has_race = room.game.is_race and bool(room.people)
        self.is_paused = self.has_race  # only a race pauses, and it starts that way
        self.shown = ShownRevisions()
        self.reply = Reply()
        self.picker: Picker | None = None
        self.chooser: int | None = None  # whose move the picker makes
        self.is_handing_over = False
        self._last_raced: tuple[int, int] | None = None  # who, and the revision after
        self._typed_ahead: deque[str] = deque()
        self._winner_is_choosing = False  # someone won a race, and has several raced moves
        self._changed = asyncio.Event()
        self._refresh()

    @property
    def is_racing(self) -> bool:
        return self.has_race and not self.is_paused and self.room.match.turn is not None

    def _refresh(self) -> None:
        """Work out what is wanted of people in a new position."""
        room, match = self.room, self.room.match
        room.saver.save(match)
        self._changed.set()
        self.picker, self.chooser, self._winner_is_choosing = None, match.turn, False
        self.is_handing_over = False
        moves = room.options(match.turn) if room.must_ask else ()
        if self.has_race and match.turn is not None and not match.view(None).question:
            own = own_moves(match, match.turn)
            moves = own if moves and not self.is_paused and has_several(own) else ()
        elif room.must_hand_over:
            room.viewer, self.is_handing_over = None, True
            self._typed_ahead.clear()
            return
        elif moves and match.turn is not None:
            room.viewer = match.turn
        if moves:
            self.picker = Picker(match.view(match.turn), moves)

    def _play(self, seat: int | None, move: str, at: int | None = None) -> None:
        try:
            self.room.play(seat, move, at)
        except IllegalMove as refusal:
            self.reply = refused(self._pen, refusal)
        else:
            if seat is not None and is_raced(self.room.game, move):
                self._last_raced = seat, self.room.match.revision
            self.reply = Reply()
            self._refresh()

    def enter(self, line: str) -> None:
        """Enter was pressed, after this line if any."""
        if line.strip():
            self._answer(line)
        elif self.reply.page:
            self.reply = Reply()
        elif self.is_handing_over:
            self.room.viewer, self.reply = self.room.match.turn, Reply()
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
            self.reply = refused(self._pen, refusal)
        else:
            if move:
                self._play(self.chooser, move)

    @property
    def mark_key(self) -> str:
        """Space, unless somebody races with it."""
        taken = [seat.key for seat in self.room.seats] if self.has_race else []
        return next(key for key in " +=*" if key not in taken)

    def mark(self, picker: Picker) -> None:
        self.reply = Reply()
        try:
            picker.mark()
        except IllegalMove as refusal:
            self.reply = refused(self._pen, refusal)

    def _answer(self, line: str) -> None:
        if self.picker and self.picker.take_word(line.strip()):
            self._confirm(self.picker)
            return
        if not (self.picker or self.has_race or self.is_handing_over):
            # Once the bots have made their sealed choices, it would be too late to undo.
            urgent = ["quit", "resign"] + ["undo"] * bool(self.room.match.view(None).waiting)
            if self._typed_ahead or self.prompt.command(line) not in urgent:
                self._typed_ahead.append(line)  # it waits for the bots
                return
        elif self.has_race and not self.picker and not self.prompt.command(line):
            paused = Message("The race is paused. Press Enter to go on, or type `help`.")
            self.reply = Reply(paused, True)
            return
        revision = self.room.match.revision
        self.reply = self.prompt.answer(line)
        if self.room.match.revision != revision:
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
        self.room.host.resume(now=self.room.now())
        self._refresh()

    def press(self, key: str) -> None:
        """A key in a running race."""
        room = self.room
        seat = next((n for n in room.people if room.seats[n].key == key.lower()), None)
        if not self.has_race or seat is None or self._winner_is_choosing or room.is_done:
            return
        seen, moves = self.shown.seen_at(time.monotonic()), raced_moves(room.match, seat)
        is_open = bool(moves) and seen == room.match.revision
        name = room.names[seat]
        if not is_open and self._last_raced == (seat, room.match.revision):
            return  # a repeated key press by the player who just raced
        if seat not in room.people_playing:
            self.reply = Reply(Message("{name}: out of the game", name=name))
        elif not is_open:
            self.reply = Reply(Message("{name}: too late or too soon, at no cost", name=name))
        elif move := sole_move(moves):
            self._play(seat, move, at=seen)
        else:
            self.picker, self.chooser = Picker(room.match.view(seat), moves), seat
            self._winner_is_choosing = True
            self._changed.set()

    async def run(self, redraw: Callable[[], None]) -> None:
        """Play bots' moves and forced ones, until no person has any more to do."""
        room = self.room
        while not room.is_done:
            while self._typed_ahead and self.picker:
                self._answer(self._typed_ahead.popleft())
            if room.people and not (room.people_playing if self.has_race else room.people_left):
                return
            self._changed.clear()
            redraw()
            if room.is_done:
                return
            wait = await self._let_bots_think()
            try:
                await asyncio.wait_for(self._changed.wait(), wait)
            except TimeoutError:
                if not self._changed.is_set() and room.play_if_due():
                    self.reply = self.reply if self.reply.page else Reply()
                    self._refresh()

    async def _let_bots_think(self) -> float | None:
        """Gives the seconds until something plays itself, or ``None`` if it is up to people."""
        room, host = self.room, self.room.host
        if room.match.turn is None:
            return None if room.must_ask else _A_MOMENT
        if self.is_paused or self._winner_is_choosing or (room.must_ask and not self.has_race):
            return None
        for job in host.jobs(room.now()):
            host.submit(job, await _in_background(partial(job.decide, room.bot_for(job))))
        if host.wake_at is not None:
            return max(_A_MOMENT, host.wake_at - room.now())
        if not (self.has_race or self._changed.is_set()):
            raise stuck(room.match.state)
        return None


async def _in_background(think: Callable[[], T]) -> T:
    # A daemon thread, because leaving would have to wait for an executor's.
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(think())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)


# Nobody reacts faster, so a key pressed this soon after a change was meant for what came before.
MIN_REACTION_SECONDS = 0.15


class ShownRevisions:
    """When each of the latest revisions first appeared on a screen."""

    def __init__(self) -> None:
        self._shown: deque[tuple[float, int]] = deque(maxlen=16)

    def add(self, revision: int, now: float) -> None:
        if not self._shown or self._shown[-1][1] != revision:
            self._shown.append((now, revision))

    def seen_at(self, now: float) -> int | None:
        """The revision that someone who presses a key now is reacting to, if any."""
        seen = [revision for at, revision in self._shown if at + MIN_REACTION_SECONDS <= now]
        return seen[-1] if seen else None
