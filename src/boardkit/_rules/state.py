"""The record that a game's rules read and write, and what they can ask of the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol

import attrs
from typing_extensions import TypeVar

from boardkit._components.grid import Mask
from boardkit._components.shape import Tile
from boardkit._components.turns import TurnOrder
from boardkit._rules.options import Entries
from boardkit._rules.rule import Rule
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.words import Move

Options = TypeVar("Options", covariant=True, default=Entries)
Components = TypeVar("Components", covariant=True, default=Entries)


class GameInfo(Protocol[Options, Components]):
    """The type of ``s.game``: the part of a :class:`Game` that rules use, as described there."""

    name: str
    players: int
    rules: Mapping[str, Rule]

    @property
    def options(self) -> Options: ...
    @property
    def components(self) -> Components: ...
    @property
    def variants(self) -> tuple[Any, ...]: ...
    @property
    def looks(self) -> Mapping[str, Any]: ...
    def option_for(self, name: str, seat: int) -> Any: ...
    def allows(self, state: Any, seat: int, action: str, *values: Any) -> bool: ...
    def legal_moves(self, state: Any, seat: int | None) -> Sequence[Move]: ...
    def apply(self, state: Any, seat: int | None, move: str) -> Any: ...
    def scores(self, state: Any) -> tuple[float, ...]: ...
    def score_sheet(self, state: Any) -> tuple[ScoreLine, ...]: ...
    def teams(self, state: Any) -> tuple[tuple[int, ...], ...]: ...
    def winners(self, state: Any) -> tuple[int, ...]: ...
    def placements(self, state: Any, seat: int, tile: Tile) -> Sequence[Mask]: ...
    def run(self, rule: str, *arguments: Any) -> Any: ...


@attrs.define
class State(Generic[Options, Components]):
    """The base of a game's state: subclass it with ``@attrs.define`` and immutable values.

    A move's effect gets a draft, and assigns to it. Everyone else gets a state that can't change.

    To read the options and components with their types, subclass ``State[Options, Components]``,
    naming two classes that annotate them. The second may be left out.
    """

    game: GameInfo[Options, Components] = attrs.field(init=False, repr=False, eq=False)
    """The :class:`Game` being played, with its ``players``, ``options`` and ``components``."""
    turn: int = attrs.field(init=False, default=0)
    """The seat whose turn it is."""
    phase: str = attrs.field(init=False, default="play")
    """Names what happens next: each action and chance step says which phases are its own."""
    order: TurnOrder = attrs.field(init=False)
    """Who is still in, the first-player marker and the round."""
    is_over: bool = attrs.field(init=False, default=False)
    """Whether an end condition has been met. The engine sets it."""


AnyState = State[Any, Any]
S = TypeVar("S", bound=AnyState, default=Any)
"""A game's own state class. It is ``Any`` where a program doesn't say, so types stay optional."""
