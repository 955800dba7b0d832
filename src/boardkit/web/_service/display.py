"""The display layer's pictures as JSON, for our own page to paint.

Most of a table is the same from one update to the next, so the results are cached and shared.
Never change one.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from boardkit import Game, Shape, Tile, View
from boardkit._display import contents, pictures, status
from boardkit._display.geometry import Geometry, geometry_of
from boardkit._display.looks import Looks
from boardkit._display.marks import Mark, Picture, Stamp, symbol
from boardkit._display.pictures import overlaps, tilts
from boardkit._display.sheet import SheetLine, rules_sheet
from boardkit._match.language import Translator, translator
from boardkit.scene import Board, Counter, Item, Part, Row, Stack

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
def sheet(game: Game, tr: Translator) -> Json:
    """The rules sheet, with its pictures drawn."""
    rules, looks = rules_sheet(game, tr.lang), cached_looks(game, tr)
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
        "geometries": [_geometry(geometry_of(board.grid)) for board in boards],
    }


def display(view: View) -> Json:
    looks = cached_looks(view.game, translator(view.game, view.lang))
    grids = [part.grid for part in view.scene if isinstance(part, Board)]
    geometries = list(dict.fromkeys(map(geometry_of, grids)))
    return {
        "geometries": [_geometry(each) for each in geometries],
        "parts": [_part(looks, part, view, geometries) for part in view.scene],
        "out": contents.seats_out(view),
        "progress": [status.progress(view, seat) for seat in range(view.game.players)],
        "own_choice": looks.tr(status.own_choice(view)),
    }


def result(view: View, names: Sequence[str]) -> Json:
    teams, tr = status.teams_shown(view), translator(view.game, view.lang)
    is_shared = teams or view.game.objective.is_cooperative
    return {
        "teams": [team._asdict() | {"name": tr(team.name)} for team in teams],
        "lowest_wins": view.game.objective.lowest_wins,
        "order": status.ranking(view) if view.is_over else list(range(view.game.players)),
        "verdict": tr(status.verdict(view, names)) if is_shared else None,
        "tie_break": tr(status.tie_break_note(view)),
    }


def _part(looks: Looks, part: Part, view: View, geometries: list[Geometry]) -> Json:
    """What the page adds to the part's own JSON."""
    added: Json = {"seat": contents.seat_of(part, view), "drawn": part.drawn}
    if isinstance(part, Board):
        added |= {"geometry": geometries.index(geometry_of(part.grid)), **_board(looks, part)}
    elif isinstance(part, Row):
        added |= _row(looks, part)
    elif isinstance(part, Stack):
        added["items"] = (
            [item_as_json(looks, part.top or Item(""))] if part.top or part.count else []
        )
    elif isinstance(part, Counter) and part.look:
        added["picture"] = _disc(looks, part.look)
    return added


@lru_cache(64)
def _geometry(geometry: Geometry) -> Json:
    floor, lines = pictures.floor_marks(geometry)
    return {
        "size": (geometry.width, geometry.height),
        "margins": geometry.margins,
        "places": {name: (*at, geometry.column_of(name)) for name, at in geometry.centres.items()},
        "outline": geometry.place_outline,
        "labels": [tuple(label) for label in geometry.labels],
        "floor": ("path", *floor),
        "lines": ("path", *lines),
    }


@lru_cache(1024)
def _board(looks: Looks, board: Board) -> Json:
    geometry = geometry_of(board.grid)
    return {
        "blocked": _marks(looks, pictures.blocked_marks(board.grid)),
        "pieces": [_piece(looks, geometry, shown) for shown in contents.pieces_on(board)],
    }


@lru_cache(1024)
def _row(looks: Looks, row: Row) -> Json:
    fan = {"tilts": [tuple(tilt) for tilt in tilts(row.items)]} if overlaps(row) else {}
    return {"items": [item_as_json(looks, item) for item in row.items], **fan}


@lru_cache(8192)
def _piece(looks: Looks, geometry: Geometry, shown: contents.ShownPiece) -> Json:
    piece = shown.piece
    return {
        "id": piece.id,
        "token": piece.token,
        "places": shown.places,
        "hides_floor": bool(piece.printed and piece.printed.edges),
        "title": plain_text(looks, contents.describe(piece.id, shown.looks, piece.icon)),
        "marks": _marks(looks, pictures.piece_marks(looks, geometry, shown)),
    }


@lru_cache(4096)
def item_as_json(looks: Looks, item: Item) -> Json:
    return {
        "id": item.id,
        "token": item.token,
        "caption": contents.caption(item, looks),
        "title": plain_text(looks, contents.describe(item.id, item.looks, item.icon)),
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
        ("stamp", _emblem(looks, mark), *mark[1:])
        if isinstance(mark, Stamp)
        else (type(mark).__name__.lower(), *mark)
        for mark in marks
    )


def _emblem(looks: Looks, stamp: Stamp) -> Json:
    look = stamp.look
    if not look.art:
        return {"symbol": ("words", *symbol(look))}
    # Art is long, and the page has the game's own already.
    return {"look": look.name} if looks.declared.get(look.name) == look else {"art": look.art}
