"""Declaring what a game's rules sheet says."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from boardkit.scene import Board, Item

SectionName: TypeAlias = Literal[
    "goal", "components", "setup", "turn", "placement", "scoring", "end"
]
SECTIONS: tuple[str, ...] = get_args(SectionName)

Teacher: TypeAlias = Callable[[Any], str | Iterable[str | Item | Board] | None]


class Teaching(NamedTuple):
    """One ``teach`` declaration. It is no rule: play never calls it."""

    section: str
    rule: str | None
    function: Teacher
