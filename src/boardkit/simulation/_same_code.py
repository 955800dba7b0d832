"""Noticing that a worker has other code for a game or a bot than the process that sent it.

Whatever can be imported is sent by name, and a worker imports each module only once. So after an
edit, a worker that is still running would play the old rules.
"""

from __future__ import annotations

import hashlib
import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._match.game import Game
from boardkit.simulation._plan import Plan

_sources_when_first_used: dict[str, tuple[object, str]] = {}  # in a worker: (spec, digest) by name


class Fingerprint(NamedTuple):
    python: str
    sources: dict[str, str]  # a digest of each module's file
    functions: dict[str, dict[str, str]]  # and of each function that it has in memory
    components: list[str]  # of each game's data, which may come from other files

    @classmethod
    def of(cls, plan: Plan) -> Fingerprint:
        modules = _modules(plan)
        return cls(
            sys.version,
            {name: _source(module) for name, module in modules.items()},
            {name: _functions(module) for name, module in modules.items()},
            [_components(game) for game in plan.games],
        )

    def changed_module(self) -> str | None:
        """In a worker: a module that it has imported, and that is not the same as the sender's."""
        for name, source in self.sources.items():
            if module := sys.modules.get(name):
                if source and _source_when_first_used(module) not in (source, ""):
                    return name
                ours = _functions(module) if sys.version == self.python else {}
                if any(ours.get(key, code) != code for key, code in self.functions[name].items()):
                    return name
        return None

    def changed_components(self, plan: Plan) -> bool:
        return self.components != [_components(game) for game in plan.games]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _source(module: ModuleType) -> str:
    """Empty if it can't be read, as from a zip file."""
    file = vars(module).get("__file__") or ""
    try:
        return _digest(Path(file).read_text("utf-8", "replace")) if file.endswith(".py") else ""
    except OSError:
        return ""


def _source_when_first_used(module: ModuleType) -> str:
    spec, source = _sources_when_first_used.get(module.__name__, (..., ""))
    if spec is not module.__spec__:  # reloading a module gives it a new one
        source = _source(module)
        _sources_when_first_used[module.__name__] = module.__spec__, source
    return source


def _functions(module: ModuleType) -> dict[str, str]:
    names = dict(vars(module))
    if "@pytest_ar" in names:  # pytest has rewritten it, here and not there
        return {}
    for name, value in list(names.items()):
        if isinstance(value, type) and value.__module__ == module.__name__:
            names.update({f"{name}.{key}": each for key, each in vars(value).items()})
    return {
        name: _digest(_spelt_out(value.__code__))
        for name, value in names.items()
        if isinstance(value, FunctionType) and value.__code__.co_filename == names.get("__file__")
    }


def _spelt_out(constant: object) -> str:
    """Compiled code as text that is the same in every process, wherever its file is."""
    if isinstance(constant, CodeType):
        return _spelt_out((constant.co_code, constant.co_names, constant.co_consts))
    if isinstance(constant, frozenset):
        return str(sorted(map(_spelt_out, constant)))
    if isinstance(constant, tuple):
        return str([_spelt_out(each) for each in constant])
    return hex(constant) if isinstance(constant, int) else repr(constant)


def _components(game: Game) -> str:
    data = {name: each.data for name, each in engine_of(game).tables.components.items()}
    return _digest(json.dumps(data, skipkeys=True, default=lambda other: None))


def _modules(plan: Plan) -> dict[str, ModuleType]:
    """Those of the rules' and the bots' packages, and of any uninstalled ones that they use."""
    owners: list[Any] = [type(bot) for bot in plan.bots]
    packages = set()
    for game in plan.games:
        recipe = engine_of(game).recipe
        for declared in (recipe.declared, *(variant.declared for variant in recipe.variants)):
            packages.add(_package(declared.module))
        owners += [rule.function for rule in game.rules.values()]
    packages.update(_package(getattr(owner, "__module__", None) or "") for owner in owners)
    loaded = [(name, each) for name, each in sys.modules.copy().items() if inspect.ismodule(each)]
    modules: dict[str, ModuleType] = {}
    seen = {"", "__main__", "__mp_main__", "boardkit", *sys.stdlib_module_names}
    while new := packages - seen:
        seen |= new
        found = {name: module for name, module in loaded if _package(name) in new}
        modules |= found
        packages = {package for module in found.values() for package in _own_imports(module)}
    return modules


def _own_imports(module: ModuleType) -> Iterator[str]:
    for value in list(vars(module).values()):
        is_code = isinstance(value, FunctionType | type)
        used = sys.modules.get(value.__module__) if is_code else value
        if isinstance(used, ModuleType):
            file = vars(used).get("__file__")
            if file and {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts):
                yield _package(used.__name__)


def _package(module: str) -> str:
    return module.partition(".")[0]
