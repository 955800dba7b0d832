"""Whole random games on one draft, with no notation, history or events.

It runs the very functions that checked play runs. Where a phase has nothing to check, it picks
from the choices itself, since a call to the stepper would cost as much as a simple move. Unless
a study needs it, nobody keeps track of what the seats know, and cards are dealt in bulk.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import blake2b
from itertools import chain, repeat
from struct import Struct
from typing import Any

from boardkit._components.masks import EachSquare, nth_bit
from boardkit._components.patterns import PieceMoves, pick_move
from boardkit._engine.asking import Sealed
from boardkit._engine.chance import Below
from boardkit._engine.dealer import deal_at_once
from boardkit._engine.endings import Endings
from boardkit._engine.failures import endless_chance
from boardkit._engine.stepper import Phase, Stepper
from boardkit._engine.verbs import SEQUENCES, Chance
from boardkit._rules.zones import resume_tracking, stop_tracking
from boardkit._support import limits
from boardkit._support.errors import RuleError

_unpack = Struct("<16I").unpack
_join = chain.from_iterable

# What a phase offers: one verb with nothing to check, only verbs without words, a sealed move
# with nothing to check, chance, or more.
_ONE_VERB, _WORDLESS, _SEALED, _CHANCE, _ANYTHING = range(5)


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


Mover = Callable[[Any], None]
Drawer = Callable[[Any, Chance], None]


class Playouts(dict[str, tuple[int, Any, Any]]):
    """Plays random games. As a dict, it keeps the quickest way to draw a move in each phase."""

    def __init__(
        self, stepper: Stepper, endings: Endings, can_forget: bool, can_deal_at_once: bool
    ) -> None:
        self._stepper = stepper
        # Looking for a move finds out that there is none, so there is no need to look twice.
        self._when_stuck = endings.when_stuck
        self._ends = [test for test in endings.tests if test not in endings.when_stuck]
        self.can_forget = can_forget
        self._can_deal_at_once = can_forget and can_deal_at_once

    def __missing__(self, name: str) -> tuple[int, Any, Any]:
        phase = self._stepper.phases[name]
        verbs = phase.verbs
        is_unchecked = verbs and not (phase.sealed or any(v.when or v.is_checked for v in verbs))
        plan: tuple[int, Any, Any] = _ANYTHING, None, None
        if phase.chance:
            plan = _CHANCE, phase.chance.outcomes, phase.chance.draw
        elif isinstance(phase.sealed, Sealed) and not phase.sealed.is_checked:
            plan = _SEALED, phase.sealed, None
        elif is_unchecked and not any(verb.source or verb.arity for verb in verbs):
            plan = _WORDLESS, _WordlessMoves(phase), None
        elif is_unchecked and len(verbs) == 1 and not phase.raced:
            plan = _ONE_VERB, verbs[0].choices, verbs[0].run
        self[name] = plan
        return plan

    def play(
        self,
        s: Any,
        seed: int,
        max_moves: int,
        move: Mover | None = None,
        draw: Drawer | None = None,
    ) -> int:
        """Play a draft until it is over or at the limit. Gives the number of moves.

        :param move: picks and plays each move, in place of the seed.
        :param draw: does so for chance. Then what the seats know is kept too, for their views.
        """
        if draw or not self.can_forget:
            return self._play(s, seed, max_moves, move, draw)
        stop_tracking(s)
        moves = self._play(s, seed, max_moves, move, None)
        resume_tracking(s)
        return moves

    def _play(
        self, s: Any, seed: int, max_moves: int, move: Mover | None, draw: Drawer | None
    ) -> int:
        stepper, go_on = self._stepper, self._stepper.go_on
        ends = stepper.ends if move else self._ends
        only_end = ends[0] if len(ends) == 1 else None
        numbers = repeat(0) if draw else _join(_blocks(seed))
        below = partial(_below, numbers)
        if self._can_deal_at_once and not draw:
            go_on = partial(go_on, shortcut=lambda s: deal_at_once(s, numbers))
        moves = draws = 0
        name = None
        for number in numbers:
            if s.phase is not name:
                name = s.phase
                how, choices, run = self[name]
                if s._boardkit_agenda and stepper.question(s):
                    name, how = None, _ANYTHING
                elif move and how != _CHANCE:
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
                elif not self._play_any(s, below):
                    return moves - 1
            elif how == _CHANCE:
                if draw:
                    draw(s, stepper.phases[s.phase].chance)  # type: ignore[arg-type]
                elif type(values := choices(s)) in SEQUENCES and values:
                    run(s, values[number % len(values)])
                else:
                    run(s, stepper.random_outcome(s, below))
                draws += 1
                if draws > limits.STEPS + 100 * moves:
                    raise endless_chance(s)
            elif moves == max_moves:
                self._end_if_stuck(s)
                break
            elif how == _SEALED and (count := _play_round(s, choices, below, max_moves - moves)):
                moves += count
            else:
                moves += 1
                if move:
                    move(s)
                elif how == _WORDLESS and (values := choices[s.turn, s.order.seats]):
                    effect, seat = values[number % len(values)]
                    effect(s, seat)
                elif not self._play_any(s, below):
                    return moves - 1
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

    def _play_any(self, s: Any, below: Below) -> bool:
        """Gives false if there is no move, and that ends the game."""
        try:
            seat, verb, value = self._stepper.random_move(s, below)
        except RuleError:
            if self._end_if_stuck(s):
                return False
            raise
        verb.run(s, seat, value)
        return True

    def _end_if_stuck(self, s: Any) -> bool:
        if not s._boardkit_agenda and any(is_met(s) for is_met in self._when_stuck):
            s.is_over = True
        return bool(s.is_over)


def _play_round(s: Any, verb: Sealed, below: Below, most: int) -> int:
    """Make all of a round's sealed choices at once, if that can be done. Gives how many."""
    if s._boardkit_agenda:
        return 0
    question, chosen = verb.in_its_phase(s), {}
    if len(question.seats) > most:
        return 0
    for seat in question.seats:
        if not (values := verb.offered(s, seat)):
            return 0
        chosen[seat] = values[below(len(values))]
    verb.run_round(s, question, chosen)
    return len(question.seats)  # the effect is free to change its dict
