"""Whole random games on one draft, with no notation, history or events.

It runs the very functions that checked play runs. What it saves is the listing: it draws among
the choices, and tests only the one drawn, until one passes. That is still uniform.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from hashlib import blake2b
from itertools import chain
from struct import Struct
from typing import Any, NamedTuple

from boardkit import _limits
from boardkit._engine.stepper import Phase, Referee, stuck, weighted
from boardkit._engine.verbs import Verb
from boardkit._errors import RuleError
from boardkit._rules.state import State

_unpack = Struct("<16I").unpack
_join = chain.from_iterable

# How a phase's move is drawn.
_ONE, _BARE, _CHANCE, _SEVERAL, _LISTED = range(5)


class Playout(NamedTuple):
    """How a random game ended."""

    scores: tuple[int, ...]
    """Each seat's score."""
    cut_off: bool
    """Whether it stopped unfinished, at the move limit."""
    moves: int
    """The moves that seats played, not counting chance."""
    state: State
    """The last state."""


def _blocks(seed: int) -> Iterator[tuple[int, ...]]:
    # Seeding a random.Random takes half as long as a whole game of tic-tac-toe.
    digest = b"%d" % seed
    while True:
        digest = blake2b(digest).digest()
        yield _unpack(digest)


class _BareMoves(dict[tuple[int, tuple[int, ...]], tuple[tuple[Any, int], ...]]):
    """The (effect, seat) pairs of a phase whose moves have no words and no conditions."""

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


class Playouts(dict[str, tuple[int, Any, Any]]):
    """Plays random games, keeping the quickest way to draw a move in each phase."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._ends = referee.ends

    def __missing__(self, name: str) -> tuple[int, Any, Any]:
        phase = self._referee.phases[name]
        verbs = phase.verbs
        plain = verbs and not any(verb.when or verb.is_checked for verb in verbs)
        plan: tuple[int, Any, Any]
        if phase.chance:
            plan = _CHANCE, phase.chance.outcomes, phase.chance.draw
        elif phase.races and phase.fallbacks:
            plan = _LISTED, None, None
        elif plain and not any(verb.source or verb.arity for verb in verbs):
            plan = _BARE, _BareMoves(phase), None
        elif plain and len(verbs) == 1 and not phase.races:
            plan = _ONE, verbs[0].choices, verbs[0].run
        else:
            plan = _SEVERAL, verbs, None
        self[name] = plan
        return plan

    def play(self, s: Any, seed: int, max_moves: int) -> int:
        """Play a draft until it is over or at the limit. Gives the number of moves."""
        ends = self._ends
        numbers = _join(_blocks(seed))
        moves = draws = 0
        name = None
        for number in numbers:
            if s.phase is not name:
                name = s.phase
                how, choices, run = self[name]
            if how == _CHANCE:
                values = choices(s)
                if not values:
                    raise stuck(s)
                if isinstance(values, tuple) or not isinstance(values, Mapping):
                    run(s, values[number % len(values)])
                else:
                    run(s, weighted(values, number << 32 | next(numbers)))
                draws += 1
                if draws > _limits.STEPS + 100 * moves:
                    raise endless_chance(s)
            elif moves == max_moves:
                break
            else:
                moves += 1
                seat = s.turn
                if how == _ONE and (values := choices(s, seat)):
                    run(s, seat, values[number % len(values)])
                elif how == _BARE and (values := choices[seat, s.order.seats]):
                    effect, seat = values[number % len(values)]
                    effect(s, seat)
                elif not (how == _SEVERAL and _play_any(s, choices, number, numbers)):
                    self._play_listed(s, next(numbers))
            for is_met in ends:
                if is_met(s):
                    s.is_over = True
                    return moves
        return moves

    def _play_listed(self, s: Any, number: int) -> None:
        referee = self._referee
        pairs = [(seat, m) for seat in range(s.order.players) for m in referee.legal_moves(s, seat)]
        if not pairs:
            raise stuck(s)
        seat, move = pairs[number % len(pairs)]
        _, verb, value, _ = referee.accept(s, seat, move)
        verb.run(s, seat, value)


def _play_any(s: Any, verbs: tuple[Verb, ...], number: int, numbers: Iterator[int]) -> bool:
    groups = []
    left = 0
    for verb in verbs:
        if verb.when is None or verb.when(s):
            for seat in s.order.seats if verb.anyone else (s.turn,):
                values = verb.choices(s, seat)
                count = len(values)
                groups.append((count, verb, seat, values))
                left += count
    swapped: dict[int, int] = {}  # a shuffle of the choices, made only as far as it is read
    while left:
        drawn = number % left
        index = swapped.get(drawn, drawn)
        for count, verb, seat, values in groups:
            if index < count:
                value = values[index]
                if not verb.is_checked or verb.allows(s, seat, value):
                    verb.run(s, seat, value)
                    return True
                break
            index -= count
        left -= 1
        swapped[drawn] = swapped.get(left, left)
        number = next(numbers)
    return False


def endless_chance(state: State) -> RuleError:
    return RuleError(f"Chance never stops in the phase {state.phase}. Its effect must move on.")
