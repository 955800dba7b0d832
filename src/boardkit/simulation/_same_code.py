"""Noticing that a worker has other code for a game or a bot than the process that sent it.

Whatever can be imported is sent by name, and a worker imports each module only once. So after an
edit, a worker that is still running would play the old rules.
"""

from __future__ import annotations

import hashlib
import inspect
import json
import sys
import sysconfig
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit.simulation._plan import Plan

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")

# By module name: its spec, and the digest that its file had when a run first used it. The file may
# be edited later, but the module in memory stays as it was.
_first_digests: dict[str, tuple[object, str]] = {}


class Fingerprint(NamedTuple):
    sources: dict[str, str]  # a digest of each module's file
    components: list[str]  # and of each game's data, which may come from other files

    @classmethod
    def of(cls, plan: Plan) -> Fingerprint:
        return cls(
            {name: _source_digest(module) for name, module in _modules(plan).items()},
            [_components(game) for game in plan.games],
        )

    def changed_module(self) -> str | None:
        """In a worker: a module that it has imported, and that is not the same as the sender's."""
        for name, theirs in self.sources.items():
            ours = _source_digest(sys.modules[name]) if sys.modules.get(name) else ""
            if ours and theirs and ours != theirs:
                return name
        return None

    def changed_components(self, plan: Plan) -> bool:
        return self.components != [_components(game) for game in plan.games]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _file_of(module: ModuleType) -> Path:
    return Path(inspect.getattr_static(module, "__file__", None) or "")  # lazy modules stay lazy


def _source_digest(module: ModuleType) -> str:
    """Empty if the source can't be read, as from a zip file."""
    spec, digest = _first_digests.get(module.__name__, (..., ""))
    if spec is not module.__spec__:  # reloading a module gives it a new one
        file = _file_of(module)
        try:
            digest = _digest(file.read_text("utf-8", "replace")) if file.suffix == ".py" else ""
        except OSError:
            digest = ""
        _first_digests[module.__name__] = module.__spec__, digest
    return digest


def _components(game: Game) -> str:
    data = {name: each.data for name, each in engine_of(game).tables.components.items()}
    return _digest(json.dumps(data, skipkeys=True, default=lambda other: None))


def _modules(plan: Plan) -> dict[str, ModuleType]:
    """Those of the rules' and the bots' packages, and any others of the user's own."""
    owners: list[Any] = [type(bot) for bot in plan.bots]
    packages = set()
    for game in plan.games:
        recipe = engine_of(game).recipe
        for declared in (recipe.declared, *(variant.declared for variant in recipe.variants)):
            packages.add(_package(declared.module))
        owners += [rule.function for rule in game.rules.values()]
    packages.update(_package(getattr(owner, "__module__", None) or "") for owner in owners)
    left_out = {"__main__", "__mp_main__", "boardkit", *sys.stdlib_module_names}
    return {
        name: module
        for name, module in sys.modules.copy().items()
        if inspect.ismodule(module)
        and _package(name) not in left_out
        and (_package(name) in packages or _is_users_own(_file_of(module)))
    }


def _is_users_own(file: Path) -> bool:
    """Whether it is source that came neither with Python nor with an installed package."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return file.suffix == ".py" and not is_installed and not file.is_relative_to(_STANDARD_LIBRARY)


def _package(module: str) -> str:
    return module.partition(".")[0]
