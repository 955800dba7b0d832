"""Classic games for boardkit."""

from importlib import import_module
from pkgutil import iter_modules

import boardkit


@boardkit.hookimpl
def boardkit_games() -> list[boardkit.GameDefinition]:
    """Each module of this package holds one game."""
    return [import_module(f"{__name__}.{found.name}").game for found in iter_modules(__path__)]
