"""Variants that live in a file of their own."""

from __future__ import annotations

import sys
import traceback
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._files import as_text, read_bytes
from boardkit._rules.declarations import declarations_of
from boardkit._rules.variant import Variant
from boardkit._text import printable

_MODULE = "_boardkit_variant_file"


def read_variant(path: Path) -> Variant:
    """Read a TOML file, or run a Python one."""
    label = printable(str(path))
    try:
        if path.suffix.lower() not in (".toml", ".py"):
            raise SetupError("A variant file's name must end in .toml or .py.")
        data = read_bytes(path, _limits.VARIANT_BYTES, SetupError)
        if path.suffix.lower() == ".py":
            variant = _run(path, as_text(data, _limits.VARIANT_BYTES, SetupError))
        else:
            variant = Variant.from_toml(data, name=_name(path))
    except SetupError as error:
        raise SetupError(f"In {label}: {error}") from error.__cause__
    declarations_of(variant).label = label
    return variant


def _name(path: Path) -> str:
    words = "".join(c if c.isalnum() else " " for c in path.stem).split()
    return "-".join(words)[: _limits.NAME_LENGTH] or "house"


def _run(path: Path, source: str) -> Variant:
    # The module is importable only while it runs, so pickles carry its code and not its name.
    spec = ModuleSpec(_MODULE, SourceFileLoader(_MODULE, str(path)))
    module = sys.modules[_MODULE] = module_from_spec(spec)
    module.__file__ = str(path)
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"Line {frame.lineno}: " for frame in frames if frame.filename == str(path)]
        problem = f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
        raise SetupError(printable(problem)) from error
    finally:
        sys.modules.pop(_MODULE, None)
    variants = {value for value in vars(module).values() if isinstance(value, Variant)}
    found = {variant for variant in variants if declarations_of(variant).module == _MODULE}
    if len(found) != 1:
        raise SetupError(
            f"It makes {len(found)} variants, and must make exactly one at the top level: "
            'variant = boardkit.Variant("name", game="...").'
        )
    return found.pop()
