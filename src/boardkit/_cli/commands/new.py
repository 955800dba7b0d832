"""``boardkit new``."""

from __future__ import annotations

import keyword
import os
import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from boardkit._public.registry import Registry, has_variant
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, listing, printable, quote

app = typer.Typer()

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
    "init.py": "src/{package}/__init__.py",
    "rules.py": "src/{package}/rules.py",
    "test_rules.py": "tests/test_rules.py",
}
_VARIANT_FILES = {"variant/README.md": "README.md", "variant/rules.py": "rules.py"}
_NAME = re.compile(r"[A-Za-z0-9]+([-_][A-Za-z0-9]+)*")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_USED_BY_ITS_TESTS = "hypothesis", "pytest", "hatchling", "test_rules"


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits, - and _.")],
    variant_of: Annotated[
        str | None,
        typer.Option("--variant-of", metavar="GAME", help="Start an expansion for this game."),
    ] = None,
) -> None:
    """Start a game, as a package with tests, or an expansion, in the folder NAME."""
    _check_folder(name)
    if variant_of:
        _new_variant(name, variant_of)
    else:
        _new_game(name)


def _new_game(name: str) -> None:
    package = name.lower().replace("-", "_")
    if package[:1].isdigit():
        package = f"game_{package}"
    if taken := _taken_by(name, package):
        raise SetupError(f"{name} is {taken}. Choose another name, such as my-{name}.")
    words = {"name": name, "package": package, "distribution": fold(name)}
    _write(Path(name), _filled_in(_FILES, words))
    print(
        f"Wrote ./{name}. Its rules are in {name}/src/{package}/rules.py. Next:\n\n"
        f"  cd {name}\n"
        '  python -m pip install -e ".[test]"\n'
        f"  boardkit play {name} --seats you,greedy\n"
        f"  boardkit check {name}\n"
        "  python -m pytest"
    )


def _new_variant(name: str, game_name: str) -> None:
    from boardkit._cli.common import load_game
    from boardkit._loading.sheets.csv_files import write_csv
    from boardkit._loading.sheets.writing import empty_additions

    registry = Registry()
    game = load_game(game_name, None, None, None, registry)
    if has_variant(registry, name):
        raise SetupError(f"{name} is an installed variant. Choose another name.")
    tables = {f"add-{component}.csv": rows for component, rows in empty_additions(game).items()}
    words = {
        "name": name,
        "game": game.name,
        "given": shlex.quote(game_name),
        "tables": listing(tables, "and") or "none, since it has no table of components",
    }
    files = _filled_in(_VARIANT_FILES, words)
    files |= {file: write_csv(rows, ",") for file, rows in islice(tables.items(), 1)}
    _write(Path(name), files)
    commands = ("rules", ""), ("play", ""), ("print", " --out kit.pdf")
    print(
        printable(f"Wrote ./{name}, with {listing(files, 'and')}. Edit them, and then:"), end="\n\n"
    )
    for command, more in commands:
        print(printable(f"  boardkit {command} {words['given']} --variant {name}/{more}"))


def _check_folder(name: str) -> None:
    if "/" in name or "\\" in name or name.startswith((".", "~")):
        raise SetupError(
            f"{quote(name)} is a path. Go to the folder that is to hold it, and give only its name."
        )
    if not _NAME.fullmatch(name) or len(name) > limits.NAME_LENGTH:
        raise SetupError(
            f"{quote(name)} can't be the name. Use up to {limits.NAME_LENGTH} letters A to Z "
            "and digits, with - or _ between words, as in river-race."
        )
    if os.path.lexists(name):
        raise SetupError(f"./{name} already exists. Choose another name, or move it away.")


def _taken_by(name: str, package: str) -> str | None:
    if keyword.iskeyword(name) or keyword.iskeyword(package):
        return "a Python keyword"
    if _WINDOWS_DEVICE.fullmatch(package):
        return "a name that Windows allows no folder"
    if fold(name) in map(fold, Registry().games()):
        return "an installed game"
    known = package in (*sys.stdlib_module_names, *sys.modules, *_USED_BY_ITS_TESTS)
    if known or find_spec(package):
        return f"taken by the Python module {package}"
    from importlib import metadata

    try:
        metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return None
    return "an installed package, which pip would replace"


def _filled_in(templates: dict[str, str], words: dict[str, str]) -> dict[str, bytes]:
    from importlib import resources

    files = {}
    for source, target in templates.items():
        text = (resources.files("boardkit") / "_template" / f"{source}.tmpl").read_text("utf-8")
        files[target.format(**words)] = Template(text).substitute(words).encode()
    return files


def _write(folder: Path, files: dict[str, bytes]) -> None:
    """Fill a hidden folder and then rename it, so that a failure leaves nothing behind."""
    draft = Path(f".boardkit-{os.urandom(6).hex()}.tmp")
    try:
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        draft.rename(folder)
    except OSError as cause:
        raise SetupError(
            f"Can't write ./{folder}: {cause.strerror}. Try it in another folder."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
