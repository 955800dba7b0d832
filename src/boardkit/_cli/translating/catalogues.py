"""Updates a gettext catalogue as ``msgmerge --no-fuzzy-matching`` does.

Babel and polib both lose parts of a file that they read and write again. So each entry is kept as
its lines, and only those that must change are touched.
"""

from __future__ import annotations

import io
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import write_po
from polib import POEntry

from boardkit._cli.translating.texts import Text
from boardkit._support.catalogues import (
    as_code,
    as_gettext_code,
    files_in,
    parse_po,
    plural_rule_of,
    read_po_text,
)
from boardkit._support.errors import SetupError
from boardkit._support.files import write_text
from boardkit._support.text import listing, printable, quote

_WIDTH = 100


class _Entry(NamedTuple):
    lines: list[str]  # as they would be if it were not obsolete
    parsed: POEntry


def update_catalogue(
    folder: Path, lang: str, texts: Iterable[Text], project: str
) -> tuple[Path, int]:
    """Gives the file, and how many of its texts still need translating."""
    if not (code := as_code(lang)):
        raise _no_language(lang)
    file, *twins = files_in(folder).get(code, [folder / f"{as_gettext_code(code)}.po"])
    if twins:
        files = listing([file, *twins], "and")
        raise SetupError(f"{files} are for one language. Keep one, with all the translations.")
    old = "" if file.exists() else _new_file(code, project)
    try:
        text = _updated(old or read_po_text(file), code, texts)
    except SetupError as error:
        raise SetupError(
            printable(f"Can't update {file}, so it is left as it is. {error}")
        ) from None
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = f"Can't make the folder {folder}: {error.strerror}. Choose another."
        raise SetupError(printable(problem)) from None
    write_text(file, text, SetupError)
    return file, sum(not (entry.obsolete or entry.translated()) for entry in parse_po(text))


def _no_language(lang: str) -> SetupError:
    return SetupError(f"{quote(lang)} is no language's code. Give one such as cs or pt-BR.")


def _locale(code: str) -> Locale:
    for each in code, code.partition("-")[0]:
        try:
            return Locale.parse(each, sep="-")
        except (ValueError, UnknownLocaleError):
            continue
    raise _no_language(code)


def _new_file(code: str, project: str) -> str:
    locale, written = _locale(code), io.BytesIO()
    header = Catalog(
        locale,
        header_comment=f"# The texts of {project} in {locale.english_name}.",
        project=project,
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=locale.english_name,
        fuzzy=False,
    )
    write_po(written, header, width=_WIDTH)
    return written.getvalue().decode()


def _updated(text: str, code: str, texts: Iterable[Text]) -> str:
    whole = parse_po(text)
    *blocks, last_comments = _blocks(text)
    header: list[str] = []
    entries: dict[tuple[str | None, str], _Entry] = {}
    for block in blocks:
        if parsed := parse_po("\n".join(block)):
            key, entry = (parsed[0].msgctxt, parsed[0].msgid), _Entry(_revived(block), parsed[0])
            entries[key] = _one_of(entries[key], entry) if key in entries else entry
        else:
            header += block if not header else _as_comments(block)
    if rule := plural_rule_of(whole):
        forms, missing_rule = rule.forms, ""
    else:
        usual = get_plural(_locale(code))
        forms, missing_rule = usual.num_plurals, usual.plural_forms
    kept = [_header(header, whole.metadata, missing_rule)]
    kept += [_live(each, entries.pop((None, each.english), None), forms) for each in texts]
    # A text that has gone is kept at the end, so no translator's work is lost.
    kept += [_obsolete(entry.lines) for entry in entries.values() if _has_work(entry)]
    return "\n\n".join("\n".join(lines) for lines in [*kept, last_comments] if lines) + "\n"


def _blocks(text: str) -> list[list[str]]:
    """The lines of each entry, and lastly any comments that follow them all."""
    blocks: list[list[str]] = [[]]
    has_translation = False
    for line in filter(None, map(str.strip, text.split("\n"))):
        bare = line.removeprefix("#~").lstrip()
        if has_translation and not bare.startswith(('"', "msgstr")):
            blocks.append([])
            has_translation = False
        blocks[-1].append(line)
        has_translation |= bare.startswith("msgstr")
    if not has_translation and not all(line.startswith("#") for line in blocks[-1]):
        raise SetupError("Its last entry has no msgstr. Add one, or delete the entry.")
    return blocks + [[]] * has_translation


def _header(lines: list[str], fields: dict[str, str], missing_rule: str) -> list[str]:
    """The header as it is, unless it lacks a rule for plurals or names another encoding."""
    needed = {"Plural-Forms": missing_rule} if missing_rule else {}
    if "charset=utf-8" not in fields.get("Content-Type", "").lower():
        needed["Content-Type"] = "text/plain; charset=UTF-8"
    if not needed:
        return lines
    text = "".join(f"{name}: {value}\n" for name, value in (fields | needed).items())
    return _comments(lines) + _lines(POEntry(msgid="", msgstr=text))


def _one_of(first: _Entry, second: _Entry) -> _Entry:
    """Of two entries for one text, the better. Any work in the other is kept in comments."""
    best, other = sorted([first, second], key=lambda e: (not _translations(e), e.parsed.obsolete))
    return best._replace(lines=_as_comments(other.lines) * _has_work(other) + best.lines)


def _live(text: Text, entry: _Entry | None, forms: int) -> list[str]:
    new = POEntry(msgid=text.english, msgid_plural=text.plural)
    new.msgstr_plural = dict.fromkeys(range(forms), "") if text.plural else {}
    if entry is None:
        has_fields = re.search(r"\{\w+\}", text.english + text.plural)
        lines = ["#, python-brace-format"] * bool(has_fields) + _lines(new)
    elif entry.parsed.msgid_plural == text.plural:
        lines = entry.lines
    else:
        lines = _with_other_plural(entry, new)
    return _with_notes(lines, text.comments)


def _with_other_plural(entry: _Entry, new: POEntry) -> list[str]:
    """An entry that has gained, lost or changed its plural, for its translator to check."""
    old, comments = _translations(entry), _comments(entry.lines)
    if not old:
        return comments + _lines(new)
    padded = old + old[-1:] * len(new.msgstr_plural)
    new.msgstr, new.msgstr_plural = old[0], dict(zip(new.msgstr_plural, padded, strict=False))
    unused = old[len(new.msgstr_plural) or 1 :]
    new.tcomment = "\n".join(unused)
    new.flags = list(dict.fromkeys(["fuzzy", *entry.parsed.flags]))
    previous = [line for line in comments if line.startswith("#|")]
    if not previous:
        new.previous_msgid = entry.parsed.msgid
        new.previous_msgid_plural = entry.parsed.msgid_plural or None
    others = [line for line in comments if not line.startswith(("#,", "#|"))]
    lines = _lines(new)
    at = len(_comments(lines))
    return others + lines[:at] + previous + lines[at:]


def _with_notes(lines: list[str], notes: Iterable[str]) -> list[str]:
    """The comments that start with ``#.`` come from the source, so they follow it."""
    old = [line for line in lines if line.startswith("#.")]
    if " ".join(line[2:] for line in old).split() == " ".join(notes).split():
        return lines
    rest = [line for line in lines if not line.startswith("#.")]
    at = next(n for n, line in enumerate(rest) if line.startswith(("#:", "#,", "#|", "msg")))
    wrapped = (textwrap.wrap(note, _WIDTH - 3, break_on_hyphens=False) for note in notes)
    return rest[:at] + [f"#. {line}" for note in wrapped for line in note] + rest[at:]


def _revived(lines: list[str]) -> list[str]:
    return [re.sub(r'^#~\s*(?=msg|")', "", re.sub(r"^#~\|", "#|", line)) for line in lines]


def _obsolete(lines: list[str]) -> list[str]:
    return [re.sub(r"^#\|", "#~|", line) if line[0] == "#" else f"#~ {line}" for line in lines]


def _translations(entry: _Entry) -> list[str]:
    forms = [form for _, form in sorted(entry.parsed.msgstr_plural.items())] or [
        entry.parsed.msgstr
    ]
    return forms if any(forms) else []


def _has_work(entry: _Entry) -> bool:
    """Whether it holds a translation, or a comment of its translator's."""
    return bool(_translations(entry)) or any(re.match("#[^.,:|]", line) for line in entry.lines)


def _comments(lines: list[str]) -> list[str]:
    return [line for line in lines if line.startswith("#")]


def _as_comments(lines: list[str]) -> list[str]:
    return [f"# {line}" for line in lines]


def _lines(entry: POEntry) -> list[str]:
    return entry.__unicode__(_WIDTH).rstrip("\n").split("\n")
