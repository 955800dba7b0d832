"""Plays a little of a site's game in a fresh process, to see which packages and files it uses.

Only those are published, and not whatever else is installed or lies beside them.
"""

from __future__ import annotations

import contextlib
import json
import os
import sys
from typing import Any
from unittest import mock

from boardkit import BoardkitError
from boardkit._match.language import languages
from boardkit._public import registry
from boardkit._site.worker import Site
from boardkit.bots import make_bot

_MOVES = 2_000


def _try_everything(recipe: str, pictures: str, bots: list[str]) -> None:
    site = Site(recipe, pictures)
    for bot in bots:
        make_bot(bot, site.registry)
    for lang in languages(site.game):
        site.game.rules_sheet(lang)
    site.game.new_match(1).view(0).to_dict()
    site.game.playout(1, _MOVES)


def main() -> None:
    recipe, pictures, bots = json.load(sys.stdin)
    opened: set[str] = set()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            path, _, flags = arguments
            if not flags & (os.O_WRONLY | os.O_RDWR):
                opened.add(os.fspath(path))

    before = set(sys.modules)
    sys.addaudithook(note)
    try:
        # The game's files may print. And on the page, no other plugin is installed.
        with (
            contextlib.redirect_stdout(sys.stderr),
            mock.patch.object(registry, "entry_points", list),
        ):
            _try_everything(recipe, pictures, bots)
    except BoardkitError as error:
        json.dump({"problem": str(error)}, sys.stdout)
        return
    loaded = {name: sys.modules[name] for name in sys.modules.keys() - before}
    files = {name: getattr(module, "__file__", None) for name, module in loaded.items()}
    json.dump({"modules": files, "opened": sorted(opened)}, sys.stdout)


if __name__ == "__main__":
    main()
