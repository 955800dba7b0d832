"""A game as a tree with one mover at each node, and chance and lots as nodes of their own."""

from __future__ import annotations

import re
from typing import Any

import attrs

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance
from boardkit._match.log import Entry
from boardkit._public.view import View
from boardkit._rules.state import State
from boardkit._support import limits
from boardkit._support.errors import IllegalMove, SetupError
from boardkit.adapters._action_ids import ActionIds
from boardkit.adapters._episode import Poll
from boardkit.adapters._history import (
    HistoryLink,
    Past,
    answer_lines,
    checksum,
    steps_heard,
)
from boardkit.adapters._settings import plain_text

CHANCE, TERMINAL = -1, -4  # as OpenSpiel numbers them


def max_chance_nodes(max_moves: int) -> int:
    """More chance nodes than this, lots included, mean that chance never stops."""
    return limits.STEPS + 100 * max_moves


def _spelt_out(value: object) -> str:
    """Like ``repr``, but the same for equal values in every process, and safe for huge masks."""
    if isinstance(value, int):
        return hex(value)
    if isinstance(value, frozenset):
        return str(sorted(map(_spelt_out, value)))
    if attrs.has(kind := type(value)):
        value = tuple(getattr(value, field.name) for field in attrs.fields(kind) if field.eq)
    if isinstance(value, tuple):
        return f"({','.join(map(_spelt_out, value))})"
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


class GameNode:
    """A position. It never changes, so copying one is free."""

    __slots__ = (
        "actions",
        "draws",
        "is_redealt",
        "max_moves",
        "moves",
        "odds",
        "past",
        "poll",
        "state",
    )

    def __init__(
        self,
        actions: ActionIds,
        max_moves: int,
        state: State,
        moves: int = 0,
        draws: int = 0,
        past: Past = None,
        poll: Poll | None = None,
        is_redealt: bool = False,
    ) -> None:
        self.actions, self.max_moves, self.state = actions, max_moves, state
        self.moves, self.draws, self.past = moves, draws, past
        self.is_redealt = is_redealt  # then no list of ids leads to it
        self.odds: dict[int, float] = {}  # at a chance node, by ascending id
        if poll is not None:
            if poll.is_done:
                seats = poll.contenders()
                self.odds = {actions.first_lot + seat: 1 / len(seats) for seat in seats}
        elif outcomes := actions.game.chance_outcomes(state):
            drawn, weights = zip(*outcomes, strict=True)
            total = sum(weights)
            pairs = sorted(zip(actions.ids(None, drawn), weights, strict=True))
            self.odds = {action: weight / total for action, weight in pairs}
        elif not state.is_over and moves < max_moves:
            poll = Poll.open(actions, state)
        self.poll = poll
        if self.odds and draws >= max_chance_nodes(max_moves):
            raise endless_chance(state)

    def __deepcopy__(self, memo: object) -> GameNode:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel stores the history beside a state's attributes, and the node follows from it.
        self.check_has_history()
        return tuple, ()

    def check_has_history(self) -> None:
        if self.is_redealt:
            raise SetupError(
                "This state was resampled by a re-deal, so it has no history to be stored as. "
                "Clone it, or store the state that it was resampled from."
            )

    @property
    def player(self) -> int:
        return CHANCE if self.odds else self.poll.seat if self.poll else TERMINAL

    @property
    def is_terminal(self) -> bool:
        return self.poll is None and not self.odds

    def child(self, action: int) -> GameNode:
        if self.odds:
            return self._after_chance(action)
        if self.poll is None:
            raise IllegalMove("game-over", "The game is over, or was cut off at its move limit.")
        poll = self.poll.answer(action)
        if poll.is_done and len(moves := poll.contenders()) == 1:
            return self._play(*moves.popitem(), poll)
        return self._next(self.state, self.moves, self.draws, self.past, poll)

    def _after_chance(self, action: int) -> GameNode:
        move = self.actions.notation(None, action)
        if self.poll is None and action < self.actions.first_lot:
            return self._play(None, move, None)  # the engine refuses what can't come up
        if self.poll is None or action not in self.odds:
            raise IllegalMove("not-now", f"`{move}` is not one of the chance outcomes.")
        seat = action - self.actions.first_lot
        return self._play(seat, self.poll.contenders()[seat], self.poll)

    def _play(self, seat: int | None, text: str, poll: Poll | None) -> GameNode:
        stepper, before = engine_of(self.actions.game).stepper, self.state
        seat, verb, value, move = stepper.accept_step(before, seat, text)
        after = stepper.advance(before, seat, verb, value)
        past = HistoryLink(self.past, Entry(seat, verb, value, move, before, after), poll)
        moves, draws = self.moves + (seat is not None), self.draws + bool(self.odds)
        return self._next(after, moves, draws, past, None)

    def _next(
        self, state: State, moves: int, draws: int, past: Past, poll: Poll | None
    ) -> GameNode:
        return GameNode(
            self.actions, self.max_moves, state, moves, draws, past, poll, self.is_redealt
        )

    def view(self, seat: int | None) -> View:
        return self.actions.game.view(self.state, seat)

    def begun_by(self, seat: int | None) -> tuple[int, ...]:
        return self.poll.begun_by(seat) if self.poll else ()

    def picture(self) -> str:
        """The table as a spectator sees it."""
        if self.past is None:
            return plain_text(self.view(None))
        self.past.picture = self.past.picture or plain_text(self.view(None))
        return self.past.picture

    def recall(self, listener: int | None) -> str:
        """Everything that a seat has seen and done, oldest first."""
        lines = ["spectator" if listener is None else f"seat {listener}"]
        lines += [heard.text for heard in steps_heard(self.past, listener)]
        return "\n".join(lines + answer_lines(self.poll, listener))

    def state_checksum(self) -> str:
        """Of every field, since a picture may leave out some, such as the turn during chance."""
        return checksum(_spelt_out(engine_of(self.actions.game).states.values(self.state)))
