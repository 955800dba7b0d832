"""The bot that knows zoo, and which rules it knows."""

from functools import cache
from random import Random

from boardkit import Game, Move, SetupError, View
from boardkit.bots import Bot, make_bot
from boardkit_zoo._game import ENCLOSURE, PATH, zoo

ICONS = {"", "invite-1", "invite-2", "walk", "rebuild", "bus"}
# It asks the game where a tile fits, so placement rules may come and go.
FOLLOWED = "validator", "scene", "looks", "invariant"
PLACEMENT_RULES = {"no-obstacle", "entrance-at-edge", "paths-connect"}


class Zookeeper(Bot):
    """Plays only zoo, quickly and well."""

    name = "zookeeper"
    only_for = "zoo"

    def choose(self, view: View, random: Random) -> Move | None:
        game, moves = view.game, view.legal_moves
        if game.name != self.only_for:
            raise SetupError(
                f"The bot {self.name} plays only zoo, not {game.name}. Try greedy instead."
            )
        if self.understands(game) and len(moves) > 0:
            from boardkit_zoo._planning import best_move

            move = moves[0] if len(moves) == 1 else best_move(view, random)
            if move in moves:
                return move
        return greedy().choose(view, random)

    def understands(self, game: Game) -> bool:
        """Whether the game is played and scored as the bot's plans assume."""
        if game.definition is not zoo:
            return False
        if not game.variants:
            return True
        follows_rules = all(
            game.rules[name].kind in FOLLOWED if name in game.rules else name in PLACEMENT_RULES
            for name in game.changed_rules
        )
        knows_tiles = all(
            tile.kind in (ENCLOSURE, PATH) and tile.icon in ICONS for tile in game.components.tiles
        )
        return follows_rules and knows_tiles and "no-overlap" not in game.changed_rules


@cache
def greedy() -> Bot:
    return make_bot("greedy")
