"""Everything that has happened in a match, and adding to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Any, NamedTuple, Protocol, TypeVar
from weakref import WeakKeyDictionary

from boardkit._components.cards import Bag
from boardkit._engine.asking import sealed_choices
from boardkit._engine.chance import seeded_number, weighted
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance
from boardkit._engine.resigning import Resign, accept_resignation
from boardkit._engine.stepper import Accepted, Stepper
from boardkit._engine.verbs import Chance, Verb
from boardkit._rules.mutable import check_immutable
from boardkit._rules.state import AnyState
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, StaleMove
from boardkit._support.message import Message
from boardkit._support.old_games import replaying
from boardkit._support.text import quote

# The outcome that a seed gives a match's next draw.

_sorts_well: WeakKeyDictionary[Chance, bool] = WeakKeyDictionary()


def seeded_outcome(stepper: Stepper, seed: int, state: Any, chance: Chance, draw_count: int) -> Any:
    """The seed's next outcome. If equal outcomes are adjacent, index without summing weights."""
    number = seeded_number(seed, draw_count)
    try:
        outcomes = chance.outcomes(state)
        kind = type(outcomes)
        if kind is Bag:
            is_grouped = _sorts_well.get(chance)
            if is_grouped is None:
                is_grouped = _check_sorting(chance)
        else:
            is_grouped = kind is range or (kind is tuple and len(set(outcomes)) == len(outcomes))
        if is_grouped:
            return outcomes[number % len(outcomes)]
    except Exception:
        pass  # the slow way, below, words the error
    return weighted(stepper.weights(state, chance), number)


def _check_sorting(chance: Chance) -> bool:
    """Whether a bag brings alike outcomes together. It may not, if unlike ones sort as equal."""
    _sorts_well[chance] = False
    with suppress(Exception):
        _sorts_well[chance] = all(a < b for a, b in pairwise(sorted(chance.every_value(None))))
    return _sorts_well[chance]


# The log

T = TypeVar("T")

# A long match keeps its latest states, and some of the older ones to replay the rest from.
_STATES_KEPT = 1024
_OLD_STATES_APART = 256

_new = tuple.__new__  # half the cost of calling a named tuple's class


class _Logged(Protocol):
    """An entry, or the event that tells of one."""

    @property
    def seat(self) -> int | None: ...
    @property
    def move(self) -> Move: ...


Logged = TypeVar("Logged", bound=_Logged)


class Entry(NamedTuple):
    """One step, or one undo. The entry at index ``n`` leads from revision ``n`` to the next."""

    seat: int | None  # None for chance
    verb: Verb
    value: Any
    move: Move
    before: Any  # the states on either side
    after: Any
    draw_count: int = 0  # the draws that stand afterwards, which numbers the next one
    undoes: int | None = None  # an undo repeats the move that it takes back, and gives its index
    leads_to: int = -1  # of an undo, the index of the last step that stands after it

    @property
    def is_undo(self) -> bool:
        return self.undoes is not None

    @property
    def is_resignation(self) -> bool:
        """Whether a seat resigns, or that is taken back."""
        return isinstance(self.verb, Resign)


def is_pending_choice(entry: Entry) -> bool:
    """Whether it is a sealed move that left others still to choose, or the undo of one."""
    return entry.verb.rule.sealed and bool(
        sealed_choices(entry.before if entry.is_undo else entry.after)
    )


def keeps_other_moves_valid(entry: Entry) -> bool:
    """Whether other seats face the same choice after it as before, so their moves aren't stale."""
    return is_pending_choice(entry) or (entry.is_resignation and not entry.after.is_over)


def without_remade(steps: Iterable[Logged], is_undo: Callable[[Logged], bool]) -> list[Logged]:
    """Leave out the steps that were undone and made again, only to take back an earlier one."""
    kept: list[Logged] = []
    for step in steps:
        if not is_undo(step) and len(kept) > 1 and is_undo(kept[-1]) and is_undo(kept[-2]):
            undone = kept[-2]
            if undone.move == step.move and undone.seat == step.seat != kept[-1].seat:
                del kept[-2]
                continue
        kept.append(step)
    return kept


class Log:
    entries: list[Entry]
    """Old ones may have lost their states. :meth:`since` and :meth:`entry` bring those back."""
    has_shared_luck = False
    """Whether a study made its manual draws, so that other rules would have the same luck."""
    old_steps: int | None
    """How many of the first entries a release up to 1.1 made, if one began the match."""

    def __init__(self, first: Any, seed: int, is_manual: bool) -> None:
        self.engine = engine_of(first.game)
        self.stepper = self.engine.stepper
        self._check_new_values = self.engine.check_new_values
        self.first = self.state = first
        self.seed = seed
        self.is_manual = is_manual
        self.old_steps = 0 if self.engine.recipe.is_old else None
        self.entries = []
        self.known_to_repeat = 0  # the first entries, in which no rule drew luck of its own
        self._undone_count = 0  # the entries that are undos, or were undone
        self._forget_at = 2 * _STATES_KEPT
        self._asked: dict[int | None, tuple[int, int]] = {}  # a revision, and asked_at then
        self.draw_what_is_due()

    def copy(self) -> Log:
        twin = object.__new__(Log)
        vars(twin).update(vars(self), entries=self.entries.copy(), _asked=self._asked.copy())
        return twin

    @property
    def draw_count(self) -> int:
        return self.entries[-1].draw_count if self.entries else 0

    @property
    def standing_count(self) -> int:
        return len(self.entries) - self._undone_count

    @property
    def is_replaying_old(self) -> bool:
        """Whether the next entry is one that an old release made."""
        return len(self.entries) < (self.old_steps or 0)

    def check_revision(self, at: object, seat: object = None) -> None:
        """Refuse what was meant for another revision. Give the seat if it is a move."""
        revision = as_int(at)
        if (
            at is not None
            and revision != len(self.entries)
            and not self._only_others_chose(revision, seat)
        ):
            raise StaleMove(
                "stale",
                Message(
                    "The game has moved on: that move was for revision {at}, "
                    "and this is revision {revision}.",
                    at=quote(at),
                    revision=len(self.entries),
                ),
            )

    def _only_others_chose(self, since: int | None, seat: object) -> bool:
        """Whether all that happened since is other seats' sealed choices and resignations."""
        if seat is None or since is None or not 0 <= since < len(self.entries):
            return False
        return all(
            keeps_other_moves_valid(each) and each.seat != seat for each in self.round(since)
        )

    # Adding

    def play(self, step: Accepted, tell: Callable[..., T] | None = None) -> list[T]:
        """Add a step and any chance after it. If a rule fails, the log stays as it was.

        :param tell: makes what is given back for each new entry, as ``events.event`` does.
        """
        seat, verb, value, move = step
        stepper, before, entries = self.stepper, self.state, self.entries
        after = stepper.advance(before, seat, verb, value)
        self._check_new_values(after, before)
        if self.old_steps == len(entries):  # an old game's own steps were not checked
            check_immutable(self.engine.checked_fields, after)
        draw_count = (entries[-1].draw_count if entries else 0) + (seat is None)
        entry = _new(Entry, (seat, verb, value, move, before, after, draw_count, None, -1))
        new, revision = [entry], len(entries) + 1
        told = [tell(self.engine, entry, revision, seat)] if tell else []
        if stepper.phases[after.phase].chance:  # quicker than chance_due, which _draws asks
            for entry in self._draws(after, draw_count):
                new.append(entry)
                revision += 1
                told += [tell(self.engine, entry, revision, seat)] if tell else []
        # As in _commit, which is not called because this runs for every move.
        entries += new
        self.state = entry.after
        if revision >= self._forget_at:
            self._forget_old_states()
        return told

    def resign(self, seat: object, tell: Callable[..., T] | None = None) -> list[T]:
        step = accept_resignation(self.state, self.stepper.seat(seat), self.is_replaying_old)
        return self.play(step, tell)

    def _draws(self, state: AnyState, draw_count: int) -> Iterator[Entry]:
        stepper, limit = self.stepper, draw_count + limits.STEPS
        while not self.is_manual and (chance := stepper.chance_due(state)):
            value = seeded_outcome(stepper, self.seed, state, chance, draw_count)
            move = stepper.notation[None].moves[chance][value]
            before, state = state, stepper.advance(state, None, chance, value)
            self._check_new_values(state, before)
            draw_count += 1
            yield _new(Entry, (None, chance, value, move, before, state, draw_count, None, -1))
            if draw_count > limit:
                raise endless_chance(state)

    def draw_what_is_due(self) -> None:
        if self.stepper.chance_due(self.state) and not self.is_manual:
            self._commit(list(self._draws(self.state, self.draw_count)))

    def _commit(self, entries: list[Entry]) -> None:
        # No call between these two, so Ctrl-C can't land half way.
        self.entries += entries
        self.state = entries[-1].after
        if len(self.entries) >= self._forget_at:
            self._forget_old_states()

    def _forget_old_states(self) -> None:
        end = len(self.entries) - _STATES_KEPT
        for index in range(self._forget_at - 2 * _STATES_KEPT, end):
            entry = self.entries[index]
            if index % _OLD_STATES_APART and not entry.is_undo:  # an undo can't be replayed
                self.entries[index] = entry._replace(before=None, after=None)
        self._forget_at = end + 2 * _STATES_KEPT

    def undo(self) -> None:
        """Take back the last seat's move and the chance after it."""
        moves = (n for n in self.standing_backwards() if self.entries[n].seat is not None)
        index = next(moves, None)
        if index is None:
            raise IllegalMove("not-now", Message("There is no move to take back."))
        self._undo_from(index)

    def undo_draw(self) -> None:
        """Take back the last step, which must be a draw that was typed in."""
        index = next(self.standing_backwards(), None)
        if index is None or self.entries[index].seat is not None:
            raise IllegalMove("not-now", Message("There is no draw to take back."))
        self._undo_from(index)

    def _undo_from(self, index: int) -> None:
        undone = self.entry(index)
        undone_count = sum(1 for _ in takewhile(lambda n: n >= index, self.standing_backwards()))
        draw_count = undone.draw_count - (undone.seat is None)
        undo = undone._replace(before=self.state, after=undone.before, undoes=index)
        self._commit([undo._replace(draw_count=draw_count, leads_to=self._standing_at(index - 1))])
        self._undone_count += undone_count + 1

    # Reading

    def reveals(self, entry: Entry) -> bool:
        """Whether a seat's step showed anyone something that was hidden."""
        rule = entry.verb.rule
        if rule.sealed:
            return not is_pending_choice(entry)
        if rule.reveals is not None:
            return rule.reveals
        if entry.after.is_over and self.engine.has_secrets:  # the result may rest on hidden things
            return True
        return self.engine.visibility.changes_a_secret(entry.before, entry.after)

    def standing_backwards(self, revision: int | None = None) -> Iterator[int]:
        """The indexes of the steps that had not been undone, now or at a revision, latest first."""
        index = len(self.entries) if revision is None else revision
        while (index := self._standing_at(index - 1)) >= 0:
            yield index

    def _standing_at(self, index: int) -> int:
        """The last step that stood once this entry had been made, or -1."""
        if index >= 0 and (entry := self.entries[index]).undoes is not None:
            return entry.leads_to
        return index

    def standing(self) -> list[int]:
        if not self._undone_count:
            return list(range(len(self.entries)))
        return list(self.standing_backwards())[::-1]

    def round(self, revision: int) -> list[Entry]:
        """The entries after a revision, up to the first that gives other seats a new choice.

        Those that were undone and made again, only to take back an earlier one, are left out.
        """
        entries = []
        for entry in self.since(revision):
            entries.append(entry)
            if not keeps_other_moves_valid(entry):
                break
        return without_remade(entries, lambda entry: entry.is_undo)

    def asked_at(self, seat: int | None) -> int:
        """The revision since which nothing has happened but others' sealed choices or resignations.

        While it stays the same, so do the seat's moves, and a half-made one is still good.
        """
        known_at, answer = self._asked.get(seat, (0, 0))
        for revision in range(len(self.entries), known_at, -1):
            last = self.entry(revision - 1)
            if last.seat == seat or not keeps_other_moves_valid(last):
                answer = revision
                break
        self._asked[seat] = len(self.entries), answer
        return answer

    def entry(self, index: int) -> Entry:
        return next(self.since(index))

    def since(self, revision: int) -> Iterator[Entry]:
        """Each entry after a revision, with its states."""
        entries, start = self.entries, revision
        while start < len(entries) and entries[start].after is None:
            start -= 1
        state = self.first
        for index in range(start, len(entries)):
            entry = entries[index]
            if entry.after is None:
                with replaying(index < (self.old_steps or 0)):
                    after = self.stepper.advance(state, entry.seat, entry.verb, entry.value)
                entry = entry._replace(before=state, after=after)
            state = entry.after
            if index >= revision:
                yield entry
