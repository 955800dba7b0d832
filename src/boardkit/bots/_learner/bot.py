"""The seat ``learner``, and training one.

Every start of boardkit imports this file, so the rest of the learner waits until it is used.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from random import Random

from boardkit import Game, Move, SetupError, View
from boardkit._public.bot import Bot
from boardkit._public.game import check_is_game
from boardkit._support.arguments import checked_int, checked_seed
from boardkit._support.text import fold, printable
from boardkit.bots._common import MANY_MOVES, cached_per_game, has_choice, setting
from boardkit.bots._learner.policy import Policy, Weights

GAMES = 3_000
_MOST_GAMES = 10_000_000
_SHARPNESS = 8.0  # nearly always its favourite, but never stuck in a circle


def train(
    game: Game,
    games: int = GAMES,
    *,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Weights:
    """Let the ``learner`` play a game against itself. The same seed gives the same weights.

    :param progress: is called after each game, with the number played.
    """
    from boardkit.bots._learner.training import Trainer

    check_is_game(game)
    count = checked_int("games", games, 1, _MOST_GAMES)
    return Trainer(game, checked_seed(seed)).train(count, progress)


@cached_per_game
def _trained(game: Game) -> dict[tuple[int, int], Weights]:
    """By the number of games and the seed. Each game of a study has its own copy of a bot."""
    return {}


class LearnerBot(Bot):
    """Plays as it has taught itself to: from a file of weights, or else after training first."""

    name = "learner"
    plays_online = False

    def __init__(self, weights: str | None = None, games: int = 1_000, seed: int = 0) -> None:
        self.games = setting("learner:games", games, 1, _MOST_GAMES)
        self.seed = checked_seed(seed)
        self._given = None if weights is None else Weights.load(weights)

    def __deepcopy__(self, memo: object) -> LearnerBot:
        return self  # it never changes

    def prepare(self, game: Game) -> None:
        self._weights(game)

    def _weights(self, game: Game) -> Weights:
        from boardkit.bots._learner.training import check_learnable

        check_learnable(game)
        if self._given:
            if fold(self._given.game) != fold(game.name):
                raise SetupError(
                    f"These weights were trained on {printable(self._given.game)}, not on "
                    f"{game.name}. Make others with `boardkit train {game.name} --out FILE`."
                )
            return self._given
        trained, key = _trained(game), (self.games, self.seed)
        if key not in trained:
            trained[key] = train(game, self.games, seed=self.seed)
        return trained[key]

    def choose(self, view: View, random: Random) -> Move | None:
        from boardkit.bots._learner.features import features_of

        game, seat = view.game, view.seat
        if seat is None or not has_choice(view):
            return next(iter(view.legal_moves), None)
        weights, features = self._weights(game), features_of(game)
        states = features.guesses(view.state, seat, random)
        moves = list(islice(game.search.moves(states[0], seat, random), MANY_MOVES))
        standing = features.standing(states[0], seat)
        decision = features.decision(states, seat, moves, standing, weights.unit)
        # A sealed move that is always the same could be answered.
        chances = Policy(features, weights).chances(decision, 1.0 if view.waiting else _SHARPNESS)
        return game.search.notation(seat, random.choices(moves, chances)[0])
