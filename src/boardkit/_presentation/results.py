"""Who is on which team, who is ahead and who won, in words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from boardkit._match.view import View
from boardkit._text import listing


class ShownTeam(NamedTuple):
    name: str
    seats: tuple[int, ...]
    score: int


def teams_shown(view: View) -> list[ShownTeam]:
    """The teams with their totals. There are none if every seat plays alone."""
    if all(len(team) == 1 for team in view.teams):
        return []
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)
    names = (f"Team {each}" for each in letters) if len(view.teams) > 1 else ["Together"]
    return [
        ShownTeam(name, team, sum(view.scores[seat] for seat in team))
        for name, team in zip(names, view.teams, strict=False)
    ]


def standings(view: View) -> list[str]:
    """What the seats' own scores don't say, in short phrases for the head of the table."""
    teams, phrases = teams_shown(view), []
    for name, seats, score in teams:
        who = f" (seat{'s' * (len(seats) > 1)} {listing(seats, 'and')})" * (len(teams) > 1)
        phrases.append(f"{name}{who}: {score}")
    return phrases + ["Lowest score wins"] * view.game.objective.lowest_wins


def ranking(view: View) -> list[int]:
    """The seats from best to worst: the winners, and then by score, with partners together."""
    sign = 1 if view.game.objective.lowest_wins else -1
    teams = {seat: team for team in teams_shown(view) for seat in team.seats}

    def place(seat: int) -> tuple[object, ...]:
        team = (sign * teams[seat].score, teams[seat].seats) if teams else ()
        return seat not in view.winners, team, sign * view.scores[seat]

    return sorted(range(view.game.players), key=place)


def verdict(view: View, names: Sequence[str]) -> str:
    """How the game came out, as a sentence."""
    objective, winners = view.game.objective, [names[seat] for seat in view.winners]
    if not view.is_over:
        return "The game is not over."
    if objective.is_cooperative and objective.is_for_points:
        return f"The final score is {sum(view.scores)}."
    if objective.is_cooperative:
        return f"{'Everyone' if len(names) > 1 else names[0]} {'wins' if winners else 'loses'}."
    if not winners:
        return "Nobody wins."
    teams = [team.name for team in teams_shown(view) if team.seats[0] in view.winners]
    if view.is_tie:
        return f"A tie between {' and '.join(teams or winners)}."
    return f"{teams[0]} wins: {listing(winners, 'and')}." if teams else f"Winner: {winners[0]}."


def tie_break_note(view: View) -> str:
    """Which tie-break settled it, if one did. Otherwise level scores would look like a mistake."""
    if view.tie_break is None:
        return ""
    return f"Tie-break: {view.game.rules[view.tie_break].help or view.tie_break}"
