"""Checks of the moves that lay tiles."""

from __future__ import annotations

from boardkit._components.shape import Tile
from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit.testing._moment import Moment, Problems


def every_tile(now: Moment) -> Problems:
    """Each tile on offer that fits can be laid: no move lays a different tile in its place."""
    state, seat = now.match.state, now.match.turn
    if seat is None:
        return
    engine = engine_of(now.game)
    for verb in engine.stepper.phase(state).verbs:
        if not isinstance(verb, Laying) or verb.rule.named or (verb.when and not verb.when(state)):
            continue
        first_of_shape: dict[object, Tile] = {}
        for tile in verb.tiles(state, seat):
            firsts = [
                first_of_shape.setdefault(s, tile) for s in tile.shape.orientations(tile.flip)
            ]
            if all(_differ(tile, first) for first in firsts) and now.game.placements(
                state, seat, tile
            ):
                yield (
                    f"The tile {tile} is on offer and fits, but no move lays it: {firsts[0]} has "
                    f"the same shape, and is laid instead. Give {verb.name} named=True, so that "
                    "its moves say which tile they lay."
                )


def _differ(one: Tile, other: Tile) -> bool:
    """Whether it matters which is laid. Tiles that differ only in name can be laid in turn."""
    return any(
        getattr(one, part) != getattr(other, part) for part in ("kind", "face", "icon", "data")
    )
