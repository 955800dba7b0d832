"""Classic games for boardkit. Each module holds one, and is imported when it is first used."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

import boardkit


@boardkit.hookimpl
def boardkit_games() -> list[boardkit.GameDefinition]:
    """Every game, for a registry that is made by hand."""
    from pkgutil import iter_modules

    return [__getattr__(found.name).game for found in iter_modules(__path__)]


def __getattr__(name: str) -> ModuleType:
    if find_spec(f"{__name__}.{name}") is None:
        raise AttributeError(f"There is no classic game {name!r}.")
    return import_module(f"{__name__}.{name}")
