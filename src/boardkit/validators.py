"""Ready-made placement rules, for ``game.add(...)``.

``kinds`` limits a rule to the tiles with one of those kinds or faces. ``help`` is what a player
reads when the rule refuses a move.
"""

from __future__ import annotations

from functools import lru_cache

from boardkit._components.grid import Grid, Mask
from boardkit._rules.placement import Demand, Site, applies
from boardkit._rules.rule import Rule, Validator
from boardkit._text import Names, names

__all__ = ["at_edge", "connected", "inside_board", "no_obstacle", "no_overlap", "touching"]


def inside_board() -> Rule:
    """``inside-board``: every square is on the grid. It can't be removed."""

    def demand(site: Site) -> Demand:
        return Demand(avoid=~site.layout.grid.all)

    help = "Every square must be on the board."
    return Validator("inside-board", "validator", demand, help, board_only=True)


def no_overlap(kinds: Names = ()) -> Rule:
    """``no-overlap``: no square is under another tile."""

    def demand(site: Site) -> Demand:
        return Demand(site.layout.covered)

    return Validator("no-overlap", "validator", demand, "A tile can't cover another.", kinds=kinds)


def no_obstacle(kinds: Names = ()) -> Rule:
    """``no-obstacle``: no square is blocked."""

    def demand(site: Site) -> Demand:
        return Demand(avoid=site.layout.grid.blocked)

    help = "A tile can't cover an obstacle."
    return Validator("no-obstacle", "validator", demand, help, kinds=kinds, board_only=True)


def at_edge(
    name: str = "at-edge", kinds: Names = (), help: str = "The tile must lie at the board's edge."
) -> Rule:
    """A tile has at least one square on the grid's rim."""

    def demand(site: Site) -> Demand:
        return Demand(meet=[site.layout.grid.rim])

    return Validator(name, "validator", demand, help, kinds=kinds, board_only=True)


def connected(
    name: str = "connected", kinds: Names = (), help: str = "The tiles must join by their sides."
) -> Rule:
    """Afterwards, the tiles of these kinds form one group, joined by sides."""
    labels = names(kinds)

    def demand(site: Site) -> Demand:
        layout = site.layout
        return _joining(layout.grid, layout.of(*labels) if labels else layout.covered)

    return Validator(name, "validator", demand, help, kinds=labels)


@lru_cache(maxsize=256)  # the same squares are asked about for every tile on offer
def _joining(grid: Grid, squares: Mask) -> Demand:
    return Demand(meet=tuple(group | grid.neighbours(group) for group in grid.groups(squares)))


def touching(
    name: str = "touching",
    kinds: Names = (),
    to: Names = (),
    help: str = "The tile must touch another along a side.",
) -> Rule:
    """Afterwards, each tile of these ``kinds`` shares a side with one of the kinds in ``to``.

    The first tile on an empty grid is excused. Moving a tile can't leave another stranded.
    """
    needy, wanted = names(kinds), names(to)

    def demand(site: Site) -> Demand:
        layout = site.layout
        around = layout.grid.neighbours
        targets = layout.of(*wanted) if wanted else layout.covered
        meet = [around(targets)] if layout.placed and applies(needy, site.tile) else []
        if applies(wanted, site.tile):
            borders = [around(squares) for tile, squares in layout.placed if applies(needy, tile)]
            meet += [border for border in borders if not border & targets]
        return Demand(meet=meet)

    return Validator(name, "validator", demand, help)
