"""Writes a gettext catalogue, keeping the translations that it already has."""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from boardkit._catalogue import as_code
from boardkit._errors import SetupError
from boardkit._files import write_text
from boardkit._text import printable, quote
from boardkit._translating.sources import Text


def update_catalogue(
    folder: Path, lang: str, texts: Iterable[Text], project: str
) -> tuple[Path, int]:
    """Gives the file, and how many of its texts still need translating."""
    locale = _locale(lang)
    file = folder / f"{locale}.po"
    catalogue = _existing(file, locale)
    if catalogue is None:
        catalogue = Catalog(
            locale,
            header_comment=f"# The texts of {project} in {locale.english_name}.",
            project=project,
            msgid_bugs_address=" ",
            last_translator=" ",
            language_team=locale.english_name,
            fuzzy=False,
        )
    wanted = Catalog()
    for english, plural, comments in texts:
        wanted.add((english, plural) if plural else english, auto_comments=comments)
    # A text that has gone is kept at the end as a comment, so no translator's work is lost.
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    written = io.BytesIO()
    write_po(written, catalogue, width=100, no_location=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = f"Can't make the folder {folder}: {error.strerror}. Choose another."
        raise SetupError(printable(problem)) from None
    write_text(file, written.getvalue().decode(catalogue.charset), SetupError)
    forms = ((m, [m.string] if isinstance(m.string, str) else m.string) for m in catalogue if m.id)
    return file, sum(message.fuzzy or not all(each or [""]) for message, each in forms)


def _locale(lang: str) -> Locale:
    try:
        return Locale.parse(as_code(lang) or "", sep="-")
    except (ValueError, UnknownLocaleError):
        raise SetupError(
            f"{quote(lang)} is no language's code. Give one such as cs or pt-BR."
        ) from None


def _existing(file: Path, locale: Locale) -> Catalog | None:
    if not file.exists():
        return None
    try:
        text = io.StringIO(file.read_text("utf-8-sig"))
        catalogue = read_po(text, locale, abort_invalid=True)
    except (OSError, ValueError, PoFileError) as error:
        problem = f"Can't read {file}, so it is left as it is: {error}. Correct it, as UTF-8."
        raise SetupError(printable(problem)) from None
    catalogue.charset = "utf-8"
    return catalogue
