"""Making, copying and freezing one game's states."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from boardkit._components.turns import TurnOrder
from boardkit._rules.agenda import AGENDA
from boardkit._rules.state import AnyState, GameInfo, State
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.text import listing, quote

_set = object.__setattr__  # skips attrs' converters and validators

RESIGNED = "_boardkit_resigned"
"""The last field of every state: ``None``, or a :class:`Resigned`."""


class Resigned(NamedTuple):
    seats: tuple[int, ...]
    ended_the_game: bool  # rather than one of the game's own end conditions
    is_old: bool  # from a release in which seats that were out still counted as rivals


def resigned_seats(state: AnyState) -> tuple[int, ...]:
    resigned: Resigned | None = getattr(state, RESIGNED)
    return resigned.seats if resigned else ()


def was_conceded(state: AnyState) -> bool:
    """Whether a resignation ended the game."""
    resigned: Resigned | None = getattr(state, RESIGNED)
    return resigned is not None and resigned.ended_the_game


def as_played(state: Any) -> Any:
    """The state for a game's scoring and scene, which know only the game's own ways of ending."""
    if not (state.is_over and was_conceded(state)):
        return state
    return with_fields(state, is_over=False)


def with_fields(state: Any, **changes: Any) -> Any:
    """A copy of a state with some other values. No converter or validator runs."""
    twin = object.__new__(type(state))
    for name in ("game", *state.__boardkit_fields__):
        _set(twin, name, changes[name] if name in changes else getattr(state, name))
    return twin


class States:
    """A game's state class, with the fields that its variants add.

    It has three subclasses with the same slots, and a state passes between them by changing its
    class, which copies nothing. Rules assign to a ``draft``, where attrs' hooks run as usual. The
    engine fills in a ``plain`` one, where they don't. Nobody can change a ``frozen`` one.
    """

    def __init__(self, game: GameInfo, base: type[AnyState], added: Mapping[str, Any]) -> None:
        _check_class(base, added)
        self._game = game
        self._base = base
        self._added = added = {**added, AGENDA: (), RESIGNED: None}
        self._attributes = attrs.fields_dict(base)
        self.fields = tuple(name for name in (*self._attributes, *added) if name != "game")
        self.own_fields = [
            name
            for name in self.fields
            if name not in attrs.fields_dict(State) and not name.startswith("_boardkit")
        ]
        self.values: Callable[[AnyState], tuple[Any, ...]] = attrgetter(*self.fields)
        self._draft = type(base.__name__, (base,), {"__slots__": tuple(added), **self._methods()})
        has_hooks = base.__setattr__ is not _set
        self._plain = self._subclass(__setattr__=_set) if has_hooks else self._draft
        self.frozen = self._subclass(__setattr__=_refuse_change, __delattr__=_refuse_change)
        self.copy = self._copier(self._draft)
        self.copy_plain = self._copier(self._plain) if has_hooks else self.copy

    def _subclass(self, **methods: Any) -> Any:
        return type(self._base.__name__, (self._draft,), {"__slots__": (), **methods})

    def _methods(self) -> dict[str, Any]:
        fields, values, name = self.fields, self.values, self._base.__name__

        def equal(one: AnyState, other: Any) -> bool:
            is_alike = getattr(other, "__boardkit_fields__", None) == fields
            return is_alike and values(one) == values(other)

        def show(state: AnyState) -> str:
            shown = [f for f in fields if f not in (AGENDA, RESIGNED) or getattr(state, f, None)]
            return f"{name}({', '.join(f'{f}={getattr(state, f, None)!r}' for f in shown)})"

        return {
            "__boardkit_fields__": fields,
            "__eq__": equal,
            "__ne__": lambda one, other: not equal(one, other),
            "__hash__": lambda state: hash(values(state)),
            "__repr__": show,
            "__copy__": lambda state: state,
            "__deepcopy__": lambda state, memo: state,
            "__reduce__": lambda state: (_unpickled, (state.game, values(state))),
        }

    def _copier(self, cls: type) -> Callable[[Any], Any]:
        # Generated, as attrs generates __init__: ten times as fast as a loop or attrs.evolve.
        lines = ["def copy(state):", "draft = new(Plain)", "draft.game = game"]
        lines += [f"draft.{name} = state.{name}" for name in self.fields]
        lines += ["draft.__class__ = Wanted"] * (cls is not self._plain) + ["return draft"]
        scope: dict[str, Any] = {
            "new": object.__new__,
            "Plain": self._plain,
            "Wanted": cls,
            "game": self._game,
        }
        exec(compile("\n    ".join(lines), "<engine>", "exec"), scope)
        copy: Callable[[Any], Any] = scope["copy"]
        return copy

    def freeze(self, draft: Any) -> Any:
        draft.__class__ = self.frozen
        return draft

    def first_draft(self, setup: Callable[[Any], object] | None) -> Any:
        """The first state. The set-up stands in for the arguments of attrs' ``__init__``."""

        def convert_and_set(draft: Any, name: str, value: Any) -> None:
            if name in self._attributes:
                value = attrs.setters.convert(draft, self._attributes[name], value)
            _set(draft, name, value)

        # Validators wait until every field has a value, since one may read any other.
        draft = object.__new__(self._subclass(__setattr__=convert_and_set))
        draft.game = self._game
        draft.order = TurnOrder.of(self._game.players)
        for name, field in self._attributes.items():
            default: Any = field.default
            if hasattr(default, "takes_self"):
                default = default.factory(draft) if default.takes_self else default.factory()
            if default is not attrs.NOTHING:
                setattr(draft, name, default)
        for name, default in self._added.items():
            setattr(draft, name, default(self._game) if callable(default) else default)
        needs_setup = any(f.init and not hasattr(draft, f.name) for f in self._attributes.values())
        if not needs_setup:
            self._finish_init(draft)
        if setup:
            setup(draft)
        if needs_setup:
            self._check_set(draft, [f.name for f in self._attributes.values() if f.init])
            self._finish_init(draft)
        self._check_set(draft, self.fields)
        return draft

    def _finish_init(self, draft: Any) -> None:
        _set(draft, "__class__", self._draft)
        for name, field in self._attributes.items():
            if field.validator and hasattr(draft, name):
                field.validator(draft, field, getattr(draft, name))
        if hasattr(draft, "__attrs_post_init__"):
            draft.__attrs_post_init__()

    def _check_set(self, draft: Any, names: Iterable[str]) -> None:
        if unset := [name for name in names if not hasattr(draft, name)]:
            message = f"Give {listing(unset, 'and')} a default, or a value in @game.setup."
            for name in unset:
                if name in self._attributes and "Zone" in str(self._attributes[name].type):
                    message += f' If {name} is a zone, declare it with game.zone("{name}").'
            raise SetupError(message)

    def adopted(self, state: Any) -> Any:
        """Another loaded game's state as one of this game's, so that only our rules run on it."""
        game = self._game
        if not isinstance(state, State):
            raise SetupError(f"{quote(state)} is not a state. Give one such as match.state.")
        is_like_ours = (state.game.name, state.game.players) == (game.name, game.players)
        if not (is_like_ours and all(hasattr(state, name) for name in self.fields)):
            raise SetupError(
                f"That is a state of {quote(state.game)}, which doesn't fit {quote(game)}. "
                "Ask its own game, which is state.game."
            )
        return self.freeze(self.copy(state))


def _check_class(base: type[AnyState], added: Mapping[str, Any]) -> None:
    if not (isinstance(base, type) and issubclass(base, State)):
        raise SetupError("A game's state must be a subclass of boardkit.State.")
    if "__attrs_attrs__" not in vars(base):
        raise SetupError(f"Put @attrs.define above `class {base.__name__}`.")
    try:
        object.__new__(base).phase = "play"
    except attrs.exceptions.FrozenError:
        raise SetupError(
            f"Moves assign to their state, so {base.__name__} can't be frozen. Use @attrs.define."
        ) from None
    except Exception:  # the game's own hook, run on a state that is still empty
        pass
    for name in added:
        if not name.isidentifier() or hasattr(base, name):
            raise SetupError(f"A variant can't add the field {name!r}. Choose another name.")


def _refuse_change(state: AnyState, name: str, value: object = None) -> None:
    raise RuleError(
        f"A state can't change, so `{name}` can't be set. "
        "Only the set-up and the effect of a move may assign to the state that they are given."
    )


def _unpickled(game: Any, values: tuple[Any, ...]) -> Any:
    state = object.__new__(type(game.first_state))
    for name, value in zip(("game", *state.__boardkit_fields__), (game, *values), strict=True):
        _set(state, name, value)
    return state
