"""Reading and writing one seat's moves."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from boardkit import _limits
from boardkit._components.grid import Grid, column_name, coordinates
from boardkit._engine.verbs import Placement, Verb
from boardkit._errors import IllegalMove, RuleError, SetupError
from boardkit._rules.rule import Word
from boardkit._rules.words import Move, OneOf, Square
from boardkit._text import fold, quote, unknown

if TYPE_CHECKING:
    from boardkit._match.game import Game

_REMEMBERED = 50_000


class OffBoard(NamedTuple):
    """Stands for squares that are well written but not on the grid: a rule's matter, not a typo."""

    message: str


def _key(text: str) -> str:
    return "+".join(sorted("".join(fold(text).split()).split("+")))


def usage(verb: Verb) -> str:
    """How a verb's moves are written, such as ``put COLOUR SQUARE``."""
    if isinstance(verb, Placement):
        return f"{verb.name} SQUARE SQUARE ..."
    return " ".join([verb.name, *(word.what.upper() for word in verb.rule.words)])


class _Words:
    """One word's values and their spellings."""

    def __init__(self, game: Game, seat: int | None, word: Word) -> None:
        self.word = word
        self.grid = None if isinstance(word, OneOf) else word._grid(game, seat)
        self.texts = word._words(game, seat)
        self.values = {_key(text): value for value, text in self.texts.items()}
        if len(self.values) != len(self.texts):
            raise SetupError(f"Two of the {word.what} names read the same. Rename one.")

    def read(self, text: str) -> Any:
        key = _key(text)
        if key in self.values:
            return self.values[key]
        if self.grid and isinstance(self.word, Square):
            return _read_square(self.grid, text)
        raise IllegalMove("notation", unknown(self.word.what, text, self.texts.values()))


def _read_square(grid: Grid, text: str) -> int | OffBoard:
    place = coordinates(fold(text))
    if place is None:
        raise IllegalMove(
            "notation", f"{quote(text)} is not a square. Write its column and row, as in b2."
        )
    last = f"{column_name(grid.width - 1)}{grid.height}"
    return grid.at(*place) or OffBoard(f"{fold(text)} is off the board, which is a1 to {last}.")


class _Moves(dict[Any, Move]):
    """One verb's moves by their values, each written when first needed."""

    def __init__(self, notation: Notation, verb: Verb) -> None:
        self._notation = notation
        self._verb = verb

    def __missing__(self, value: Any) -> Move:
        verb, known = self._verb, self._notation.known
        if len(self) > _REMEMBERED:
            self.clear()
            known.clear()
        move = self[value] = Move(" ".join([verb.name, *self._notation.write(verb, value)]))
        known[move] = verb, value, move
        return move


class Notation:
    """Seats may have different boards, so each has its own. Chance's seat is ``None``."""

    def __init__(self, game: Game, verbs: Mapping[str, Verb], seat: int | None) -> None:
        self._game = game
        self._verbs = verbs
        self._seat = seat
        self._words: dict[int, _Words] = {}
        self.moves = {verb: _Moves(self, verb) for verb in verbs.values()}
        self.known: dict[str, tuple[Verb, Any, Move]] = {}

    def words(self, word: Word) -> _Words:
        if id(word) not in self._words:
            self._words[id(word)] = _Words(self._game, self._seat, word)
        return self._words[id(word)]

    def write(self, verb: Verb, value: Any) -> list[str]:
        if isinstance(verb, Placement):
            return list(self._game._layout_grid(self._seat).squares(value))
        try:
            pairs = zip(verb.rule.words, verb.spread(None, None, value), strict=True)
            texts = [self.words(word).texts[each] for word, each in pairs]
        except (KeyError, TypeError, ValueError):
            raise RuleError(
                f"The choices of {verb.name} hold {quote(value)}, which is not a `{usage(verb)}`."
            ) from None
        return sorted(texts, key=fold) if verb.rule.unordered else texts

    def read(self, text: object) -> tuple[Verb, Any, Move]:
        """A move's verb and value, and its proper spelling."""
        if not isinstance(text, str) or len(text) > _limits.MOVE_LENGTH:
            raise IllegalMove("notation", f"{quote(text)} is no move. Use one of the legal moves.")
        if text in self.known:
            return self.known[text]
        name, *words = text.replace(",", " ").split() or [""]
        verb = self._verbs.get(fold(name))
        if verb is None:
            seated = self._seat is not None
            names = [v.name for v in self._verbs.values() if (v.rule.kind != "chance") == seated]
            raise IllegalMove("notation", unknown("move", name, names))
        values = self._read_words(verb, words)
        for value in values:
            if isinstance(value, OffBoard):
                return verb, value, Move(verb.name)
        if isinstance(verb, Placement):
            if len(set(values)) < len(values):
                raise IllegalMove("notation", "A square is named twice. Name each one once.")
            value = sum(values)
        else:
            value = values[0] if verb.arity == 1 else tuple(values)
        return verb, value, self.moves[verb][value]

    def _read_words(self, verb: Verb, words: list[str]) -> list[Any]:
        if isinstance(verb, Placement) and words:
            grid = self._game._layout_grid(self._seat)
            return [_read_square(grid, word) for word in words]
        if verb.arity == 1 and words and isinstance(verb.rule.words[0], OneOf):
            words = [" ".join(words)]  # a lone name may hold spaces
        if isinstance(verb, Placement) or len(words) != verb.arity:
            raise IllegalMove("notation", f"Write that move as `{usage(verb)}`.")
        return [self.words(kind).read(w) for kind, w in zip(verb.rule.words, words, strict=True)]
