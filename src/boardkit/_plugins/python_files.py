"""Running a Python file that makes a game or a variant."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from typing import NamedTuple

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._files import as_text, read_bytes
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition
from boardkit._rules.variant import Variant
from boardkit._text import printable

_MODULE = "_boardkit_file"


class Made(NamedTuple):
    """What a file made at its top level, leaving out what it imported."""

    games: list[GameDefinition]
    variants: list[Variant]

    def game(self) -> GameDefinition:
        if not self.games and self.variants:
            raise SetupError(
                f"It makes a variant of {self.variants[0].game}, not a game. "
                "Name that game, and give the file with --variant or variants=."
            )
        if len(self.games) != 1:
            raise SetupError(
                f"It makes {len(self.games)} games, and must make exactly one at the top level: "
                'game = boardkit.GameDefinition("name", ...).'
            )
        return self.games[0]

    def variant(self) -> Variant:
        if self.games and not self.variants:
            raise SetupError(
                f"It makes the game {self.games[0].name}, not a variant. Give it as the game."
            )
        if len(self.variants) != 1:
            raise SetupError(
                f"It makes {len(self.variants)} variants, and must make exactly one at the top "
                'level: variant = boardkit.Variant("name", game="...").'
            )
        return self.variants[0]


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Put a file's name before any error."""
    try:
        yield
    except SetupError as error:
        raise type(error)(f"In {printable(str(path))}: {error}") from error.__cause__


def run_file(path: Path) -> Made:
    if path.suffix.lower() != ".py":
        raise SetupError("A game file's name must end in .py.")
    limit = _limits.VARIANT_BYTES
    source = as_text(read_bytes(path, limit, SetupError), limit, SetupError)
    # The module is importable only while it runs, so pickles carry its code and not its name.
    spec = ModuleSpec(_MODULE, SourceFileLoader(_MODULE, str(path)))
    module = module_from_spec(spec)
    module.__file__ = str(path)
    outer = sys.modules.get(_MODULE)  # one file may load another
    sys.modules[_MODULE] = module
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise SetupError(_explain(path, error)) from error
    finally:
        sys.modules.pop(_MODULE, None)
        if outer:
            sys.modules[_MODULE] = outer
    own = dict.fromkeys(
        value
        for value in vars(module).values()
        if isinstance(value, GameDefinition | Variant) and declarations_of(value).module == _MODULE
    )
    return Made(
        [each for each in own if isinstance(each, GameDefinition)],
        [each for each in own if isinstance(each, Variant)],
    )


def _explain(path: Path, error: BaseException) -> str:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"Line {frame.lineno}: " for frame in frames if frame.filename == str(path)]
    problem = f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
    if isinstance(error, ModuleNotFoundError) and (path.parent / f"{error.name}.py").exists():
        problem += ". To import a file that lies beside it, put their folder on PYTHONPATH."
    elif isinstance(error, ImportError) and "relative import" in str(error):
        problem += (
            ". It is part of a package: install that, and give the name in place of the file."
        )
    return printable(problem)
