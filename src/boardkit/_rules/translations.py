"""Declaring a game's or variant's own translations."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from boardkit._catalogue import Forms, check_fields
from boardkit._codes import as_code
from boardkit._errors import SetupError
from boardkit._rules.data import Data, attempt
from boardkit._rules.declarations import Declaring
from boardkit._text import printable


class TranslationDeclarations(Declaring):
    """The part of a rulebook that brings its catalogues."""

    def translations(
        self, source: str | os.PathLike[str] | Mapping[str, Mapping[str, str | Sequence[str]]]
    ) -> None:
        """Bring translations of its texts. They win over boardkit's, and a variant's over a game's.

        :param source: a folder of gettext files named by language, such as ``cs.po``; or a mapping
            such as ``{"cs": {"Coins": "Mince"}}``, with a list for the forms of a plural.
        """
        if not isinstance(source, str | os.PathLike):
            self._declarations.add("add_translations", read_translations(Data(source)))
        elif (folder := Path(source).absolute()).is_dir():
            self._declarations.add("add_translations", folder)
        else:
            raise SetupError(
                f"There is no folder of translations at {printable(str(folder))}. "
                'Give its whole path, as in Path(__file__).parent / "locale".'
            )


def read_translations(data: Data) -> dict[str, dict[str, Forms]]:
    found: dict[str, dict[str, Forms]] = {}
    for lang, texts in data.entries():
        code = as_code(lang.text()) or lang.fail("Name a language by its code, such as cs.")
        if not isinstance(texts.value, Mapping):
            texts.fail('Expected a table of `"English" = "translation"` lines.')
        messages = found.setdefault(code, {})
        for english, given in texts.value.items():  # not entries(): here, letter case matters
            place = Data(given, texts.key)
            forms = tuple(form.text() for form in place.each())
            if not forms or not all(forms):
                place.fail(f"The translation of {printable(repr(english))} is empty. Remove it.")
            messages[english] = forms[0] if isinstance(given, str) else forms
            attempt(place, check_fields, Data(english, texts.key).text(), messages[english])
    return found
