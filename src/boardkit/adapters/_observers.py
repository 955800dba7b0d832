"""OpenSpiel's observations and information states."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from boardkit._support.errors import BoardkitError, SetupError
from boardkit.adapters._action_ids import ActionIds
from boardkit.adapters._features import Features, features_of
from boardkit.adapters._history import as_json, checksum, own_answer, steps_heard, variant_fields
from boardkit.adapters._sections import Floats
from boardkit.adapters._tree import GameNode

# Information-state tensors: all that a seat has seen and done, in a fixed number of numbers.

SMALL_GAME = 500  # nodes, which are all visited when the game is made
MOST_NUMBERS = 10_000_000
_CHECKSUM_BITS = 64


@lru_cache(maxsize=16)
def observations_recall_all(actions: ActionIds, max_moves: int) -> bool:
    """Whether the game is small, and an observation always tells a seat's whole past."""
    game = actions.game
    try:
        nodes, count = [GameNode(actions, max_moves, game.first_state)], 1
        for node in nodes:  # which grows as it is read
            ids = node.odds or (node.poll.legal if node.poll else ())
            count += len(ids)
            if count > SMALL_GAME:
                return False
            nodes += map(node.child, ids)
        features = features_of(game, False)
        pasts: dict[bytes, str] = {}
        for node in nodes:
            for seat in (*range(game.players), None):
                past = node.recall(seat)
                seen = features.encode(node.view(seat), node.begun_by(seat))
                if pasts.setdefault(seen.tobytes(), past) != past:
                    return False
    except BoardkitError:  # a faulty rule is reported when play reaches it
        return False
    return True


class Recall:
    """The observation, then the seat's answer in an open race, then a row for each step."""

    def __init__(self, actions: ActionIds, features: Features, steps: int) -> None:
        """With no steps, it is the observation alone."""
        self._actions, self._features, self._steps = actions, features, steps
        self._movers = actions.game.players + 1  # chance is the last
        self._width = self._movers + max(actions.count, actions.outcomes) + _CHECKSUM_BITS
        self._first_row = features.size + (actions.count if steps and actions.game.is_race else 0)
        self.size = self._first_row + steps * self._width
        if steps and self.size > MOST_NUMBERS:
            raise SetupError(
                f"recall={steps} makes tensors of {self.size:,} numbers, and the most is "
                f"{MOST_NUMBERS:,}. Give a smaller one."
            )

    def split(self, vector: Floats) -> dict[str, Floats]:
        """The sections by name, in order, each sharing the vector's memory."""
        size = self._features.size
        sections = self._features.split(vector[:size])
        if self._first_row > size:
            sections["answer"] = vector[size : self._first_row]
        if self._steps:
            sections["steps"] = vector[self._first_row :].reshape(self._steps, self._width)
        return sections

    def encode(self, node: GameNode, seat: int | None) -> Floats:
        vector = np.zeros(self.size, np.float32)
        vector[: self._features.size] = self._features.encode(node.view(seat), node.begun_by(seat))
        if not self._steps:
            return vector
        steps, sections = steps_heard(node.past, seat), self.split(vector)
        if len(steps) > self._steps:
            raise SetupError(
                f"This game has had {len(steps)} steps, chance's included, and the tensor has room "
                f"for {self._steps}. Give openspiel.game a larger recall, or a smaller max_moves."
            )
        for action in own_answer(node.poll, seat) if "answer" in sections else ():
            sections["answer"][action] += 1
        for row, heard in zip(sections["steps"], steps, strict=False):
            row[self._place(heard.seat, seat)] = 1
            if (played := self._actions.find(heard.seat, heard.move)) is not None:
                row[self._movers + played] = 1
            # The rest of what the seat learnt, such as a card that it was shown.
            code = np.frombuffer(bytes.fromhex(checksum(heard.text)), np.uint8)
            row[-_CHECKSUM_BITS:] = np.unpackbits(code)
        return vector

    def _place(self, mover: int | None, seat: int | None) -> int:
        players = self._actions.game.players
        if mover is None:
            return players
        return (mover - seat) % players if seat and self._features.own_first else mover


# What OpenSpiel reads observations through. It sets one from a node, and reads its attributes.


def seen_now(node: GameNode, seat: int | None) -> str:
    steps = [node.actions.notation(seat, action) for action in node.begun_by(seat)]
    return as_json(node.view(seat), steps)


def seen_in_private(node: GameNode, seat: int | None) -> str:
    """The parts of the seat's scene that a spectator doesn't see so."""
    public, seen = (
        {part.id: part for part in (*view.scene, *variant_fields(view))}
        for view in (node.view(None), node.view(seat))
    )
    own = [part.to_dict() for part in seen.values() if part != public.get(part.id)]
    return json.dumps(own, separators=(",", ":"))


class Observer:
    def __init__(
        self,
        node_of: Callable[[Any], GameNode],
        text: Callable[[GameNode, int | None], str],
        layout: Recall | None,
        seated: bool,
    ) -> None:
        """Without a layout it has no tensor. One that isn't seated sees as a spectator does."""
        self._node_of, self._text, self._layout, self._seated = node_of, text, layout, seated
        self._first: dict[int | None, Floats] = {}
        self.tensor = np.zeros(layout.size, np.float32) if layout else None
        self.dict = layout.split(self.tensor) if layout and self.tensor is not None else {}

    def set_from(self, state: Any, player: int) -> None:
        if self._layout is None or self.tensor is None:
            return
        node, seat = self._node_of(state), player if self._seated else None
        if node.past is not None or (node.poll and (node.poll.answers or node.poll.begun)):
            self.tensor[:] = self._layout.encode(node, seat)
            return
        if seat not in self._first:  # OpenSpiel observes the start whenever it wants the size
            self._first[seat] = self._layout.encode(node, seat)
        self.tensor[:] = self._first[seat]

    def string_from(self, state: Any, player: int) -> str:
        return self._text(self._node_of(state), player if self._seated else None)
