"""The hooks. They only register things, at load time: none runs during play."""

from __future__ import annotations

from collections.abc import Iterable

import pluggy

from boardkit._public.bot import Bot
from boardkit._rules.definition import GameDefinition, Variant

hookspec = pluggy.HookspecMarker("boardkit")
hookimpl = pluggy.HookimplMarker("boardkit")
"""Marks a function as a hook: ``boardkit_games``, ``boardkit_variants`` or ``boardkit_bots``."""


@hookspec
def boardkit_games() -> Iterable[GameDefinition]:
    """Give the plugin's games."""
    return ()


@hookspec
def boardkit_variants() -> Iterable[Variant]:
    """Give the plugin's variants. They apply only to a game that asks for them by name."""
    return ()


@hookspec
def boardkit_bots() -> Iterable[type[Bot]]:
    """Give the plugin's bot classes."""
    return ()
