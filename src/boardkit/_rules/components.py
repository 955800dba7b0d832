"""Declaring what is in a game's box."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from boardkit._rules.data import Data


class Component(NamedTuple):
    name: str
    data: Any
    read: Callable[[Data, Any], Any]
    help: str
    source: str = ""  # the variant that replaced the data
    columns: tuple[tuple[str, type], ...] = ()
    table: tuple[str, Callable[[Any], Any]] | None = None
