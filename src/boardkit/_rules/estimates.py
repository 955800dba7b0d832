"""Declaring what bots may expect of a rule."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from boardkit._errors import SetupError
from boardkit._rules.declarations import Declaring
from boardkit._rules.rule import Function, Rule
from boardkit._text import Names, names

E = TypeVar("E", bound=Callable[[Any, int], float])


class Estimate(NamedTuple):
    """One ``estimate`` declaration. It is no rule: it has no name, and play never calls it."""

    function: Function
    despite: tuple[str, ...]
    rule: Rule  # as it stood then, inside any wrappers
    changes_known: int  # how many of the tables' changes had been made by then


class EstimateDeclarations(Declaring):
    """The part of a rulebook that gives bots a hint."""

    def estimate(self, rule: str, *, despite: Names = ()) -> Callable[[E], E]:
        """Help the bundled bots: ``estimate(s, seat)`` gives the points to expect of a rule.

        It changes no rule and no score, and players never see it. A variant's replaces the game's.

        :param rule: a scoring rule, for the points that it gives now plus any that seem likely
            to come. Or a raced action with no words, for what playing it now would gain or lose,
            going only by what a spectator sees.
        :param despite: for an action, the rules that a variant may add or change without making
            the estimate wrong. After any other change, bots try the action instead.
        """
        if not isinstance(rule, str):
            raise SetupError('Name the rule that it is for, as in @game.estimate("points").')

        def decorate(function: E) -> E:
            self._declarations.add("add_estimate", rule, function, names(despite))
            return function

        return decorate
