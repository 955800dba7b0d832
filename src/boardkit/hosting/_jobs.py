"""Decisions that a host wants of bots, and when moves are due in real time."""

from __future__ import annotations

import hashlib
from itertools import islice, takewhile
from random import Random
from typing import Literal, TypeAlias

import attrs

from boardkit._match.log import keeps_other_moves_valid
from boardkit._public.bot import Bot
from boardkit._public.match import Match, log_of
from boardkit._public.view import View
from boardkit.bots._asking import Decision, decide, is_raced

Reason: TypeAlias = Literal["bot", "timeout", "forced", "resigned"]

_SAMPLE = 50  # of moves that may be too many to list


@attrs.frozen
class Played:
    """A move that :meth:`Host.wake` played. The match's events say what it was."""

    revision: int
    """The revision that it was played at, so its event has the next."""
    seat: int
    """Whose move it was."""
    reason: Literal["bot", "timeout", "forced", "resigned"]
    """Why the host played it."""


@attrs.frozen
class Job:
    """A decision that a host wants, from :meth:`Host.jobs`.

    It can be pickled, and knows only what its seat may. Jobs for the same decision are equal.
    """

    seat: int
    """The seat to decide for."""
    bot: str
    """The name of the bot to ask."""
    reason: Literal["bot", "timeout", "forced", "resigned"]
    """Why the decision is wanted. It is never ``"forced"``, which needs no thought."""
    view: View = attrs.field(eq=False)
    """What the seat knows."""
    _asked_at: int = attrs.field(repr=False)
    _seed: int = attrs.field(repr=False)

    def decide(self, bot: Bot) -> Decision | None:
        """Ask a bot, with a generator that follows from the match. ``None`` means that it waits.

        A bot that fails causes a :class:`~boardkit.RuleError`.
        """
        decision = decide(bot, self.view, Random(self._seed))
        if self.reason == "bot" or (decision and not is_raced(self.view.game, decision.move)):
            return decision
        return self.at_random()  # a default move must not be a raced one

    def at_random(self) -> Decision | None:
        """Any move that keeps the game going, for when the bot has failed."""
        view, game, random = self.view, self.view.game, Random(self._seed)
        if self.reason == "bot" and view.turn != self.seat:
            return None
        moves = view.legal_moves
        if not isinstance(moves, tuple):
            sample = game.search.moves(game.redeal(view, random), self.seat, random)
            moves = [game.search.notation(self.seat, move) for move in islice(sample, _SAMPLE)]
        own = [move for move in moves if not is_raced(game, move)]
        return Decision(self.seat, random.choice(own or moves), 0.0) if moves else None


def seed_for(match: Match, seat: int | None) -> int:
    """A seed that is the same after an undo, or after the match is opened from its record.

    The order in which seats make sealed choices doesn't change it. It is hashed, since the
    match's own seed would give away every draw.
    """
    log = log_of(match)
    ignored = takewhile(keeps_other_moves_valid, map(log.entry, log.standing_backwards()))
    steps = log.standing_count - sum(1 for _ in ignored)
    digest = hashlib.sha256(f"bots:{match.seed}:{steps}:{seat}".encode()).digest()
    return int.from_bytes(digest[:16])
