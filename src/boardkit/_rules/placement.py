"""What placement validators are given, and what they give back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from boardkit._components.grid import Mask
from boardkit._components.layout import Layout
from boardkit._components.shape import Tile
from boardkit._rules.state import GameInfo, S


class Site(NamedTuple, Generic[S]):
    """What a validator is asked about: a tile, and where it is about to be laid."""

    game: GameInfo
    """The game, with its options and components."""
    state: S
    """The state, or ``None`` for a validator that is ``board_only``."""
    seat: int
    """The seat that lays the tile, or ``None`` for a validator that is ``board_only``."""
    tile: Tile
    """The tile. One with faces or edges is turned as it will lie."""
    layout: Layout
    """Every other tile, as it will lie afterwards. Empty if the validator is ``board_only``."""


class Demand(NamedTuple):
    """What a validator asks of a tile's squares. It lists, checks and explains placements alike."""

    avoid: Mask = 0
    """The tile covers none of these."""
    meet: Sequence[Mask] = ()
    """The tile covers at least one square of each of these."""
    judge: Callable[[Layout], object] | None = None
    """This holds of the whole resulting layout. It can say anything, but masks are far faster.

    The tile is the last in the layout's ``placed``.
    """


def applies(kinds: tuple[str, ...], tile: Tile) -> bool:
    return not kinds or tile.kind in kinds or tile.face in kinds
