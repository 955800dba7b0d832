"""A game as a tree with one mover at each node, and chance and lots as nodes of their own."""

from __future__ import annotations

import hashlib
import json
from typing import Any

from boardkit import _limits
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance
from boardkit._errors import IllegalMove
from boardkit._match.events import event
from boardkit._match.log import Entry
from boardkit._match.view import View
from boardkit._rules.state import State
from boardkit.adapters._actions import ActionIds
from boardkit.adapters._plain import plain_text
from boardkit.adapters._poll import Poll


def max_chance_nodes(max_moves: int) -> int:
    """More chance nodes than this, lots included, mean that chance never stops."""
    return _limits.STEPS + 100 * max_moves


def as_json(view: View) -> str:
    return json.dumps(view.to_dict(), separators=(",", ":"))


class HistoryLink:
    """One step that was played, linked to those before it, so that every clone shares them."""

    __slots__ = ("entry", "picture", "poll", "previous", "recalled")

    def __init__(self, previous: HistoryLink | None, entry: Entry, poll: Poll | None) -> None:
        self.previous, self.entry, self.poll = previous, entry, poll
        self.recalled: dict[int | None, str] = {}
        self.picture = ""

    def recall(self, listener: int | None) -> str:
        """All that the listener learnt from this step."""
        if listener not in self.recalled:
            after = self.entry.after
            engine = engine_of(after.game)
            heard = event(engine, self.entry, 0, listener)
            line = f"{'chance' if heard.seat is None else heard.seat}: {heard.move}"
            if heard.text:
                line += f" ({heard.text})"
            if engine.has_secrets:  # a step can show a seat a card without any event naming it
                seen = as_json(after.game.view(after, listener)).encode()
                line += f" #{hashlib.blake2b(seen, digest_size=8).hexdigest()}"
            if listener != heard.seat:
                line = "\n".join([*_answer(self.poll, listener), line])
            self.recalled[listener] = line
        return self.recalled[listener]


def _answer(poll: Poll | None, listener: int | None) -> list[str]:
    """A seat remembers its own answer in a race, though it wasn't played."""
    if poll is None:
        return []
    answers = zip(poll.options, poll.answers, strict=False)
    return [
        f"chose {poll.actions.notation(seat, a)}" for (seat, _), a in answers if seat == listener
    ]


class GameNode:
    """A position. It never changes, so copying one is free."""

    __slots__ = ("actions", "draws", "max_moves", "moves", "odds", "past", "poll", "state")

    def __init__(
        self,
        actions: ActionIds,
        max_moves: int,
        state: State,
        moves: int = 0,
        draws: int = 0,
        past: HistoryLink | None = None,
        poll: Poll | None = None,
    ) -> None:
        self.actions, self.max_moves, self.state = actions, max_moves, state
        self.moves, self.draws, self.past = moves, draws, past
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
        return tuple, ()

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
        return GameNode(
            self.actions, self.max_moves, self.state, self.moves, self.draws, self.past, poll
        )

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
        return GameNode(self.actions, self.max_moves, after, moves, draws, past)

    def view(self, seat: int | None) -> View:
        return self.actions.game.view(self.state, seat)

    def picture(self) -> str:
        """The table as a spectator sees it."""
        if self.past is None:
            return plain_text(self.view(None))
        self.past.picture = self.past.picture or plain_text(self.view(None))
        return self.past.picture

    def recall(self, listener: int | None) -> str:
        """Everything that a seat has seen and done, oldest first."""
        lines = _answer(self.poll, listener)
        past = self.past
        while past is not None:
            lines.append(past.recalled.get(listener) or past.recall(listener))
            past = past.previous
        lines.append("spectator" if listener is None else f"seat {listener}")
        return "\n".join(reversed(lines))
