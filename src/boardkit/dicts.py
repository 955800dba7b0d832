"""The types of what ``to_dict`` gives, for type checkers and for schemas of your own API.

Later releases only add keys. The classes that they stand for say what each key means.
"""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict  # before Python 3.12, pydantic can't read typing's own

__all__ = [
    "ArtDict",
    "BoardDict",
    "BundleWordDict",
    "CardFaceDict",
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
    "TokensDict",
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
    points: int | float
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
    seat: NotRequired[int]
    count: NotRequired[int]
    label: NotRequired[str]


class CardFaceDict(TypedDict):
    """A :class:`~boardkit.scene.CardFace`."""

    title: str
    text: str
    kind: str
    cost: int | float | str | dict[str, int] | None
    points: int | float | str | None


class ItemDict(_Printed):
    """An :class:`~boardkit.scene.Item`."""

    id: str
    looks: list[str]
    shape: list[str] | None
    icon: str
    token: bool
    corner: NotRequired[str]
    is_die: NotRequired[bool]
    face: NotRequired[CardFaceDict]
    marks: NotRequired[list[str]]
    count: NotRequired[int]


class ArtDict(TypedDict):
    """An :class:`~boardkit.scene.Art`."""

    path: str
    fill: str
    stroke: str
    width: float


class _Part(TypedDict):
    id: str
    label: str
    seat: int | None
    drawn: NotRequired[bool]
    group: NotRequired[str]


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
    areas: NotRequired[list[str]]
    edges: NotRequired[list[str]]
    corners: NotRequired[list[str]]
    ground: NotRequired[Literal["chequered", "lines", "none"]]
    art: NotRequired[list[ArtDict]]
    rotation: NotRequired[int]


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


class TokensDict(_Part):
    """A :class:`~boardkit.scene.Tokens`."""

    type: Literal["tokens"]
    counts: dict[str, int]
    hidden: int


class NoteDict(_Part):
    """A :class:`~boardkit.scene.Note`."""

    type: Literal["note"]
    text: str


PartDict: TypeAlias = BoardDict | RowDict | StackDict | CounterDict | TokensDict | NoteDict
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


class BundleWordDict(TypedDict):
    """A word for some resources. ``of`` limits each kind, and the bounds limit the total."""

    what: str
    kind: Literal["bundle"]
    of: dict[str, int]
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
    words: list[NumberWordDict | SeveralWordDict | BundleWordDict | OneWordDict]
    checked: bool


class MoveRangesDict(TypedDict):
    """The moves that hold a ``Number``, a ``Several`` or a ``Bundle``."""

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
    scores: list[int | float]
    winners: list[int]
    score_sheet: list[ScoreLineDict]
    legal_moves: list[str]
    scene: list[PartDict]
    teams: NotRequired[list[list[int]]]
    is_tie: NotRequired[bool]
    tie_break: NotRequired[str | None]
    ended_by: NotRequired[str]
    waiting: NotRequired[list[int]]
    question: NotRequired[QuestionDict | None]
    move_ranges: NotRequired[MoveRangesDict]
    resigned: NotRequired[list[int]]
