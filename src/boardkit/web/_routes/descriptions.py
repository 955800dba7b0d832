"""What clients are told of games and tables, apart from a position."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from boardkit import Game, Match, SetupError
from boardkit._engine.engine import engine_of
from boardkit._match.language import Translator
from boardkit.hosting._table.about import about, looks, titles
from boardkit.hosting._table.display import Json, display
from boardkit.hosting._table.wording import seats_as_json, translator_for
from boardkit.web._service.failures import report
from boardkit.web._service.games import Games, expects_private_knowledge, sample_match
from boardkit.web._service.table import LiveTable
from boardkit.web._storage import TableSummary


def about_game(game: Game, tr: Translator) -> Json:
    changes = [change for change in engine_of(game).tables.changes if change.how == "option"]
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
    return {
        **about(game, tr),
        "help": tr(game.definition.help),
        "players": game.players,
        "player_counts": list(game.player_counts),
        "variants": [variant.name for variant in game.variants],
        "variant_titles": [tr.name(variant.name) for variant in game.variants],
        "options": options,
        "display": {
            "set_by": {change.name: change.variant for change in changes if change.variant},
            "open_record": not expects_private_knowledge(game),  # the default
            "titles": titles(game, tr),
        },
    }


def about_table(table: LiveTable, tr: Translator) -> Json:
    return {
        "id": table.id,
        "game": about_game(table.game, tr),
        "seats": seats_as_json(table.seats, tr),
        "pace": table.pace,
        "clock": table.settings.get("clock"),
        "open_record": table.has_open_record(table.position),
        "created": table.created,
    }


def summary(table: TableSummary, title: str, tr: Translator) -> Json:
    status = table.status
    return {
        "id": table.id,
        "game": table.game,
        "title": title,
        "variants": table.variants,
        "seats": seats_as_json(table.seats, tr),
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
    counts: dict[str, list[int] | None]  # of the players that each variant works for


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
                    "players": sample.counts.get(key) or list(definition.players),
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
            counts = {
                variant: await self._try(name, self._games.working_counts, loaded, [variant], {})
                for variant, loaded in with_variant.items()
                if loaded
            }
            self._samples[name] = _Sample(game, preview, with_variant, counts)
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
