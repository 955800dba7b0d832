"""What a rulebook has declared so far, and the fixed copy of it that a loaded game keeps."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from boardkit._support.errors import SetupError
from boardkit._support.images import ImageFolder


class Edit(NamedTuple):
    """A call to make on a game's tables when it is loaded."""

    method: str
    arguments: tuple[Any, ...]
    package: str  # of the code that declared it


class Declarations:
    def __init__(
        self,
        owner: Any,
        label: str,
        module: str,
        state: Any = None,
        toml: str | None = None,
        edits: Iterable[Edit] = (),
    ) -> None:
        self.owner = owner  # the definition or variant
        self.label = label  # what errors call it
        self.module = module  # the one that made it
        self.state = state  # a definition's state class
        self.toml = toml  # the file that a variant was read from, which records embed
        self.edits = list(edits)
        # These two are read from the owner's own declarations, and not from a snapshot.
        self.images = ImageFolder(None)
        self.toml_beside_code = ""  # a folder's data, which records embed, if it also has Python

    def add(self, method: str, *arguments: Any) -> None:
        self.toml = None  # the text no longer says it all
        self.edits.append(Edit(method, arguments, _package(calling_module())))

    def import_name(self) -> str | None:
        """The name under which its module holds the owner, if another process can import it."""
        if self.module == "__main__" or self.module not in sys.modules:
            return None
        held = vars(sys.modules[self.module]).items()
        return next((name for name, value in held if value is self.owner), None)

    def snapshot(self) -> Snapshot:
        """A copy that later declarations, and later changes to their data, leave as it is."""
        edits = [edit._replace(arguments=_copied(edit.arguments)) for edit in self.edits]
        return Snapshot(self.owner, self.label, self.module, self.state, self.toml, edits)


class Snapshot(Declarations):
    def __reduce__(self) -> tuple[Any, ...]:
        # Importing the owner declares its own package's edits again, so only the rest are sent.
        own, package = 0, _package(self.module)
        if self.import_name():
            others = (n for n, edit in enumerate(self.edits) if edit.package != package)
            own = next(others, len(self.edits))
        return _unpickled, (self.owner, self.label, self.toml, own, self.edits[own:])


class Declaring:
    """The base of definitions and variants, which keeps their declarations out of sight."""

    def __init__(self, label: str, state: Any = None) -> None:
        module = calling_module()
        self._declarations = Declarations(self, label, module, state)
        if file := getattr(sys.modules.get(module), "__file__", None):
            self._declarations.images = ImageFolder(Path(file).parent)

    def __reduce_ex__(self, protocol: Any) -> Any:
        # By reference where it can be imported, as pickle treats a function.
        if name := self._declarations.import_name():
            return _imported, (self._declarations.module, name)
        return super().__reduce_ex__(protocol)


def declarations_of(rulebook: Declaring) -> Declarations:
    return rulebook._declarations  # noqa: SLF001 - the one way in, for the layers above


def calling_module() -> str:
    """The name of the nearest module on the stack that isn't boardkit's own."""
    frame: FrameType | None = sys._getframe()  # noqa: SLF001 - documented, and fast
    while frame:
        name: str = frame.f_globals.get("__name__", "")
        if _package(name) not in ("boardkit", "typing"):  # Variant[Zoo](...) goes through typing
            return name
        frame = frame.f_back
    return ""


def _package(module: str) -> str:
    return module.partition(".")[0]


def _copied(data: Any) -> Any:
    if type(data) is dict:
        return {key: _copied(value) for key, value in data.items()}
    return type(data)(map(_copied, data)) if type(data) in (list, tuple) else data


def _imported(module: str, name: str) -> Any:
    return getattr(import_module(module), name)


def _unpickled(
    owner: Declaring, label: str, toml: str | None, own: int, more: list[Edit]
) -> Snapshot:
    here = declarations_of(owner)
    if len(here.edits) < own:
        raise SetupError(
            f"Importing {here.module} doesn't give all the rules that {label} had when it was "
            "loaded. Declare every rule as the module is imported, or in a Variant of its own."
        )
    return Snapshot(owner, label, here.module, here.state, toml, here.edits[:own] + more)
