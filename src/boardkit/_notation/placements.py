"""How the moves that lay tiles are written and read."""

from __future__ import annotations

from typing import Any

from boardkit._components.grid import Grid
from boardkit._errors import IllegalMove
from boardkit._notation.spelling import Spelling, usage
from boardkit._notation.vocabulary import OffBoard, read_square
from boardkit._rules.rule import Action


class PlacementSpelling(Spelling):
    """An action that is written as the squares that its tile covers."""

    def __init__(self, rule: Action, grid: Grid) -> None:
        super().__init__(rule, ())
        self.grid = grid

    def _texts(self, value: Any) -> list[str]:
        return list(self.grid.squares(value))

    def parse(self, text: str) -> Any:
        squares: list[Any] = [read_square(self.grid, t) for t in text.replace(",", " ").split()]
        if not squares:
            raise IllegalMove("notation", f"Write that move as `{usage(self.rule)}`.")
        if off_board := next((each for each in squares if isinstance(each, OffBoard)), None):
            return off_board
        if len(set(squares)) < len(squares):
            raise IllegalMove("notation", "A square is named twice. Name each one once.")
        return sum(squares)
