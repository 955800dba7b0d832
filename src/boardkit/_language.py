"""Says a game's texts in one language. Nothing here is global: each caller names its language."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from boardkit._catalogue import Catalogue, Forms, Source, as_code, catalogue_in, codes_in
from boardkit._engine.engine import engine_of
from boardkit._errors import SetupError
from boardkit._message import Message, reworded, say
from boardkit._text import listing, quote

ENGLISH = "en"
OUR_CATALOGUES = Path(__file__).with_name("locale")

_OWN_NAMES = {"en": "English", "cs": "Čeština", "tr": "Türkçe"}
_without_a_game: dict[str | None, Translator] = {}


def _english_form(n: int) -> int:
    return int(n != 1)


class Translator:
    """One language's catalogues, of which a later one wins, and the names that a game gives."""

    def __init__(
        self, lang: str, catalogues: Iterable[Catalogue], titles: Mapping[str, str]
    ) -> None:
        self.lang = lang
        self.plural_form: Callable[[int], int] = _english_form
        self._titles = titles
        self._messages: dict[str, Forms] = {}
        for catalogue in catalogues:
            self._messages.update(catalogue.messages)
            self.plural_form = catalogue.plural_form or self.plural_form
        # Some programs save an accented letter as two characters, and others as one.
        for text in [text for text in self._messages if not text.isascii()]:
            for form in "NFC", "NFD":
                self._messages.setdefault(unicodedata.normalize(form, text), self._messages[text])
        if self.plural_form is _english_form:
            self._check_two_forms()
        self.changes_nothing = not self._messages and not titles

    def _check_two_forms(self) -> None:
        for english, forms in self._messages.items():
            if not isinstance(forms, str) and len(forms) > 2:
                raise SetupError(
                    f"{quote(english)} has {len(forms)} plural forms in {self.lang}, but nothing "
                    "says which number takes which. Bring them in a .po file, which "
                    "`boardkit translate` starts."
                )

    def __call__(self, text: str) -> str:
        """A message, or a text that a game declares. The result can be translated again."""
        if not isinstance(text, Message):
            return self(Message(text)) if text in self._messages else text
        if self.changes_nothing and not hasattr(text, "lang"):
            return text
        said = reworded(text, say(text, self), type(text))
        vars(said)["lang"] = self.lang  # so that English knows that it has to be said again
        return said

    def messages(self) -> Mapping[str, Forms]:
        return self._messages

    def template(self, english: str) -> str:
        forms = self._messages.get(english, english)
        return forms if isinstance(forms, str) else english

    def plural_template(self, one: str, many: str, n: int) -> str:
        forms = self._messages.get(one)
        if forms is None:
            return one if n == 1 else many
        if isinstance(forms, str):
            return forms
        return forms[min(self.plural_form(abs(n)), len(forms) - 1)]

    def name(self, id: str) -> str:
        return self.template(self._titles.get(id, id))

    def upper(self, letter: str) -> str:
        # In Turkish, i keeps its dot as a capital.
        return "İ" if letter == "i" and self.lang == "tr" else letter.upper()


class _TitlesOnly(Translator):
    """With no catalogue, only a text that names something with a title needs saying again."""

    def __call__(self, text: str) -> str:
        for id in self._titles:
            if id[1:] in text:  # its first letter may have become a capital
                return super().__call__(text)
        return super().__call__(text) if hasattr(text, "lang") else text


def _sources(game: Any) -> list[Source]:
    return [OUR_CATALOGUES, *(engine_of(game).tables.translations if game else ())]


def languages(game: Any = None) -> dict[str, str]:
    """The code and own name of each language that has a catalogue, starting with English."""
    codes = {code for source in _sources(game) for code in codes_in(source)}
    return {code: _OWN_NAMES.get(code, code) for code in [ENGLISH, *sorted(codes)]}


def translator(game: Any, lang: str | None) -> Translator:
    """For a loaded game, or for ``None``, which has only boardkit's own texts."""
    made = engine_of(game).translators if game else _without_a_game
    if isinstance(lang, str | None) and lang in made:
        return made[lang]
    code = ENGLISH if lang is None else _known_code(lang, languages(game))
    if code not in made:
        # A regional language, such as pt-br, falls back on its general one.
        codes = dict.fromkeys([code.partition("-")[0], code])
        found = (catalogue_in(source, each) for source in _sources(game) for each in codes)
        titles = {name: look.title for name, look in game.looks.items()} if game else {}
        titles = {name: title for name, title in titles.items() if title}
        catalogues = list(filter(None, found))
        made[code] = (Translator if catalogues else _TitlesOnly)(code, catalogues, titles)
    if lang is None:
        made[None] = made[code]
    return made[code]


def _known_code(lang: object, known: Mapping[str, str]) -> str:
    code = (as_code(lang) if isinstance(lang, str) else None) or ""
    for each in code, code.partition("-")[0]:
        if each in known:
            return each
    choices = listing(each if each == name else f"{each} ({name})" for each, name in known.items())
    raise SetupError(f"There is no language {quote(lang)}. Choose from {choices}.")
