"""The API's bodies. Requests are checked against these, and the OpenAPI description lists all."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from boardkit._support import limits
from boardkit.web._refusal import Refusal

Revision = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Value = bool | int | float | str
Drawn = Annotated[
    dict[str, Any],
    Field(description="For our own pages and `<boardkit-table>`. What is inside may change."),
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class NewSeat(Body):
    name: str = ""
    """Plain text. By default, "Player 1" and so on in each reader's language, or the bot's name."""
    bot: str | None = None
    """One of the catalogue's bots, or null for a person."""
    invite: bool = False
    """Whether this person gets an invitation instead of a token, so that only they hold one."""


class NewTable(Body):
    game: str
    """A registered game's name."""
    seats: list[NewSeat] = Field(min_length=1, max_length=limits.PLAYERS)
    """One for each player."""
    variants: list[str] = Field(default=[], max_length=limits.VARIANTS)
    """Registered variants' names, applied in order."""
    options: dict[str, Value | list[Value]] = {}
    """Values by name. They win over the variants'."""
    pace: float = Field(default=1.5, ge=0, le=10)
    """In a race, the seconds for which everyone sees the table before the turn may go on."""
    clock: float | None = Field(default=None, ge=1, le=7 * 86_400)
    """The seconds for each turn, after which a default move is played. Null for no clock."""
    open_record: bool | None = None
    """Whether the record, which shows every hidden thing, can be fetched after the game.

    By default it can, unless a seat may know what a spectator doesn't, such as its own hand.
    If that comes about only in play, the table's `open_record` turns false when the game ends.
    """


_OPTIONS = TypeAdapter(dict[str, Value | list[Value]])


def options_in(query: str) -> dict[str, Value | list[Value]]:
    try:
        return _OPTIONS.validate_json(query, strict=True)
    except ValidationError:
        advice = 'Give a JSON object, such as {"teams": true}.'
        raise Refusal("bad-request", f"In query.options: {advice}") from None


class Acceptance(Body):
    key: str = Field(min_length=22, max_length=200)
    """Random, and known only to the visitor. The same key always gets the same token."""
    name: str = ""
    """What to call the seat from now on. By default it keeps its name."""


class ProposedMove(Body):
    move: str
    """A move in the game's notation."""


class Play(ProposedMove):
    at: Revision
    """The revision of the view in which the move was chosen."""


class Undo(Body):
    at: Revision
    """The current revision."""


class HandOver(Body):
    seat: int | None = Field(default=None, ge=0, le=limits.PLAYERS)
    """By default, the token's own. Another must be in the update's `away`."""
    bot: str | None = None
    """One of the catalogue's bots. By default, the server chooses."""


class Wanted(Body):
    tables: list[str] = Field(max_length=200)
    """Tables' ids."""


class Hello(Body):
    token: str | None = None
    since: Revision = 0
    display: bool = False
    lang: str | None = None


class Error(Answer):
    rule: str
    """The name of the game's or the server's rule that refused."""
    message: str
    """Why, for a player."""


class Named(Answer):
    name: str
    help: str


class Titled(Named):
    title: str
    """What to call it, in the language asked for."""


class OfferedBot(Titled):
    only_for: str | None = None
    """The one game that it plays. A bot that plays any game has no such key."""


class Variant(Titled):
    players: list[int]
    """The numbers of players that the game takes with this variant alone."""


class Look(Answer):
    name: str
    colour: str
    symbol: str
    art: str
    """SVG path data in a 24 by 24 box, or empty."""
    title: str
    """What to call it, in the language asked for."""
    picture: str
    """The name of the designer's picture file, or empty."""
    image: str
    """That picture, as a `data:` URL. It is empty if `image_of` is given."""
    image_of: str
    """Another look that has the same picture, or empty."""


class Preview(Answer):
    scene: list[dict[str, Any]]
    looks: list[Look]
    display: Drawn


class Listing(Titled):
    players: list[int]
    """The numbers of players that it takes."""
    variants: list[Variant]
    preview: Preview | None
    """A position from a made-up game, to draw."""


class Catalogue(Answer):
    games: list[Listing]
    bots: list[OfferedBot]
    name_length: int
    """The most characters in a player's name."""
    problem: str
    """Where files are reloaded: what is wrong with them now, if anything."""


class Option(Titled):
    value: Value | list[Value]
    """Its value, after the variants."""
    default: Value | list[int]
    """Its value without them, which also fixes its type."""
    choices: list[str]
    minimum: int | float
    maximum: int | float
    fractional: bool
    """Whether it may be any number, and not only a whole one."""
    per_seat: bool
    """Whether it may be a list with a value for each seat."""


class Rule(Named):
    kind: str
    raced: bool
    """Whether it is a move that any seat may play, whoever has the turn."""
    unordered: bool
    """Whether it is a move whose two picks may come in either order."""


class Game(Titled):
    players: int
    player_counts: list[int]
    """The numbers of players that it takes with these variants and options."""
    variants: list[str]
    variant_titles: list[str]
    is_race: bool
    options: list[Option]
    rules: list[Rule]
    looks: list[Look]
    discs: Drawn
    display: Drawn


class Seat(Answer):
    name: str
    bot: str | None


class Table(Answer):
    id: str
    """Unguessable. Whoever has it can watch."""
    game: Game
    seats: list[Seat]
    pace: float
    clock: float | None
    open_record: bool
    created: float
    """In Unix seconds."""


class Summary(Answer):
    id: str
    game: str
    title: str
    variants: list[str]
    seats: list[Seat]
    created: float
    played: float
    """The time of the last change, in Unix seconds."""
    waiting: list[int]
    """Whose turn it is."""
    is_over: bool
    """Whether it has ended or was cut off."""
    winners: list[int] | None
    failed: bool
    rematch: str | None


class Summaries(Answer):
    tables: list[Summary]
    """In the order asked, without those that are not on this server."""


class Health(Answer):
    status: Literal["ok"]


class Created(Table):
    tokens: list[str | None]
    """Each seat's token, or null for a bot's or an invited one. They are given only this once."""
    invitations: list[str | None]
    """Each invited seat's invitation, or else null. They too are given only this once."""


class Invitation(Answer):
    seat: int
    taken: bool
    """Whether someone has accepted it."""
    name: str
    """The name that the table's maker typed for it, or else empty."""


class Visitor(Answer):
    name: str | None
    """Null unless the app has logins of its own, and the client has signed in."""


class Tokens(Answer):
    tokens: list[str]
    """Those of the seats that the signed-in visitor holds."""


class Accepted(Answer):
    seat: int
    token: str


class Pick(Answer):
    part: str | None
    """The id of a part of the scene, or null if the scene doesn't show it."""
    item: str | None
    """The id of an item or piece in that part."""
    squares: list[str]
    """A square, a column's squares, or those that a tile would cover."""


class Choice(Answer):
    move: str
    picks: list[Pick]
    """What a player points at, in order. None for a move that is only a verb."""


class Placement(Answer):
    verb: str
    part: str | None
    """The id of the board."""
    tile: dict[str, Any]
    """The tile, as an item of a scene."""
    flip: bool
    """Whether it may be turned over."""
    moves: list[str]
    """Everywhere that it fits. Each is the verb and the squares."""


class Clock(Answer):
    seconds: float
    """The time for each turn."""
    seats: list[int]
    """Whose clocks are running."""
    left: float | None
    """The seconds until the first of those runs out."""


class Update(Answer):
    type: Literal["update"]
    view: dict[str, Any]
    """View.to_dict(), with the revision, the legal moves, the scene and at last `ended_by`."""
    choices: list[Choice]
    """Those of the view's `legal_moves` that lay no tile, or that name the one they lay."""
    placements: list[Placement]
    """The others, by tile."""
    events: list[dict[str, Any]]
    """Event.to_dict() for each revision after `since`, but at most the last 200."""
    story: list[str]
    """Those events in words: a line for each move, with the chance that followed it."""
    lang: str
    """The language of its texts."""
    can_undo: bool
    undo_refusal: str | None
    """Why not, for a player."""
    can_resign: bool
    resigned: list[int]
    stand_ins: list[str | None]
    """For each seat, the bot that is playing for its person."""
    failed: str | None
    """What to tell the players, if the game's own code has failed and the table is stopped."""
    cut_off: bool
    """Whether the game was stopped at the server's limit of moves."""
    wait: float
    """The seconds until a move that is not raced will be accepted."""
    present: list[int]
    """The seats that have a socket open."""
    away: list[int]
    """The seats that others may give to a bot."""
    clock: Clock | None
    expected: list[int]
    """The seats whose people have yet to come before the clock starts."""
    rematch: str | None
    """The id of the table that follows this one."""


class Acknowledged(Answer):
    revision: int
    """The table's revision now."""
    repeated: bool
    """Whether it had been played already, so that this request changed nothing."""


class Verdict(Answer):
    refusal: Error | None
    """Null if the move is legal."""


class Replayed(Answer):
    step: int
    steps: int
    """The number of the last step."""
    view: dict[str, Any]
    events: list[dict[str, Any]]
    """The step's move, and the chance after it."""
    story: list[str]
    """Those events in words."""
