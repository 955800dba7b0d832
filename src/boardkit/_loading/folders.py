"""An expansion: a folder whose Python, TOML, spreadsheets and catalogues make one variant."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from boardkit._engine.assembly import check_is_for
from boardkit._loading.files import (
    OTHER_SPREADSHEETS,
    SPREADSHEETS,
    VARIANT_FILES,
    labelled,
    name_of_file,
    read_variant,
    reading,
)
from boardkit._loading.sheets.headers import is_notes
from boardkit._loading.sheets.reading import SheetVariant
from boardkit._loading.sheets.toml_text import document
from boardkit._rules.declarations import Edit, declarations_of
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.variant_file import FILE_FORMAT, parse_toml
from boardkit._support import limits
from boardkit._support.catalogues import files_in
from boardkit._support.errors import SetupError
from boardkit._support.files import as_text, read_bytes
from boardkit._support.text import fold, quote

# Hidden and private files, an open workbook's lock, and what belongs to other tools.
_PASSED_OVER = ".", "_", "~$", "test_", "conftest.py", "pyproject.toml", "ruff.toml"
# How many levels of tables two files may share. Below that, a thing comes from only one.
_SHARED_LEVELS = {
    "options": 1,
    "rules": 1,
    "components": 1,
    "add": 2,
    "looks": 2,
    "translations": 2,
}


class FolderVariant(SheetVariant):
    """A record embeds a folder's data, so it keeps the rest apart, to be joined to that again."""

    code: Sequence[Variant] = ()
    python_files: Sequence[Path] = ()
    catalogues: Sequence[Path] = ()  # folders of them

    @property
    def is_more_than_data(self) -> bool:
        declared = declarations_of(self)
        return declared.toml is None and bool(declared.edits)


def joined(
    name: str, game: str, code: Sequence[Variant], toml: str, catalogues: Sequence[Path]
) -> FolderVariant:
    """The Python comes first, since the data may set options and components that it declares."""
    data = [Variant.from_toml(toml, name)] if toml else []
    help = next((part.help for part in (*data, *code) if part.help), "")
    version = max((part.version for part in code), default=1)
    variant = FolderVariant(name, game=game, help=help, version=version)
    variant.code, variant.catalogues = code, catalogues
    declared = declarations_of(variant)
    declared.edits = [edit for part in (*code, *data) for edit in declarations_of(part).edits]
    if declared.edits and not any(declarations_of(part).edits for part in code):
        declared.toml = toml
    else:
        declared.toml_beside_code = toml
    declared.edits += [Edit("add_translations", (folder,), "") for folder in catalogues]
    return variant


def as_recorded(handed: Variant, toml: str, with_code: bool) -> Variant:
    """A variant as a record has it: its data from there, and the rest from the one handed in."""
    code, catalogues = [handed], []
    if isinstance(handed, FolderVariant):
        code, catalogues = [*handed.code], [*handed.catalogues]
    variant = joined(handed.name, handed.game, code if with_code else [], toml, catalogues)
    declarations_of(variant).images = declarations_of(handed).images
    return variant


class Folder:
    """Opening one runs its Python. Its spreadsheets wait until the game is known."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with reading(path):
            files = _files_in(path)
        self._python = [file for file in files if file.suffix.lower() == ".py"]
        self._code = [read_variant(file) for file in self._python]
        self._tomls = {file: _parsed(file) for file in files if file.suffix.lower() == ".toml"}
        # A designer's own .ods may lie beside what it was saved as.
        saved = {file.stem for file in files if file.suffix.lower() in SPREADSHEETS}
        self._sheets = [
            file
            for file in files
            if file.suffix.lower() in SPREADSHEETS + OTHER_SPREADSHEETS * (file.stem not in saved)
        ]

    @property
    def game_name(self) -> str:
        """Empty if no file says."""
        named = [part.game for part in self._code]
        named += [data["game"] for data in self._tomls.values() if "game" in data]
        return str(named[0]) if named else ""

    def as_variant(self, game: GameDefinition, earlier: Sequence[Variant]) -> FolderVariant:
        parts = dict(zip(self._python, self._code, strict=True))
        for file, data in self._tomls.items():
            with reading(file):  # alone, so that a mistake comes with its file's name
                parts[file] = Variant.from_toml(document({"game": game.name} | data))
        _check_game(parts, game)
        sheets = {file: read_variant(file, game, [*earlier, *self._code]) for file in self._sheets}
        _check_game(sheets, game)
        by_file = self._tomls | {
            file: parse_toml(declarations_of(part).toml or "") for file, part in sheets.items()
        }
        with reading(self._path):
            data = _merged(by_file)
            name = self._name(data.pop("name", None))
            toml = document({"format": FILE_FORMAT, "game": game.name} | data) if data else ""
            catalogues = [each for each in (self._path, self._path / "locale") if files_in(each)]
            variant = joined(name, game.name, self._code, toml, [*map(Path.absolute, catalogues)])
        variant.python_files = self._python
        variant.parts = [part for part in sheets.values() if isinstance(part, SheetVariant)]
        labelled(variant, self._path)
        return variant

    def _name(self, given: str | None) -> str:
        """Its Python's comes first, so that a record opens with that file alone."""
        if self._code and given and fold(given) != fold(self._code[0].name):
            raise SetupError(
                f"{self._python[0].name} calls the variant {self._code[0].name}, but another file "
                f"calls it {quote(given)}. Give it one name."
            )
        return self._code[0].name if self._code else given or name_of_file(self._path)


def _files_in(folder: Path) -> list[Path]:
    try:
        files = sorted(
            file
            for file in folder.iterdir()
            if file.suffix.lower() in VARIANT_FILES + OTHER_SPREADSHEETS
            and not (file.name.startswith(_PASSED_OVER) or is_notes(file.stem))
        )
    except OSError as cause:
        raise SetupError(f"Can't read the folder: {cause.strerror}.") from None
    if len(files) > limits.FOLDER_FILES:
        raise SetupError(
            f"It has more than {limits.FOLDER_FILES} Python, TOML and spreadsheet files. "
            "Give the variant a folder of its own."
        )
    return files


def _parsed(file: Path) -> dict[str, Any]:
    with reading(file):
        limit = limits.VARIANT_BYTES
        data = parse_toml(as_text(read_bytes(file, limit, SetupError), limit, SetupError))
        top = {fold(key).replace("-", "_"): value for key, value in data.items()}
        if len(top) < len(data):
            raise SetupError("Two of its keys differ only in letter case. Keep one.")
        return top


def _check_game(parts: dict[Path, Variant], game: GameDefinition) -> None:
    for file, part in parts.items():
        with reading(file):
            check_is_for(part, game)


def _merged(by_file: dict[Path, dict[str, Any]]) -> dict[str, Any]:
    """What the files say, as one variant file. Two may not say different things of one key."""
    givers: dict[tuple[str, ...], Path] = {}

    def merge(into: dict[str, Any], path: tuple[str, ...], value: Any, file: Path) -> None:
        key, section = path[-1], path[0]
        if isinstance(value, dict) and len(path) <= _SHARED_LEVELS.get(section, 0):
            givers.setdefault(path, file)
            if isinstance(table := into.setdefault(key, {}), dict):
                for inner, each in value.items():
                    merge(table, (*path, inner), each, file)
                return
        if key not in into:
            into[key], givers[path] = value, file
        elif section in ("add", "rules") and type(into[key]) is type(value) is list:
            into[key] = into[key] + value
        elif section == "add" or into[key] != value:
            raise SetupError(
                f"Both {quote(givers[path].name)} and {quote(file.name)} give "
                f"{quote('.'.join(path))}. Keep it in one of them."
            )

    merged: dict[str, Any] = {}
    for file, data in by_file.items():
        for key, value in data.items():
            if key not in ("format", "game"):
                merge(merged, (key,), value, file)
    return merged
