"""Ready-made placement rules, for ``game.add(...)``.

``kinds`` limits a rule to the tiles with one of those kinds or faces. ``help`` is what a player
reads when the rule refuses a move.
"""

from __future__ import annotations

from functools import lru_cache

from boardkit._components.boards import lines_used
from boardkit._components.grid import Grid, Mask
from boardkit._components.layout import Layout
from boardkit._rules.placement import Demand, Site, all_sides_match, applies, some_side_matches
from boardkit._rules.rule import Function, Rule, Validator
from boardkit._support.errors import SetupError
from boardkit._support.message import Message
from boardkit._support.text import Names, names, quote

__all__ = [
    "at_edge",
    "connected",
    "fits_within",
    "inside_board",
    "matching_edges",
    "no_obstacle",
    "no_overlap",
    "touching",
    "touching_like",
]


def _validator(
    name: str, demand: Function, help: str, kinds: Names = (), board_only: bool = False
) -> Rule:
    """``demand`` must not read the site's state, seat or game.

    The engine reuses its answer for as long as the layout is the same.
    """
    return Validator(name, "validator", demand, help, kinds, board_only, layout_only=demand)


def inside_board() -> Rule:
    """``inside-board``: every square is on the grid. It can't be removed."""

    def demand(site: Site) -> Demand:
        return Demand(avoid=~site.layout.grid.all)

    help = Message("Every square must be on the board.")
    return _validator("inside-board", demand, help, board_only=True)


def no_overlap(kinds: Names = ()) -> Rule:
    """``no-overlap``: no square is under another tile."""

    def demand(site: Site) -> Demand:
        return Demand(site.layout.covered)

    return _validator("no-overlap", demand, Message("A tile can't cover another."), kinds=kinds)


def no_obstacle(kinds: Names = ()) -> Rule:
    """``no-obstacle``: no square is blocked."""

    def demand(site: Site) -> Demand:
        return Demand(avoid=site.layout.grid.blocked)

    help = Message("A tile can't cover an obstacle.")
    return _validator("no-obstacle", demand, help, kinds=kinds, board_only=True)


def at_edge(
    name: str = "at-edge",
    kinds: Names = (),
    help: str = Message("The tile must lie at the board's edge."),
) -> Rule:
    """A tile has at least one square on the grid's rim."""

    def demand(site: Site) -> Demand:
        return Demand(meet=[site.layout.grid.rim])

    return _validator(name, demand, help, kinds=kinds, board_only=True)


def connected(
    name: str = "connected",
    kinds: Names = (),
    help: str = Message("The tiles must join by their sides."),
) -> Rule:
    """Afterwards, the tiles of these kinds form one group, joined by sides."""
    labels = names(kinds)

    def demand(site: Site) -> Demand:
        layout = site.layout
        return _joining(layout.grid, layout.of(*labels) if labels else layout.covered)

    return _validator(name, demand, help, kinds=labels)


@lru_cache(maxsize=256)  # the same squares are asked about for every tile on offer
def _joining(grid: Grid, squares: Mask) -> Demand:
    return Demand(meet=tuple(group | grid.neighbours(group) for group in grid.groups(squares)))


def touching(
    name: str = "touching",
    kinds: Names = (),
    to: Names = (),
    help: str = Message("The tile must touch another along a side."),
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

    return _validator(name, demand, help)


def matching_edges(
    name: str = "matching-edges",
    kinds: Names = (),
    wild: Names = (),
    help: str = Message("Where tiles meet, their edges must match."),
) -> Rule:
    """Wherever a tile shares a side with another, both show the same face there.

    A tile with no ``edges`` shows the face of its square, as a domino does. The faces in ``wild``
    match any. To make tiles touch at all, add :func:`touching`.
    """
    jokers = names(wild)

    def demand(site: Site) -> Demand:
        return all_sides_match(site.layout, site.tile, jokers)

    return _validator(name, demand, help, kinds=kinds)


def touching_like(
    name: str = "touching-like",
    kinds: Names = (),
    wild: Names = (),
    help: str = Message("The tile must touch a face like its own."),
) -> Rule:
    """On at least one side that a tile shares with another, both show the same face.

    The faces in ``wild`` match any. The first tile on an empty grid is excused.
    """
    jokers = names(wild)

    def demand(site: Site) -> Demand:
        return some_side_matches(site.layout, site.tile, jokers) if site.layout.placed else Demand()

    return _validator(name, demand, help, kinds=kinds)


def fits_within(width: int, height: int, name: str = "fits-within", help: str = "") -> Rule:
    """Afterwards, all the tiles together span at most so many columns and rows."""
    if not all(isinstance(size, int) and size > 0 for size in (width, height)):
        raise SetupError(f"Nothing fits within {quote(width)} by {quote(height)}. Use 1 or more.")

    def is_small_enough(layout: Layout) -> bool:
        grid, _, covered = layout
        across, down = lines_used(grid.columns, covered), lines_used(grid.rows, covered)
        return len(across) <= width and len(down) <= height

    def demand(site: Site) -> Demand:
        room = _room(site.layout.grid, site.layout.covered, width, height)
        # A tile that is too long itself can lie in that room, by sticking out at both ends.
        is_long = len(site.tile.shape) > min(width, height)
        return Demand(avoid=~room, judge=is_small_enough if is_long else None)

    help = help or Message(
        "The tiles must fit in a space of {width} by {height}.", width=width, height=height
    )
    return _validator(name, demand, help)


@lru_cache(maxsize=256)
def _room(grid: Grid, covered: Mask, width: int, height: int) -> Mask:
    """Each square that could be covered as well without passing a size."""
    room = grid.all
    for lines, size in ((grid.columns, width), (grid.rows, height)) if covered else ():
        used = lines_used(lines, covered)
        room &= sum(lines[max(used.stop - size, 0) : used.start + size]) if len(used) <= size else 0
    return room
