"""What a static page's Python does: load the game, and answer its table."""

from __future__ import annotations

import json
import time
from pathlib import Path
from pkgutil import resolve_name

from boardkit import BoardkitError, Game, RecordError, Registry
from boardkit._engine.engine import engine_of
from boardkit._loading.files import read_variant
from boardkit._loading.folders import joined
from boardkit._match import record
from boardkit._public.load import game_of_record
from boardkit._public.registry import add_as_file, add_file
from boardkit._rules.declarations import declarations_of
from boardkit._support.images import ImageFolder
from boardkit.hosting import Host, Restorer, Seat
from boardkit.hosting._host import state_of
from boardkit.hosting._local import answer_locally, local_host


class Site:
    """The page keeps the stored host, and hands it in with each call, since another tab may have
    played on. Everything that crosses is JSON.

    :param recipe: the plugins, the Python files, a record that names the game, and any seed.
    :param pictures: the game's and each variant's, as URLs by name.
    """

    def __init__(self, recipe: str, pictures: str) -> None:
        self._given, self._pictures = json.loads(recipe), json.loads(pictures)
        self._load()

    def _load(self) -> None:
        given, opening = self._given, record.parse(self._given["opening"])
        registry = Registry(*map(resolve_name, given["plugins"]), installed=False)
        if given["game_file"]:
            add_file(registry, Path(given["game_file"]), "game")
        for each in given["variants"]:
            code = [read_variant(Path(file)) for file in each["python"]]
            catalogues = [Path(folder).absolute() for folder in each["catalogues"]]
            variant = joined(each["name"], opening.game, code, "", catalogues)
            add_as_file(registry, Path(each["name"]), [variant])
        offered = registry.variants(opening.game)
        rulebooks = [registry.games()[opening.game], *(offered[v.name] for v in opening.variants)]
        for rulebook, urls in zip(rulebooks, self._pictures, strict=True):
            declarations_of(rulebook).images = ImageFolder(None, urls)
        self.registry, self.game = registry, game_of_record(opening, registry, ())
        self._seed = given["seed"] and int(given["seed"])
        self._restorer = Restorer(self.registry)
        self._host: Host | None = None
        self._stored = ""
        self._is_outdated = False  # whether the match began before the site was last rebuilt

    def rewrite(self, source: str) -> str:
        """For a page with an editor: new Python for the last variant. Gives any problem with it."""
        Path(self._given["variants"][-1]["python"][0]).write_text(source, "utf-8")
        try:
            self._load()
            self.game.new_match().score_sheet()  # so that a faulty scoring rule is told of now
        except BoardkitError as error:
            return str(error)
        return ""

    def new_game(self, seats: str) -> str:
        """Gives the host to store."""
        seated = [Seat(**seat) for seat in json.loads(seats)]
        self._host = local_host(self.game.new_match(self._seed), seated, self.registry, time.time())
        self._stored, self._is_outdated = self._host.to_json(), False
        return self._stored

    def answer(self, stored: str, request: str) -> str:
        """Gives the ``answer`` and the host to store, or else why that can't be opened."""
        try:
            host = self._open(stored)
        except RecordError as error:
            return json.dumps({"problem": str(error)})
        before = state_of(host)
        answer = answer_locally(host, json.loads(request), time.time)
        if state_of(host) is not before:
            self._stored = host.to_json()
        return json.dumps(
            {"answer": answer, "stored": self._stored, "is_outdated": self._is_outdated}
        )

    def _open(self, stored: str) -> Host:
        if self._host is None or stored != self._stored:
            host = self._restorer.restore(stored)
            if self._host is None:  # the page has been closed for a while
                host.resume(now=time.time())
            self._host, self._stored = host, stored
            self._is_outdated = _rules_of(host.match.game) != _rules_of(self.game)
        return self._host


def _rules_of(game: Game) -> object:
    return record.rules_as_data(engine_of(game))
