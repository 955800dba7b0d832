"""Languages' codes, however they are spelt."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import combinations

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,16}){0,3}")
# What gettext's modifiers, as in sr@latin, are in a code. The euro says nothing of a language.
_MODIFIERS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "euro": ""}
# The script that goes without saying in each Chinese region.
_CHINESE = {"cn": "hans", "sg": "hans", "tw": "hant", "hk": "hant", "mo": "hant"}


def as_code(lang: str) -> str | None:
    """``pt_BR.UTF-8`` is ``pt-br``, and ``sr@latin`` is ``sr-latn``. ``None`` if it is no code."""
    name, _, modifier = lang.strip().lower().replace("_", "-").partition("@")
    name, _, encoding = name.partition(".")
    language, *rest = name.split("-")
    modifier = _MODIFIERS.get(modifier := modifier.partition(".")[0], modifier)
    # After an encoding, whatever can't be part of a code is taken as the encoding's.
    if modifier and (_CODE.fullmatch(f"{language}-{modifier}") or not encoding):
        rest.insert(0 if len(modifier) == 4 else len(rest), modifier)  # a script comes first
    if language == "zh" and len(rest) > 1 and _CHINESE.get(rest[1]) == rest[0]:
        del rest[0]
    code = "-".join([language, *dict.fromkeys(rest)])
    return code if _CODE.fullmatch(code) else None


def as_gettext_code(code: str) -> str:
    """``pt_BR`` or ``sr_Latn``."""
    language, *rest = code.split("-")
    cased = [{2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest]
    return "_".join([language, *cased])


def serving(code: str, known: Collection[str]) -> list[str]:
    """The known codes that serve a language, with the most fitting last.

    ``pt`` serves ``pt-br``. Where there is no ``pt``, its only regional form serves it.
    """
    wider = [each for each in _wider(code) if each in known]
    narrower = [] if code in known else [each for each in known if code in _wider(each)]
    return wider + narrower if len(narrower) == 1 else wider


def _wider(code: str) -> list[str]:
    """The code with fewer of its parts, from the language alone up to the code itself."""
    language, *rest = code.split("-")
    if language == "zh" and rest and rest[0] in _CHINESE:
        rest.insert(0, _CHINESE[rest[0]])
    # Of as many parts, those that come first matter most: a script more than a region.
    chosen = (parts for n in range(len(rest) + 1) for parts in [*combinations(rest, n)][::-1])
    codes = [as_code("-".join([language, *parts])) or code for parts in chosen]
    return [*dict.fromkeys(each for each in codes if each != code), code]
