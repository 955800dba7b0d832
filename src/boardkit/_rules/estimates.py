"""Declaring what bots may expect of a rule."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from boardkit._errors import SetupError
from boardkit._rules.declarations import Declaring
from boardkit._rules.rule import Function
from boardkit._text import Names, names

E = TypeVar("E", bound=Callable[[Any, int], float])
P = TypeVar("P", bound=Callable[[Any], object])


class Estimate(NamedTuple):
    """One ``estimate`` or ``pays_off``. It is no rule: it has no name, and play never calls it."""

    function: Function
    despite: tuple[str, ...]
    changes_known: int  # how many of the tables' changes had been made by then


class EstimateDeclarations(Declaring):
    """The part of a rulebook that gives bots hints, which no player sees."""

    def estimate(self, rule: str) -> Callable[[E], E]:
        """Tell bots what a scoring rule is likely to give in the end: ``estimate(s, seat)``.

        That is its points so far, plus any that seem likely to come. A variant's estimate takes
        the place of the game's. Bots drop one whose rule a later variant changes.
        """
        return self._hint("estimate", rule, ())

    def pays_off(self, action: str, *, despite: Names = ()) -> Callable[[P], P]:
        """Tell bots whether a raced action would gain or lose for whoever played it: ``gains(s)``.

        The action must have no words. The function must go only by what a spectator sees.

        :param despite: the rules that a variant may change without making it wrong, such as those
            that it calls. After any other change, bots try the action instead.
        """
        return self._hint("pays_off", action, names(despite))

    def _hint(self, how: str, rule: str, despite: tuple[str, ...]) -> Callable[[Any], Any]:
        if not isinstance(rule, str):
            raise SetupError(f'Name the rule that it is for, as in @game.{how}("rule-name").')

        def decorate(function: Function) -> Function:
            self._declarations.add("add_estimate", how, rule, function, despite)
            return function

        return decorate
