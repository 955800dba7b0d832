"""Text for players: English that remembers how it was made, so that it can be made again in
another language."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeVar

M = TypeVar("M", bound="Message")

_new = str.__new__


class Wording(Protocol):
    """What a language supplies, to say a message."""

    def template(self, english: str) -> str: ...
    def plural_template(self, one: str, many: str, n: int) -> str: ...
    def name(self, id: str) -> str: ...
    def upper(self, letter: str) -> str: ...


class Message(str):
    """A sentence or phrase for a player, which a catalogue can translate.

    It is a ``str`` that holds the English: ``Message("turns up {card}", card=card)``. A value that
    is a message is translated with it. Any other, such as a person's name, stays as it is.

    :param template: the English, which is also its id in catalogues, with a ``{field}`` for each
        value. Write it as a literal, so that ``boardkit translate`` finds it.
    """

    _recipe: tuple[Any, ...]  # its kind, and then the arguments that say() needs

    def __new__(cls, template: str, /, **values: object) -> Message:
        if not values:
            if isinstance(template, Message):
                return template
            return _made(template, "whole", str(template))
        kept = _kept(values)
        return _made(template.format_map(kept), "template", template, kept)

    def __reduce__(self) -> tuple[Any, ...]:
        return _new, (type(self), str(self)), vars(self)

    @staticmethod
    def plural(one: str, many: str, n: int, /, **values: object) -> Message:
        """A phrase that depends on a number: ``Message.plural("{n} card", "{n} cards", 3)``.

        A catalogue gives as many forms as its language has.
        """
        kept = _kept({**values, "n": n})
        return _made((one if n == 1 else many).format_map(kept), "plural", one, many, n, kept)

    @staticmethod
    def name(id: object) -> Message:
        """What players call a thing: the ``title`` of its look, or else its id, translated."""
        text = id if isinstance(id, str) else str(id)
        return text if isinstance(text, Message) else _made(text, "name", str(text))

    @staticmethod
    def player(seat: int) -> Message:
        """A seat, as in ``seat 1``. Front ends that know its player show their name instead."""
        return _made(f"seat {seat}", "player", seat)

    @staticmethod
    def listing(parts: Iterable[object], last: Literal["and", "or"] = "and") -> Message:
        """``a, b and c``."""
        *rest, final = [_keep(part) for part in parts] or [""]
        if not rest:
            return Message.joined([final])
        others = Message.joined(rest, ", ")
        if last == "or":
            return Message("{others} or {last}", others=others, last=final)
        return Message("{others} and {last}", others=others, last=final)

    @staticmethod
    def joined(parts: Iterable[object], separator: str = " ") -> Message:
        """Sentences or items one after another. Empty ones are left out."""
        kept = tuple([text for part in parts if (text := _keep(part)) != ""])
        return _made(separator.join(map(str, kept)), "joined", kept, separator)

    @staticmethod
    def capitalized(text: str) -> Message:
        """The same text with a capital first letter, for a caption or the start of a sentence."""
        return _made(text[:1].upper() + text[1:], "capitalized", Message(text))


def _made(english: str, *recipe: object) -> Message:
    message = _new(Message, english)
    message._recipe = recipe  # noqa: SLF001 - its own class's
    return message


def _keep(value: object) -> object:
    # Anything else becomes text now, so that a message never holds on to a state or a secret.
    return value if isinstance(value, str | int) else str(value)


def _kept(values: dict[str, object]) -> dict[str, object]:
    return {field: _keep(value) for field, value in values.items()}


def say(value: Any, wording: Wording) -> Any:
    """A message's text in a language. Anything else is given back as it is."""
    if not isinstance(value, Message):
        return value
    match value._recipe:  # noqa: SLF001 - its own class's
        case "whole", english:
            return wording.template(english)
        case "template", english, values:
            return _filled(wording.template(english), values, wording)
        case "plural", one, many, n, values:
            return _filled(wording.plural_template(one, many, n), values, wording)
        case "name", id:
            return wording.name(id)
        case "player", seat:
            return say(Message("seat {seat}", seat=seat), wording)
        case "joined", parts, separator:
            return separator.join([str(say(part, wording)) for part in parts])
        case _, inner:
            text = say(inner, wording)
            return wording.upper(text[:1]) + text[1:]


def _filled(template: str, values: dict[str, object], wording: Wording) -> str:
    return template.format_map({field: say(value, wording) for field, value in values.items()})


def with_names(value: Any, names: Sequence[str]) -> Any:
    """A message with a player's name for each :meth:`Message.player`. Translate it afterwards."""
    if not isinstance(value, Message):
        return value

    def renamed(values: dict[str, object]) -> dict[str, object]:
        return {field: with_names(each, names) for field, each in values.items()}

    match value._recipe:  # noqa: SLF001 - its own class's
        case "player", seat if 0 <= seat < len(names):
            return Message.joined([names[seat]])
        case "template", english, values:
            return Message(english, **renamed(values))
        case "plural", one, many, n, values:
            return Message.plural(one, many, n, **renamed(values))
        case "joined", parts, separator:
            return Message.joined([with_names(part, names) for part in parts], separator)
        case "capitalized", inner:
            return Message.capitalized(with_names(inner, names))
    return value


def reworded(message: Message, text: str, cls: type[M]) -> M:
    """The same message, which can still be translated, as another text or another subclass."""
    twin = _new(cls, text)
    vars(twin).update(vars(message))
    return twin
