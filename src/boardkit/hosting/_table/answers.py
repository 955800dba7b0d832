"""Reading a table's request, carrying it out, and answering it."""

from __future__ import annotations

import json
from collections.abc import Sequence

import attrs

from boardkit import IllegalMove, SetupError
from boardkit._match.language import Translator
from boardkit._support import limits
from boardkit._support.arguments import checked_int
from boardkit._support.message import Message, with_names
from boardkit._support.text import listing, printable, quote
from boardkit.hosting._host import Host, state_of
from boardkit.hosting._table import updates
from boardkit.hosting._table.about import introduction
from boardkit.hosting._table.display import Json, sheet
from boardkit.hosting._table.log import earlier_log
from boardkit.hosting._table.wording import seat_names, translator_for

# Each type of request, with the keys that it needs.
_NEEDS = {
    "update": (),
    "move": ("move", "at"),
    "why-not": ("move",),
    "undo": ("at",),
    "resign": (),
    "hand-over": (),
    "reclaim": (),
    "rules": (),
    "log": ("before",),
    "step": ("step",),
}
_TEXTS = ("type", "lang", "move")  # the other keys hold whole numbers


@attrs.frozen
class _Request:
    type: str
    seat: int | None = None
    lang: str = ""
    since: int = 0
    move: str = ""
    at: int = 0
    before: int = 0
    step: int = 0


def _bad(problem: str) -> IllegalMove:
    return IllegalMove("bad-request", problem)


def _read(given: object) -> _Request:
    data = _parsed(given) if isinstance(given, str | bytes) else given
    if not isinstance(data, dict):
        raise _bad('A request is a JSON object, such as {"type": "update"}.')
    kind, keys = data.get("type"), attrs.fields_dict(_Request)
    if not isinstance(kind, str) or kind not in _NEEDS:
        raise _bad(f"A request's type must be {listing(_NEEDS)}, not {quote(kind)}.")
    values = {key: value for key, value in data.items() if value is not None}
    for key, value in values.items():
        if key not in keys:
            raise _bad(f"A request has no key {quote(key)}. Its keys are {listing(keys, 'and')}.")
        if key in _TEXTS and not isinstance(value, str):
            raise _bad(f"A request's {key} must be text.")
        if key not in _TEXTS and not (type(value) is int and 0 <= value <= limits.NUMBER):
            raise _bad(f"A request's {key} must be a whole number from 0 to {limits.NUMBER:,}.")
    if missing := [key for key in _NEEDS[kind] if key not in values]:
        raise _bad(f"A request of the type {kind} needs {listing(missing, 'and')}.")
    return _Request(**values)


def _parsed(text: str | bytes) -> object:
    if len(text) > limits.REQUEST_BYTES:
        raise _bad(f"A request may have at most {limits.REQUEST_BYTES:,} bytes.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise _bad('That is not JSON. Send a request such as {"type": "update"}.') from None


def _held(host: Host, given: object) -> list[int]:
    """The seats that a screen plays."""
    seats = given if isinstance(given, list | tuple | range) else [] if given is None else [given]
    return sorted({checked_int("seat", seat, 0, len(host.seats) - 1) for seat in seats})


def update_for(
    host: Host, seat: int | Sequence[int] | None, now: float, lang: str | None, since: int
) -> Json:
    if not isinstance(lang, str | None):
        raise SetupError(f'lang must be a code, such as "cs", not {quote(lang)}.')
    tr = translator_for(host.match.game, lang)
    return _plain(_update(host, _held(host, seat), now, tr, since))


def _update(host: Host, held: list[int], now: float, tr: Translator, since: int) -> Json:
    if since > host.match.revision:  # the table has been showing another match
        since = 0
    clock = host.clock and updates.clock_as_json(
        host.clock.seconds, updates.running_deadlines(host), now
    )
    timing = {"wait": host.pace_left(now), "clock": clock}

    def of(seat: int | None) -> Json:
        parts = updates.SeatUpdate(host, seat, tr, host.seats)
        refusal = _spectator() if seat is None else host.why_not_undo(seat)
        return parts.position(refusal) | {"display": parts.display(since)} | timing

    # Several seats' updates go inside a spectator's, which all who share the screen may see.
    update = of(held[0] if len(held) == 1 else None)
    if len(held) > 1:
        update["shared"] = [of(each) for each in held]
    if not since:
        update["display"] |= introduction(host.match.game, tr)
    return update | {
        "match": f"{host.match.game.name} {state_of(host).started_at}",
        "ask_in": updates.seconds_until_news(host, now),
    }


def answer(host: Host, seat: int | Sequence[int] | None, given: object, now: float) -> Json:
    held = _held(host, seat)
    try:
        request = _read(given)
    except IllegalMove as error:
        return {"refusal": refusal_as_json(error, (), translator_for(None, None))}
    tr = translator_for(host.match.game, request.lang)
    names = seat_names(host.seats, tr)
    try:
        asker = _asker(request, held)
        found = {"refusal": None} | _look_up(host, asker, request, names, tr)
        if request.type in ("why-not", "rules", "log", "step"):
            return _plain(found)
        _change(host, asker, request, now)
    except IllegalMove as error:
        found = {"refusal": refusal_as_json(error, names, tr)}
    return _plain(found | {"update": _update(host, held, now, tr, request.since)})


def _asker(request: _Request, held: list[int]) -> int | None:
    if request.seat is None:
        return held[0] if len(held) == 1 else None
    if request.seat not in held:
        raise IllegalMove("not-your-seat", Message("That seat is not yours."))
    return request.seat


def _look_up(
    host: Host, seat: int | None, request: _Request, names: tuple[str, ...], tr: Translator
) -> Json:
    match request.type:
        case "rules":
            return {"rules": sheet(host.match.game, tr, names)}
        case "log":
            return {"log": earlier_log(host, seat, request.before, names, tr)}
        case "step" if not host.match.is_over:
            raise IllegalMove("not-over", updates.not_over())
        case "step":
            return {"step": updates.step(host, request.step, seat, names, tr)}
        case "why-not":
            refusal = host.match.why_not(_player(seat), request.move)
            return {"refusal": refusal and refusal_as_json(refusal, names, tr)}
    return {}


def _change(host: Host, seat: int | None, request: _Request, now: float) -> None:
    match request.type:
        case "move":
            host.play(_player(seat), request.move, now=now, at=request.at)
        case "undo":
            host.undo(_player(seat), now=now, at=request.at)
        case "resign":
            host.resign(_player(seat), now=now)
        case "hand-over":
            host.hand_to_bot(_player(seat), now=now)
        case "reclaim":
            host.hand_back(_player(seat), now=now)


def _player(seat: int | None) -> int:
    """A host takes the seat ``None`` for chance, which no spectator may play."""
    if seat is None:
        raise IllegalMove("not-your-seat", _spectator())
    return seat


def _spectator() -> Message:
    return Message("A spectator can't move.")


def refusal_as_json(error: IllegalMove, names: Sequence[str], tr: Translator) -> dict[str, str]:
    return {"rule": error.rule, "message": printable(tr(with_names(error.message, names)))}


def _plain(data: Json) -> Json:
    """A copy in JSON's own types, since the parts are cached and shared."""
    copy: Json = json.loads(json.dumps(data))
    return copy
