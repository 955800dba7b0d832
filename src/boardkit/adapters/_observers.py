"""What OpenSpiel reads observations through. It sets one from a node, and reads its attributes."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from boardkit.adapters._history import as_json, variant_fields
from boardkit.adapters._recall import Recall
from boardkit.adapters._sections import Floats
from boardkit.adapters._tree import GameNode


def seen_now(node: GameNode, seat: int | None) -> str:
    return as_json(node.view(seat))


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
        if node.past is not None or (node.poll and node.poll.answers):
            self.tensor[:] = self._layout.encode(node, seat)
            return
        if seat not in self._first:  # OpenSpiel observes the start whenever it wants the size
            self._first[seat] = self._layout.encode(node, seat)
        self.tensor[:] = self._first[seat]

    def string_from(self, state: Any, player: int) -> str:
        return self._text(self._node_of(state), player if self._seated else None)
