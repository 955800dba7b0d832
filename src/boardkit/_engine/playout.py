"""Whole random games on one draft, with no notation, history or events.

It runs the very functions that checked play runs. Where a phase has nothing to check, it picks
from the choices itself, since a call to the stepper would cost as much as a simple move.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from itertools import chain, repeat
from struct import Struct
from typing import Any, Protocol

from boardkit._components.masks import EachSquare, nth_bit
from boardkit._components.patterns import PieceMoves, pick_move
from boardkit._engine.failures import endless_chance
from boardkit._engine.stepper import Phase, Stepper
from boardkit._engine.verbs import SEQUENCES, Chance
from boardkit._support import limits

_unpack = Struct("<16I").unpack
_join = chain.from_iterable

# What a phase offers: one verb with nothing to check, only verbs without words, chance, or more.
_ONE_VERB, _WORDLESS, _CHANCE, _ANYTHING = range(4)


def _blocks(seed: int) -> Iterator[tuple[int, ...]]:
    """Random 32-bit numbers. Seeding a ``Random`` takes half as long as a game of tic-tac-toe."""
    digest = b"%d" % seed
    while True:
        digest = blake2b(digest).digest()
        yield _unpack(digest)


def _below(numbers: Iterator[int], bound: int) -> int:
    number, left = next(numbers), bound >> 16
    while left:  # spare bits, so that the remainder is even
        number, left = number << 32 | next(numbers), left >> 32
    return number % bound


def _any_square(mask: int, number: int, numbers: Iterator[int]) -> int:
    """One of a mask's squares, each as likely as any other."""
    count, length = mask.bit_count(), mask.bit_length()
    if count * 5 < length:
        return nth_bit(mask, number % count)
    # Where they lie thick, trying bits until one is set is quicker than counting along.
    while not (square := 1 << number % length) & mask:
        number = next(numbers)
    return square


class _WordlessMoves(dict[tuple[int, tuple[int, ...]], tuple[tuple[Any, int], ...]]):
    """A phase's (effect, seat) pairs, by whose turn it is and who is still in."""

    def __init__(self, phase: Phase) -> None:
        self._verbs = phase.verbs

    def __missing__(self, key: tuple[int, tuple[int, ...]]) -> tuple[tuple[Any, int], ...]:
        turn, seats = key
        if len(self) > 4096:
            self.clear()
        pairs = self[key] = tuple(
            (verb.rule.function, seat)
            for verb in self._verbs
            for seat in (seats if verb.anyone else (turn,))
        )
        return pairs


class Guide(Protocol):
    """Picks and plays each step of a playout, in place of the seed. A study counts that way."""

    def draw(self, s: Any, chance: Chance) -> None: ...
    def move(self, s: Any) -> None: ...


class Playouts(dict[str, tuple[int, Any, Any]]):
    """Plays random games. As a dict, it keeps the quickest way to draw a move in each phase."""

    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._ends = stepper.ends

    def __missing__(self, name: str) -> tuple[int, Any, Any]:
        phase = self._stepper.phases[name]
        verbs = phase.verbs
        is_unchecked = verbs and not (phase.sealed or any(v.when or v.is_checked for v in verbs))
        plan: tuple[int, Any, Any] = _ANYTHING, None, None
        if phase.chance:
            plan = _CHANCE, phase.chance.outcomes, phase.chance.draw
        elif is_unchecked and not any(verb.source or verb.arity for verb in verbs):
            plan = _WORDLESS, _WordlessMoves(phase), None
        elif is_unchecked and len(verbs) == 1 and not phase.raced:
            plan = _ONE_VERB, verbs[0].choices, verbs[0].run
        self[name] = plan
        return plan

    def play(self, s: Any, seed: int, max_moves: int, guide: Guide | None = None) -> int:
        """Play a draft until it is over or at the limit. Gives the number of moves."""
        stepper, ends, go_on = self._stepper, self._ends, self._stepper.go_on
        only_end = ends[0] if len(ends) == 1 else None
        numbers = repeat(0) if guide else _join(_blocks(seed))
        below = partial(_below, numbers)
        moves = draws = 0
        name = None
        for number in numbers:
            if s.phase is not name:
                name = s.phase
                how, choices, run = self[name]
                if s._boardkit_agenda and stepper.question(s):
                    name, how = None, _ANYTHING
                elif guide and how != _CHANCE:
                    how = _ANYTHING
            if how == _ONE_VERB and moves != max_moves:
                moves += 1
                seat = s.turn
                values = choices(s, seat)
                kind = type(values)
                if kind is tuple and values:
                    run(s, seat, values[number % len(values)])
                elif kind is EachSquare and (mask := values.mask):
                    run(s, seat, _any_square(mask, number, numbers))
                elif kind is PieceMoves and (pair := pick_move(values, number)):
                    run(s, seat, pair)
                elif kind in SEQUENCES and (count := len(values)):
                    run(s, seat, values[number % count])
                else:
                    seat, verb, value = stepper.random_move(s, below)
                    verb.run(s, seat, value)
            elif how == _CHANCE:
                if guide:
                    guide.draw(s, stepper.phases[s.phase].chance)  # type: ignore[arg-type]
                elif type(values := choices(s)) in SEQUENCES and values:
                    run(s, values[number % len(values)])
                else:
                    run(s, stepper.random_outcome(s, below))
                draws += 1
                if draws > limits.STEPS + 100 * moves:
                    raise endless_chance(s)
            elif moves == max_moves:
                break
            else:
                moves += 1
                if guide:
                    guide.move(s)
                elif how == _WORDLESS and (values := choices[s.turn, s.order.seats]):
                    effect, seat = values[number % len(values)]
                    effect(s, seat)
                else:
                    seat, verb, value = stepper.random_move(s, below)
                    verb.run(s, seat, value)
            if s._boardkit_agenda and go_on(s):
                name = None  # a question may have come up, in the same phase
            elif only_end:
                if only_end(s):
                    s.is_over = True
            else:
                for is_met in ends:
                    if is_met(s):
                        s.is_over = True
                        break
            if s.is_over:  # an effect may have said so itself
                break
        return moves
