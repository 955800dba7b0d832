"""The bots that clients may seat. They think in other processes, so that none holds the GIL."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import cloudpickle

from boardkit import Registry, RuleError, SetupError, View
from boardkit._text import first_paragraph, lookup
from boardkit._workers import FreshWorker, WorkerDied, call_pickled
from boardkit.bots import Bot, Decision, decide, make_bot
from boardkit.web._limits import Limits
from boardkit.web._refusal import log

_EASIER_BOTS = ("reflex:reaction=1.4",)  # few people beat the default


class _Unsendable(Exception):
    """The bot or its game can't be rebuilt in another process."""


class Bots:
    def __init__(self, registry: Registry, offered: Iterable[str] | None, limits: Limits) -> None:
        self._registry, self._limits = registry, limits
        self.offered: dict[str, Bot] = {}
        if isinstance(offered, str):
            raise SetupError(f"bots must be a list of names, such as [{offered!r}].")
        for name in sorted([*registry.bots(), *_EASIER_BOTS]) if offered is None else offered:
            try:
                self.offered[name] = make_bot(name, registry)
            except SetupError:
                if offered is not None:
                    raise
        # Threads for each kind of bot, so that a quick one never queues behind a slow one.
        self._threads: dict[str, ThreadPoolExecutor] = {}
        self._local = threading.local()
        self._workers: set[FreshWorker] = set()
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
        if kind not in self._threads:
            self._threads[kind] = ThreadPoolExecutor(self._limits.thinkers, f"boardkit-{kind}")
        try:
            return await asyncio.wrap_future(self._threads[kind].submit(self._think, name, view))
        except Exception as error:
            log.error("The bot %s failed at %s: %s", name, view.game.name, error)
        if view.seat is None or view.seat != view.turn:
            return None
        return Decision(view.seat, Random().choice(view.legal_moves), 0.0)

    def _think(self, name: str, view: View) -> Decision | None:
        bot = make_bot(name, self._registry)
        if (name, view.game.name) not in self._unsendable:
            try:
                return self._think_in_worker(bot, view)
            except _Unsendable as error:
                self._unsendable.add((name, view.game.name))
                log.warning(
                    "The bot %s can't play %s in another process, so it thinks in a thread, with "
                    "no time limit. Put both in modules that can be imported. %s",
                    *(name, view.game.name, error),
                )
        return decide(bot, view, Random())

    def _think_in_worker(self, bot: Bot, view: View) -> Decision | None:
        try:
            call = cloudpickle.dumps(partial(decide, bot, view, Random()))
        except Exception as error:
            raise _Unsendable(error) from error
        worker, seconds = self._this_threads_worker(), self._limits.think_seconds
        try:
            outcome, answer = worker.ask(call, seconds)
        except WorkerDied:
            worker.stop()
            raise RuleError(f"It crashed, or thought for more than {seconds:g} s.") from None
        if outcome != "returned":
            raise (_Unsendable if outcome == "unreadable" else RuleError)(answer)
        return answer  # type: ignore[no-any-return]

    def _this_threads_worker(self) -> FreshWorker:
        worker: FreshWorker | None = getattr(self._local, "worker", None)
        if worker is None or worker.process.poll() is not None:
            if worker:
                worker.stop()
                self._workers.discard(worker)
            worker = self._local.worker = FreshWorker()
            worker.send(call_pickled)
            self._workers.add(worker)
        return worker

    def stop(self) -> None:
        """End the processes. Others start if a bot is asked again."""
        while self._threads:
            self._threads.popitem()[1].shutdown(wait=False, cancel_futures=True)
        while self._workers:
            self._workers.pop().stop()
