"""Adding games up into a simulation's results, in memory that doesn't grow with their number."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import fmean

import attrs

from boardkit._engine.engine import engine_of
from boardkit._engine.scorer import tidy
from boardkit._support.text import listing
from boardkit.simulation._choices import actions, components, copies, end_rules, scoring_rules
from boardkit.simulation._figures import Standing, Usage
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import MILLION, GameResult, match_of, parts_in_a_win
from boardkit.simulation._results import Simulation
from boardkit.simulation._statistics import ALPHA, Estimate, Exact, Sample
from boardkit.simulation._verdicts import MAX_CUT_OFF, Fairness, fairness


def _in_order(scores: Counter[Exact]) -> dict[float, int]:
    return {tidy(score): times for score, times in sorted(scores.items())}


# Adding up how each team did.


class TeamTally:
    """The games in which these seats ended as a team."""

    def __init__(self, seats: tuple[int, ...], players: int, has_one_score: bool) -> None:
        self.name = f"seat{'s' * (len(seats) > 1)} {listing(seats, 'and')}"
        self.wins = Sample(scale=parts_in_a_win(players))
        self._seats = seats[:1] if has_one_score else seats  # those whose points add up
        self._sole_wins = Sample()
        self._scores: Counter[Exact] = Counter()
        self._points: dict[str, Exact] = {}

    def add(self, game: GameResult) -> None:
        won = game.team_win(self._seats[0])
        self.wins.add(won)
        self._sole_wins.add(won == self.wins.scale)
        self._scores[sum(game.scores[seat] for seat in self._seats)] += 1
        for rule, points in game.points.items():
            self._points[rule] = self._points.get(rule, 0) + sum(points[s] for s in self._seats)

    def standing(self, anytime: bool) -> Standing:
        return Standing(
            name=self.name,
            win_rate=self.wins.rate(anytime=anytime),
            sole_win_rate=self._sole_wins.rate(anytime=anytime),
            mean_score=Sample(self._scores.items()).mean(anytime=anytime),
            scores=_in_order(self._scores),
            points={rule: float(total / self.wins.count) for rule, total in self._points.items()},
        )


# The tally

TOO_MANY_CUT_OFF = (
    f"With over {MAX_CUT_OFF:.0%} of the games cut off, the others can't speak for the game, so "
    "they get no verdict. Raise --max-moves, or find out why games don't end."
)
_MAX_LISTED = 5
_MAX_WAITING, _MAX_NEW_CHOICES = 200, 2000
_Endings = Counter[tuple[int, tuple[int, ...]]]  # games by their shift and winners


def seats_by_bot(plan: Plan) -> dict[str, list[list[int]]]:
    """For each bot's name, the seats that it has at each shift."""
    shifts = range(len(plan.names))
    return {
        name: [
            [s for s, bot in enumerate(plan.seated(i)) if plan.names[bot] == name] for i in shifts
        ]
        for name in plan.names
    }


class _SeatGroup:
    """The games of one seat, or of one bot. A bot's seats in a game make one observation."""

    def __init__(self, name: str, seats: list[list[int]], rules: list[str]) -> None:
        self.name = name
        self.seats = seats
        self.totals = Sample(scale=len(seats[0]))
        self.scores: Counter[Exact] = Counter()
        self.points: dict[str, Exact] = dict.fromkeys(rules, 0)

    def add(self, shift: int, game: GameResult, times: int) -> None:
        total: Exact = 0
        for seat in self.seats[shift]:
            total += game.scores[seat]
            self.scores[game.scores[seat]] += times
            for rule, points in game.points.items():
                self.points[rule] += points[seat] * times
        self.totals.add(total, times)

    def wins(self, endings: _Endings, sole: bool = False) -> Sample:
        """The share of each game's win that went to any of the group's seats."""
        parts = parts_in_a_win(len(self.seats))
        wins = Sample(scale=parts)
        for (shift, winners), times in endings.items():
            won = sum(seat in winners for seat in self.seats[shift])
            counts = won and not (sole and len(winners) > 1)
            wins.add(won * parts // len(winners) if counts else 0, times)
        return wins

    def win_rate(self, endings: _Endings, anytime: bool, sole: bool = False) -> Estimate:
        together = self.wins(endings, sole).rate(anytime=anytime)
        return Estimate(*(share / self.totals.scale for share in together))

    def standing(self, endings: _Endings, anytime: bool) -> Standing:
        seats = self.totals.count * self.totals.scale or math.nan
        return Standing(
            name=self.name,
            win_rate=self.win_rate(endings, anytime),
            sole_win_rate=self.win_rate(endings, anytime, sole=True),
            mean_score=self.totals.mean(anytime=anytime),
            scores=_in_order(self.scores),
            points={rule: float(points / seats) for rule, points in self.points.items()},
        )


class Tally:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._players = players = len(plan.bots)
        rules = scoring_rules(plan.games[0])
        self._seats = [_SeatGroup(f"seat {s}", [[s]] * players, rules) for s in range(players)]
        self._bots = [_SeatGroup(name, seats, rules) for name, seats in seats_by_bot(plan).items()]
        self._groups = self._seats + self._bots
        self._objective = plan.games[0].objective
        self._teams: dict[tuple[int, ...], TeamTally] = {}
        self.games = self.cut_off = 0
        self._first_cut_off: list[int] = []
        self._endings: _Endings = Counter()
        self._ended_by: Counter[str | None] = Counter()
        self.lengths = Sample()
        self.mean_score = Sample(scale=players)
        self._waiting: dict[
            object, tuple[int, GameResult, int]
        ] = {}  # a shift, a game and its times
        self._ties = Sample()
        self._lead_changes = Sample()
        self._real_choices = Sample(scale=MILLION)
        self._points = {rule: Sample(scale=players) for rule in rules}
        self._times: Counter[str] = Counter()
        self._choosers: defaultdict[int, Counter[str]] = defaultdict(Counter)  # by parts of a win
        self._new_choices: list[str] = []  # counting a long list at once is much quicker
        self._new_choosers: defaultdict[int, list[str]] = defaultdict(list)
        self._win_parts = parts_in_a_win(players)
        game = plan.games[0]
        self._pools = [(a.name, names) for a in actions(game) for names in copies(game, a)]
        self._pool_of = {
            f"{action} {name}": f"{action} {'+'.join(names)}"
            for action, names in self._pools
            for name in names
            if len(names) > 1
        }

    def add(self, index: int, outcomes: tuple[GameResult, ...]) -> None:
        (game,) = outcomes
        self.games += 1
        if game.cut_off:
            self.cut_off += 1
            if self.cut_off <= _MAX_LISTED:
                self._first_cut_off.append(index)
            return
        shift = self._plan.shift(index)
        self._endings[shift, game.winners] += 1
        # Count identical endings, and add them to the seats' totals in batches.
        ending = shift, game.scores, game.winners, game.teams, *map(tuple, game.points.values())
        _, _, times = self._waiting.get(ending, (0, game, 0))
        self._waiting[ending] = shift, game, times + 1
        for team in game.teams if self._objective.has_teams else ():
            if team not in self._teams:
                self._teams[team] = TeamTally(team, self._players, self._objective.has_one_score)
            self._teams[team].add(game)
        self._ended_by[game.ended_by] += 1
        self.lengths.add(game.moves)
        self.mean_score.add(sum(game.scores))
        self._lead_changes.add(game.lead_changes)
        self._real_choices.add(game.choice_share)
        for seat, chosen in enumerate(game.chosen):
            self._new_choices += chosen
            won = self._win_parts // len(game.winners) if seat in game.winners else 0
            keys = set(chosen)
            self._new_choosers[won] += keys
            if self._pool_of:
                self._new_choosers[won] += {self._pool_of[k] for k in keys & self._pool_of.keys()}
        if len(self._waiting) > _MAX_WAITING or len(self._new_choices) > _MAX_NEW_CHOICES:
            self._flush()

    def _flush(self) -> None:
        self._times.update(self._new_choices)
        for won, keys in self._new_choosers.items():
            self._choosers[won].update(keys)
        self._new_choices.clear()
        self._new_choosers.clear()
        while self._waiting:
            _, (shift, game, times) = self._waiting.popitem()
            for group in self._groups:
                group.add(shift, game, times)
            self._ties.add(game.is_tie, times)
            for rule, points in game.points.items():
                self._points[rule].add(sum(points), times)

    def result(self, asked: int | None, anytime: bool, alpha: float) -> Simulation:
        """The results so far. ``asked`` is how many games there should have been, if known."""
        self._flush()
        game, fair = self._plan.games[0], self.fairness(anytime, alpha)
        return Simulation(
            plan=self._plan,
            play_again=partial(match_of, self._plan),
            games=self.games,
            cut_off=self.cut_off,
            seats=tuple(seat.standing(self._endings, anytime) for seat in self._seats),
            bots=tuple(bot.standing(self._endings, anytime) for bot in self._bots),
            teams=tuple(self._teams[team].standing(anytime) for team in sorted(self._teams)),
            tie_rate=self._ties.rate(anytime=anytime),
            mean_moves=self.lengths.mean(anytime=anytime),
            lengths={int(moves): n for moves, n in sorted(self.lengths.counts.items())},
            lead_changes=self._lead_changes.mean(0.0, anytime=anytime),
            real_choices=self._real_choices.mean(0.0, 1.0, anytime=anytime),
            points={rule: sample.mean(anytime=anytime) for rule, sample in self._points.items()},
            actions=tuple(self._usage(action.name, [], anytime) for action in actions(game)),
            components=tuple(
                self._usage(action.name, [component], anytime)
                for action in actions(game)
                for component in components(game, action)
            ),
            notes=(
                *([fair.sentence] if fair else ()),
                *self._bot_notes(anytime, alpha),
                *self._cut_off_notes(),
                *cautions(self._plan, self.games, asked, anytime),
            ),
            fairness=fair.finding if fair else None,
            anytime=anytime,
            ended_by={rule: self._ended_by[rule] for rule in end_rules(game)},
            pooled=tuple(self._pooled(anytime)),
        )

    def _usage(self, action: str, names: list[str], anytime: bool, alpha: float = ALPHA) -> Usage:
        """:param names: one component, its copies too, or none for the action itself."""
        component = "+".join(names) or None
        key = f"{action} {component}" if component else action
        wins = Sample(((won, keys[key]) for won, keys in self._choosers.items()), self._win_parts)
        rate, low, high = wins.rate(alpha, anytime)
        together = self._players if self._objective.is_cooperative else 1
        together = max([together, *map(len, self._teams)])
        if together > 1 and wins.count:
            # Partners win or lose together, so a whole team of choosers may be one observation.
            wider = math.sqrt(together)
            low, high = max(rate - wider * (rate - low), 0), min(rate + wider * (high - rate), 1)
        times = sum(self._times[f"{action} {name}"] for name in names) or self._times[key]
        return Usage(action, component, times, wins.count, Estimate(rate, low, high))

    def _pooled(self, anytime: bool) -> Iterator[Usage]:
        """Each is tested against the mean share of a win, allowing for how many are."""
        usages = [self._usage(action, names, anytime) for action, names in self._pools]
        alpha = ALPHA / max(1, sum(usage.times > 0 for usage in usages))
        even = fmean(seat.wins(self._endings).average for seat in self._seats)
        for usage, (action, names) in zip(usages, self._pools, strict=True):
            if usage.times and not usage.win_rate.low <= even <= usage.win_rate.high:
                _, low, high = self._usage(action, names, anytime, alpha).win_rate
                usage = attrs.evolve(usage, real=not low <= even <= high)
            yield usage

    @property
    def is_often_cut_off(self) -> bool:
        return self.cut_off > MAX_CUT_OFF * self.games

    @property
    def _can_judge_rivals(self) -> bool:
        has_rivals = self._players > 1 and not self._objective.is_cooperative
        return has_rivals and bool(self._endings) and not self.is_often_cut_off

    def fairness(self, anytime: bool, alpha: float) -> Fairness | None:
        """Whether a seat has an edge, if there are rivals and no seat has a better bot."""
        if not self._can_judge_rivals or (len(self._bots) > 1 and not self._plan.rotate):
            return None
        teams = [self._teams[team] for team in sorted(self._teams)]
        # Partners' results are the same, so teams that never change are tested in their place.
        if len(teams) > 1 and all(t.wins.count == self._endings.total() for t in teams):
            return fairness(
                "team", {f"the team of {t.name}": t.wins for t in teams}, alpha, anytime
            )
        wins = {seat.name: seat.wins(self._endings) for seat in self._seats}
        return fairness("seat", wins, alpha, anytime)

    def findings(self, alpha: float) -> list[str]:
        """What can be said while the run goes on."""
        if not self._endings or self.is_often_cut_off:
            return list(self._cut_off_notes())
        fair = self.fairness(anytime=True, alpha=alpha)
        wins = [f"{s.name} {s.wins(self._endings).average:.0%}" for s in self._seats]
        return [
            f"Wins: {', '.join(wins)}. Mean score {self.mean_score.average:z,.1f}, "
            f"in {self.lengths.average:,.1f} moves.",
            *([fair.sentence] if fair else ()),
            *self._bot_notes(anytime=True, alpha=alpha),
        ]

    def _bot_notes(self, anytime: bool, alpha: float) -> Iterator[str]:
        """Whether some bot is stronger, if they differ."""
        if not self._can_judge_rivals or len(self._bots) < 2:
            return
        if not self._plan.rotate:
            yield "Each bot kept its seat, so a seat's edge can't be told from its bot's skill."
        elif (
            len({len(bot.seats[0]) for bot in self._bots}) == 1
        ):  # or their fair shares would differ
            wins = {bot.name: bot.wins(self._endings) for bot in self._bots}
            yield fairness("bot", wins, alpha, anytime).sentence

    def _cut_off_notes(self) -> Iterator[str]:
        if self.cut_off:
            indices = ", ".join(map(str, self._first_cut_off))
            more = ", ..." if self.cut_off > _MAX_LISTED else ""
            yield (
                f"Cut off at {self._plan.max_moves:,} moves, and left out of every other figure: "
                f"{self.cut_off:,} of {self.games:,} games (index {indices}{more})."
            )
        if self.is_often_cut_off:
            yield TOO_MANY_CUT_OFF


def cautions(plan: Plan, games: int, asked: int | None, anytime: bool = False) -> Iterator[str]:
    """Notes on whatever weakens a run's results."""
    for file, cause in plan.left_out:
        yield f"Left out {file}: {cause}"
    if plan.records:
        return
    if asked is not None and games < asked:
        yield f"The run stopped early, after {games:,} of {asked:,} games."
    for name, bot in dict(zip(plan.names, plan.bots, strict=True)).items():
        if not bot.understands(plan.games[0]):
            yield f"{name} isn't made for these rules, so it handed its moves over to another bot."
    recipe = engine_of(plan.games[0]).recipe
    if not recipe.use_hints:
        yield "The game's hints for bots differ between the sides, so no side was played with them."
    if recipe.assume_secrets:
        yield "Only some sides have secrets or races, so bots searched all as if they had secrets."
    timed = [name for name, bot in zip(plan.names, plan.bots, strict=True) if not bot.repeatable]
    if anytime and games and not timed and not plan.own_luck_problem:
        flags = f"--seed {plan.seed} --games {games}" + " --same-luck" * plan.same_luck
        yield f"To play these games again, use {flags}."
    if plan.own_luck_problem:
        yield f"This run can't be repeated, nor its games replayed. {plan.own_luck_problem}"
    if timed:
        yield (
            f"This run can't be repeated, nor its games replayed exactly: the moves of "
            f"{listing(dict.fromkeys(timed), 'and')} depend on more than the seed, as with a "
            "time budget."
        )
