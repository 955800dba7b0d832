"""What clients are told. All that concerns a position comes from a view, or from events."""

from __future__ import annotations

import contextlib
from functools import lru_cache
from random import Random
from typing import Any

from pydantic_core import to_json

from boardkit import Game, Match, Move, View
from boardkit._engine.engine import engine_of
from boardkit._match.events import event
from boardkit._match.match import log_of
from boardkit._rules.rule import Action
from boardkit.scene import Item, Pick
from boardkit.web._games import Games
from boardkit.web._refusal import Refusal
from boardkit.web._table import LiveTable

Json = dict[str, Any]

EVENTS = 200
_RULES_SHOWN = ("placement", "action", "chance", "validator", "check", "end", "scoring", "winners")


def catalogue(games: Games) -> list[Json]:
    return [
        {
            "name": name,
            "help": definition.help,
            "players": list(definition.players),
            "variants": [
                {"name": variant.name, "help": variant.help}
                for variant in games.registry.variants(name).values()
            ],
            "preview": _preview(games, name),
        }
        for name, definition in games.registry.games().items()
    ]


def _preview(games: Games, name: str) -> Json | None:
    """The middle of a made-up game, for the lobby's picture."""
    with contextlib.suppress(Exception):  # one broken game must not empty the lobby
        game = games.choose(name, None, [], {})
        match, random = game.new_match(seed=1), Random(1)
        views: list[View] = []
        while len(views) < 120 and (seat := match.turn) is not None:
            views.append(match.view(0))
            if not (moves := match.legal_moves(seat)):
                break
            # Leave out raced moves, which tend to clear the table.
            calm = [m for m in moves if m.verb not in engine_of(game).raced]
            match.play(seat, random.choice(calm or moves))
        view = views[len(views) * 3 // 4] if views else match.view(0)
        return {"scene": view.to_dict()["scene"], "looks": _looks(game)}
    return None


def _looks(game: Game) -> list[Json]:
    return [look.to_dict() for look in game.looks.values()]


def about_game(game: Game) -> Json:
    options = [
        {
            "name": name,
            "help": option.help,
            "value": game.options[name],
            "default": option.default,
            "choices": option.choices,
            "minimum": option.minimum,
            "maximum": option.maximum,
            "per_seat": option.per_seat,
        }
        for name, option in engine_of(game).tables.options.items()
    ]
    rules = [
        {
            "name": rule.name,
            "kind": rule.kind,
            "help": rule.help,
            "raced": rule.name in engine_of(game).raced,
            "unordered": isinstance(rule, Action) and rule.unordered,
        }
        for rule in game.rules.values()
        if rule.kind in _RULES_SHOWN
    ]
    return {
        "name": game.name,
        "help": game.definition.help,
        "players": game.players,
        "variants": [variant.name for variant in game.variants],
        "is_race": game.is_race,
        "options": options,
        "rules": rules,
        "looks": _looks(game),
    }


def about_table(table: LiveTable) -> Json:
    return {
        "id": table.id,
        "game": about_game(table.match.game),
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in table.seats],
        "pace": table.pace,
    }


def events(match: Match, seat: int | None, since: int) -> list[Json]:
    return [each.to_dict() for each in match.events(seat, max(since, match.revision - EVENTS))]


def update(table: LiveTable, seat: int | None, since: int) -> bytes:
    """The table as a seat sees it now, in JSON. It is worked out once for all who share it."""
    match, messages = table.match, table.messages
    if (message := messages.get((seat, since))) is None:
        view = match.view(seat)
        choices, placements = ([], []) if table.closed else _ways_to_move(view)
        message = to_json(
            {
                "type": "update",
                "view": view.to_dict(),
                "choices": choices,
                "placements": placements,
                "events": events(match, seat, since),
                "can_undo": table.can_undo(seat),
                "cut_off": table.closed and not match.is_over,
            }
        )
        if len(messages) <= 2 * len(table.seats):
            messages[seat, since] = message
    present = sorted({w.seat for w in tuple(table.watchers) if w.seat is not None})
    return message[:-1] + b"," + to_json({"wait": table.wait(), "present": present})[1:]


def _ways_to_move(view: View) -> tuple[list[Json], list[Json]]:
    choices = []
    by_tile: dict[tuple[str, str | None], Json] = {}
    by_shape: dict[tuple[object, ...], Json] = {}  # finding a move's tile is slow in a large hand
    for move in view.legal_moves:
        if view.game.rules[move.verb].kind != "placement":
            picks = [
                {"part": p.part, "item": p.item, "squares": p.squares} for p in view.picks(move)
            ]
            choices.append({"move": str(move), "picks": picks})
            continue
        if (shape := _shape(move)) not in by_shape:
            (pick,) = view.picks(move)
            by_shape[shape] = by_tile.setdefault((move.verb, pick.item), _placement(move, pick))
        by_shape[shape]["moves"].append(str(move))
    return choices, list(by_tile.values())


@lru_cache(20_000)
def _shape(move: Move) -> tuple[object, ...]:
    """A placement's verb, and its squares counted from the first."""
    cells = [(ord(square[0]), int(square[1:])) for square in move.words]
    left, top = cells[0]
    return move.verb, *[(x - left, y - top) for x, y in cells]


def _placement(move: Move, pick: Pick) -> Json:
    assert pick.tile
    tile = Item.of(pick.tile).to_dict()
    return {"verb": move.verb, "part": pick.part, "tile": tile, "flip": pick.tile.flip, "moves": []}


def finished(table: LiveTable) -> Match:
    if not table.closed:
        raise Refusal("not-over", "That would give away secrets, so it waits for the game's end.")
    return table.match


def step(table: LiveTable, seat: int | None, number: int) -> Json:
    """A finished game after so many of the seats' moves, and the chance that followed."""
    match = finished(table)
    log = log_of(match)
    standing = log.standing()
    moves = (n for n, index in enumerate(standing) if log.entries[index].seat is not None)
    starts = [0, *moves, len(standing)]
    steps = len(starts) - 2
    if number > steps:
        raise Refusal("not-found", f"This game's steps are 0 to {steps}.")
    start, end = starts[number : number + 2]
    state = log.entry(standing[end - 1]).after if end else log.first
    happened = [(log.entry(standing[n]), n + 1) for n in range(max(start, end - EVENTS), end)]
    return {
        "step": number,
        "steps": steps,
        "view": View(match.game, state, seat, end).to_dict(),
        "events": [event(log.engine, *each, seat).to_dict() for each in happened],
    }
