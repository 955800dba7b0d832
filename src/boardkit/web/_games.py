"""Assembled games, shared between tables, and matches rebuilt from the database."""

from __future__ import annotations

import json
import secrets
from collections.abc import Mapping, Sequence
from functools import lru_cache

import attrs

from boardkit import Game, IllegalMove, Match, RecordError, Registry, load
from boardkit._engine.chance import old_weights_of
from boardkit._hosting.undo import take_back
from boardkit._match import record
from boardkit._plugins.loading import game_of_record
from boardkit.web._store import StoredTable

_GAMES_KEPT = 64
# A table's draws are not stored, but made again from its seed. Release 1.0.0 drew unfairly from
# fractions, and its tables must go on as they began. A seed below this marks such a table.
_MIN_NEW_SEED = 1 << 128


def new_seed() -> int:
    return _MIN_NEW_SEED + secrets.randbits(128)


@attrs.frozen
class _KeyedRecord:
    """A cache key: two records are equal if they need the same game."""

    key: str
    opening: record.Record = attrs.field(eq=False)


class Games:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self._recorded = lru_cache(_GAMES_KEPT)(lambda h: game_of_record(h.opening, registry, ()))
        self._chosen = lru_cache(_GAMES_KEPT)(self._load)

    def choose(
        self, name: str, players: int | None, variants: Sequence[str], options: Mapping[str, object]
    ) -> Game:
        """The game that a client asks for."""
        return self._chosen(json.dumps([name, players, variants, options]))

    def _load(self, choice: str) -> Game:
        name, players, variants, options = json.loads(choice)
        return load(
            name, players, variants=variants, options=options, registry=self.registry, files=False
        )

    def replay(self, stored: StoredTable) -> Match:
        """A table's match, under the rules versions and options that it began with."""
        start = record.parse(stored.opening)
        key = repr((start.game, start.rules_version, start.players, start.options, start.variants))
        log = record.replay(start, self._recorded(_KeyedRecord(key, start)).first_state)
        if start.seed < _MIN_NEW_SEED:
            log.read_weights = old_weights_of
        match = Match(log)
        for at, seat, move in stored.moves:
            try:
                if move is None:
                    log.check_revision(at)
                    take_back(match, seat)
                else:
                    match.play(seat, move, at=at)
            except IllegalMove as error:
                raise RecordError(f"Its move at revision {at} is refused: {error}") from None
        return match
