"""Answering questions, and sealed moves, which are questions for several seats at once.

The open question is the first task on the agenda, and holds the sealed choices until all are in.
So undo, records, copies and search need nothing more.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from random import Random
from typing import Any

import attrs

from boardkit._engine.chance import Below
from boardkit._engine.failures import as_rule_error, stuck
from boardkit._engine.stepper import Accepted, Phase, RawMove, Stepper, any_move, shuffled_among
from boardkit._engine.verbs import Chance, Verb
from boardkit._rules.agenda import Ask, Task, agenda_of, first_ask
from boardkit._rules.rule import Action, BuiltInStep, Function
from boardkit._rules.state import AnyState
from boardkit._rules.tables import RuleTables
from boardkit._rules.vocabulary import OffBoard
from boardkit._rules.words import Move
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.message import Message
from boardkit._support.text import quote

_seat_of = itemgetter(0)


@attrs.frozen(eq=False, repr=False)
class Decline(BuiltInStep):
    """The answer of a seat that needn't choose, or can't."""


def add_decline(tables: RuleTables) -> None:
    questions = [rule for rule in tables.rules.values() if isinstance(rule, Action) and rule.asked]
    if questions and not any(isinstance(rule, Decline) for rule in questions):
        name = "decline-question" if "decline" in tables.rules else "decline"
        tables.add(
            Decline(
                name,
                "action",
                lambda s, seat: None,
                Message("Choose nothing."),
                asked=True,
                tell=lambda before, after, seat: Message("declines"),
            )
        )


def sealed_choices(state: AnyState) -> tuple[tuple[Any, ...], ...]:
    """Those made so far, as :attr:`Ask.answers` has them."""
    asked = first_ask(state)
    return asked.answers if asked else ()


def with_sealed_choices(agenda: tuple[Any, ...], answers: Iterable[Any]) -> tuple[Task, ...]:
    return (agenda[0]._replace(answers=tuple(answers)), *agenda[1:])


def _answering(effect: Function) -> Function:
    """The effect of an answer. What it asks for comes before the rest of the agenda."""

    def answer(s: Any, *values: Any) -> None:
        question, *rest = s._boardkit_agenda
        s._boardkit_agenda = (question,)  # for its arguments
        effect(s, *values)
        s._boardkit_agenda = (*s._boardkit_agenda[1:], *rest)

    return answer


class AnswerVerb(Verb):
    def _connect(self, effect: Function) -> None:
        super()._connect(_answering(effect))


class Sealed(Verb):
    """Its effect is the rule that resolves the choices: ``effect(s, chosen)``."""

    def _connect(self, effect: Function) -> None:
        super()._connect(effect)
        resolve = self._resolve = _answering(effect)

        def seal(s: Any, seat: int, value: Any) -> None:
            agenda = s._boardkit_agenda or (self.in_its_phase(s),)
            answers = sorted([*agenda[0].answers, (seat, value)], key=_seat_of)
            if len(answers) < len(agenda[0].seats):
                s._boardkit_agenda = with_sealed_choices(agenda, answers)
            else:
                s._boardkit_agenda = agenda
                resolve(s, dict(answers))

        self.run = seal

    def run_round(self, s: Any, question: Ask, chosen: dict[int, Any]) -> None:
        """Every seat's choice at once, for the question that its phase stands for."""
        s._boardkit_agenda = (question,)
        self._resolve(s, chosen)

    def in_its_phase(self, s: AnyState) -> Ask:
        """The question that its phase stands for. It joins the agenda with the first choice."""
        if self.rule.seats is None and s.order.seats:
            return Ask(self.name, s.order.seats, (), True)
        try:
            seats = set(self.rule.seats(s) if self.rule.seats else ())
        except Exception as error:
            raise as_rule_error(error, f"asking who may {self.name}")  # noqa: B904
        if not seats or not seats.issubset(range(s.game.players)):
            raise RuleError(
                f"The seats that must {self.name} are {quote(seats or 'nobody')}. Make `seats=` "
                f"give at least one of 0 to {s.game.players - 1}, or skip that phase."
            )
        return Ask(self.name, tuple(sorted(seats)), (), True)


def _yet_to_answer(question: Ask) -> tuple[int, ...]:
    if not question.answers:
        return question.seats
    done = [*map(_seat_of, question.answers)]
    return tuple([seat for seat in question.seats if seat not in done])


class AskingStepper(Stepper):
    """The stepper of a game with a question or a sealed move. It differs only while one is open."""

    @cached_property
    def _answers(self) -> dict[str, Phase]:
        """What can be played, by the name of the question."""
        verbs = self.notation[0].moves
        decline = [verb for verb in verbs if isinstance(verb.rule, Decline)]
        answers = {verb.name: Phase([verb]) for verb in verbs if verb.rule.sealed}
        for verb in verbs:
            if verb.rule.asked:
                is_optional = verb.rule.optional
                answers[verb.name] = (
                    Phase([verb, *decline]) if is_optional else Phase([verb], decline)
                )
        return answers

    def question(self, state: AnyState) -> Ask | None:
        if state.is_over:
            return None
        if agenda_of(state):
            return first_ask(state)
        verb = self.phases[state.phase].sealed
        return verb.in_its_phase(state) if isinstance(verb, Sealed) else None

    def phase(self, state: AnyState) -> Phase:
        asked = first_ask(state)
        return self._answers[asked.rule] if asked else self.phases[state.phase]

    def awaited(self, state: AnyState) -> tuple[int, ...]:
        question = self.question(state)
        return _yet_to_answer(question) if question else super().awaited(state)

    def turn(self, state: AnyState) -> int | None:
        question = self.question(state)
        return _yet_to_answer(question)[0] if question else super().turn(state)

    def waiting(self, state: AnyState) -> tuple[int, ...]:
        return self.awaited(state) if self.phase(state).sealed else ()

    def chance_due(self, state: AnyState) -> Chance | None:
        return None if state.is_over else self.phase(state).chance

    def to_move(self, state: AnyState) -> tuple[int, ...]:
        if not self.question(state):
            return super().to_move(state)
        return tuple(seat for seat in self.awaited(state) if self.legal_moves(state, seat))

    def legal_moves(self, state: AnyState, seat: Any) -> Sequence[Move]:
        if not (question := self.question(state)):
            return super().legal_moves(state, seat)
        seat, phase = self.seat(seat), self._answers[question.rule]
        if seat not in _yet_to_answer(question):
            return ()
        return self._listed(state, seat, phase.verbs) or self._listed(state, seat, phase.fallbacks)

    def shuffled_moves(self, state: AnyState, seat: int, random: Random) -> Iterator[RawMove]:
        if not (question := self.question(state)):
            return super().shuffled_moves(state, seat, random)
        if seat not in _yet_to_answer(question):
            return iter(())
        phase = self._answers[question.rule]
        return shuffled_among(state, seat, random, phase.verbs, phase.fallbacks)

    def random_move(self, state: AnyState, below: Below) -> tuple[int, Verb, Any]:
        if not (question := self.question(state)):
            return super().random_move(state, below)
        # The order in which seats make sealed choices changes nothing, so the first goes next.
        return self.random_answer(state, _yet_to_answer(question)[0], below)

    def random_answer(self, state: AnyState, seat: int, below: Below) -> tuple[int, Verb, Any]:
        phase = self.phase(state)
        found = any_move(state, seat, phase.verbs, below)
        found = found or any_move(state, seat, phase.fallbacks, below)
        if found is None:
            raise stuck(state)
        return found

    def accept(self, state: AnyState, seat: Any, text: object) -> Accepted:
        question, player = self.question(state), self.seat(seat)
        if question is None or player is None:
            return super().accept(state, seat, text)
        phase = self._answers[question.rule]
        verb, value, move = self.notation[player].read(text)
        if player not in _yet_to_answer(question):
            raise IllegalMove("not-your-turn", _why_not_asked(question, phase, player))
        falls_back = verb in phase.fallbacks and not self._listed(state, player, phase.verbs)
        if verb not in phase.verbs and not falls_back:
            raise self._not_now(state, player, verb)
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        try:
            return player, verb, verb.accept(state, player, value), move
        except Exception as error:
            raise as_rule_error(error, f"checking `{move}`")  # noqa: B904


def _why_not_asked(question: Ask, phase: Phase, seat: int) -> Message:
    if not phase.sealed:
        return Message("{player} must answer first.", player=Message.player(question.seats[0]))
    if seat in question.seats:
        return Message("You have chosen. Wait for the others.")
    return Message("You have no choice to make. Wait for the others.")
