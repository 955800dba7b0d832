"""The record that a game's rules read and write."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

from boardkit._components.turns import TurnOrder
from boardkit._errors import RuleError, SetupError

if TYPE_CHECKING:
    from boardkit._match.game import Game


@attrs.define
class State:
    """The base of a game's state: subclass it with ``@attrs.define`` and immutable values.

    A move's effect gets a draft, and assigns to it. Everyone else gets a state that can't change.
    """

    game: Game = attrs.field(init=False, repr=False, eq=False)
    """The game being played, with its ``players``, ``options`` and ``components``."""
    turn: int = attrs.field(init=False, default=0)
    """The seat whose turn it is."""
    phase: str = attrs.field(init=False, default="play")
    """Names what happens next: each action and chance step says which phases are its own."""
    order: TurnOrder = attrs.field(init=False)
    """Who is still in, the first-player marker and the round."""
    is_over: bool = attrs.field(init=False, default=False)
    """Whether an end condition has been met. The engine sets it."""


class StateType:
    """One game's state class, with the fields that its variants add: as a draft, and frozen."""

    def __init__(self, base: type[State], extra: Iterable[str]) -> None:
        if not (isinstance(base, type) and issubclass(base, State)):
            raise SetupError("A game's state must be a subclass of boardkit.State.")
        if "__attrs_attrs__" not in vars(base):
            raise SetupError(f"Put @attrs.define above `class {base.__name__}`.")
        extra = tuple(extra)
        declared = [field.name for field in attrs.fields(base)]
        for name in extra:
            if not name.isidentifier() or hasattr(base, name):
                raise SetupError(f"A variant can't add the field {name!r}. Choose another name.")
        self._base = base
        self.fields = (*declared[1:], *extra)
        self.own_fields = [name for name in self.fields if name not in attrs.fields_dict(State)]
        self.values: Callable[[State], tuple[Any, ...]] = attrgetter(*self.fields)
        self.draft: Any = type(base.__name__, (base,), {"__slots__": extra, **self._as_value()})
        self.frozen: Any = type(
            base.__name__,
            (self.draft,),
            {"__slots__": (), "__setattr__": _refuse_change, "__delattr__": _refuse_change},
        )
        self.copy = self._copier()

    def _as_value(self) -> dict[str, Any]:
        fields, values, name = self.fields, self.values, self._base.__name__

        def equal(one: State, other: object) -> bool:
            return (
                isinstance(other, State)
                and one.game._states.fields == other.game._states.fields
                and values(one) == values(other)
            )

        def show(state: State) -> str:
            return f"{name}({', '.join(f'{f}={getattr(state, f, None)!r}' for f in fields)})"

        return {
            "__eq__": equal,
            "__ne__": lambda one, other: not equal(one, other),
            "__hash__": lambda state: hash(values(state)),
            "__repr__": show,
            "__copy__": lambda state: state,
            "__deepcopy__": lambda state, memo: state,
            "__reduce__": lambda state: (_restore, (state.game, values(state))),
        }

    def _copier(self) -> Callable[[Any], Any]:
        # Generated, as attrs generates __init__: ten times as fast as a loop or attrs.evolve.
        lines = [f"    draft.{name} = state.{name}" for name in ("game", *self.fields)]
        source = ["def copy(state):", "    draft = new(Draft)", *lines, "    return draft"]
        scope = {"new": object.__new__, "Draft": self.draft}
        exec("\n".join(source), scope)
        copy: Callable[[Any], Any] = scope["copy"]
        return copy

    def blank(self, game: Game) -> Any:
        """A draft with each declared default."""
        draft = object.__new__(self.draft)
        draft.game = game
        draft.order = TurnOrder.of(game.players)
        for field in attrs.fields(self._base):
            default = field.default
            if hasattr(default, "takes_self"):
                default = default.factory(draft) if default.takes_self else default.factory()
            if default is not attrs.NOTHING:
                setattr(draft, field.name, default)
        return draft

    def freeze(self, draft: Any) -> State:
        draft.__class__ = self.frozen  # copies nothing
        state: State = draft
        return state


def _refuse_change(state: State, name: str, value: object = None) -> None:
    raise RuleError(
        f"A state can't change, so `{name}` can't be set. "
        "Only the set-up and the effect of a move may assign to the state that they are given."
    )


def _restore(game: Game, values: tuple[Any, ...]) -> State:
    states = game._states
    draft = states.blank(game)
    for name, value in zip(states.fields, values, strict=True):
        setattr(draft, name, value)
    return states.freeze(draft)
