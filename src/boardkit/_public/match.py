"""One game in progress."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic

from boardkit._engine.resigning import Resignation
from boardkit._engine.states import resigned_seats
from boardkit._match.events import Event, Step, event
from boardkit._match.language import translator
from boardkit._match.last_move import last_move
from boardkit._match.log import Log
from boardkit._match.stored_steps import StoredStep, replay_steps, stored_steps
from boardkit._public.view import View, translated_sheet
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import S
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.arguments import as_int, checked_seed
from boardkit._support.errors import IllegalMove, RecordError, SetupError
from boardkit._support.files import as_path, read_bytes, write_text
from boardkit._support.text import printable, quote

if TYPE_CHECKING:
    from boardkit._public.game import Game
    from boardkit._public.load import VariantSource
    from boardkit._public.registry import Registry


class Match(Generic[S]):
    """A game in progress, from :meth:`Game.new_match`.

    It knows every secret, so it belongs with the host: give players :meth:`view` and
    :meth:`events`. It has no clock and no lock, so the host decides whose move came first.
    """

    __slots__ = ("_log",)

    def __init__(self, log: Log) -> None:
        self._log = log

    def __repr__(self) -> str:
        return f"<Match of {self.game.name} at revision {self.revision}>"

    @property
    def game(self) -> Game[S]:
        """The game being played."""
        return self._log.first.game  # type: ignore[no-any-return]

    @property
    def seed(self) -> int:
        """The seed that decides chance. It gives away every draw, so it is for the host only."""
        return self._log.seed

    @property
    def state(self) -> S:
        """The whole state, which never changes. It holds secrets, so it is for the host only."""
        return self._log.state  # type: ignore[no-any-return]

    @property
    def revision(self) -> int:
        """A count that rises with every step and every undo."""
        return len(self._log.entries)

    @property
    def history(self) -> tuple[Step, ...]:
        """Every step that stands, chance too. It holds secrets, so it is for the host only."""
        entries = map(self._log.entries.__getitem__, self._log.standing())
        return tuple([Step(entry.seat, entry.move) for entry in entries])

    @property
    def turn(self) -> int | None:
        """The seat that play waits for, or ``None`` when over or when manual chance is due.

        While a question is open it is the seat that must answer, and ``state.turn`` has the turn.
        While a sealed move is due, it is the first of the seats that have yet to choose.
        """
        log = self._log
        return log.stepper.turn(log.state)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have a legal move now, ascending."""
        return self._log.stepper.to_move(self.state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._log.state.is_over  # type: ignore[no-any-return]

    @property
    def scores(self) -> tuple[float, ...]:
        """Each seat's score, at any time."""
        return self.game.scores(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending. There are none until the game is over."""
        return self.game.winners(self.state)

    @property
    def ended_by(self) -> str | None:
        """The name of the end condition that ended the game, or ``"resignation"``.

        It is ``None`` until the game is over, and if an effect set ``is_over`` itself.
        """
        return self.game.ended_by(self.state)

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, ascending."""
        return resigned_seats(self.state)

    def score_sheet(self, *, lang: str | None = None) -> tuple[ScoreLine, ...]:
        """Every point, with its rule and its reason, seat by seat."""
        return translated_sheet(self.game.score_sheet(self.state), translator(self.game, lang))

    def legal_moves(self, seat: int | None) -> Sequence[Move]:
        """A seat's legal moves, in a stable order. Empty for a seat that can't move.

        It is a tuple, or a lazy sequence when a :class:`Number` or :class:`Several` is on offer.
        """
        log = self._log
        return log.stepper.legal_moves(log.state, seat)

    def chance_outcomes(self) -> tuple[tuple[Move, int], ...]:
        """The (move, weight) pairs to choose from, when manual chance is due."""
        return self._log.stepper.chance_outcomes(self.state)

    def why_not(self, seat: int | None, move: str, at: int | None = None) -> IllegalMove | None:
        """The error that :meth:`play` would raise, or ``None``."""
        try:
            self._log.check_revision(at, seat)
            self._log.stepper.accept(self.state, seat, move)
        except IllegalMove as refusal:
            return refusal.with_traceback(None)
        return None

    def play(self, seat: int | None, move: str, at: int | None = None) -> list[Event]:
        """Play a move, and any chance after it. A refused move raises and changes nothing.

        :param move: a move or its notation, in any letter case and spacing.
        :param at: raise :class:`StaleMove` unless the match is still at this revision. Other
            seats' sealed choices don't count, so a sealed move is never stale for coming second.
        :return: the events, as that seat may know them.
        """
        log = self._log
        if at is not None:
            log.check_revision(at, seat)
        if move.__class__ is Resignation:  # from a history that is being played again
            return self.resign(seat)
        return log.play(log.stepper.accept(log.state, seat, move), event)

    def resign(self, seat: int | None) -> list[Event]:
        """Give up, on anyone's turn. That seat can no longer win.

        The game ends if at most one side is left. Otherwise it goes on, and somebody must still
        play that seat's turns, as a :class:`~boardkit.hosting.Host` does.

        :return: the event.
        """
        return self._log.resign(seat, event)

    def play_chance(self, move: str) -> list[Event]:
        """Play one of :meth:`chance_outcomes`. Gives the events as a spectator may know them."""
        return self._log.play(self._log.stepper.accept_chance(self.state, move), event)

    def undo(self) -> None:
        """Take back the last seat's move and the chance after it. The same draws will come again.

        This doesn't ask whether it is fair: see :meth:`can_undo`.
        """
        self._log.undo()

    def can_undo(self, seat: int | None) -> bool:
        """Whether undo is fair to ask for: the last move is this seat's, and revealed nothing."""
        log = self._log
        last = next(log.standing_backwards(), None)
        if last is None:
            return False
        entry = log.entry(last)
        if entry.seat is None or entry.seat != log.stepper.seat(seat):
            return False
        return not (entry.is_resignation or log.reveals(entry))

    def view(self, seat: int | None, *, lang: str | None = None) -> View[S]:
        """The position as one seat, or a spectator (``None``), may know it.

        :param lang: one of :attr:`Game.languages`, for its texts. By default, English.
        """
        viewer = self._log.engine.seat_or_spectator(seat)
        view = View(self.game, self.state, viewer, self.revision, lang)
        view.last_move = last_move(self._log, self.revision, viewer)
        return view

    def events(self, seat: int | None, since: int = 0, *, lang: str | None = None) -> list[Event]:
        """What happened after a revision, undos too, as one seat or a spectator may know it."""
        engine = self._log.engine
        listener, start = engine.seat_or_spectator(seat), as_int(since)
        if start is None or start < 0:
            raise SetupError(f"since must be a revision, 0 or more, not {quote(since)}.")
        if lang is not None:
            lang = translator(self.game, lang).lang
        entries = enumerate(self._log.since(start), start + 1)
        return [event(engine, entry, revision, listener, lang) for revision, entry in entries]

    def copy(self) -> Match[S]:
        """An independent match with the same past and the same future."""
        return Match(self._log.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Match[S]:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        log = self._log
        return _replayed, (log.first, log.seed, log.is_manual, log.old_steps, stored_steps(log))

    def to_json(self) -> str:
        """The match's record, which :meth:`from_json` opens. It holds the seed and every secret."""
        from boardkit._match import record  # and JSON with it, which most starts don't need

        return record.write(self._log)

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
        rescore: bool = False,
    ) -> Match:
        """Open a record by replaying and checking it. Nothing that it names is imported or read.

        :param variants: any unpackaged Python variants that the match was played with.
        :param rescore: open it even if the rules now give other scores or winners than it holds.
        """
        from boardkit._match import record
        from boardkit._public.load import game_of_record

        parsed = record.parse(text)
        game = game_of_record(parsed, registry, variants)
        return Match(record.replay(parsed, game.first_state, rescore=rescore))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        registry: Registry | None = None,
        variants: Iterable[VariantSource] = (),
        rescore: bool = False,
    ) -> Match:
        """Open a record file, as :meth:`from_json` does."""
        file = as_path(path, RecordError)
        try:
            data = read_bytes(file, limits.RECORD_BYTES, RecordError)
            return cls.from_json(data, registry=registry, variants=variants, rescore=rescore)
        except RecordError as error:
            raise RecordError(f"In {printable(str(file))}: {error}") from None

    def to_svg(
        self,
        seat: int | None = None,
        *,
        lang: str | None = None,
        names: Sequence[str] | None = None,
    ) -> str:
        """The table as an SVG picture, as a spectator or one seat sees it."""
        return self.view(seat, lang=lang).to_svg(names)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def match_from(first: Any, seed: object, chance: object) -> Match:
    if chance not in ("auto", "manual"):
        raise SetupError(f'chance must be "auto" or "manual", not {quote(chance)}.')
    return Match(Log(first, checked_seed(seed), is_manual=chance == "manual"))


def log_of(match: Match) -> Log:
    return match._log  # noqa: SLF001 - the one way in, for the layers above


def _replayed(
    first: Any, seed: int, is_manual: bool, old_steps: int | None, steps: list[StoredStep]
) -> Match:
    log = Log(first, seed, is_manual=True)
    log.old_steps = old_steps
    replay_steps(log, steps)
    log.is_manual = is_manual
    return Match(log)
