"""What one seat may know of a position."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from boardkit._engine.stepper import blame
from boardkit._engine.verbs import Placement
from boardkit._errors import IllegalMove
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import State
from boardkit._rules.words import Move, OneOf
from boardkit._text import quote
from boardkit.scene import Board, Note, Part, Pick, Row, Stack

if TYPE_CHECKING:
    from boardkit._match.game import Game


class View:
    """A position as one seat knows it. It keeps nothing secret, so a bot or client may have it."""

    game: Game
    """The game."""
    seat: int | None
    """Whose view it is, or ``None`` for a spectator."""
    revision: int
    """The match's revision when the view was taken."""
    state: Any
    """The game's state, with each secret field holding only what the seat knows of it."""
    turn: int | None
    """The seat whose turn it is, or ``None`` when over or when chance is due."""
    legal_moves: tuple[Move, ...]
    """What this seat may play."""
    is_over: bool
    """Whether the game has ended."""
    winners: tuple[int, ...]
    """The winning seats, once it has."""

    def __init__(self, game: Game, state: State, seat: int | None, revision: int) -> None:
        self.game = game
        self.seat = seat
        self.revision = revision
        self.state = game._known(state, seat)
        self.turn = game.turn(state)
        self.legal_moves = game.legal_moves(state, seat)
        self.is_over = state.is_over
        self.winners = game.winners(state)
        self._final_sheet = game.score_sheet(state) if state.is_over else None

    def __repr__(self) -> str:
        return f"<View of {self.game.name} for seat {self.seat} at revision {self.revision}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.seat, self.revision))

    def score_sheet(self) -> tuple[ScoreLine, ...]:
        """Every point that the seat may know of. Secret scoring shows only at the end."""
        if self._final_sheet is not None:
            return self._final_sheet
        return self.game._scorer.sheet(self.state, secrets=False)

    @cached_property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total on :meth:`score_sheet`."""
        totals = [0] * self.game.players
        for line in self.score_sheet():
            totals[line.seat] += line.points
        return tuple(totals)

    @cached_property
    def scene(self) -> tuple[Part, ...]:
        """The table as generic parts. A game that declares no scene shows its fields as notes."""
        draw = self.game._functions.get("scene")
        if draw is None:
            values = {name: getattr(self.state, name) for name in self.game._states.own_fields}
            return tuple(Note(name, f"{name}: {_shown(value)}") for name, value in values.items())
        try:
            return tuple(draw(self.state, self.seat))
        except Exception as error:
            raise blame(error, "drawing the scene")  # noqa: B904

    def picks(self, move: str) -> tuple[Pick, ...]:
        """What a player points at in the scene to make one of the legal moves, in order."""
        notation = self.game._referee.notation[self.seat or 0]
        verb, value, proper = notation.read(move)
        if proper not in self._legal:
            raise IllegalMove("not-now", f"{quote(move)} is not one of this view's legal moves.")
        if isinstance(verb, Placement):
            tile = verb.tile(self.state, self.seat or 0, value)
            return (Pick(self._board, tile.name, proper.words, tile),)
        picks = []
        for word, each in zip(verb.rule.words, verb.spread(None, None, value), strict=True):
            words = notation.words(word)
            if isinstance(word, OneOf):
                picks.append(Pick(self._holders.get(words.texts[each]), words.texts[each]))
            elif words.grid:
                picks.append(Pick(word.on or self._board, None, tuple(words.grid.squares(each))))
        return tuple(picks)

    @cached_property
    def _legal(self) -> frozenset[Move]:
        return frozenset(self.legal_moves)

    @cached_property
    def _nearest_first(self) -> list[Part]:
        return sorted(self.scene, key=lambda part: (part.seat != self.seat, part.seat is not None))

    @cached_property
    def _board(self) -> str | None:
        return next((part.id for part in self._nearest_first if isinstance(part, Board)), None)

    @cached_property
    def _holders(self) -> dict[str, str]:
        holders: dict[str, str] = {}
        for part in reversed(self._nearest_first):
            if isinstance(part, Board):
                holders.update((piece.id, part.id) for piece in part.pieces)
            elif isinstance(part, Row):
                holders.update((item.id, part.id) for item in part.items)
            elif isinstance(part, Stack) and part.top:
                holders[part.top.id] = part.id
        return holders

    def to_dict(self) -> dict[str, Any]:
        """The view, ready for JSON. Later releases only add keys."""
        return {
            "game": self.game.name,
            "players": self.game.players,
            "seat": self.seat,
            "revision": self.revision,
            "turn": self.turn,
            "phase": self.state.phase,
            "out": [s for s in range(self.game.players) if s not in self.state.order.seats],
            "is_over": self.is_over,
            "scores": list(self.scores),
            "winners": list(self.winners),
            "score_sheet": [line.to_dict() for line in self.score_sheet()],
            "legal_moves": [str(move) for move in self.legal_moves],
            "scene": [part.to_dict() for part in self.scene],
        }

    def to_svg(self) -> str:
        """The view as an SVG picture."""
        from boardkit._svg import draw

        return draw(self)

    _repr_svg_ = to_svg


def _shown(value: object) -> str:
    """Like repr, but the same in every process: a set's own order depends on its hashes."""
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(_shown, value)))}}}"
    if isinstance(value, tuple) and type(value).__str__ is object.__str__:
        return f"({', '.join(map(_shown, value))})"
    return str(value)
