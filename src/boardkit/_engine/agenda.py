"""Works through a state's agenda after an effect, until a task needs a step or none is left."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from boardkit._engine.dealer import chance_phases, checked_mix, prepare_deal
from boardkit._engine.questions import Questions
from boardkit._rules.agenda import Ask, Call, Mix, Task
from boardkit._rules.rule import Rule
from boardkit._rules.zones import release
from boardkit._support import limits
from boardkit._support.errors import RuleError
from boardkit._support.old_games import is_new_play


class Agenda:
    def __init__(self, rules: Mapping[str, Rule], questions: Questions, has_zones: bool) -> None:
        self._rules = rules
        self._questions = questions
        self._has_zones = has_zones
        self._phases = chance_phases(rules)
        self._has_mixes = "mix" in self._phases

    def go_on(self, s: Any, shortcut: Callable[[Any], int] | None = None) -> bool:
        """Do the tasks that need no step. Gives whether one that does is now first.

        :param shortcut: may do some of the dealer's tasks with no steps, and gives how many.
        """
        for _ in range(limits.STEPS):
            if self._has_mixes:
                self._order_mixes(s, first=is_new_play())
            if not s._boardkit_agenda:
                return False
            task = s._boardkit_agenda[0]
            if type(task) is Call:
                self._call(s, task)
            elif type(task) is Ask:
                if task.is_open or self._questions.open(s, task):
                    return True
            elif task.phase is not None:
                return True
            elif shortcut and shortcut(s):
                continue
            elif type(task) is Mix or prepare_deal(s, task):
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
