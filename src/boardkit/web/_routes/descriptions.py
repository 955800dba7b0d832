"""What clients are told of games and tables, apart from a position."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from boardkit import Game, Match, SetupError
from boardkit._engine.engine import engine_of
from boardkit._match.language import Translator
from boardkit._rules.rule import RESULT_KINDS, Action
from boardkit._rules.words import Number, OnGrid, Several
from boardkit._support.message import Message
from boardkit.web._languages import translator_for
from boardkit.web._service.display import Json, discs, display
from boardkit.web._service.failures import report
from boardkit.web._service.games import Games, expects_private_knowledge, sample_match
from boardkit.web._service.table import LiveTable
from boardkit.web._storage import TableSummary

# What our own page needs to know of a game, beyond its public description.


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


# Public descriptions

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
            "fractional": isinstance(option.default, float),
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


def summary(table: TableSummary, title: str) -> Json:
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


# The lobby's list of games.

T = TypeVar("T")


class _Sample(NamedTuple):
    """A game as far as it works. One that is broken must not empty the lobby."""

    game: Game | None
    preview: Match | None
    with_variant: dict[str, Game | None]


class GameList:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._lock = asyncio.Lock()
        self._plain: dict[str, Game | None] = {}
        self._samples: dict[str, _Sample] = {}
        self._previews: dict[tuple[str, str], Json | None] = {}  # by game and language

    async def listings(self, lang: str | None) -> list[Json]:
        async with self._lock:
            return [await self._listing(name, lang) for name in self._games.registry.games()]

    async def title(self, name: str, lang: str | None) -> str:
        """A game's, even if it is no longer here."""
        game = await self._plain_game(name) if name in self._games.registry.games() else None
        return translator_for(game, lang).name(name)

    async def _listing(self, name: str, lang: str | None) -> Json:
        registry = self._games.registry
        definition, sample = registry.games()[name], await self._sample(name)
        tr = translator_for(sample.game, lang)
        if (name, tr.lang) not in self._previews:
            match = sample.preview
            drawn = await self._try(name, _drawn, match, tr.lang) if match else None
            self._previews[name, tr.lang] = drawn
        variants = []
        for key, variant in registry.variants(name).items():
            game = sample.with_variant.get(key)
            own = translator_for(game, lang) if game else tr  # a variant may bring a catalogue
            variants.append(
                {
                    "name": variant.name,
                    "title": own.name(variant.name),
                    "help": own(variant.help),
                    "players": list(game.player_counts if game else definition.players),
                }
            )
        return {
            "name": name,
            "title": await self.title(name, lang),
            "help": tr(definition.help),
            "players": list(definition.players),
            "variants": variants,
            "preview": self._previews[name, tr.lang],
        }

    async def _plain_game(self, name: str) -> Game | None:
        if name not in self._plain:
            self._plain[name] = await self._try(name, self._games.choose, name, None, [], {})
        return self._plain[name]

    async def _sample(self, name: str) -> _Sample:
        if name not in self._samples:
            game = await self._plain_game(name)
            preview = await self._try(name, sample_match, game) if game else None
            with_variant = {
                variant: await self._try(name, self._games.choose, name, None, [variant], {})
                for variant in self._games.registry.variants(name)
            }
            self._samples[name] = _Sample(game, preview, with_variant)
        return self._samples[name]

    async def _try(self, name: str, work: Callable[..., T], *arguments: Any) -> T | None:
        try:
            return await self._games.run(work, *arguments)
        except SetupError:  # such as a variant that needs another
            return None
        except Exception as error:
            report(error, f"the lobby's sample of {name}")
            return None


def _drawn(match: Match, lang: str) -> Json:
    view = match.view(0, lang=lang)
    return {
        "scene": view.to_dict()["scene"],
        "looks": looks(match.game, translator_for(match.game, lang)),
        "display": display(view),
    }
