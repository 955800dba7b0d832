"""Playing by typed lines, each a command or a move."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from rich.text import Text

from boardkit import BoardkitError, IllegalMove, Message, Move, Player, RecordError, Several
from boardkit._cli.terminal.pages import (
    COMMANDS,
    draw_help,
    draw_rules,
    draw_sheet,
    shows_rule_names,
)
from boardkit._cli.terminal.room import Room
from boardkit._display.looks import display_name
from boardkit._display.status import prompt_for
from boardkit._display.story import narrate, recently
from boardkit._display.text.pen import Block, Pen, flow, show
from boardkit._display.text.table import draw_legend, draw_table
from boardkit._display.unlisted import describe
from boardkit._display.wording import move_as_shown
from boardkit._engine.lazy_moves import forms_of, listed, written_out
from boardkit._match.language import Translator
from boardkit._public.match import log_of
from boardkit._rules.rule import Action, Rule
from boardkit._support import limits
from boardkit._support.text import fold, unknown

# From what a person types to a move: notation, its words alone, or a number from the list.

_COPY_NUMBER = re.compile(r"-[0-9]+(?![^ ])")
_MOST_SPELLINGS = 500


def matching(moves: Sequence[Move], words: Sequence[str]) -> list[tuple[int, Move]]:
    """The moves that hold all these words, each with its number in the whole list."""
    wanted = set(map(fold, words))
    return [(n, move) for n, move in enumerate(moves, 1) if wanted <= {*fold(move).split()}]


def verbs_of(moves: Sequence[Move]) -> list[str]:
    return [*forms_of(moves), *dict.fromkeys(move.verb for move in listed(moves))]


def read_move(
    room: Room, seat: int | None, line: str, commands: Iterable[str], tr: Translator
) -> list[str]:
    """The legal moves that a line could mean, or raise the refusal that best explains it."""
    try:
        return _read_notation(room, seat, line, commands)
    except IllegalMove as refusal:
        best = refusal
    meant: dict[str, str] = {}
    for spelling in _as_notation(line, _ids_by_shown_name(room, seat, tr)):
        try:
            for move in _read_notation(room, seat, spelling, commands):
                # Copies of one thing, such as Lion-1 and Lion-2, are alike, so the first will do.
                meant.setdefault(_COPY_NUMBER.sub("", move), move)
        except IllegalMove as refusal:
            best = refusal if best.rule == "notation" else best
    if not meant:
        raise best
    return list(meant.values())


def _ids_by_shown_name(room: Room, seat: int | None, tr: Translator) -> dict[str, list[str]]:
    """The things that the table shows by a title or a translation, and not as moves name them."""
    moves = room.options(seat)
    ids = [word for move in listed(moves) for word in move.split()]
    for form in chain.from_iterable(forms_of(moves).values()):
        ids += [id for word in form.to_dict()["words"] for id in word.get("of", ())]
    found: dict[str, list[str]] = {}
    for id in dict.fromkeys([*ids, *room.game.looks]):
        if (shown := fold(tr(display_name(id)))) != fold(id):
            found.setdefault(shown, []).append(id)
    if any(_names_a_player(room.game.rules[verb]) for verb in verbs_of(moves)):
        for number, each in enumerate(room.seats):
            for name in filter(None, {fold(each.given_name), fold(tr(each.name))}):
                found.setdefault(name, []).append(str(number))
    return found


def _names_a_player(rule: Rule) -> bool:
    words = rule.words if isinstance(rule, Action) else ()
    return any(isinstance(w.word if isinstance(w, Several) else w, Player) for w in words)


def _as_notation(line: str, ids: dict[str, list[str]]) -> Iterator[str]:
    """The ways to write a line with ids in place of the names that are shown."""
    if not ids:
        return iter(())
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    # In a bundle, a name follows its count or a plus.
    parts = re.split(rf"(?<![^ ,+0-9])({names})(?![^ ,+])", " ".join(fold(line).split()))
    ways = [ids[part] if index % 2 else [part] for index, part in enumerate(parts)]
    return islice(map("".join, product(*ways)), _MOST_SPELLINGS)


def _read_notation(room: Room, seat: int | None, line: str, commands: Iterable[str]) -> list[str]:
    moves, words = room.options(seat), line.replace(",", " ").split()
    verbs = [fold(rule.name) for rule in room.game.rules.values() if isinstance(rule, Action)]
    if words and fold(words[0]) in verbs:
        readings = [line]
    else:
        readings = [f"{verb} {line}" for verb in verbs_of(moves)]
    refusals = {reading: room.why_not(seat, reading) for reading in readings}
    if legal := [reading for reading, refusal in refusals.items() if refusal is None]:
        return legal
    number = re.fullmatch(r"#?([0-9]{1,9})", line)
    if number and (line.startswith("#") or not words_are_numbers(moves)):
        if not (numbered := written_out(moves)):
            too_many = Message("These moves are too many to number. Type one out.")
            raise IllegalMove("notation", too_many)
        if not 1 <= int(number[1]) <= len(numbered):
            numbers = Message("The moves are numbered 1 to {last}.", last=len(numbered))
            raise IllegalMove("notation", numbers)
        return [numbered[int(number[1]) - 1]]
    reasons = [refusal for refusal in refusals.values() if refusal is not None]
    if readings == [line] and len(words) > 1:
        raise reasons[0]
    # A number or a set of things is never completed from a part of it.
    if words and (found := matching(listed(moves), words)):
        return [move for _, move in found]
    by_rules = [refusal for refusal in reasons if refusal.rule != "notation"]
    if by_rules or (len(reasons) == 1 and re.search(r"\d", line)):
        raise (by_rules or reasons)[0]
    if readings == [line] or (forms_of(moves) and re.search(r"\d", line)):
        raise reasons[0]  # a lazy verb's comes first, and names its range or count
    known = [*verbs_of(moves), *commands]
    what = Message("move or command")
    raise IllegalMove("notation", unknown(what, words[0] if words else line, known))


def words_are_numbers(moves: Sequence[Move]) -> bool:
    """Whether a move may have a number in it, as ``die 4`` has. Then list numbers need a ``#``."""
    return bool(forms_of(moves)) or any(word.isdigit() for move in moves for word in move.words)


# Answers a line typed at the prompt: a command or a move.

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
        """A line for each set of moves that hold a number, several things or a bundle."""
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
        called = pen.text(move_as_shown(pen.game, self._room.match.turn, move), "dim")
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


# Playing a line at a time: for bots alone, pipes, and terminals that can't be drawn on.

_LONGEST_LINE = 2 * limits.MOVE_LENGTH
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
