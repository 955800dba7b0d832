"""How a game stands, in words: who is awaited, who is ahead and who has won."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from boardkit._display.shown import ShownView
from boardkit._display.wording import move_as_shown
from boardkit._engine.asking import sealed_choices
from boardkit._engine.engine import engine_of
from boardkit._engine.scorer import tidy
from boardkit._engine.states import resigned_seats
from boardkit._rules.rule import Scoring
from boardkit._support.message import Message

# What the table shows while a question is open: who is awaited, and one's own sealed choice.


def is_awaited(view: ShownView, seat: int) -> bool:
    """Whether play waits for this seat: it has the turn, or has yet to make a sealed choice."""
    return seat in view.waiting or seat == view.turn


def progress(view: ShownView, seat: int) -> str:
    """``choosing``, ``chosen``, or nothing for a seat with no sealed move to make."""
    if seat in view.waiting:
        return Message("choosing")
    return (
        Message("chosen") if any(choice[0] == seat for choice in sealed_choices(view.state)) else ""
    )


def awaited(view: ShownView, names: Sequence[str]) -> str:
    """Who has yet to answer, or nothing if no question is open."""
    waiting = [names[seat] for seat in view.question.seats] if view.question else []
    return Message("Waiting for {names}", names=Message.listing(waiting)) if waiting else ""


def own_choice(view: ShownView) -> str:
    """A sentence that tells the viewer what they chose, while others have yet to."""
    engine = engine_of(view.game)
    verb = engine.stepper.phase(view.state).sealed if view.waiting else None
    for seat, *value in sealed_choices(view.state):
        if verb and seat == view.seat:
            move = engine.notation[seat].moves[verb][value[0]]
            return Message("Your choice: {move}.", move=move_as_shown(view.game, seat, move))
    return ""


def prompt_for(view: ShownView, verb: str = "") -> str:
    """What to tell the viewer about a move: the open question's prompt, or else the verb's help."""
    if view.question and view.seat in view.question.seats and verb in ("", view.question.name):
        return view.question.prompt
    return Message(view.game.rules[verb].help) if verb else ""


# Who is on which team, who is ahead and who won, in words.

RESIGNED = Message("resigned")
"""The tag beside the name of a seat that has."""


class ShownTeam(NamedTuple):
    name: str
    seats: tuple[int, ...]
    score: float


def teams_shown(view: ShownView) -> list[ShownTeam]:
    """The teams with their totals. There are none if every seat plays alone."""
    if all(len(team) == 1 for team in view.teams):
        return []
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)
    lettered = (Message("Team {letter}", letter=each) for each in letters)
    names = lettered if len(view.teams) > 1 else [Message("Together")]
    return [
        ShownTeam(name, team, team_score(view, team))
        for name, team in zip(names, view.teams, strict=False)
    ]


def team_score(view: ShownView, seats: Sequence[int]) -> float:
    if view.game.objective.has_one_score:
        return view.scores[0]
    total: float = tidy(sum(view.scores[seat] for seat in seats))
    return total


def is_scored(view: ShownView) -> bool:
    return any(rule.kind == "scoring" for rule in view.game.rules.values())


def shows_seats_scores(view: ShownView) -> bool:
    """Not if there is no scoring, or all of it is still secret, or its team shows the one score."""
    scoring = [rule for rule in view.game.rules.values() if isinstance(rule, Scoring)]
    if all(rule.secret for rule in scoring) and not view.is_over:
        return False
    return is_scored(view) and not (view.game.objective.has_one_score and view.game.players > 1)


def winners_shown(view: ShownView) -> Sequence[int]:
    """The seats to mark as winners. A team that plays only for its score has beaten nobody."""
    objective = view.game.objective
    return () if objective.is_cooperative and objective.is_for_points else view.winners


def standings(view: ShownView, names: Sequence[str] = ()) -> list[Message]:
    """What the seats' own scores don't say, in short phrases for the head of the table."""
    teams, phrases = teams_shown(view), []
    for name, seats, score in teams:
        if len(teams) == 1:
            phrase = Message("{team}: {score}", team=name, score=score)
        elif names:
            players = Message.listing(names[seat] for seat in seats)
            phrase = Message("{team} ({players}): {score}", team=name, players=players, score=score)
        else:
            phrase = Message.plural(
                "{team} (seat {seats}): {score}",
                "{team} (seats {seats}): {score}",
                len(seats),
                team=name,
                seats=Message.listing(seats),
                score=score,
            )
        phrases.append(phrase)
    return phrases + [Message("Lowest score wins")] * view.game.objective.lowest_wins


def ranking(view: ShownView) -> list[int]:
    """The seats from best to worst: the winners, and then by score, with partners together."""
    sign = 1 if view.game.objective.lowest_wins else -1
    resigned = resigned_seats(view.state)
    teams = {seat: team for team in teams_shown(view) for seat in team.seats}

    def place(seat: int) -> tuple[object, ...]:
        team = (sign * teams[seat].score, teams[seat].seats) if teams else ()
        return seat not in view.winners, team, seat in resigned, sign * view.scores[seat]

    return sorted(range(view.game.players), key=place)


def verdict(view: ShownView, names: Sequence[str]) -> Message:
    """How the game came out, and who resigned: without that, a win with fewer points puzzles."""
    resigned = [names[seat] for seat in resigned_seats(view.state)]
    if not (resigned and view.is_over):
        return _outcome(view, names)
    note = Message.plural(
        "{names} has resigned.",
        "{names} have resigned.",
        len(resigned),
        names=Message.listing(resigned),
    )
    return Message.joined([_outcome(view, names), note])


def _outcome(view: ShownView, names: Sequence[str]) -> Message:
    objective, winners = view.game.objective, [names[seat] for seat in view.winners]
    if not view.is_over:
        return Message("The game is not over.")
    if objective.is_cooperative and objective.is_for_points:
        return Message("The final score is {score}.", score=team_score(view, view.teams[0]))
    if objective.is_cooperative and len(names) > 1:
        return Message("Everyone wins.") if winners else Message("Everyone loses.")
    if objective.is_cooperative and winners:
        return Message("{name} wins.", name=names[0])
    if objective.is_cooperative:
        return Message("{name} loses.", name=names[0])
    if not winners:
        return Message("Nobody wins.")
    teams = [team.name for team in teams_shown(view) if {*team.seats} & {*view.winners}]
    if view.is_tie:
        return Message("A tie between {names}.", names=Message.listing(teams or winners))
    if teams:
        return Message("{team} wins: {names}.", team=teams[0], names=Message.listing(winners))
    return Message("Winner: {name}.", name=winners[0])


def tie_break_note(view: ShownView) -> str:
    """Which tie-break settled it, if one did. Otherwise level scores would look like a mistake."""
    if view.tie_break is None:
        return ""
    rule = view.game.rules[view.tie_break]
    return Message("Tie-break: {rule}", rule=Message(rule.help or rule.name))


def ending_note(view: ShownView) -> str:
    """Why the game ended, in the words of the rule that ended it."""
    rule = view.game.rules.get(view.ended_by or "")
    if rule is None or rule.kind != "end":
        return ""
    return Message(rule.help) or Message("Ended by: {rule}", rule=Message.name(rule.name))
