"""What a game's box holds.

Zones and placements say exactly which cards and tiles there are, and ``@game.box`` may list more.
A game that lists nothing has its other pieces found by watching the scenes of a few random games.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from boardkit import Game, RuleError, State, Tile
from boardkit._components.boards import GrowingGrid, whole
from boardkit._components.masks import bits
from boardkit._display.contents import items_in
from boardkit._display.geometry import PLACE
from boardkit._display.surfaces import surface_of
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._match.looks import tiles_by_name, with_its_text
from boardkit._rules.mutable import all_parts
from boardkit._rules.zones import read
from boardkit._support.text import quote
from boardkit.scene import Board, Item, Part, Piece, Tokens, seat_look

_GAMES, _MOVES = 4, 800
_SPARES = 3  # times the most that were seen
_EVERY_MOVE = 80  # after so many, only each tenth position is looked at


class BoardPiece(NamedTuple):
    """A piece that can be drawn only as it stands on a board, such as a road or a hexagon."""

    board: Board  # with that one piece on it


class Copies(NamedTuple):
    thing: Item | BoardPiece
    count: int  # type: ignore[assignment]
    is_exact: bool = True  # or else it is an estimate, from random games


class Contents(NamedTuple):
    boards: list[Board]
    things: list[Copies]
    dice: int


def contents_of(game: Game) -> Contents:
    scenes = [_scene(game, state) for state in _positions(game)]
    boards = [part for part in scenes[0] if isinstance(part, Board)]
    fixed = {board.id: _fixed_pieces(board, scenes) for board in boards}
    at_first = _most_at_once(game, scenes[:1], fixed)
    seen = _with_spares(_most_at_once(game, scenes, fixed), at_first, boards)
    counted = {kind for scene in scenes for kind in _kinds_of_token(scene)}
    found = _by_key(_tiles(game, seen.values()))
    found |= _by_key(_in_zones(game, counted))
    printed = [
        attrs.evolve(board, pieces=fixed[board.id], rotation=0)
        for board in boards
        if not isinstance(whole(board.grid), GrowingGrid)
    ]
    listed = _listed(game)
    found |= _by_key(_as_copies(each, boards) for each in listed if not isinstance(each, Board))
    if not _is_all_listed(game):
        found |= {key: each for key, each in seen.items() if key not in found}
    things = [
        each._replace(thing=with_its_text(engine_of(game), each.thing))
        if isinstance(each.thing, Item)
        else each
        for each in found.values()
    ]
    dice = max(sum(item.is_die for part in scene for item in items_in(part)) for scene in scenes)
    return Contents(
        [*printed, *(each for each in listed if isinstance(each, Board))],
        [*(each for each in things if each.count), *_faces_of_dice(game, dice)],
        dice,
    )


def _key(thing: Item | BoardPiece) -> Hashable:
    """The same for things that are alike, whatever moves call them and wherever they lie."""
    if isinstance(thing, BoardPiece):
        return attrs.evolve(thing.board.pieces[0], squares=0, id="")
    if thing.shape:
        return thing.id, () if thing.printed else thing.looks
    title = thing.face.title if thing.face else "" if thing.id.isdecimal() else thing.id
    return thing.token, thing.looks, thing.icon, thing.corner, "" if thing.token else title


def _by_key(copies: Iterable[Copies]) -> dict[Hashable, Copies]:
    found: dict[Hashable, Copies] = {}
    for each in copies:
        earlier = found.get(_key(each.thing))
        found[_key(each.thing)] = each._replace(
            count=each.count + (earlier.count if earlier else 0)
        )
    return found


# What the game says


def _listed(game: Game) -> list[Item | Piece | Board]:
    try:
        listed = [each for function in engine_of(game).tables.box_lists for each in function(game)]
    except Exception as error:
        raise as_rule_error(error, "listing the box")  # noqa: B904
    for each in listed:
        if not isinstance(each, Item | Piece | Board):
            raise RuleError(f"@game.box gave {quote(each)}. Yield an Item, a Piece or a Board.")
    return listed


def _is_all_listed(game: Game) -> bool:
    """A game's own list is taken to be whole, until a variant puts other things on the table."""
    has_list = any(edit.method == "add_box_list" for edit in engine_of(game).recipe.declared.edits)
    return has_list and "scene" not in game.changed_rules


def _as_copies(listed: Item | Piece, boards: Sequence[Board]) -> Copies:
    if isinstance(listed, Item):
        return Copies(attrs.evolve(listed, count=None), 1 if listed.count is None else listed.count)
    if not boards:
        raise RuleError("@game.box gave a Piece, but the scene has no board. Yield an Item.")
    square = next(bits(listed.squares or boards[0].grid.all))
    return Copies(_off_the_board(boards[0], listed, square), listed.count)


def _in_zones(game: Game, counted: set[str]) -> Iterator[Copies]:
    """:param counted: the kinds that scenes show as tokens."""
    state = game.first_state
    places = engine_of(game).places_of(state)
    if any(place.seen_by != "everyone" for place in places):
        counted = set()  # a token has no back, so it can't be kept secret
    cards = Counter(card for place in places if not place.faces for card in read(state, place))
    for card, count in cards.items():
        yield Copies(_token(str(card)) if str(card) in counted else Item.card(card), count)


def _faces_of_dice(game: Game, dice: int) -> list[Copies]:
    """Labels to stick on dice that show something else than numbers."""
    places = engine_of(game).places_of(game.first_state)
    sorts = dict.fromkeys(place.faces for place in places if place.faces)
    special = [faces for faces in sorts if not all(isinstance(face, int) for face in faces)]
    return [Copies(Item.die(face), dice) for faces in special for face in faces]


def _tiles(game: Game, seen: Iterable[Copies]) -> Iterator[Copies]:
    """Those that can be laid. Scenes may show one in several ways, as in each seat's colour."""
    engine = engine_of(game)
    values = all_parts(engine.states.values(game.first_state))
    at_first = Counter(value.name for value in values if isinstance(value, Tile))
    shown: dict[str, list[Copies]] = {}
    for each in seen:
        if isinstance(each.thing, Item) and each.thing.shape:
            shown.setdefault(each.thing.id, []).append(each)
    for name, tile in tiles_by_name(engine).items():
        ways = shown.get(name) or [Copies(Item.of(tile), 1)]
        for item, count, _ in ways:
            # A tile with faces may have been turned when it was seen.
            upright = Item.of(tile) if Item.of(tile).printed else item
            yield Copies(upright, max(count, at_first[name] // len(ways)))


# What random games show


def _positions(game: Game) -> Iterator[State]:
    yield game.first_state
    for number in range(_GAMES):
        state, moves = game.playout(number, 0).state, 0
        while moves < _MOVES and not state.is_over:
            yield state
            step = 1 if moves < _EVERY_MOVE else 10
            moves += step
            state = game.playout(number * _MOVES + moves, step, state).state
        yield state


def _scene(game: Game, state: State) -> list[Part]:
    """Each part as the one who knows most of it sees it."""
    seats = None, *range(game.players)
    return [part for seat in seats for part in game.view(state, seat).scene if part.seat == seat]


def _kinds_of_token(scene: Sequence[Part]) -> Iterator[str]:
    return (kind for part in scene if isinstance(part, Tokens) for kind, _ in part.counts)


def _fixed_pieces(board: Board, scenes: Sequence[Sequence[Part]]) -> list[Piece]:
    """Terrain that never changes is printed on the board."""
    later = [p for scene in scenes for p in scene if isinstance(p, Board) and p.id == board.id]
    is_finite = not isinstance(whole(board.grid), GrowingGrid)
    terrain = [piece for piece in board.pieces if is_finite and not piece.token]
    return [piece for piece in terrain if all(piece in each.pieces for each in later)]


def _most_at_once(
    game: Game, scenes: Sequence[Sequence[Part]], fixed: dict[str, list[Piece]]
) -> dict[Hashable, Copies]:
    lays_tiles = bool(tiles_by_name(engine_of(game)))
    most: dict[Hashable, Copies] = {}
    for scene in scenes:
        in_sight = (each for part in scene for each in _things_in(part, fixed, lays_tiles))
        for key, each in _by_key(in_sight).items():
            if key not in most or each.count > most[key].count:
                most[key] = each._replace(is_exact=False)
    return most


def _with_spares(
    most: dict[Hashable, Copies], at_first: dict[Hashable, Copies], boards: Sequence[Board]
) -> dict[Hashable, Copies]:
    """Tokens that multiply in play may outnumber any that were seen, but not the boards' places."""
    places = sum(board.grid.all.bit_count() for board in boards)
    with_spares = dict(most)
    for key, each in most.items():
        thing = each.thing.board.pieces[0] if isinstance(each.thing, BoardPiece) else each.thing
        if thing.token and (key not in at_first or at_first[key].count < each.count):
            count = max(each.count, min(places, _SPARES * each.count))
            with_spares[key] = each._replace(count=count)
    return with_spares


def _things_in(part: Part, fixed: dict[str, list[Piece]], lays_tiles: bool) -> Iterator[Copies]:
    for item in items_in(part) if not isinstance(part, Tokens) else ():
        if item.looks and not item.is_die:
            count = 1 if item.count is None else item.count
            yield Copies(attrs.evolve(item, count=None, marks=()), count)
    if isinstance(part, Tokens):
        yield from (Copies(_token(kind), count) for kind, count in part.counts)
    if isinstance(part, Board):
        for piece in part.pieces:
            if piece.token or not (lays_tiles or piece in fixed.get(part.id, ())):
                for square in bits(piece.squares & part.grid.all):
                    yield Copies(_off_the_board(part, piece, square), piece.count)


def _off_the_board(board: Board, piece: Piece, square: int) -> Item | BoardPiece:
    is_usual = surface_of(board).geometry.size_at(board.grid.name(square)) == PLACE
    is_plain = not piece.label and (piece.seat is None or piece.look == seat_look(piece.seat))
    if piece.token and is_usual and is_plain:
        return _token(piece.look, piece.icon)
    alone = attrs.evolve(piece, squares=square, count=1)
    return BoardPiece(attrs.evolve(board, pieces=[alone], rotation=0))


def _token(look: str, icon: str = "") -> Item:
    return Item(look, look, icon=icon, token=True)
