"""The public part of the stepper."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Generic

from boardkit._engine.engine import Engine
from boardkit._engine.stepper import RawMove
from boardkit._rules.state import S
from boardkit._rules.words import Move
from boardkit._rules.zones import stop_tracking


class Search(Generic[S]):
    """A game's steps with no notation and no second check, from :attr:`Game.search`.

    The bundled bots search with nothing faster. Give it only this game's own states, and play a
    :class:`RawMove` only for the seat that it was listed for, in a state where it is legal.
    """

    has_secrets: bool
    """Whether views may hide anything, so that two re-deals of one view can differ."""

    def __init__(self, engine: Engine) -> None:
        self.has_secrets = engine.has_secrets or engine.recipe.assume_secrets
        self._engine = engine
        self._stepper = engine.stepper

    def waiting(self, state: S) -> tuple[int, ...]:
        """The seats that have yet to make a sealed move. There are none unless one is due.

        The state holds the choices made so far, so a fair search never picks by what they lead to.
        """
        return self._stepper.waiting(state)

    def question(self, state: S) -> str | None:
        """The name of the question that is open, or of the sealed move that is due."""
        asked = self._stepper.question(state)
        return asked.rule if asked else None

    def moves(self, state: S, seat: int, random: Random) -> Iterator[RawMove]:
        """A seat's legal moves in random order, each checked only when it is reached.

        Its actions take turns, so that a lone ``skip`` is not lost among a hundred placements.
        """
        return self._stepper.shuffled_moves(state, seat, random)

    def breadth(self, state: S) -> int:
        """How many moves are on offer to the seat that play waits for, before any is checked."""
        return self._stepper.count_offered(state)

    def outcomes(self, state: S) -> list[tuple[RawMove, int]]:
        """What chance can play, with the weights. There is nothing if chance is not due."""
        chance = self._stepper.chance_due(state)
        if chance is None:
            return []
        weights = self._stepper.weights(state, chance)
        return [(RawMove((chance, value)), weight) for value, weight in weights.items()]

    def play_unchecked(self, state: S, seat: int | None, move: RawMove) -> S:
        """The state after a move. Chance's seat is ``None``."""
        verb, value = move
        after: S = self._stepper.advance(state, seat, verb, value)
        return after

    def settle(self, state: S, random: Random) -> tuple[S, int]:
        """The state once chance has played for as long as it is due, and the number of draws."""
        return self._stepper.settle(state, random)

    def without_memory(self, state: S) -> S:
        """The same position, in which nobody keeps track of what the seats know of the zones.

        Play from it is several times as quick. Its views may hold only what is in sight.
        """
        if not self._engine.playouts.can_forget:
            return state
        draft = self._engine.states.copy(state)
        stop_tracking(draft)
        forgetful: S = self._engine.states.freeze(draft)
        return forgetful

    def notation(self, seat: int | None, move: RawMove) -> Move:
        """The move as a match takes it."""
        verb, value = move
        return self._stepper.notation[seat].moves[verb][value]

    def is_raced(self, move: RawMove) -> bool:
        """Whether any seat may play the move, whoever has the turn."""
        return move[0].anyone

    def score(self, state: S, seat: int) -> float:
        """One seat's score, which is cheaper than everyone's."""
        return self._engine.scorer.score(state, seat)

    def known(self, state: S, seat: int | None) -> S:
        """The state of a seat's view. States that the seat can't tell apart give equal ones."""
        known: S = self._engine.visibility.known(state, seat)
        return known
