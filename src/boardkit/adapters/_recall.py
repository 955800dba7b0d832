"""Information-state tensors: all that a seat has seen and done, in a fixed number of numbers."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from boardkit._errors import BoardkitError, SetupError
from boardkit.adapters._actions import ActionIds
from boardkit.adapters._features import Features, features_of
from boardkit.adapters._history import checksum, own_answer, steps_heard
from boardkit.adapters._sections import Floats
from boardkit.adapters._tree import GameNode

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
                if pasts.setdefault(features.encode(node.view(seat)).tobytes(), past) != past:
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
        vector[: self._features.size] = self._features.encode(node.view(seat))
        if not self._steps:
            return vector
        steps, sections = steps_heard(node.past, seat), self.split(vector)
        if len(steps) > self._steps:
            raise SetupError(
                f"This game has had {len(steps)} steps, chance's included, and the tensor has room "
                f"for {self._steps}. Give openspiel.game a larger recall, or a smaller max_moves."
            )
        if (answer := own_answer(node.poll, seat)) is not None:
            sections["answer"][answer] = 1
        for row, heard in zip(sections["steps"], steps, strict=False):
            row[self._place(heard.seat, seat)] = 1
            if (action := self._actions.find(heard.seat, heard.move)) is not None:
                row[self._movers + action] = 1
            # The rest of what the seat learnt, such as a card that it was shown.
            code = np.frombuffer(bytes.fromhex(checksum(heard.text)), np.uint8)
            row[-_CHECKSUM_BITS:] = np.unpackbits(code)
        return vector

    def _place(self, mover: int | None, seat: int | None) -> int:
        players = self._actions.game.players
        if mover is None:
            return players
        return (mover - seat) % players if seat and self._features.own_first else mover
