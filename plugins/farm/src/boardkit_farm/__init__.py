"""The farm game: turn cards over, and race to ring the bell when every animal shows."""

from pathlib import Path

from boardkit import GameDefinition, Variant, hookimpl
from boardkit_farm import _components, _rules, _scene, _teaching  # noqa: F401 - they declare
from boardkit_farm._game import Card, Farm, FarmComponents, FarmOptions, farm

farm.translations(Path(__file__).with_name("locale"))

_short = Variant("short", game="farm", help="The game ends as soon as one player is out.")
_short.set_option("short", True)

__all__ = ["Card", "Farm", "FarmComponents", "FarmOptions", "boardkit_games", "boardkit_variants"]


@hookimpl
def boardkit_games() -> list[GameDefinition]:
    return [farm]


@hookimpl
def boardkit_variants() -> list[Variant]:
    return [_short]
