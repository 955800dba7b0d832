"""What clients are told. All that concerns a position comes from a view, or from events."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from random import Random

from pydantic_core import to_json

from boardkit import Event, Game, Match, Move, View
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._hosting.races import own_moves
from boardkit._hosting.requests import asked_at
from boardkit._match.events import event
from boardkit._match.match import log_of
from boardkit._presentation.moves import MoveTree, TileMoves
from boardkit._presentation.story import narrate
from boardkit._rules.results import RESULT_KINDS
from boardkit._rules.rule import Action
from boardkit.scene import Item, Pick
from boardkit.web._display import Json, discs, display, result
from boardkit.web._games import Games
from boardkit.web._refusal import Refusal
from boardkit.web._table import LiveTable

EVENTS = 200
_RULES_SHOWN = ("placement", "action", "chance", "validator", "check", "end", *RESULT_KINDS)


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
            if isinstance(moves, LazyMoves):  # counting these could check a million numbers
                found = next(game.search.moves(match.state, seat, random))
                match.play(seat, game.search.notation(seat, found))
            else:  # leave out raced moves, which tend to clear the table
                match.play(seat, random.choice(own_moves(match, seat) or moves))
        view = views[len(views) * 3 // 4] if views else match.view(0)
        return {"scene": view.to_dict()["scene"], "looks": _looks(game), "display": display(view)}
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
        "discs": discs(game),
    }


def about_table(table: LiveTable) -> Json:
    return {
        "id": table.id,
        "game": about_game(table.match.game),
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in table.seats],
        "pace": table.pace,
    }


def _told(table: LiveTable, events: Sequence[Event]) -> Json:
    story = narrate(events, [seat.name for seat in table.seats], join_moves=False)
    return {"events": [each.to_dict() for each in events], "story": story}


def _display(table: LiveTable, view: View, moves: MoveTree | None = None) -> Json:
    names = [seat.name for seat in table.seats]
    return display(view, moves.root if moves else None) | {"result": result(view, names)}


def update(table: LiveTable, seat: int | None, since: int, with_display: bool) -> bytes:
    """The table as a seat sees it now, in JSON. It is worked out once for all who share it."""
    match, messages = table.match, table.messages
    if (message := messages.get((seat, since, with_display))) is None:
        view = match.view(seat)
        legal = () if table.closed else view.legal_moves
        moves = MoveTree(view, legal)
        drawn = {}
        if with_display:
            drawn["display"] = _display(table, view, moves) | {"asked_at": asked_at(match, seat)}
        message = to_json(
            {
                "type": "update",
                "view": view.to_dict(),
                "choices": _choices(view, legal, moves),
                "placements": _placements(moves),
                **drawn,
                **_told(table, match.events(seat, max(since, match.revision - EVENTS))),
                "can_undo": table.can_undo(seat),
                "cut_off": table.closed and not match.is_over,
            }
        )
        if len(messages) <= 2 * len(table.seats):
            messages[seat, since, with_display] = message
    present = sorted({w.seat for w in tuple(table.watchers) if w.seat is not None})
    return message[:-1] + b"," + to_json({"wait": table.wait(), "present": present})[1:]


def _choices(view: View, legal: Sequence[Move], tree: MoveTree) -> list[Json]:
    """Each move of the view's JSON that is not among the placements."""
    choices = [_choice(*each) for each in tree.picks.items()]
    if isinstance(legal, LazyMoves) and legal.are_few:
        lazy = {form.verb.name for form in legal.forms}
        choices += [_choice(move, view.picks(move)) for move in legal.of_verbs(lazy.__contains__)]
    return choices


def _placements(tree: MoveTree) -> list[Json]:
    """Clients read these as a verb and squares, so a move that names its tile is a choice."""
    return [_placement(each) for each in tree.placements if each.moves[0] not in tree.picks]


def _choice(move: Move, picks: Iterable[Pick]) -> Json:
    listed = [{"part": pick.part, "item": pick.item, "squares": pick.squares} for pick in picks]
    return {"move": str(move), "picks": listed}


def _placement(placements: TileMoves) -> Json:
    verb, part, tile, moves = placements
    item, listed = Item.of(tile).to_dict(), list(map(str, moves))
    return {"verb": verb, "part": part, "tile": item, "flip": tile.flip, "moves": listed}


def finished(table: LiveTable) -> Match:
    if not table.closed:
        raise Refusal("not-over", "That would give away secrets, so it waits for the game's end.")
    return table.match


def step(table: LiveTable, seat: int | None, number: int, with_display: bool) -> Json:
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
    view = View(match.game, state, seat, end)
    return {
        "step": number,
        "steps": steps,
        "view": view.to_dict(),
        **({"display": _display(table, view)} if with_display else {}),
        **_told(table, [event(log.engine, *each, seat) for each in happened]),
    }
