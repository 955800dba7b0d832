"""Adding up pairs of games, the base game's and the variant's on one seed, into a comparison."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from boardkit.simulation._choices import actions, scoring_rules
from boardkit.simulation._figures import Difference
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import MILLION, GameResult, parts_in_a_win
from boardkit.simulation._results import Comparison
from boardkit.simulation._statistics import ALPHA, Exact, Paired, holm
from boardkit.simulation._summary import main_changes
from boardkit.simulation._tally import TOO_MANY_CUT_OFF, Tally, cautions, seats_by_bot
from boardkit.simulation._verdicts import RATE_MARGIN, finding, gap, margin_of

# Three questions come first, and each has a fifth of the chance of a false alarm, so that it is
# answered in fewer games. All the other figures share the remaining two fifths.
_FIFTHS = {"wins": 1, "score": 1, "length": 1, "other": 2}


class _Figure(NamedTuple):
    name: str
    read: Callable[[GameResult, int], Exact]  # of a game and its shift
    scale: int = 1
    is_rate: bool = False
    question: str = "other"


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
        yield _Figure("mean score", lambda game, _: sum(game.scores), players, question="score")
    question = "other" if players > 1 else "score"
    yield from (_score(name, seats)._replace(question=question) for name, seats in groups)
    rules = dict.fromkeys(rule for game in plan.games for rule in scoring_rules(game))
    if len(rules) > 1:  # a lone rule's points are the score
        yield from (_points(rule, players) for rule in rules)
    yield _Figure("length in moves", lambda game, _: game.moves, question="length")
    yield _Figure("number of lead changes", lambda game, _: game.lead_changes)
    yield _Figure("share of real choices", lambda game, _: game.choice_share, MILLION, True)
    names = dict.fromkeys(action.name for game in plan.games for action in actions(game))
    if len(names) > 1:  # a lone action's count is the length
        yield from map(_uses, names)


def _wins(name: str, seats: list[list[int]]) -> _Figure:
    parts = parts_in_a_win(len(seats))

    def read(game: GameResult, shift: int) -> int:
        return sum([parts // len(game.winners) for seat in seats[shift] if seat in game.winners])

    return _Figure(f"win rate of {name}", read, parts * len(seats[0]), True, "wins")


def _team_wins(seat: int, players: int) -> _Figure:
    name = f"win rate of seat {seat}'s team"
    return _Figure(name, lambda game, _: game.team_win(seat), parts_in_a_win(players), True, "wins")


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


_CUT_OFF = _Figure("share of games cut off", lambda game, _: game.cut_off, 1, True)


def _pairs_for(figure: _Figure) -> Paired:
    # A game is won, tied or cut off whole. Its share of real choices only ever moves a little.
    return Paired(figure.scale, figure.is_rate and figure.scale != MILLION)


def _difference(
    figure: _Figure, pairs: Paired, p_value: float, alpha: float, anytime: bool
) -> Difference:
    change = pairs.change(anytime)
    margin = RATE_MARGIN if figure.is_rate else margin_of(pairs.base)
    found = finding([gap(pairs.changes, change, 0)], p_value < ALPHA, margin, alpha, anytime)
    base, variant = pairs.base.average, pairs.variant_average
    return Difference(
        figure.name, figure.is_rate, base, variant, change, p_value, margin, found.games_needed
    )


class PairedTally:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._base, self._variant = Tally(plan.only(0)), Tally(plan.only(1))
        self._figures = [(figure, _pairs_for(figure)) for figure in _figures(plan)]
        self._cut_off = _pairs_for(_CUT_OFF)
        self._finished = 0

    @property
    def games(self) -> int:
        return self._base.games

    @property
    def _is_often_cut_off(self) -> bool:
        return self._base.is_often_cut_off or self._variant.is_often_cut_off

    def add(self, index: int, outcomes: tuple[GameResult, ...]) -> None:
        base, variant = outcomes
        self._base.add(index, (base,))
        self._variant.add(index, (variant,))
        self._cut_off.add(base.cut_off, variant.cut_off)
        if not (base.cut_off or variant.cut_off):
            self._finished += 1
            shift = self._plan.shift(index)
            for figure, pairs in self._figures:
                pairs.add(figure.read(base, shift), figure.read(variant, shift))

    def differences(self, anytime: bool, alpha: float) -> tuple[Difference, ...]:
        tests = [*self._figures, (_CUT_OFF, self._cut_off)]
        # A figure that never changed can raise no false alarm, so it costs the others nothing.
        # A run that could have stopped anywhere must fix the shares before its first game.
        tested = [(figure, pairs) for figure, pairs in tests if anytime or pairs.changed]
        sharing = Counter(figure.question for figure, _ in tested)
        weights = {question: _FIFTHS[question] / count for question, count in sharing.items()}
        p_values = holm(
            [pairs.p_value(anytime) * ALPHA / alpha for _, pairs in tested],  # real below ALPHA
            [weights[figure.question] for figure, _ in tested],
        )
        adjusted = {pairs: p for (_, pairs), p in zip(tested, p_values, strict=True)}
        *others, cut_off = (
            _difference(
                figure,
                pairs,
                adjusted.get(pairs, 1.0),
                alpha * weights.get(figure.question, 1) / sum(_FIFTHS.values()),
                anytime,
            )
            for figure, pairs in tests
        )
        if self._is_often_cut_off:  # with no margin, a figure is neither real nor small
            others = [attrs.evolve(d, p_value=1.0, margin=0.0, games_needed=None) for d in others]
        return (*others, cut_off)

    def findings(self, alpha: float) -> list[str]:
        """What can be said while the run goes on."""
        differences = self.differences(anytime=True, alpha=alpha)
        found = [f"  {line}" for line in main_changes(differences)]
        return [self._verdict(differences), *found, *self._fairness_notes(True, alpha)]

    def _fairness_notes(self, anytime: bool, alpha: float) -> Iterator[str]:
        for name, side in (("Base", self._base), ("Variant", self._variant)):
            if fair := side.fairness(anytime, alpha):
                yield f"{name}: {fair.sentence}"

    def result(self, asked: int | None, anytime: bool, alpha: float) -> Comparison:
        base, variant = (side.result(asked, anytime, alpha) for side in (self._base, self._variant))
        differences = self.differences(anytime, alpha)
        notes = [self._verdict(differences), *self._fairness_notes(anytime, alpha)]
        if self._finished < base.games:
            notes.append(
                f"Cut off at {self._plan.max_moves:,} moves: {base.cut_off:,} of the base games "
                f"and {variant.cut_off:,} of the variant's. The other figures use only the seeds "
                f"on which both finished: {self._finished:,} of {base.games:,}."
            )
        if self._is_often_cut_off:
            notes.append(TOO_MANY_CUT_OFF)
        notes += cautions(self._plan, base.games, asked, anytime)
        return Comparison(self._plan, base, variant, differences, tuple(notes))

    def _verdict(self, differences: tuple[Difference, ...]) -> str:
        count = Counter(difference.verdict for difference in differences)
        real, small, undecided = count["real"], count["small"], count["undecided"]
        if real:
            rest = f"{undecided} undecided" if undecided else "no other matters"
            some = f"{real} of {len(differences)} figures"
            return f"The variant makes a real difference to {some} ({rest})."
        if not self.games:
            return "No game has finished."
        if not self._finished:
            return "There is nothing to compare: on no seed did both games finish."
        if self._is_often_cut_off:
            return "Too many games were cut off to tell what the variant changes."
        if not self._cut_off.changed and not any(pairs.changed for _, pairs in self._figures):
            return "The variant changed no figure in any game. Check that it comes into play."
        if not undecided:
            return f"The variant makes no difference that matters to any of the {small} figures."
        return f"Too few games to tell: no difference is real yet ({undecided} undecided)."
