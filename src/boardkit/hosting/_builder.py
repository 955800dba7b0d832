"""Making a move a step at a time, for apps that have only buttons or typed replies."""

from __future__ import annotations

import copy
import re
import string
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import attrs

from boardkit._display.menus import FEWEST_OPTIONS, Menu, MenuItem, Steps
from boardkit._display.status import prompt_for
from boardkit._engine.engine import engine_of
from boardkit._match.language import translator
from boardkit._public.view import View, check_names
from boardkit._rules.words import Move
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, SetupError, StaleMove
from boardkit._support.message import Message, with_names
from boardkit._support.text import fold, printable, quote

# A token is the revision, a checksum of the choices, and a character for each choice. A choice
# that was made for the player, as the only one, comes after a hyphen.
_DIGITS = string.digits + string.ascii_letters
_TOKEN = re.compile(r"([0-9]{1,12})_[0-9a-f]{6}_((?:-?[0-9a-zA-Z]){0,500})")
_NUMBER = re.compile(r"-?[0-9]{1,30}")


@attrs.frozen
class MoveOption:
    """One answer to a :class:`MoveBuilder`'s question."""

    label: str
    """What to write on its button, in the view's language."""
    key: str
    """What to type for it in a list: ``1``, ``2`` and so on, or ``#1`` among numbers."""
    token: str
    """Give this to :class:`MoveBuilder` to go on from this answer, even in another process."""


class _Taken(NamedTuple):
    step: Menu
    number: int  # of the choice, among all of the step's, even those that are dead ends
    was_forced: bool

    @property
    def choice(self) -> MenuItem:
        return self.step.choices[self.number]


class MoveBuilder:
    """One step on the way to a legal move. It never changes: an answer gives a new builder.

    Every option leads to a legal move, and every legal move can be reached. A step with one
    option is skipped, unless that would finish the move.

    A check can only be tried one move at a time. So an option with more than 100,000 moves behind
    it stays on offer if the first 100,000 are refused, and may then lead to a step with no options.
    A game avoids that by narrowing such a range in its ``choices``.

    :param view: the view of the seat that is to move. Its language is that of all the text.
    :param token: where to resume, from :attr:`token` or :attr:`MoveOption.token`. One from
        another position or seat raises :class:`~boardkit.StaleMove`.
    :param max_options: the most options at a step, from 4 to 60. Use the same when resuming.
    :param names: a name for each seat, for the options and questions that name a player.
    """

    at: int
    """The revision at which the move was begun. Play the move with ``at=`` this."""

    def __init__(
        self,
        view: View,
        token: str | None = None,
        *,
        max_options: int = 12,
        names: Sequence[str] | None = None,
    ) -> None:
        most = as_int(max_options)
        if most is None or not FEWEST_OPTIONS <= most <= 60:
            raise SetupError(f"max_options must be from 4 to 60, not {quote(max_options)}.")
        check_names(view, names)
        self._view = view
        self._names = _told_apart(names or ())
        self._tr = translator(view.game, view.lang)
        self._path: tuple[_Taken, ...] = ()
        self._here: Move | Menu = Steps(view, most, self._tr).first
        self.at = view.revision
        if token:
            self._resume(token)
        self._path, self._here = _past_forced(self._path, self._here)

    def __repr__(self) -> str:
        return f"<MoveBuilder at {self.token}: {self.move or self.prompt}>"

    @property
    def move(self) -> Move | None:
        """The finished move, or ``None`` while there is more to choose."""
        return self._here if isinstance(self._here, Move) else None

    @property
    def prompt(self) -> str:
        """The question to ask, after what the action does. Empty once the move is finished."""
        step = self._here
        if isinstance(step, Move):
            return ""
        if not self.options:
            return self._tr(Message("There is no move to make here."))
        about = prompt_for(self._view, step.verb or "")
        words = Message.joined([each for each in self.chosen if each != self.chosen[0]], ", ")
        so_far = Message("So far: {words}.", words=words) if words else ""
        return self._say(Message.joined([Message(about), so_far, step.question]))

    @cached_property
    def options(self) -> tuple[MoveOption, ...]:
        """The answers. There are none once the move is finished, or if the seat can't move."""
        has_numbers = any(
            taken.choice.numbers or _NUMBER.fullmatch(each.word)
            for taken in self._open
            for each in _with_members(taken.choice)
        )
        return tuple(
            MoveOption(
                self._label(taken.choice),
                f"#{number}" if has_numbers else str(number),
                self._token_of((*self._path, taken)),
            )
            for number, taken in enumerate(self._open, 1)
        )

    @property
    def chosen(self) -> tuple[str, ...]:
        """The labels of what has been chosen so far, without the ranges and pages on the way."""
        choices = (taken.choice for taken in self._path)
        return tuple(self._label(each) for each in choices if not (each.members or each.numbers))

    @property
    def token(self) -> str:
        """A short string from which to resume: letters, digits, ``_`` and ``-``."""
        return self._token_of(self._path)

    def back(self) -> MoveBuilder | None:
        """The builder as it was before the last answer, or ``None`` at the first question."""
        answered = [n for n, taken in enumerate(self._path) if not taken.was_forced]
        if not answered:
            return None
        return self._moved(self._path[: answered[-1]], self._path[answered[-1]].step)

    def choose(self, answer: MoveOption | str) -> MoveBuilder:
        """The next step, after an option or a typed reply.

        A reply may be an option's key or label, a square or a number that is inside one of the
        options, or a whole legal move. Any other raises :class:`~boardkit.IllegalMove`.
        """
        for option, taken in zip(self.options, self._open, strict=True):
            if answer == option or str(answer).strip() in (option.key, f"#{option.key}"):
                return self._after(taken)
        if isinstance(answer, str):
            if found := self._named(self._here, " ".join(fold(answer).split())):
                return self._after(*found)
            if move := self._as_move(answer):
                return self._moved(self._path, move)
        given = quote(answer.label if isinstance(answer, MoveOption) else answer)
        raise IllegalMove("notation", Message("{reply} is not one of the options.", reply=given))

    def _label(self, choice: MenuItem) -> str:
        return self._say(Message.joined([choice.label]))

    def _say(self, text: Message) -> str:
        return _plain(self._tr(with_names(text, self._names)))

    @cached_property
    def _open(self) -> Sequence[_Taken]:
        return list(_open_choices(self._here))

    def _moved(self, path: tuple[_Taken, ...], here: Move | Menu) -> MoveBuilder:
        moved = copy.copy(self)
        vars(moved).pop("options", None)
        vars(moved).pop("_open", None)
        vars(moved).update(_path=path, _here=here)
        return moved

    def _after(self, *taken: _Taken) -> MoveBuilder:
        return self._moved(*_past_forced((*self._path, *taken), taken[-1].choice.then()))

    def _named(self, here: Move | Menu, words: str) -> tuple[_Taken, ...]:
        """The way down through any groups to the choice that was typed, if there is one."""
        choices = list(_open_choices(here)) if words else []
        for taken in choices:
            if words in (fold(taken.choice.word), fold(self._label(taken.choice))):
                return (taken,)
        for taken in choices:
            if self._holds(taken.choice, words):
                rest = self._named(taken.choice.then(), words)
                return (taken, *rest) if rest else ()
        return ()

    def _holds(self, group: MenuItem, words: str) -> bool:
        if group.numbers:
            return bool(_NUMBER.fullmatch(words)) and any(int(words) in r for r in group.numbers)
        return any(words in (fold(c.word), fold(self._label(c))) for c in _with_members(group))

    def _as_move(self, text: str) -> Move | None:
        """The legal move that is written out, with or without the verb that has been chosen."""
        view = self._view
        if isinstance(self._here, Move) or not view.legal_moves:
            return None
        for reading in (text, f"{self._here.verb} {text}"):
            try:
                move = engine_of(view.game).notation[view.seat].read(reading)[2]
            except IllegalMove:
                continue
            if move in view.legal_moves:
                return move
        return None

    def _token_of(self, path: Sequence[_Taken]) -> str:
        view = self._view
        meaning = [view.game.name, str(view.seat), *(taken.choice.label for taken in path)]
        checksum = zlib.crc32("\n".join(meaning).encode(errors="replace")) & 0xFFFFFF
        digits = "".join("-" * taken.was_forced + _DIGITS[taken.number] for taken in path)
        return f"{self.at}_{checksum:06x}_{digits}"

    def _resume(self, token: str) -> None:
        stale = StaleMove("stale", Message("Those options are out of date, or not yours."))
        found, view = _TOKEN.fullmatch(token) if isinstance(token, str) else None, self._view
        if not found:
            raise stale
        self.at = int(found[1])
        # Other seats' sealed choices raise the revision, but don't change this seat's options.
        if self.at != view.revision and not (view.seat in view.waiting and self.at < view.revision):
            raise stale
        for hyphen, digit in re.findall("(-?)(.)", found[2]):
            step, number = self._here, _DIGITS.index(digit)
            if isinstance(step, Move) or number >= len(step.choices):
                raise stale
            self._path += (_Taken(step, number, bool(hyphen)),)
            self._here = step.choices[number].then()
        if self.token != token or (self._path and not self._path[-1].choice.is_open()):
            raise stale


def _told_apart(names: Sequence[str]) -> list[str]:
    """A name that is missing or shared would make two options look the same."""
    return [
        name
        if name and names.count(name) == 1
        else Message.joined([name, Message.player(seat)], ", ")
        for seat, name in enumerate(names)
    ]


def _plain(text: str) -> str:
    return printable(text.replace("\N{NO-BREAK SPACE}", " "))


def _open_choices(here: Move | Menu) -> Iterator[_Taken]:
    if isinstance(here, Menu):
        yield from (_Taken(here, n, False) for n, c in enumerate(here.choices) if c.is_open())


def _past_forced(
    path: tuple[_Taken, ...], here: Move | Menu
) -> tuple[tuple[_Taken, ...], Move | Menu]:
    """Go past steps that have one option, unless that would finish the move unasked."""
    while len(sole := list(islice(_open_choices(here), 2))) == 1:
        then = sole[0].choice.then()
        if isinstance(then, Move):
            break
        path, here = (*path, sole[0]._replace(was_forced=True)), then
    return path, here


def _with_members(choice: MenuItem) -> Iterator[MenuItem]:
    yield choice
    for member in choice.members:
        yield from _with_members(member)
