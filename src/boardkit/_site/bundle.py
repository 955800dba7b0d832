"""Gathers the Python that a static page needs, as one zip file."""

from __future__ import annotations

import io
import json
import os
import site
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from boardkit import Game, Registry, SetupError
from boardkit._public.registry import entry_points
from boardkit._rules.declarations import declarations_of
from boardkit._support.text import fold, printable
from boardkit.bots import make_bot

# What playing needs, all in pure Python. The terminal's and the server's libraries stay out.
_LIBRARIES = (
    "boardkit",
    "attr",
    "attrs",
    "pluggy",
    "polib",
    "tomli",
    "tomli_w",
    "typing_extensions",
)
_OURS_LEFT_OUT = (
    "_cli",
    "_template",
    "adapters",
    "notebook",
    "simulation",
    "testing",
    "web",
    "static",
)
_NEVER_PUBLISHED = ("__pycache__", "tests")
_COMPILED = (*EXTENSION_SUFFIXES, ".pyc", ".pyi")


class Bundle(NamedTuple):
    data: bytes
    recipe: dict[str, Any]  # for the worker
    published: list[str]  # the packages and files in it that are not boardkit's or its libraries'


def bundle(
    game: Game,
    registry: Registry,
    bots: Sequence[str],
    game_file: Path | None,
    variant_files: Sequence[Path],
    seed: int | None,
) -> Bundle:
    """Variants from TOML files and spreadsheets need no file, since the record holds them."""
    given = [Path(os.path.abspath(file)) for file in [*filter(None, [game_file]), *variant_files]]
    recipe: dict[str, Any] = {
        "plugins": _plugins(game, registry, bots),
        "opening": game.new_match(0).to_json(),
        "seed": None if seed is None else str(seed),  # JavaScript would round a long number
    }

    def with_files(paths: Sequence[str]) -> dict[str, Any]:
        first = 1 if game_file else 0
        return recipe | {"game_file": paths[0] if first else None, "variant_files": paths[first:]}

    found = _probe(with_files([str(file) for file in given]), bots)
    packages = _packages(found["modules"])
    files: dict[str, Path] = {}
    for package in *_LIBRARIES, *packages:
        files |= {f"lib/{name}": file for name, file in _files_of(package)}
    loose = _loose_files(found["opened"], set(files.values()), given)
    # They keep their places relative to each other, and to the current folder if that matters.
    is_relative = any(not os.path.isabs(path) for path in found["opened"])
    folders = [file.parent for file in loose] + [Path.cwd()] * is_relative
    top = Path(os.path.commonpath(folders or [Path.cwd()]))
    names = {file: file.relative_to(top).as_posix() for file in loose}
    files |= {f"files/{name}": file for file, name in names.items()}
    here = Path.cwd() if is_relative else top
    recipe["folder"] = f"files/{here.relative_to(top).as_posix()}"
    paths = [Path(os.path.relpath(file, here)).as_posix() for file in given]
    if len(loose) > len(given):
        _check_moved(names, with_files(paths), bots)
    return Bundle(_zipped(files), with_files(paths), [*packages, *names.values()])


def _check_moved(names: dict[Path, str], recipe: dict[str, Any], bots: Sequence[str]) -> None:
    """On the page the files lie elsewhere, so the game must find copies of them too."""
    with tempfile.TemporaryDirectory() as top:
        for file, name in names.items():
            copy = Path(top, "files", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
        folder = Path(top, recipe["folder"])
        folder.mkdir(parents=True, exist_ok=True)
        opened = _probe(recipe, bots, folder)["opened"]
    for file in map(Path, opened):
        if file in names:
            raise SetupError(
                f"The game reads {printable(str(file))} by its full path, which the page won't "
                f'have. Write Path(__file__).with_name("{printable(file.name)}") instead.'
            )


def _plugins(game: Game, registry: Registry, bots: Sequence[str]) -> list[str]:
    """The entry points of the packages that the game, its variants and its bots come from."""
    modules = [declarations_of(each).module for each in (game.definition, *game.variants)]
    modules += [type(make_bot(bot, registry)).__module__ for bot in bots]
    wanted = {"boardkit", *(module.partition(".")[0] for module in modules)}
    points = [point for point in entry_points() if point.module.partition(".")[0] in wanted]
    plugins = [point.value for point in points if point.group == "boardkit"]
    games = [point for point in points if point.group == "boardkit.games"]
    return plugins + [point.value for point in games if fold(point.name) == fold(game.name)]


def _probe(
    recipe: dict[str, Any], bots: Sequence[str], folder: Path | None = None
) -> dict[str, Any]:
    command = [sys.executable, "-P", "-m", "boardkit._site.probe"]
    asked = json.dumps([json.dumps(recipe), bots])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    ran = subprocess.run(
        command, input=asked, capture_output=True, text=True, env=environment, cwd=folder
    )
    found: dict[str, Any] = (
        {"problem": ran.stderr[-500:]} if ran.returncode else json.loads(ran.stdout)
    )
    if "problem" in found:
        raise SetupError(f"The game fails as the page would run it. {found['problem']}")
    return found


def _packages(modules: dict[str, str | None]) -> list[str]:
    """The top-level packages that the game brought in."""
    known = {*sys.stdlib_module_names, *_LIBRARIES}
    standard = sysconfig.get_path("stdlib")
    packages = set()
    for name, file in modules.items():
        package = name.partition(".")[0]
        if package in known or file is None or os.path.dirname(file) == standard:
            continue
        if file.endswith(tuple(EXTENSION_SUFFIXES)) and not package.endswith("__mypyc"):
            raise SetupError(
                f"The game uses {printable(package)}, which has compiled code. A static page runs "
                "only pure Python. Do without it, or use `boardkit serve`."
            )
        packages.add(package)
    return sorted(name for name in packages if not name.endswith("__mypyc"))


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    """Each file of a package or a module, with its path from the package's own name on."""
    spec = find_spec(package)
    assert spec is not None  # the probe imported it, from the same path
    if spec.submodule_search_locations is None and spec.origin:
        yield f"{package}.py", Path(spec.origin)
    left_out = {*_NEVER_PUBLISHED, *(_OURS_LEFT_OUT if package == "boardkit" else ())}
    for folder in map(Path, spec.submodule_search_locations or ()):
        for file in sorted(folder.rglob("*")):
            parts = file.relative_to(folder).parts
            is_hidden = any(part.startswith(".") or part in left_out for part in parts)
            if file.is_file() and not is_hidden and not file.name.endswith(_COMPILED):
                yield "/".join([package, *parts]), file


def _loose_files(opened: Sequence[str], packaged: set[Path], given: Sequence[Path]) -> list[Path]:
    """The files given, and those that they read, such as a spreadsheet or a catalogue."""
    installed = [
        *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
        site.getusersitepackages(),
    ]
    loose = [
        file
        for file in dict.fromkeys(Path(os.path.abspath(path)) for path in opened)
        if file.is_file() and file not in packaged and not file.name.endswith(_COMPILED)
        if file in given or not any(map(file.is_relative_to, installed))
    ]
    allowed = [Path.cwd(), *(file.parent for file in given)]
    for file in loose:
        if not any(map(file.is_relative_to, allowed)):
            raise SetupError(
                f"The game reads {printable(str(file))}, which a site would have to publish. "
                "If that is meant, move it into the game's folder."
            )
    return loose


def _zipped(files: dict[str, Path]) -> bytes:
    """The same files give the same bytes, so a browser's copy stays good until they change."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, file in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()
