"""Each seat's view and events of one position, with the work shared where they are the same.

In many games every seat sees the same table, even if some cards are face down. Then it is worked
out once, as a spectator sees it, so sharing it can give away nothing.
"""

from __future__ import annotations

import dis
from collections.abc import Sequence
from functools import lru_cache
from types import FunctionType
from typing import Any

from pydantic_core import to_json

from boardkit import Event, Game, View
from boardkit._engine.engine import engine_of
from boardkit._language import ENGLISH, translator
from boardkit._match.log import Entry
from boardkit._match.match import log_of
from boardkit._match.view import view_as_dict
from boardkit._presentation.story import narrate
from boardkit.hosting import Host
from boardkit.hosting._host import just_told
from boardkit.scene import Board, Counter, Note, Part, Row, Stack

_MOST_THINGS_KEPT = 64  # in a part whose JSON is kept, which bounds the memory


class Viewing:
    """Gives JSON, as members to put in an object. Keep it only while making a round of updates."""

    def __init__(self, host: Host, names: Sequence[str]) -> None:
        self._match, self._names, self._just_told = host.match, names, just_told(host)
        self._is_shared = looks_the_same_to_all(host.match.game)
        self._public: dict[str, tuple[View, bytes]] = {}  # by language
        self._told: dict[tuple[int, str], bytes] = {}  # by revision and language

    def view(self, seat: int | None, lang: str) -> tuple[View, bytes]:
        """A seat's view, and its member ``view``."""
        if not self._is_shared:
            view = self._match.view(seat, lang=lang)
            return view, b'"view":{%b}' % _view_members(view)
        if lang not in self._public:
            public = self._match.view(None, lang=lang)
            self._public[lang] = public, _view_members(public, "seat", "legal_moves")
        public, common = self._public[lang]
        view = object.__new__(View)  # as copy.copy would, at a fraction of the cost
        vars(view).update(vars(public), seat=seat, legal_moves=self._match.legal_moves(seat))
        # Pydantic is many times slower with a subclass of str, such as a move or a message.
        own = members({"seat": seat, "legal_moves": list(map(str, view.legal_moves))})
        return view, b'"view":{%b,%b}' % (common, own)

    def told(self, seat: int | None, since: int, lang: str) -> bytes:
        """The members ``events`` and ``story``, for what happened after a revision."""
        if for_all := self._told.get((since, lang)):
            return for_all
        match, events = self._match, self._just_told
        entries = log_of(match).entries[since:]
        is_for_all = self._is_shared and not any(map(self._may_be_told_apart, entries))
        are_the_latest = len(events) == len(entries) > 0 and events[-1].revision == match.revision
        if not (is_for_all and are_the_latest and lang == ENGLISH):
            events = match.events(None if is_for_all else seat, since, lang=lang)
        told = members(tell(match.game, events, self._names, lang))
        if is_for_all:
            self._told[since, lang] = told
        return told

    def _may_be_told_apart(self, entry: Entry) -> bool:
        rule = entry.verb.rule
        # Words that go into a secret field are told only to the seat that played them.
        has_secret_fields = engine_of(self._match.game).visibility.plain_fields
        return bool(rule.seen_by or rule.anonymous or (has_secret_fields and entry.move.words))


def members(values: dict[str, Any]) -> bytes:
    """A JSON object without its braces."""
    return to_json(values)[1:-1]


def tell(game: Game, events: Sequence[Event], names: Sequence[str], lang: str) -> dict[str, Any]:
    story = map(translator(game, lang), narrate(events, names, join_moves=False))
    return {"events": [each.to_dict() for each in events], "story": list(map(str, story))}


def _view_members(view: View, *left_out: str) -> bytes:
    values: dict[str, Any] = dict(view_as_dict(view, None))
    for key in ("scene", *left_out):
        del values[key]
    return b'%b,"scene":[%b]' % (members(values), b",".join(map(_part_json, view.scene)))


def _part_json(part: Part) -> bytes:
    """Most parts stay the same from one move to the next."""
    things = part.pieces if isinstance(part, Board) else part.items if isinstance(part, Row) else ()
    # A subclass may not compare by value.
    if type(part) in (Board, Counter, Note, Row, Stack) and len(things) <= _MOST_THINGS_KEPT:
        try:
            return _kept_json(part)
        except TypeError:  # something in it has no hash
            pass
    return to_json(part.to_dict())


@lru_cache(4096)
def _kept_json(part: Part) -> bytes:
    return to_json(part.to_dict())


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
