"""One run of `boardkit play`. If it ends early, it saves the game and says how to resume."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from boardkit import BoardkitError, Match, Message, RecordError, Registry, SetupError
from boardkit._cli.common import command_to_copy
from boardkit._cli.terminal.pages import print_outcome, show_outcome
from boardkit._cli.terminal.prompt import Lines, Quit
from boardkit._cli.terminal.room import Room, TerminalSeat
from boardkit._cli.terminal.saving import record_at, write_new
from boardkit._display.story import narrate
from boardkit._display.text.pen import Pen, make_console, show
from boardkit._support.files import as_path

_INTERRUPTED = 130
_BOT_PACE, _RACE_PACE = 0.4, 2.0


class Settings(NamedTuple):
    """What the command line asked for, besides the match and the seats."""

    python_files: Sequence[tuple[str, str]]  # each after its flag. No record can hold these.
    max_moves: int | None
    pace: float | None
    plain: bool
    as_json: bool
    lang: str | None


class TerminalSession:
    def __init__(
        self, match: Match, seats: Sequence[TerminalSeat], registry: Registry, settings: Settings
    ) -> None:
        game = match.game
        has_people = any(seat.bot is None for seat in seats)
        self._room = Room(match, seats, registry, settings.max_moves, settings.lang)
        if not has_people:
            self._room.limit_moves_for_bots()
        console = make_console(stderr=settings.as_json)
        self._pen = Pen(console, game, lang=settings.lang, names=self._room.names)
        self._settings = settings
        self._registry = registry
        wants_lines = settings.plain or settings.as_json
        self._has_screen = (has_people or self._room.is_manual) and not wants_lines and _can_draw()
        if game.is_race and self._room.people_left and not self._has_screen and not match.is_over:
            raise SetupError(
                f"{game.name} is a race in real time, so a person needs a terminal, without "
                f"--plain or --json. Play in one, play in a browser with `boardkit serve`, or "
                f"let bots play with --seats {','.join(['reflex'] * game.players)}."
            )

    def choose_save_file(self, save: str | None, resumed: str | None) -> None:
        """Choose the record's file, and refuse one that can't be written before play starts."""
        saver, match = self._room.saver, self._room.match
        if save is None:
            if resumed and not match.is_over and os.access(resumed, os.W_OK):
                with contextlib.suppress(RecordError):  # a pipe, or in a folder that is read-only
                    match.save(resumed)
                    saver.path = Path(resumed)
            return
        saver.path = path = as_path(save, RecordError)
        old = record_at(path)
        is_same = resumed is not None and os.path.realpath(resumed) == os.path.realpath(path)
        # Running the same command again is an easy slip, which must not cost a game.
        if old and not is_same and self._room.people and not _is_finished(old, self._registry):
            kept = write_new(path.parent, path.stem, old)
            self._say(
                Message(
                    "{file} held an unfinished game, which is now in {new}.", file=path, new=kept
                )
            )
        saver.save(match)

    def run(self) -> int:
        """Play, and give the exit code."""
        # A closing terminal may send its signal late, or twice. Neither must stop the saving.
        with _ignoring_stop_signals() as signals:
            return self._play_and_save(signals)

    def _play_and_save(self, signals: Sequence[int]) -> int:
        room, code = self._room, 0
        try:
            with _as_ctrl_c(signals):
                self._play()
        except (Quit, EOFError):
            pass
        except KeyboardInterrupt:
            code = _INTERRUPTED
        except BaseException:
            self._say(*self._save_for_resume())
            raise
        is_cut_off = room.is_done and not room.match.is_over
        # Bots that reach the limit can be run again from the seed, so they leave no stray file.
        is_repeatable = is_cut_off and not (room.people or room.is_manual or room.saver.path)
        resume_lines = [] if room.match.is_over or is_repeatable else self._save_for_resume()
        try:
            self._report(is_cut_off)
        except BoardkitError:
            resume_lines = resume_lines or self._save_for_resume()
            raise
        finally:
            self._say(*resume_lines)
        return code

    def _play(self) -> None:
        room = self._room
        if self._has_screen and not room.is_done:
            from boardkit._cli.terminal.screen import Screen  # prompt_toolkit is slow to import

            pace = self._settings.pace
            default = _RACE_PACE if room.game.is_race else _BOT_PACE
            Screen(room, self._pen, default if pace is None else pace).run()
            room.set_pace(None)
            room.limit_moves_for_bots()  # if the game goes on from here, every person is out
        narrated = Lines(room, self._pen).run()
        if room.people:
            story = narrate(room.match.events(room.sole_person, narrated), room.names)
            last = story[-3:] if self._has_screen else story
            show(self._pen.console, map(self._pen.text, last))

    def _report(self, is_cut_off: bool) -> None:
        room, pen, match = self._room, self._pen, self._room.match
        if match.is_over:
            room.saver.save(match)
        if self._settings.as_json:
            saved = room.saver.path and str(room.saver.path)
            print_outcome(match, pen.lang, cut_off=is_cut_off, saved=saved)
        elif room.is_done:
            show_outcome(pen, match, room.names, room.sole_person)
            if is_cut_off:
                self._say(_cut_off_at(room.max_moves or 0))
            if not room.is_manual and (match.is_over or not room.people):
                self._say(Message("Seed: {seed}", seed=match.seed))

    def _save_for_resume(self) -> list[str]:
        """Save, and give the lines that say how to resume."""
        room, settings = self._room, self._settings
        try:
            path = room.saver.save_somewhere(room.match)
        except RecordError as error:
            return [Message("The game could not be saved. {reason}", reason=error.args[0])]
        name = str(path) if not str(path).startswith("-") else os.path.join(".", path)
        words = ["play", "--resume", name, "--seats", ",".join(seat.spec for seat in room.seats)]
        words += [word for flag_and_file in settings.python_files for word in flag_and_file]
        words += [] if settings.pace is None else ["--pace", f"{settings.pace:g}"]
        words += ["--plain"] * settings.plain
        words += [] if settings.lang is None else ["--lang", settings.lang]
        return [Message("Saved to {file}. To resume:", file=path), f"  {command_to_copy(words)}"]

    def _say(self, *lines: str) -> None:
        """Print lines without wrapping them, so that a command can be copied."""
        # The terminal may have closed, or the reader of a pipe left.
        is_lost = self._pen.console.quiet
        console = make_console(stderr=True) if is_lost else self._pen.console
        with contextlib.suppress(OSError):
            for line in lines:
                console.print(self._pen.text(line), soft_wrap=True)


def _cut_off_at(moves: int) -> str:
    return Message.plural(
        "It was cut off at the limit of {n} move.",
        "It was cut off at the limit of {n} moves.",
        moves,
    )


def _can_draw() -> bool:
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return not is_dumb and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _is_finished(record: str, registry: Registry) -> bool:
    try:
        return Match.from_json(record, registry=registry).is_over
    except BoardkitError:
        return False


@contextlib.contextmanager
def _ignoring_stop_signals() -> Iterator[Sequence[int]]:
    """Ignore being told to stop, and the terminal closing. Gives those signals' numbers."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP") if is_main and hasattr(signal, n)]
    numbers = [n for n in numbers if signal.getsignal(n) == signal.SIG_DFL]  # keeps nohup working
    _handle(numbers, signal.SIG_IGN)
    try:
        yield numbers
    finally:
        _handle(numbers, signal.SIG_DFL)


@contextlib.contextmanager
def _as_ctrl_c(signals: Sequence[int]) -> Iterator[None]:
    """Treat the first of these signals as Ctrl-C, and ignore any after it."""

    def interrupt(number: int, frame: object) -> None:
        _handle(signals, signal.SIG_IGN)
        raise KeyboardInterrupt

    _handle(signals, interrupt)
    try:
        yield
    finally:
        _handle(signals, signal.SIG_IGN)


def _handle(signals: Sequence[int], handler: Callable[..., None] | signal.Handlers) -> None:
    for number in signals:
        signal.signal(number, handler)
