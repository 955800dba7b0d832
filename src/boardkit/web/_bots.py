"""The bots that clients may seat, thinking in other processes so that none holds the GIL."""

from __future__ import annotations

import asyncio
import contextlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import cloudpickle

from boardkit import Registry, RuleError, SetupError, View
from boardkit._text import first_paragraph, lookup
from boardkit.bots import Bot, Decision, decide, make_bot
from boardkit.web._limits import Limits
from boardkit.web._refusal import log

_GENTLER = ("reflex:reaction=1.4",)  # few people beat the default


class _Unsendable(Exception):
    """The bot or its game can't be rebuilt in another process."""


class _Process:
    """A child that answers one question at a time.

    A ProcessPoolExecutor would run the app's main script again, could not stop one slow bot,
    and would leave its children behind after a kill -9.
    """

    def __init__(self) -> None:
        program = [sys.executable, "-P", str(Path(__file__).with_name("_thinker.py"))]
        self.child = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._send(sys.path)

    def _send(self, message: object) -> None:
        assert self.child.stdin
        pickle.dump(message, self.child.stdin)
        self.child.stdin.flush()

    def ask(self, question: bytes, seconds: float) -> Decision | None:
        assert self.child.stdout
        timer = threading.Timer(seconds, self.child.kill)
        timer.daemon = True
        timer.start()
        try:
            self._send(question)
            outcome, answer = pickle.load(self.child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            raise RuleError(f"It crashed, or thought for more than {seconds:g} s.") from None
        finally:
            timer.cancel()
        if outcome != "decided":
            raise (_Unsendable if outcome == "unreadable" else RuleError)(answer)
        return answer  # type: ignore[no-any-return]

    def stop(self) -> None:
        with contextlib.suppress(OSError), self.child:
            self.child.kill()


class Bots:
    def __init__(self, registry: Registry, offered: Iterable[str] | None, limits: Limits) -> None:
        self._registry, self._limits = registry, limits
        self.offered: dict[str, Bot] = {}
        if isinstance(offered, str):
            raise SetupError(f"bots must be a list of names, such as [{offered!r}].")
        for name in sorted([*registry.bots(), *_GENTLER]) if offered is None else offered:
            try:
                self.offered[name] = make_bot(name, registry)
            except SetupError:
                if offered is not None:
                    raise
        # A lane for each kind, so that a quick bot never queues behind a slow one.
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._local = threading.local()
        self._processes: set[_Process] = set()
        self._unsendable: set[tuple[str, str]] = set()

    def find(self, name: str) -> str:
        """An offered bot's proper name. Clients choose no settings, so none can be unbounded."""
        return lookup("bot on this server called", name, {each: each for each in self.offered})

    def describe(self) -> list[dict[str, str]]:
        return [
            {"name": name, "help": first_paragraph(type(bot).__doc__)}
            for name, bot in self.offered.items()
        ]

    async def decide(self, name: str, view: View) -> Decision | None:
        """The bot's move. If it fails on its turn, a random one, so that the table goes on."""
        kind = name.partition(":")[0]
        if kind not in self._lanes:
            self._lanes[kind] = ThreadPoolExecutor(self._limits.thinkers, f"boardkit-{kind}")
        try:
            return await asyncio.wrap_future(self._lanes[kind].submit(self._think, name, view))
        except Exception as error:
            log.error("The bot %s failed at %s: %s", name, view.game.name, error)
        if view.seat is None or view.seat != view.turn:
            return None
        return Decision(view.seat, Random().choice(view.legal_moves), 0.0)

    def _think(self, name: str, view: View) -> Decision | None:
        bot = make_bot(name, self._registry)
        if (name, view.game.name) not in self._unsendable:
            try:
                return self._process().ask(_pickled(bot, view), self._limits.think_seconds)
            except _Unsendable as error:
                self._unsendable.add((name, view.game.name))
                log.warning(
                    "The bot %s can't play %s in another process, so it thinks in a thread, with "
                    "no time limit. Put both in modules that can be imported. %s",
                    *(name, view.game.name, error),
                )
        return decide(bot, view, Random())

    def _process(self) -> _Process:
        process: _Process | None = getattr(self._local, "process", None)
        if process is None or process.child.poll() is not None:
            if process:
                process.stop()
                self._processes.discard(process)
            process = self._local.process = _Process()
            self._processes.add(process)
        return process

    def stop(self) -> None:
        """End the processes. Others start if a bot is asked again."""
        while self._lanes:
            self._lanes.popitem()[1].shutdown(wait=False, cancel_futures=True)
        while self._processes:
            process = self._processes.pop()
            process.child.kill()  # first, to free a thread that is reading from it
            process.stop()


def _pickled(bot: Bot, view: View) -> bytes:
    try:
        return bytes(cloudpickle.dumps((bot, view)))
    except Exception as error:
        raise _Unsendable(error) from error
