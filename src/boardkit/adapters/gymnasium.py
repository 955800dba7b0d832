"""One seat of any game, against bots, for Gymnasium. It needs the extra ``boardkit[gymnasium]``.

Importing this registers the id ``boardkit-v0``, so that ``gymnasium.make`` and ``make_vec`` take
the arguments of :func:`env` too.
"""

from __future__ import annotations

import copy
import dataclasses
import logging
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from boardkit._public.game import Game
from boardkit._public.match import Match
from boardkit._public.registry import Registry
from boardkit._support import limits
from boardkit._support.arguments import as_int, checked_int, checked_seed
from boardkit._support.errors import IllegalMove, SetupError, needs
from boardkit._support.text import unknown
from boardkit.adapters._action_ids import actions_of
from boardkit.adapters._episode import Episode
from boardkit.adapters._settings import (
    RENDER_MODES,
    loaded,
    move_limit,
    payoff_bounds,
    render_mode_of,
    rendered,
)
from boardkit.bots import Bot, decide
from boardkit.bots._making import as_bot

with needs("gymnasium"):
    import gymnasium
    import numpy as np

    from boardkit.adapters._features import features_of

__all__ = ["Env", "env"]

_ID = "boardkit-v0"


def env(
    game: Game | str,
    opponents: Bot | str | Sequence[Bot | str] = "random",
    *,
    seat: int | None = None,
    strict: bool = False,
    max_moves: int = limits.MAX_MOVES,
    render_mode: str | None = None,
    own_first: bool = False,
) -> Env:
    """Make an environment in which the agent has one seat, and bots have the rest.

    :param game: a game from :func:`boardkit.load`, or a name, to load it with its defaults.
    :param opponents: a bot or its name, such as ``"mcts:iterations=50"``, for every other seat.
        Or a list with one for each, starting from the seat after the agent's.
    :param seat: the agent's seat. By default, each episode draws one.
    :param strict: raise on an action that the mask forbids. Otherwise it ends the episode
        with the worst reward.
    :param max_moves: the moves, the bots' included, after which an unfinished game is truncated.
    :param render_mode: ``"ansi"`` for :meth:`Env.render` to return the table as text, or
        ``"human"`` to print it after every step.
    :param own_first: count the seats in observations from the agent's own.
    """
    settings: dict[str, Any] = {
        "game": game,
        "opponents": opponents,
        "seat": seat,
        "strict": strict,
        "max_moves": max_moves,
        "render_mode": render_mode,
        "own_first": own_first,
    }
    made = Env(**settings)
    # Gymnasium's tools make more of an environment from its spec.
    made.spec = dataclasses.replace(gymnasium.spec(_ID), kwargs=settings)
    return made


class Env(gymnasium.Env[Any, Any]):
    """The ``gymnasium.Env`` that :func:`env` makes. It can be deep-copied and pickled."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    game: Game
    """The game being played."""

    def __init__(
        self,
        game: Game | str,
        opponents: Bot | str | Sequence[Bot | str] = "random",
        *,
        seat: int | None = None,
        strict: bool = False,
        max_moves: int = limits.MAX_MOVES,
        render_mode: str | None = None,
        own_first: bool = False,
    ) -> None:
        self.metadata = dict(self.metadata)  # vector environments write to it
        self.render_mode = render_mode_of(render_mode)
        self._max_moves, self._strict = move_limit(max_moves), strict
        self.game = loaded(game)
        self._fixed_seat = self._checked_seat(seat)
        self._opponents = _opponents(opponents, self.game)
        self._actions = actions_of(self.game)
        self._features = features_of(self.game, bool(own_first))
        low, high = self._features.bounds()
        self.observation_space = gymnasium.spaces.Box(low, high, dtype=np.float32)
        self.action_space = gymnasium.spaces.Discrete(self._actions.count)
        self._episode: Episode | None = None
        self._seat = self._fixed_seat
        self._is_running = self._has_warned = False

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a match, and let the bots play until the agent must act.

        :param seed: decides the seat, chance, lots and the bots' choices, in later episodes too.
        :param options: ``{"seat": 1}`` sets the seat for this episode.
        """
        for key in options or ():
            if key != "seat":
                raise SetupError(unknown("reset option", key, ["seat"]))
        seat = self._checked_seat((options or {}).get("seat", self._fixed_seat))
        if seed is not None and (seed := checked_seed(seed)) < 0:
            raise SetupError(f"Gymnasium's seeds are whole numbers from 0, not {seed}.")
        super().reset(seed=seed)
        if seed is None:
            seed = int.from_bytes(self.np_random.bytes(16))
        players = self.game.players
        self._is_running = False
        self._seat = Random(f"seat:{seed}").randrange(players) if seat is None else seat
        self._random = Random(f"bots:{seed}")
        # A named bot starts afresh, so that what it remembers can't change a seeded episode.
        self._bots = {
            (self._seat + after) % players: copy.deepcopy(bot) if is_named else bot
            for after, (bot, is_named) in enumerate(self._opponents, 1)
        }
        self._episode = Episode(self._actions, self._max_moves, seed)
        self._play_bots(self._episode)
        self._is_running = True
        return self._observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take the agent's action, and let the bots play until it must act again."""
        episode = self._current()
        if not self._is_running:
            raise IllegalMove("game-over", "The episode is over. Call reset().")
        if episode.poll and (refusal := self._take(episode, action)):
            self._is_running = False
            observation, info = self._observe()
            worst = min(payoff_bounds(self.game)[0], -1)
            return observation, float(worst), True, False, {**info, "refused": refusal.rule}
        self._is_running = False  # and so it stays if a bot fails
        self._play_bots(episode)
        self._is_running = episode.poll is not None
        observation, info = self._observe()
        match = episode.match
        reward = float(self.game.payoffs(match.state)[self.seat])
        return observation, reward, match.is_over, not (self._is_running or match.is_over), info

    def _take(self, episode: Episode, action: object) -> IllegalMove | None:
        """Play the action, or else give the reason why it is illegal."""
        try:
            episode.answer(action)
        except IllegalMove as refusal:
            if self._strict or as_int(action) not in range(self._actions.count):
                raise
            if not self._has_warned:
                self._has_warned = True
                logging.getLogger(__name__).warning(
                    "Action %s is not legal now, so the episode is lost. Choose with "
                    "action_masks(), or pass strict=True to raise. This is said only once.",
                    action,
                )
            return refusal
        return None

    def _play_bots(self, episode: Episode) -> None:
        while (poll := episode.poll) and poll.seat != self._seat:
            bot, view = self._bots[poll.seat], episode.match.view(poll.seat)
            if not poll.begun and (decision := decide(bot, view, self._random)):
                for action in self._actions.path(poll.seat, decision.move):
                    episode.answer(action)
            elif self._actions.wait in poll.legal:
                episode.answer(self._actions.wait)
            else:  # the seat whose turn it is has no move, so nobody may wait
                episode.answer(self._random.choice(poll.legal))

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        episode, seat = self._current(), self.seat
        observation = self._features.encode(episode.match.view(seat), episode.begun_by(seat))
        return observation, {"seat": self.seat, "action_mask": self.action_masks().astype(np.int8)}

    def action_masks(self) -> Any:
        """An array of ``bool``, true for each legal action. MaskablePPO calls this."""
        mask = np.zeros(self._actions.count, np.bool_)
        if poll := self._current().poll:
            mask[list(poll.legal)] = self._is_running
        elif self._is_running:  # it ended before the agent's first turn, and reset can't say so
            mask[0] = True
        return mask

    @property
    def seat(self) -> int:
        """The agent's seat in this episode."""
        if self._seat is None:
            raise SetupError("No seat has been drawn yet. Call reset() first.")
        return self._seat

    def action_id(self, move: str) -> int:
        """The id of a move's notation, for the agent's seat. It needn't be legal now."""
        return self._actions.id(self.seat, move)

    def action_ids(self, move: str) -> list[int]:
        """The ids that make a move: several if it is made in steps, and otherwise one."""
        return self._actions.path(self.seat, move)

    def notation(self, action: int) -> str:
        """The notation of an id, for the agent's seat."""
        return self._actions.notation(self.seat, action)

    @property
    def feature_names(self) -> tuple[str, ...]:
        """What each number of an observation stands for."""
        return self._features.names

    def sections(self, observation: Any) -> dict[str, Any]:
        """An observation, or a batch of them, split into named arrays such as boards."""
        return self._features.split(observation)

    @property
    def match(self) -> Match:
        """A copy of the match so far, to save or draw. It holds every secret."""
        return self._current().match.copy()

    def render(self) -> Any:
        """The table as the agent sees it, in plain text: returned or printed, by the mode."""
        return rendered(self._current().match.view(self.seat), self.render_mode)

    def _current(self) -> Episode:
        if self._episode is None:
            raise SetupError("There is no match yet. Call reset() first.")
        return self._episode

    def _checked_seat(self, seat: object) -> int | None:
        return None if seat is None else checked_int("seat", seat, 0, self.game.players - 1)


def _opponents(given: object, game: Game) -> list[tuple[Bot, bool]]:
    """A bot for each other seat, and whether it was made here from its name."""
    count = game.players - 1
    each: list[Any] = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(each) != count:
        raise SetupError(
            f"There are {len(each)} opponents for {count} other seats. "
            "Give one bot for them all, or a list with one for each."
        )
    registry = Registry()
    return [(as_bot(bot, game, registry), isinstance(bot, str)) for bot in each]


gymnasium.register(_ID, entry_point=f"{__name__}:Env")
