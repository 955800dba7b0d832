"""Parsing TOML from strangers."""

from __future__ import annotations

import re
from typing import Any

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._text import printable, quote

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The parser takes quadratic time and memory over one long dotted key.
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{_limits.NESTING}}}"
_TOO_DEEP = f"It nests deeper than the limit of {_limits.NESTING} levels."

_HINTS = (
    (r"[\u201c\u201d\u2018\u2019]", 'Use straight quotes ("), as a plain text editor types them.'),
    (r"[\u00a0\u202f\u3000]", "It holds an unusual space. Type a plain one."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
    (r"^[^=\"']*[^\x00-\x7f][^=\"']*=", 'Put a key in "quotes" if it is not plain a-z and digits.'),
    (r"^[^=\"']*\w *[+ ] *\w[^=\"']*=", 'Put a key in "quotes" if it holds a space or a +.'),
    (r"=\s*\[?\s*(?!true|false)[^\W\d]", 'Put text in "quotes".'),
)


def parse_toml(text: str) -> dict[str, Any]:
    # Not tomllib: what that accepts depends on the Python, and a record must open on them all.
    import tomli

    if re.search(_DEEP_KEY, text):
        raise SetupError(_TOO_DEEP)
    try:
        data = tomli.loads(text)
    except RecursionError:
        raise SetupError(_TOO_DEEP) from None
    except ValueError as error:
        raise SetupError(_explain(text, str(error))) from None
    if too_deep(data):
        raise SetupError(_TOO_DEEP)
    return data


def too_deep(data: object) -> bool:
    """Whether parsed tables and lists nest past the limit."""
    level = [data]
    for _ in range(_limits.NESTING + 1):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
    return bool(level)


def _explain(text: str, problem: str) -> str:
    message = f"It is not valid TOML: {printable(problem[-200:])}."
    where = re.search(r"at line (\d+), column \d+\)$", problem)
    line = text.split("\n")[int(where[1]) - 1 if where else -1].strip()[:200]
    if not line:
        return message
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line)), "")
    return f"{message} The line is {quote(line)}. {hint}".strip()
