"""A whole table of ``random`` bots, asked at once and without a view for each.

Each move is exactly as likely as if the bots were asked one by one. Only the numbers that pick it
come from another stream.
"""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Callable, Iterator
from hashlib import shake_128
from itertools import accumulate, chain, count
from struct import Struct
from typing import Any

from boardkit._engine.chance import shuffled_indexes
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck
from boardkit._engine.stepper import Phase
from boardkit._engine.verbs import SEQUENCES, Verb
from boardkit._hosting.bot_turns import Choice, Chooser
from boardkit._match.game import Game
from boardkit._plugins.bot import REACTION_SIGMA, Bot

_BLOCK = Struct("<21Q")  # as many 64-bit numbers as one round of the hash gives
_NUMBERS = 2**64

_Picker = Callable[[Any, Iterator[int]], Choice | None]
"""Takes a state and a stream of numbers. Gives ``None`` if nothing can be played."""


def _blocks(seed: int) -> Iterator[tuple[int, ...]]:
    """Seeding a ``Random`` takes half as long as a game of tic-tac-toe."""
    for block in count():
        yield _BLOCK.unpack(shake_128(b"bots:%d:%d" % (seed, block)).digest(_BLOCK.size))


class RandomSeats(dict[str, _Picker | None]):
    """As a dict, it keeps the way to pick a move in each phase, or ``None`` to ask the bots."""

    def __init__(self, game: Game) -> None:
        self._stepper = engine_of(game).stepper
        self._is_race = game.is_race

    def chooser(self, seed: int, ask_bots: Chooser) -> Chooser:
        numbers = chain.from_iterable(_blocks(seed))

        def choose(state: Any, revision: int) -> Choice:
            pick = self[state.phase]
            if pick is None:
                return ask_bots(state, revision)
            if choice := pick(state, numbers):
                return choice
            raise stuck(state)

        return choose

    def __missing__(self, name: str) -> _Picker | None:
        pick = self[name] = self._picker(self._stepper.phases[name])
        return pick

    def _picker(self, phase: Phase) -> _Picker | None:
        verbs, fallbacks = phase.verbs, phase.fallbacks
        if any(len(group) > 1 and any(v.is_lazy for v in group) for group in (verbs, fallbacks)):
            return None  # the bot samples these verb by verb, which is not uniform
        if phase.sealed:
            waiting = self._stepper.waiting
            if self._is_race:
                return None
            return lambda s, numbers: _any_move(s, waiting(s)[0], verbs, numbers)

        def any_move(s: Any, numbers: Iterator[int]) -> Choice | None:
            return _any_move(s, s.turn, verbs, numbers) or _any_move(s, s.turn, fallbacks, numbers)

        is_unchecked = bool(verbs) and not any(v.when or v.is_checked for v in verbs)
        is_wordless = is_unchecked and not any(v.source or v.arity for v in verbs)
        if phase.raced:
            return _Race(phase).pick if is_wordless else None
        if is_wordless:
            has_choice = len(verbs) > 1
            return lambda s, numbers: (s.turn, verbs[next(numbers) % len(verbs)], (), has_choice)
        if is_unchecked and len(verbs) == 1 and not verbs[0].is_lazy:
            return _lone_verb(verbs[0], fallbacks)
        return any_move


def _lone_verb(verb: Verb, fallbacks: tuple[Verb, ...]) -> _Picker:
    choices = verb.choices

    def pick(s: Any, numbers: Iterator[int]) -> Choice | None:
        seat = s.turn
        values = choices(s, seat)
        if type(values) not in SEQUENCES:
            values = verb.as_sequence(values)
        if total := len(values):
            return seat, verb, values[next(numbers) % total], total > 1
        return _any_move(s, seat, fallbacks, numbers)

    return pick


def _any_move(s: Any, seat: int, verbs: tuple[Verb, ...], numbers: Iterator[int]) -> Choice | None:
    """Goes through the choices in random order, until two have passed their checks."""
    groups = []
    total = sure = 0
    for verb in verbs:
        if verb.when is None or verb.when(s):
            values = verb.offered(s, seat)
            size = len(values)
            groups.append((size, verb, values))
            total += size
            sure += 0 if verb.is_checked else size
    found = None
    for index in shuffled_indexes(total, lambda bound: _below(numbers, bound)):
        for size, verb, values in groups:
            if index < size:
                value = values[index]
                if not verb.is_checked or verb.objection(s, seat, value) is None:
                    if found:
                        return seat, *found, True
                    if sure + verb.is_checked > 1:  # another is legal, with nothing to check
                        return seat, verb, value, True
                    found = verb, value
                break
            index -= size
    return (seat, *found, False) if found else None


def _below(numbers: Iterator[int], bound: int) -> int:
    if bound < 2**32:
        return next(numbers) % bound
    return (next(numbers) * _NUMBERS + next(numbers)) % bound  # so that the remainder stays even


class _Race(dict[tuple[int, tuple[int, ...]], tuple[list[Choice], list[int]]]):
    """A race of moves without words. Its odds depend only on the turn and on who is still in."""

    def __init__(self, phase: Phase) -> None:
        self._raced = phase.raced
        self._paced = [verb for verb in phase.verbs if not verb.anyone]

    def pick(self, s: Any, numbers: Iterator[int]) -> Choice:
        choices, bounds = self[s.turn, s.order.seats]
        return choices[bisect(bounds, next(numbers))]

    def __missing__(self, key: tuple[int, tuple[int, ...]]) -> tuple[list[Choice], list[int]]:
        if len(self) > 4096:
            self.clear()
        odds = self._odds(key[0], [seat for seat in key[1] if seat != key[0]])
        bounds = [int(share * _NUMBERS) for share in accumulate(odds.values())]
        found = self[key] = list(odds), bounds[:-1]
        return found

    def _odds(self, turn: int, others: list[int]) -> dict[Choice, float]:
        """How likely each move is to come first, going by :meth:`Bot.delay`."""
        verbs, rivals = len(self._raced) + len(self._paced), len(others)
        goes = len(self._raced) / (len(self._raced) + 1)  # out of turn, waiting is one more choice
        is_late = math.erfc(math.log(Bot.pace / Bot.reaction) / REACTION_SIGMA / math.sqrt(2)) / 2
        # A paced move comes first if no rival goes in time. Of those who race, any may be first.
        paced_wins = (1 - goes * (1 - is_late)) ** rivals
        raced_wins = sum(
            math.comb(rivals, racers)
            * goes**racers
            * (1 - goes) ** (rivals - racers)
            / (racers + 1)
            for racers in range(rivals + 1)
        )
        odds: dict[Choice, float] = {
            (turn, verb, (), verbs > 1): (raced_wins if verb.anyone else paced_wins) / verbs
            for verb in (*self._paced, *self._raced)
        }
        out_of_turn = [(seat, verb, (), True) for seat in others for verb in self._raced]
        left = 1 - sum(odds.values())
        return odds | {choice: left / len(out_of_turn) for choice in out_of_turn}
