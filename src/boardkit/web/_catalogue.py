"""The lobby's list of games."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from boardkit import Game, Match, SetupError
from boardkit.web._descriptions import looks
from boardkit.web._display import Json, display
from boardkit.web._failures import report
from boardkit.web._games import Games, sample_match
from boardkit.web._languages import translator_for

T = TypeVar("T")


class _Sample(NamedTuple):
    """A game as far as it works. One that is broken must not empty the lobby."""

    game: Game | None
    preview: Match | None
    with_variant: dict[str, Game | None]


class Catalogue:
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
