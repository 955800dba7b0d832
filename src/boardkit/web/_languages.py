"""The language that a client asks for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from starlette.datastructures import QueryParams
from starlette.types import Scope

from boardkit import Game, Registry
from boardkit._match.language import check_translations
from boardkit._support.message import with_names
from boardkit.hosting._table.wording import seat_names, translator_for

_TABLE = "boardkit.table"


def check_catalogues(registry: Registry) -> None:
    """Refuse to start with a catalogue that would fail its players."""
    for name, game in registry.games().items():
        check_translations(game, [game, *registry.variants(name).values()])


class _Table(Protocol):
    game: Game
    seats: Sequence[Any]


def note_table(scope: Scope, table: _Table) -> None:
    """A request is about this table, so a refusal can use its names and its game's catalogues."""
    scope[_TABLE] = table


def in_their_words(message: str, scope: Scope, lang: str | None = None) -> str:
    """In the language of a request's ``?lang=``, unless another is given."""
    table: _Table | None = scope.get(_TABLE)
    asked = lang or QueryParams(scope.get("query_string", b"")).get("lang")
    tr = translator_for(table.game if table else None, asked)
    return tr(with_names(message, seat_names(table.seats, tr)) if table else message)
