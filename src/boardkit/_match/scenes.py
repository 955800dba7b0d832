"""A view's scene: the game's own parts, and those for the fields that variants add."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from boardkit._components.resources import Resources
from boardkit._components.shape import Tile
from boardkit._components.zones import Zone, place_of
from boardkit._engine.endings import is_last_round
from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._match.language import Translator
from boardkit._match.looks import with_its_text
from boardkit._rules.state import AnyState
from boardkit._support.message import Message
from boardkit.scene import Counter, Item, Note, Part, Row, Stack, Tokens

# Shows the fields that variants add, so that a house rule needs no drawing code.

_LISTED = 12


def field_parts(engine: Engine, known: AnyState, in_full: bool = False) -> Iterator[Part]:
    """The first state settles what sort of part each field is, so that the parts never change.

    :param in_full: for agents, include the fields that aren't drawn, and cut no list short.
    """
    most = None if in_full else _LISTED
    changes = engine.tables.changes
    own_scenes = {change.variant for change in changes if change.name == "scene"}
    secrets = {secret.field for secret in engine.visibility.secrets}
    for name, display in engine.tables.field_displays.items():
        is_drawn = display.variant not in own_scenes if display.drawn is None else display.drawn
        if not (is_drawn or in_full):
            continue
        first, value = getattr(engine.first_state, name), getattr(known, name)
        id, label, players = f"field-{name}", display.caption(name), engine.game.players
        is_secret = name in secrets
        if _is_zones(first):
            for number, zone in enumerate(value):
                yield _zone(f"{id}-{number}", label, zone)
        elif display.per_seat is not False and type(first) is tuple and len(first) == players:
            is_whole = isinstance(value, tuple) and len(value) == players
            for seat in range(players):
                own = value[seat] if is_whole else value
                yield _part(f"{id}-{seat}", label, seat, first[seat], own, is_secret, most)
        else:
            yield _part(id, label, None, first, value, is_secret, most)


def _is_zones(value: object) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], Zone)


def _zone(id: str, label: str, zone: Zone[Any]) -> Part:
    is_a_pile = place_of(zone).seen_by in ("nobody", "top")
    part = Stack.of(zone, label) if is_a_pile else Row.of(zone, label)
    return attrs.evolve(part, id=id)


def _part(
    id: str, label: str, seat: int | None, first: Any, value: Any, is_secret: bool, most: int | None
) -> Part:
    if isinstance(first, Zone):
        return _zone(id, label, value)
    if isinstance(first, Resources):
        is_known = isinstance(value, Resources)
        return Tokens(id, value.items() if is_known else (), label=label, drawn=is_known, seat=seat)
    if type(first) is int:
        is_known = isinstance(value, int)
        return Counter(id, value if is_known else 0, label=label, drawn=is_known, seat=seat)
    if isinstance(first, Tile):
        return Row(id, [Item.of(value)] if isinstance(value, Tile) else [], label=label, seat=seat)
    words = _in_words(value, Message("hidden") if is_secret else Message("none"), most)
    return Note(id, Message("{label}: {value}", label=Message(label), value=words), seat=seat)


def _in_words(value: Any, for_none: str, most: int | None) -> str:
    if value is None:
        return for_none
    if isinstance(value, bool):
        return Message("yes") if value else Message("no")
    if isinstance(value, frozenset):  # sorted, since its own order differs between processes
        value = tuple(sorted(value, key=str))
    if not isinstance(value, tuple) or hasattr(value, "_fields"):
        return Message.name(value) or Message("none")
    words = [_in_words(each, for_none, most) for each in value[:most]]
    return Message.joined([*words, "..." * (len(value) > len(words))], ", ") or Message("none")


# The parts of a view's scene.


def _with_texts(engine: Engine, part: Part) -> Part:
    if isinstance(part, Row):
        return attrs.evolve(part, items=[with_its_text(engine, item) for item in part.items])
    if isinstance(part, Stack) and part.top:
        return attrs.evolve(part, top=with_its_text(engine, part.top))
    return part


def scene_of(engine: Engine, known: AnyState, seat: int | None) -> tuple[Part, ...]:
    rule = engine.rules.get("scene")
    parts: tuple[Part, ...]
    if rule is None:
        values = {name: getattr(known, name) for name in engine.states.own_fields}
        parts = tuple(Note(name, f"{name}: {_shown(value)}") for name, value in values.items())
    else:
        try:
            parts = tuple(rule.function(known, seat))
        except Exception as error:
            raise as_rule_error(error, "drawing the scene", rule)  # noqa: B904
        if engine.tables.field_displays:
            parts += tuple(field_parts(engine, known))
    if engine.tables.last_text_edit:
        parts = tuple(_with_texts(engine, part) for part in parts)
    if engine.endings.waits_for_round:
        warning = Message("This is the last round.") if is_last_round(known) else ""
        parts += (Note("last-round", warning),)
    return parts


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
