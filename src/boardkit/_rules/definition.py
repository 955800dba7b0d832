"""What an author makes: a game's definition, and variants of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from boardkit._rules.data import Data, title
from boardkit._rules.declarations import declarations_of
from boardkit._rules.edits import FieldDisplay, LookEdit
from boardkit._rules.rule import Function
from boardkit._rules.rulebook import Rulebook
from boardkit._rules.state import S
from boardkit._rules.variant_file import declare_edits, top_level
from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import SetupError
from boardkit._support.files import as_text
from boardkit._support.images import ImageFolder
from boardkit._support.text import quote

# A game, as its author declares it.


class GameDefinition(Rulebook[S]):
    """A game's rulebook: make one, then declare the game with its methods.

    :param state: the game's subclass of :class:`State`.
    :param players: the number of players, or the least and the most.
    :param stakes: for a game whose scores are winnings that sum to zero, the most that a seat can
        win or lose. Bots and adapters then play for the score, rather than only to win.
    """

    players: range
    """The numbers of players that it takes."""
    stakes: int | None
    """The most that a seat can win or lose, if scores are winnings."""

    def __init__(
        self,
        name: str,
        state: type[S],
        *,
        players: int | tuple[int, int],
        help: str = "",
        version: int = 1,
        stakes: int | None = None,
    ) -> None:
        super().__init__("game", name, help, version, state)
        self.players = player_range(*((players, players) if isinstance(players, int) else players))
        self.stakes = stakes


def player_range(least: object, most: object) -> range:
    first, last = as_int(least), as_int(most)
    if first is None or last is None or not 1 <= first <= last <= limits.PLAYERS:
        given = quote(least) if least == most else f"{quote(least)} to {quote(most)}"
        raise SetupError(f"A game takes from 1 to {limits.PLAYERS} players, not {given}.")
    return range(first, last + 1)


# Variants: lists of edits to a game's tables.

F = TypeVar("F", bound=Function)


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
        text = as_text(text, limits.VARIANT_BYTES, SetupError)
        top = top_level(text, name)
        variant = cls(top["name"].text(), game=top["game"].text(), help=top["help"].text())
        declare_edits(variant, top)
        declarations_of(variant).toml = text
        declarations_of(variant).images = ImageFolder(None)
        return variant

    def set_option(self, name: str, value: object) -> None:
        """Set an option. A later variant's setting wins, and ``options=`` wins over all."""
        self._declarations.add("set_option", name, value)

    def set_component(self, name: str, data: Any) -> None:
        """Replace a component's plain data, with a value or a function from the old to the new."""
        self._declarations.add("set_component", name, data)

    def add_to(self, name: str, data: Any) -> None:
        """Add rows to a component, given in the form of its plain data.

        A count is added to the one that is there. Any other name must be a new one.
        """
        self._declarations.add("add_to_component", name, data)

    def set_players(self, least: int, most: int | None = None) -> None:
        """Change the number of players, or the least and the most. A later variant's wins.

        Unless a number is asked for, the game is then loaded for the least.
        """
        self._declarations.add("set_players", player_range(least, least if most is None else most))

    def set_stakes(self, stakes: int | None) -> None:
        """Change the game's ``stakes``. With ``None``, seats play only to win."""
        checked = None if stakes is None else Data(stakes, "stakes").number(1, limits.NUMBER)
        self._declarations.add("set_stakes", checked)

    def set_look(
        self,
        name: str,
        *,
        like: str | None = None,
        title: str | None = None,
        colour: str | None = None,
        symbol: str | None = None,
        art: str | None = None,
        picture: str | None = None,
        text: str | None = None,
    ) -> None:
        """Change how a thing is called or drawn, as in a :class:`~boardkit.scene.Look`.

        :param like: another look to start from, which may be one that only the base game has.
        :param text: the words to print on the card of this name.
        """
        edit = LookEdit(name, like, title, colour, symbol, art, picture, text)
        self._declarations.add("set_look", edit)

    def field(
        self,
        name: str,
        default: Any,
        *,
        per_seat: bool | None = None,
        label: str = "",
        drawn: bool | None = None,
    ) -> None:
        """Keep state of its own as ``s.name``, saved, copied and undone with the rest.

        :param default: its first value, which must be immutable, or a function of the game.
        :param per_seat: it holds a tuple, in which each seat starts with ``default``. Unless this
            is false, any tuple that starts with a value for each seat is shown at the seats.
        :param label: its caption. By default, its name.
        :param drawn: whether the scene shows it. By default it does, unless this variant changes
            the scene itself.
        """
        display = FieldDisplay(label, drawn, per_seat, self.name)
        self._declarations.add("add_field", name, default, display)

    def remove(self, *names: str) -> None:
        """Remove rules by name."""
        for name in names:
            self._declarations.add("remove", name)

    def replace(self, name: str) -> Callable[[F], F]:
        """Put this function in place of the named rule's. It takes the same arguments."""
        return self._editing("replace", name)

    def wrap(self, name: str) -> Callable[[F], F]:
        """Run this function around the named rule's, which it gets as an extra first argument.

        A later wrap goes outermost. Its docstring, if it has one, becomes the rule's help.
        ``setup`` and ``winners`` can be wrapped even if the game doesn't declare them.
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
