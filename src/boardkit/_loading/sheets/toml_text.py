"""Writing TOML that is easy to read and edit. What it can't hold is a ``TypeError``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomli_w

WIDTH = 100


_SECTIONS = "components", "add", "looks"


def document(data: Mapping[str, Any]) -> str:
    """A variant file."""
    sections = {key: data[key] for key in _SECTIONS if isinstance(data.get(key), dict)}
    lines = [entry(key, value) for key, value in data.items() if key not in sections]
    for section, tables in sections.items():
        lines.append(f"[{section}]")
        # In TOML, a table's plain values must come before its inner tables.
        for name in sorted(tables, key=lambda name: isinstance(tables[name], dict)):
            lines += component_lines(name, tables[name], section)
    return "\n".join(lines) + "\n"


def component_lines(name: str, data: object, section: str = "components") -> list[str]:
    if not isinstance(data, Mapping):
        return [entry(name, data)]
    return [f"[{section}.{key_text(name)}]", *(entry(key, value) for key, value in data.items())]


def key_text(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(key)
    return tomli_w.dumps({key: 0}).rpartition(" = ")[0]


def entry(key: object, value: object) -> str:
    return f"{key_text(key)} = {value_text(value)}"


def value_text(value: object) -> str:
    """tomli-w spells each value. Tables and lists stay on one line, so that a tile is a line."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(entry(*each) for each in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        items = [value_text(item) for item in value]
        line = ", ".join(items)
        is_short = len(line) < WIDTH and "\n" not in line
        return f"[{line}]" if is_short else "[\n" + "".join(f"{item},\n" for item in items) + "]"
    is_drawing = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({"x": value}, multiline_strings=is_drawing)[len("x = ") : -1]
