"""Playing a line at a time: for bots alone, pipes, and terminals that can't be drawn on."""

from __future__ import annotations

import sys

from rich.text import Text

from boardkit import Message, _limits
from boardkit._match.match import log_of
from boardkit._presentation.awaited import prompt_for
from boardkit._presentation.story import narrate, recently
from boardkit._terminal.prompt import Prompt, Quit
from boardkit._terminal.room import Room
from boardkit._terminal.text import show
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend, draw_table

_LONGEST_LINE = 2 * _limits.MOVE_LENGTH
_RECAP_STEPS = 12  # the steps retold on resuming


class Lines:
    def __init__(self, room: Room, pen: Pen) -> None:
        self._room = room
        self._pen = pen
        self._prompt = Prompt(room, pen)
        self._is_tty = sys.stdin is not None and sys.stdin.isatty()
        self._narrated = recently(log_of(room.match), _RECAP_STEPS)
        self._told: dict[int | None, int] = {}  # how far each person has been told

    def run(self) -> int:
        """Play to the end or the move limit. Gives the revision up to which it has narrated."""
        room = self._room
        while not room.is_done:
            if room.must_ask:
                room.saver.save(room.match)
                self._ask()
            else:
                if room.people and not room.people_left:
                    room.limit_moves_for_bots()
                room.play_at_once()
                room.saver.save_if_due(room.match)
        return self._narrated

    def _narrate(self) -> None:
        room = self._room
        events = room.match.events(room.viewer, self._narrated)
        show(self._pen.console, map(self._pen.text, narrate(events, room.names)))
        self._narrated = self._told[room.viewer] = room.match.revision

    def _ask(self) -> None:
        """Show the position, and answer lines until it changes."""
        room, pen, console = self._room, self._pen, self._pen.console
        match, revision = room.match, room.match.revision
        if room.must_hand_over and self._is_tty and not self._hand_over():
            return
        if match.turn is not None:
            room.viewer = match.turn
        self._narrate()
        view = room.view()
        table = draw_table(pen, view, room.names, console.width)
        show(console, [Text(), *table, *draw_legend(pen, view, console.width)])
        if asked := prompt_for(view):
            show(console, [pen.text(asked, "bold")])
        show(console, self._prompt.hint())
        while match.revision == revision:
            if line := self._read(self._prompt.label):
                reply = self._prompt.answer(line)
                message = pen.text(reply.message, "red" if reply.is_refusal else "")
                show(console, [*reply.page, *[message] * bool(reply.message)])
            else:
                show(console, [pen.text(Message("Type a move, or `help`."))])

    def _hand_over(self) -> bool:
        """Gives whether the next person took the terminal, rather than a move being undone."""
        room, console = self._room, self._pen.console
        if room.viewer is not None:
            console.line(console.height)  # scrolls the secrets away, if clearing does nothing
            console.clear()
        room.viewer = None
        wait = Message("Press Enter when the others have looked away.")
        line = self._read(Message.joined([self._prompt.label, wait, " "], ""))
        if line and self._prompt.command(line) in ("quit", "undo", "resign"):
            show(console, [self._pen.text(self._prompt.answer(line).message)])
            return False
        # The screen was cleared, so tell this person all that happened since they last looked.
        self._narrated = min(self._narrated, self._told.get(room.match.turn, self._narrated))
        return True

    def _read(self, label: str) -> str:
        console = self._pen.console
        console.print(self._pen.text(label, "bold"), end="", soft_wrap=True)
        line = ""
        try:
            line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
            while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
                rest = sys.stdin.readline(_LONGEST_LINE)  # drop the rest, or it would be a move
        finally:
            if not (line and self._is_tty):  # a terminal echoes, but a pipe does not
                console.print(self._pen.text(line.strip()), soft_wrap=True)
        if not line:
            raise Quit
        return line.lstrip("\ufeff").strip()
