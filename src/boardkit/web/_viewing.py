"""Each seat's view and events of one position, with the work shared where they are the same.

In many games every seat sees the same table, even if some cards are face down. Then it is worked
out once, as a spectator sees it, so sharing it can give away nothing.
"""

from __future__ import annotations

import copy
import dis
from collections.abc import Sequence
from functools import lru_cache
from types import FunctionType
from typing import Any

from boardkit import Event, Game, View
from boardkit._engine.engine import engine_of
from boardkit._language import ENGLISH, translator
from boardkit._match.log import Entry
from boardkit._match.match import log_of
from boardkit._presentation.story import narrate
from boardkit.hosting import Host
from boardkit.hosting._host import just_told


class Viewing:
    """Keep it only while making a round of updates."""

    def __init__(self, host: Host, names: Sequence[str]) -> None:
        self._match, self._names, self._just_told = host.match, names, just_told(host)
        self._is_shared = looks_the_same_to_all(host.match.game)
        self._public: dict[str, View] = {}  # by language
        self._told: dict[tuple[int, str], dict[str, Any]] = {}  # by revision and language

    def view(self, seat: int | None, lang: str) -> View:
        if not self._is_shared:
            return self._match.view(seat, lang=lang)
        if lang not in self._public:
            self._public[lang] = self._match.view(None, lang=lang)
        view = copy.copy(self._public[lang])
        view.seat, view.legal_moves = seat, self._match.legal_moves(seat)
        return view

    def told(self, seat: int | None, since: int, lang: str) -> dict[str, Any]:
        """The keys ``events`` and ``story``, for what happened after a revision."""
        if for_all := self._told.get((since, lang)):
            return for_all
        match, events = self._match, self._just_told
        entries = log_of(match).entries[since:]
        is_for_all = self._is_shared and not any(map(self._may_be_told_apart, entries))
        are_the_latest = len(events) == len(entries) > 0 and events[-1].revision == match.revision
        if not (is_for_all and are_the_latest and lang == ENGLISH):
            events = match.events(None if is_for_all else seat, since, lang=lang)
        told = tell(match.game, events, self._names, lang)
        if is_for_all:
            self._told[since, lang] = told
        return told

    def _may_be_told_apart(self, entry: Entry) -> bool:
        rule = entry.verb.rule
        # Words that go into a secret field are told only to the seat that played them.
        has_secret_fields = engine_of(self._match.game).visibility.plain_fields
        return bool(rule.seen_by or rule.anonymous or (has_secret_fields and entry.move.words))


def tell(game: Game, events: Sequence[Event], names: Sequence[str], lang: str) -> dict[str, Any]:
    story = map(translator(game, lang), narrate(events, names, join_moves=False))
    return {"events": [each.to_dict() for each in events], "story": list(map(str, story))}


@lru_cache(128)
def looks_the_same_to_all(game: Game) -> bool:
    """Whether the scene and the secrets' rules never look at who is viewing."""
    engine = engine_of(game)
    if engine.has_sealed or engine.has_lazy or engine.has_zones:
        return False
    rules = [*engine.visibility.secrets, *filter(None, [game.rules.get("scene")])]
    return all(_ignores_the_viewer(rule.function) for rule in rules)


def has_private_information(game: Game) -> bool:
    """Whether a seat may know something that a spectator doesn't, such as its own hand."""
    engine = engine_of(game)
    return engine.has_sealed or (engine.has_secrets and not looks_the_same_to_all(game))


def _ignores_the_viewer(function: object) -> bool:
    """Whether a plain function of a state and a viewer never mentions the second. If unsure, no."""
    if not isinstance(function, FunctionType):
        return False
    code = function.__code__
    if code.co_argcount != 2 or {"locals", "vars", "eval", "exec"} & {*code.co_names}:
        return False
    viewer = code.co_varnames[1]
    # Newer Pythons load two variables in one instruction.
    arguments = (instruction.argval for instruction in dis.get_instructions(code))
    return not any(viewer in (each if type(each) is tuple else [each]) for each in arguments)
