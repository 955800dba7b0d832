"""What a table knows of its game, apart from any position."""

from __future__ import annotations

from functools import lru_cache

from boardkit import Game
from boardkit._display.looks import in_prose
from boardkit._engine.engine import engine_of
from boardkit._match.language import Translator
from boardkit._rules.rule import RESULT_KINDS, Action
from boardkit._rules.words import Number, OnGrid, Several
from boardkit._support.message import Message
from boardkit.hosting._table.display import Json, discs
from boardkit.hosting._table.wording import wording

_RULES_SHOWN = ("placement", "action", "chance", "validator", "check", "end", *RESULT_KINDS)


@lru_cache(64)
def introduction(game: Game, tr: Translator) -> Json:
    """What only a table's first update in a language needs to hold."""
    shown = {"titles": titles(game, tr), "tags": _tags(game, tr), "needs": sorted(_needs(game))}
    return {"game": about(game, tr) | shown, "wording": wording(game, tr)}


def about(game: Game, tr: Translator) -> Json:
    rules = [
        {
            "name": rule.name,
            "kind": rule.kind,
            "help": tr(rule.help),
            "raced": rule.name in engine_of(game).raced,
            "unordered": isinstance(rule, Action) and rule.unordered,
        }
        for rule in game.rules.values()
        if rule.kind in _RULES_SHOWN
    ]
    return {
        "name": game.name,
        "title": tr.name(game.name),
        "is_race": game.is_race,
        "rules": rules,
        "looks": looks(game, tr),
        "discs": discs(game, tr),
    }


def looks(game: Game, tr: Translator) -> list[Json]:
    """A picture is long, so of many copies only the first has it, and the others name that one."""
    found: list[Json] = []
    first_with: dict[str, str] = {}
    for name, look in game.looks.items():
        first = first_with.setdefault(look.image, name) if look.image else name
        image, image_of = (look.image, "") if first == name else ("", first)
        pictured = {"picture": look.picture, "image": image, "image_of": image_of}
        found.append(look.to_dict() | {"title": tr.name(name)} | pictured)
    return found


def titles(game: Game, tr: Translator) -> dict[str, str]:
    """What players call each rule, and each choice of an option."""
    options = engine_of(game).tables.options.values()
    choices = [choice for option in options for choice in option.choices]
    return {name: in_prose(name, tr) for name in [*game.rules, *choices]}


def _tags(game: Game, tr: Translator) -> list[str]:
    """The variants and options in force. A variant whose option was overruled is not."""
    tables = engine_of(game).tables
    changes = [change for change in tables.changes if change.how == "option"]
    last_setter = {change.name: change.variant for change in changes}
    overruled = {change.variant for change in changes if last_setter[change.name] != change.variant}
    also_rules = {change.variant for change in tables.changes if change.how != "option"}
    tags = [in_prose(v.name, tr) for v in game.variants if v.name not in overruled - also_rules]
    for name in [name for name, variant in last_setter.items() if not variant]:
        value, title = game.options[name], in_prose(name, tr)
        if value is True:
            tags.append(title)
        elif value is False:
            tags.append(tr(Message("{option}: off", option=title)))
        else:
            values = value if isinstance(value, tuple) else [value]
            words = [in_prose(each, tr) if isinstance(each, str) else str(each) for each in values]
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
