"""The language in which a table is shown, its catalogue, and what its players are called."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from boardkit import Game, SetupError
from boardkit._match.language import Translator, UnknownLanguage, languages, translator
from boardkit._support.message import Message
from boardkit._support.text import fold

_MOST_LANGUAGES = 10
# A page's policy may forbid evaluating a catalogue's formula for plurals, so it gets a list.
_PLURALS_LISTED = 200


def translator_for(game: Game | None, wanted: str | None) -> Translator:
    """For the first of a browser's languages, as in ``sk,cs``, that the game has. Else English."""
    for lang in wanted.split(",")[:_MOST_LANGUAGES] if wanted else ():
        try:
            return translator(game, lang)
        except UnknownLanguage:
            pass
        except SetupError as error:  # it was sound at the start, and play must go on
            _log_once(str(error))
    return translator(game, None)


@lru_cache(maxsize=64)
def _log_once(problem: str) -> None:
    logging.getLogger("boardkit.web").error("Players get English instead. %s", problem)


@lru_cache(maxsize=64)
def wording(game: Game | None, tr: Translator) -> dict[str, Any]:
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
    return {
        "lang": tr.lang,
        "languages": languages(game),
        "messages": messages,
        "plurals": [groups.index(each) for each in said],
    }


class Seated(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def bot(self) -> str | None: ...


def seat_names(seats: Sequence[Seated], tr: Translator) -> tuple[str, ...]:
    """A name for each seat, no two alike. Players count the seats from 1."""
    names = [seat.name or str(tr(_default_name(seat, n))) for n, seat in enumerate(seats, 1)]
    folded = [fold(name) for name in names]
    if len(set(folded)) == len(names):
        return tuple(names)
    numbered = [f"{name} ({n})" for n, name in enumerate(names, 1)]
    is_shared = [folded.count(name) > 1 for name in folded]
    apart = [numbered[seat] if is_shared[seat] else name for seat, name in enumerate(names)]
    return tuple(apart if len(set(map(fold, apart))) == len(names) else numbered)


def _default_name(seat: Seated, number: int) -> Message:
    return Message("Bot {n}", n=number) if seat.bot else Message("Player {n}", n=number)


def seats_as_json(seats: Sequence[Seated], tr: Translator) -> list[dict[str, str | None]]:
    named = zip(seat_names(seats, tr), seats, strict=True)
    return [{"name": name, "bot": seat.bot} for name, seat in named]
