"""The working parts of one loaded game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, wraps
from types import MappingProxyType
from typing import Any

import attrs

from boardkit._components.grid import Grid
from boardkit._components.pieces import Pieces
from boardkit._components.resources import Resources
from boardkit._components.zones import Place
from boardkit._engine.agenda import Agenda
from boardkit._engine.asking import AnswerVerb, AskingStepper, Sealed
from boardkit._engine.assembly import Recipe, check_fields, check_tiles, loading, named_tiles
from boardkit._engine.dealer import deals_as_built, keeping_zones
from boardkit._engine.endings import Endings
from boardkit._engine.foresight import add_foresight
from boardkit._engine.laying import Laying, NamedLaying
from boardkit._engine.placer import Placer
from boardkit._engine.playout import Playouts
from boardkit._engine.questions import Questions
from boardkit._engine.results import Results
from boardkit._engine.scorer import Scorer
from boardkit._engine.sealed_visibility import SealedVisibility
from boardkit._engine.starts import read_start
from boardkit._engine.states import States
from boardkit._engine.stepper import Stepper
from boardkit._engine.verbs import Chance, Verb
from boardkit._engine.visibility import Visibility
from boardkit._engine.zone_setup import check_zones, lay_out, zone_rules
from boardkit._rules.data import Data
from boardkit._rules.handling import TrackedHandling
from boardkit._rules.mutable import check_immutable, mutable_part, new_value_checker
from boardkit._rules.options import Entries
from boardkit._rules.repetition import leaving_position, position_of, refusing_secrets
from boardkit._rules.rule import Action, Ending, Rule, Validator
from boardkit._rules.spelling import NamedPlacementSpelling, PlacementSpelling, Spelling
from boardkit._rules.state import AnyState, GameInfo, State
from boardkit._rules.tables import RuleTables
from boardkit._rules.vocabulary import (
    Amounts,
    GridNames,
    Names,
    Numbers,
    Selections,
    Vocabulary,
    names_of,
)
from boardkit._rules.words import (
    Bundle,
    Number,
    OneOf,
    OnGrid,
    Player,
    Several,
    Square,
    Word,
    is_optional,
)
from boardkit._rules.zones import MEMORY, memory_of, release
from boardkit._support.errors import SetupError
from boardkit._support.old_games import lenient
from boardkit._support.text import fold, listing, lookup, quote

KINDS: dict[str, type[Verb]] = {"action": Verb, "placement": Laying, "chance": Chance}


def _kind_of(rule: Action) -> type[Verb]:
    if rule.is_question:
        return Sealed if rule.sealed else AnswerVerb
    return NamedLaying if rule.named else KINDS[rule.kind]


def _readable(rule: Rule) -> Rule:
    """An old game must still be scored, drawn and told. Only its new steps' effects are strict."""
    if isinstance(rule, Action):
        readers = {key: getattr(rule, key) for key in ("when", "seen_by", "tell", "lays", "seats")}
        changes: dict[str, Any] = {key: lenient(each) for key, each in readers.items() if each}
        return attrs.evolve(rule, **changes)
    return rule if rule.kind == "procedure" else attrs.evolve(rule, function=lenient(rule.function))


def _with_history(rule: Action) -> Action:
    """Each seat's move leads to a position, once the answers and chance that it causes are in."""
    if rule.kind == "chance" or rule.asked:
        return rule
    return attrs.evolve(rule, function=leaving_position(rule.function))


def _holds_resources(value: object) -> bool:
    if type(value) is tuple:
        return bool(value) and all(isinstance(each, Resources) for each in value)
    return isinstance(value, Resources)


class Engine:
    """It is made in two steps, since the rules that :meth:`set_up` runs may use the game."""

    first_state: Any

    def __init__(self, game: GameInfo, recipe: Recipe, tables: RuleTables) -> None:
        self.game = game
        self.tables = tables
        # With every option's value, so that a later change to what the caller gave can't matter.
        self.recipe = recipe._replace(players=tables.players, options=dict(tables.values))
        self._put_endings_first()
        rules = tables.finished_rules()
        if recipe.is_old:
            rules = {name: _readable(rule) for name, rule in rules.items()}
        self.rules: Mapping[str, Rule] = MappingProxyType(rules)
        self.has_zones = bool(zone_rules(self.rules))
        self.actions = [rule for rule in self.rules.values() if isinstance(rule, Action)]
        self.has_sealed = any(rule.sealed for rule in self.actions)
        self.has_questions = any(rule.is_question for rule in self.actions)
        self.has_lazy = any(rule.is_lazy for rule in self.actions)
        self.endings = Endings(self.rules)
        added = tables.fields | self.endings.fields
        added |= {MEMORY: None} if self.has_zones else {}
        self.states = States(game, recipe.declared.state, added)
        check_zones(self.rules, self.states.own_fields)
        # A field that equality ignores is a cache, and zones check their own cards.
        exempt = [field.name for field in attrs.fields(recipe.declared.state) if not field.eq]
        exempt += [zone.field for zone in zone_rules(self.rules)]
        self.checked_fields = [name for name in self.states.own_fields if name not in exempt]
        """The fields whose values must be seen to be immutable."""
        self.check_new_values = new_value_checker((), None)  # until there is a first state
        check_fields(game.name, tables, self.states.fields)
        self.visibility = (SealedVisibility if self.has_sealed else Visibility)(
            self.rules, self.states
        )
        self.has_secrets = bool(self.visibility.secrets)
        if self.endings.counts_positions and self.has_secrets:
            public = refusing_secrets(rules["position"].function, self.visibility.known)
            rules["position"] = attrs.evolve(rules["position"], function=public)
        self.scorer = Scorer(self.rules, tables.players)
        self.results = Results(
            game,
            self.rules,
            self.scorer,
            self.endings,
            tables.stakes,
            tables.has_default("winners"),
        )
        validators = [rule for rule in self.rules.values() if isinstance(rule, Validator)]
        layout = self.rules["layout"].function if "layout" in self.rules else self._no_layout
        self.placer = Placer(game, validators, layout)
        self.raced = tuple(rule.name for rule in self.actions if rule.anyone)
        """The verbs that any seat may play, whoever has the turn."""
        self.translators: dict[str | None, Any] = {}
        """Those that :mod:`boardkit._match.language` has made for this game, by language."""
        self.for_bots: dict[object, Any] = {}
        """What the bundled bots have worked out about this game."""
        self._names: dict[int, Names] = {}
        self._connect(self.actions)

    def _put_endings_first(self) -> None:
        """An ending's winners overrule the game's own ``winners``, inside any variant's wrap."""
        rules, changes = self.tables.rules, self.tables.changes
        is_a_variants = any(c.name == "winners" and c.how in ("added", "replaced") for c in changes)
        has_named = any(isinstance(rule, Ending) and rule.winners for rule in rules.values())
        own = rules.get("winners")
        if own and has_named and not (is_a_variants or self.tables.has_default("winners")):

            @wraps(own.function)
            def winners(s: Any, scores: Any) -> Any:
                named = self.results.named_by_ending(s)
                return own.function(s, scores) if named is None else sorted(named)

            rules["winners"] = attrs.evolve(own, function=winners)

    def _connect(self, actions: list[Action]) -> None:
        if self.endings.counts_positions:
            actions = [_with_history(rule) for rule in actions]
        if self.has_zones:
            actions = [keeping_zones(rule, self._announce_cards) for rule in actions]
        self.verbs: Mapping[str, Verb] = {
            fold(rule.name): _kind_of(rule)(
                self.game, self.rules, rule, self.placer, self._spelling
            )
            for rule in actions
        }
        self.questions = Questions(self.verbs, self.tables, self.states, self.visibility)
        go_on = Agenda(self.rules, self.questions, self.has_zones).go_on
        parts = (
            self.tables.players,
            self.states,
            self.verbs,
            self.endings.tests,
            self.results,
            go_on,
        )
        self.stepper = AskingStepper(*parts) if self.has_questions else Stepper(*parts)
        if isinstance(self.visibility, SealedVisibility):
            assert isinstance(self.stepper, AskingStepper)
            self.visibility.stepper = self.stepper
        self.endings.stepper = self.stepper
        add_foresight(self.verbs, self.states, self.stepper, self.endings)
        self.notation = self.stepper.notation
        self.playouts = Playouts(
            self.stepper, self.endings, self._can_forget(), deals_as_built(self.rules)
        )

    def _can_forget(self) -> bool:
        """Whether play goes the same way when nobody keeps track of what the seats know."""
        seen_by = {zone.seen_by for zone in zone_rules(self.rules)}
        # Covered cards stay in a spectator's view, by which questions and positions are judged.
        reads_covered = "top" in seen_by and (self.has_questions or self.endings.counts_positions)
        return self.has_zones and "shown" not in seen_by and not reads_covered

    def set_up(self, components: Entries) -> None:
        """Read the components into the mapping that rules see, and make the first state."""
        replaced = (component.source for component in self.tables.components.values())
        sources = listing(dict.fromkeys(filter(None, replaced)), "and")
        for name, each in self.tables.components.items():  # in order: each may use those before it
            advice = "" if each.source else f" That is in the game's own {name}: replace them too."
            with loading(each.source or sources, advice):
                vars(components)[name] = each.read(Data(each.data, f"components.{name}"), self.game)
        for rule in self.actions:
            if rule.named:
                with loading(f"the move {rule.name}"):
                    self.placer.named_tiles[rule.name] = named_tiles(rule, self.game)
        with loading(sources):
            draft = self.states.first_draft(self._prepare)
        self._take_as_first(draft)
        if self.recipe.start is not None:
            draft = read_start(self.rules, self.states, self.first_state, self.recipe.start)
            self._take_as_first(draft)
        with loading(sources):
            if self.endings.counts_positions:
                self._check_position()
            draft.is_over = self.stepper.finish(draft)
        self.first_state = self.states.freeze(draft)
        self.resource_fields = [
            name
            for name in self.checked_fields
            if _holds_resources(getattr(self.first_state, name))
        ]
        self.results.check_teams(self.first_state)
        check_immutable(self.checked_fields, self.first_state)
        self.check_new_values = new_value_checker(self.checked_fields, self.first_state)

    def _take_as_first(self, draft: Any) -> None:
        """For now: words are read on the first state's board, and a rule may look for a move."""
        self.first_state = self.states.freeze(self.states.copy(draft))

    def _check_position(self) -> None:
        with loading("the rule position"):
            position = position_of(self.first_state)
            if position is None or mutable_part(position):
                raise SetupError(
                    f"It gives {quote(position)}. Make it return a tuple of the state's fields."
                )

    def _prepare(self, draft: Any) -> None:
        if self.has_zones:
            lay_out(draft, self.rules)
        if setup := self.rules.get("setup"):
            setup.function(draft)
        if self.has_zones:
            release(draft)
        self.stepper.go_on(draft)  # now, since a procedure may give a field its first value

    def places_of(self, state: Any) -> Sequence[Place]:
        """Where the zones are, of which a game may have none."""
        return memory_of(state).places if self.has_zones else ()

    def cards_named(self, word: Word, value: Any) -> list[Any]:
        """The cards that one word of a move names, in a game with zones."""
        if isinstance(word, Several):
            return [card for each in value for card in self.cards_named(word.word, each)]
        cards = memory_of(self.first_state).pool.copies
        if isinstance(word, Bundle):
            return [kind for kind in value if kind in cards]
        if not isinstance(word, OneOf) or isinstance(word, Player) or value not in cards:
            return []
        # Cards may be numbers, and so may seats. A word is for cards if it can name nothing else.
        if isinstance(value, int) and not self.names(word).texts.keys() <= cards.keys():
            return []
        return [value]

    def _announce_cards(self, s: Any, rule: Action, *arguments: Any) -> None:
        """Let bots learn of the cards that a move's event names, as people do."""
        handling = TrackedHandling(s, memory_of(s))
        if rule.sealed:
            is_one_word = len(rule.words) == 1
            moves = {seat: (v,) if is_one_word else v for seat, v in arguments[0].items()}
            viewers = handling.everyone
        else:
            assert rule.seen_by
            moves, viewers = {arguments[0]: arguments[1:]}, frozenset(rule.seen_by(s))
        for seat, values in moves.items():
            pairs = zip(rule.words, values, strict=True)
            cards = [card for word, value in pairs for card in self.cards_named(word, value)]
            handling.announce(cards, viewers)
            if cards and self._needs_hidden_cards(s, rule, seat, values):
                handling.learn_held(seat, cards, viewers)
        handling.save()

    def _needs_hidden_cards(self, s: Any, rule: Action, seat: int, values: Any) -> bool:
        """Whether only something that a spectator can't see lets a seat play a move."""
        try:
            # This is part of the effect, which a judge would run again.
            public = self.visibility.known(s, None)
            return not self.verbs[fold(rule.name)].allows(public, seat, values, judges=())
        except Exception:  # it read a hidden card, which a view holds as None
            return True

    def check_words(self) -> None:
        """Refuse now any word that would fail when moves are first listed."""
        for rule in self.actions:
            with loading(f"the move {rule.name}"):
                self._check_tiles(rule)
                for word in rule.words:
                    if not isinstance(word, Square):  # naming a large board can wait
                        self._vocabulary(word, 0)

    def _check_tiles(self, rule: Action) -> None:
        seats = range(self.tables.players) if rule.kind == "placement" else ()
        for grid in dict.fromkeys(map(self._layout_grid, seats)):
            check_tiles(rule, rule.every_tile(self.game), grid)

    def names(self, word: OneOf) -> Names:
        """Everything that a word can name. It is the same for every seat."""
        if id(word) not in self._names:
            self._names[id(word)] = names_of(word, self.game)
        return self._names[id(word)]

    def _spelling(self, rule: Action, seat: int | None) -> Spelling:
        if rule.named:
            tiles = list(self.placer.named_tiles[rule.name])
            return NamedPlacementSpelling(rule, self._layout_grid(seat or 0), tiles)
        if rule.kind == "placement":
            return PlacementSpelling(rule, self._layout_grid(seat or 0))
        return Spelling(rule, [self._vocabulary(word, seat or 0) for word in rule.words])

    def _vocabulary(self, word: Word, seat: int) -> Vocabulary:
        if isinstance(word, Number):
            return Numbers(word, self.game)
        if isinstance(word, Bundle):
            return Amounts(word, self.game)
        if isinstance(word, Several):
            return Selections(word, self._names_for(word.word, seat))
        names = self._names_for(word, seat)
        return names.or_nothing() if is_optional(word) else names

    def _names_for(self, word: Word, seat: int) -> Names:
        if isinstance(word, OneOf):
            return self.names(word)
        assert isinstance(word, OnGrid)
        grid = word.grid or self._grid_in_state() or self._layout_grid(seat)
        return GridNames(word, grid if isinstance(grid, Grid) else grid(self.game, seat))

    def _grid_in_state(self) -> Grid | None:
        """The board of a game that has no layout, if its state holds just one."""
        values = [getattr(self.first_state, name) for name in self.states.own_fields]
        values = [value.grid if isinstance(value, Pieces) else value for value in values]
        grids = {value for value in values if isinstance(value, Grid)}
        return grids.pop() if len(grids) == 1 and "layout" not in self.rules else None

    def _layout_grid(self, seat: int) -> Grid:
        grid: Grid = self.placer.layout(self.first_state, seat).grid
        return grid

    def _no_layout(self, *arguments: object) -> None:
        name = self.game.name
        raise SetupError(f"{name} has no @game.layout. Declare one, or give Square a grid.")

    def verb_unless_removed(self, action: str) -> Verb | None:
        if any(fold(action) == fold(name) for name in self.tables.removed):
            return None
        return lookup("action", action, self.verbs)

    def own(self, state: Any) -> Any:
        """A state as this game's own, whichever loaded game it came from."""
        is_ours = isinstance(state, State) and state.game is self.game
        return state if is_ours else self.states.adopted(state)

    def seat_or_spectator(self, given: object) -> int | None:
        seat = self.stepper.seat(given)
        if seat is None and given is not None:
            raise SetupError(
                f"There is no seat {quote(given)}. "
                f"Use 0 to {self.tables.players - 1}, or None for a spectator."
            )
        return seat

    @cached_property
    def pickled(self) -> bytes:
        import cloudpickle  # unlike pickle, it takes lambdas and unpackaged files

        return bytes(cloudpickle.dumps(self.recipe))


def engine_of(game: GameInfo[Any, Any]) -> Engine:
    """A :class:`Game`'s engine, which it keeps out of the public API."""
    engine: Engine = game._engine  # type: ignore[attr-defined]  # noqa: SLF001 - the one way in
    return engine


# The rules that every game has for variants to wrap, whether or not it declares them.


def _prepare_nothing(s: AnyState) -> None:
    pass


def _best_scores(s: AnyState, scores: tuple[float, ...]) -> list[int]:
    return engine_of(s.game).results.default_winners(s, scores)


DEFAULT_RULES = {
    "setup": Rule("setup", "setup", _prepare_nothing),
    "winners": Rule("winners", "winners", _best_scores),
}
