"""What our own page needs to know of a game, beyond its public description."""

from __future__ import annotations

from typing import Any

from boardkit import Game
from boardkit._engine.engine import engine_of
from boardkit._language import Translator
from boardkit._message import Message
from boardkit._rules.rule import Action
from boardkit._rules.words import Number, OnGrid, Several
from boardkit.web._privacy import expects_private_knowledge


def about(game: Game, tr: Translator) -> dict[str, Any]:
    tables = engine_of(game).tables
    choices = [choice for option in tables.options.values() for choice in option.choices]
    changes = [change for change in tables.changes if change.how == "option"]
    return {
        "titles": {name: _title(name, tr) for name in [*game.rules, *choices]},
        "set_by": {change.name: change.variant for change in changes if change.variant},
        "tags": _tags(game, tr),
        "needs": sorted(_needs(game)),
        "open_record": not expects_private_knowledge(game),  # the default
    }


def _title(name: str, tr: Translator) -> str:
    """A display name. An id that has none is shown with spaces for its hyphens."""
    title = tr.name(name)
    return title if title != name else name.replace("-", " ").replace("_", " ")


def _tags(game: Game, tr: Translator) -> list[str]:
    """The variants and options in force. A variant whose option was overruled is not."""
    tables = engine_of(game).tables
    changes = [change for change in tables.changes if change.how == "option"]
    last_setter = {change.name: change.variant for change in changes}
    overruled = {change.variant for change in changes if last_setter[change.name] != change.variant}
    also_rules = {change.variant for change in tables.changes if change.how != "option"}
    tags = [_title(v.name, tr) for v in game.variants if v.name not in overruled - also_rules]
    for name in [name for name, variant in last_setter.items() if not variant]:
        value, title = game.options[name], _title(name, tr)
        if value is True:
            tags.append(title)
        elif value is False:
            tags.append(tr(Message("{option}: off", option=title)))
        else:
            values = value if isinstance(value, tuple) else [value]
            words = [_title(each, tr) if isinstance(each, str) else str(each) for each in values]
            tags.append(f"{title}: {', '.join(words)}")
    return tags


def _needs(game: Game) -> set[str]:
    """The ways of making a move that this game has, so that the page lists only their keys."""
    needs = set()
    for rule in game.rules.values():
        if not isinstance(rule, Action) or rule.kind == "chance":
            continue
        if rule.kind == "placement":
            needs |= {"pointing", "places", "tiles"}
            if any(tile.flip for tile in rule.every_tile(game)):
                needs.add("flipping")
        for word in rule.words:
            needs.add("number" if isinstance(word, Number) else "pointing")
            if isinstance(word, Several):
                needs.add("several")
            if isinstance(word.word if isinstance(word, Several) else word, OnGrid):
                needs.add("places")
    return needs
