"""Runs a match for the people and bots at one terminal. It draws nothing and has no clock."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from boardkit import IllegalMove, Match, Move, _limits
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck
from boardkit._match.match import log_of
from boardkit._terminal.saving import Saver
from boardkit._terminal.seats import Seat
from boardkit.bots import Decision
from boardkit.bots._host import quickest


class Host:
    """Throughout, the seat ``None`` is chance, which a person types in when it is manual."""

    def __init__(
        self, match: Match, seats: Sequence[Seat], saver: Saver, max_moves: int | None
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
        self._moves = 0

    @property
    def is_done(self) -> bool:
        return self.match.is_over or self._moves == self.max_moves

    def options(self, seat: int | None) -> tuple[Move, ...]:
        return _options(self.match, seat)

    @property
    def must_ask(self) -> bool:
        """Whether the next step is a person's real choice."""
        return not self.is_done and self._is_choice(self.match, self.match.turn)

    def _is_choice(self, match: Match, seat: int | None) -> bool:
        return (seat is None or seat in self.people) and len(_options(match, seat)) > 1

    @property
    def must_hand_over(self) -> bool:
        """Whether the terminal has to change hands before the next person's secrets are shown."""
        turn = self.match.turn
        return (
            engine_of(self.game).has_secrets and self.must_ask and turn not in (None, self.viewer)
        )

    def ask_bots(self, match: Match) -> Decision | None:
        # Seeded by the step, so that bots choose the same after an undo or a resume.
        random = Random(f"bots:{match.seed}:{match.revision}")
        return quickest(match, [seat.bot for seat in self.seats], random)

    def next_step(self, match: Match) -> tuple[int | None, Move]:
        """A bot's move or a forced one, when nobody must be asked."""
        if decision := self.ask_bots(match):
            return decision.seat, decision.move
        if moves := _options(match, match.turn):
            return match.turn, moves[0]
        raise stuck(match.state)

    def play(self, seat: int | None, move: str, at: int | None = None) -> None:
        if seat is None:
            self.match.play_chance(move)
            return
        self.match.play(seat, move, at)
        self._moves += 1

    def leave_to_bots(self) -> None:
        """With no person left to stop it, a game that never ends needs a limit."""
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
        if self.game.is_race:
            raise IllegalMove("not-now", "Nothing can be taken back in a race.")
        # Replaying finds the choices of an earlier sitting too, and can take back a typed draw.
        replayed = self.game.new_match(
            self.match.seed, "manual" if log_of(self.match).is_manual else "auto"
        )
        found, shown = None, False
        for seat, move in self.match.history:
            if self._is_choice(replayed, seat) and (
                seat is not None or log_of(self.match).is_manual
            ):
                found, shown = (replayed.copy(), move), False
            if seat is not None:
                replayed.play(seat, move)
                shown = shown or not replayed.can_undo(seat)
            elif log_of(self.match).is_manual:
                replayed.play_chance(move)
        if found is None:
            raise IllegalMove("not-now", "There is no choice to take back.")
        if shown and engine_of(self.game).has_secrets:
            raise IllegalMove("not-now", "It is too late to undo: something hidden has been seen.")
        self.match, move = found
        is_private = engine_of(self.game).has_secrets and self.match.turn != self.viewer
        warning = (
            " The same draws will come again." if shown and not log_of(self.match).is_manual else ""
        )
        return f"Took back {move.verb if is_private else move}.{warning}"


def _options(match: Match, seat: int | None) -> tuple[Move, ...]:
    if seat is None:
        return tuple(move for move, _ in match.chance_outcomes())
    return match.legal_moves(seat)
