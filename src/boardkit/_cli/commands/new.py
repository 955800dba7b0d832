"""``boardkit new``."""

from __future__ import annotations

import keyword
import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from boardkit._public.registry import Registry
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, quote

app = typer.Typer()

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
    "init.py": "src/{package}/__init__.py",
    "rules.py": "src/{package}/rules.py",
    "test_rules.py": "tests/test_rules.py",
}
_NAME = re.compile(r"[A-Za-z0-9]+([-_][A-Za-z0-9]+)*")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_USED_BY_ITS_TESTS = "hypothesis", "pytest", "hatchling", "test_rules"


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits, - and _.")],
) -> None:
    """Write a small working game, as a package with tests, into the folder NAME."""
    package = name.lower().replace("-", "_")
    if package[:1].isdigit():
        package = f"game_{package}"
    _check_name(name, package)
    _write(Path(name), {"name": name, "package": package, "distribution": fold(name)})
    print(
        f"Wrote ./{name}. Its rules are in {name}/src/{package}/rules.py. Next:\n\n"
        f"  cd {name}\n"
        '  python -m pip install -e ".[test]"\n'
        f"  boardkit play {name} --seats you,greedy\n"
        f"  boardkit check {name}\n"
        "  python -m pytest"
    )


def _check_name(name: str, package: str) -> None:
    if "/" in name or "\\" in name or name.startswith((".", "~")):
        raise SetupError(
            f"{quote(name)} is a path. Go to the folder that is to hold the game, "
            "and give only its name."
        )
    if not _NAME.fullmatch(name) or len(name) > limits.NAME_LENGTH:
        raise SetupError(
            f"{quote(name)} can't name a package. Use up to {limits.NAME_LENGTH} letters A to Z "
            "and digits, with - or _ between words, as in river-race."
        )
    if os.path.lexists(name):
        raise SetupError(f"./{name} already exists. Choose another name, or move it away.")
    if taken := _taken_by(name, package):
        raise SetupError(f"{name} is {taken}. Choose another name, such as my-{name}.")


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


def _write(folder: Path, words: dict[str, str]) -> None:
    """Fill a hidden folder and then rename it, so that a failure leaves nothing behind."""
    from importlib import resources

    draft = Path(f".boardkit-{os.urandom(6).hex()}.tmp")
    try:
        for source, target in _FILES.items():
            text = (resources.files("boardkit") / "_template" / f"{source}.tmpl").read_text("utf-8")
            file = draft / target.format(**words)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(Template(text).substitute(words), "utf-8", newline="\n")
        draft.rename(folder)
    except OSError as cause:
        raise SetupError(
            f"Can't write ./{folder}: {cause.strerror}. Try it in another folder."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
