"""Answers a line typed at the prompt: a command or a move."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from boardkit import IllegalMove, Move, RecordError
from boardkit._engine.lazy_moves import forms_of, listed, written_out
from boardkit._notation.spelling import usage
from boardkit._presentation.story import narrate
from boardkit._presentation.unlisted import describe
from boardkit._rules.results import RESULT_KINDS
from boardkit._rules.rule import Action
from boardkit._terminal.host import TerminalHost
from boardkit._terminal.story import draw_sheet
from boardkit._terminal.typed import matching, read_move, verbs_of, words_are_numbers
from boardkit._text import fold
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend
from boardkit._textart.text import Block, counted, flow

COMMANDS = {
    "moves": "List the moves by number. `moves b2` lists those with that word.",
    "undo": "Go back to the last real choice.",
    "score": "Show where each point came from.",
    "log": "Show what has happened.",
    "save": "Save the game. `save FILE` names the file.",
    "quit": "Save and leave. So do Ctrl-C and Ctrl-D.",
    "help": "Show this.",
}
_HINTS = 24  # the most moves that are shown without being asked for
_ALIASES = {"?": "help", "exit": "quit", "q": "quit"}


class Quit(Exception):
    """A person has asked to leave."""


class Reply(NamedTuple):
    message: str = ""
    is_refusal: bool = False
    page: Sequence[Text] = ()


def refused(error: Exception) -> Reply:
    is_named = isinstance(error, IllegalMove) and error.rule not in ("notation", "not-now")
    return Reply(f"{error} ({getattr(error, 'rule', '')})" if is_named else str(error), True)


class Prompt:
    def __init__(self, host: TerminalHost, pen: Pen) -> None:
        self._host = host
        self._pen = pen

    @property
    def label(self) -> str:
        turn = self._host.match.turn
        return f"{'chance' if turn is None else self._host.names[turn]}> "

    def _moves(self) -> Sequence[Move]:
        """Nothing when a bot is to move, or someone who has not taken the terminal yet."""
        host = self._host
        return host.options(host.match.turn) if host.must_ask and not host.must_hand_over else ()

    def command(self, line: str) -> str | None:
        """The command that a line gives. A game's own verb wins, unless a ``/`` comes first."""
        first = fold(line.split()[0])
        moves = self._moves()
        words = [fold(move).partition(" ")[2] for move in listed(moves)]
        is_move = first in map(fold, verbs_of(moves)) or fold(line) in words
        name = _ALIASES.get(first.lstrip("/"), first.lstrip("/"))
        return name if name in COMMANDS and not is_move else None

    def answer(self, line: str) -> Reply:
        """Carry out a line that is not blank. Raises :class:`Quit`."""
        line = line.strip()
        try:
            if command := self.command(line):
                return self._run_command(command, "".join(line.split(maxsplit=1)[1:]))
            return self._move(line)
        except (IllegalMove, RecordError) as error:
            return refused(error)

    def _run_command(self, command: str, rest: str) -> Reply:
        host, pen = self._host, self._pen
        match command:
            case "quit":
                raise Quit
            case "undo":
                return Reply(host.undo())
            case "save":
                name = rest.strip("\"'")
                saver = host.saver
                path = saver.save_as(host.match, name) if name else saver.save_somewhere(host.match)
                return Reply(f"Saved to {path}.")
            case "score":
                return Reply(page=draw_sheet(pen, host.match.view(host.viewer), host.names))
            case "log":
                told = narrate(host.match.events(host.viewer), host.names)
                return Reply(page=[*map(pen.text, told or ["Nothing has happened yet."])])
            case "moves":
                return Reply(page=self._all_moves(rest.split()))
            case _:
                return Reply(page=self._help())

    def _move(self, line: str) -> Reply:
        host, seat = self._host, self._host.match.turn
        if not self._moves():
            return Reply("No move is wanted just now. Type help for the commands.", True)
        meant = read_move(host, seat, line, COMMANDS)
        if len(meant) > 1:
            words = line.replace(",", " ").split()
            return Reply("Which one? Type its number.", page=self._list_moves(words))
        host.play(seat, meant[0])
        return Reply()

    def _all_moves(self, words: Sequence[str]) -> Block:
        page = self._describe_forms(words) + self._list_moves(words)
        return page or [self._pen.text("No moves to list.")]

    def _describe_forms(self, words: Sequence[str] = ()) -> Block:
        """A line for each set of moves that hold a number or several things."""
        lines = [describe(form) for forms in forms_of(self._moves()).values() for form in forms]
        wanted = set(map(fold, words))
        found = [line for line in lines if wanted <= {*re.split("[ ,:;]", fold(line))}]
        return [*map(self._pen.text, found)]

    def _list_moves(self, words: Sequence[str] = ()) -> Block:
        pen, moves = self._pen, written_out(self._moves())
        mark = "#" * words_are_numbers(self._moves())
        digits = len(f"{mark}{len(moves)}")
        entries = [
            pen.text(f"{mark}{number}".rjust(digits), "cyan") + pen.text(f" {move}")
            for number, move in matching(moves, words)
        ]
        widest = max((entry.cell_len for entry in entries), default=0)
        for entry in entries:
            entry.pad_right(widest - entry.cell_len)
        return flow(([e] for e in entries), pen.console.width)

    def hint(self) -> Block:
        """The moves, or if they are many, how to find one."""
        moves, forms = listed(self._moves()), self._describe_forms()
        width = self._pen.console.width
        if len(forms) > _HINTS:
            forms[_HINTS:] = [self._pen.text("Type `moves` for the rest.")]
        if len(moves) <= _HINTS:
            names = flow([[self._pen.text(move)] for move in moves], width, 3)
            return forms + names if forms else self._list_moves()
        words = (
            f"{counted(len(moves), 'move')}, such as `{moves[0]}`. Type `moves` to list them, "
            f"or a word such as `{moves[0].split()[-1]}` for those that have it."
        )
        return [*forms, self._pen.text(words)]

    def _help(self) -> Block:
        pen, host = self._pen, self._host
        lines = [pen.text(host.game.name, "bold") + pen.text(f"  {host.game.definition.help}")]
        lines += draw_legend(pen, host.match.view(host.viewer), pen.console.width)
        lines.append(pen.text("Commands", "bold underline"))
        lines += [pen.text(f"{name:7}", "cyan") + words for name, words in COMMANDS.items()]
        lines.append(pen.text("Moves", "bold underline"))
        lines.append(
            pen.text("Type a move, its words without the first, or its number in `moves`.")
        )
        lines += [
            pen.text(usage(rule), "cyan") + pen.text(f"  {rule.help}")
            for rule in host.game.rules.values()
            if isinstance(rule, Action) and (rule.kind != "chance" or host.is_manual)
        ]
        lines.append(pen.text("Rules", "bold underline"))
        return lines + [
            pen.text(rule.name, "cyan") + pen.text(f"  {rule.help}")
            for rule in host.game.rules.values()
            if rule.help and rule.kind in ("validator", "check", "end", *RESULT_KINDS)
        ]
