"""Any game as a PettingZoo environment. It needs the extra ``boardkit[pettingzoo]``."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from boardkit._public.game import Game
from boardkit._public.match import Match
from boardkit._support import limits
from boardkit._support.arguments import checked_seed
from boardkit._support.errors import IllegalMove, SetupError, needs
from boardkit._support.text import quote
from boardkit.adapters._action_ids import actions_of
from boardkit.adapters._episode import Episode
from boardkit.adapters._settings import RENDER_MODES, loaded, move_limit, render_mode_of, rendered

with needs("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from boardkit.adapters._features import features_of

__all__ = ["Env", "env"]


def env(
    game: Game | str,
    *,
    max_moves: int = limits.MAX_MOVES,
    render_mode: str | None = None,
    own_first: bool = False,
) -> Env:
    """Make an AEC environment, whose agents are ``player_0``, ``player_1`` and so on.

    :param game: a game from :func:`boardkit.load`, or a name, to load it with its defaults.
    :param max_moves: the moves after which an unfinished game is truncated.
    :param render_mode: ``"ansi"`` for :meth:`Env.render` to return the table as text, or
        ``"human"`` to print it after every move.
    :param own_first: count the seats in each observation from the observer's own.
    """
    return Env(game, max_moves=max_moves, render_mode=render_mode, own_first=own_first)


class Env(AECEnv):  # type: ignore[misc]
    """The ``pettingzoo.AECEnv`` that :func:`env` makes. It can be deep-copied and pickled."""

    game: Game
    """The game being played."""

    def __init__(
        self,
        game: Game | str,
        *,
        max_moves: int = limits.MAX_MOVES,
        render_mode: str | None = None,
        own_first: bool = False,
    ) -> None:
        super().__init__()
        self.render_mode = render_mode_of(render_mode)
        self._max_moves = move_limit(max_moves)
        self.game = loaded(game)
        self.metadata = {
            "name": self.game.name,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.agents: list[str] = []
        self._actions = actions_of(self.game)
        self._features = features_of(self.game, bool(own_first))
        self._episode: Episode | None = None

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a match. A seed decides its chance and lots, and those of later unseeded resets.

        :param options: ignored. A game's options are given to :func:`boardkit.load`.
        """
        if seed is None and self._episode is not None:
            seed = Random(f"next:{self._episode.match.seed}").getrandbits(128)
        self._episode = Episode(self._actions, self._max_moves, checked_seed(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._update_agents(self._episode)

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. An illegal one raises and changes nothing.

        :param action: an id that the mask allows, or ``None`` once the game has ended.
        """
        episode = self._current()
        if episode.poll is None:
            if action is not None or not self.agents:
                advice = "Each agent leaves by step(None)" if self.agents else "Call reset()"
                raise IllegalMove("game-over", f"The episode is over. {advice}.")
            self._was_dead_step(None)
        elif episode.answer(action):
            self._update_agents(episode)
        else:
            self.agent_selection = self.possible_agents[episode.poll.seat]

    def _update_agents(self, episode: Episode) -> None:
        match, poll = episode.match, episode.poll
        self.agent_selection = self.possible_agents[poll.seat if poll else 0]
        if poll is None:
            self.rewards = dict(zip(self.agents, self.game.payoffs(match.state), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, match.is_over)
            self.truncations = dict.fromkeys(self.agents, not match.is_over)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's ``"observation"``, and its ``"action_mask"``: all 0 unless it is selected."""
        seat = self._seat(agent)
        episode = self._current()
        observation = self._features.encode(episode.match.view(seat), episode.begun_by(seat))
        mask = np.zeros(self._actions.count, np.int8)
        if (poll := episode.poll) and poll.seat == seat:
            mask[list(poll.legal)] = 1
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward, termination, truncation and info."""
        self._current()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """Each agent as it is selected, until all have left."""
        self._current()
        return super().agent_iter(max_iter)

    # Made on first use, so that a copy for search doesn't pay for them.
    @cached_property
    def observation_spaces(self) -> dict[str, Any]:
        """Each agent's ``Dict`` space. They are equal."""
        low, high = self._features.bounds()
        return {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (self._actions.count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @cached_property
    def action_spaces(self) -> dict[str, Any]:
        """Each agent's ``Discrete`` space. They are equal."""
        return {agent: spaces.Discrete(self._actions.count) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        """One of :attr:`observation_spaces`."""
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> Any:
        """One of :attr:`action_spaces`."""
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def action_id(self, agent: str, move: str) -> int:
        """The id of a move's notation, in any letter case and spacing. It needn't be legal now."""
        return self._actions.id(self._seat(agent), move)

    def action_ids(self, agent: str, move: str) -> list[int]:
        """The ids that make a move: several if it is made in steps, and otherwise one."""
        return self._actions.path(self._seat(agent), move)

    def notation(self, agent: str, action: int) -> str:
        """The notation of an id."""
        return self._actions.notation(self._seat(agent), action)

    @property
    def feature_names(self) -> tuple[str, ...]:
        """What each number of an observation stands for."""
        return self._features.names

    def sections(self, observation: Any) -> dict[str, Any]:
        """An observation's array, or a batch of them, split into named arrays such as boards."""
        return self._features.split(observation)

    @property
    def match(self) -> Match:
        """A copy of the match so far, to save, draw or hand to a bot. It holds every secret."""
        return self._current().match.copy()

    def render(self) -> str | None:
        """The table as a spectator sees it, in plain text: returned or printed, by the mode."""
        return rendered(self._current().match.view(None), self.render_mode)

    def close(self) -> None:
        """Do nothing: there is nothing to release."""

    def _current(self) -> Episode:
        if self._episode is None:
            raise SetupError("There is no match yet. Call reset() first.")
        return self._episode

    def _seat(self, agent: object) -> int:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            first, last = self.possible_agents[0], self.possible_agents[-1]
            raise SetupError(f"There is no agent {quote(agent)}. Use {first!r} to {last!r}.")
        return self.possible_agents.index(agent)
