"""A view in plain text, small enough for a chat message."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from boardkit._public.view import View, check_names
from boardkit._support.arguments import as_int
from boardkit._support.errors import SetupError
from boardkit._support.text import quote

_LEAST_WIDTH, _LEAST_LIMIT = 20, 100
_CUT = "…"


def text_picture(
    view: View, names: Sequence[str] | None = None, *, width: int = 34, max_chars: int = 1900
) -> str:
    """The table in plain text, with a key, in the view's language. Show it in a fixed-width font.

    A board that is too wide is cut into strips, and a map of named places becomes a list. If the
    whole is too long, the other seats keep only their scores, and after that it is cut short
    with ``…``.

    :param names: a name for each seat.
    :param width: the most columns in a line. The default suits a phone.
    :param max_chars: the most characters. The default leaves some room in a message of 2,000.
    """
    from boardkit._display.text.table import ever_smaller  # Rich is slow to import

    for name, given, least in (
        ("width", width, _LEAST_WIDTH),
        ("max_chars", max_chars, _LEAST_LIMIT),
    ):
        if (as_int(given) or 0) < least:
            raise SetupError(f"{name} must be a whole number from {least}, not {quote(given)}.")
    check_names(view, names)
    for lines in ever_smaller(view, names, width):
        if len(text := "\n".join(lines)) <= max_chars:
            return _without_fences(text)
    ends = accumulate(len(line) + 1 for line in lines)
    kept = [line for line, end in zip(lines, ends, strict=True) if end + len(_CUT) <= max_chars]
    return _without_fences("\n".join([*kept, _CUT]))


def _without_fences(text: str) -> str:
    """Apps put the picture in a Markdown code block, which a name must not be able to end."""
    return text.replace("```", "'''")
