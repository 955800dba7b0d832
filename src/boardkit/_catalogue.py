"""Reading and checking one language's translations, from a gettext file or a mapping."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from boardkit._errors import SetupError
from boardkit._text import listing, printable, quote

Forms: TypeAlias = str | tuple[str, ...]
"""A translation, or one for each of a language's plural forms."""
Source: TypeAlias = Path | Mapping[str, Mapping[str, Forms]]
"""A folder of files such as ``cs.po``, or each language's translations by its code."""

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}")
_FIELD = re.compile(r"\{([^{}]*)\}")


class Catalogue(NamedTuple):
    messages: Mapping[str, Forms]
    plural_form: Callable[[int], int] | None = None  # which form a number takes, if it says


def as_code(lang: str) -> str | None:
    """``pt_BR.UTF-8`` is ``pt-br``. ``None`` if it is no language's code."""
    code = lang.strip().partition(".")[0].lower().replace("_", "-")
    return code if _CODE.fullmatch(code) else None


def codes_in(source: Source) -> list[str]:
    return list(_files_in(source) if isinstance(source, Path) else source)


def _files_in(folder: Path) -> dict[str, Path]:
    return {code: file for file in sorted(folder.glob("*.po")) if (code := as_code(file.stem))}


def catalogue_in(source: Source, code: str) -> Catalogue | None:
    if not isinstance(source, Path):
        return Catalogue(source[code]) if code in source else None
    file = _files_in(source).get(code)
    return _read(file, file.stat().st_mtime_ns) if file else None


@lru_cache(maxsize=64)
def _read(file: Path, modified: int) -> Catalogue:
    """``modified`` is only for the cache, so that an edited file is read again."""
    import gettext

    import polib

    try:
        entries = polib.pofile(str(file), encoding="utf-8")
        rule = re.search(r"plural\s*=([^;]+)", entries.metadata.get("Plural-Forms", ""))
        messages: dict[str, Forms] = {}
        for entry in entries.translated_entries():  # not those marked fuzzy
            forms = tuple(form for _, form in sorted(entry.msgstr_plural.items()))
            messages[entry.msgid] = forms or entry.msgstr
            check_fields(entry.msgid, messages[entry.msgid], entry.msgid_plural)
        return Catalogue(messages, gettext.c2py(rule[1].strip()) if rule else None)
    except UnicodeDecodeError:
        problem = "It is not UTF-8 text. Save it as UTF-8."
    except (OSError, ValueError) as error:
        problem = f"{error}. Correct it, or write it again with `boardkit translate`."
    except SetupError as error:
        problem = str(error)
    raise SetupError(printable(f"In {file}: {problem}"))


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
