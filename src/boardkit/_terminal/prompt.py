"""Answers a line typed at the prompt: a command or a move."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from boardkit import BoardkitError, IllegalMove, Message, Move, RecordError
from boardkit._engine.lazy_moves import forms_of, listed, written_out
from boardkit._presentation.names import display_words
from boardkit._presentation.story import narrate
from boardkit._presentation.unlisted import describe
from boardkit._terminal.help import COMMANDS, draw_help, draw_rules
from boardkit._terminal.room import Room
from boardkit._terminal.story import draw_sheet, shows_rule_names
from boardkit._terminal.typed import matching, read_move, verbs_of, words_are_numbers
from boardkit._text import fold
from boardkit._textart.pen import Pen
from boardkit._textart.text import Block, flow

_HINTS = 24  # the most moves that are shown without being asked for
_ALIASES = {"?": "help", "exit": "quit", "q": "quit"}


class Quit(Exception):
    """A person has asked to leave."""


class Reply(NamedTuple):
    message: str = ""
    is_refusal: bool = False
    page: Sequence[Text] = ()


def refused(pen: Pen, error: BoardkitError) -> Reply:
    if not isinstance(error, IllegalMove):
        return Reply(error.args[0], True)
    is_named = shows_rule_names(pen) and error.rule not in ("notation", "not-now")
    return Reply(Message.joined([Message(error.message), f"({error.rule})" * is_named]), True)


class Prompt:
    def __init__(self, room: Room, pen: Pen) -> None:
        self._room = room
        self._pen = pen

    @property
    def label(self) -> str:
        turn = self._room.match.turn
        who = Message("chance") if turn is None else self._room.names[turn]
        return Message.joined([who, "> "], "")

    def _moves(self) -> Sequence[Move]:
        """Nothing when a bot is to move, or someone who has not taken the terminal yet."""
        room = self._room
        return room.options(room.match.turn) if room.must_ask and not room.must_hand_over else ()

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
            return refused(self._pen, error)

    def _run_command(self, command: str, rest: str) -> Reply:
        room, pen = self._room, self._pen
        match command:
            case "quit":
                raise Quit
            case "undo":
                return Reply(room.undo())
            case "resign":
                room.resign(rest)
                return Reply()
            case "rules":
                return Reply(page=draw_rules(pen))
            case "save":
                name = rest.strip("\"'")
                saver = room.saver
                path = saver.save_as(room.match, name) if name else saver.save_somewhere(room.match)
                return Reply(Message("Saved to {file}.", file=path))
            case "score":
                return Reply(page=draw_sheet(pen, room.view(), room.names))
            case "log":
                told = narrate(room.match.events(room.viewer), room.names)
                return Reply(page=[*map(pen.text, told or [Message("Nothing has happened yet.")])])
            case "moves":
                return Reply(page=self._all_moves(rest.split()))
            case _:
                return Reply(page=draw_help(pen, room.view(), room.is_manual))

    def _move(self, line: str) -> Reply:
        room, seat = self._room, self._room.match.turn
        if not self._moves():
            return Reply(Message("No move is wanted just now. Type `help` for the commands."), True)
        meant = read_move(room, seat, line, COMMANDS, self._pen.tr)
        if len(meant) > 1:
            wanted = set(map(fold, meant))
            listed = [each for each in matching(self._numbered(), ()) if fold(each[1]) in wanted]
            page = self._list_moves(listed) or [*map(self._pen.text, meant)]
            return Reply(Message("Which one? Type its number."), page=page)
        room.play(seat, meant[0])
        return Reply()

    def _all_moves(self, words: Sequence[str]) -> Block:
        page = self._describe_forms(words) + self._list_moves(matching(self._numbered(), words))
        return page or [self._pen.text(Message("No moves to list."))]

    def _describe_forms(self, words: Sequence[str] = ()) -> Block:
        """A line for each set of moves that hold a number or several things."""
        lines = [describe(form) for forms in forms_of(self._moves()).values() for form in forms]
        wanted, tr = set(map(fold, words)), self._pen.tr
        found = [line for line in lines if wanted <= {*re.split("[ ,:;]", fold(tr(line)))}]
        return [*map(self._pen.text, found)]

    def _numbered(self) -> Sequence[Move]:
        return written_out(self._moves())

    def _list_moves(self, numbered: Sequence[tuple[int, Move]]) -> Block:
        pen, moves = self._pen, self._numbered()
        mark = "#" * words_are_numbers(self._moves())
        digits = len(f"{mark}{len(moves)}")
        entries = [
            pen.text(f"{mark}{number}".rjust(digits), "cyan") + " " + self._explained(move)
            for number, move in numbered
        ]
        widest = max((entry.cell_len for entry in entries), default=0)
        for entry in entries:
            entry.pad_right(widest - entry.cell_len)
        return flow(([e] for e in entries), pen.console.width)

    def _explained(self, move: Move) -> Text:
        """What to type, and beside it what that is called, if it differs."""
        pen = self._pen
        called = pen.text(display_words(move), "dim")
        is_same = fold(called.plain) == fold(pen.text(move).plain)
        return pen.text(move) if is_same else pen.text(move) + " (" + called + ")"

    def hint(self) -> Block:
        """The moves, or if they are many, how to find one."""
        moves, forms = listed(self._moves()), self._describe_forms()
        width = self._pen.console.width
        if len(forms) > _HINTS:
            forms[_HINTS:] = [self._pen.text(Message("Type `moves` for the rest."))]
        if len(moves) <= _HINTS:
            names = flow([[self._explained(move)] for move in moves], width, 3)
            return forms + names if forms else self._list_moves(matching(self._numbered(), ()))
        count = Message.plural(
            "{n} move, such as `{move}`.", "{n} moves, such as `{move}`.", len(moves), move=moves[0]
        )
        advice = Message(
            "Type `moves` to list them, or a word such as `{word}` for those that have it.",
            word=moves[0].split()[-1],
        )
        return [*forms, self._pen.text(Message.joined([count, advice]))]
