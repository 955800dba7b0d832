"""Sealed moves: seats choose in any order, and the engine holds the choices until all are in.

They wait in a field of the state that only the engine knows of, so undo, records, copies and
search need nothing more. Each is ``(seat, value)``, or just ``(seat,)`` in another seat's view.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from boardkit._engine.chance import Below, luck_from
from boardkit._engine.failures import as_rule_error, stuck
from boardkit._engine.states import States
from boardkit._engine.stepper import Accepted, RawMove, Stepper, any_move, shuffled_for_verb
from boardkit._engine.verbs import Verb
from boardkit._engine.visibility import Visibility
from boardkit._errors import IllegalMove, RuleError
from boardkit._message import Message
from boardkit._notation.vocabulary import OffBoard
from boardkit._rules.rule import Function, Rule, Secret
from boardkit._rules.state import AnyState
from boardkit._rules.words import Move
from boardkit._text import quote

FIELD = "_boardkit_sealed"


def pending(state: AnyState) -> tuple[tuple[Any, ...], ...]:
    """The choices made so far, by rising seat, so that their order leaves no trace."""
    return getattr(state, FIELD, ())


class Sealed(Verb):
    """Its effect is the rule that resolves the choices: ``effect(s, chosen)``."""

    def _connect(self, effect: Function) -> None:
        super()._connect(effect)

        def seal(s: Any, seat: int, value: Any) -> None:
            made = tuple(sorted([*pending(s), (seat, value)], key=lambda choice: choice[0]))
            setattr(s, FIELD, made)
            if not self.waiting(s):
                setattr(s, FIELD, ())
                effect(s, dict(made))

        self.run = seal

    def waiting(self, s: AnyState) -> tuple[int, ...]:
        """The seats that have yet to choose."""
        try:
            seats = set(self.rule.seats(s) if self.rule.seats else s.order.seats)
        except Exception as error:
            raise as_rule_error(error, f"asking who may {self.name}")  # noqa: B904
        if not seats or not seats.issubset(range(s.game.players)):
            raise RuleError(
                f"The seats that must {self.name} are {quote(seats or 'nobody')}. Make `seats=` "
                f"give at least one of 0 to {s.game.players - 1}, or skip that phase."
            )
        return tuple(sorted(seats.difference(choice[0] for choice in pending(s))))


class SealedStepper(Stepper):
    """The stepper of a game that has a sealed move. Outside such a phase it changes nothing."""

    def _sealed(self, state: AnyState) -> Sealed | None:
        verb = None if state.is_over else self.phases[state.phase].sealed
        return verb if isinstance(verb, Sealed) else None

    def waiting(self, state: AnyState) -> tuple[int, ...]:
        verb = self._sealed(state)
        return verb.waiting(state) if verb else ()

    def turn(self, state: AnyState) -> int | None:
        return self.waiting(state)[0] if self._sealed(state) else super().turn(state)

    def to_move(self, state: AnyState) -> tuple[int, ...]:
        if not self._sealed(state):
            return super().to_move(state)
        return tuple(seat for seat in self.waiting(state) if self.legal_moves(state, seat))

    def legal_moves(self, state: AnyState, seat: Any) -> Sequence[Move]:
        if not (verb := self._sealed(state)):
            return super().legal_moves(state, seat)
        seat = self.seat(seat)
        return self._listed(state, seat, (verb,)) if seat in verb.waiting(state) else ()

    def shuffled_moves(self, state: AnyState, seat: int, random: Random) -> Iterator[RawMove]:
        if not (verb := self._sealed(state)):
            return super().shuffled_moves(state, seat, random)
        if seat not in verb.waiting(state):
            return iter(())
        return shuffled_for_verb(verb, state, seat, luck_from(random))

    def random_move(self, state: AnyState, below: Below) -> tuple[int, Verb, Any]:
        if not (verb := self._sealed(state)):
            return super().random_move(state, below)
        # The order in which seats choose changes nothing, so the first in line goes next.
        return self.random_choice(state, verb.waiting(state)[0], below)

    def random_choice(self, state: AnyState, seat: int, below: Below) -> tuple[int, Verb, Any]:
        found = any_move(state, seat, self.phases[state.phase].verbs, below)
        if found is None:
            raise stuck(state)
        return found

    def accept(self, state: AnyState, seat: Any, text: object) -> Accepted:
        sealed, player = self._sealed(state), self.seat(seat)
        if sealed is None or player is None:
            return super().accept(state, seat, text)
        verb, value, move = self.notation[player].read(text)
        if player not in sealed.waiting(state):
            has_chosen = any(choice[0] == player for choice in pending(state))
            why = Message("You have chosen. Wait for the others.")
            if not has_chosen:
                why = Message("You have no choice to make. Wait for the others.")
            raise IllegalMove("not-your-turn", why)
        if verb is not sealed:
            raise self._not_now(state, player, verb)
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        try:
            return player, verb, verb.accept(state, player, value), move
        except Exception as error:
            raise as_rule_error(error, f"checking `{move}`")  # noqa: B904


def _own_choice_only(state: AnyState, seat: int | None) -> tuple[tuple[Any, ...], ...]:
    return tuple(choice if choice[0] == seat else choice[:1] for choice in pending(state))


class SealedVisibility(Visibility):
    """Hides the others' choices, and guesses at them in a re-deal."""

    stepper: SealedStepper

    def __init__(self, rules: Mapping[str, Rule], states: States) -> None:
        own = {FIELD: Secret("sealed-choices", "secret", _own_choice_only, field=FIELD)}
        super().__init__({**own, **rules}, states)

    def redeal(self, known: AnyState, seat: int | None, random: Random) -> Any:
        # After the game's own re-deal, since a seat chooses from the cards that it was dealt.
        state = super().redeal(known, seat, random)
        if all(len(choice) == 2 for choice in pending(state)):
            return state
        draft, below = self._states.copy_plain(state), luck_from(random)
        guessed = [
            choice
            if choice[1:]
            else (choice[0], self.stepper.random_choice(state, choice[0], below)[2])
            for choice in pending(state)
        ]
        setattr(draft, FIELD, tuple(guessed))
        return self._states.freeze(draft)
