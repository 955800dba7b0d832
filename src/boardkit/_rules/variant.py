"""Variants: lists of edits to a game's tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._files import as_text
from boardkit._rules.data import Data, title
from boardkit._rules.declarations import declarations_of
from boardkit._rules.rule import Function
from boardkit._rules.rulebook import Rulebook
from boardkit._rules.state import S
from boardkit._rules.toml import parse_toml
from boardkit._text import fold, quote, unknown

F = TypeVar("F", bound=Function)

FILE_FORMAT = 1
_KEYS = "format", "game", "name", "help", "options", "rules", "components"


class Variant(Rulebook[S]):
    """A house rule: edits to a game, made in the order written.

    It adds rules, options and components just as a game does, and changes the game's own
    with the methods here. To have its functions' types checked, name the game's state class, as
    in ``Variant[Zoo](...)``.
    """

    game: str
    """The name of the game that it changes."""

    def __init__(self, name: str, *, game: str, help: str = "", version: int = 1) -> None:
        super().__init__("variant", name, help, version)
        self.game = title(Data(game, "game"))

    @classmethod
    def from_toml(cls, text: str | bytes, name: str = "house") -> Variant:
        """Read a variant file's content. It runs no code and reads no file, so uploads are safe.

        :param name: its name, if the file gives none.
        """
        text = as_text(text, _limits.VARIANT_BYTES, SetupError)
        data = Data(parse_toml(text))
        for key, value in data.entries():
            # Before the other keys: a newer format may have new ones.
            if key.value.lower() == "format" and value.number(1, _limits.NUMBER) > FILE_FORMAT:
                value.fail(f"This boardkit reads files up to format {FILE_FORMAT}. Upgrade it.")
        for key, value in data.entries():
            if fold(key.value) not in _KEYS and not isinstance(value.value, dict):
                key.fail(f"{unknown('key', key.value, _KEYS)} An option? Put it under [options].")
        top = data.fields("game", format=1, name=name, help="", options={}, rules={}, components={})
        variant = cls(top["name"].text(), game=top["game"].text(), help=top["help"].text())
        declared = declarations_of(variant)
        for key, value in top["options"].entries():
            declared.add("at", key, "set_option", key.value, value.value)
        for rule in top["rules"].fields(remove=[])["remove"].each():
            declared.add("at", rule, "remove", rule.text())
        for key, value in top["components"].entries():
            declared.add("at", key, "set_component", key.value, value.value)
        declared.toml = text
        return variant

    def set_option(self, name: str, value: object) -> None:
        """Set an option. A later variant's setting wins, and ``options=`` wins over all."""
        self._declarations.add("set_option", name, value)

    def set_component(self, name: str, data: Any) -> None:
        """Replace a component's plain data, with a value or a function from the old to the new."""
        self._declarations.add("set_component", name, data)

    def field(self, name: str, default: Any) -> None:
        """Keep state of its own as ``s.name``, saved, copied and undone with the rest.

        :param default: its first value, which must be immutable, or a function of the game.
        """
        self._declarations.add("add_field", name, default)

    def remove(self, *names: str) -> None:
        """Remove rules by name."""
        for name in names:
            self._declarations.add("remove", name)

    def replace(self, name: str) -> Callable[[F], F]:
        """Put this function in place of the named rule's. It takes the same arguments."""
        return self._editing("replace", name)

    def wrap(self, name: str) -> Callable[[F], F]:
        """Run this function around the named rule's, which it gets as an extra first argument.

        A later wrap goes outermost.
        """
        return self._editing("wrap", name)

    def amend(self, name: str, **changes: Any) -> None:
        """Change what a rule was declared with, such as ``phase``, ``when`` or ``help``."""
        self._declarations.add("amend", name, changes)

    def _editing(self, method: str, name: str) -> Callable[[F], F]:
        if not isinstance(name, str):
            raise SetupError(f'Write @variant.{method}("rule-name"), not {quote(name)}.')

        def decorate(function: F) -> F:
            self._declarations.add(method, name, function)
            return function

        return decorate
