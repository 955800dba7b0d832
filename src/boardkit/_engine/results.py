"""Says who won, and what that is worth to each seat."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from boardkit._engine.endings import Endings
from boardkit._engine.failures import as_rule_error, described
from boardkit._engine.scorer import Scorer, tidy
from boardkit._engine.states import RESIGNED, as_played, resigned_seats, was_conceded, with_fields
from boardkit._rules.rule import Ending, Function, Rule, TeamsRule, TieBreak
from boardkit._rules.state import AnyState, GameInfo
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.text import quote

Teams: TypeAlias = tuple[tuple[int, ...], ...]


@attrs.frozen
class Objective:
    """What the players of a loaded game are playing for, as it and its variants declare."""

    lowest_wins: bool
    """Whether a lower score is better."""
    has_teams: bool
    """Whether seats are grouped, as :meth:`Game.teams` says. It holds in a co-operative game."""
    is_cooperative: bool
    """Whether every seat is on one team, and gets the same payoff."""
    is_for_points: bool
    """Whether the payoffs follow the scores, rather than who won."""
    has_one_score: bool = False
    """Whether its scoring is ``shared``: every seat has the same score, which is the team's."""


class Victors(NamedTuple):
    winning_teams: Teams
    tie_break: str | None = None  # the last one that put a team out

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(sorted([seat for team in self.winning_teams for seat in team]))


_REMEMBERED = 4096
_UNDECIDED = Victors(())


class Results:
    """A seat with no partner is a team of one, so every game is decided the same way."""

    def __init__(
        self,
        game: GameInfo,
        rules: Mapping[str, Rule],
        scorer: Scorer,
        endings: Endings,
        stakes: int | None,
        wraps_default_winners: bool = False,
    ) -> None:
        by_kind = {rule.kind: rule for rule in rules.values()}
        self._scorer = scorer
        self._stakes = stakes
        self._wraps_default_winners = wraps_default_winners
        self._seats = range(game.players)
        self._winners = by_kind.get("winners")
        self._endings = endings
        self._goals = [rule for rule in rules.values() if rule.kind == "goal"]
        self._tie_breaks = [rule for rule in rules.values() if isinstance(rule, TieBreak)]
        is_cooperative = bool(self._goals or scorer.is_shared)
        is_cooperative |= _is_on(by_kind.get("cooperative"), game)
        teams = None if is_cooperative else by_kind.get("teams")
        self._teams_rule = teams if isinstance(teams, TeamsRule) else None
        self._default_teams: Teams = tuple((seat,) for seat in self._seats)
        is_for_points = bool(stakes) or game.players == 1
        if is_cooperative:
            self._default_teams = (tuple(self._seats),)
            is_for_points = not (self._goals or self._winners or endings.names_winners)
            if is_for_points and stakes:
                raise SetupError(
                    f"{game.name} has stakes, so its scores add up to 0 and a co-operative game "
                    "has nothing to play for. Declare a @game.goal."
                )
        self.objective = Objective(
            lowest_wins=_is_on(by_kind.get("lowest-wins"), game),
            has_teams=is_cooperative or teams is not None,
            is_cooperative=is_cooperative,
            is_for_points=is_for_points,
            has_one_score=scorer.is_shared,
        )
        self._sign = -1 if self.objective.lowest_wins else 1
        others = self._winners, self._goals, self._tie_breaks, self._teams_rule
        self._goes_by_scores = not (any(others) or endings.names_winners)
        self._payoffs_by_scores: dict[tuple[float, ...], tuple[float, ...]] = {}
        self.has_tie_breaks = bool(self._tie_breaks)
        self.has_secret_teams = bool(self._teams_rule and self._teams_rule.secret)

    def check_teams(self, first_state: AnyState) -> None:
        """Refuse at load any teams that don't suit the number of players."""
        if self._teams_rule and (problem := self._fault_in(self._declared_teams(first_state))):
            raise SetupError(f"The rule {self._teams_rule.name}: {problem}")

    def teams(self, state: AnyState) -> Teams:
        if self._teams_rule is None:
            return self._default_teams
        teams = self._declared_teams(state)
        if problem := self._fault_in(teams):
            raise RuleError(f"In {described(self._teams_rule)}: {problem}")
        return teams

    def _declared_teams(self, state: AnyState) -> Teams:
        assert self._teams_rule
        try:
            given = self._teams_rule.function(as_played(state))
            teams = [tuple(sorted(map(operator.index, team))) for team in given]
        except Exception as error:
            raise as_rule_error(error, "naming the teams", self._teams_rule)  # noqa: B904
        return tuple(sorted(filter(None, teams)))  # a side may be empty until roles are dealt

    def _fault_in(self, teams: Teams) -> str:
        if sorted(seat for team in teams for seat in team) == list(self._seats):
            return ""
        return (
            f"The teams are {quote(teams)}, but the seats are 0 to {self._seats[-1]}. "
            "Put each seat on exactly one team, or change the number of players."
        )

    def leaders(self, state: AnyState, scores: tuple[float, ...]) -> Teams:
        """The teams with the best score."""
        return _highest(self.teams(state), [self._sign * score for score in scores])

    def default_winners(self, state: AnyState, scores: tuple[float, ...]) -> list[int]:
        """What a variant's wrap of ``winners`` starts from, where the game declares none."""
        if (named := self.named_by_ending(state)) is not None:
            return sorted(named)
        if self._goals:
            return list(self._seats) if self._goals_are_reached(state, scores) else []
        return [seat for team in self.leaders(state, scores) for seat in team]

    def decide(self, state: AnyState) -> Victors:
        """Who has won. Nobody has until the game is over."""
        if not state.is_over:
            return _UNDECIDED
        if not (resigned := resigned_seats(state)):
            return self._decide_among(self.teams(state), state)
        teams = _still_playing(self.teams(state), resigned)
        decide_among = self._decide_conceded if was_conceded(state) else self._decide_among
        decision = decide_among(teams, state)
        return Victors(_without(decision.winning_teams, resigned), decision.tie_break)

    def is_conceded(self, state: AnyState) -> bool:
        """Whether those who have resigned leave nobody to play against."""
        resigned = resigned_seats(state)
        left = [seat for seat in self._seats if seat not in resigned]
        if self.objective.is_cooperative:
            return not left
        if self._are_one_side(state, left):
            return True
        in_play = _in_play(state)
        if getattr(state, RESIGNED).is_old or not (in_play and self._are_one_side(state, in_play)):
            return False
        # Where play goes on until every seat is out, going out is no defeat.
        return self._would_end(state, in_play[:1]) or not self._would_end(state, ())

    def _are_one_side(self, state: AnyState, seats: Sequence[int]) -> bool:
        # Going by secret teams would tell everyone something of them whenever play went on.
        if len(seats) <= 1 or self.has_secret_teams:
            return len(seats) <= 1
        teams = self.teams(state)
        return len(teams) > 1 and any(set(seats).issubset(team) for team in teams)

    def _would_end(self, state: AnyState, seats: tuple[int, ...]) -> bool:
        """Whether the game's own rules would end it, if only these seats were in."""
        imagined = with_fields(state, order=state.order._replace(seats=seats))
        try:
            return any(is_met(imagined) for is_met in self._endings.conditions)
        except Exception:  # the game could never get there, so its rules need not cope
            return False

    def _decide_conceded(self, teams: Teams, state: AnyState) -> Victors:
        """The last side in play wins, unless the game's rules rank one that went out above it."""
        if len(teams) <= 1:
            return Victors(teams)
        in_play = _in_play(state)
        last = next(team for team in teams if in_play[0] in team)
        imagined = with_fields(as_played(state), order=state.order._replace(seats=in_play))
        with contextlib.suppress(RuleError):  # its rules may know only the game's own endings
            decision = self._decide_among(teams, imagined)
            if decision.winning_teams and last not in decision.winning_teams:
                return decision
        return Victors((last,))

    def _decide_among(self, teams: Teams, state: AnyState) -> Victors:
        scores = self._scorer.scores(state)
        named = by_ending = self.named_by_ending(state)
        if self._goals and not self._wraps_default_winners:
            if named is None:
                return Victors(teams if self._goals_are_reached(state, scores) else ())
        elif self._winners:  # unless a variant has replaced it, it asks the ending first
            named = self._named_winners(self._winners, self._winners.function, state, scores)
        best: Teams = ()
        if named is not None:
            if not named:
                return _UNDECIDED
            best = tuple([team for team in teams if not named.isdisjoint(team)])
        if not best:  # the game has no such rule, or those whom it names have resigned
            best = _highest(teams, [self._sign * score for score in scores])
        decision = Victors(best)
        for rule in self._tie_breaks if by_ending is None else ():
            if len(tied := decision.winning_teams) > 1:
                best = _highest(tied, self._counts(rule, state))
                decision = decision if best == tied else Victors(best, rule.name)
        return decision

    def _goals_are_reached(self, state: AnyState, scores: tuple[float, ...]) -> bool:
        try:
            for rule in self._goals:
                if not rule.function(state, scores):
                    return False
        except Exception as error:
            raise as_rule_error(error, "judging the goal", rule)  # noqa: B904
        return True

    def named_by_ending(self, state: AnyState) -> set[int] | None:
        rule = self._endings.rule_that_ended(state) if self._endings.names_winners else None
        if not (isinstance(rule, Ending) and rule.winners):
            return None
        return self._named_winners(rule, rule.winners, state)

    def _named_winners(self, rule: Rule, winners: Function, *arguments: Any) -> set[int] | None:
        try:
            given = winners(*arguments)
            if isinstance(rule, Ending) and not isinstance(given, Iterable):
                if given is None:
                    return None
                given = [given]
            named = set(given)
        except Exception as error:
            raise as_rule_error(error, "naming the winners", rule)  # noqa: B904
        if strangers := named.difference(self._seats):
            raise RuleError(
                f"{quote(strangers.pop())} is no seat, yet {described(rule)} says that "
                f"it won. The seats are 0 to {self._seats[-1]}."
            )
        return named

    def _counts(self, rule: TieBreak, state: AnyState) -> list[float]:
        """Each seat's count for a tie-break, signed so that more is better."""
        sign = -1 if rule.lowest else 1
        try:
            return [sign * tidy(rule.function(state, seat)) for seat in self._seats]
        except Exception as error:
            raise as_rule_error(error, "breaking a tie", rule)  # noqa: B904

    def winners(self, state: AnyState) -> tuple[int, ...]:
        return self.decide(state).winners if state.is_over else ()

    def payoffs(self, state: AnyState) -> tuple[float, ...]:
        if state.is_over and getattr(state, RESIGNED):
            return self._payoffs_after_resigning(state)
        if not (state.is_over and self._goes_by_scores):
            return self._payoffs(state)
        # A search meets the same few final scores thousands of times.
        scores, known = self._scorer.scores(state), self._payoffs_by_scores
        if (payoffs := known.get(scores)) is None:
            payoffs = self._payoffs(state)
            if len(known) < _REMEMBERED:
                known[scores] = payoffs
        return payoffs

    def _payoffs(self, state: AnyState) -> tuple[float, ...]:
        if not state.is_over:
            return (0.0,) * len(self._seats)
        teams = self.teams(state)
        return self._by_seat(teams, self._team_payoffs(state, teams))

    def _by_seat(self, teams: Teams, team_payoffs: list[float]) -> tuple[float, ...]:
        payoffs = [0.0] * len(self._seats)
        for team, payoff in zip(teams, team_payoffs, strict=True):
            for seat in team:
                payoffs[seat] = payoff
        return tuple(payoffs)

    def _payoffs_after_resigning(self, state: AnyState) -> tuple[float, ...]:
        resigned, teams = resigned_seats(state), self.teams(state)
        if self._stakes and self.objective.is_for_points:
            # An unfinished game has no winnings yet.
            won = (0.0,) * len(self._seats) if was_conceded(state) else self._payoffs(state)
            forfeit = sum(won[seat] + self._stakes for seat in resigned)
            share = forfeit / max(1, len(self._seats) - len(resigned))
            return tuple(
                -float(self._stakes) if s in resigned else won[s] + share for s in self._seats
            )
        if self.objective.is_for_points:  # alone or together, so the score stands
            return self._by_seat(teams, self._team_payoffs(as_played(state), teams))
        decision = self.decide(state)
        if self.objective.is_cooperative:
            return tuple(1.0 if seat in decision.winners else -1.0 for seat in self._seats)
        # Those who left a team are a side of their own, which loses even if nobody wins.
        playing = _without(teams, resigned)
        sides = playing + _without(teams, [seat for team in playing for seat in team])
        return self._by_seat(sides, _shares(sides, decision.winning_teams or playing))

    def _team_payoffs(self, state: AnyState, teams: Teams) -> list[float]:
        """What each seat of each team gets."""
        is_cooperative = self.objective.is_cooperative
        if self.objective.is_for_points:
            scores = self._scorer.scores(state)
            totals = [self._sign * sum([scores[seat] for seat in team]) for team in teams]
            if self.objective.has_one_score:
                return [float(self._sign * scores[0])]
            # Partners split their winnings, so that the seats' payoffs still add up to 0.
            shares = [1 if is_cooperative else len(team) for team in teams]
            return [total / share for total, share in zip(totals, shares, strict=True)]
        winning = self.decide(state).winning_teams
        if is_cooperative:
            return [1.0 if winning else -1.0]
        return _shares(teams, winning)


def _shares(teams: Teams, winning: Teams) -> list[float]:
    """What each seat of each team gets, in a game that is played only to win."""
    if len(winning) in (0, len(teams)):
        return [0.0] * len(teams)
    won, lost = (len(teams) / len(winning) - 1) / (len(teams) - 1), -1 / (len(teams) - 1)
    # The seats of a larger team get less each, so that the seats' payoffs add up to 0.
    smallest = min(map(len, teams))
    return [(won if team in winning else lost) * (smallest / len(team)) for team in teams]


def _in_play(state: AnyState) -> tuple[int, ...]:
    """The seats that are not out, and have not resigned."""
    resigned = resigned_seats(state)
    return tuple(seat for seat in state.order.seats if seat not in resigned)


def _still_playing(teams: Teams, resigned: tuple[int, ...]) -> Teams:
    """The teams that have a seat which has not resigned."""
    return tuple(team for team in teams if not set(team).issubset(resigned))


def _without(teams: Teams, seats: Container[int]) -> Teams:
    """The teams without those seats. A team that is left empty goes."""
    return tuple(filter(None, (tuple(s for s in team if s not in seats) for team in teams)))


def _is_on(rule: Rule | None, game: GameInfo) -> bool:
    try:
        return rule is not None and bool(rule.function(game))
    except Exception as error:
        raise as_rule_error(error, "loading the game", rule)  # noqa: B904


def _highest(teams: Teams, values: Sequence[float]) -> Teams:
    """The teams whose seats' values add up to the most."""
    totals = [tidy(sum([values[seat] for seat in team])) for team in teams]
    best = max(totals)
    return tuple([team for team, total in zip(teams, totals, strict=True) if total == best])
