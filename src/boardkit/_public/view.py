"""What one seat may know of a position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, cast

from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import LazyMoves, written_out
from boardkit._engine.scorer import tidy
from boardkit._engine.states import as_played, resigned_seats, was_conceded
from boardkit._match.language import ENGLISH, Translator, translator
from boardkit._match.picks import Picks
from boardkit._match.question import Question, prompt_of, question_as_dict
from boardkit._match.scenes import scene_of, translated_scene
from boardkit._rules.scoring import ScoreLine
from boardkit._rules.state import S
from boardkit._rules.words import Move
from boardkit._support.errors import SetupError
from boardkit.scene import Part, Pick

if TYPE_CHECKING:
    from boardkit._public.game import Game
    from boardkit.dicts import ViewDict


class View(Generic[S]):
    """A position as one seat knows it. It keeps nothing secret, so a bot or client may have it."""

    game: Game[S]
    """The game."""
    seat: int | None
    """Whose view it is, or ``None`` for a spectator."""
    revision: int
    """The match's revision when the view was taken."""
    state: S
    """The game's state, with each secret field holding only what the seat knows of it."""
    turn: int | None
    """The seat that play waits for, or ``None`` when over or when chance is due.

    While a question is open it is the seat that must answer, and ``state.turn`` has the turn.
    While a sealed move is due, it is this seat if it has yet to choose, or else another that has.
    """
    waiting: tuple[int, ...]
    """The seats that have yet to choose, while a sealed move is due."""
    legal_moves: Sequence[Move]
    """What this seat may play."""
    is_over: bool
    """Whether the game has ended."""
    winners: tuple[int, ...]
    """The winning seats, once it has."""
    is_tie: bool = False
    """Whether rivals share the win. Partners who win together are no tie."""
    tie_break: str | None = None
    """The name of the tie-break that settled who won, if one was needed."""
    ended_by: str | None = None
    """Why the game ended, as :attr:`Match.ended_by` gives it."""
    last_move: tuple[tuple[str | None, int, int], ...] = ()
    """The squares of the latest move that the seat saw, for front ends to mark: for each word,
    the id of its board if it names one, the seat that moved, and a mask. A match's view has it."""
    lang: str = ENGLISH
    """The language of its scene, its score sheet and its picture."""

    def __init__(
        self, game: Game[S], state: S, seat: int | None, revision: int, lang: str | None = None
    ) -> None:
        engine = engine_of(game)
        if lang is not None:
            self.lang = translator(game, lang).lang
        self.game = game
        self.seat = seat
        self.revision = revision
        self.state = engine.visibility.known(state, seat)
        asked = engine.stepper.question(state)
        self._asked = asked and asked._replace(answers=())  # which are secret
        self.waiting = engine.stepper.waiting(state) if asked else ()
        self.turn = seat if seat in self.waiting else engine.stepper.turn(state)
        moves = engine.stepper.legal_moves(state, seat)
        self.legal_moves = moves.checked_in(self.state) if type(moves) is LazyMoves else moves
        self.is_over = state.is_over
        self.winners = ()
        self._final_sheet: tuple[ScoreLine, ...] | None = None
        if state.is_over:  # the result may depend on secrets, so it comes from the true state
            decision = engine.results.decide(state)
            self.winners, self.tie_break = decision.winners, decision.tie_break
            self.ended_by = engine.endings.ended_by(state)
            self.is_tie = len(decision.winning_teams) > 1
            if not was_conceded(state):  # a resignation reveals nothing
                self._final_sheet, self._final_teams = game.score_sheet(state), game.teams(state)

    def __repr__(self) -> str:
        return f"<View of {self.game.name} for seat {self.seat} at revision {self.revision}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.seat, self.revision))

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, ascending."""
        return resigned_seats(self.state)

    @cached_property
    def question(self) -> Question | None:
        """The question that is open, or the sealed move that is due."""
        if self.turn is None or not (asked := self._asked):
            return None
        prompt = translator(self.game, self.lang)(prompt_of(self.game, asked))
        return Question(asked.rule, self.waiting or (self.turn,), prompt, dict(asked.arguments))

    def score_sheet(self) -> tuple[ScoreLine, ...]:
        """Every point that the seat may know of. Secret scoring waits for the game's own end."""
        return translated_sheet(self._sheet, translator(self.game, self.lang))

    @cached_property
    def _sheet(self) -> tuple[ScoreLine, ...]:
        if self._final_sheet is not None:
            return self._final_sheet
        return engine_of(self.game).scorer.sheet(as_played(self.state), secrets=False)

    @cached_property
    def scores(self) -> tuple[float, ...]:
        """Each seat's total on :meth:`score_sheet`."""
        totals: list[float] = [0] * self.game.players
        for line in self._sheet:
            totals[line.seat] += line.points
        return tuple(map(tidy, totals))

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, as :meth:`Game.teams` gives them. Empty while they are secret."""
        if self._final_sheet is not None:
            return self._final_teams
        results = engine_of(self.game).results
        return () if results.has_secret_teams else results.teams(self.state)

    @cached_property
    def scene(self) -> tuple[Part, ...]:
        """The table as generic parts. A game that declares no scene shows its fields as notes."""
        parts = scene_of(engine_of(self.game), as_played(self.state), self.seat)
        return translated_scene(parts, translator(self.game, self.lang))

    def picks(self, move: str) -> tuple[Pick, ...]:
        """What a player points at in the scene to make one of the legal moves, in order."""
        return self._picks.of(move)

    @cached_property
    def _picks(self) -> Picks:
        return Picks(engine_of(self.game), self.state, self.seat, self.scene, self.legal_moves)

    def to_dict(self) -> ViewDict:
        """The view, ready for JSON. Later releases only add keys."""
        return view_as_dict(self, Part.to_dict)

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The view as an SVG picture.

        Its elements say what they show, by the ids that :meth:`picks` gives: ``data-part``, and
        within a part ``data-item`` and ``data-square``. A seat's panel has ``data-seat``.

        :param names: a name for each seat.
        """
        from boardkit._display.svg import draw

        check_names(self, names)
        return draw(self, names or ())

    _repr_svg_ = to_svg


def check_names(view: View, names: Sequence[str] | None) -> None:
    if names is not None and (isinstance(names, str) or len(names) != view.game.players):
        raise SetupError(f"Give a name for each of the {view.game.players} seats.")


def view_as_dict(view: View, part_as_dict: Callable[[Part], dict[str, Any]]) -> ViewDict:
    """:param part_as_dict: a server gives one that has a cache."""
    engine, moves = engine_of(view.game), view.legal_moves
    more: dict[str, Any] = {"waiting": list(view.waiting)} if engine.has_sealed else {}
    if engine.has_questions:
        more["question"] = view.question and question_as_dict(view.question, view.state.turn)
    if engine.has_lazy:
        more["move_ranges"] = {"complete": True, "forms": []}
    if isinstance(moves, LazyMoves):
        forms = [form.to_dict() for form in moves.forms]
        more["move_ranges"] = {"complete": moves.are_few, "forms": forms}
        moves = written_out(moves)
    data = {
        "game": view.game.name,
        "players": view.game.players,
        "seat": view.seat,
        "revision": view.revision,
        "turn": view.turn,
        "phase": view.state.phase,
        "out": [s for s in range(view.game.players) if s not in view.state.order.seats],
        "is_over": view.is_over,
        "scores": list(view.scores),
        "winners": list(view.winners),
        **result_keys(view),
        "score_sheet": [line.to_dict() for line in view.score_sheet()],
        "legal_moves": [str(move) for move in moves],
        "scene": [part_as_dict(part) for part in view.scene],
        **more,
    }
    return cast("ViewDict", data)


def result_keys(view: View) -> dict[str, Any]:
    """The JSON keys that only a game with teams, tie-breaks, a resignation or an end has."""
    keys: dict[str, Any] = {}
    if view.game.objective.has_teams:
        keys |= {"teams": [list(team) for team in view.teams], "is_tie": view.is_tie}
    if engine_of(view.game).results.has_tie_breaks:
        keys["tie_break"] = view.tie_break
    if view.ended_by:
        keys["ended_by"] = view.ended_by
    if view.resigned:
        keys["resigned"] = list(view.resigned)
    return keys


def translated_sheet(lines: tuple[ScoreLine, ...], tr: Translator) -> tuple[ScoreLine, ...]:
    if tr.changes_nothing:
        return lines
    return tuple([line._replace(reason=tr(line.reason)) for line in lines])
