"""Opening a question that has come up on the agenda, or passing over it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from boardkit._components.zone import PlacedZone
from boardkit._engine.states import States
from boardkit._engine.verbs import Verb
from boardkit._engine.visibility import Visibility
from boardkit._errors import RuleError
from boardkit._rules.agenda import Ask, add_tasks
from boardkit._rules.tables import RuleTables
from boardkit._text import fold, unknown


class Questions:
    def __init__(
        self, verbs: Mapping[str, Verb], tables: RuleTables, states: States, visibility: Visibility
    ) -> None:
        self._verbs = {v.name: v for v in verbs.values() if v.rule.asked or v.rule.sealed}
        self._removed = {fold(name) for name in tables.removed}
        self._argument_names = tables.argument_names
        self._states = states
        self._visibility = visibility

    def come_up(self, s: Any, task: Ask) -> bool:
        """Open the first task, or else drop it. Gives whether it is open."""
        verb, rest = self._verb(task), s._boardkit_agenda[1:]
        seats = [seat for seat in task.seats if seat in s.order.seats] if verb else []
        if verb and not verb.rule.sealed and len(task.seats) > 1:  # each is asked in turn
            s._boardkit_agenda = rest
            add_tasks(s, [task._replace(seats=(seat,)) for seat in task.seats], first=True)
            return False
        seats = [seat for seat in sorted({*seats}) if verb and not self._has_none(s, verb, seat)]
        opened = [task._replace(seats=tuple(seats), is_open=True)] if seats else []
        s._boardkit_agenda = (*opened, *rest)
        return bool(opened)

    def _verb(self, task: Ask) -> Verb | None:
        """The task's question, or ``None`` if a variant has removed it."""
        if task.rule not in self._verbs:
            if fold(task.rule) in self._removed:
                return None
            problem = unknown("question", task.rule, self._verbs)
            raise RuleError(f"In ask: {problem} Put @game.question(...) above it.")
        for name, _ in task.arguments:
            if name not in self._argument_names:
                problem = unknown("argument", name, sorted(self._argument_names))
                raise RuleError(f"In ask: {problem} Give {task.rule} a parameter of that name.")
        return self._verbs[task.rule]

    def _has_none(self, s: Any, verb: Verb, seat: int) -> bool:
        """Whether everyone can see that it has no choice. Otherwise, skipping it would tell."""
        return not _has_a_choice(s, verb, seat) and self.are_choices_public(s, verb, seat)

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
        try:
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
