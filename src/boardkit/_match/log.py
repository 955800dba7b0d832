"""Everything that has happened in a match, and adding to it."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from boardkit import _limits
from boardkit._arguments import as_int
from boardkit._engine.chance import seeded_number, weighted, weights_of
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance
from boardkit._engine.stepper import Accepted
from boardkit._engine.verbs import Verb
from boardkit._errors import IllegalMove, StaleMove
from boardkit._rules.state import AnyState
from boardkit._rules.words import Move
from boardkit._text import quote

# A long match keeps its latest states, and some of the older ones to replay the rest from.
_STATES_KEPT = 1024
_OLD_STATES_APART = 256

_new = tuple.__new__  # half the cost of calling a named tuple's class


class Entry(NamedTuple):
    """One step, or one undo. The entry at index ``n`` leads from revision ``n`` to the next."""

    seat: int | None  # None for chance
    verb: Verb
    value: Any
    move: Move
    draw_count: int  # the draws that stand afterwards, which numbers the next one
    is_undo: bool = False  # then the seat, verb, value and move are those taken back


class Change(NamedTuple):
    """An entry, with the states on either side of it."""

    entry: Entry
    before: AnyState
    after: AnyState


class Log:
    def __init__(self, first: Any, seed: int, is_manual: bool) -> None:
        self.engine = engine_of(first.game)
        self.stepper = self.engine.stepper
        self.seed = seed
        self.is_manual = is_manual
        self.read_weights = weights_of  # replaced, to go on drawing as an older release did
        self.entries: list[Entry] = []
        self.standing: list[int] = []  # the indexes of the steps that have not been undone
        self.states: list[Any] = [first]  # by revision, with None for those that are not kept
        self._thinned = 0  # the revision up to which old states have been forgotten
        self.draw_what_is_due()

    def copy(self) -> Log:
        twin = copy.copy(self)
        twin.entries, twin.standing = self.entries.copy(), self.standing.copy()
        twin.states = self.states.copy()
        return twin

    @property
    def draw_count(self) -> int:
        return self.entries[-1].draw_count if self.entries else 0

    def check_revision(self, at: object) -> None:
        if at is not None and as_int(at) != len(self.entries):
            raise StaleMove(
                "stale",
                f"The game has moved on: that move was for revision {quote(at)}, "
                f"and this is revision {len(self.entries)}.",
            )

    # Adding

    def changes_from(self, step: Accepted) -> list[Change]:
        """What a step and any chance after it would do. Nothing changes until :meth:`commit`."""
        seat, verb, value, move = step
        before, entries = self.states[-1], self.entries
        after = self.stepper.advance(before, seat, verb, value)
        draw_count = (entries[-1].draw_count if entries else 0) + (seat is None)
        entry = _new(Entry, (seat, verb, value, move, draw_count, False))
        changes = [_new(Change, (entry, before, after))]
        if self.stepper.phases[after.phase].chance:
            changes += self._draws(after, draw_count)
        return changes

    def _draws(self, state: AnyState, draw_count: int) -> Iterator[Change]:
        stepper, limit = self.stepper, draw_count + _limits.STEPS
        while not self.is_manual and (chance := stepper.chance_due(state)):
            weights = stepper.weights(state, chance, self.read_weights)
            value = weighted(weights, seeded_number(self.seed, draw_count))
            move = stepper.notation[None].moves[chance][value]
            before, state = state, stepper.advance(state, None, chance, value)
            draw_count += 1
            yield Change(Entry(None, chance, value, move, draw_count), before, state)
            if draw_count > limit:
                raise endless_chance(state)

    def draw_what_is_due(self) -> None:
        self.commit(list(self._draws(self.states[-1], self.draw_count)))

    def commit(self, changes: list[Change]) -> None:
        start = len(self.entries)
        if len(changes) == 1:  # the usual case, and twice as fast
            entries, states, indexes = [changes[0].entry], [changes[0].after], [start]
        else:
            entries, states = [each.entry for each in changes], [each.after for each in changes]
            indexes = list(range(start, start + len(changes)))
        # No call between these, so Ctrl-C can't land half way.
        self.entries += entries
        self.states += states
        self.standing += indexes
        if start > self._thinned + 2 * _STATES_KEPT:
            self._forget_old_states()

    def _forget_old_states(self) -> None:
        end = len(self.entries) - _STATES_KEPT
        for revision in range(self._thinned, end):
            # The state after an undo can't be replayed from the one before it.
            if revision % _OLD_STATES_APART and not self.entries[revision - 1].is_undo:
                self.states[revision] = None
        self._thinned = end

    def undo(self) -> None:
        """Take back the last seat's move and the chance after it."""
        entries, standing = self.entries, self.standing
        place = len(standing) - 1
        while place >= 0 and entries[standing[place]].seat is None:
            place -= 1
        if place < 0:
            raise IllegalMove("not-now", "There is no move to take back.")
        entry = entries[standing[place]]._replace(is_undo=True)
        state = self.state_at(standing[place])
        self.entries += [entry]
        self.states += [state]
        del standing[place:]

    # Reading

    def state_at(self, revision: int) -> Any:
        start = revision
        while self.states[start] is None:
            start -= 1
        state = self.states[start]
        for entry in self.entries[start:revision]:
            state = self.stepper.advance(state, entry.seat, entry.verb, entry.value)
        return state

    def change(self, index: int) -> Change:
        return Change(self.entries[index], self.state_at(index), self.state_at(index + 1))

    def changes(self, since: int) -> Iterator[Change]:
        """Each change after a revision, undos too."""
        after = self.state_at(min(since, len(self.entries)))
        for entry, kept in zip(self.entries[since:], self.states[since + 1 :], strict=True):
            before, after = after, kept
            if after is None:
                after = self.stepper.advance(before, entry.seat, entry.verb, entry.value)
            yield Change(entry, before, after)
