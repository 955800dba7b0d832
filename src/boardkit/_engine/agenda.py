"""Works through a state's agenda after an effect, until a task needs a step or none is left."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from boardkit._components.zones import PlacedZone
from boardkit._engine.dealer import chance_phases, checked_mix, come_up
from boardkit._engine.states import States
from boardkit._engine.verbs import Verb
from boardkit._engine.visibility import Visibility
from boardkit._rules.agenda import Ask, Call, Mix, Task
from boardkit._rules.rule import Action, Rule
from boardkit._rules.tables import RuleTables
from boardkit._rules.zones import release
from boardkit._support import limits
from boardkit._support.errors import RuleError
from boardkit._support.old_games import is_new_play
from boardkit._support.text import fold, unknown

# Opening a question that has come up on the agenda, or passing over it.


class Questions:
    def __init__(
        self, verbs: Mapping[str, Verb], tables: RuleTables, states: States, visibility: Visibility
    ) -> None:
        self._verbs = {v.name: v for v in verbs.values() if v.rule.asked or v.rule.sealed}
        self._removed = {fold(name) for name in tables.removed}
        self.arguments = {
            rule.name: tables.arguments_of(rule)
            for rule in tables.rules.values()
            if isinstance(rule, Action) and rule.name in self._verbs
        }
        """For each question, what it can be asked with, and whether it must be."""
        self._states = states
        self._visibility = visibility

    def come_up(self, s: Any, task: Ask) -> bool:
        """Open the first task, or else drop it. Gives whether it is open."""
        verb, rest = self._verb(task), s._boardkit_agenda[1:]
        if verb is None or (len(task.seats) > 1 and not verb.rule.sealed):  # in turn, if at all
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
        """Unless everyone can see that it has no choice, passing over it would tell them so."""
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


# Works through a state's agenda after an effect, until a task needs a step or none is left.


class Agenda:
    def __init__(self, rules: Mapping[str, Rule], questions: Questions, has_zones: bool) -> None:
        self._rules = rules
        self._questions = questions
        self._has_zones = has_zones
        self._phases = chance_phases(rules)
        self._has_mixes = "mix" in self._phases

    def go_on(self, s: Any) -> bool:
        """Do the tasks that need no step. Gives whether one that does is now first."""
        for _ in range(limits.STEPS):
            if self._has_mixes:
                self._order_mixes(s, first=is_new_play())
            if not s._boardkit_agenda:
                return False
            task = s._boardkit_agenda[0]
            if type(task) is Call:
                self._call(s, task)
            elif type(task) is Ask:
                if task.is_open or self._questions.come_up(s, task):
                    return True
            elif task.phase is not None:
                return True
            elif type(task) is Mix or come_up(s, task):
                self._hand_to_chance(s)
                return True
        raise RuleError("Procedures keep asking to run each other later. Make them stop.")

    def _call(self, s: Any, task: Call) -> None:
        """What a procedure asks for comes before the rest. In an old game, it came last."""
        rest, s._boardkit_agenda = s._boardkit_agenda[1:], ()
        self._rules[task.rule].function(s, *task.values, **dict(task.arguments))
        if self._has_zones:
            release(s)
        asked = s._boardkit_agenda
        s._boardkit_agenda = asked + rest if is_new_play() else rest + asked

    def _hand_to_chance(self, s: Any) -> None:
        """Like any chance step, ours have a phase of their own. The step sets it back."""
        if self._has_mixes:
            self._order_mixes(s, first=True)
        task = s._boardkit_agenda[0]
        s._boardkit_agenda = (task._replace(phase=s.phase), *s._boardkit_agenda[1:])
        s.phase = self._phases["mix" if type(task) is Mix else task.kind]

    def _order_mixes(self, s: Any, *, first: bool) -> None:
        """A plain pile is shuffled first, since any other task could move its cards.

        In an old game, procedures that were ready to run went before that.
        """
        tasks: tuple[Task, ...] = s._boardkit_agenda
        mixes = [checked_mix(s, task) for task in tasks if type(task) is Mix]
        others = [task for task in tasks if type(task) is not Mix]
        s._boardkit_agenda = (*mixes, *others) if first else (*others, *mixes)
