"""The bot that plays at random, alone or as a whole table."""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import shake_128
from itertools import accumulate, chain, count
from random import Random
from struct import Struct
from typing import Any

from boardkit import Move, View
from boardkit._engine.chance import shuffled_indexes
from boardkit._engine.engine import engine_of
from boardkit._engine.stepper import Phase
from boardkit._engine.verbs import SEQUENCES, Verb
from boardkit._public.bot import REACTION_SIGMA, Bot
from boardkit._public.game import Game
from boardkit.bots._asking import Chooser, ChosenMove
from boardkit.bots._common import SAMPLE, some_moves

# The bot that plays at random.


class RandomBot(Bot):
    """Picks any legal move. Out of turn, waiting is one more choice."""

    name = "random"

    def choose(self, view: View, random: Random) -> Move | None:
        moves = some_moves(view, random)
        return random.choice(moves if view.seat == view.turn else (*moves, None))


# A whole table of `random` bots, asked at once and without a view for each.
#
# Each move is exactly as likely as if the bots were asked one by one. Only the numbers that pick it
# come from another stream.

_BLOCK = Struct("<21Q")  # as many 64-bit numbers as one round of the hash gives
_NUMBERS = 2**64

_Picker = Callable[[Any, Iterator[int]], ChosenMove | None]
"""Takes a state and a stream of numbers. Gives ``None`` if the bots must be asked."""

_Offer = tuple[int, Verb, Sequence[Any]]  # a verb's choices, and how many there are


def _blocks(seed: int) -> Iterator[tuple[int, ...]]:
    """Seeding a ``Random`` takes half as long as a game of tic-tac-toe."""
    for block in count():
        yield _BLOCK.unpack(shake_128(b"bots:%d:%d" % (seed, block)).digest(_BLOCK.size))


class RandomSeats(dict[str, _Picker]):
    """As a dict, it keeps the way to pick a move in each phase."""

    def __init__(self, game: Game) -> None:
        self._stepper = engine_of(game).stepper
        self._has_questions = engine_of(game).has_questions
        self._has_lazy = engine_of(game).has_lazy
        self._is_race = game.is_race

    def chooser(self, seed: int, ask_bots: Chooser) -> Chooser:
        numbers = chain.from_iterable(_blocks(seed))
        # Where nothing can be played, asking the bots gives the error.
        if self._has_questions:
            return lambda s, revision: self._answer_or_move(s, numbers) or ask_bots(s, revision)
        return lambda s, revision: self[s.phase](s, numbers) or ask_bots(s, revision)

    def _answer_or_move(self, s: Any, numbers: Iterator[int]) -> ChosenMove | None:
        if not self._stepper.question(s):
            return self[s.phase](s, numbers)
        phase, seat = self._stepper.phase(s), self._stepper.awaited(s)[0]
        # Racing bots make sealed choices in the order of their delays.
        return None if self._is_race and phase.sealed else self._any(s, seat, phase, numbers)

    def _any(self, s: Any, seat: int, phase: Phase, numbers: Iterator[int]) -> ChosenMove | None:
        for group in phase.verbs, phase.fallbacks:
            offers = _offers(s, seat, group)
            if len(offers) > 1 and self._is_sampled(phase, offers):
                return None  # the bot's sample takes the verbs in turn, which is not uniform
            if found := _any_move(s, seat, offers, numbers):
                return found
        return None

    def _is_sampled(self, phase: Phase, offers: list[_Offer]) -> bool:
        if not self._has_lazy or sum(size for size, _, _ in offers) <= SAMPLE:
            return False
        return any(verb.is_lazy for verb in (*phase.verbs, *phase.fallbacks))

    def __missing__(self, name: str) -> _Picker:
        pick = self[name] = self._picker(self._stepper.phases[name])
        return pick

    def _picker(self, phase: Phase) -> _Picker:
        verbs, fallbacks = phase.verbs, phase.fallbacks
        is_unchecked = bool(verbs) and not any(v.when or v.is_checked for v in verbs)
        is_wordless = is_unchecked and not any(v.source or v.arity for v in verbs)
        if phase.raced and is_wordless:
            return _Race(phase).pick
        if phase.raced:
            return lambda s, numbers: None
        if is_wordless:
            has_choice = len(verbs) > 1
            return lambda s, numbers: (s.turn, verbs[next(numbers) % len(verbs)], (), has_choice)
        if is_unchecked and len(verbs) == 1 and not (verbs[0].is_lazy or fallbacks):
            return _lone_verb(verbs[0])
        return lambda s, numbers: self._any(s, s.turn, phase, numbers)


def _lone_verb(verb: Verb) -> _Picker:
    choices = verb.choices

    def pick(s: Any, numbers: Iterator[int]) -> ChosenMove | None:
        seat = s.turn
        values = choices(s, seat)
        if type(values) not in SEQUENCES:
            values = verb.as_sequence(values)
        total = len(values)
        return (seat, verb, values[next(numbers) % total], total > 1) if total else None

    return pick


def _offers(s: Any, seat: int, verbs: tuple[Verb, ...]) -> list[_Offer]:
    offers = []
    for verb in verbs:
        if verb.when is None or verb.when(s):
            values = verb.offered(s, seat)
            if size := len(values):
                offers.append((size, verb, values))
    return offers


def _any_move(s: Any, seat: int, offers: list[_Offer], numbers: Iterator[int]) -> ChosenMove | None:
    """Draws among the choices until one passes its checks. That is uniform."""
    total = sure = 0
    for size, verb, _ in offers:
        total += size
        sure += 0 if verb.is_checked else size
    # The first draw usually passes, so the shuffle is only made if it doesn't.
    drawn, others = _below(numbers, total) if total else None, None
    while drawn is not None:
        index = drawn
        for size, verb, values in offers:  # noqa: B007 - it stops at the verb that is wanted
            if index < size:
                break
            index -= size
        value = values[index]
        if not verb.is_checked or verb.objection(s, seat, value) is None:
            has_choice = sure + verb.is_checked > 1 or _has_another(s, seat, offers, verb, index)
            return seat, verb, value, has_choice
        others = others or shuffled_indexes(total, partial(_below, numbers))
        drawn = next(others, None)
    return None


def _has_another(s: Any, seat: int, offers: list[_Offer], chosen: Verb, at: int) -> bool:
    """Whether a move that needs checking is legal, besides the one chosen."""
    for size, verb, values in offers:
        for index in range(size if verb.is_checked else 0):
            is_another = verb is not chosen or index != at
            if is_another and verb.objection(s, seat, values[index]) is None:
                return True
    return False


def _below(numbers: Iterator[int], bound: int) -> int:
    if bound < 2**32:
        return next(numbers) % bound
    return (next(numbers) * _NUMBERS + next(numbers)) % bound  # so that the remainder stays even


class _Race(dict[tuple[int, tuple[int, ...]], tuple[list[ChosenMove], list[int]]]):
    """A race of moves without words. Its odds depend only on the turn and on who is still in."""

    def __init__(self, phase: Phase) -> None:
        self._raced = phase.raced
        self._paced = [verb for verb in phase.verbs if not verb.anyone]

    def pick(self, s: Any, numbers: Iterator[int]) -> ChosenMove:
        choices, bounds = self[s.turn, s.order.seats]
        return choices[bisect(bounds, next(numbers))]

    def __missing__(self, key: tuple[int, tuple[int, ...]]) -> tuple[list[ChosenMove], list[int]]:
        if len(self) > 4096:
            self.clear()
        odds = self._odds(key[0], [seat for seat in key[1] if seat != key[0]])
        bounds = [int(share * _NUMBERS) for share in accumulate(odds.values())]
        found = self[key] = list(odds), bounds[:-1]
        return found

    def _odds(self, turn: int, others: list[int]) -> dict[ChosenMove, float]:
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
        odds: dict[ChosenMove, float] = {
            (turn, verb, (), verbs > 1): (raced_wins if verb.anyone else paced_wins) / verbs
            for verb in (*self._paced, *self._raced)
        }
        out_of_turn = [(seat, verb, (), True) for seat in others for verb in self._raced]
        left = 1 - sum(odds.values())
        return odds | {choice: left / len(out_of_turn) for choice in out_of_turn}
