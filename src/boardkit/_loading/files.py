"""Games and variants that live in a file of their own."""

from __future__ import annotations

import contextlib
import sys
import warnings
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from typing import NamedTuple

from boardkit._rules.data import fault_of
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.files import as_text, read_bytes
from boardkit._support.images import ImageFolder
from boardkit._support.text import listing, plain_words, printable

# Running a Python file that makes a game or a variant.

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
    limit = limits.VARIANT_BYTES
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


# Variant files of every kind

SPREADSHEETS = (".csv", ".tsv", ".xlsx")
OTHER_SPREADSHEETS = (".xls", ".xlsm", ".ods", ".numbers")  # so that an error can name the way out
DATA_FILES = (".toml", *SPREADSHEETS)  # they run no code
VARIANT_FILES = (*DATA_FILES, ".py")


def read_variant(
    path: Path, game: GameDefinition | None = None, earlier: Sequence[Variant] = ()
) -> Variant:
    """Read a TOML file, a spreadsheet or a folder, or run a Python file.

    A spreadsheet is read against the components of its game and of the variants before it.
    """
    if game and path.is_dir():
        from boardkit._loading.folders import Folder

        return Folder(path).as_variant(game, earlier)
    variant: Variant
    suffix = path.suffix.lower()
    with reading(path):
        if suffix == ".py":
            variant = run_file(path).variant()
        elif suffix == ".toml":
            data = read_bytes(path, limits.VARIANT_BYTES, SetupError)
            variant = Variant.from_toml(data, name=name_of_file(path))
        elif suffix in SPREADSHEETS and game:
            from boardkit._loading.sheets.reading import as_variant, open_book

            variant = as_variant(open_book(path), name_of_file(path), game, earlier)
            warn_of(path, variant.left_out)
        elif suffix in OTHER_SPREADSHEETS:
            raise SetupError(
                "This kind of spreadsheet can't be read. Save it as .xlsx or CSV UTF-8."
            )
        elif not (suffix or path.exists()):
            raise SetupError("There is no such folder. Check its name.")
        else:
            raise SetupError(f"A variant file's name must end in {listing(VARIANT_FILES)}.")
    return labelled(variant, path)


def warn_of(path: Path, left_out: Sequence[str]) -> None:
    for each in left_out:
        warnings.warn(f"In {printable(str(path))}: {each}", stacklevel=1)


def explained(error: SetupError, variants: Sequence[Variant]) -> SetupError:
    """An error from assembling a game. If it lies in a spreadsheet, it names the cell."""
    from boardkit._loading.sheets.reading import pointing_to_cell

    fault = fault_of(error)
    message = pointing_to_cell(fault, variants) if fault else ""
    return SetupError(message) if message else error


def labelled(variant: Variant, path: Path) -> Variant:
    """Have errors call a variant by its file or folder, and look there for its pictures."""
    declarations_of(variant).label = printable(str(path))
    declarations_of(variant).images = ImageFolder(path if path.is_dir() else path.parent)
    return variant


def name_of_file(path: Path) -> str:
    stem = path.resolve().name if path.is_dir() else path.stem
    return "-".join(plain_words(stem))[: limits.NAME_LENGTH] or "house"
