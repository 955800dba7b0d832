"""The parts of a view's scene."""

from __future__ import annotations

import attrs

from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._language import Translator
from boardkit._match.field_parts import field_parts
from boardkit._rules.state import AnyState
from boardkit.scene import Note, Part


def scene_of(engine: Engine, known: AnyState, seat: int | None) -> tuple[Part, ...]:
    rule = engine.rules.get("scene")
    if rule is None:
        values = {name: getattr(known, name) for name in engine.states.own_fields}
        return tuple(Note(name, f"{name}: {_shown(value)}") for name, value in values.items())
    try:
        parts = tuple(rule.function(known, seat))
    except Exception as error:
        raise as_rule_error(error, "drawing the scene", rule)  # noqa: B904
    return (*parts, *field_parts(engine, known)) if engine.tables.field_displays else parts


def translated_scene(parts: tuple[Part, ...], tr: Translator) -> tuple[Part, ...]:
    return parts if tr.changes_nothing else tuple([_translated(part, tr) for part in parts])


def _translated(part: Part, tr: Translator) -> Part:
    if isinstance(part, Note) and (text := tr(part.text)) != part.text:
        part = attrs.evolve(part, text=text)
    # The kit reports a scene that yields something other than a part.
    if isinstance(part, Part) and part.label and (label := tr(part.label)) != part.label:
        return attrs.evolve(part, label=label)
    return part


def _shown(value: object) -> str:
    """Like repr, but the same in every process: a set's own order depends on its hashes."""
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(_shown, value)))}}}"
    if isinstance(value, tuple) and type(value).__str__ is object.__str__:
        return f"({', '.join(map(_shown, value))})"
    return str(value)
