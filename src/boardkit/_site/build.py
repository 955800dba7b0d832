"""Writes a static page's folder."""

from __future__ import annotations

import hashlib
import html
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

import attrs

from boardkit import Game, SetupError
from boardkit._display.looks import in_prose
from boardkit._match.language import languages, translator
from boardkit._site.bundle import Bundle
from boardkit._support.files import write_folder
from boardkit._support.text import printable
from boardkit.hosting import TABLE_FOLDER, Seat
from boardkit.hosting._local import default_bot
from boardkit.hosting._table.wording import wording

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_STATIC = Path(__file__).with_name("static")
_MARK = "boardkit_site"
# Many hosts don't serve .mjs as JavaScript, so those are copied under other names.
_RUNTIME_SCRIPTS = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
_RUNTIME_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_RUNTIME_BYTES = 12_300_000  # of those three, for the progress bar


def write_site(
    out: Path,
    game: Game,
    seats: Sequence[Seat],
    code: Bundle,
    runtime: Path | None,
    lang: str | None,
) -> None:
    """An earlier site there is replaced. Nothing else in the folder is touched."""
    files = {f"table/{file.name}": file.read_bytes() for file in TABLE_FOLDER.iterdir()}
    files |= {file.name: file.read_bytes() for file in _STATIC.iterdir()}
    title = html.escape(in_prose(game.name, translator(game, lang)).capitalize())
    files["index.html"] = Template(files["index.html"].decode()).substitute(title=title).encode()
    archive = f"game-{hashlib.sha256(code.data).hexdigest()[:12]}.zip"
    files[archive] = code.data
    files |= _runtime_files(runtime) if runtime else {}
    loader, module = _RUNTIME_SCRIPTS.values() if runtime else _RUNTIME_SCRIPTS
    settings = {
        _MARK: 1,
        "game": game.name,
        "seats": [attrs.asdict(seat) for seat in seats],
        "bot": next((seat.bot for seat in seats if seat.bot), default_bot(game)),
        "lang": lang,
        "wordings": _wordings(game, files["site.js"].decode()),
        "runtime": {
            "folder": "pyodide/" if runtime else PYODIDE_CDN,
            "loader": loader,
            "module": module,
        },
        "archive": archive,
        "bytes": _RUNTIME_BYTES + len(code.data),
        "recipe": code.recipe,
    }
    write_folder(out, "site.json", settings, files)


def _runtime_files(folder: Path) -> dict[str, bytes]:
    names = _RUNTIME_SCRIPTS | {name: name for name in _RUNTIME_DATA}
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise SetupError(
            f"{printable(str(folder))} is not Pyodide {PYODIDE_VERSION}: it has no {missing[0]}. "
            f"Run `npm install pyodide@{PYODIDE_VERSION}`, and give --runtime node_modules/pyodide."
        )
    return {f"pyodide/{copy}": (folder / name).read_bytes() for name, copy in names.items()}


def _wordings(game: Game, script: str) -> dict[str, Any]:
    """The page's own few texts in each language, since it needs them before Python has started."""
    wordings = {}
    for lang in languages(game):
        whole = wording(game, translator(game, lang))
        used = {text: said for text, said in whole["messages"].items() if f't("{text}"' in script}
        wordings[lang] = whole | {"messages": used, "plurals": []}
    return wordings
