"""A game assembled for a number of players, with its variants and options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from boardkit._components.grid import Mask
from boardkit._components.shape import Tile
from boardkit._engine.assembly import LoadedVariant, Recipe, counts_in, edit_tables
from boardkit._engine.engine import DEFAULT_RULES, Engine, engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._engine.resigning import Resignation, accept_resignation
from boardkit._engine.results import Objective
from boardkit._engine.search import Search
from boardkit._engine.starts import position_text
from boardkit._engine.states import as_played
from boardkit._engine.verbs import Chance
from boardkit._match.language import languages, translator
from boardkit._match.looks import cards_with_pictures, looks_of
from boardkit._public.match import Match, match_from
from boardkit._public.view import View
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.options import Entries
from boardkit._rules.rule import Rule
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import S
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.arguments import checked_move_limit, checked_seed
from boardkit._support.errors import IllegalMove, SetupError
from boardkit._support.old_games import replaying
from boardkit._support.text import lookup, quote
from boardkit.scene import Look

if TYPE_CHECKING:
    from random import Random

    from boardkit._display.sheet import RulesSheet

_new = tuple.__new__  # half the cost of calling a named tuple's class


class Playout(NamedTuple, Generic[S]):
    """How a random game ended."""

    scores: tuple[float, ...]
    """Each seat's score."""
    cut_off: bool
    """Whether it stopped unfinished, at the move limit."""
    moves: int
    """The moves that seats played, not counting chance."""
    state: S
    """The last state."""


class Game(Generic[S]):
    """A game ready to play, from :func:`load`. It never changes, so any matches can share it.

    Besides making matches, it offers stateless steps. They take a state of any loaded game with
    the same name, seats and fields, and always apply this game's own rules to it.
    """

    name: str
    """The game's name."""
    definition: GameDefinition[S]
    """What it was assembled from."""
    players: int
    """The number of seats."""
    player_counts: range
    """The numbers of players that it could have been loaded for, with the same variants."""
    stakes: int | None
    """The most that a seat can win or lose, if scores are winnings."""
    variants: tuple[Variant, ...]
    """Its variants, in the order applied."""
    options: Entries
    """Every option's value, by key or as an attribute."""
    components: Entries
    """Every component, by key or as an attribute."""
    rules: Mapping[str, Rule]
    """Every rule by name, in the game's order."""
    changed_rules: frozenset[str]
    """The names of the rules that its variants add, replace, wrap, amend or remove.

    Amending only a rule's ``help`` or ``tell`` doesn't count.
    """
    objective: Objective
    """What the players are playing for."""
    start: str | None
    """The text of the position that its matches begin from, if not the usual one."""
    first_state: S
    """The state before any step, chance included."""
    search: Search[S]
    """The same steps without notation or checks, for a bot that searches."""

    def __init__(self, recipe: Recipe) -> None:
        with replaying(recipe.is_old):
            self._assemble(recipe)

    def _assemble(self, recipe: Recipe) -> None:
        tables = edit_tables(recipe, DEFAULT_RULES)
        self.definition = recipe.declared.owner
        self.name = self.definition.name
        self.players, self.player_counts = tables.players, counts_in(recipe)
        self.stakes, self.start = tables.stakes, recipe.start
        self.variants = tuple(variant.declared.owner for variant in recipe.variants)
        self.options = Entries(tables.values)
        self.components = Entries({})
        self._engine = engine = Engine(self, recipe, tables)
        self.rules = engine.rules
        self.changed_rules = tables.changed_rules()
        self.objective = engine.results.objective
        engine.set_up(self.components)
        self.first_state = engine.first_state
        engine.check_words()
        self.search = Search(engine)
        if tables.look_edits or any(cards_with_pictures(engine)):
            _ = self.looks  # so that a mistake in one is refused now

    def __repr__(self) -> str:
        variants = "".join(f" + {variant.name}" for variant in self.variants)
        return f"<Game {self.name}{variants} for {self.players}>"

    def __deepcopy__(self, memo: object) -> Game[S]:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled_game, (self._engine.pickled,)

    def new_match(
        self,
        seed: int | None = None,
        chance: Literal["auto", "manual"] = "auto",
        *,
        start: str | None = None,
    ) -> Match[S]:
        """Start a match. Without a seed it gets a secret one of 128 bits.

        :param chance: ``"auto"`` plays chance from the seed. ``"manual"`` waits for the caller.
        :param start: a position to begin from, as for :func:`load`. The match's ``game`` is then
            this one, loaded with that start.
        """
        game = self if start is None else Game(self._engine.recipe._replace(start=start))
        return match_from(game.first_state, seed, chance)

    def position_text(self, state: S) -> str:
        """A position as the text that ``start`` takes. It may hold secrets, as a state does."""
        return position_text(self.rules, self._engine.own(state))

    def ended_by(self, state: S) -> str | None:
        """The name of the end condition that ended the game, as :attr:`Match.ended_by` gives it."""
        return self._engine.endings.ended_by(self._engine.own(state))

    def playout(
        self,
        seed: int | None = None,
        max_moves: int = limits.MAX_MOVES,
        state: S | None = None,
    ) -> Playout[S]:
        """Play one game on the fast path, uniformly at random among the legal (seat, move) pairs.

        In the state that it ends in, seats may remember no more of the zones than they can see.

        :param state: where to start, if not at the beginning. It is left as it is.
        """
        if seed.__class__ is not int or seed.bit_length() > limits.SEED_BITS:
            seed = checked_seed(seed)
        if max_moves.__class__ is not int or max_moves < 0:
            max_moves = checked_move_limit(max_moves)
        engine = self._engine
        draft = engine.states.copy(self.first_state if state is None else engine.own(state))
        try:
            moves = 0 if draft.is_over else engine.playouts.play(draft, seed, max_moves)
        except Exception as error:
            raise as_rule_error(error, f"playing out seed {seed}")  # noqa: B904
        scores = engine.scorer.scores(draft)
        draft.__class__ = engine.states.frozen
        return _new(Playout, (scores, not draft.is_over, moves, draft))

    def turn(self, state: S) -> int | None:
        """The seat that play waits for, as :attr:`Match.turn` gives it."""
        return self._engine.stepper.turn(self._engine.own(state))

    def to_move(self, state: S) -> tuple[int, ...]:
        """The seats that have a legal move, ascending."""
        return self._engine.stepper.to_move(self._engine.own(state))

    def legal_moves(self, state: S, seat: int | None) -> Sequence[Move]:
        """A seat's legal moves, as :meth:`Match.legal_moves` gives them."""
        return self._engine.stepper.legal_moves(self._engine.own(state), seat)

    def chance_outcomes(self, state: S) -> tuple[tuple[Move, int], ...]:
        """The (move, weight) pairs of the chance step that is due, if one is."""
        return self._engine.stepper.chance_outcomes(self._engine.own(state))

    def apply(self, state: S, seat: int | None, move: str) -> S:
        """The state after one step, or raise :class:`IllegalMove`. Chance's seat is ``None``."""
        stepper, state = self._engine.stepper, self._engine.own(state)
        if move.__class__ is Resignation:  # from a history that is being played again
            seat, verb, value, _ = accept_resignation(state, stepper.seat(seat))
        else:
            seat, verb, value, _ = stepper.accept_step(state, seat, move)
        after: S = stepper.advance(state, seat, verb, value)
        self._engine.check_new_values(after, state)
        return after

    def scores(self, state: S) -> tuple[float, ...]:
        """Each seat's score, at any time."""
        state = self._engine.own(state)
        return self._engine.scorer.scores(as_played(state) if state.is_over else state)

    def score_sheet(self, state: S) -> tuple[ScoreLine, ...]:
        """Every point, with its rule and its reason, seat by seat."""
        return self._engine.scorer.sheet(as_played(self._engine.own(state)))

    def teams(self, state: S) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, ascending. A seat with no partner is a team of one."""
        return self._engine.results.teams(self._engine.own(state))

    def winners(self, state: S) -> tuple[int, ...]:
        """The winning seats, ascending. There are none until the game is over."""
        return self._engine.results.winners(self._engine.own(state))

    def payoffs(self, state: S) -> tuple[float, ...]:
        """What the game is worth to each seat, for search and learning. All 0 until it is over.

        In a game with ``stakes``, or for one player, that is the score. Otherwise the winners
        share 1, less an even share, scaled so that a sole winner gets 1 and the total is 0.
        Partners get the same, and a co-operative game pays 1 for a win and -1 for a loss.
        More is always better, so where the lowest score wins, scores are negated.
        """
        return self._engine.results.payoffs(self._engine.own(state))

    def view(self, state: S, seat: int | None, *, lang: str | None = None) -> View[S]:
        """A state as one seat, or a spectator (``None``), may know it."""
        return View(self, self._engine.own(state), self._engine.seat_or_spectator(seat), 0, lang)

    def rules_sheet(self, lang: str | None = None) -> RulesSheet:
        """The rules as they are played, with what variants and options change marked."""
        from boardkit._display.sheet import rules_sheet

        return rules_sheet(self, lang)

    def translate(self, text: str | IllegalMove, lang: str | None) -> str:
        """A refusal, a :class:`Message` or a text that the game declares, in another language.

        What no catalogue has stays in English.
        """
        return translator(self, lang)(text.message if isinstance(text, IllegalMove) else text)

    @cached_property
    def languages(self) -> Mapping[str, str]:
        """The codes that ``lang`` can be, each with that language's own name for itself."""
        return MappingProxyType(languages(self))

    def redeal(self, view: View[S], random: Random) -> S:
        """A whole state that agrees with a view, with the hidden things drawn at random."""
        engine = self._engine
        state: S = engine.visibility.redeal(engine.own(view.state), view.seat, random)
        return state

    def placements(self, state: S, seat: int, tile: Tile) -> Sequence[Mask]:
        """Everywhere that the validators let a tile lie on a seat's layout. False if nowhere.

        A tile that is already there is lifted first, so its own squares are among them.
        """
        if state.game is not self:  # checked here to save a call: rules ask this very often
            state = self._engine.own(state)
        return self._engine.placer.placements(state, seat, tile)

    def allows(self, state: S, seat: int, action: str, *values: Any) -> bool:
        """Whether an action's ``when``, choices and checks let a seat play it with these values.

        The turn and the phase are not asked, so a rule can look ahead. A removed action is false.
        """
        verb = self._engine.verbs.get(action) or self._engine.verb_unless_removed(action)
        if verb is None:
            return False
        if state.game is not self:
            state = self._engine.own(state)
        return verb.allows(state, seat, values)

    def option_for(self, name: str, seat: int) -> Any:
        """One seat's value of an option, whether it was given once or for each seat."""
        option = lookup("option", name, self._engine.tables.options)
        value = self.options[option.name]
        is_each = isinstance(value, tuple) and not isinstance(option.default, tuple)
        return value[seat] if is_each else value

    def run(self, rule: str, *arguments: Any) -> Any:
        """Call a rule by name, as the variants have left it: ``s.game.run("end-turn", s)``."""
        return lookup("rule", rule, self.rules).function(*arguments)

    def all_moves(self, seat: int | None) -> tuple[Move, ...]:
        """Every move that a seat, or chance (``None``), could ever play, in a stable order.

        A :class:`Number` or :class:`Several` that makes too many is refused.
        """
        seat = self._engine.seat_or_spectator(seat)
        moves = self._engine.notation[seat].moves
        return tuple(
            moves[verb][value]
            for verb in self._engine.verbs.values()
            if isinstance(verb, Chance) == (seat is None)
            for value in verb.every_value(seat)
        )

    @cached_property
    def is_race(self) -> bool:
        """Whether it has a move that seats may play out of turn, so that speed can matter."""
        return bool(self._engine.raced)

    @cached_property
    def looks(self) -> Mapping[str, Look]:
        """The looks by name: the seats', then the game's. Draw any other name as ``Look(name)``."""
        base = self._engine.recipe._replace(players=None, variants=(), options={}, start=None)
        return MappingProxyType(looks_of(self._engine, lambda: Game(base).looks))


def check_is_game(given: object) -> None:
    if not isinstance(given, Game):
        raise SetupError(f"{quote(given)} is not a Game. Get one from boardkit.load().")


def with_variants(game: Game, *more: Variant) -> Game:
    """The game loaded again, with these variants after its own."""
    recipe = engine_of(game).recipe
    return Game(recipe._replace(variants=(*recipe.variants, *map(LoadedVariant.of, more))))


@lru_cache(maxsize=16)
def unpickled_game(data: bytes) -> Game:
    # Each pickled state carries its game, so assemble that once.
    import pickle

    game = Game(pickle.loads(data))
    engine_of(game).pickled = data
    return game
