"""Declaring what is in a game's box."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from boardkit._errors import SetupError
from boardkit._rules.data import Data
from boardkit._rules.declarations import Declaring
from boardkit._rules.rule import Function, help_of
from boardkit._rules.signatures import Decorator
from boardkit._text import quote

F = TypeVar("F", bound=Function)

_CELL_TYPES = str, int, float, bool, list


class Component(NamedTuple):
    name: str
    data: Any
    read: Callable[[Data, Any], Any]
    help: str
    source: str = ""  # the variant that replaced the data
    columns: tuple[tuple[str, type], ...] = ()
    table: tuple[str, Callable[[Any], Any]] | None = None


class ComponentDeclarations(Declaring):
    """The part of a rulebook that declares its components."""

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
