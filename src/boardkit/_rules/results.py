"""The declarations that say what the players are playing for."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar, overload

import attrs

from boardkit._arguments import as_int
from boardkit._errors import SetupError
from boardkit._message import Message
from boardkit._rules.declarations import Declaring
from boardkit._rules.rule import Function, Rule, help_of, name_of
from boardkit._rules.state import S
from boardkit._text import quote

RESULT_KINDS = "scoring", "winners", "lowest-wins", "teams", "cooperative", "goal", "tie-break"
"""The kinds of rule that decide who wins."""

R = TypeVar("R")
Groups = TypeVar("Groups", bound=Iterable[Iterable[int]])


@attrs.frozen(eq=False, repr=False)
class TeamsRule(Rule):
    secret: bool = False
    players: int | None = None  # the only number that fixed teams suit


@attrs.frozen(eq=False, repr=False)
class TieBreak(Rule):
    lowest: bool = False


class ResultDeclarations(Declaring, Generic[S]):
    """The part of a rulebook that declares its objective."""

    def lowest_wins(self) -> None:
        """Make the lowest score the best, as in golf. It is the rule ``lowest-wins``."""
        rule = Rule("lowest-wins", "lowest-wins", _always, Message("The lowest score wins."))
        self._declarations.add("set_rule", rule)

    def cooperative(self) -> None:
        """Put every seat on one team, whatever other teams are declared.

        They win or lose together, by a :meth:`goal`, or else by whether :meth:`winners` names
        anyone. With neither, they play for their total score. It is the rule ``cooperative``.
        """
        rule = Rule("cooperative", "cooperative", _always, Message("Everyone is on the same team."))
        self._declarations.add("set_rule", rule)

    def goal(
        self, function: Callable[[S, tuple[int, ...]], R]
    ) -> Callable[[S, tuple[int, ...]], R]:
        """Make the game co-operative, with something to achieve: ``is_reached(s, scores)``.

        It is asked when the game is over. Everyone wins if every goal is reached, and otherwise
        everyone loses. It takes the place of :meth:`winners`, and suits one player too.
        """
        self._declarations.add("add", Rule(_name(function), "goal", function, help_of(function)))
        return function

    @overload
    def teams(self, function: Callable[[S], Groups], /) -> Callable[[S], Groups]: ...
    @overload
    def teams(
        self, /, *, secret: bool
    ) -> Callable[[Callable[[S], Groups]], Callable[[S], Groups]]: ...
    @overload
    def teams(
        self, first: Iterable[int], second: Iterable[int], /, *more: Iterable[int]
    ) -> None: ...
    def teams(self, *teams: Any, secret: bool = False) -> Any:
        """Group the seats into teams, which add up their scores and win together.

        Give the seats of each, as in ``game.teams((0, 2), (1, 3))``. If they depend on the number
        of players, an option or the play, decorate ``teams(s)``, which gives them. Every seat is
        on exactly one team. It is the rule ``teams``, and a later one replaces it.

        :param secret: the function reads hidden things, so views show no teams until the end.
        """
        if not teams:
            return partial(self.teams, secret=secret)
        if len(teams) == 1 and callable(teams[0]):
            help = help_of(teams[0]) or Message("Teams add up their scores, and win together.")
            self._declarations.add("set_rule", TeamsRule("teams", "teams", teams[0], help, secret))
            return teams[0]
        if secret:
            raise SetupError("Teams that never change are no secret. Leave out secret=True.")
        fixed = _read_teams(teams)
        sides, *others = (
            Message.listing(Message("seat {seat}", seat=seat) for seat in team) for team in fixed
        )
        for other in others:
            sides = Message("{team} against {other}", team=sides, other=other)
        help = Message("Teams add up their scores, and win together: {teams}.", teams=sides)
        rule = TeamsRule("teams", "teams", lambda s: fixed, help, players=sum(map(len, fixed)))
        self._declarations.add("set_rule", rule)
        return None

    @overload
    def tie_break(self, function: Callable[[S, int], int], /) -> Callable[[S, int], int]: ...
    @overload
    def tie_break(
        self, /, *, lowest: bool = False
    ) -> Callable[[Callable[[S, int], int]], Callable[[S, int], int]]: ...
    def tie_break(self, function: Any = None, /, *, lowest: bool = False) -> Any:
        """Add a way to part those who would share the win: ``count(s, seat)`` gives an int.

        The highest count wins, whichever way the scores run, and a team adds up its seats'.
        Tie-breaks are tried in the order declared: the game's, then each variant's.

        :param lowest: the lowest count wins instead.
        """
        if function is None:
            return partial(self.tie_break, lowest=lowest)
        rule = TieBreak(_name(function), "tie-break", function, help_of(function), lowest)
        self._declarations.add("add", rule)
        return function


def _always(game: object) -> bool:
    """The function of a rule that is only on or off."""
    return True


def _name(function: Function) -> str:
    if not callable(function) or name_of(function) == "<lambda>":
        raise SetupError("A goal or a tie-break needs a name. Declare it on a `def`.")
    return name_of(function)


def _read_teams(given: tuple[Any, ...]) -> tuple[tuple[int, ...], ...]:
    teams = tuple(tuple(team) if isinstance(team, Iterable) else () for team in given)
    if not all(team and all(as_int(seat) is not None for seat in team) for team in teams):
        raise SetupError(
            f"The teams {quote(given)} are not groups of seats. Write game.teams((0, 2), (1, 3))."
        )
    if len(teams) == 1:
        raise SetupError("One team has nobody to beat. Name the others, or use game.cooperative().")
    return teams
