"""Playing a line at a time: for bots alone, pipes, and terminals that can't be drawn on."""

from __future__ import annotations

import sys

from rich.text import Text

from boardkit import _limits
from boardkit._presentation.story import narrate, recently
from boardkit._terminal.host import TerminalHost
from boardkit._terminal.prompt import Prompt, Quit
from boardkit._terminal.text import show
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend, draw_table

_LONGEST_LINE = 2 * _limits.MOVE_LENGTH
_RECAP_STEPS = 12  # the steps retold on resuming


class Lines:
    def __init__(self, host: TerminalHost, pen: Pen) -> None:
        self._host = host
        self._pen = pen
        self._prompt = Prompt(host, pen)
        self._is_tty = sys.stdin is not None and sys.stdin.isatty()
        self._narrated = recently(host.match, _RECAP_STEPS)
        self._told: dict[int | None, int] = {}  # how far each person has been told

    def run(self) -> int:
        """Play to the end or the move limit. Gives the revision up to which it has narrated."""
        host = self._host
        while not host.is_done:
            if host.must_ask:
                host.saver.save(host.match)
                self._ask()
            else:
                host.play(*host.next_step(host.match))
                host.saver.save_if_due(host.match)
        return self._narrated

    def _narrate(self) -> None:
        host = self._host
        events = host.match.events(host.viewer, self._narrated)
        show(self._pen.console, map(self._pen.text, narrate(events, host.names)))
        self._narrated = self._told[host.viewer] = host.match.revision

    def _ask(self) -> None:
        """Show the position, and answer lines until it changes."""
        host, pen, console = self._host, self._pen, self._pen.console
        match, revision = host.match, host.match.revision
        if host.must_hand_over and self._is_tty and not self._hand_over():
            return
        if match.turn is not None:
            host.viewer = match.turn
        self._narrate()
        view = match.view(host.viewer)
        table = draw_table(pen, view, host.names, console.width)
        show(console, [Text(), *table, *draw_legend(pen, view, console.width)])
        show(console, self._prompt.hint())
        while host.match is match and match.revision == revision:
            if line := self._read(self._prompt.label):
                reply = self._prompt.answer(line)
                message = pen.text(reply.message, "red" if reply.is_refusal else "")
                show(console, [*reply.page, *[message] * bool(reply.message)])
            else:
                show(console, [pen.text("Type a move, or help.")])
        self._narrated = min(self._narrated, host.match.revision)

    def _hand_over(self) -> bool:
        """Gives whether the next person took the terminal, rather than a move being undone."""
        host, console = self._host, self._pen.console
        if host.viewer is not None:
            console.line(console.height)  # scrolls the secrets away, if clearing does nothing
            console.clear()
        host.viewer = None
        line = self._read(f"{self._prompt.label}Press Enter when the others have looked away. ")
        if line and self._prompt.command(line) in ("quit", "undo"):
            show(console, [self._pen.text(self._prompt.answer(line).message)])
            self._narrated = min(self._narrated, host.match.revision)
            return False
        # The screen was cleared, so tell this person all that happened since they last looked.
        self._narrated = min(self._narrated, self._told.get(host.match.turn, self._narrated))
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
