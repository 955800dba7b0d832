"""The language that a client asks for."""

from __future__ import annotations

from starlette.datastructures import QueryParams
from starlette.types import Scope

from boardkit import Game, SetupError
from boardkit._language import Translator, translator

_GAME = "boardkit.game"


def translator_for(game: Game | None, lang: str | None) -> Translator:
    """English if the game lacks that language, since a browser keeps its choice between games."""
    try:
        return translator(game, lang or None)
    except SetupError:
        return translator(game, None)


def note_game(scope: Scope, game: Game) -> None:
    """A request is about this game, so a refusal can use the game's own catalogues."""
    scope[_GAME] = game


def translator_of(scope: Scope, lang: str | None = None) -> Translator:
    """For a request: its ``?lang=``, unless a language is given."""
    asked = lang or QueryParams(scope.get("query_string", b"")).get("lang")
    return translator_for(scope.get(_GAME), asked)
