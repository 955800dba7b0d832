"""What clients are told of a game or a table, apart from its position."""

from __future__ import annotations

from boardkit import Game
from boardkit._engine.engine import engine_of
from boardkit._language import Translator
from boardkit._rules.results import RESULT_KINDS
from boardkit._rules.rule import Action
from boardkit.web._about import about
from boardkit.web._display import Json, discs
from boardkit.web._storage import Summary
from boardkit.web._table import LiveTable

_RULES_SHOWN = ("placement", "action", "chance", "validator", "check", "end", *RESULT_KINDS)


def looks(game: Game, tr: Translator) -> list[Json]:
    return [{**look.to_dict(), "title": tr.name(name)} for name, look in game.looks.items()]


def about_game(game: Game, tr: Translator) -> Json:
    options = [
        {
            "name": name,
            "title": tr.name(name),
            "help": tr(option.help),
            "value": game.options[name],
            "default": option.default,
            "choices": option.choices,
            "minimum": option.minimum,
            "maximum": option.maximum,
            "per_seat": option.per_seat,
        }
        for name, option in engine_of(game).tables.options.items()
    ]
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
        "help": tr(game.definition.help),
        "players": game.players,
        "player_counts": list(game.player_counts),
        "variants": [variant.name for variant in game.variants],
        "variant_titles": [tr.name(variant.name) for variant in game.variants],
        "is_race": game.is_race,
        "options": options,
        "rules": rules,
        "looks": looks(game, tr),
        "discs": discs(game, tr),
        "display": about(game, tr),
    }


def about_table(table: LiveTable, tr: Translator) -> Json:
    return {
        "id": table.id,
        "game": about_game(table.game, tr),
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in table.seats],
        "pace": table.pace,
        "clock": table.settings.get("clock"),
        "open_record": table.has_open_record(table.position),
        "created": table.created,
    }


def summary(table: Summary, title: str) -> Json:
    status = table.status
    return {
        "id": table.id,
        "game": table.game,
        "title": title,
        "variants": table.variants,
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in table.seats],
        "created": table.created,
        "played": table.used,
        "waiting": status.waiting if table.failed is None else (),
        "is_over": status.closed,
        "winners": status.winners,
        "failed": table.failed is not None,
        "rematch": table.rematch,
    }
