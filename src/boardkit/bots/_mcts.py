"""The bot that searches, by Monte Carlo tree search."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from math import inf, log, sqrt
from operator import attrgetter, itemgetter
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from boardkit import Move, RawMove, State, View
from boardkit._public.bot import Bot
from boardkit.bots._asking import first_by_lot, stuck
from boardkit.bots._common import MANY_MOVES, has_choice, is_lazy, is_same_turn, mover, setting
from boardkit.bots._halving import best_by_halving, suits_halving
from boardkit.bots._lookahead import (
    WIN,
    Lookahead,
    play_for_points,
    rank_by_playouts,
    rewards_at,
    winning_extreme,
    worth_playing,
)
from boardkit.bots._survey import Survey, survey

# Monte Carlo tree search for any number of seats, with chance, secrets and races.

_WIDENING = 0.4  # a node with n visits may try about n to this power of its ranked moves
_WIDENING_SLOWDOWN = 16  # how many times more visits that takes below the root
_MIN_LOOKAHEAD_STEPS = 16
_LONGEST_TURN = 40
_LOOKAHEAD_WEIGHT = 10  # the simulations that a look-ahead's verdict is worth
_STEPS_PER_PLAYOUT = 6  # where playouts rank the first moves in place of the look-ahead
_SEALED_HABIT = 0.8  # how often a seat in the tree seals what it usually has
_WINNING_TRIES = 32
_KEPT_STATES = 8  # of those tries. Few nodes get to use more, and states fill the memory.
_NO_MORE: Iterator[Any] = iter(())


class _Proof(NamedTuple):
    """How the game ends from a position, with best play."""

    rewards: Sequence[float]
    winners: tuple[int, ...] = ()  # only if one team wins outright, which it can't better
    losers: tuple[int, ...] = ()


class _Node:
    """A position, as the seat that must choose there knows it."""

    __slots__ = (
        "best_proof",
        "edges",
        "is_ranked",
        "is_sealed",
        "proof",
        "seat",
        "state",
        "untried",
        "visits",
    )

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.visits = 0
        self.edges: list[_Edge] = []
        self.untried: Iterator[_Edge] | None = None
        self.is_ranked = False
        self.is_sealed = False
        self.proof: _Proof | None = None
        self.best_proof: _Proof | None = None  # of its solved moves, while others are still open


class _Edge:
    """A move, or waiting, and how it has gone for the seat that chose it."""

    __slots__ = ("after", "child", "doubt", "mean", "move", "shortfall", "visits", "worth")

    def __init__(self, move: RawMove | None, shortfall: float = 0.0) -> None:
        self.move = move
        self.shortfall = shortfall  # how far the look-ahead puts it behind the best
        self.visits = 0
        self.mean = 0.0
        # UCB1's two terms, which are read far more often than they change.
        self.worth = self.doubt = 0.0
        self.after: State | None = None  # the state before any chance, kept if nothing is hidden
        self.child: _Node | None = None  # kept only if the move always leads there


_Path = list[tuple[_Node, _Edge, _Proof | None]]


class SearchTree:
    """One decision's search. Every simulation plays in a state re-dealt from the view.

    A node belongs to one seat's view of a position, so no choice in the tree can depend on a
    card or a sealed choice that its seat doesn't know.

    :param moves: the moves to choose among, ``None`` for waiting. By default, all.
    :param rollout: the moves to play past the seat's turn.
    :param lookahead_steps: the steps of look-ahead to spend on ordering the first moves.
    """

    def __init__(
        self,
        view: View,
        random: Random,
        moves: Iterable[RawMove | None] | None,
        explore: float,
        rollout: int,
        lookahead_steps: int,
    ) -> None:
        assert view.seat is not None
        self._game = game = view.game
        self._search = game.search
        self._view = view
        self._random = random
        self._explore = explore
        self._lookahead_steps = lookahead_steps
        self._survey = survey(game)
        self._for_points = game.objective.is_for_points
        self._has_perfect_information = not game.search.has_secrets and not game.is_race
        self._checks_wins_in_one = (
            self._has_perfect_information
            and not self._survey.keeps_score
            and (self._survey.breadth < 20 or is_lazy(view))
        )
        self._defers_nodes = self._has_perfect_information and not self._survey.keeps_score
        self._plays_for_points = self._survey.is_noisy and not view.waiting
        self._starts_own_turn = view.turn == view.seat and not view.waiting
        self._rewards = partial(rewards_at, game) if self._survey.keeps_score else game.payoffs
        self._horizon = rollout
        self._soonest_end = inf  # the fewest moves from the root to the end of a rollout
        self._nodes: dict[object, _Node] = {}
        self._sum = self._squares = 0.0
        self._variance = 1.0
        self._root = root = _Node(game.redeal(view, random), view.seat)
        if moves is not None:
            root.untried = map(_Edge, moves)

    @property
    def is_solved(self) -> bool:
        return self._root.proof is not None

    def best(self) -> RawMove | None:
        """The move tried most, unless a solved one is known to do better."""
        root, seat = self._root, self._root.seat
        proofs = {edge: edge.child.proof for edge in root.edges if edge.child and edge.child.proof}
        if root.proof:
            return next(edge.move for edge, proof in proofs.items() if proof is root.proof)
        unsolved = [edge for edge in root.edges if edge not in proofs]
        finalists = []
        if unsolved:
            favourite = max(unsolved, key=attrgetter("visits", "mean"))
            finalists.append((True, favourite.mean, favourite.move))
        for edge, proof in proofs.items():
            finalists.append((seat not in proof.losers, proof.rewards[seat], edge.move))
        return max(finalists, key=itemgetter(0, 1))[2]

    def simulate(self) -> None:
        """Go down the tree, add one position, play on at random, and record the result."""
        game, random, node = self._game, self._random, self._root
        seat, round = node.seat, node.state.order.round
        state = game.redeal(self._view, random) if self._search.has_secrets else node.state
        weight = self._explore * sqrt(self._variance)
        own_turn = self._starts_own_turn
        left = self._horizon
        path: _Path = []
        proof = None
        while True:
            edge = None
            if node.untried is not _NO_MORE or node.is_sealed:
                edge = self._new_or_usual(node, state, len(path) if own_turn else None)
            if edge:
                path.append((node, edge, None))
            else:  # the unsolved move that is best by UCB1
                bonus, edge, best = weight * sqrt(log(node.visits)), node.edges[0], -inf
                for other in node.edges:
                    if (value := other.worth + bonus * other.doubt) > best:
                        edge, best = other, value
                known = node.best_proof
                is_better = known and known.rewards[node.seat] > best
                path.append((node, edge, known if is_better else None))
            child = edge.child
            if child:
                state = child.state
            else:
                child, state = self._follow(node, edge, state, len(path))
            if own_turn:
                own_turn = is_same_turn(game, state, seat, round) and len(path) < _LONGEST_TURN
            else:
                left -= 1
            if not child:
                break
            node, proof = child, child.proof
            # A turn's own moves are never left to the rollout, which would waste the first ones.
            if proof or not left or not (node.visits or (own_turn and self._survey.keeps_score)):
                node.visits += 1
                break
        if proof:
            rewards = proof.rewards
        elif self._plays_for_points:
            rewards = rewards_at(game, play_for_points(game, state, left, random))
        else:
            _, _, moves, end = game.playout(random.getrandbits(64), left, state)
            rewards = self._rewards(end)
            if len(path) + moves < self._soonest_end:
                self._soonest_end = len(path) + moves
        for node, edge, better_proof in reversed(path):
            node.visits += 1
            visits = edge.visits = edge.visits + 1
            edge.worth = edge.mean = edge.mean + (rewards[node.seat] - edge.mean) / visits
            edge.doubt = 1 / sqrt(visits)
            if edge.shortfall:
                edge.worth -= edge.shortfall * _LOOKAHEAD_WEIGHT / (_LOOKAHEAD_WEIGHT + visits)
            if better_proof:  # this seat would play the solved move, so pass its result up
                rewards = better_proof.rewards
        if proof:
            self._prove(path)
        self._track_variance(rewards[seat])

    def _track_variance(self, reward: float) -> None:
        """Track how widely the results vary, which scales exploration to the game's points.

        It never narrows, or a steady favourite would shut out a move that began badly.
        """
        self._sum += reward
        self._squares += reward * reward
        count = self._root.visits
        mean = self._sum / count
        if (variance := self._squares / count - mean * mean) > self._variance:
            self._variance = variance

    def _new_or_usual(self, node: _Node, state: State, depth: int | None) -> _Edge | None:
        """A move that hasn't been tried, or one that is sealed by habit, if it is time for one."""
        edges = node.edges
        if node.untried is not _NO_MORE:
            if node.untried is None:
                node.untried = self._order(node, state, depth)
                node.is_sealed = bool(self._search.waiting(state))
            if not node.is_ranked or self._may_widen(node):
                if new := next(node.untried, None):
                    edges.append(new)
                    return new
                if not edges:
                    raise stuck(state)
                node.untried = _NO_MORE
        # Sealed choices are mostly drawn by how often each was made, as in Smooth UCT. By UCB1
        # alone, seats fall into step, and one seems to know what the other has sealed.
        if node.is_sealed and node is not self._root and self._random.random() < _SEALED_HABIT:
            return self._random.choices(edges, [edge.visits for edge in edges])[0]
        return None

    def _may_widen(self, node: _Node) -> bool:
        """Whether to try one more ranked move. There may be more moves than simulations.

        Below the root they are added more slowly, or poor follow-ups would lower a good mean.
        """
        visits = node.visits if node is self._root else node.visits // _WIDENING_SLOWDOWN
        if all(edge.child and edge.child.proof for edge in node.edges):
            return True
        return bool(len(node.edges) <= visits**_WIDENING)

    def _order(self, node: _Node, state: State, depth: int | None) -> Iterator[_Edge]:
        seat, random = node.seat, self._random
        if node is self._root and self._is_ranked_by_playouts(state):
            ranked = rank_by_playouts(
                self._view, random, self._lookahead_steps // _STEPS_PER_PLAYOUT
            )
            return self._ranked_edges(node, state, ranked, uses_shortfall=True)
        if seat != self._game.turn(state):
            return map(_Edge, chain([None], self._search.moves(state, seat, random)))
        if depth is None or not self._survey.keeps_score:
            return map(_Edge, self._search.moves(state, seat, random))
        lookahead = Lookahead(self._game, state, seat, random, self._survey.margin)
        budget = max(_MIN_LOOKAHEAD_STEPS, self._lookahead_steps // 4**depth)
        ranked = lookahead.rank(state, self._search.moves(state, seat, random), budget)
        # If rollouts reach the end of the game, the ranking only sets the order of the moves.
        return self._ranked_edges(node, state, ranked, uses_shortfall=self._survey.is_noisy)

    def _is_ranked_by_playouts(self, state: State) -> bool:
        """A sealed move is, and so are countless moves that no running score can put in order."""
        if self._view.waiting:
            return True
        is_wide = is_lazy(self._view) and self._search.breadth(state) > MANY_MOVES
        return is_wide and not self._survey.keeps_score

    def _ranked_edges(
        self, node: _Node, state: State, ranked: list[tuple[float, RawMove]], uses_shortfall: bool
    ) -> Iterator[_Edge]:
        node.is_ranked = True
        first = [_Edge(move, uses_shortfall * (ranked[0][0] - value)) for value, move in ranked]
        seen = [edge.move for edge in first]
        moves = self._search.moves(state, node.seat, self._random)
        rest = (move for move in moves if move not in seen)
        return chain(first, (_Edge(move, first[-1].shortfall) for move in rest))

    def _follow(
        self, node: _Node, edge: _Edge, state: State, depth: int
    ) -> tuple[_Node | None, State]:
        """Play a move and any chance after it, and find or make the node that they lead to.

        Most moves are tried only once, so where it can, a node waits for the second try.
        """
        game, draws = self._game, 0
        if edge.move:
            after = edge.after
            if after is None:
                after = self._search.play_unchecked(state, node.seat, edge.move)
                edge.after = after if self._defers_nodes else None
            state, draws = self._search.settle(after, self._random)
        may_wait = self._defers_nodes and not draws and node is not self._root
        if state.is_over:
            child = _Node(state, node.seat)
            child.proof = self._result(state)
        elif may_wait and not edge.visits:
            return None, state
        else:
            seat = mover(game, state)
            if edge.move and game.is_race and not self._search.question(state):
                seat = first_by_lot(game, state, self._random)
            child = self._node(state, seat, depth)
            if not child.visits:
                child.visits = edge.visits if may_wait else 0
                # Beyond the replies, looking pays only about as deep as games are seen to end.
                if self._checks_wins_in_one and (depth == 1 or depth + 2 >= self._soonest_end):
                    self._look_for_win(child)
        if self._has_perfect_information and not draws:
            edge.child = child
        return child, state

    def _result(self, state: State) -> _Proof:
        game, rewards = self._game, self._rewards(state)
        if not self._for_points:
            winners = game.winners(state)
            if winners in game.teams(state) or game.objective.is_cooperative:
                losers = tuple([seat for seat in range(game.players) if seat not in winners])
                return _Proof(rewards, winners, losers)
        return _Proof(rewards)

    def _look_for_win(self, node: _Node) -> None:
        """Solve a new node if a move wins at once, which saves many visits to a losing move."""
        play, state, seat = self._search.play_unchecked, node.state, node.seat
        moves, edges = self._search.moves(state, seat, self._random), []
        for move in islice(moves, _WINNING_TRIES):
            after = play(state, seat, move)
            if after.is_over and seat in (proof := self._result(after)).winners:
                node.proof = proof
                return
            edges.append(edge := _Edge(move))
            if len(edges) <= _KEPT_STATES:
                edge.after = after
        node.untried = chain(edges, map(_Edge, moves))

    def _node(self, state: State, seat: int, depth: int) -> _Node:
        # The depth keeps a position that comes round again from making a loop.
        known, new = self._search.known(state, seat), _Node(state, seat)
        try:
            return self._nodes.setdefault((depth, seat, known), new)
        except TypeError:  # a field that can't be hashed
            return self._nodes.setdefault((depth, seat, repr(known)), new)

    def _prove(self, path: _Path) -> None:
        """A position is solved when one move is proved to win, or every move is solved."""
        for node, _, _ in reversed(path):
            seat = node.seat
            # Of moves that lose alike, the one that took longest to refute comes first.
            edges = sorted(node.edges, key=attrgetter("visits"), reverse=True)
            proofs = []
            for edge in edges:
                if edge.child and edge.child.proof:
                    proofs.append(edge.child.proof)
                    edge.worth = -inf  # there is nothing more to learn from it
            node.best_proof = max(proofs, key=lambda each: each.rewards[seat], default=None)
            if node.untried is not _NO_MORE or len(proofs) < len(node.edges):
                proofs = [proof for proof in proofs if seat in proof.winners]
            if not proofs:
                return
            node.proof = max(proofs, key=lambda each: (seat in each.winners, each.rewards[seat]))


# The bot that searches.

_MAX_ITERATIONS = 1_000_000  # simulations for one move, which bounds the tree's memory
# The moves in a rollout. In a game with much luck, a long one is mostly noise.
_SHORT_ROLLOUT, _LONG_ROLLOUT = 16, 1000
_EFFORT = 500_000  # the choices that one move's rollouts list
_SLOW_STEPS = 4  # times the cost of a step, where checks try moves out
_ENOUGH_ITERATIONS = 100  # to try each move of such a game
_LAZY_BREADTH = 20  # lazy moves are never listed, so a million cost about what this many do


class MctsBot(Bot):
    """Searches with Monte Carlo simulations, in states re-dealt to agree with its view."""

    name = "mcts"

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        explore: float = 1.0,
        rollout: int | None = None,
    ) -> None:
        self.iterations = self.seconds = self.rollout = None
        if iterations is not None:
            self.iterations = setting("mcts:iterations", iterations, 1, _MAX_ITERATIONS)
        if seconds is not None:
            self.seconds = setting("mcts:seconds", seconds, 0.001, 3600.0)
        if rollout is not None:
            self.rollout = setting("mcts:rollout", rollout, 1, 1_000_000)
        self.explore = setting("mcts:explore", explore, 0.0, 100.0)
        self.repeatable = seconds is None

    def choose(self, view: View, random: Random) -> Move | None:
        if view.seat is None or not has_choice(view):
            return next(iter(view.legal_moves), None)
        if win := winning_extreme(view):
            return win
        game, moves = view.game, None
        if game.is_race and not view.question:
            moves = worth_playing(game, game.redeal(view, random), view.seat, random, WIN)
            if len(moves) == 1:
                return game.search.notation(view.seat, moves[0]) if moves[0] else None
        facts = survey(game)
        if is_lazy(view):
            facts = facts._replace(breadth=min(facts.breadth, _LAZY_BREADTH))
        halves = suits_halving(view, facts)
        rollout = self.rollout or _default_rollout(facts, to_the_end=halves or bool(view.waiting))
        iterations = self.iterations or (
            _MAX_ITERATIONS if self.seconds else _default_iterations(facts, rollout)
        )
        seconds = self.seconds / facts.choices if self.seconds else inf
        deadline = monotonic() + seconds
        # Enough look-ahead to try every placement of a tile, if the budget can afford that.
        lookahead_steps = int(max(120, min(1500, 24 * iterations, 6000 * seconds)))
        if halves:
            # The playouts with which a tree would first have put sealed choices in order.
            extra = lookahead_steps // _STEPS_PER_PLAYOUT if view.waiting else 0
            best = best_by_halving(view, random, iterations + extra, deadline, rollout)
            return game.search.notation(view.seat, best)

        tree = SearchTree(view, random, moves, self.explore, rollout, lookahead_steps)
        for _ in range(iterations):
            tree.simulate()
            if tree.is_solved or monotonic() > deadline:
                break
        move = tree.best()
        return game.search.notation(view.seat, move) if move else None


def _default_rollout(facts: Survey, to_the_end: bool) -> int:
    """:param to_the_end: as for a bid, whose cost shows only later."""
    if facts.is_noisy and not to_the_end:
        return _SHORT_ROLLOUT
    if facts.tries_moves_out:
        affordable = _EFFORT / (_SLOW_STEPS * _ENOUGH_ITERATIONS * facts.breadth)
        return max(_SHORT_ROLLOUT, int(affordable))
    return _LONG_ROLLOUT


def _default_iterations(facts: Survey, rollout: int) -> int:
    """The simulations for a move when no budget is given: fewer where each has more to list."""
    effort = facts.breadth * min(rollout, facts.length) * (8 if facts.is_noisy else 1)
    effort *= _SLOW_STEPS if facts.tries_moves_out else 1
    return max(30, min(2000, int(_EFFORT / effort)) // facts.choices)
