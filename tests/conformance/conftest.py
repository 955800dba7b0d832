"""The state machine that both games share. It uses the public API alone, and not the kit."""

import copy
import pickle
import random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from boardkit import IllegalMove, Match, StaleMove
from boardkit.bots import make_bot

NUMBERS = st.integers(0, 2**16)


def going(machine):
    return not machine.match.is_over


class MatchMachine(RuleBasedStateMachine):
    """A match that is played, undone, copied and reloaded, beside one that is only played.

    A subclass starts it with ``begin``, and states its game's rules in ``count`` and ``judge``.
    """

    registry = None
    endings = 0

    def count(self, state):
        """Assert that nothing was created or lost."""
        raise NotImplementedError

    def judge(self, before, seat, move, after):
        """Assert that the turn went where the rules send it."""
        raise NotImplementedError

    def begin(self, game, seed):
        self.generator = random.getstate()
        self.game, self.seats = game, range(game.players)
        self.match, self.plain = game.new_match(seed), game.new_match(seed)
        self.heard = []  # by a spectator who catches up now and then
        self.count(self.match.state)

    def pick(self, luck):
        pairs = [(s, move) for s in self.match.to_move for move in self.match.legal_moves(s)]
        verb = luck.choice(sorted({move.verb for _, move in pairs}))
        return luck.choice([pair for pair in pairs if pair[1].verb == verb])

    def play(self, seat, move):
        before, listed = self.match.state, self.match.legal_moves(seat)
        kept = list(listed)
        events = self.match.play(seat, move)
        self.plain.play(seat, move)
        assert list(listed) == kept
        assert self.match.state == self.plain.state
        assert self.match.is_over or self.match.legal_moves(self.match.turn)
        assert {*self.match.state.order.seats} <= {*before.order.seats}
        self.count(self.match.state)
        self.judge(before, seat, move, self.match.state)
        return events

    def views(self, match):
        return [{**match.view(s).to_dict(), "revision": 0} for s in (match.turn, None)]

    @precondition(going)
    @rule(number=NUMBERS, moves=st.sampled_from([1, 3, 10, 30]))
    def play_on(self, number, moves):
        luck = random.Random(number)
        for _ in range(moves):
            if going(self):
                self.play(*self.pick(luck))

    @rule(number=NUMBERS)
    def listed_moves_are_exactly_the_accepted_ones(self, number):
        luck, match, record = random.Random(number), self.match, self.match.to_json()
        for seat in self.seats:
            legal, every = {*match.legal_moves(seat)}, self.game.all_moves(seat)
            verbs = {move.verb for move in legal}
            near = [move for move in every if move.verb in verbs] if verbs else []
            assert legal <= {*near}
            tried = luck.sample(near, min(len(near), 300)) + luck.choices(every, k=10)
            for move in [*sorted(legal), *tried]:
                assert (match.why_not(seat, move) is None) == (move in legal), move
            for move in [move for move in tried if move not in legal][-10:]:
                with pytest.raises(IllegalMove):
                    match.play(seat, move)
        assert match.to_json() == record

    @precondition(going)
    @rule(number=NUMBERS)
    def play_and_undo(self, number):
        match = self.match
        seat, move = self.pick(random.Random(number))
        record, views = match.to_json(), self.views(match)
        events = match.play(seat, move)
        revealed = move.verb == "flip" or any(event.kind == "chance" for event in events)
        assert [s for s in self.seats if match.can_undo(s)] == ([] if revealed else [seat])
        match.undo()
        assert (match.to_json(), self.views(match)) == (record, views)
        self.play(seat, move)  # the plain match never saw the first try, so no draw is re-rolled

    @precondition(going)
    @rule(number=NUMBERS)
    def two_moves_at_once(self, number):
        luck, revision = random.Random(number), self.match.revision
        first, second = self.pick(luck), self.pick(luck)
        assert self.match.why_not(*first, at=revision) is None
        self.play(*first)
        with pytest.raises(StaleMove):
            self.match.play(*second, at=revision)

    @rule(how=st.sampled_from(["record", "pickle", "deepcopy"]))
    def carry_on_with_a_reloaded_match(self, how):
        old = self.match
        if how == "record":
            self.match = Match.from_json(old.to_json(), registry=self.registry)
            self.heard = []  # a record has no undos, so its revisions start afresh
        else:
            self.match = pickle.loads(pickle.dumps(old)) if how == "pickle" else copy.deepcopy(old)
        assert (self.match.to_json(), self.views(self.match)) == (old.to_json(), self.views(old))
        if not old.is_over:
            old.play(old.turn, old.legal_moves(old.turn)[0])

    @rule()
    def catch_up(self):
        self.heard += self.match.events(None, since=len(self.heard))
        assert self.heard == self.match.events(None)
        assert len(self.heard) == self.match.view(None).revision

    @precondition(going)
    @rule(number=NUMBERS)
    def search_sees_no_secret(self, number):
        game, state, seat = self.game, self.match.state, self.match.turn
        view = game.view(state, seat)
        twin = game.redeal(view, random.Random(number))
        self.count(twin)
        self.count(game.playout(number, 20, twin).state)
        other = game.view(twin, seat)
        assert (other.state, other.to_dict()) == (view.state, view.to_dict())
        bot = make_bot("random", self.registry)
        assert bot.choose(view, random.Random(number)) == bot.choose(other, random.Random(number))

    @invariant()
    def nothing_else_has_touched_the_match(self):
        assert (self.match.state, self.match.history) == (self.plain.state, self.plain.history)
        assert random.getstate() == self.generator

    def teardown(self):
        """Play to the end, which few runs reach by their own steps."""
        if hasattr(self, "heard"):
            luck = random.Random(self.match.revision)
            for _ in range(2_000):
                if going(self):
                    self.play(*self.pick(luck))
            type(self).endings += self.match.is_over
            assert Match.from_json(self.match.to_json(), registry=self.registry).state == (
                self.plain.state
            )


@pytest.fixture
def run_table(registry):
    """Runs the shared machine with a game's own rules mixed in."""

    def run(rules, players, examples):
        machine = type(
            rules.__name__, (rules, MatchMachine), {"registry": registry, "players": players}
        )
        chosen = settings(
            max_examples=examples, stateful_step_count=20, suppress_health_check=list(HealthCheck)
        )
        run_state_machine_as_test(machine, settings=chosen)
        assert machine.endings

    return run
