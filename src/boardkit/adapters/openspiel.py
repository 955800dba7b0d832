"""Any game as an OpenSpiel game. It needs the extra ``boardkit[openspiel]``.

Importing this registers the name ``boardkit`` with OpenSpiel, so that
``pyspiel.load_game("boardkit(game=zoo,players=3)")`` works too.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit._rules.rule import Action
from boardkit._support import limits
from boardkit._support.arguments import checked_int
from boardkit._support.errors import SetupError, needs
from boardkit.adapters import _game_string
from boardkit.adapters._action_ids import actions_of
from boardkit.adapters._resampling import resample
from boardkit.adapters._settings import loaded, move_limit, payoff_bounds
from boardkit.adapters._tree import GameNode, max_chance_nodes

with needs("openspiel"):
    import pyspiel

    from boardkit.adapters._features import Features, features_of
    from boardkit.adapters._observers import (
        Observer,
        Recall,
        observations_recall_all,
        seen_in_private,
        seen_now,
    )

__all__ = ["SpielGame", "SpielState", "game"]

_CHANCE = pyspiel.PlayerId.CHANCE
_Utility = pyspiel.GameType.Utility


def game(
    game: Game | str,
    *,
    max_moves: int = limits.MAX_MOVES,
    own_first: bool = False,
    recall: int = 0,
) -> SpielGame:
    """Make a sequential ``pyspiel.Game`` with explicit chance.

    :param game: a game from :func:`boardkit.load`, or a name, to load it with its defaults.
    :param max_moves: the moves after which an unfinished game is cut off.
    :param own_first: count the seats in each tensor from the observer's own.
    :param recall: how many steps, chance's included, an information-state tensor has room for.
        With 0, only some very small games have such a tensor.
    """
    return SpielGame(game, max_moves=max_moves, own_first=own_first, recall=recall)


def _game_type(
    title: str, players: range, chance: bool, hidden: bool, utility: Any, has_tensor: bool = False
) -> Any:
    kinds = pyspiel.GameType
    modes, information = kinds.ChanceMode, kinds.Information
    return kinds(
        short_name="boardkit",
        long_name=title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if chance else modes.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if hidden else information.PERFECT_INFORMATION
        ),
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=has_tensor,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_game_string.DEFAULTS,
        default_loadable=False,
    )


def _utility(game: Game) -> Any:
    if game.players == 1:
        return _Utility.GENERAL_SUM
    return _Utility.IDENTICAL if game.objective.is_cooperative else _Utility.ZERO_SUM


def _features(game: Game, opted_in: Mapping[str, Any]) -> Features:
    return features_of(game, opted_in["own_first"])


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """The ``pyspiel.Game`` that :func:`game` makes. It can be deep-copied and pickled."""

    game: Game
    """The game being played."""

    def __init__(
        self,
        game: Game | str,
        *,
        max_moves: int = limits.MAX_MOVES,
        own_first: bool = False,
        recall: int = 0,
    ) -> None:
        max_moves, game = move_limit(max_moves), loaded(game)
        actions, players = actions_of(game), game.players
        recall = checked_int("recall", recall, 0)
        opted_in = {"own_first": bool(own_first), "recall": recall}
        has_tensor = recall > 0 or observations_recall_all(actions, max_moves)
        words_hidden = any(isinstance(r, Action) and r.seen_by for r in game.rules.values())
        hidden = bool(game.is_race or game.search.has_secrets or words_hidden)
        utility, (least, most) = _utility(game), payoff_bounds(game)
        per_move = actions.longest * (players if game.is_race else 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions.count,
            max_chance_outcomes=actions.outcomes,
            num_players=players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if utility == _Utility.ZERO_SUM else None,
            max_game_length=min(max_moves * per_move, limits.NUMBER),  # it has 32 bits
        )
        kind = _game_type(
            f"boardkit {game.name}",
            game.player_counts,
            chance=actions.outcomes > 0,
            hidden=hidden,
            utility=utility,
            has_tensor=has_tensor,
        )
        super().__init__(kind, info, _game_string.parameters(game, max_moves, opted_in))
        self.game, self._opted_in = game, opted_in
        self._root = GameNode(actions, max_moves, game.first_state)
        self._recall = Recall(actions, _features(game, opted_in), recall) if has_tensor else None

    def __copy__(self) -> SpielGame:
        return self

    def __deepcopy__(self, memo: object) -> SpielGame:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_game, (self.game, self._root.max_moves, *self._opted_in.values())

    def new_initial_state(self) -> SpielState:
        """The state before any step, chance included."""
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        """A bound on a game's draws and lots. It is far above real use."""
        return max_chance_nodes(self._root.max_moves) if self._root.actions.outcomes else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """An observer of what one seat or a spectator knows, or ``None`` for any other sort."""
        if isinstance(iig_obs_type, Mapping):  # C++ passes the parameters alone
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError("This game's observers take no parameters.")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        seated = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not wanted.public_info:
            is_offered = seated and not wanted.perfect_recall
            return Observer(_node_of, seen_in_private, None, seated) if is_offered else None
        if wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        if wanted.perfect_recall:
            return Observer(_node_of, GameNode.recall, self._recall, seated)
        present = Recall(self._root.actions, _features(self.game, self._opted_in), steps=0)
        return Observer(_node_of, seen_now, present, seated)

    def information_state_tensor_shape(self) -> list[int]:
        """The tensor's one dimension. It raises if the game was made without such a tensor."""
        return [self.information_state_tensor_size()]

    def information_state_tensor_size(self) -> int:
        """How many numbers the tensor has. It raises if the game was made without one."""
        if self._recall is None:
            raise SetupError(
                f"{self.game.name} has no information-state tensor until you say how many steps "
                "it must hold, as in openspiel.game(game, recall=40). Or use observation_tensor."
            )
        return self._recall.size

    def action_id(self, player: int, move: str) -> int:
        """The id of a move's notation, in any letter case and spacing. It needn't be legal now.

        :param player: a seat, or ``pyspiel.PlayerId.CHANCE``.
        """
        return self._root.actions.id(self._seat(player), move)

    def action_ids(self, player: int, move: str) -> list[int]:
        """The ids that make a move: several if it is made in steps, and otherwise one."""
        return self._root.actions.path(self._seat(player), move)

    def action_to_string(self, player: int, action: int) -> str:
        """The notation of an id."""
        return str(self._root.actions.notation(self._seat(player), action))

    @property
    def feature_names(self) -> tuple[str, ...]:
        """What each number of an observation tensor stands for."""
        return _features(self.game, self._opted_in).names

    def _seat(self, player: int) -> int | None:
        return None if player == int(_CHANCE) else engine_of(self.game).seat_or_spectator(player)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """The ``pyspiel.State`` of a :class:`SpielGame`. Its clones share what has been played."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._cached: GameNode | tuple[()] = _root_of(game)

    @property
    def _node(self) -> GameNode:
        if isinstance(self._cached, tuple):  # just deserialised
            node: GameNode = _root_of(self.get_game())
            for action in self.history():
                node = node.child(action)
            self._cached = node
        return self._cached

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        self._node.check_has_history()
        return _replayed, (self.get_game(), self.history())

    def __str__(self) -> str:
        node = self._node
        lines = [node.picture()]
        game = node.actions.game
        # Some algorithms key on this text.
        if game.search.has_secrets or game.is_race or node.begun_by(node.player):
            lines.append(f"History: {self.history_str()}")
        lines.append(f"State: #{node.state_checksum()}")
        if self.cut_off:
            lines.append(f"Cut off after {node.moves} moves.")
        elif node.max_moves < limits.MAX_MOVES:  # otherwise a game with cycles keeps them
            lines.append(f"Moves left: {node.max_moves - node.moves}")
        return "\n".join(lines)

    @property
    def state(self) -> Any:
        """The game's own state, for :meth:`boardkit.Game.view` and the like. It holds secrets."""
        return self._node.state

    @property
    def cut_off(self) -> bool:
        """Whether it is terminal only because it reached the move limit."""
        return self._node.is_terminal and not self._node.state.is_over

    def current_player(self) -> int:
        """The seat to decide, or OpenSpiel's id for chance or for the end."""
        return self._node.player

    def is_terminal(self) -> bool:
        """Whether the game is over, or cut off."""
        return self._node.is_terminal

    def returns(self) -> list[float]:
        """The game's payoffs. They are all 0 until it is over, and when it is cut off."""
        node = self._node
        return list(node.actions.game.payoffs(node.state))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """The (id, probability) pairs of a draw or a lot."""
        return list(self._node.odds.items())

    def legal_actions(self, player: int | None = None) -> list[int]:
        """The ids that the current player may play, ascending. Any other player has none."""
        node = self._node
        if player is not None and player != node.player:
            return []
        return list(node.odds or self._legal_actions(node.player))

    def legal_actions_mask(self, player: int | None = None) -> list[int]:
        """The same, as a 1 or a 0 for each id."""
        node = self._node
        is_chance = (node.player if player is None else player) == int(_CHANCE)
        mask = [0] * (node.actions.outcomes if is_chance else node.actions.count)
        for action in self.legal_actions(player):
            mask[action] = 1
        return mask

    def information_state_tensor(self, player: int | None = None) -> list[float]:
        """All that a seat has seen and done. It raises if the game was made without this tensor."""
        self.get_game().information_state_tensor_size()
        player = self.current_player() if player is None else player
        tensor: list[float] = super().information_state_tensor(player)
        return tensor

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> SpielState:
        """A random state that a seat can't tell from this one, drawn from what it knows alone.

        :param probability_sampler: gives numbers from 0 to 1, and is the only source of luck.
        """
        game = self.get_game()
        seat = checked_int("player_id", player_id, 0, game.num_players() - 1)
        world = resample(_root_of(game), self._node, seat, Random(probability_sampler()))
        if not world.node.is_redealt:
            return _replayed(game, world.path)
        state: SpielState = game.new_initial_state()
        state._cached = world.node
        return state

    def _legal_actions(self, player: int) -> Sequence[int]:
        poll = self._node.poll
        return poll.legal if poll else ()

    def _apply_action(self, action: int) -> None:
        self._cached = self._node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        text: str = self.get_game().action_to_string(player, action)
        return text


def _root_of(game: SpielGame) -> GameNode:
    return game._root  # noqa: SLF001 - this module's own class


def _node_of(state: SpielState) -> GameNode:
    return state._node  # noqa: SLF001 - this module's own class


class _Loaded(SpielGame):
    """What ``pyspiel.load_game`` calls. It is a class since a function would crash the exit."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        super().__init__(
            _game_string.game_from(given),
            max_moves=given["max_moves"],
            own_first=given["own_first"],
            recall=given["recall"],
        )


def _unpickled_game(game: Game, max_moves: int, own_first: bool, recall: int) -> SpielGame:
    return SpielGame(game, max_moves=max_moves, own_first=own_first, recall=recall)


def _replayed(game: SpielGame, history: Sequence[int]) -> SpielState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


pyspiel.register_game(
    _game_type(
        "boardkit",
        range(1, limits.PLAYERS + 1),
        chance=True,
        hidden=True,
        utility=_Utility.GENERAL_SUM,
    ),
    _Loaded,
)
