"""One game in progress."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardkit import _limits
from boardkit._engine.playout import endless_chance
from boardkit._engine.verbs import Verb
from boardkit._errors import IllegalMove, RecordError, SetupError, StaleMove
from boardkit._files import as_path, read_bytes, write_text
from boardkit._match import record
from boardkit._match.events import Entry, Event, Step, event
from boardkit._match.view import View
from boardkit._rules.options import whole
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit._text import printable, quote

if TYPE_CHECKING:
    from boardkit._match.game import Game
    from boardkit._plugins.loading import VariantSource
    from boardkit._plugins.registry import Registry


class Match:
    """A game in progress, from :meth:`Game.new_match`.

    It knows every secret, so it belongs with the host: give players :meth:`view` and
    :meth:`events`. It has no clock and no lock, so the host decides whose move came first.
    """

    __slots__ = ("_first", "_log", "_manual", "_referee", "_seed", "_state", "_trail")

    def __init__(self, first: State, seed: int, manual: bool) -> None:
        self._first = self._state = first
        self._referee = first.game._referee
        self._seed = seed
        self._manual = manual
        self._trail: list[Entry] = []  # the steps that stand
        self._log: list[Entry] = []  # all that happened, undos too: one entry a revision
        self._commit(self._and_chance([], first, 0))

    def __repr__(self) -> str:
        return f"<Match of {self.game.name} at revision {self.revision}>"

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._first.game

    @property
    def seed(self) -> int:
        """The seed that decides chance. It gives away every draw, so it is for the host only."""
        return self._seed

    @property
    def state(self) -> Any:
        """The whole state, which never changes. It holds secrets, so it is for the host only."""
        return self._state

    @property
    def revision(self) -> int:
        """A count that rises with every step and every undo."""
        return len(self._log)

    @property
    def history(self) -> tuple[Step, ...]:
        """Every step that stands, chance too. It holds secrets, so it is for the host only."""
        return tuple([Step(entry[0], entry[1]) for entry in self._trail])

    @property
    def turn(self) -> int | None:
        """The seat whose turn it is, or ``None`` when over or when manual chance is due."""
        return self._referee.turn(self._state)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have a legal move now, ascending."""
        return self._referee.to_move(self._state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._state.is_over

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score, at any time."""
        return self.game.scores(self._state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending. There are none until the game is over."""
        return self.game.winners(self._state)

    def score_sheet(self) -> tuple[ScoreLine, ...]:
        """Every point, with its rule and its reason, seat by seat."""
        return self.game.score_sheet(self._state)

    def legal_moves(self, seat: int | None) -> tuple[Move, ...]:
        """A seat's legal moves, in a stable order. Empty for a seat that can't move."""
        return self._referee.legal_moves(self._state, seat)

    def chance_outcomes(self) -> tuple[tuple[Move, int], ...]:
        """The (move, weight) pairs to choose from, when manual chance is due."""
        return self._referee.chance_outcomes(self._state)

    def why_not(self, seat: int | None, move: str, at: int | None = None) -> IllegalMove | None:
        """The error that :meth:`play` would raise, or ``None``."""
        try:
            self._check_revision(at)
            self._referee.accept(self._state, seat, move)
        except IllegalMove as refusal:
            return refusal.with_traceback(None)
        return None

    def play(self, seat: int | None, move: str, at: int | None = None) -> list[Event]:
        """Play a move, and any chance after it. A refused move raises and changes nothing.

        :param move: a move or its notation, in any letter case and spacing.
        :param at: raise :class:`StaleMove` unless the match is still at this revision.
        :return: the events, as that seat may know them.
        """
        if at is not None:
            self._check_revision(at)
        return self._step(*self._referee.accept(self._state, seat, move))

    def play_chance(self, move: str) -> list[Event]:
        """Play one of :meth:`chance_outcomes`. Gives the events as a spectator may know them."""
        return self._step(*self._referee.accept_chance(self._state, move))

    def _check_revision(self, at: int | None) -> None:
        if at is not None and whole(at) != len(self._log):
            raise StaleMove(
                "stale",
                f"The game has moved on: that move was for revision {quote(at)}, "
                f"and this is revision {len(self._log)}.",
            )

    def _step(self, seat: int | None, verb: Verb, value: Any, move: Move) -> list[Event]:
        referee, before, trail, log = self._referee, self._state, self._trail, self._log
        after = referee.advance(before, seat, verb, value)
        draws = (trail[-1][6] if trail else 0) + (seat is None)
        entries: list[Entry] = [(seat, move, verb, value, before, after, draws)]
        if referee.phases[after.phase].chance:
            self._and_chance(entries, after, draws)
        events = []
        revision = len(log)
        for entry in entries:
            revision += 1
            events.append(event(entry, revision, seat))
        self._commit(entries)  # last, so that a rule that fails leaves the match as it was
        return events

    def _and_chance(self, entries: list[Entry], state: State, draws: int) -> list[Entry]:
        referee = self._referee
        while not self._manual and (chance := referee.chance_due(state)):
            value, move = referee.draw(state, chance, self._seed, draws)
            before, state = state, referee.advance(state, None, chance, value)
            draws += 1
            entries.append((None, move, chance, value, before, state, draws))
            if len(entries) > _limits.STEPS:
                raise endless_chance(state)
        return entries

    def _commit(self, entries: list[Entry]) -> None:
        if entries:
            # No call between these, so Ctrl-C can't land half way.
            self._trail += entries
            self._log += entries
            self._state = entries[-1][5]

    def undo(self) -> None:
        """Take back the last seat's move and the chance after it. The same draws will come again.

        This doesn't ask whether it is fair: see :meth:`can_undo`.
        """
        trail = self._trail
        index = next((i for i in reversed(range(len(trail))) if trail[i][0] is not None), None)
        if index is None:
            raise IllegalMove("not-now", "There is no move to take back.")
        undone = trail[index]
        self._log += [(undone[0], undone[1], None, undone, self._state, undone[4], 0)]
        self._state = undone[4]
        del trail[index:]

    def can_undo(self, seat: int | None) -> bool:
        """Whether undo is fair to ask for: the last move is this seat's, and revealed nothing."""
        if not self._trail:
            return False
        mover, _, verb, _, before, after, _ = self._trail[-1]
        if mover is None or mover != self._referee.seat(seat):
            return False
        if verb.rule.reveals is not None:
            return not verb.rule.reveals
        if after.is_over and self.game._secrets:  # the result may rest on hidden things
            return False
        return all(
            secret.function(before, listener) == secret.function(after, listener)
            for secret in self.game._secrets
            for listener in range(self.game.players)
        )

    def view(self, seat: int | None) -> View:
        """The position as one seat, or a spectator (``None``), may know it."""
        game = self.game
        return View(game, self._state, game._listener(seat), len(self._log))

    def events(self, seat: int | None, since: int = 0) -> list[Event]:
        """What happened after a revision, undos too, as one seat or a spectator may know it."""
        listener, start = self.game._listener(seat), whole(since)
        if start is None or start < 0:
            raise SetupError(f"since must be a revision, 0 or more, not {quote(since)}.")
        entries = enumerate(self._log[start:], start + 1)
        return [event(entry, revision, listener) for revision, entry in entries]

    def copy(self) -> Match:
        """An independent match with the same past and the same future."""
        twin = object.__new__(Match)
        for name in Match.__slots__:
            setattr(twin, name, getattr(self, name))
        twin._trail = self._trail.copy()
        twin._log = self._log.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        log = [(entry[0], str(entry[1])) if entry[2] else None for entry in self._log]
        return _replayed, (self._first, self._seed, self._manual, log)

    def to_json(self) -> str:
        """The match's record, which :meth:`from_json` opens. It holds the seed and every secret."""
        return record.write(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file, atomically."""
        write_text(as_path(path, RecordError), self.to_json(), RecordError)

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        registry: Registry | None = None,
        variants: Iterable[VariantSource] = (),
    ) -> Match:
        """Open a record by replaying and checking it. Nothing that it names is imported or read.

        :param variants: any unpackaged Python variants that the match was played with.
        """
        from boardkit._plugins.loading import game_of_record

        parsed = record.parse(text)
        return record.replay(parsed, game_of_record(parsed, registry, variants))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        registry: Registry | None = None,
        variants: Iterable[VariantSource] = (),
    ) -> Match:
        """Open a record file, as :meth:`from_json` does."""
        file = as_path(path, RecordError)
        try:
            data = read_bytes(file, _limits.RECORD_BYTES, RecordError)
            return cls.from_json(data, registry=registry, variants=variants)
        except RecordError as error:
            raise RecordError(f"In {printable(str(file))}: {error}") from None

    def to_svg(self, seat: int | None = None) -> str:
        """The table as an SVG picture, as a spectator or one seat sees it."""
        return self.view(seat).to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _replayed(
    first: State, seed: int, manual: bool, log: list[tuple[int | None, str] | None]
) -> Match:
    match = Match(first, seed, manual=True)
    for step in log:
        if step is None:
            match.undo()
        elif step[0] is None:
            match.play_chance(step[1])
        else:
            match.play(*step)
    match._manual = manual
    return match
