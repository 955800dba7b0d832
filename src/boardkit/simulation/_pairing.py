"""Adding up pairs of games, the base game's and the variant's on one seed, into a comparison."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from boardkit.simulation._choices import actions, scoring_rules
from boardkit.simulation._figures import Difference
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import MILLION, Outcome, parts_in_a_win
from boardkit.simulation._results import Comparison
from boardkit.simulation._statistics import Paired, holm
from boardkit.simulation._tally import Tally, cautions, seats_by_bot


class _Figure(NamedTuple):
    name: str
    read: Callable[[Outcome, int], int]  # of a game and its shift
    scale: int = 1
    is_rate: bool = False


def _figures(plan: Plan) -> Iterator[_Figure]:
    players = len(plan.bots)
    groups = [(f"seat {seat}", [[seat]] * players) for seat in range(players)]
    if plan.rotates_unlike_bots:
        groups += seats_by_bot(plan).items()
    yield from (_wins(name, seats) for name, seats in groups)
    with_teams = [game for game in plan.games if game.objective.has_teams]
    firsts = {team[0] for game in with_teams for team in game.teams(game.first_state)}
    yield from (_team_wins(seat, players) for seat in sorted(firsts))
    if players > 1:
        yield _Figure("tie rate", lambda game, _: game.is_tie, 1, True)
        yield _Figure("mean score", lambda game, _: sum(game.scores), players)
    yield from (_score(name, seats) for name, seats in groups)
    rules = dict.fromkeys(rule for game in plan.games for rule in scoring_rules(game))
    if len(rules) > 1:  # a lone rule's points are the score
        yield from (_points(rule, players) for rule in rules)
    yield _Figure("length in moves", lambda game, _: game.moves)
    yield _Figure("number of lead changes", lambda game, _: game.lead_changes)
    yield _Figure("share of real choices", lambda game, _: game.choice_share, MILLION, True)
    names = dict.fromkeys(action.name for game in plan.games for action in actions(game))
    if len(names) > 1:  # a lone action's count is the length
        yield from map(_uses, names)


def _wins(name: str, seats: list[list[int]]) -> _Figure:
    parts = parts_in_a_win(len(seats))

    def read(game: Outcome, shift: int) -> int:
        return sum([parts // len(game.winners) for seat in seats[shift] if seat in game.winners])

    return _Figure(f"win rate of {name}", read, parts * len(seats[0]), True)


def _team_wins(seat: int, players: int) -> _Figure:
    name = f"win rate of seat {seat}'s team"
    return _Figure(name, lambda game, _: game.team_win(seat), parts_in_a_win(players), True)


def _score(name: str, seats: list[list[int]]) -> _Figure:
    return _Figure(
        f"score of {name}",
        lambda game, shift: sum([game.scores[seat] for seat in seats[shift]]),
        len(seats[0]),
    )


def _points(rule: str, players: int) -> _Figure:
    return _Figure(f"score from {rule}", lambda game, _: sum(game.points.get(rule, ())), players)


def _uses(action: str) -> _Figure:
    return _Figure(
        f"number of {action} moves", lambda game, _: sum([own.count(action) for own in game.chosen])
    )


class PairedTally:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._base, self._variant = Tally(plan.only(0)), Tally(plan.only(1))
        self._figures = [(figure, Paired(figure.scale)) for figure in _figures(plan)]
        self._cut_off = Paired()
        self._finished = 0

    def add(self, index: int, outcomes: tuple[Outcome, ...]) -> None:
        base, variant = outcomes
        self._base.add(index, (base,))
        self._variant.add(index, (variant,))
        self._cut_off.add(base.cut_off, variant.cut_off)
        if not (base.cut_off or variant.cut_off):
            self._finished += 1
            shift = self._plan.shift(index)
            for figure, pairs in self._figures:
                pairs.add(figure.read(base, shift), figure.read(variant, shift))

    def result(self, asked: int) -> Comparison:
        base, variant = self._base.result(asked), self._variant.result(asked)
        tests = [(figure.name, figure.is_rate, pairs) for figure, pairs in self._figures]
        tests.append(("share of games cut off", True, self._cut_off))
        # A figure that never changed can raise no false alarm, so it costs the others nothing.
        changed = [pairs for _, _, pairs in tests if pairs.step]
        adjusted = dict(zip(changed, holm([pairs.p_value() for pairs in changed]), strict=True))
        differences = tuple(
            Difference(
                name,
                is_rate,
                pairs.base.average,
                pairs.variant_average,
                pairs.changes.mean(),
                adjusted.get(pairs, 1.0),
            )
            for name, is_rate, pairs in tests
        )
        notes = [self._verdict(differences, bool(changed))]
        if self._finished < base.games:
            notes.append(
                f"Cut off at {self._plan.max_moves:,} moves: {base.cut_off:,} of the base games "
                f"and {variant.cut_off:,} of the variant's. The other figures use only the seeds "
                f"on which both finished: {self._finished:,} of {base.games:,}."
            )
        notes += cautions(self._plan, base.games, asked)
        return Comparison(self._plan, base, variant, differences, tuple(notes))

    def _verdict(self, differences: tuple[Difference, ...], changed: bool) -> str:
        if real := sum(difference.real for difference in differences):
            return (
                f"The variant makes a real difference to {real} of the {len(differences)} figures. "
                "Any change in the others could be noise."
            )
        if not self._finished:
            return "There is nothing to compare: on no seed did both games finish."
        if not changed:
            return "The variant changed no figure in any game. Check that it comes into play."
        return (
            f"No real difference was found: every change in the {len(differences)} figures could "
            "be noise. More games would show smaller differences."
        )
