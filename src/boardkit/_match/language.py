"""Says a game's texts in one language. Nothing here is global: each caller names its language."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from boardkit._engine.assembly import loading
from boardkit._engine.engine import engine_of
from boardkit._rules.declarations import Declaring, declarations_of
from boardkit._support.catalogues import (
    Catalogue,
    Forms,
    PluralRule,
    Source,
    as_code,
    catalogues_in,
    codes_in,
    files_in,
    serving,
)
from boardkit._support.errors import SetupError
from boardkit._support.message import Message, reworded, say
from boardkit._support.old_games import is_new_play
from boardkit._support.text import listing, printable, quote

ENGLISH = "en"
OUR_CATALOGUES = Path(__file__).parents[1] / "locale"

_OWN_NAMES = {"en": "English", "cs": "Čeština", "tr": "Türkçe"}
_NORMAL_FORMS: tuple[Literal["NFC", "NFD"], ...] = "NFC", "NFD"
_without_a_game: dict[str | None, Translator] = {}
_ENGLISH_RULE = PluralRule(2, lambda n: int(n != 1))


class UnknownLanguage(SetupError):
    """A game has no catalogue for a language."""


class Translator:
    """One language's catalogues, of which a later one wins, and the names that a game gives."""

    def __init__(
        self, lang: str, catalogues: Iterable[Catalogue], titles: Mapping[str, str]
    ) -> None:
        self.lang = lang
        self._titles = titles
        self._messages: dict[str, Forms] = {}
        self._rules: dict[str, PluralRule] = {}
        catalogues = list(catalogues)
        for catalogue in catalogues:
            rule = _rule_for(catalogue, catalogues)
            if rule is _ENGLISH_RULE:
                _check_forms(catalogue, rule, lang)
            for english, forms in catalogue.messages.items():
                # Some programs save an accented letter as two characters, and others as one.
                for text in {english, *(unicodedata.normalize(f, english) for f in _NORMAL_FORMS)}:
                    self._messages[text], self._rules[text] = forms, rule
        self.changes_nothing = not self._messages and not titles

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
        return forms[min(self._rules[one].form_of(abs(n)), len(forms) - 1)]

    def name(self, id: str) -> str:
        return self.template(self._titles.get(id, id))

    def upper(self, letter: str) -> str:
        # In Turkish and Azerbaijani, i keeps its dot as a capital.
        has_dot = letter == "i" and self.lang.partition("-")[0] in ("tr", "az")
        return "İ" if has_dot else letter.upper()


class _TitlesOnly(Translator):
    """With no catalogue, only a text that names something with a title needs saying again."""

    def __call__(self, text: str) -> str:
        for id in self._titles:
            if id[1:] in text:  # its first letter may have become a capital
                return super().__call__(text)
        return super().__call__(text) if hasattr(text, "lang") else text


def _rule_for(catalogue: Catalogue, all_of_them: Sequence[Catalogue]) -> PluralRule:
    """Its own rule for plurals. One with none takes the language's first, such as boardkit's."""
    rules = (each.plural_rule for each in [catalogue, *all_of_them])
    return next(filter(None, rules), _ENGLISH_RULE)


def _sources(game: Any) -> list[Source]:
    return [OUR_CATALOGUES, *(engine_of(game).tables.translations if game else ())]


def languages(game: Any = None) -> dict[str, str]:
    """The code and own name of each language that has a catalogue, starting with English."""
    codes = {code for source in _sources(game) for code in codes_in(source) if code}
    return {code: _OWN_NAMES.get(code, code) for code in [ENGLISH, *sorted(codes)]}


def translator(game: Any, lang: str | None) -> Translator:
    """For a loaded game, or for ``None``, which has only boardkit's own texts."""
    made = engine_of(game).translators if game else _without_a_game
    if isinstance(lang, str | None) and lang in made:
        return made[lang]
    code = ENGLISH if lang is None else _known_code(lang, languages(game))
    if code not in made:
        titles = {name: look.title for name, look in game.looks.items()} if game else {}
        titles = {name: title for name, title in titles.items() if title}
        catalogues = _catalogues(_sources(game), code)
        made[code] = (Translator if catalogues else _TitlesOnly)(code, catalogues, titles)
    if lang is None:
        made[None] = made[code]
    return made[code]


def _known_code(lang: object, known: Mapping[str, str]) -> str:
    code = as_code(lang) if isinstance(lang, str) else None
    if code and (found := serving(code, known)):
        return found[-1]
    choices = listing(each if each == name else f"{each} ({name})" for each, name in known.items())
    raise UnknownLanguage(f"There is no language {quote(lang)}. Choose from {choices}.")


def _catalogues(sources: Iterable[Source], code: str) -> list[Catalogue]:
    found = []
    for source in sources:
        for each in serving(code, [known for known in codes_in(source) if known]):
            if code != ENGLISH or each == ENGLISH:  # the default is never a region's English
                found += catalogues_in(source, each)
    return found


def check_translations(game: Declaring, rulebooks: Sequence[Declaring]) -> None:
    """Refuse a slip in any catalogue of these variants, or of their game if it is among them.

    Otherwise a catalogue is read only when somebody asks for its language.
    """
    if not is_new_play():
        return
    brought = (source for rulebook in [game, *rulebooks] for source in _brought(rulebook))
    folders = [OUR_CATALOGUES, *(source for source in brought if isinstance(source, Path))]
    for rulebook in rulebooks:
        for source in _brought(rulebook):
            if isinstance(source, Path) and (misnamed := files_in(source).get("")):
                raise SetupError(
                    f"{printable(str(misnamed[0]))} is named after no language. "
                    "Name it by its code, as in cs.po or pt_BR.po, or move it."
                )
            for code in codes_in(source):
                for catalogue in catalogues_in(source, code):
                    if not catalogue.plural_rule and _plurals(catalogue):
                        rule = _rule_for(catalogue, _catalogues(folders, code))
                        with loading(declarations_of(rulebook).label):
                            _check_forms(catalogue, rule, code)


def _brought(rulebook: Declaring) -> list[Source]:
    edits = declarations_of(rulebook).edits
    return [edit.arguments[0] for edit in edits if edit.method == "add_translations"]


def _plurals(catalogue: Catalogue) -> dict[str, Forms]:
    return {text: forms for text, forms in catalogue.messages.items() if not isinstance(forms, str)}


def _check_forms(catalogue: Catalogue, rule: PluralRule, code: str) -> None:
    for english, forms in _plurals(catalogue).items():
        if len(forms) > max(rule.forms, 2):
            raise SetupError(
                f"{quote(english)} has {len(forms)} plural forms in {code}, but nothing says "
                f"which number takes which. Give {rule.forms}, or bring them in a .po file, which "
                "`boardkit translate` starts."
            )
