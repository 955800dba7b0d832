"""The types of what ``to_dict`` gives, for type checkers and for schemas of your own API.

Later releases only add keys. The classes that they stand for say what each key means.
"""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict  # before Python 3.12, pydantic can't read typing's own

__all__ = [
    "BoardDict",
    "CounterDict",
    "EventDict",
    "FaceDict",
    "FormDict",
    "ItemDict",
    "LookDict",
    "MoveRangesDict",
    "NoteDict",
    "NumberWordDict",
    "OneWordDict",
    "PartDict",
    "PieceDict",
    "QuestionDict",
    "RowDict",
    "ScoreLineDict",
    "SeveralWordDict",
    "StackDict",
    "ViewDict",
]


class EventDict(TypedDict):
    """An :class:`~boardkit.Event`."""

    revision: int
    kind: Literal["move", "chance", "undo", "resign"]
    seat: int | None
    move: str
    text: str
    out: list[int]
    is_over: bool


class ScoreLineDict(TypedDict):
    """A :class:`~boardkit.ScoreLine`."""

    seat: int
    rule: str
    points: int
    reason: str
    squares: list[str]


class LookDict(TypedDict):
    """A :class:`~boardkit.scene.Look`."""

    name: str
    colour: str
    symbol: str
    art: str
    title: NotRequired[str]


class FaceDict(TypedDict):
    """A :class:`~boardkit.Face`: what is printed on one square or edge of a tile."""

    name: str
    icons: list[str]
    line: bool


class _Printed(TypedDict):
    faces: NotRequired[list[FaceDict]]
    edges: NotRequired[list[FaceDict]]
    joins: NotRequired[list[list[int]]]


class PieceDict(_Printed):
    """A :class:`~boardkit.scene.Piece`."""

    squares: list[str]
    look: str
    id: str
    icon: str
    token: bool


class ItemDict(_Printed):
    """An :class:`~boardkit.scene.Item`."""

    id: str
    looks: list[str]
    shape: list[str] | None
    icon: str
    token: bool
    corner: NotRequired[str]
    is_die: NotRequired[bool]


class _Part(TypedDict):
    id: str
    label: str
    seat: int | None
    drawn: NotRequired[bool]


class BoardDict(_Part):
    """A :class:`~boardkit.scene.Board`."""

    type: Literal["board"]
    width: int
    height: int
    blocked: list[str]
    pieces: list[PieceDict]
    kind: NotRequired[Literal["squares", "hexagons", "graph"]]
    places: NotRequired[dict[str, list[float]]]
    links: NotRequired[list[list[str]]]


class RowDict(_Part):
    """A :class:`~boardkit.scene.Row`."""

    type: Literal["row"]
    items: list[ItemDict]
    fan: NotRequired[bool]


class StackDict(_Part):
    """A :class:`~boardkit.scene.Stack`."""

    type: Literal["stack"]
    count: int
    top: ItemDict | None


class CounterDict(_Part):
    """A :class:`~boardkit.scene.Counter`."""

    type: Literal["counter"]
    value: int
    look: str


class NoteDict(_Part):
    """A :class:`~boardkit.scene.Note`."""

    type: Literal["note"]
    text: str


PartDict: TypeAlias = BoardDict | RowDict | StackDict | CounterDict | NoteDict
"""Any part of a scene. A test of its ``type`` narrows it to one of them."""


class NumberWordDict(TypedDict):
    """A word that is a number in a range."""

    what: str
    kind: Literal["number"]
    least: int
    most: int
    step: int


class SeveralWordDict(TypedDict):
    """A word that names several of some things."""

    what: str
    kind: Literal["several"]
    of: list[str]
    least: int
    most: int


class OneWordDict(TypedDict):
    """A word that names one of some things."""

    what: str
    kind: Literal["one"]
    of: list[str]


class FormDict(TypedDict):
    """Some moves of one verb, described by what each word can be."""

    verb: str
    words: list[NumberWordDict | SeveralWordDict | OneWordDict]
    checked: bool


class MoveRangesDict(TypedDict):
    """The moves that hold a :class:`~boardkit.Number` or a :class:`~boardkit.Several`."""

    complete: bool
    forms: list[FormDict]


class QuestionDict(TypedDict):
    """A :class:`~boardkit.Question`, and the seat whose turn it is meanwhile."""

    name: str
    seats: list[int]
    prompt: str
    arguments: dict[str, int | str]
    turn: int


class ViewDict(TypedDict):
    """A :class:`~boardkit.View`. A key that is not required is there only where it applies."""

    game: str
    players: int
    seat: int | None
    revision: int
    turn: int | None
    phase: str
    out: list[int]
    is_over: bool
    scores: list[int]
    winners: list[int]
    score_sheet: list[ScoreLineDict]
    legal_moves: list[str]
    scene: list[PartDict]
    teams: NotRequired[list[list[int]]]
    is_tie: NotRequired[bool]
    tie_break: NotRequired[str | None]
    waiting: NotRequired[list[int]]
    question: NotRequired[QuestionDict | None]
    move_ranges: NotRequired[MoveRangesDict]
    resigned: NotRequired[list[int]]
