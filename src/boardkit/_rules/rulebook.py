"""The declarations that games and variants share."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import (
    Any,
    Concatenate,
    Generic,
    Literal,
    ParamSpec,
    TypeVar,
    Unpack,
    overload,
)

from boardkit._components.cards import Card
from boardkit._components.grid import Mask
from boardkit._components.layout import Layout
from boardkit._components.shape import Tile
from boardkit._components.tiles import Placement
from boardkit._components.zones import OWNED, SeenBy
from boardkit._rules.agenda import Shuffler, ask_for_shuffle
from boardkit._rules.data import Data, read_translations, title
from boardkit._rules.decks import column_types, read_deck
from boardkit._rules.declarations import Declaring
from boardkit._rules.edits import SECTIONS, BoxList, Component, SectionName, Teacher, Teaching
from boardkit._rules.options import Option
from boardkit._rules.placement import Demand, Site
from boardkit._rules.rule import (
    Action,
    Check,
    Ending,
    Function,
    Rule,
    Scoring,
    Secret,
    TeamsRule,
    TieBreak,
    UseUp,
    Validator,
    ZoneRule,
    help_of,
    name_of,
)
from boardkit._rules.signatures import (
    ActionSettings,
    ChanceSettings,
    Choices,
    Decorator,
    Outcomes,
    PairChoices,
    PlacementSettings,
    Score,
    SealedSettings,
    Shuffled,
)
from boardkit._rules.state import S
from boardkit._rules.words import (
    UNLISTED,
    Bundle,
    OneOf,
    OnGrid,
    Several,
    Word,
    is_optional,
)
from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import SetupError
from boardkit._support.message import Message
from boardkit._support.text import Names, names, printable, quote, unknown
from boardkit.scene import Look, Part

A = TypeVar("A")  # the value of a move's first word
B = TypeVar("B")  # and of its second
F = TypeVar("F", bound=Function)
P = ParamSpec("P")
R = TypeVar("R")
Count = TypeVar("Count", bound=float)
Listed = TypeVar("Listed", bound=BoxList)
Seats = TypeVar("Seats", bound=Iterable[int])
Parts = TypeVar("Parts", bound=Iterable[Part])
Looks = TypeVar("Looks", bound=Iterable[Look])
Estimator = TypeVar("Estimator", bound=Callable[[Any, int], float])
Predicate = TypeVar("Predicate", bound=Callable[[Any], object])
Lines = TypeVar("Lines", bound=Teacher)
Groups = TypeVar("Groups", bound=Iterable[Iterable[int]])

_CELL_TYPES = str, int, float, bool, list


class Rulebook(Declaring, Generic[S]):
    """What a :class:`GameDefinition` and a :class:`Variant` can both declare."""

    name: str
    """What it is loaded by."""
    version: int
    """The version of its rules. Raise it, and keep the old one registered, when a change would
    make stored records replay differently."""
    help: str
    """What it is, in a line."""

    def __init__(self, kind: str, name: str, help: str, version: int, state: Any = None) -> None:
        self.name = title(Data(name, "name"))
        self.version = Data(version, "version").number(1)
        self.help = help
        super().__init__(f"the {kind} {self.name}", state)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def _declare(self, cls: type[Rule], kind: str, name: str = "", **more: Any) -> Callable[[F], F]:
        def decorate(function: F) -> F:
            called = name or name_of(function)
            if not callable(function) or called == "<lambda>":
                raise SetupError(f"This {kind} needs a name. Declare it on a `def`.")
            self.add(cls(called, kind, function, help_of(function), **more))
            return function

        return decorate

    def _move(
        self, kind: str, words: Sequence[Word], choices: Function | None, **more: Any
    ) -> Callable[[F], F]:
        if not all(isinstance(word, Word) for word in words):
            kind = "question" if more.get("asked") else kind
            raise SetupError(
                f"Write @game.{kind}(...) with brackets, holding words such as OneOf or Square."
            )
        if more.get("unordered") and len(words) != 2:
            raise SetupError("Only an action with two words can be unordered.")

        def decorate(function: F) -> F:
            verb = name_of(function)
            _check_words(verb, kind, words, more.get("unordered", False))
            if kind == "chance" or more.get("sealed"):
                more["phase"] = more["phase"] or verb
            source = None
            if choices is not None:
                source = name_of(choices).replace("<lambda>", f"{verb}-choices")
                self._declare(Rule, "choices", source)(choices)
            return self._declare(Action, kind, words=tuple(words), choices=source, **more)(function)

        return decorate

    def add(self, *rules: Rule) -> None:
        """Add ready-made rules, such as those of :mod:`boardkit.validators`."""
        for rule in rules:
            if not isinstance(rule, Rule):
                raise SetupError(f"{quote(rule)} is no rule. Call it first, as in no_overlap().")
            self._declarations.add("add", rule)

    def option(
        self,
        name: str,
        default: bool | float | str | Sequence[int],
        help: str = "",
        *,
        choices: Iterable[str] = (),
        minimum: float = 0,
        maximum: float = limits.NUMBER,
        per_seat: bool = False,
    ) -> None:
        """Add an option. Rules read it as ``s.game.options.name``.

        :param default: also fixes its type: true or false, a whole number, a number with a
            fraction such as ``7.5``, a word, or a list of whole numbers, read as a tuple.
        :param choices: the words that a word may be.
        :param minimum: the least that a number may be, as ``maximum`` is the most.
        :param per_seat: a list with a value for each seat is accepted too, and read as a tuple.
            ``s.game.option_for(name, seat)`` gives one seat's value, whichever was given.
        """
        if not isinstance(default, int | float | str):
            default = tuple(default) if isinstance(default, Iterable) else default
        option = Option(name, default, help, tuple(choices), minimum, maximum, per_seat)
        if not isinstance(default, int | float | tuple) and default not in option.choices:
            raise SetupError(
                f"The option {name} must default to True, False, a number, a list of ints, "
                "or one of its choices=."
            )
        self._declarations.add("add_option", option)

    def setup(self, function: Callable[[S], R]) -> Callable[[S], R]:
        """Prepare the first state: ``setup(s)``. It runs once, when the game is loaded.

        It may raise :class:`SetupError` to refuse components that can't work. A variant's runs
        after the game's, and after those of earlier variants.
        """
        return self._declare(Rule, "setup", "setup")(function)

    # Moves

    @overload
    def action(
        self, *, choices: Choices[S, tuple[()]] = None, **more: Unpack[ActionSettings[S]]
    ) -> Decorator[[S, int]]: ...
    @overload
    def action(
        self, word: Word[A], /, *, choices: Choices[S, A] = None, **more: Unpack[ActionSettings[S]]
    ) -> Decorator[[S, int, A]]: ...
    @overload
    def action(
        self,
        first: Word[A],
        second: Word[B],
        /,
        *,
        choices: PairChoices[S, A, B] = None,
        **more: Unpack[ActionSettings[S]],
    ) -> Decorator[[S, int, A, B]]: ...
    @overload
    def action(
        self,
        first: Word,
        second: Word,
        third: Word,
        /,
        *words: Word,
        choices: Choices[S, Any] = None,
        **more: Unpack[ActionSettings[S]],
    ) -> Decorator[Concatenate[S, int, ...]]: ...
    def action(
        self,
        *words: Word,
        choices: Function | None = None,
        phase: Names = (),
        when: Function | None = None,
        anyone: bool = False,
        fallback: bool = False,
        unordered: bool = False,
        lays: Function | None = None,
        reveals: bool | None = None,
        seen_by: Function | None = None,
        anonymous: bool = False,
        tell: Function | None = None,
    ) -> Any:
        """Add a move: ``effect(s, seat, *values)``, which assigns to ``s``. Its name is the verb.

        :param words: what follows the verb.
        :param choices: ``choices(s, seat)`` gives a list or tuple of the different values on
            offer, each a tuple if there are several words. Where a later word depends on an
            earlier one, it may map each value of the first to the choices for the rest. It is a
            named rule that refuses any other value. By default, every value is on offer.
        :param phase: the phases in which it is played. By default, all but those of chance.
        :param when: ``when(s)`` says whether it can be played at all just now.
        :param anyone: any seat that is still in may play it, whoever has the turn.
        :param fallback: it is legal only when the seat has no other move, as a pass is.
        :param unordered: its two words are accepted in either order, and written sorted.
        :param lays: ``lays(s, seat, *values)`` maps the tiles that it would move to their new
            squares, so that the validators judge the result.
        :param reveals: whether it shows something hidden, which makes undoing it unfair. By
            default, whether it changes what any seat sees of a secret.
        :param seen_by: ``seen_by(s)`` gives the seats that see its words, besides the mover, with
            ``None`` for spectators. By default everyone does, unless they would give away what
            the move does to a secret or a hidden zone.
        :param anonymous: the other seats are not told who played it.
        :param tell: ``tell(before, after, seat, *values)`` words the event. It is given the two
            states as the listener knows them. For a listener outside ``seen_by``, each value is a
            stand-in that is false and prints as "something"; any other use of it leaves the event
            without words.
        """
        return self._move(
            "action",
            words,
            choices,
            phase=phase,
            when=when,
            anyone=anyone,
            fallback=fallback,
            unordered=unordered,
            lays=lays,
            reveals=reveals,
            seen_by=seen_by,
            anonymous=anonymous,
            tell=tell,
        )

    @overload
    def sealed(
        self,
        *words: Word,
        prompt: str,
        choices: Function | None = None,
        **more: Unpack[SealedSettings[S]],
    ) -> Callable[[F], F]: ...
    @overload
    def sealed(
        self, word: Word[A], /, *, choices: Choices[S, A] = None, **more: Unpack[SealedSettings[S]]
    ) -> Decorator[[S, dict[int, A]]]: ...
    @overload
    def sealed(
        self,
        first: Word,
        second: Word,
        /,
        *words: Word,
        choices: Choices[S, Any] = None,
        **more: Unpack[SealedSettings[S]],
    ) -> Decorator[[S, dict[int, Any]]]: ...
    def sealed(
        self,
        *words: Word,
        choices: Function | None = None,
        phase: Names = (),
        seats: Function | None = None,
        shown: bool = False,
        prompt: str = "",
        tell: Function | None = None,
    ) -> Any:
        """Add a move that seats make at the same time, in secret: ``resolve(s, chosen)``.

        It is due while ``s.phase`` is its name. The function runs once, when the last seat has
        chosen, and ``chosen`` maps each seat to its value. Until then, nobody learns more than who
        has chosen. ``words``, ``choices`` and checks are as for :meth:`action`.

        A rule can also :func:`~boardkit.ask` it of any seats. Its function then takes the
        arguments as keyword-only parameters, and ``prompt`` is as for :meth:`question`.

        :param phase: the phases in which it is due, if not the one with its name.
        :param seats: ``seats(s)`` gives those who choose. By default, all that are still in.
        :param shown: everyone is told the choices once they are all made.
        :param tell: ``tell(before, after, chosen)`` words the last seat's event. Unless they are
            ``shown``, it gets stand-ins for the choices that the listener didn't make.
        """
        if not words:
            raise SetupError("A sealed move needs a word to choose, such as a OneOf or a Number.")
        more = {"phase": phase, "seats": seats, "shown": shown, "tell": tell}
        return self._move("action", words, choices, sealed=True, prompt=prompt, **more)

    def question(
        self,
        *words: Word,
        choices: Function | None = None,
        optional: bool = False,
        prompt: str = "",
        unordered: bool = False,
        reveals: bool | None = None,
        seen_by: Callable[[S], Iterable[int | None]] | None = None,
        tell: Function | None = None,
    ) -> Callable[[F], F]:
        """Add a move that a seat makes when a rule calls :func:`~boardkit.ask`, on anyone's turn.

        Its function is ``effect(s, seat, *values)``, followed by any of the arguments that it was
        asked with. ``s.turn`` and ``s.phase`` stay as they were. The rest is as for :meth:`action`.

        :param choices: ``choices(s, seat)``, also followed by any of the arguments.
        :param optional: the seat may play ``decline`` instead. One with no choice always may.
        :param prompt: what the seat is told, with a ``{field}`` for any of the arguments. By
            default, the docstring.
        """
        return self._move(
            "action",
            words,
            choices,
            asked=True,
            optional=optional,
            prompt=prompt,
            unordered=unordered,
            reveals=reveals,
            seen_by=seen_by,
            tell=tell,
        )

    @overload
    def placement(
        self,
        tiles: Iterable[Tile] | Callable[[Any], Iterable[Tile]],
        *,
        choices: Callable[[S, int], Sequence[Tile]],
        named: Literal[False] = False,
        tell: Callable[[S, S, int, Tile, Mask], str] | None = None,
        **more: Unpack[PlacementSettings[S]],
    ) -> Decorator[[S, int, Tile, Mask]]: ...
    @overload
    def placement(
        self,
        tiles: Iterable[Tile] | Callable[[Any], Iterable[Tile]],
        *,
        choices: Callable[[S, int], Sequence[Tile]],
        named: Literal[True],
        tell: Callable[[S, S, int, Placement], str] | None = None,
        **more: Unpack[PlacementSettings[S]],
    ) -> Decorator[[S, int, Placement]]: ...
    def placement(
        self,
        tiles: Iterable[Tile] | Callable[[Any], Iterable[Tile]],
        *,
        choices: Function,
        named: bool = False,
        phase: Names = (),
        when: Function | None = None,
        anyone: bool = False,
        fallback: bool = False,
        reveals: bool | None = None,
        seen_by: Function | None = None,
        anonymous: bool = False,
        tell: Function | None = None,
    ) -> Any:
        """Add a move that lays a tile on the seat's layout: ``effect(s, seat, tile, squares)``.

        It is written as the verb and the squares. The validators decide where a tile fits; one
        that is already on the layout is lifted first. The rest is as for :meth:`action`.

        :param tiles: every tile that it can ever lay, or a function that gives them for a game.
        :param choices: ``choices(s, seat)`` gives the tiles that the seat may lay now. Of two
            with the same shape, the first is laid, unless it is ``named``.
        :param named: its moves say which tile is laid and which way round, and no tile is lifted.
            The effect is then ``effect(s, seat, placement)``. Checks and ``tell`` get that
            :class:`Placement` too, in place of the tile and squares.
        """
        return self._move(
            "placement",
            (),
            choices,
            tiles=tiles,
            named=named,
            phase=phase,
            when=when,
            anyone=anyone,
            fallback=fallback,
            reveals=reveals,
            seen_by=seen_by,
            anonymous=anonymous,
            tell=tell,
        )

    @overload
    def chance(
        self, *, choices: Outcomes[S, tuple[()]] = None, **more: Unpack[ChanceSettings[S]]
    ) -> Decorator[[S]]: ...
    @overload
    def chance(
        self, word: Word[A], /, *, choices: Outcomes[S, A] = None, **more: Unpack[ChanceSettings[S]]
    ) -> Decorator[[S, A]]: ...
    @overload
    def chance(
        self,
        first: Word[A],
        second: Word[B],
        /,
        *,
        choices: Outcomes[S, tuple[A, B]] = None,
        **more: Unpack[ChanceSettings[S]],
    ) -> Decorator[[S, A, B]]: ...
    @overload
    def chance(
        self,
        first: Word,
        second: Word,
        third: Word,
        /,
        *words: Word,
        choices: Outcomes[S, Any] = None,
        **more: Unpack[ChanceSettings[S]],
    ) -> Decorator[Concatenate[S, ...]]: ...
    def chance(
        self,
        *words: Word,
        choices: Function | None = None,
        phase: Names = (),
        seen_by: Function | None = None,
        tell: Function | None = None,
    ) -> Any:
        """Add one draw or throw: ``effect(s, *values)``. It is due while ``s.phase`` is its name.

        :param choices: ``choices(s)`` gives what can come up: a :class:`Bag` or another sequence,
            in which repeats add weight, or a mapping to weights of 0 or more. By default, every
            value is equally likely.
        :param phase: the phases in which it is due, if not the one with its name.
        :param seen_by: ``seen_by(s)`` gives the seats that see the outcome, as for :meth:`action`.
        :param tell: ``tell(before, after, *values)`` words the event, as for :meth:`action`.
        """
        return self._move("chance", words, choices, phase=phase, seen_by=seen_by, tell=tell)

    # Other rules

    def check(self, *actions: str, after: bool = False) -> Decorator[Concatenate[S, int, ...]]:
        """Add a condition on the named actions: ``holds(s, seat, *values)``.

        :param after: ``s`` is the state that the move would leave, before any chance or
            question that it leads to.
        """
        return self._declare(Check, "check", actions=_actions("check", actions), after=after)

    def use_up(self, *actions: str) -> Decorator[[S, int]]:
        """Make a turn of several steps use as much as it can: ``left(s, seat)`` is what remains.

        One of the named actions is legal only if the turn can then end with as little left as
        after any other. A turn lasts while the seat keeps ``s.turn``, and can play one of them
        with no chance or question between. Of several such rules, an earlier one counts first.
        """
        return self._declare(UseUp, "check", actions=_actions("use_up", actions), after=True)

    def layout(self, function: Callable[[S, int], Layout]) -> Callable[[S, int], Layout]:
        """Say which :class:`Layout` a seat lays its tiles on: ``layout(s, seat)``."""
        return self._declare(Rule, "layout", "layout")(function)

    @overload
    def validator(
        self, function: Callable[[Site[S]], Demand], /
    ) -> Callable[[Site[S]], Demand]: ...
    @overload
    def validator(
        self, /, *, kinds: Names = (), board_only: bool = False
    ) -> Callable[[Callable[[Site[S]], Demand]], Callable[[Site[S]], Demand]]: ...
    def validator(
        self, function: Any = None, /, *, kinds: Names = (), board_only: bool = False
    ) -> Any:
        """Add a placement rule: ``demand(site)`` gets a :class:`Site` and gives a :class:`Demand`.

        :param kinds: the kinds or faces of tile that it applies to. By default, all.
        :param board_only: it depends only on the tile and the empty grid, so it is applied once.
        """
        declare = self._declare(Validator, "validator", kinds=kinds, board_only=board_only)
        return declare(function) if function else declare

    def procedure(self, function: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[S, P], R]:
        """Name a piece of the rules that others call, ``function(s, ...)``, for variants to edit.

        Calling the decorated function runs it as the loaded game's variants have left it.
        """
        name = name_of(self._declare(Rule, "procedure")(function))
        return wraps(function)(_dispatcher(name, function))

    @overload
    def end(self, function: Callable[[S], R]) -> Callable[[S], R]: ...
    @overload
    def end(
        self,
        *,
        winners: Callable[[S], int | Iterable[int] | None] | None = None,
        no_move: bool = False,
        finish_round: bool = False,
    ) -> Decorator[[S]]: ...
    def end(
        self,
        function: Any = None,
        *,
        winners: Function | None = None,
        no_move: bool = False,
        finish_round: bool = False,
    ) -> Any:
        """Add an end condition: ``is_met(s)``, asked after every step. Any one ends the game.

        The first that is met is the match's ``ended_by``, and its docstring tells the players why.

        :param winners: ``winners(s)`` gives the seat or seats that win this way, whatever the
            scores. If it gives ``None``, the scores decide as usual.
        :param no_move: it is met only if, besides, nobody has a legal move.
        :param finish_round: once it has been met, play goes on to the end of the round.
        """
        more: Any = {"winners": winners, "no_move": no_move, "finish_round": finish_round}
        declare = self._declare(Ending, "end", **more)
        return declare(function) if function else declare

    def position(self, function: Callable[[S], R]) -> Callable[[S], R]:
        """Say when two positions are the same, for :func:`~boardkit.times_seen`.

        ``position(s)`` gives all that must be equal, such as the pieces and whose turn it is.
        Every seat can read the earlier positions, so one that holds a secret is refused.
        """
        return self._declare(Rule, "position", "position")(function)

    def read_position(self, function: Callable[[S, str], R]) -> Callable[[S, str], R]:
        """Let a match start from a text: ``read(s, text)`` assigns to a draft of the first state.

        It may raise :class:`SetupError` to say what is wrong. Any other error, and any invariant
        that fails, refuses the text too. To fill a zone, assign it a tuple of cards or their names.
        """
        return self._declare(Rule, "read-position", "read-position")(function)

    def write_position(self, function: Callable[[S], str]) -> Callable[[S], str]:
        """Write a position as the text that :meth:`read_position` takes: ``write(s)``."""
        return self._declare(Rule, "write-position", "write-position")(function)

    @overload
    def scoring(self, function: Callable[[S, int], Score], /) -> Callable[[S, int], Score]: ...
    @overload
    def scoring(
        self, /, *, secret: bool = False
    ) -> Callable[[Callable[[S, int], Score]], Callable[[S, int], Score]]: ...
    @overload
    def scoring(
        self, /, *, shared: Literal[True], secret: bool = False
    ) -> Callable[[Callable[[S], Score]], Callable[[S], Score]]: ...
    def scoring(
        self, function: Any = None, /, *, secret: bool = False, shared: bool = False
    ) -> Any:
        """Add a scoring rule: ``score(s, seat)`` returns a number, or yields :class:`Points`.

        :param secret: it reads hidden things, so views leave it out until the game is over.
        :param shared: it is ``score(s)``, and makes the game co-operative, with one score that
            every seat has. Either all of a game's scoring rules are shared, or none is.
        """
        declare = self._declare(Scoring, "scoring", secret=secret, shared=shared)
        return declare(function) if function else declare

    def winners(
        self, function: Callable[[S, tuple[Any, ...]], Seats]
    ) -> Callable[[S, tuple[Any, ...]], Seats]:
        """Say who wins, if not the highest scores: ``winners(s, scores)`` gives the seats."""
        return self._declare(Rule, "winners", "winners")(function)

    # Secrets

    def secret(self, field: str) -> Decorator[[S, int | None]]:
        """Hide a field of the state. ``known(s, seat)`` gives what views hold in its place.

        The seat is ``None`` for a spectator. A game with secrets also needs :meth:`redeal`.
        """
        if not isinstance(field, str):
            raise SetupError('Name the field that is secret, as in @game.secret("hands").')
        return self._declare(Secret, "secret", field=field)

    def redeal(
        self, function: Callable[[S, int | None, Shuffled], R]
    ) -> Callable[[S, int | None, Shuffled], R]:
        """Fill in what a seat doesn't know, for search: ``redeal(s, seat, shuffled)``.

        ``s`` is a draft of the seat's view. ``shuffled(items)`` is an iterator in random order.
        """
        return self._declare(Rule, "redeal", "redeal")(function)

    def invariant(self, function: Callable[[S], R]) -> Callable[[S], R]:
        """State what must hold after every step, ``holds(s)``, for the conformance kit to test."""
        return self._declare(Rule, "invariant")(function)

    # Drawing

    def scene(self, function: Callable[[S, int | None], Parts]) -> Callable[[S, int | None], Parts]:
        """Describe the table: ``scene(s, seat)`` yields parts from :mod:`boardkit.scene`.

        It is given the state as that seat knows it. Yield the same parts all game long.
        """
        return self._declare(Rule, "scene", "scene")(function)

    def looks(self, function: Callable[[Any], Looks]) -> Callable[[Any], Looks]:
        """Say how things are drawn: ``looks(game)`` yields :class:`~boardkit.scene.Look` values."""
        return self._declare(Rule, "looks")(function)

    # What is in the box

    def component(
        self,
        data: Any,
        *,
        columns: Mapping[str, type] | None = None,
        table: tuple[str, Callable[[Any], Any]] | None = None,
    ) -> Decorator[[Data, Any]]:
        """Add a component that variant files can replace: ``read(data, game)``.

        The function gets a :class:`Data` of this plain value, or of its replacement, and may use
        the options and earlier components. Rules read its result as ``s.game.components.name``.

        A spreadsheet can replace it too. Its columns are worked out from the plain value.

        :param columns: the columns that the plain value doesn't show, such as optional keys, each
            with its type: ``str``, ``int``, ``float``, ``bool`` or ``list``.
        :param table: for data that is a recipe rather than a table: the key under which ``read``
            takes a table, and a function that makes that table from what ``read`` gives.
        """
        typed = tuple((columns or {}).items())
        for name, kind in typed:
            if kind not in _CELL_TYPES:
                raise SetupError(
                    f"The column {quote(name)} must be of type str, int, float, bool or list, "
                    f"not {quote(kind)}."
                )

        def decorate(read: F) -> F:
            component = Component(read.__name__, data, read, help_of(read), "", typed, table)
            self._declarations.add("add_component", component)
            return read

        return decorate

    def deck(
        self, name: str, table: Mapping[str, Mapping[str, Any]], /, **derived: Callable[[Card], Any]
    ) -> None:
        """Add a component that is a :class:`~boardkit.cards.Deck`, with a card for each row.

        Each column becomes an attribute of the cards, but ``count`` says how many copies there
        are. Variants replace it as they do any :meth:`component`.

        :param table: each card's name and cells, as :func:`~boardkit.read_sheet` gives them.
        :param derived: more attributes, each a function of the card, such as its ``text``.
        """
        types = column_types(name, table)
        if strays := [key for key, work_out in derived.items() if not callable(work_out)]:
            raise SetupError(f"In the deck {name}: make {strays[0]}= a function of a card.")
        data = {card: dict(row) for card, row in table.items()}
        read = partial(read_deck, types, derived)
        component = Component(name, data, read, Message("The cards."), "", tuple(types.items()))
        self._declarations.add("add_component", component)

    def zone(
        self,
        field: str,
        cards: Iterable[Any] | Callable[[Any], Iterable[Any]] = (),
        *,
        seen_by: SeenBy = "everyone",
        per_seat: bool = False,
        each: Callable[[Any, int], Iterable[Any]] | None = None,
        count: int | Callable[[Any], int] | None = None,
        ordered: bool | None = None,
        faces: Iterable[Any] = (),
    ) -> None:
        """Make a field of the state a :class:`~boardkit.cards.Zone`, and say who sees it.

        Views, events and re-deals follow from that. Its rule is called ``FIELD-zone``.

        :param cards: what it starts with, or a function that gives that for a game. A card is a
            :class:`~boardkit.cards.Card` or any other value that can't change, and may repeat.
        :param seen_by: ``"everyone"``; ``"owner"``; ``"others"``, who are the seats but its owner;
            ``"top"``, for the top card only; ``"nobody"``; or ``"shown"``, for whoever knew the
            card when it came there or has been shown it since.
        :param per_seat: the field holds a tuple with a zone for each seat. It always does with
            ``"owner"`` and ``"others"``.
        :param each: ``each(game, seat)`` gives the cards that only that seat's zone starts with.
            With ``count``, it gets the zone's position.
        :param count: the field holds a tuple of this many zones that belong to nobody. It may be
            a function of the game.
        :param ordered: its cards keep their places, which everyone can follow. Otherwise they
            are sorted as they were declared, and a deal takes any at random. By default, it is
            true of cards that are seen by ``"everyone"``, ``"others"`` or ``"top"``.
        :param faces: it holds dice with these faces, rather than cards.
        """
        if not isinstance(field, str):
            raise SetupError(f'Name the field that is a zone, as in "deck", not {quote(field)}.')
        for name, given in ("cards", () if callable(cards) else cards), ("faces", faces):
            if not isinstance(given, Iterable) or isinstance(given, set | frozenset):
                raise SetupError(
                    f"The zone {field} has {name}={quote(given)}. Give a list, a tuple or a range."
                )
        if not (each is None or callable(each)):
            raise SetupError(f"In the zone {field}: make each= a function of the game and a seat.")
        listed = () if callable(cards) else tuple(cards)
        if ordered is None:
            ordered = seen_by in ("everyone", "others", "top") and not faces
        rule = ZoneRule(
            f"{field.strip('_').replace('_', '-')}-zone",
            "zone",
            cards if callable(cards) else lambda game: listed,
            field=field,
            seen_by=seen_by,
            per_seat=per_seat or seen_by in OWNED or (each is not None and count is None),
            each=each,
            count=count,
            ordered=ordered,
            faces=faces,
        )
        self._declarations.add("add", rule)

    def shuffler(self, field: str) -> Shuffler:
        """Give a function that shuffles a field which holds a :class:`Pile` or another tuple.

        Rules call it as ``shuffle(s)``, or ``shuffle(s, seat)`` if the field has a pile for each
        seat, with ``top=3`` or ``bottom=3`` to shuffle only so many cards. Chance does it once the
        effect has returned, in steps that nobody sees, so records replay it and bots expect it.
        A zone has :func:`boardkit.cards.shuffle` instead.
        """
        if not isinstance(field, str):
            raise SetupError(f'Name the field to shuffle, as in "deck", not {quote(field)}.')
        self._declarations.add("add_shuffler", field)
        return partial(ask_for_shuffle, field)

    # The objective

    def lowest_wins(self) -> None:
        """Make the lowest score the best, as in golf. It is the rule ``lowest-wins``."""
        rule = Rule("lowest-wins", "lowest-wins", _always, Message("The lowest score wins."))
        self._declarations.add("set_rule", rule)

    def cooperative(self) -> None:
        """Put every seat on one team, whatever other teams are declared.

        They win or lose together, by a :meth:`goal`, or else by whether :meth:`winners` names
        anyone. With neither, they play for their total score. It is the rule ``cooperative``.
        """
        rule = Rule("cooperative", "cooperative", _always, Message("Everyone is on the same team."))
        self._declarations.add("set_rule", rule)

    def goal(
        self, function: Callable[[S, tuple[Any, ...]], R]
    ) -> Callable[[S, tuple[Any, ...]], R]:
        """Make the game co-operative, with something to achieve: ``is_reached(s, scores)``.

        It is asked when the game is over. Everyone wins if every goal is reached, and otherwise
        everyone loses. It takes the place of :meth:`winners`, and suits one player too.
        """
        return self._declare(Rule, "goal")(function)

    @overload
    def teams(self, function: Callable[[S], Groups], /) -> Callable[[S], Groups]: ...
    @overload
    def teams(
        self, /, *, secret: bool
    ) -> Callable[[Callable[[S], Groups]], Callable[[S], Groups]]: ...
    @overload
    def teams(
        self, first: Iterable[int], second: Iterable[int], /, *more: Iterable[int]
    ) -> None: ...
    def teams(self, *teams: Any, secret: bool = False) -> Any:
        """Group the seats into teams, which add up their scores and win together.

        Give the seats of each, as in ``game.teams((0, 2), (1, 3))``. If they depend on the number
        of players, an option or the play, decorate ``teams(s)``, which gives them. Every seat is
        on exactly one team. It is the rule ``teams``, and a later one replaces it.

        :param secret: the function reads hidden things, so views show no teams until the end.
        """
        if not teams:
            return partial(self.teams, secret=secret)
        if len(teams) == 1 and callable(teams[0]):
            help = help_of(teams[0]) or Message("Teams add up their scores, and win together.")
            self._declarations.add("set_rule", TeamsRule("teams", "teams", teams[0], help, secret))
            return teams[0]
        if secret:
            raise SetupError("Teams that never change are no secret. Leave out secret=True.")
        fixed = _read_teams(teams)
        sides, *others = (Message.listing(map(Message.player, team)) for team in fixed)
        for other in others:
            sides = Message("{team} against {other}", team=sides, other=other)
        help = Message("Teams add up their scores, and win together: {teams}.", teams=sides)
        rule = TeamsRule("teams", "teams", lambda s: fixed, help, players=sum(map(len, fixed)))
        self._declarations.add("set_rule", rule)
        return None

    @overload
    def tie_break(self, function: Callable[[S, int], Count], /) -> Callable[[S, int], Count]: ...
    @overload
    def tie_break(
        self, /, *, lowest: bool = False
    ) -> Callable[[Callable[[S, int], Count]], Callable[[S, int], Count]]: ...
    def tie_break(self, function: Any = None, /, *, lowest: bool = False) -> Any:
        """Add a way to part those who would share the win: ``count(s, seat)`` gives a number.

        The highest count wins, whichever way the scores run, and a team adds up its seats'.
        Tie-breaks are tried in the order declared: the game's, then each variant's.

        :param lowest: the lowest count wins instead.
        """
        if function is None:
            return partial(self.tie_break, lowest=lowest)
        return self._declare(TieBreak, "tie-break", lowest=lowest)(function)

    # Hints for bots

    def estimate(self, rule: str) -> Callable[[Estimator], Estimator]:
        """Tell bots what a scoring rule is likely to give in the end: ``estimate(s, seat)``.

        That is its points so far, plus any that seem likely to come. A variant's estimate takes
        the place of the game's. Bots drop one whose rule a later variant changes.
        """
        return self._hint("estimate", rule, ())

    def pays_off(self, action: str, *, despite: Names = ()) -> Callable[[Predicate], Predicate]:
        """Tell bots whether a raced action would gain or lose for whoever played it: ``gains(s)``.

        The action must have no words. The function must go only by what a spectator sees.

        :param despite: the rules that a variant may change without making it wrong, such as those
            that it calls. After any other change, bots try the action instead.
        """
        return self._hint("pays_off", action, names(despite))

    def _hint(self, how: str, rule: str, despite: tuple[str, ...]) -> Callable[[Any], Any]:
        if not isinstance(rule, str):
            raise SetupError(f'Name the rule that it is for, as in @game.{how}("rule-name").')

        def decorate(function: Function) -> Function:
            self._declarations.add("add_estimate", how, rule, function, despite)
            return function

        return decorate

    # Words

    def teach(self, section: SectionName, rule: str | None = None) -> Callable[[Lines], Lines]:
        """Add to the rules sheet: ``lines(game)`` returns a sentence, or yields several.

        They may depend on the game's options and components. An :class:`~boardkit.scene.Item` or
        :class:`~boardkit.scene.Board` among them is pictured with the sentence before it.

        :param section: ``goal``, ``components``, ``setup``, ``turn``, ``placement``, ``scoring``
            or ``end``.
        :param rule: the rule that they describe. They stand in for its docstring, and are dropped
            or marked if a variant changes it. With no sentences, the rule is left off the sheet.
        """
        if not isinstance(section, str):
            raise SetupError('Name the section that it is for, as in @game.teach("turn").')
        if section not in SECTIONS:
            raise SetupError(unknown("section", section, SECTIONS))
        if not isinstance(rule, str | None):
            raise SetupError(f'Give one rule\'s name, as in rule="take", not {quote(rule)}.')

        def decorate(function: Lines) -> Lines:
            self._declarations.add("add_teaching", Teaching(section, rule, function))
            return function

        return decorate

    def box(self, function: Listed) -> Listed:
        """List things for ``boardkit print`` that it can't find or count by itself.

        ``function(game)`` yields an :class:`~boardkit.scene.Item` for each card, tile or token,
        with a ``count`` if there are several. It may also yield a :class:`~boardkit.scene.Piece`
        that has an owner, and any further :class:`~boardkit.scene.Board`. A game that has this
        must list all but its boards, its zones' cards and the tiles that it lays.
        """
        self._declarations.add("add_box_list", function)
        return function

    def translations(
        self, source: str | os.PathLike[str] | Mapping[str, Mapping[str, str | Sequence[str]]]
    ) -> None:
        """Bring translations of its texts. They win over boardkit's, and a variant's over a game's.

        :param source: a folder of gettext files named by language, such as ``cs.po``; or a mapping
            such as ``{"cs": {"Coins": "Mince"}}``, with a list for the forms of a plural.
        """
        if not isinstance(source, str | os.PathLike):
            self._declarations.add("add_translations", read_translations(Data(source)))
        elif (folder := Path(source).absolute()).is_dir():
            self._declarations.add("add_translations", folder)
        else:
            raise SetupError(
                f"There is no folder of translations at {printable(str(folder))}. "
                'Give its whole path, as in Path(__file__).parent / "locale".'
            )


def _actions(declaration: str, given: tuple[str, ...]) -> tuple[str, ...]:
    if not given or not all(isinstance(action, str) for action in given):
        raise SetupError(f'Name the actions that it is for, as in @game.{declaration}("take").')
    return given


def _always(game: object) -> bool:
    """The function of a rule that is only on or off."""
    return True


def _read_teams(given: tuple[Any, ...]) -> tuple[tuple[int, ...], ...]:
    teams = tuple(tuple(team) if isinstance(team, Iterable) else () for team in given)
    if not all(team and all(as_int(seat) is not None for seat in team) for team in teams):
        raise SetupError(
            f"The teams {quote(given)} are not groups of seats. Write game.teams((0, 2), (1, 3))."
        )
    if len(teams) == 1:
        raise SetupError("One team has nobody to beat. Name the others, or use game.cooperative().")
    return teams


def _check_words(verb: str, kind: str, words: Sequence[Word], is_unordered: bool) -> None:
    for place, word in enumerate(words, 1):
        problem = ""
        if is_optional(word) and (place < len(words) or is_unordered):
            problem = "Only the last word can be optional, and not if the move is unordered."
        elif isinstance(word, Bundle) and kind == "chance":
            problem = "Chance can't play a Bundle. Draw one thing in each step."
        elif isinstance(word, Several):
            if not isinstance(word.word, OneOf | OnGrid) or word.word.optional:
                problem = "Several takes a OneOf or a Square, which names each thing."
            elif kind == "chance":
                problem = "Chance can't play Several. Draw one thing in each step."
            elif place < len(words):
                problem = "Several reads to the end of a move, so make it the last word."
        if is_unordered and isinstance(word, UNLISTED):
            problem = "Only words that can be listed can be unordered. Use Several for a pair."
        if problem:
            raise SetupError(f"In the move {verb}: {problem}")


def _dispatcher(name: str, function: Function) -> Function:
    """A function that calls the named rule of its state's game."""
    parameters = inspect.signature(function).parameters.values()
    names = [
        p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty
    ]
    if not names or len(names) < len(parameters):
        names = ["s", "*more", "**keywords"]
    # With its arguments spelt out, the call takes a third of the time that it does through *args.
    listed = ", ".join(names)
    call = f"{names[0]}.game.rules[{name!r}].function({listed})"
    dispatch: Function = eval(f"lambda {listed}: {call}")
    return dispatch
