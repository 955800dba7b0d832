"""The names that a game declares, each with its place in an observation."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from boardkit._components.printed import has_picture
from boardkit._components.shape import Shape, Tile
from boardkit._engine.engine import engine_of
from boardkit._match.game import Game
from boardkit._rules.words import OneOf, Several


def checksum_bits(text: str, bits: int) -> list[int]:
    """The set bits of a checksum of some text. There is at least one."""
    number = zlib.crc32(text.encode(errors="replace")) % ((1 << bits) - 1) + 1
    return [bit for bit in range(bits) if number >> bit & 1]


def shape_text(shape: Shape) -> str:
    return "|".join(str(shape).splitlines())


class NameSlots:
    """A slot for each known name. Any other name is spelt as a code over some spare slots."""

    SPARE = 8

    def __init__(self, names: Iterable[str]) -> None:
        self.known = {name: slot for slot, name in enumerate(dict.fromkeys(filter(None, names)))}
        self.size = len(self.known) + self.SPARE

    def labels(self, kind: str) -> list[str]:
        spare = [f"other-{kind}={bit}" for bit in range(self.SPARE)]
        return [f"{kind}={name}" for name in self.known] + spare

    def slots(self, name: str, start: int = 0) -> list[int]:
        if name in self.known:
            return [start + self.known[name]]
        spare = start + len(self.known)
        return [spare + bit for bit in checksum_bits(name, self.SPARE)] if name else []


class GameNames(NamedTuple):
    phases: NameSlots
    looks: NameSlots
    ids: NameSlots
    shapes: NameSlots
    printed: list[Tile]  # the tiles with faces or edges

    @classmethod
    def of(cls, game: Game) -> GameNames:
        engine = engine_of(game)
        actions = engine.actions
        phases = [game.first_state.phase, *(phase for rule in actions for phase in rule.phase)]
        tiles: list[Tile] = []
        ids: list[str] = []
        for rule in actions:
            tiles += rule.every_tile(game)
            for word in (each.word if isinstance(each, Several) else each for each in rule.words):
                ids += engine.names(word).texts.values() if isinstance(word, OneOf) else ()
        ids += [tile.name for tile in tiles]
        looks = [*game.looks, *(name for t in tiles for name in (t.face or t.kind, t.icon))]
        printed = list(filter(has_picture, tiles))
        looks += [face.name for tile in printed for face in (*tile.faces, *tile.edges)]
        shapes = [shape_text(tile.shape) for tile in tiles]
        # Sorted, since a game may list these from a set, whose order differs between processes.
        slots = [NameSlots(sorted(names)) for names in (phases, looks, ids, shapes)]
        return cls(slots[0], slots[1], slots[2], slots[3], printed)
