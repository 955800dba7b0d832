"""Runs a match for the people and bots at one terminal. It draws nothing and has no clock."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from boardkit import IllegalMove, Match, Move, _limits
from boardkit._engine.lazy_moves import has_several
from boardkit._hosting.bot_turns import Decision, quickest, stuck
from boardkit._hosting.pacing import Pacing
from boardkit._hosting.undo import rewind_to_choice
from boardkit._match.match import log_of
from boardkit._terminal.saving import Saver
from boardkit._terminal.seats import TerminalSeat


class TerminalHost:
    """In every method, the seat ``None`` is chance, which a person types in when it is manual."""

    def __init__(
        self, match: Match, seats: Sequence[TerminalSeat], saver: Saver, max_moves: int | None
    ) -> None:
        self.match = match
        self.game = match.game
        self.seats = seats
        self.saver = saver
        self.names = [seat.name for seat in seats]
        self.people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self.sole_person = self.people[0] if len(self.people) == 1 else None
        self.viewer = self.sole_person  # whose view the terminal shows
        self.max_moves = max_moves
        self.is_manual = log_of(match).is_manual
        self._bots = [seat.bot for seat in seats]
        self._moves = 0

    @property
    def is_done(self) -> bool:
        return self.match.is_over or self._moves == self.max_moves

    def options(self, seat: int | None) -> Sequence[Move]:
        return _options(self.match, seat)

    @property
    def must_ask(self) -> bool:
        """Whether the next step is a person's real choice."""
        turn = self.match.turn
        return not self.is_done and turn in (None, *self.people) and has_several(self.options(turn))

    @property
    def must_hand_over(self) -> bool:
        """Whether the terminal has to change hands before the next person's secrets are shown."""
        is_another = self.match.turn not in (None, self.viewer)
        return self.game.search.has_secrets and is_another and self.must_ask

    def next_step(self, match: Match) -> tuple[int | None, Move]:
        """A bot's move or a forced one, when nobody must be asked and nobody need wait."""
        if decision := quickest(match, self._bots, _bots_random(match)):
            return decision.seat, decision.move
        if moves := _options(match, match.turn):
            return match.turn, next(iter(moves))
        raise stuck(match.state)

    def next_paced_move(self, match: Match, pacing: Pacing) -> Decision | None:
        return pacing.next_move(match, self._bots, _bots_random(match))

    def play(self, seat: int | None, move: str, at: int | None = None) -> None:
        if seat is None:
            self.match.play_chance(move)
            return
        self.match.play(seat, move, at)
        self._moves += 1

    def limit_moves_for_bots(self) -> None:
        """Set a move limit: with no person left, nobody would stop a game that never ends."""
        if self.max_moves is None:
            self.max_moves = self._moves + _limits.MAX_MOVES

    def why_not(self, seat: int | None, move: str) -> IllegalMove | None:
        if seat is not None:
            return self.match.why_not(seat, move)
        try:
            self.game.apply(self.match.state, None, move)
        except IllegalMove as refusal:
            return refusal
        return None

    def undo(self) -> str:
        """Go back to just before a person's last real choice, and say what was taken back."""
        self.match, move, repeats_draws = rewind_to_choice(self.match, self.people)
        is_private = self.game.search.has_secrets and self.match.turn != self.viewer
        warning = " The same draws will come again." if repeats_draws else ""
        return f"Took back {move.verb if is_private else move}.{warning}"


def _bots_random(match: Match) -> Random:
    # Seeded by the revision, so that bots choose the same after an undo or a resume.
    return Random(f"bots:{match.seed}:{match.revision}")


def _options(match: Match, seat: int | None) -> Sequence[Move]:
    if seat is None:
        return tuple(move for move, _ in match.chance_outcomes())
    return match.legal_moves(seat)
