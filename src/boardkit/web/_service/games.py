"""Assembled games, matches rebuilt from the database, and whether their records are private."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

import attrs

from boardkit import Game, IllegalMove, Match, RecordError, Registry, SetupError, load
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._match import record
from boardkit._match.events import event
from boardkit._match.stored_steps import UNDO, draw_as_first_release
from boardkit._public.load import game_of_record
from boardkit._public.match import log_of
from boardkit._rules.state import AnyState
from boardkit._support.old_games import replaying
from boardkit._support.text import listing
from boardkit.bots._asking import own_moves
from boardkit.hosting import Host, Seat, _stored
from boardkit.hosting._host import set_bot_pause, unchecked
from boardkit.hosting._requests import take_back
from boardkit.web._limits import Limits
from boardkit.web._service.runner import Runner, restart_time_limit
from boardkit.web._storage import StoredTable

# Assembled games, shared between tables, and matches rebuilt from the database.

T = TypeVar("T")

_GAMES_KEPT = 64


@attrs.frozen
class _KeyedRecord:
    """A cache key: two records are equal if they need the same game."""

    key: str
    opening: record.Record = attrs.field(eq=False)


class Games:
    """The methods block and run games' own code, so call them through ``await games.run(...)``."""

    def __init__(self, registry: Registry, rule_seconds: float = Limits().rule_seconds) -> None:
        self.run = Runner(rule_seconds).run
        # Each time from which a registry was offered, with what gives its game for a record.
        self._recorded: list[tuple[float, Callable[[_KeyedRecord], Game]]] = []
        self.offer(registry, since=-math.inf)

    def offer(self, registry: Registry, since: float) -> None:
        """Tables that were made before that time keep the code that they began with."""
        self.registry = registry
        self._chosen = lru_cache(_GAMES_KEPT)(self._load)
        recorded = lru_cache(_GAMES_KEPT)(lambda h: game_of_record(h.opening, registry, ()))
        self._recorded.append((since, recorded))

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

    def working_counts(
        self, game: Game, variants: Sequence[str], options: Mapping[str, object]
    ) -> list[int]:
        """The numbers of players that a game can be set up for. If there is none, raise why."""
        counts, refusals = [], []
        for players in game.player_counts:
            restart_time_limit()
            try:
                counts.append(self.choose(game.name, players, variants, options).players)
            except SetupError as error:
                refusals.append(error)
        if not counts:
            raise refusals[0]
        return counts

    def as_offered_now(self, game: Game, options: Mapping[str, object] | None) -> Game:
        """For a rematch. A table's own game may join an old copy of a file to newer code.

        :param options: those that its players chose. Before version 3 they were not noted.
        """
        if options is None:
            recipe = engine_of(game).recipe
            usual = Game(recipe._replace(options={})).options
            options = {key: value for key, value in recipe.options.items() if value != usual[key]}
        variants = [variant.name for variant in game.variants]
        return self.choose(game.name, game.players, variants, options)

    def begin(self, game: Game) -> tuple[str, Match]:
        """A new match's record, and the match as opened from it, which shows that it can be."""
        opening = game.new_match().to_json()
        return opening, self._first(opening)

    def _first(self, opening: str, created: float = math.inf) -> Match:
        """A table's start, under the rules versions and options that it began with."""
        start = record.parse(opening)
        recorded = next(each for since, each in reversed(self._recorded) if since <= created)
        game = recorded(_KeyedRecord(start.game_key, start))
        return Match(record.replay(start, game.first_state, rescore=True))  # the state is checked

    def open(self, stored: StoredTable, so_far: Match | None, bot_pause: float) -> Host:
        """A table's host. If its steps begin later than its opening, give the match up to there."""
        if stored.state is not None:
            match = so_far or self._first(stored.opening, stored.created)
            steps = _each_with_its_own_time(stored.steps)
            host = Host.from_parts(match, steps, stored.state, registry=self.registry)
            _check_winners(stored, host.match)
            set_bot_pause(host, bot_pause)  # it is the server's limit, which may have changed
            return host
        return unchecked(  # its bots may no longer be installed
            self.replay(stored),
            [Seat(seat.name, seat.bot) for seat in stored.seats],
            now=time.time(),
            pace=stored.pace,
            bot_pause=bot_pause,
            registry=self.registry,
        )

    def steps_of(self, stored: StoredTable, host: Host) -> list[tuple[int | None, str]]:
        """Those after the opening that are not stored yet, as at a table from version 1."""
        if stored.state is not None:
            return []
        return host.steps(self._first(stored.opening, stored.created).revision)

    def replay(self, stored: StoredTable) -> Match:
        """A table's match."""
        if stored.state is not None:
            return self.open(stored, None, 0).match
        match = self._first(stored.opening, stored.created)
        log = log_of(match)
        log.is_manual = True  # version 1 stored no draws, so they are made here as it made them
        for at, seat, move in _each_with_its_own_time(stored.old_moves):
            try:
                with replaying():
                    if move is None:
                        log.check_revision(at)
                        take_back(match, seat)
                    else:
                        match.play(seat, move, at=at)
                        draw_as_first_release(log)
            except IllegalMove as error:
                raise RecordError(f"Its move at revision {at} is refused: {error}") from None
        log.is_manual, log.old_steps = False, match.revision
        return match


def sample_match(game: Game) -> Match:
    """The middle of a short match of random moves. It is the same each time."""
    match, random = game.new_match(seed=1), Random(1)
    seen: list[Match] = []
    while len(seen) < 120 and (seat := match.turn) is not None:
        seen.append(match.copy())
        if not (moves := match.legal_moves(seat)):
            break
        if isinstance(moves, LazyMoves):  # counting these could check a million numbers
            found = next(game.search.moves(match.state, seat, random))
            match.play(seat, game.search.notation(seat, found))
        else:  # leave out raced moves, which tend to clear the table
            match.play(seat, random.choice(own_moves(match, seat) or moves))
    return seen[len(seen) * 3 // 4] if seen else match


def keeps_its_result(stored: StoredTable) -> bool:
    """A table from before version 3 gets its scores when it is first opened."""
    return stored.state is not None and "result" in json.loads(stored.state)


def _check_winners(stored: StoredTable, match: Match) -> None:
    """Version 2 kept this much of a result."""

    def in_words(winners: Sequence[int] | None) -> str:
        if not winners:
            return "an unfinished game" if winners is None else "a game with no winner"
        return f"a win for {'seat' if len(winners) == 1 else 'seats'} {listing(winners, 'and')}"

    played, now = stored.status.winners, tuple(match.winners) if match.is_over else None
    if played != now:
        raise RecordError(
            f"It was stored as {in_words(played)}, but its steps now give {in_words(now)}. "
            "A rule has been changed since. Put the rules back as they were."
        )


def record_as_stored(stored: StoredTable) -> str:
    """The record of a table that keeps its result, written without running any rule."""
    data, state = json.loads(stored.opening), json.loads(stored.state or "")
    standing: list[tuple[int, int | None, str]] = []
    for at, (seat, step) in enumerate([*record.parse(stored.opening).steps, *stored.steps]):
        if step != UNDO:
            standing.append((at, seat, step))
        else:
            while standing.pop()[1] is None:  # the draws go with their move
                pass
    data |= {"boardkit_record": record.FORMAT, "result": state["result"], "length": len(standing)}
    if (old_steps := _stored.old_steps(state)) is not None:
        data["old_steps"] = sum(at < old_steps for at, _, _ in standing)
    data["steps"] = [record.step_line(seat, step) for _, seat, step in standing]
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _each_with_its_own_time(steps: Iterable[T]) -> Iterator[T]:
    """Reset the time limit for each replayed step."""
    for step in steps:
        restart_time_limit()
        yield step


# Whether seats know things that spectators don't. If so, a record is closed by default.
#
# These functions run the game's code.


@lru_cache(128)
def expects_private_knowledge(game: Game) -> bool:
    """A forecast, from one sample match. It can miss what happens rarely or late."""
    engine = engine_of(game)
    if engine.has_sealed:
        return True
    try:
        return engine.has_secrets and had_private_knowledge(sample_match(game))
    except Exception:  # a broken rule is reported when a real table reaches it
        return True


def had_private_knowledge(match: Match) -> bool:
    """Whether a seat ever saw or was told more than a spectator, even in a step since undone."""
    log, seats = log_of(match), range(match.game.players)
    engine = log.engine

    def is_seen_differently(state: AnyState) -> bool:
        public = engine.visibility.known(state, None)
        return any(engine.visibility.known(state, seat) != public for seat in seats)

    if is_seen_differently(log.first):
        return True
    for revision, entry in enumerate(log.since(0), 1):
        restart_time_limit()
        if is_seen_differently(entry.after):
            return True
        # A seat can know what no state shows it, such as a word that it put in a locked box.
        public = event(engine, entry, revision, None)
        if any(event(engine, entry, revision, seat) != public for seat in seats):
            return True
    return False
