"""Opening a question that has come up on the agenda, or passing over it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from boardkit._components.zones import PlacedZone
from boardkit._engine.states import States
from boardkit._engine.verbs import Verb
from boardkit._engine.visibility import Visibility
from boardkit._rules.agenda import Ask
from boardkit._rules.rule import Action
from boardkit._rules.tables import RuleTables
from boardkit._support.errors import RuleError
from boardkit._support.text import fold, unknown


class Questions:
    def __init__(
        self, verbs: Mapping[str, Verb], tables: RuleTables, states: States, visibility: Visibility
    ) -> None:
        self._verbs = {v.name: v for v in verbs.values() if v.rule.is_question}
        self._removed = {fold(name) for name in tables.removed}
        self.arguments = {
            rule.name: tables.arguments_of(rule)
            for rule in tables.rules.values()
            if isinstance(rule, Action) and rule.name in self._verbs
        }
        """For each question, what it can be asked with, and whether it must be."""
        self._states = states
        self._visibility = visibility

    def open(self, s: Any, task: Ask) -> bool:
        """Open the first task, or else drop it. Gives whether it is open."""
        verb, rest = self._verb(task), s._boardkit_agenda[1:]
        if verb is None or (len(task.seats) > 1 and not verb.rule.sealed):
            # Drop a question that was removed. Otherwise, split it into one for each seat.
            s._boardkit_agenda = (*(task._replace(seats=(n,)) for n in task.seats if verb), *rest)
            return False
        task = task._replace(is_open=True)
        s._boardkit_agenda = (task, *rest)  # so that the choices get its arguments
        in_play = sorted({*task.seats}.intersection(s.order.seats))
        seats = tuple(seat for seat in in_play if self._must_be_asked(s, verb, seat))
        s._boardkit_agenda = (task._replace(seats=seats), *rest) if seats else rest
        return bool(seats)

    def _verb(self, task: Ask) -> Verb | None:
        """The task's question, or ``None`` if a variant has removed it."""
        if task.rule not in self._verbs:
            if fold(task.rule) in self._removed:
                return None
            problem = unknown("question", task.rule, self._verbs)
            raise RuleError(f"In ask: {problem} Put @game.question(...) above it.")
        given, known = dict(task.arguments), self.arguments[task.rule]
        for name in given:
            if name not in known:
                problem = unknown("argument", name, sorted(known))
                raise RuleError(f"In ask: {problem} Give {task.rule} a parameter of that name.")
        for name, is_needed in known.items():
            if is_needed and name not in given:
                raise RuleError(
                    f"In ask: {task.rule} needs {name}=, for its function or its prompt. "
                    "Give it, or correct that name."
                )
        return self._verbs[task.rule]

    def _must_be_asked(self, s: Any, verb: Verb, seat: int) -> bool:
        """A seat is skipped only if everyone can see that it has no choice."""
        if _has_a_choice(s, verb, seat):
            return True
        if self.are_choices_public(s, verb, seat):
            return False
        if verb.rule.sealed:
            raise RuleError(
                f"Seat {seat} was asked to {verb.name}, but has no choice, and leaving it out "
                'would give that away. Offer every seat a choice, such as "nothing".'
            )
        return True

    def are_choices_public(self, s: Any, verb: Verb, seat: int) -> bool:
        """Whether a seat's choices can be worked out with everything secret taken away."""
        if not self._visibility.secrets:
            return True
        public = self._states.copy_plain(self._visibility.known(s, None))
        for secret in self._visibility.secrets:
            if secret.field in self._visibility.plain_fields:
                delattr(public, secret.field)
            elif secret.field in self._states.own_fields:
                setattr(public, secret.field, _covered(getattr(public, secret.field)))
        try:  # only to see whether it reads a secret. A second choice shows that none is forced.
            _has_a_choice(public, verb, seat, at_least=2)
        except Exception:  # it read something that is not there
            return False
        return True


def _has_a_choice(s: Any, verb: Verb, seat: int, at_least: int = 1) -> bool:
    for value in verb.offered(s, seat):
        at_least -= verb.objection(s, seat, value) is None
        if not at_least:
            return True
    return False


class _Covered:
    """A zone with a hidden card in it, of which only the size can be read."""

    def __init__(self, size: int) -> None:
        self._size = size

    def __len__(self) -> int:
        return self._size


def _covered(zones: Any) -> Any:
    """A field of a spectator's view, which holds one zone or several."""
    if not isinstance(zones, PlacedZone):
        return tuple(map(_covered, zones))
    return _Covered(len(zones)) if None in zones else zones
