"""How good a position or a move is: by the scores, by looking ahead, and by playing on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import isqrt
from operator import itemgetter
from random import Random

from boardkit import Bundle, Game, Move, RawMove, State, View
from boardkit.bots._asking import stuck
from boardkit.bots._common import MANY_MOVES, is_lazy, is_same_turn, mover
from boardkit.bots._hints import expected_score
from boardkit.bots._survey import leads_over_average, survey

# How good a position is for a seat, going by the scores.

WIN = 1e6  # what winning is worth to a bot that prefers it to any points


def lead(game: Game, state: State, seat: int) -> float:
    """How far a seat's team is ahead of the others' average."""
    return survey(game).sign * leads_over_average(game, state, game.scores(state))[seat]


def quick_lead(game: Game, state: State, seat: int) -> float:
    """The seat's lead. Other seats are scored only if its turn can change their scores.

    So it may be off by a constant, which doesn't matter when comparing the moves of one turn.
    """
    facts = survey(game)
    if facts.is_contested:
        return lead(game, state, seat)
    return facts.sign * game.search.score(state, seat)


def rewards_at(game: Game, state: State) -> Sequence[float]:
    """What a simulation that stops here is worth to each seat: its payoff, and any running lead."""
    facts = survey(game)
    if not facts.keeps_score or (game.objective.is_for_points and state.is_over):
        return game.payoffs(state)
    leads = leads_over_average(game, state, game.scores(state))
    return [
        facts.sign * lead + facts.margin * payoff
        for lead, payoff in zip(leads, game.payoffs(state), strict=True)
    ]


class Judge:
    """Gives a seat's lead, up to a constant, in the positions that its turn can reach from a start.

    Until the game is over, that includes the points that the game's estimates expect.

    :param win: the points that winning is worth, on top of the lead.
    """

    def __init__(self, game: Game, start: State, seat: int, win: float) -> None:
        self._game = game
        self._start = start
        self._seat = seat
        self._win = 0 if game.objective.is_for_points else win
        self._facts = survey(game)
        self._score = expected_score(game) or game.search.score

    def __call__(self, state: State) -> float:
        game, seat, facts = self._game, self._seat, self._facts
        if state.is_over:
            return lead(game, state, seat) + self._win * game.payoffs(state)[seat] - self._offset
        if facts.is_contested:
            return self._lead(state)
        return facts.sign * self._score(state, seat)

    def _lead(self, state: State) -> float:
        scores = [self._score(state, seat) for seat in range(self._game.players)]
        return self._facts.sign * leads_over_average(self._game, state, scores)[self._seat]

    @cached_property
    def _offset(self) -> float:
        """What is left out of every value where the other seats' scores can't change."""
        return self._lead(self._start) - self(self._start)


# Looking to the end of one turn, within a budget of steps.

_MAX_DEPTH = 40  # moves in one turn: well within Python's limit on recursion
_MIN_STEPS_PER_MOVE = 10  # the fewest steps that are worth giving to a move


def _has_bundle(move: RawMove) -> bool:
    verb = move[0]
    return verb.is_lazy and any(isinstance(word, Bundle) for word in verb.rule.words)


def _without_alike_bundles(
    values: Iterable[tuple[float, RawMove]],
) -> Iterator[tuple[float, RawMove]]:
    """Countless bundles that come to the same would crowd out every other move in a tie."""
    seen = set()
    for value, move in values:
        if not _has_bundle(move) or (value, move[0]) not in seen:
            seen.add((value, move[0]))
            yield value, move


class Lookahead:
    """Expectimax over one seat's turn, cut down to a beam.

    Where there are too many moves it tries a random sample, and follows up those that have scored
    best so far. A line that the budget cuts short is judged as it stands.
    """

    def __init__(self, game: Game, start: State, seat: int, random: Random, win: float) -> None:
        self._judge = Judge(game, start, seat, win)
        self._spent = 0
        self._seat = seat
        self._round = start.order.round
        self._random = random
        self._game = game
        self._search = game.search
        self._between_turns = survey(game).between_turns
        self._closing_verbs = survey(game).closing_verbs

    def rank(
        self, state: State, moves: Iterable[RawMove], budget: int, extra_steps: int = 0
    ) -> list[tuple[float, RawMove]]:
        """The most promising moves with their values, best first. Ties are in random order.

        :param extra_steps: how many moves that end the turn may be tried on top of the budget.
        """
        values = self._evaluate_moves(state, moves, budget, extra_steps, 0, False)
        values = list(_without_alike_bundles(values))
        self._random.shuffle(values)  # or else moves that end the turn would win every tie
        return sorted(values, key=itemgetter(0), reverse=True)

    def value(self, state: State, budget: int, depth: int = 0, after_chance: bool = False) -> float:
        """The lead that the seat can expect when its turn ends."""
        if budget < 2 or depth > _MAX_DEPTH or not self._turn_goes_on(state):
            return self._judge(state)
        if self._is_chance_due(state):
            return self._expected_value(state, budget, depth, after_chance)
        moves = self._search.moves(state, self._seat, self._random)
        values = self._evaluate_moves(state, moves, budget, 0, depth, after_chance)
        return max(value for value, _ in values)

    def _turn_goes_on(self, state: State) -> bool:
        if state.phase in self._between_turns:
            return False
        return is_same_turn(self._game, state, self._seat, self._round)

    def _closes(self, after: State, move: RawMove) -> bool:
        """With one player, a scoring move that is followed by chance counts as the turn's end.

        Looking further would favour whatever scores soonest, as more such moves fit the budget.
        """
        return move[0].name in self._closing_verbs and self._is_chance_due(after)

    def _is_chance_due(self, state: State) -> bool:
        return not state.is_over and self._game.turn(state) is None

    def _evaluate_moves(
        self,
        state: State,
        moves: Iterable[RawMove],
        budget: int,
        extra_steps: int,
        depth: int,
        after_chance: bool,
    ) -> list[tuple[float, RawMove]]:
        limit = self._spent + budget
        values, unfinished = [], []
        for move in moves:
            after = self._search.play_unchecked(state, self._seat, move)
            if self._turn_goes_on(after) and not self._closes(after, move):
                unfinished.append((after, move))
            else:
                values.append((self._judge(after), move))
                limit += len(values) <= extra_steps and not _has_bundle(move)
            self._spent += 1
            if self._spent + len(unfinished) >= limit and len(values) + len(unfinished) > 1:
                break
        if not values and not unfinished:
            raise stuck(state)
        left = limit - self._spent
        if len(unfinished) > max(1, left // _MIN_STEPS_PER_MOVE):
            unfinished.sort(key=lambda pair: self._judge(pair[0]), reverse=True)
            del unfinished[max(1, left // _MIN_STEPS_PER_MOVE) :]
        for index, (after, move) in enumerate(unfinished):
            share = (limit - self._spent) // (len(unfinished) - index)
            values.append((self.value(after, share, depth + 1, after_chance), move))
        return values

    def _expected_value(self, state: State, budget: int, depth: int, after_chance: bool) -> float:
        """The average over what chance can play: every outcome if they are few, or else samples."""
        weights = dict(self._search.outcomes(state)) if budget >= 2 * _MIN_STEPS_PER_MOVE else {}
        if 0 < len(weights) <= budget // _MIN_STEPS_PER_MOVE:
            total = 0.0
            for outcome, weight in weights.items():
                after = self._search.play_unchecked(state, None, outcome)
                self._spent += 1
                done = after_chance or not self._is_chance_due(after)
                total += weight * self.value(after, budget // len(weights) - 1, depth + 1, done)
            return total / sum(weights.values())
        # Sample only once in a line: choosing after a lucky sample would overrate more gambles.
        if after_chance:
            return self._judge(state)
        samples = isqrt(budget // _MIN_STEPS_PER_MOVE) or 1
        total = 0.0
        for _ in range(samples):
            after, draws = self._search.settle(state, self._random)
            self._spent += draws
            total += self.value(after, budget // samples - draws, depth + 1, True)
        return total / samples


# A quick rollout that prefers moves that score.

_TRIES = 5


def play_for_points(game: Game, state: State, moves: int, random: Random) -> State:
    """The state after some moves, each the best scoring of a few drawn at random.

    Purely random moves would throw away the very points that a search is trying to weigh.
    """
    search = game.search
    for _ in range(moves):
        if state.is_over:
            break
        seat, round = mover(game, state), state.order.round
        # Comparing sealed choices would let the last seat answer what the others have chosen.
        tried = islice(search.moves(state, seat, random), 1 if search.waiting(state) else _TRIES)
        options = [search.play_unchecked(state, seat, move) for move in tried]
        if not options:
            raise stuck(state)
        if len(options) > 1:
            # Of two that score alike, the one that keeps the turn may yet lead to more.
            merits = [
                (quick_lead(game, s, seat), is_same_turn(game, s, seat, round)) for s in options
            ]
            options = [options[merits.index(max(merits))]]
        state = search.settle(options[0], random)[0]
    return state


# Choosing where a look-ahead would peek at sealed choices, or could never try every move.

_MIN_GAMES_PER_MOVE = 8
_HORIZON = 200  # the most moves in each game


def winning_extreme(view: View) -> Move | None:
    """The first or last of some lazy moves, if it wins at once.

    No sample of a million would find it, and "take them all" is the move that people notice.
    """
    game = view.game
    if not is_lazy(view) or game.search.has_secrets or game.objective.is_for_points:
        return None
    extremes: tuple[Move, ...] = view.legal_moves.extremes  # type: ignore[attr-defined]
    for move in extremes:
        after = game.apply(view.state, view.seat, move)
        if view.seat in (winners := game.winners(after)) and winners in game.teams(after):
            return move
    return None


def rank_by_playouts(view: View, random: Random, games: int) -> list[tuple[float, RawMove]]:
    """Some of a seat's moves with their average rewards, best first.

    The others' sealed choices are drawn at random. Play goes on past them, or a bid would seem
    to cost nothing.
    """
    game, seat = view.game, view.seat or 0
    offered = game.search.moves(game.redeal(view, random), seat, random)
    moves = list(islice(offered, max(2, games // _MIN_GAMES_PER_MOVE)))
    samples = max(1, games // len(moves))
    totals = [0.0] * len(moves)
    for _ in range(samples):
        # Every move meets the same guess and the same luck, so a few samples can part them.
        state, seed = game.redeal(view, random), random.getrandbits(64)
        for index, move in enumerate(moves):
            after = game.search.play_unchecked(state, seat, move)
            totals[index] += rewards_at(game, game.playout(seed, _HORIZON, after).state)[seat]
    averages = [(total / samples, move) for total, move in zip(totals, moves, strict=True)]
    return sorted(averages, key=itemgetter(0), reverse=True)


# Whether to go for a move that seats race for.


def worth_playing(
    game: Game, state: State, seat: int, random: Random, win: float
) -> list[RawMove | None]:
    """A seat's moves in a race, less those that plainly do worse. ``None`` stands for waiting.

    Raced moves that gain at once come before all else, and those that lose at once are left out.
    """
    search, judge = game.search, Judge(game, state, seat, win)
    waiting = judge(state)
    gains: list[RawMove | None] = []
    neutral: list[RawMove | None] = [] if seat == game.turn(state) else [None]
    losses: list[RawMove | None] = []
    for move in islice(search.moves(state, seat, random), MANY_MOVES):
        change = 0.0
        if search.is_raced(move):
            after = search.play_unchecked(state, seat, move)
            change = judge(search.settle(after, random)[0]) - waiting
        (gains if change > 0 else losses if change < 0 else neutral).append(move)
    return gains or neutral or losses
