"""Declaring a game's or variant's own translations."""

from __future__ import annotations

from collections.abc import Mapping

from boardkit._catalogue import Forms, check_fields
from boardkit._codes import as_code
from boardkit._rules.data import Data, attempt
from boardkit._text import printable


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
