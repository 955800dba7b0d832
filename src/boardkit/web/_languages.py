"""The language that a client asks for."""

from __future__ import annotations

import logging
from functools import lru_cache

from starlette.datastructures import QueryParams
from starlette.types import Scope

from boardkit import Game, Registry, SetupError
from boardkit._match.language import Translator, UnknownLanguage, check_translations, translator
from boardkit._support.catalogues import Forms

_GAME = "boardkit.game"
# The page's policy forbids evaluating a catalogue's formula for plurals, so it gets a list.
_PLURALS_LISTED = 200


def check_catalogues(registry: Registry) -> None:
    """Refuse to start with a catalogue that would fail its players."""
    for name, game in registry.games().items():
        check_translations(game, [game, *registry.variants(name).values()])


def translator_for(game: Game | None, lang: str | None) -> Translator:
    """English if the game lacks that language, since a browser keeps its choice between games."""
    try:
        return translator(game, lang or None)
    except UnknownLanguage:
        pass
    except SetupError as error:  # it was sound at the start, and play must go on
        _log_once(str(error))
    return translator(game, None)


@lru_cache(maxsize=64)
def _log_once(problem: str) -> None:
    logging.getLogger("boardkit.web").error("Players get English instead. %s", problem)


def for_the_page(tr: Translator) -> tuple[dict[str, Forms], list[int]]:
    """The messages, and which of their plural forms each number takes.

    The page has one such list, but each catalogue has a rule of its own. So numbers are grouped
    by the forms that they take in all messages, and a message gets a form for each group.
    """
    messages = dict(tr.messages())
    plurals = [text for text, forms in messages.items() if not isinstance(forms, str)]
    said = [
        tuple(tr.plural_template(text, text, n) for text in plurals) for n in range(_PLURALS_LISTED)
    ]
    groups = list(dict.fromkeys([said[1], *said]))  # the singular comes first
    messages |= {text: tuple(group[at] for group in groups) for at, text in enumerate(plurals)}
    return messages, [groups.index(each) for each in said]


def note_game(scope: Scope, game: Game) -> None:
    """A request is about this game, so a refusal can use the game's own catalogues."""
    scope[_GAME] = game


def translator_of(scope: Scope, lang: str | None = None) -> Translator:
    """For a request: its ``?lang=``, unless a language is given."""
    asked = lang or QueryParams(scope.get("query_string", b"")).get("lang")
    return translator_for(scope.get(_GAME), asked)
