"""Opening stored hosts, without doing again what an earlier request has done."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from boardkit._match.log import Log
from boardkit._match.record import Record, empty_log
from boardkit._match.stored_steps import StoredStep, replay_steps
from boardkit._public.game import Game
from boardkit._public.load import VariantSource, game_of_record
from boardkit._public.match import Match
from boardkit._public.registry import Registry, or_installed
from boardkit._support.arguments import checked_int
from boardkit.hosting import _stored
from boardkit.hosting._host import Host, assembled

T = TypeVar("T")

_GAMES_KEPT = 64


class _Recent(Generic[T]):
    """Keeps the values that were used last, up to a total size."""

    def __init__(self, capacity: int) -> None:
        self._free = capacity
        self._values: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key not in self._values:
                return None
            self._values.move_to_end(key)
            return self._values[key][0]

    def put(self, key: Hashable, value: T, size: int = 1) -> None:
        with self._lock:
            if key in self._values:
                self._free += self._values.pop(key)[1]
            self._values[key] = value, size
            self._free -= size
            while self._free < 0:
                self._free += self._values.popitem(last=False)[1][1]


class _Replayed(NamedTuple):
    steps: list[StoredStep]
    log: Log  # never changed: hosts get copies


class Restorer:
    """Opens what :meth:`Host.to_json` wrote. Make one when your app starts, and keep it.

    It remembers the games that it has assembled, with what bots have learnt of them, and the
    matches that it opened last. So it replays only the steps that it has not seen, whichever
    process played them. The result never depends on what it remembers. Threads may share it.

    :param registry: where games, variants and bots are looked up. By default, among the
        installed plugins.
    :param variants: any unpackaged Python variants that the matches are played with.
    :param steps_kept: the most steps to remember, of all matches together.
    """

    def __init__(
        self,
        registry: Registry | None = None,
        *,
        variants: Iterable[VariantSource] = (),
        steps_kept: int = 100_000,
    ) -> None:
        self._registry = or_installed(registry)
        self._variants = variants if isinstance(variants, str) else tuple(variants)
        self._games: _Recent[Game] = _Recent(_GAMES_KEPT)
        self._matches: _Recent[_Replayed] = _Recent(checked_int("steps_kept", steps_kept, 0))

    def restore(self, text: str | bytes) -> Host:
        """The host as it was stored, or raise :class:`~boardkit.RecordError`.

        The text is only read as data: nothing that it names is imported, unpickled or run.
        """
        state, record, steps = _stored.read(text)
        game = self._game(record)
        old_steps = _stored.old_steps(state)
        key = game, record.seed, record.manual, record.has_shared_luck, old_steps
        known = self._matches.get(key)
        if known and known.steps == steps[: len(known.steps)]:
            log = known.log.copy()
        else:
            log = empty_log(record, game.first_state)
            log.old_steps = old_steps  # the record's own count leaves out what was undone
        replay_steps(log, steps[len(log.entries) :])
        log.known_to_repeat = len(steps)  # that was checked when they were stored
        self._matches.put(key, _Replayed(steps, log), len(steps) + 1)
        match = Match(log.copy())
        return assembled(match, _stored.from_data(state, match), self._registry)

    def _game(self, record: Record) -> Game:
        key = record.game_key
        if (game := self._games.get(key)) is None:
            game = game_of_record(record, self._registry, self._variants)
            self._games.put(key, game)
        return game
