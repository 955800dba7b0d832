"""Comparing names as people type them, and wording errors about them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, TypeVar

from boardkit._support.errors import SetupError
from boardkit._support.message import Message

T = TypeVar("T")
Names: TypeAlias = str | Iterable[str]

_LISTED = 12
_QUOTED = 60


def names(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def fold(name: str) -> str:
    """The form in which names are compared: no letter case, and ``_`` the same as ``-``."""
    if not name.isascii():
        # Turkish has a dotted and a dotless i, which casefold alone keeps apart.
        name = unicodedata.normalize("NFKC", name).casefold()
        name = name.replace("i\u0307", "i").replace("\u0131", "i")
    return name.lower().strip().replace("_", "-")


def plain_words(text: str) -> list[str]:
    """Its runs of letters and digits, of which to make a name."""
    return "".join(c if c.isalnum() else " " for c in text).split()


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it can't drive a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """A short, harmless form of something that a user gave, for an error message."""
    try:
        text = printable(repr(value))
    except (ValueError, RecursionError):  # an int of thousands of digits, or endless nesting
        return f"a huge {type(value).__name__}"
    return text if len(text) <= _QUOTED else text[:_QUOTED] + "..."


def listing(names: Iterable[object], last: Literal["and", "or"] = "or") -> str:
    """``a, b or c``, cut short if long."""
    words = [printable(str(name)) for name in names]
    if len(words) > _LISTED:
        words[_LISTED:] = [Message.plural("{n} more", "{n} more", len(words) - _LISTED)]
    return Message.listing(words, last)


def unknown(what: str, name: object, valid: Iterable[str]) -> Message:
    """Say that a name is unknown, with the nearest valid ones."""
    import difflib

    names = {fold(each): each for each in valid}
    # Translators: {what} is a sort of thing, such as a tile, and {name} is what was typed.
    message = Message("There is no {what} {name}.", what=Message.name(what), name=quote(name))
    if not names:
        return Message.joined([message, Message("There are none to choose from.")])
    typed = fold(name[: 2 * _QUOTED]) if isinstance(name, str) else ""
    if near := difflib.get_close_matches(typed, names, n=3):
        scores = [difflib.SequenceMatcher(None, each, typed).ratio() for each in near]
        near = [each for each, score in zip(near, scores, strict=True) if score > scores[0] - 0.1]
        advice = Message("Did you mean {names}?", names=listing(names[each] for each in near))
    else:
        advice = Message("Choose from {names}.", names=listing(names.values()))
    return Message.joined([message, advice])


def lookup(what: str, name: object, table: Mapping[str, T]) -> T:
    """Find a name in a table, however it was typed."""
    if isinstance(name, str):
        if name in table:
            return table[name]
        folded = fold(name)
        for key, value in table.items():
            if fold(key) == folded:
                return value
    raise SetupError(unknown(what, name, table))


def first_paragraph(docstring: str | None) -> str:
    """A docstring's first paragraph, on one line."""
    return " ".join((docstring or "").strip().split("\n\n")[0].split())
