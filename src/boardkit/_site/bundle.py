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
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from boardkit import Game, Registry, SetupError, Variant
from boardkit._loading.folders import FolderVariant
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
    "_printing",
    "_template",
    "adapters",
    "notebook",
    "simulation",
    "testing",
    "web",
    "static",
)
PICTURES = "pictures.json"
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
    sources: Sequence[str | Path],
    seed: int | None,
) -> Bundle:
    """The record holds what TOML files and spreadsheets say, so those need not be copied.

    :param sources: where each of the game's variants came from.
    """
    from_files = [
        _from_file(variant, source)
        for variant, source in zip(game.variants, sources, strict=True)
        if isinstance(source, Path)
    ]
    python = [file for each in from_files for file in each.python]
    given = [Path(os.path.abspath(file)) for file in [*filter(None, [game_file]), *python]]
    pictures = _pictures(game)
    recipe: dict[str, Any] = {
        "plugins": _plugins(game, registry, bots),
        "opening": game.new_match(0).to_json(),
        "seed": None if seed is None else str(seed),  # JavaScript would round a long number
    }

    def with_files(spelt: Callable[[Path], str]) -> dict[str, Any]:
        variants = [
            {
                "name": name,
                "python": [*map(spelt, python)],
                "catalogues": [*map(spelt, catalogues)],
            }
            for name, python, catalogues in from_files
        ]
        return recipe | {"game_file": game_file and spelt(game_file), "variants": variants}

    found = _probe(with_files(os.path.abspath), pictures, bots)
    packages = _packages(found["modules"])
    files: dict[str, Path] = {}
    for package in *_LIBRARIES, *packages:
        files |= {f"lib/{name}": file for name, file in _files_of(package)}
    homes = [each if each.is_dir() else each.parent for each in sources if isinstance(each, Path)]
    loose = _loose_files(found["opened"], set(files.values()), given, homes)
    # They keep their places relative to each other, and to the current folder if that matters.
    is_relative = any(not os.path.isabs(path) for path in found["opened"])
    folders = [file.parent for file in loose] + [Path.cwd()] * is_relative
    top = Path(os.path.commonpath(folders or [Path.cwd()]))
    names = {file: file.relative_to(top).as_posix() for file in loose}
    files |= {f"files/{name}": file for file, name in names.items()}
    here = Path.cwd() if is_relative else top
    recipe["folder"] = f"files/{here.relative_to(top).as_posix()}"
    recipe = with_files(lambda file: Path(os.path.relpath(file, here)).as_posix())
    if len(loose) > len(given):
        _check_moved(names, recipe, pictures, bots)
    contents = {name: file.read_bytes() for name, file in files.items()}
    contents[PICTURES] = json.dumps(pictures).encode()
    return Bundle(_zipped(contents), recipe, [*packages, *names.values()])


class _FromFile(NamedTuple):
    name: str
    python: Sequence[Path]
    catalogues: Sequence[Path]


def _from_file(variant: Variant, source: Path) -> _FromFile:
    if isinstance(variant, FolderVariant):
        return _FromFile(variant.name, variant.python_files, variant.catalogues)
    return _FromFile(variant.name, [source] if source.suffix.lower() == ".py" else [], [])


def _pictures(game: Game) -> list[dict[str, str]]:
    """The game's and each variant's, as they are drawn. The files themselves are not published."""
    _ = game.looks  # which reads them
    return [declarations_of(each).images.urls for each in (game.definition, *game.variants)]


def _check_moved(
    names: dict[Path, str], recipe: dict[str, Any], pictures: object, bots: Sequence[str]
) -> None:
    """On the page the files lie elsewhere, so the game must find copies of them too."""
    with tempfile.TemporaryDirectory() as top:
        for file, name in names.items():
            copy = Path(top, "files", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
        folder = Path(top, recipe["folder"])
        folder.mkdir(parents=True, exist_ok=True)
        opened = _probe(recipe, pictures, bots, folder)["opened"]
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
    recipe: dict[str, Any], pictures: object, bots: Sequence[str], folder: Path | None = None
) -> dict[str, Any]:
    command = [sys.executable, "-P", "-m", "boardkit._site.probe"]
    asked = json.dumps([json.dumps(recipe), json.dumps(pictures), bots])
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


def _loose_files(
    opened: Sequence[str], packaged: set[Path], given: Sequence[Path], homes: Sequence[Path]
) -> list[Path]:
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
    allowed = [
        Path.cwd(),
        *(file.parent for file in given),
        *map(Path, map(os.path.abspath, homes)),
    ]
    for file in loose:
        if not any(map(file.is_relative_to, allowed)):
            raise SetupError(
                f"The game reads {printable(str(file))}, which a site would have to publish. "
                "If that is meant, move it into the game's folder."
            )
    return loose


def _zipped(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes, so a browser's copy stays good until they change."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
