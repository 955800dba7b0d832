"""The bots that clients may seat. They think in other processes, so that none holds the GIL."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import cloudpickle

from boardkit import Game, Registry, RuleError, SetupError
from boardkit._match.language import Translator
from boardkit._public.bot import check_plays, plays
from boardkit._support.message import Message
from boardkit._support.text import first_paragraph, lookup
from boardkit._support.workers import FreshWorker, WorkerDied, call_pickled
from boardkit.bots import Bot, Decision, make_bot
from boardkit.hosting import Clock, Job
from boardkit.web._limits import Limits
from boardkit.web._refusal import log
from boardkit.web._service.runner import Runner

_EASIER_BOTS = ("reflex:reaction=1.4",)  # few people beat the default
_STAND_INS = ("mcts", "greedy")
_STAND_INS_IN_A_RACE = (*_EASIER_BOTS, "reflex")


class _Unsendable(Exception):
    """The bot or its game can't be rebuilt in another process."""


class Bots:
    def __init__(self, registry: Registry, offered: Iterable[str] | None, limits: Limits) -> None:
        self._registry, self._limits = registry, limits
        self.offered: dict[str, Bot] = {}
        if isinstance(offered, str):
            raise SetupError(f"bots must be a list of names, such as [{offered!r}].")
        online = [
            name for name, cls in registry.bots().items() if getattr(cls, "plays_online", True)
        ]
        for name in sorted([*online, *_EASIER_BOTS]) if offered is None else offered:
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
        self._here = Runner(limits.think_seconds)  # for those that can't be sent

    def find(self, name: str, game: Game) -> str:
        """An offered bot's proper name. Clients choose no settings, so none can be unbounded."""
        name = lookup("bot on this server called", name, {each: each for each in self.offered})
        check_plays(self.offered[name], game)
        return name

    def _able(self, game: Game) -> list[str]:
        if able := [name for name, bot in self.offered.items() if plays(bot, game.name)]:
            return able
        raise SetupError(Message("This server has no bots."))

    def stand_in(self, game: Game) -> str:
        """The bot for a person who is away, unless the players choose another."""
        able = self._able(game)
        preferred = _STAND_INS_IN_A_RACE if game.is_race else _STAND_INS
        return next(name for name in (*preferred, *able) if name in able)

    def clock(self, seconds: float, game: Game) -> Clock:
        """A clock whose default moves are chosen by a bot that this server has."""
        clock = Clock(seconds)
        if clock.bot in self._registry.bots():
            return clock
        return Clock(seconds, bot=self._able(game)[0])

    def describe(self, tr: Translator) -> list[dict[str, str | None]]:
        return [
            {"name": name, "title": tr.name(name), "help": tr(first_paragraph(type(bot).__doc__))}
            | {"only_for": getattr(bot, "only_for", None)}
            for name, bot in self.offered.items()
        ]

    async def decide(self, job: Job, table: str) -> Decision | None:
        """The bot's move. If it fails, that is logged and :class:`RuleError` is raised."""
        game = job.view.game.name
        try:
            if (job.bot, game) not in self._unsendable:
                try:
                    thought = self._threads_for(job.bot).submit(self._think_in_worker, job)
                    return await asyncio.wrap_future(thought)
                except _Unsendable as error:
                    self._unsendable.add((job.bot, game))
                    log.warning(
                        "The bot %s can't play %s in another process, so it thinks in a thread, "
                        "which slows the server. Put both in modules that can be imported. %s",
                        *(job.bot, game, error),
                    )
            return await self._here.run(lambda: job.decide(make_bot(job.bot, self._registry)))
        except Exception as error:
            log.error("At table %s: The bot %s failed at %s: %s", table, job.bot, game, error)
            raise RuleError("The bot failed.") from None

    def _threads_for(self, bot: str) -> ThreadPoolExecutor:
        kind = bot.partition(":")[0]
        if kind not in self._threads:
            self._threads[kind] = ThreadPoolExecutor(self._limits.thinkers, f"boardkit-{kind}")
        return self._threads[kind]

    def _think_in_worker(self, job: Job) -> Decision | None:
        bot = make_bot(job.bot, self._registry)
        try:
            call = cloudpickle.dumps(partial(job.decide, bot))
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
