"""Declaring zones of cards and dice."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from boardkit._components.zone import SeenBy
from boardkit._message import Message
from boardkit._rules.rule import Rule

WHO_SEES = {
    "everyone": Message("Everyone sees these."),
    "owner": Message("Only their owner sees these."),
    "others": Message("Everyone but their owner sees these."),
    "top": Message("Only the top one of these shows."),
    "nobody": Message("Nobody sees these."),
    "shown": Message("Only those who know one of these may look at it."),
}


@attrs.frozen(eq=False, repr=False)
class ZoneRule(Rule):
    """Its function gives the cards that it starts with, for a game."""

    field: str = ""
    seen_by: SeenBy = "everyone"
    per_seat: bool = False
    count: int | Callable[[Any], int] | None = None
    ordered: bool = False
    faces: tuple[Any, ...] = attrs.field(default=(), converter=tuple[Any, ...])

    def __attrs_post_init__(self) -> None:
        if self.help in ("", *WHO_SEES.values()):  # so that it follows a variant's amendment
            object.__setattr__(self, "help", WHO_SEES.get(str(self.seen_by), ""))
