"""The declarations that games and variants share."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, Unpack, overload

from boardkit import _limits
from boardkit._components.grid import Mask
from boardkit._components.layout import Layout
from boardkit._components.shape import Tile
from boardkit._components.turning import Placement
from boardkit._errors import SetupError
from boardkit._rules.components import ComponentDeclarations
from boardkit._rules.data import Data, title
from boardkit._rules.estimates import EstimateDeclarations
from boardkit._rules.options import Option
from boardkit._rules.placement import Demand, Site
from boardkit._rules.results import ResultDeclarations
from boardkit._rules.rule import (
    Action,
    Check,
    Function,
    Rule,
    Scoring,
    Secret,
    Validator,
    help_of,
    name_of,
)
from boardkit._rules.shuffles import ShuffleDeclarations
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
from boardkit._rules.teaching import TeachingDeclarations
from boardkit._rules.translations import TranslationDeclarations
from boardkit._rules.words import Number, Several, Word
from boardkit._rules.zones import ZoneDeclarations
from boardkit._text import Names, quote
from boardkit.scene import Look, Part

A = TypeVar("A")  # the value of a move's first word
B = TypeVar("B")  # and of its second
F = TypeVar("F", bound=Function)
P = ParamSpec("P")
R = TypeVar("R")
Seats = TypeVar("Seats", bound=Iterable[int])
Parts = TypeVar("Parts", bound=Iterable[Part])
Looks = TypeVar("Looks", bound=Iterable[Look])


class Rulebook(
    ComponentDeclarations,
    EstimateDeclarations,
    ShuffleDeclarations,
    TeachingDeclarations,
    TranslationDeclarations,
    ZoneDeclarations,
    ResultDeclarations[S],
):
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
        default: bool | int | str | Sequence[int],
        help: str = "",
        *,
        choices: Iterable[str] = (),
        minimum: int = 0,
        maximum: int = _limits.NUMBER,
        per_seat: bool = False,
    ) -> None:
        """Add an option. Rules read it as ``s.game.options.name``.

        :param default: also fixes its type: true or false, a whole number, a word, or a list of
            whole numbers, which rules read as a tuple.
        :param choices: the words that a word may be.
        :param minimum: the least that a number may be, as ``maximum`` is the most.
        :param per_seat: a list with a value for each seat is accepted too, and read as a tuple.
            ``s.game.option_for(name, seat)`` gives one seat's value, whichever was given.
        """
        if not isinstance(default, int | str):
            default = tuple(default) if isinstance(default, Iterable) else default
        option = Option(name, default, help, tuple(choices), minimum, maximum, per_seat)
        if not isinstance(default, int | tuple) and default not in option.choices:
            raise SetupError(
                f"The option {name} must default to True, False, an int, a list of ints, "
                "or one of its choices=."
            )
        self._declarations.add("add_option", option)

    def setup(self, function: Callable[[S], R]) -> Callable[[S], R]:
        """Prepare the first state: ``setup(s)``. It runs once, when the game is loaded.

        It may raise :class:`SetupError` to refuse components that can't work. A variant's runs
        after the game's, and after those of earlier variants.
        """
        return self._declare(Rule, "setup", "setup")(function)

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

    def check(self, *actions: str) -> Decorator[Concatenate[S, int, ...]]:
        """Add a condition on the named actions: ``holds(s, seat, *values)``."""
        if not actions or not all(isinstance(action, str) for action in actions):
            raise SetupError('Name the actions that a check is for, as in @game.check("take").')
        return self._declare(Check, "check", actions=actions)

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

    def end(self, function: Callable[[S], R]) -> Callable[[S], R]:
        """Add an end condition: ``is_met(s)``, asked after every step. Any one ends the game."""
        return self._declare(Rule, "end")(function)

    @overload
    def scoring(self, function: Callable[[S, int], Score], /) -> Callable[[S, int], Score]: ...
    @overload
    def scoring(
        self, /, *, secret: bool = False
    ) -> Callable[[Callable[[S, int], Score]], Callable[[S, int], Score]]: ...
    def scoring(self, function: Any = None, /, *, secret: bool = False) -> Any:
        """Add a scoring rule: ``score(s, seat)`` returns an int, or yields :class:`Points`.

        :param secret: it reads hidden things, so views leave it out until the game is over.
        """
        declare = self._declare(Scoring, "scoring", secret=secret)
        return declare(function) if function else declare

    def winners(
        self, function: Callable[[S, tuple[int, ...]], Seats]
    ) -> Callable[[S, tuple[int, ...]], Seats]:
        """Say who wins, if not the highest scores: ``winners(s, scores)`` gives the seats."""
        return self._declare(Rule, "winners", "winners")(function)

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

    def scene(self, function: Callable[[S, int | None], Parts]) -> Callable[[S, int | None], Parts]:
        """Describe the table: ``scene(s, seat)`` yields parts from :mod:`boardkit.scene`.

        It is given the state as that seat knows it. Yield the same parts all game long.
        """
        return self._declare(Rule, "scene", "scene")(function)

    def looks(self, function: Callable[[Any], Looks]) -> Callable[[Any], Looks]:
        """Say how things are drawn: ``looks(game)`` yields :class:`~boardkit.scene.Look` values."""
        return self._declare(Rule, "looks")(function)


def _check_words(verb: str, kind: str, words: Sequence[Word], is_unordered: bool) -> None:
    for place, word in enumerate(words, 1):
        problem = ""
        if isinstance(word, Several):
            if not isinstance(word.word, Word) or isinstance(word.word, Number | Several):
                problem = "Several takes a OneOf or a Square, which names each thing."
            elif kind == "chance":
                problem = "Chance can't play Several. Draw one thing in each step."
            elif place < len(words):
                problem = "Several reads to the end of a move, so make it the last word."
        if is_unordered and isinstance(word, Number | Several):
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
