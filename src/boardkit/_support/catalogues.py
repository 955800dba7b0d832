"""Reading and checking one language's translations, and languages' codes."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.files import as_text, read_bytes
from boardkit._support.text import listing, printable, quote

if TYPE_CHECKING:
    from polib import POFile

# Languages' codes, however they are spelt.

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


# Reading and checking one language's translations, from a gettext file or a mapping.

Forms: TypeAlias = str | tuple[str, ...]
"""A translation, or one for each of a language's plural forms."""
Source: TypeAlias = Path | Mapping[str, Mapping[str, Forms]]
"""A folder of files such as ``cs.po``, or each language's translations by its code."""

_FIELD = re.compile(r"\{([^{}]*)\}")
_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([0-9]{1,2})\s*;\s*plural\s*=([^;]+)")
_NUMBERS_TRIED = 200
# A line of a gettext file: a comment, or a keyword and a text, perhaps obsolete or previous.
_LINE = re.compile(
    r"(?P<obsolete>#~)?(?P<previous>(?(obsolete)|#)\|)?\s*"
    r'(?P<keyword>msg(?:ctxt|id_plural|id|str(?:\[[0-9]\])?))?\s*(?P<text>"(?:[^"\\]|\\.)*")'
    r"|(?P<mark>#[.,:]?)\s?(?P<comment>.*)|"
)


class PluralRule(NamedTuple):
    forms: int
    form_of: Callable[[int], int]


class Catalogue(NamedTuple):
    messages: Mapping[str, Forms]
    plural_rule: PluralRule | None = None


def codes_in(source: Source) -> list[str]:
    return list(files_in(source) if isinstance(source, Path) else source)


def files_in(folder: Path) -> dict[str, list[Path]]:
    """By their code, which may be spelt in several ways. ``""`` has those that are no code."""
    found: dict[str, list[Path]] = {}
    for file in sorted(folder.glob("[!.]*.[pP][oO]")):
        found.setdefault(as_code(file.stem) or "", []).append(file)
    return found


def catalogues_in(source: Source, code: str) -> list[Catalogue]:
    if not isinstance(source, Path):
        return [Catalogue(source[code])]
    files = files_in(source).get(code, [])
    catalogues = [_read(file, file.exists() and file.stat().st_mtime_ns) for file in files]
    said: dict[str, Forms] = {}
    for catalogue in catalogues if len(files) > 1 else ():
        for english, forms in catalogue.messages.items():
            if said.setdefault(english, forms) != forms:
                raise SetupError(
                    f"{listing(files, 'and')} are for one language, and differ on "
                    f"{quote(english)}. Keep one file."
                )
    return catalogues


@lru_cache(maxsize=64)
def _read(file: Path, modified: int) -> Catalogue:
    """``modified`` is only for the cache, so that an edited file is read again."""
    try:
        return _catalogue(parse_po(read_po_text(file)))
    except SetupError as error:
        raise SetupError(printable(f"In {file}: {error}")) from None


def read_po_text(file: Path) -> str:
    limit = limits.CATALOGUE_BYTES
    return as_text(read_bytes(file, limit, SetupError), limit, SetupError)


def parse_po(text: str) -> POFile:
    import polib

    lines = [_tidied(line.strip(), number) for number, line in enumerate(text.split("\n"), 1)]
    try:
        # With a line end, polib takes it for a file's content rather than a file's name.
        return polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        raise SetupError(f"{error}. Correct it.") from None


def _tidied(line: str, number: int) -> str:
    """A line as polib needs it. It is strict about spaces, and overlooks a missing quote."""
    if not (found := _LINE.fullmatch(line)):
        raise SetupError(
            f"Syntax error in line {number}, {quote(line)}. "
            'Put each text in quotes, and write a quote inside it as \\".'
        )
    if found["text"]:
        mark = "#|" if found["previous"] else found["obsolete"]
        return " ".join(filter(None, [mark, found["keyword"], found["text"]]))
    return f"{found['mark']} {found['comment']}" if line else ""


def plural_rule_of(entries: POFile) -> PluralRule | None:
    import gettext

    header = entries.metadata.get("Plural-Forms", "")
    if not header or "INTEGER" in header:  # as a template has it
        return None
    try:
        if found := _PLURAL_FORMS.match(header):
            rule = PluralRule(int(found[1]), gettext.c2py(found[2].strip()))
            if all(0 <= rule.form_of(n) < rule.forms for n in range(_NUMBERS_TRIED)):
                return rule
    except (ValueError, ArithmeticError):
        pass
    raise SetupError(
        f"Its Plural-Forms, {quote(header)}, doesn't give each number a plural form. "
        "Correct it, or delete that line and run `boardkit translate`."
    )


def _catalogue(entries: POFile) -> Catalogue:
    rule = plural_rule_of(entries)
    messages: dict[str, Forms] = {}
    # Not those marked fuzzy. None of our texts has a context.
    for entry in (each for each in entries.translated_entries() if not each.msgctxt):
        plurals = tuple(form for _, form in sorted(entry.msgstr_plural.items()))
        forms = plurals or entry.msgstr
        check_fields(entry.msgid, forms, entry.msgid_plural)
        if messages.setdefault(entry.msgid, forms) != forms:
            raise SetupError(f"{quote(entry.msgid)} is translated twice. Keep one entry.")
        if plurals and rule and sorted(entry.msgstr_plural) != list(range(rule.forms)):
            raise SetupError(
                f"{quote(entry.msgid)} doesn't have the plural forms that Plural-Forms asks for. "
                f"Give it msgstr[0] to msgstr[{rule.forms - 1}]."
            )
    return Catalogue(messages, rule)


def check_fields(english: str, forms: Forms, plural: str = "") -> None:
    """Refuse a translation that could not be filled in, or that would read more than its values."""
    allowed = set(_FIELD.findall(english + plural))
    if plural or not isinstance(forms, str) or not allowed:  # "a card" may have "{n} cards"
        allowed.add("n")
    for form in [forms] if isinstance(forms, str) else forms:
        rest = _FIELD.sub(lambda field: "" if field[1] in allowed else "{", form)
        if "{" in rest or "}" in rest:
            fields = listing(sorted(f"{{{field}}}" for field in allowed), "and")
            raise SetupError(
                f"The translation {quote(form)} of {quote(english)} has a wrong field or a stray "
                f"brace. It may use only {fields}."
            )
