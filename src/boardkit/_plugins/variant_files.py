"""Variants that live in a file of their own."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from pathlib import Path

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._files import read_bytes
from boardkit._plugins.python_files import reading, run_file
from boardkit._rules.data import fault_of
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition
from boardkit._rules.variant import Variant
from boardkit._text import listing, printable

SPREADSHEETS = (".csv", ".tsv", ".xlsx")
OTHER_SPREADSHEETS = (".xls", ".xlsm", ".ods", ".numbers")  # so that an error can name the way out
DATA_FILES = (".toml", *SPREADSHEETS)  # they run no code
VARIANT_FILES = (*DATA_FILES, ".py")


def read_variant(
    path: Path, game: GameDefinition | None = None, earlier: Sequence[Variant] = ()
) -> Variant:
    """Read a TOML file or a spreadsheet, or run a Python file.

    A spreadsheet is read against the components of its game and of the variants before it.
    """
    variant: Variant
    suffix = path.suffix.lower()
    with reading(path):
        if suffix == ".py":
            variant = run_file(path).variant()
        elif suffix == ".toml":
            data = read_bytes(path, _limits.VARIANT_BYTES, SetupError)
            variant = Variant.from_toml(data, name=name_of_file(path))
        elif suffix in SPREADSHEETS and game:
            from boardkit._sheets.reading import as_variant, open_book

            variant = as_variant(open_book(path), name_of_file(path), game, earlier)
            warn_of(path, variant.left_out)
        elif suffix in OTHER_SPREADSHEETS:
            raise SetupError(
                "This kind of spreadsheet can't be read. Save it as .xlsx or CSV UTF-8."
            )
        else:
            raise SetupError(f"A variant file's name must end in {listing(VARIANT_FILES)}.")
    return labelled(variant, path)


def warn_of(path: Path, left_out: Sequence[str]) -> None:
    for each in left_out:
        warnings.warn(f"In {printable(str(path))}: {each}", stacklevel=1)


def explained(error: SetupError, variants: Sequence[Variant]) -> SetupError:
    """An error from assembling a game. If it lies in a spreadsheet, it names the cell."""
    from boardkit._sheets.reading import pointing_to_cell

    fault = fault_of(error)
    message = pointing_to_cell(fault, variants) if fault else ""
    return SetupError(message) if message else error


def labelled(variant: Variant, path: Path) -> Variant:
    """Have errors call a variant by its file."""
    declarations_of(variant).label = printable(str(path))
    return variant


def name_of_file(path: Path) -> str:
    words = "".join(c if c.isalnum() else " " for c in path.stem).split()
    return "-".join(words)[: _limits.NAME_LENGTH] or "house"
