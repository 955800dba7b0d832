"""A game assembled for a number of players, with its variants and options."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

from boardkit import _limits
from boardkit._components.grid import Grid, Mask
from boardkit._components.shape import Tile
from boardkit._engine import assembly
from boardkit._engine.playout import Playout, Playouts
from boardkit._engine.scorer import Scorer
from boardkit._engine.stepper import Referee, blame
from boardkit._engine.verbs import Chance, build_verbs
from boardkit._errors import SetupError
from boardkit._match.match import Match
from boardkit._match.view import View
from boardkit._rules.definition import GameDefinition
from boardkit._rules.options import Table, whole
from boardkit._rules.placement import Placer
from boardkit._rules.rule import Function, Rule, Secret, Validator
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import State, StateType
from boardkit._rules.variant import Variant
from boardkit._rules.words import Move
from boardkit._text import lookup, quote
from boardkit.scene import Look

if TYPE_CHECKING:
    from random import Random

_SEEDS = 1 << _limits.SEED_BITS
_new = tuple.__new__


def checked_seed(given: object) -> int:
    if given is None:
        return secrets.randbits(128)
    seed = whole(given)
    if seed is None or not -_SEEDS < seed < _SEEDS:
        raise SetupError(
            f"A seed is a whole number of at most {_limits.SEED_BITS} bits, not {quote(given)}."
        )
    return seed


class Game:
    """A game ready to play, from :func:`load`. It never changes, so any matches can share it.

    Besides making matches, it offers the stateless steps that search needs.
    """

    name: str
    """The game's name."""
    definition: GameDefinition
    """What it was assembled from."""
    players: int
    """The number of seats."""
    variants: tuple[Variant, ...]
    """Its variants, in the order applied."""
    options: Table
    """Every option's value, by key or as an attribute."""
    components: Table
    """Every component, by key or as an attribute."""
    rules: Mapping[str, Rule]
    """Every rule by name, in the game's order."""
    first_state: State
    """The state before any step, chance included."""

    def __init__(
        self,
        definition: GameDefinition,
        players: object,
        variants: tuple[Variant, ...],
        options: Mapping[str, object],
        registered: tuple[bool, ...],
    ) -> None:
        self.name = definition.name
        self.definition = definition
        self.players = assembly.count_players(definition, players)
        self.variants = variants
        self._registered = registered  # for each variant: can a record find it by name?
        self._tables = tables = assembly.edit_tables(definition, self.players, variants, options)
        self.options = Table(tables.values)
        rules = tables.finished_rules()
        self.rules = MappingProxyType(rules)
        self._functions = {name: rule.function for name, rule in rules.items()}
        self._layout: Function = self._functions.get("layout", self._no_layout)
        self._secrets = [rule for rule in rules.values() if isinstance(rule, Secret)]
        self._states = StateType(definition._state, tables.fields)
        self._placer = Placer(self, (r for r in rules.values() if isinstance(r, Validator)))
        self._scorer = Scorer(rules, self.players)
        self._referee = Referee(self, build_verbs(self, tables.removed))
        self._playouts = Playouts(self._referee)
        assembly.read_components(self, tables)
        self.first_state = assembly.set_up(self, tables)

    def __repr__(self) -> str:
        variants = "".join(f" + {variant.name}" for variant in self.variants)
        return f"<Game {self.name}{variants} for {self.players}>"

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        import cloudpickle  # unlike pickle, it takes lambdas and unpackaged files

        recipe = self.definition, self.players, self.variants, dict(self.options), self._registered
        return bytes(cloudpickle.dumps(recipe))

    def _layout_grid(self, seat: int | None) -> Grid:
        grid: Grid = self._layout(self.first_state, seat or 0).grid
        return grid

    def _no_layout(self, *arguments: object) -> None:
        raise SetupError(f"{self.name} has no @game.layout. Declare one, or give Square a grid.")

    def new_match(
        self, seed: int | None = None, chance: Literal["auto", "manual"] = "auto"
    ) -> Match:
        """Start a match. Without a seed it gets a secret one of 128 bits.

        :param chance: ``"auto"`` plays chance from the seed. ``"manual"`` waits for the caller.
        """
        if chance not in ("auto", "manual"):
            raise SetupError(f'chance must be "auto" or "manual", not {quote(chance)}.')
        return Match(self.first_state, checked_seed(seed), chance == "manual")

    def playout(
        self,
        seed: int | None = None,
        max_moves: int = _limits.MAX_MOVES,
        state: State | None = None,
    ) -> Playout:
        """Play one game on the fast path, uniformly at random among the legal (seat, move) pairs.

        :param state: where to start, if not at the beginning. It is left as it is.
        """
        if seed.__class__ is not int or seed.bit_length() > _limits.SEED_BITS:
            seed = checked_seed(seed)
        if (max_moves.__class__ is not int and whole(max_moves) is None) or max_moves < 0:
            raise SetupError(f"max_moves must be a whole number from 0, not {quote(max_moves)}.")
        states = self._states
        draft = states.copy(self.first_state if state is None else state)
        try:
            moves = 0 if draft.is_over else self._playouts.play(draft, seed, max_moves)
        except Exception as error:
            raise blame(error, f"playing out seed {seed}")  # noqa: B904
        scores = self._scorer.scores(draft)
        draft.__class__ = states.frozen
        return _new(Playout, (scores, not draft.is_over, moves, draft))

    def turn(self, state: State) -> int | None:
        """The seat whose turn it is, or ``None`` when over or when chance is due."""
        return self._referee.turn(state)

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that have a legal move, ascending."""
        return self._referee.to_move(state)

    def legal_moves(self, state: State, seat: int | None) -> tuple[Move, ...]:
        """A seat's legal moves, in a stable order."""
        return self._referee.legal_moves(state, seat)

    def chance_outcomes(self, state: State) -> tuple[tuple[Move, int], ...]:
        """The (move, weight) pairs of the chance step that is due, if one is."""
        return self._referee.chance_outcomes(state)

    def apply(self, state: State, seat: int | None, move: str) -> State:
        """The state after one step, or raise :class:`IllegalMove`. Chance's seat is ``None``."""
        referee = self._referee
        if seat is None:
            seat, verb, value, _ = referee.accept_chance(state, move)
        else:
            seat, verb, value, _ = referee.accept(state, seat, move)
        return referee.advance(state, seat, verb, value)

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's score, at any time."""
        return self._scorer.scores(state)

    def score_sheet(self, state: State) -> tuple[ScoreLine, ...]:
        """Every point, with its rule and its reason, seat by seat."""
        return self._scorer.sheet(state)

    def winners(self, state: State) -> tuple[int, ...]:
        """The winning seats, ascending. There are none until the game is over."""
        return self._scorer.winners(state)

    def payoffs(self, state: State) -> tuple[float, ...]:
        """What the game is worth to each seat, for search and learning. All 0 until it is over.

        In a game with ``stakes``, or for one player, that is the score. Otherwise the winners
        share 1, less an even share, scaled so that a sole winner gets 1 and the total is 0.
        """
        players = self.players
        if state.is_over and (self.definition.stakes or players == 1):
            return tuple(map(float, self.scores(state)))
        winners = self.winners(state)
        if not winners:
            return (0.0,) * players
        won, lost = (players / len(winners) - 1) / (players - 1), -1 / (players - 1)
        return tuple([won if seat in winners else lost for seat in range(players)])

    def view(self, state: State, seat: int | None) -> View:
        """A state as one seat, or a spectator (``None``), may know it."""
        return View(self, state, self._listener(seat), 0)

    def redeal(self, view: View, random: Random) -> State:
        """A whole state that agrees with a view, with the hidden things drawn at random."""
        if not self._secrets:
            return view.state  # type: ignore[no-any-return]

        def shuffled(items: Iterable[Any]) -> Iterator[Any]:
            mixed = list(items)
            random.shuffle(mixed)
            return iter(mixed)

        draft = self._states.copy(view.state)
        try:
            self._functions["redeal"](draft, view.seat, shuffled)
        except Exception as error:
            raise blame(error, "re-dealing")  # noqa: B904
        return self._states.freeze(draft)

    def placements(self, state: State, seat: int, tile: Tile) -> Sequence[Mask]:
        """Everywhere that the validators let a tile lie on a seat's layout. False if nowhere.

        A tile that is already there is lifted first, so its own squares are among them.
        """
        return self._placer.placements(state, seat, tile, self._layout(state, seat))

    def run(self, rule: str, *arguments: Any) -> Any:
        """Call a rule by name, as the variants have left it: ``s.game.run("end-turn", s)``."""
        return lookup("rule", rule, self._functions)(*arguments)

    def all_moves(self, seat: int | None) -> tuple[Move, ...]:
        """Every move that a seat, or chance (``None``), could ever play, in a stable order."""
        seat = self._listener(seat)
        notation = self._referee.notation[seat]
        return tuple(
            notation.moves[verb][value]
            for verb in self._referee.verbs.values()
            if isinstance(verb, Chance) == (seat is None)
            for value in verb.every_value(seat)
        )

    @cached_property
    def is_race(self) -> bool:
        """Whether it has a move that seats may play out of turn, so that speed can matter."""
        return bool(self._raced)

    @cached_property
    def _raced(self) -> tuple[str, ...]:
        """The verbs that any seat may play, whoever has the turn."""
        return tuple(verb.name for verb in self._referee.verbs.values() if verb.anyone)

    @cached_property
    def looks(self) -> Mapping[str, Look]:
        """The looks by name: the seats', then the game's. Draw any other name as ``Look(name)``."""
        looks = [Look(f"seat-{seat}") for seat in range(self.players)]
        try:
            for rule in self.rules.values():
                looks += rule.function(self) if rule.kind == "looks" else ()
        except Exception as error:
            raise blame(error, "listing the looks")  # noqa: B904
        return MappingProxyType({look.name: look for look in looks})

    def _listener(self, given: object) -> int | None:
        seat = self._referee.seat(given)
        if seat is None and given is not None:
            raise SetupError(
                f"There is no seat {quote(given)}. "
                f"Use 0 to {self.players - 1}, or None for a spectator."
            )
        return seat

    def _known(self, state: State, seat: int | None) -> State:
        """The public fields, and what the game says that the seat knows of each secret one."""
        if not self._secrets:
            return state
        draft = self._states.copy(state)
        try:
            for secret in self._secrets:
                setattr(draft, secret.field, secret.function(state, seat))
        except Exception as error:
            raise blame(error, "making a view")  # noqa: B904
        return self._states.freeze(draft)


@lru_cache(maxsize=16)
def _unpickled(data: bytes) -> Game:
    # Each pickled state carries its game, so assemble that once.
    import pickle

    game = Game(*pickle.loads(data))
    vars(game)["_pickled"] = data
    return game
