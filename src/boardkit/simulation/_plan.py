"""Everything that decides a run's games. A worker needs nothing else."""

from __future__ import annotations

import contextlib
import copy
import hashlib
import secrets
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

import attrs

from boardkit._engine.chance import luck_from
from boardkit._engine.engine import engine_of
from boardkit._engine.own_luck import find_nondeterministic_step
from boardkit._match.log import Entry
from boardkit._public.bot import check_plays
from boardkit._public.game import Game, check_is_game
from boardkit._public.match import log_of
from boardkit._public.registry import Registry, or_installed
from boardkit._support.arguments import checked_int, checked_seed
from boardkit._support.errors import SetupError
from boardkit._support.text import printable, quote
from boardkit.bots import Bot, make_bot
from boardkit.bots._seating import are_all_random

_TRIAL_GAMES, _TRIAL_STEPS = 5, 500  # the most that are replayed to look for a rule's own luck
_MATCH_SEEDS = 2**48  # spreadsheets and JavaScript hold these exactly


@attrs.frozen(slots=False)
class Plan:
    games: tuple[Game, ...]  # one, or the base game and the variant
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    rotate: bool
    max_moves: int
    same_luck: bool = False  # chance is drawn as SharedLuck does, and not as the seed's match does
    # Where nothing is played, since the games come from files:
    records: tuple[str, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()  # each file, and why

    @cached_property
    def _first_seed(self) -> int:
        return int.from_bytes(hashlib.sha256(f"games:{self.seed}".encode()).digest())

    @property
    def rotates_unlike_bots(self) -> bool:
        """Only then are the results by bot worth showing beside those by seat."""
        return self.rotate and len(set(self.names)) > 1

    @cached_property
    def own_luck_problem(self) -> str | None:
        """What is wrong, if a few random games show that a rule draws its own random numbers."""
        for game in self.games:
            steps = islice(_random_steps(game), _TRIAL_STEPS)
            if problem := find_nondeterministic_step(engine_of(game), steps):
                return problem
        return None

    def match_seed(self, index: int) -> int:
        # Counting up never repeats within a run, and a match hashes its seed before any draw.
        return (self._first_seed + index) % _MATCH_SEEDS

    def shift(self, index: int) -> int:
        """How many seats clockwise each bot has moved."""
        return index % len(self.bots) if self.rotate else 0

    def seated(self, shift: int) -> list[int]:
        """For each seat, which of the bots has it."""
        return [(seat - shift) % len(self.bots) for seat in range(len(self.bots))]

    def shares_luck(self, side: int) -> bool:
        """Whether that side's games differ from the matches of their seeds."""
        return self.same_luck and any(r.kind == "chance" for r in self.games[side].rules.values())

    @cached_property
    def are_all_random(self) -> bool:
        return are_all_random(self.bots)

    def fresh_bots(self, index: int) -> Sequence[Bot]:
        """Copies, so that nothing that a bot remembers reaches another game."""
        if self.are_all_random:  # copying them would take longer than a short game
            return self.bots
        return [copy.deepcopy(self.bots[i]) for i in self.seated(self.shift(index))]

    def only(self, side: int) -> Plan:
        """The plan of the base game (0) or the variant (1) alone."""
        return attrs.evolve(self, games=(self.games[side],))

    def pickled(self) -> bytes:
        return pickled_for_workers(self)


def pickled_for_workers(work: object) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(work))
    except Exception as error:
        raise SetupError(
            printable(
                f"The game or a bot can't be sent to other processes: {error}. "
                "Make it picklable, or play in this process, with one job."
            )
        ) from error


def _random_steps(game: Game) -> Iterator[Entry]:
    """The steps of a few random games, each played only when it is needed."""
    for seed in range(_TRIAL_GAMES):
        log = None
        with contextlib.suppress(Exception, SystemExit):  # the run itself reports a rule that fails
            log, below = log_of(game.new_match(seed)), luck_from(Random(seed))
            while not log.state.is_over and len(log.entries) < _TRIAL_STEPS:
                seat, verb, value = log.stepper.random_move(log.state, below)
                log.play((seat, verb, value, log.stepper.notation[seat].moves[verb][value]))
        yield from log.since(0) if log else ()


def make_plan(
    games: tuple[Game, ...],
    seats: Sequence[Bot | str] | None,
    seed: int | None,
    rotate: bool,
    max_moves: int,
    registry: Registry | None,
    same_luck: bool = False,
) -> Plan:
    for game in games:
        check_is_game(game)
    players = games[0].players
    if games[-1].players != players:
        raise SetupError(
            f"The base game has {players} players and the variant {games[-1].players}. "
            "Load both for the same number."
        )
    seats = ["random"] * players if seats is None else seats
    if isinstance(seats, str) or not isinstance(seats, Sequence) or len(seats) != players:
        raise SetupError(
            f"Give a list with one bot for each of the {players} seats, not {quote(seats)}. "
            "For another number of seats, load the game with players=."
        )
    for seat in seats:
        if not isinstance(seat, str | Bot):
            raise SetupError(f"{quote(seat)} is not a bot's name, or an instance of a Bot.")
        if isinstance(seat, str):
            registry = or_installed(registry)
    bots = tuple(_copied(s if isinstance(s, Bot) else make_bot(s, registry)) for s in seats)
    for bot in bots:
        for game in games:
            check_plays(bot, game)
            _try_understands(bot, game)
    return Plan(
        games,
        bots,
        _names(seats),
        secrets.randbelow(10**12) if seed is None else checked_seed(seed),
        bool(rotate),
        checked_int("max_moves", max_moves, 1),
        bool(same_luck),
    )


def _try_understands(bot: Bot, game: Game) -> None:
    """The results ask this, and a fault in it must not cost a whole run."""
    try:
        bot.understands(game)
    except Exception as error:
        where = f"{type(bot).__name__}.understands(game)"
        raise SetupError(printable(f"{where} failed: {type(error).__name__}: {error}")) from error


def _copied(bot: Bot) -> Bot:
    try:
        return copy.deepcopy(bot)
    except Exception as error:
        raise SetupError(
            printable(
                f"Each game gets its own copy of a bot, and a {type(bot).__name__} can't be "
                f"copied: {error}. Give it a __deepcopy__ that shares what it only reads."
            )
        ) from error


def _names(seats: Sequence[Bot | str]) -> tuple[str, ...]:
    """Seats with the same name are counted together, so different objects get different names."""
    owners: dict[str, Bot | str] = {}
    names = []
    for seat in seats:
        name = plain = seat if isinstance(seat, str) else getattr(seat, "name", type(seat).__name__)
        copies = 1
        while owners.setdefault(name, seat) != seat:
            copies += 1
            name = f"{plain} #{copies}"
        names.append(name)
    return tuple(names)
