"""The zoo game: draft tiles, lay them on your board, and bring in visitors."""

from pathlib import Path
from typing import TYPE_CHECKING

from boardkit import GameDefinition, Variant, hookimpl
from boardkit_zoo import (  # noqa: F401 - each declares its part
    _components,
    _estimate,
    _icons,
    _rules,
    _scene,
    _scoring,
    _teaching,
)
from boardkit_zoo._game import Zoo, ZooComponents, ZooOptions, zoo

if TYPE_CHECKING:
    from boardkit.bots import Bot

zoo.translations(Path(__file__).with_name("locale"))

_expert = Variant("expert", game="zoo", help="Visitors' colours count.")
_expert.set_option("expert", True)

_obstacles = Variant("obstacles", game="zoo", help="Everyone plays the hard side of the board.")
_obstacles.set_option("side", "hard")

__all__ = [
    "Zoo",
    "ZooComponents",
    "ZooOptions",
    "boardkit_bots",
    "boardkit_games",
    "boardkit_variants",
]


@hookimpl
def boardkit_games() -> list[GameDefinition]:
    return [zoo]


@hookimpl
def boardkit_variants() -> list[Variant]:
    return [_expert, _obstacles]


@hookimpl
def boardkit_bots() -> "list[type[Bot]]":
    from boardkit_zoo._bot import Zookeeper  # so that importing the game imports no bots

    return [Zookeeper]
