"""A loaded game's looks: its own, changed by its variants, and told apart from each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import count
from typing import Any

import attrs

from boardkit._engine.assembly import loading
from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._rules.edits import LookEdit
from boardkit._rules.words import OneOf
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, lookup, unknown
from boardkit.scene import Look, seat_look, seat_of_look

_ALIKE = 60  # two colours look the same if their red, green and blue differ by less in all


def looks_of(engine: Engine, base_looks: Callable[[], Mapping[str, Look]]) -> dict[str, Look]:
    """:param base_looks: gives the looks without any variant, for `like` to choose from too."""
    declared: list[Look] = []
    try:
        for rule in engine.rules.values():
            declared += rule.function(engine.game) if rule.kind == "looks" else ()
        looks = {look.name: look for look in declared}
    except Exception as error:
        raise as_rule_error(error, "listing the looks", rule)  # noqa: B904
    seats = {seat_look(seat): Look(seat_look(seat)) for seat in range(engine.game.players)}
    looks, base_looks = seats | looks, cache(base_looks)
    for edit in engine.tables.look_edits:
        with loading(edit.source):
            name = _name_meant(edit.name, looks, engine)
            looks[name] = _edited(looks.get(name) or Look(name), edit, looks, base_looks)
    return looks | _told_apart([look for look in looks.values() if seat_of_look(look.name) is None])


def _name_meant(typed: str, looks: Mapping[str, Look], engine: Engine) -> str:
    """Anything that players see may get a look, so only a likely slip is refused."""
    words = [word for rule in engine.actions for word in rule.words if isinstance(word, OneOf)]
    names = [text for word in words for text in engine.names(word).texts.values()]
    known = {fold(name): name for name in (*engine.rules, *engine.tables.options, *names, *looks)}
    if fold(typed) in known:
        return typed if typed in looks else known[fold(typed)]
    near = [name for name in looks if seat_of_look(name) is None]
    import difflib

    if difflib.get_close_matches(typed, near, cutoff=0.85):
        raise SetupError(unknown("look", typed, near))
    return typed


def _edited(
    look: Look, edit: LookEdit, looks: Mapping[str, Look], base: Callable[[], Mapping[str, Look]]
) -> Look:
    changes: dict[str, Any] = {}
    if edit.title and _has_initial(look):
        changes["symbol"] = edit.title[0]
    if edit.like is not None:
        model = lookup("look", edit.like, {**base(), **looks})
        changes |= {"colour": model.colour, "art": model.art}
        if not _has_initial(model):  # a goat's g would be wrong for a koza
            changes["symbol"] = model.symbol
    own = {"title": edit.title, "colour": edit.colour, "symbol": edit.symbol, "art": edit.art}
    return attrs.evolve(look, **changes | {k: v for k, v in own.items() if v is not None})


def _has_initial(look: Look) -> bool:
    return fold(look.symbol) == fold(look.name[:1])


def _told_apart(looks: list[Look]) -> dict[str, Look]:
    """New colours for those looks that were left to the default, and got one that is in use."""
    is_default = {look.name: look.colour == Look(look.name).colour for look in looks}
    used = [look.colour for look in looks if not is_default[look.name]]
    changed, spare = {}, _spare_colours()
    for look in (look for look in looks if is_default[look.name]):
        colour = look.colour
        if len(used) > 40:  # there aren't more colours that people can tell apart
            break
        for _ in range(60):
            if not any(_are_alike(colour, other) for other in used):
                break
            colour = next(spare)
        used.append(colour)
        changed[look.name] = attrs.evolve(look, colour=colour)
    return changed


def _are_alike(one: str, other: str) -> bool:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return sum(abs(a - b) for a, b in pairs) < _ALIKE


def _spare_colours() -> Iterator[str]:
    yield from (Look(seat_look(seat)).colour for seat in range(8))  # all the default colours
    for n in count():  # the golden angle keeps each hue far from those before it
        import colorsys

        rgb = colorsys.hls_to_rgb(n * 0.382 % 1, (0.32, 0.68, 0.48)[n % 3], 0.62)
        yield "#" + bytes(round(255 * part) for part in rgb).hex()
