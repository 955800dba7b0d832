"""What drawing needs of a game and of a view.

:class:`~boardkit.Game` and :class:`~boardkit.View` can draw themselves, so they import this layer.
It knows them only by these protocols.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from boardkit._engine.assembly import Recipe
from boardkit._engine.results import Objective
from boardkit._match.question import Question
from boardkit._rules.definition import GameDefinition
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import GameInfo
from boardkit._rules.words import Move
from boardkit.scene import Part, Pick


class ShownGame(GameInfo, Protocol):
    definition: GameDefinition
    player_counts: range
    stakes: int | None
    objective: Objective
    first_state: Any

    def __init__(self, recipe: Recipe) -> None: ...
    @property
    def is_race(self) -> bool: ...
    def new_match(self, seed: int) -> Any: ...
    def playout(self, seed: int, max_moves: int, state: Any) -> Any: ...
    def view(self, state: Any, seat: int | None, *, lang: str | None = None) -> ShownView: ...


class ShownView(Protocol):
    seat: int | None
    state: Any
    turn: int | None
    waiting: tuple[int, ...]
    legal_moves: Sequence[Move]
    is_over: bool
    winners: tuple[int, ...]
    is_tie: bool
    tie_break: str | None
    ended_by: str | None
    last_move: tuple[tuple[str | None, int, int], ...]
    lang: str

    @property
    def game(self) -> ShownGame: ...
    @property
    def question(self) -> Question | None: ...
    @property
    def resigned(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[float, ...]: ...
    @property
    def teams(self) -> tuple[tuple[int, ...], ...]: ...
    @property
    def scene(self) -> tuple[Part, ...]: ...
    def score_sheet(self) -> tuple[ScoreLine, ...]: ...
    def picks(self, move: str) -> tuple[Pick, ...]: ...
