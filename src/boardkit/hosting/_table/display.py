"""The display layer's pictures as JSON, for the table to paint.

Most of a table is the same from one update to the next, so the results are cached and shared.
Never change one.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from boardkit import Game, Shape, Tile, View
from boardkit._display import contents, pictures, pieces, status
from boardkit._display.geometry import Geometry
from boardkit._display.looks import Looks, seat_name
from boardkit._display.marks import Mark, Photo, Picture, Stamp, symbol
from boardkit._display.pictures import overlaps, tilts
from boardkit._display.sheet import SheetLine, rules_sheet
from boardkit._display.surfaces import Surface, surface_of
from boardkit._match.language import Translator, translator
from boardkit._public.view import view_as_dict
from boardkit._support.message import with_names
from boardkit.scene import Board, Counter, Item, Part, Row, Stack, Tokens, has_art

Json = dict[str, Any]


@lru_cache(128)
def cached_looks(game: Game, tr: Translator) -> Looks:
    """One object for each game and language, which the other caches have in their keys."""
    return Looks(game.looks, tr)


def plain_text(looks: Looks, text: str) -> str:
    """Translated, and as a plain str, which JSON encoders write many times as fast as a Message."""
    return str(looks.tr(text))


def discs(game: Game, tr: Translator | None = None) -> Json:
    looks = cached_looks(game, tr or translator(game, None))
    return {name: _disc(looks, name) for name in game.looks}


@lru_cache(32)
def sheet(game: Game, tr: Translator, names: tuple[str, ...]) -> Json:
    """The rules sheet, with its pictures drawn."""
    rules, looks = rules_sheet(game, tr.lang, names), cached_looks(game, tr)
    sections = [
        {"id": each.id, "title": each.title, "lines": [_line(looks, line) for line in each.lines]}
        for each in rules.sections
    ]
    return {"summary": rules.summary, "sections": sections}


def _line(looks: Looks, line: SheetLine) -> Json:
    boards = [each for each in line.pictures if isinstance(each, Board)]
    return {
        **{name: getattr(line, name) for name in ("text", "change", "mark", "source")},
        "items": [item_as_json(looks, each) for each in line.pictures if isinstance(each, Item)],
        "boards": [{"geometry": n, **_board(looks, board)} for n, board in enumerate(boards)],
        "geometries": [_geometry(looks, surface_of(board)) for board in boards],
    }


def view_as_json(view: View) -> Json:
    return dict(view_as_dict(view, _part_as_dict))


def _part_as_dict(part: Part) -> Json:
    """Most boards and rows are the same for every seat, and the same as before the move."""
    return _cached_dict(part) if isinstance(part, Board | Row) else part.to_dict()


_cached_dict = lru_cache(2048)(Part.to_dict)


def display(view: View, names: Sequence[str] = ()) -> Json:
    """:param names: the players', if they are known."""
    looks = cached_looks(view.game, translator(view.game, view.lang))
    seats = range(view.game.players)
    boards = [part for part in view.scene if isinstance(part, Board)]
    surfaces = list(dict.fromkeys(map(surface_of, boards)))
    prompt = view.question and plain_text(looks, with_names(view.question.prompt, names))
    return {
        "geometries": [_geometry(looks, each) for each in surfaces],
        "parts": [_part(looks, part, view, surfaces, names) for part in view.scene],
        "out": contents.seats_out(view),
        "progress": [status.progress(view, seat) for seat in seats],
        "own_choice": looks.tr(with_names(status.own_choice(view), names)),
        "prompt": prompt,
        "sides": [str(looks.side(seat)) for seat in seats],
    }


def result(view: View, names: Sequence[str]) -> Json:
    teams, tr = status.teams_shown(view), translator(view.game, view.lang)
    is_shared = teams or view.game.objective.is_cooperative
    return {
        "teams": [team._asdict() | {"name": tr(team.name)} for team in teams],
        "lowest_wins": view.game.objective.lowest_wins,
        "is_scored": status.is_scored(view),
        "shows_scores": status.shows_seats_scores(view),
        "winners": list(status.winners_shown(view)),
        "order": status.ranking(view) if view.is_over else list(range(view.game.players)),
        "verdict": tr(status.verdict(view, names)) if is_shared else None,
        "ending": tr(status.ending_note(view)),
        "tie_break": tr(status.tie_break_note(view)),
    }


def _part(
    looks: Looks, part: Part, view: View, surfaces: list[Surface], names: Sequence[str]
) -> Json:
    """What the page adds to the part's own JSON."""
    added: Json = {"seat": contents.seat_of(part, view), "drawn": part.drawn}
    if isinstance(part, Board):
        # A board with no owners is the same at every table, so it is cached without the names.
        has_owners = any(piece.seat is not None for piece in part.pieces)
        added |= _board(looks, part, tuple(names) if has_owners else ())
        added["geometry"] = surfaces.index(surface_of(part))
        last = contents.last_places(view, part)
        added |= {"last": last, "last_outline": pieces.last_move_outline(part, last)}
    elif isinstance(part, Row):
        added |= _row(looks, part)
    elif isinstance(part, Tokens):
        added["items"] = [item_as_json(looks, item) for item in contents.token_items(part)]
    elif isinstance(part, Stack):
        added["items"] = (
            [item_as_json(looks, part.top or Item(""))] if part.top or part.count else []
        )
    elif isinstance(part, Counter) and part.look:
        added["picture"] = _disc(looks, part.look)
    return added


@lru_cache(64)
def _geometry(looks: Looks, surface: Surface) -> Json:
    geometry = surface.geometry
    outlines: dict[str, int] = {}  # most places share one, which starts from their centre
    places = {}
    for name, (x, y) in geometry.centres.items():
        outline = outlines.setdefault(surface.place_outline(name), len(outlines))
        places[name] = x, y, geometry.column_of(name), outline
    return {
        "bounds": tuple(surface.bounds),
        "ground": surface.ground,
        "is_edged": surface.is_edged,
        "rotation": surface.rotation,
        "places": places,
        "lanes": dict(geometry.lanes),
        "place_outlines": list(outlines),
        "labels": [tuple(label) for label in surface.labels],
        "floor": _marks(looks, surface.floor),
        "lines": _marks(looks, surface.lines),
    }


@lru_cache(1024)
def _board(looks: Looks, board: Board, names: tuple[str, ...] = ()) -> Json:
    geometry = surface_of(board).geometry
    return {
        "backdrop": _marks(looks, pieces.board_picture(looks, board)),
        "blocked": _marks(looks, pieces.blocked_marks(board)),
        "pieces": [
            _piece(looks, geometry, shown, _owner(looks, shown.piece.seat, names))
            for shown in pieces.drawn_pieces(board)
        ],
    }


def _owner(looks: Looks, seat: int | None, names: Sequence[str]) -> str:
    if seat is None:
        return ""
    return looks.side(seat) or (names[seat] if seat in range(len(names)) else seat_name(seat))


@lru_cache(1024)
def _row(looks: Looks, row: Row) -> Json:
    fan = {"tilts": [tuple(tilt) for tilt in tilts(row.items)]} if overlaps(row) else {}
    return {"items": [item_as_json(looks, item) for item in row.items], **fan}


@lru_cache(8192)
def _piece(looks: Looks, geometry: Geometry, shown: contents.ShownPiece, owner: str) -> Json:
    piece = shown.piece
    return {
        "id": piece.id,
        "token": piece.token,
        "places": shown.places,
        "hides_floor": bool(piece.printed and piece.printed.edges),
        "title": plain_text(looks, contents.describe_piece(shown, owner)),
        "marks": _marks(looks, pieces.piece_marks(looks, geometry, shown)),
    }


@lru_cache(4096)
def item_as_json(looks: Looks, item: Item) -> Json:
    return {
        "id": item.id,
        "token": item.token,
        "caption": pictures.picture_caption(item, looks),
        "has_marks": bool(item.marks),
        "is_pile": item.count is not None,
        "has_text": bool(item.face and item.looks),
        "title": plain_text(looks, contents.describe_item(item, looks)),
        "picture": _picture(looks, pictures.item_picture(looks, item)),
    }


@lru_cache(1024)
def _disc(looks: Looks, name: str) -> Json:
    return _picture(looks, pictures.token_picture(looks, name))


@lru_cache(4096)
def turned_tile(looks: Looks, tile: Tile, shape: Shape) -> Json:
    return _picture(looks, pictures.tile_picture(looks, Item.of(tile), shape))


def _picture(looks: Looks, picture: Picture) -> Json:
    return picture._asdict() | {"marks": _marks(looks, picture.marks)}


def _marks(looks: Looks, marks: Iterable[Mark]) -> tuple[Any, ...]:
    """Each mark as its kind and then its fields."""
    return tuple(
        (type(mark).__name__.lower(), _emblem(looks, mark), *mark[1:])
        if isinstance(mark, Stamp | Photo)
        else (type(mark).__name__.lower(), *mark)
        for mark in marks
    )


def _emblem(looks: Looks, stamp: Stamp | Photo) -> Json:
    look = stamp.look
    if not has_art(look):
        return {"symbol": ("words", *symbol(look))}
    # Art is long, and the page has the game's own already.
    is_known = look.image or looks.declared.get(look.name) == look
    return {"look": look.name} if is_known else {"art": look.art}
