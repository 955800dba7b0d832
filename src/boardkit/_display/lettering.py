"""Measures text without a font, since a picture neither wraps nor clips it."""

from __future__ import annotations

import unicodedata

from boardkit._support.text import printable

_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji are spelt with them
_ELLIPSIS = "\u2026"
# A dotless i, an ellipsis, a dash and quotation marks.
_AS_WIDE_AS = {"\u0131": "i", _ELLIPSIS: "W", "\u2013": "n", "\u2019": "'"}
_AS_WIDE_AS |= dict.fromkeys("\u201c\u201d\u201e", '"')
_WITH_APOSTROPHE = "\u010f\u013e\u0165"  # the hook of a Czech d, l or t stands beside it
_SMALLEST = 7
_ASCII_EMS = {
    **dict.fromkeys("ABCDEGHKNOPQRSUVXYw&", 0.72),
    **dict.fromkeys("FLTZ", 0.62),
    **dict.fromkeys("Jcksvxyz", 0.5),
    **dict.fromkeys("W@%", 0.95),
    **dict.fromkeys("Mm", 0.84),
    **dict.fromkeys('r()-"*{}', 0.35),
    **dict.fromkeys(" fijltI.,:;!'|/\\[]", 0.29),
}


def clean(text: str) -> str:
    """Text on one line, holding nothing that XML forbids."""
    return "".join(c if c in _JOINERS else printable(c) for c in " ".join(str(text).split()))


def _plain_letter(character: str) -> str:
    """An ASCII character that is as wide, such as the same letter without its accent, if any."""
    letter = _AS_WIDE_AS.get(character) or unicodedata.normalize("NFD", character)[0]
    return letter if letter.isascii() else ""


def is_latin(text: str) -> bool:
    """Whether its width is known closely."""
    return text.isascii() or all(map(_plain_letter, text))


def _ems(character: str) -> float:
    """A character's width, erring on the wide side where the reader's font is anyone's guess."""
    if character.isascii():
        return _ASCII_EMS.get(character, 0.55)
    if letter := _plain_letter(character):
        return _ASCII_EMS.get(letter, 0.55) + (0.11 if character in _WITH_APOSTROPHE else 0)
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or not character.isalpha():
        return 1.1
    return 0.85 if character.isupper() else 0.68


def text_width(text: str, size: float, bold: bool) -> float:
    return sum(map(_ems, text)) * size * (1.08 if bold else 1)


def count_fitting(text: str, size: float, bold: bool, room: float) -> int:
    """How many characters fit, and at least one."""
    for count, character in enumerate(text):
        room -= text_width(character, size, bold)
        if room < -0.01:
            return max(1, count)
    return len(text)


def shortened(text: str, size: float, bold: bool, room: float) -> str:
    """The text, cut short with an ellipsis if it doesn't fit."""
    if count_fitting(text, size, bold, room) == len(text):
        return text
    room -= text_width(_ELLIPSIS, size, bold)
    return text[: count_fitting(text, size, bold, room)] + _ELLIPSIS


def size_to_fit(text: str, size: float, room: float) -> float:
    """The size at which bold text fits, unless that is too small to read."""
    width = text_width(text, size, True)
    return size if width <= room else max(min(size, _SMALLEST), size * room / width)
