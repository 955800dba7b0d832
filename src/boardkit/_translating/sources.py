"""The messages that are written out in source files."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract_from_file

from boardkit._rules.declarations import Declarations

_OUR_FOLDER = Path(__file__).parents[1]
_CALLS = {
    ".py": ("python", {"Message": (1,), "plural": (1, 2)}),
    ".js": ("javascript", {"t": (1,), "tn": (1, 2)}),
}


class Text(NamedTuple):
    english: str
    plural: str = ""
    comments: tuple[str, ...] = ()  # for the translator


def messages_in(files: Iterable[Path]) -> Iterator[Text]:
    for file in files:
        method, calls = _CALLS[file.suffix]
        found = extract_from_file(
            method, file, calls, ["Translators:"], {"parse_template_string": True}, True
        )
        for _, message, comments, _ in found:
            english, plural = (message, "") if isinstance(message, str) else message[:2]
            yield Text(english, plural, (" ".join(comments),) if comments else ())


@cache
def our_messages() -> tuple[Text, ...]:
    """Those of the engine and the front ends."""
    files = [file for file in sorted(_OUR_FOLDER.rglob("*")) if file.suffix in _CALLS]
    return tuple(messages_in(files))


def files_of(declared: Declarations) -> list[Path]:
    """The Python files of a game or a variant: its whole package, if it is in one."""
    package = sys.modules.get(declared.module.partition(".")[0])
    if folders := getattr(package, "__path__", None):
        return [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    # A file that was run, rather than imported, has left only its functions behind.
    things = [argument for edit in declared.edits for argument in edit.arguments]
    functions = [getattr(thing, "function", thing) for thing in things]
    files = {Path(f.__code__.co_filename) for f in functions if hasattr(f, "__code__")}
    return sorted(file for file in files if file.is_file() and _OUR_FOLDER not in file.parents)


def literals_in(files: Iterable[Path]) -> set[str]:
    """Every string that is written out whole."""
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
