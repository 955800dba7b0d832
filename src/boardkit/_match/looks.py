"""A loaded game's looks: its own, changed by its variants, and told apart from each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import count
from typing import Any

import attrs

from boardkit._components.cards import Card, Deck
from boardkit._components.shape import Tile
from boardkit._engine.assembly import loading
from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._rules.data import Data, key_within
from boardkit._rules.declarations import declarations_of
from boardkit._rules.edits import LookEdit, look_key
from boardkit._rules.words import OneOf
from boardkit._support.errors import SetupError
from boardkit._support.images import ImageFolder, MissingImage
from boardkit._support.message import Message
from boardkit._support.text import fold, lookup, unknown
from boardkit.scene import NAMED_COLOURS, CardFace, Item, Look, has_art, seat_look, seat_of_look

_ALIKE = 60  # two colours look the same if their red, green and blue differ by less in all


def looks_of(engine: Engine, base_looks: Callable[[], Mapping[str, Look]]) -> dict[str, Look]:
    """:param base_looks: gives the looks without any variant, for `like` to choose from too."""
    declared: list[Look] = []
    try:
        for rule in engine.rules.values():
            declared += rule.function(engine.game) if rule.kind == "looks" else ()
        looks = {look.name: look for look in declared}
    except Exception as error:
        raise as_rule_error(error, "listing the looks", rule)  # noqa: B904
    seats = {seat_look(seat): Look(seat_look(seat)) for seat in range(engine.game.players)}
    looks = seats | looks
    base_looks = cache(base_looks)
    tiles = cache(lambda: tiles_by_name(engine))
    folders = _folders(engine)
    latest_first = [*folders.values()][::-1]
    for name, given, source in _pictures_in_rules_and_decks(engine, looks):
        with loading(source):
            looks[name] = _pictured(looks.get(name) or Look(name), given, latest_first, engine)
    for edit in engine.tables.look_edits:
        with loading(edit.source):
            for name in _names_meant(edit, looks, engine):
                look = looks.get(name) or Look(name)
                if (edit.picture or edit.text) and name in tiles() and not has_art(look):
                    look = _on_its_own_ground(look, tiles()[name], looks)
                looks[name] = _edited(look, edit, looks, base_looks)
                if edit.picture is not None:
                    given = Data(edit.picture, reduce(key_within, ["looks", edit.name, "picture"]))
                    looks[name] = _pictured(looks[name], given, [folders[edit.source]], engine)
    return looks | _told_apart([look for look in looks.values() if seat_of_look(look.name) is None])


def tiles_by_name(engine: Engine) -> dict[str, Tile]:
    return {tile.name: tile for rule in engine.actions for tile in rule.every_tile(engine.game)}


def _on_its_own_ground(look: Look, tile: Tile, looks: Mapping[str, Look]) -> Look:
    """A tile with a picture keeps the colour of its terrain, since the rules go by that."""
    ground = looks.get(tile.face or tile.kind) or Look(tile.face or tile.kind)
    return attrs.evolve(look, colour=ground.colour, symbol=ground.symbol, art=ground.art)


def _folders(engine: Engine) -> dict[str, ImageFolder]:
    """The game's and then each variant's, by what errors call them."""
    rulebooks = [engine.recipe.declared, *(each.declared for each in engine.recipe.variants)]
    return {each.label: declarations_of(each.owner).images for each in rulebooks}


def cards_with_pictures(engine: Engine) -> Iterator[tuple[str, Card]]:
    """Each with the name of its deck."""
    for name, deck in engine.game.components.items():
        if isinstance(deck, Deck):
            yield from ((name, card) for card in deck.kinds if vars(card).get("picture"))


def _pictures_in_rules_and_decks(
    engine: Engine, looks: Mapping[str, Look]
) -> list[tuple[str, Data, str]]:
    """The name of each look that has one, the picture's name, and whom to blame for that."""
    found = [
        (name, Data(look.picture, key_within("looks", name)), "")
        for name, look in looks.items()
        if look.picture
    ]
    for deck, card in cards_with_pictures(engine):
        given = Data(card.picture, reduce(key_within, ["components", deck, str(card), "picture"]))
        found.append((str(card), given, engine.tables.components[deck].source))
    return found


def _pictured(look: Look, given: Data, folders: Sequence[ImageFolder], engine: Engine) -> Look:
    """With the picture from the first of these folders that has it."""
    name = given.text().strip()
    problems: list[SetupError] = []
    for folder in folders if name else ():
        try:
            return attrs.evolve(look, picture=name, image=folder.url(name))
        except MissingImage as error:
            problems.append(error)
        except SetupError as error:
            problems.insert(0, error)
            break
    if problems and engine.recipe.needs_pictures:
        given.fail(str(problems[0]))
    return attrs.evolve(look, picture=name, image="")


def _names_meant(edit: LookEdit, looks: Mapping[str, Look], engine: Engine) -> list[str]:
    """Copies, such as Lion-1 and Lion-2, go by the title that they share."""
    typed = edit.name
    if typed in looks:
        return [typed]
    copies = [name for name, look in looks.items() if fold(look.title) == fold(typed)]
    is_a_name = fold(typed) in map(fold, looks)
    return copies if copies and not is_a_name else [_name_meant(edit, looks, engine)]


def _name_meant(edit: LookEdit, looks: Mapping[str, Look], engine: Engine) -> str:
    """Anything that players see may get a look, so only a likely slip is refused."""
    typed = edit.name
    words = [word for rule in engine.actions for word in rule.words if isinstance(word, OneOf)]
    names = [text for word in words for text in engine.names(word).texts.values()]
    names += tiles_by_name(engine)
    every_name = *engine.rules, *engine.tables.options, *names, *looks
    known = {look_key(name): name for name in every_name}
    if look_key(typed) in known:
        return known[look_key(typed)]
    near = [name for name in looks if seat_of_look(name) is None]
    import difflib

    # Far fewer things take a picture or a text than a title, so a slip is likelier.
    is_strict = (edit.picture or edit.text) and typed not in ("back", "board")
    if difflib.get_close_matches(typed, near, cutoff=0.7 if is_strict else 0.85):
        raise SetupError(unknown("look", typed, near))
    return typed


def _edited(
    look: Look, edit: LookEdit, looks: Mapping[str, Look], base: Callable[[], Mapping[str, Look]]
) -> Look:
    changes: dict[str, Any] = {}
    if edit.title and _has_initial(look):
        changes["symbol"] = edit.title[0]
    if edit.like is not None:
        model = lookup("look", edit.like, {**base(), **looks})
        changes |= {"colour": model.colour, "art": model.art}
        changes |= {"picture": model.picture, "image": model.image}
        if not _has_initial(model):  # a goat's g would be wrong for a koza
            changes["symbol"] = model.symbol
    if edit.art is not None:
        changes |= {"picture": "", "image": ""}
    own = {"title": edit.title, "colour": edit.colour, "symbol": edit.symbol, "art": edit.art}
    return attrs.evolve(look, **changes | {k: v for k, v in own.items() if v is not None})


def _has_initial(look: Look) -> bool:
    return fold(look.symbol) == fold(look.name[:1])


def names_of_card(card: Item) -> list[str]:
    """Moves may call a card by its position, so a lone look names it too."""
    return [card.id, *card.looks] if len(card.looks) == 1 else [card.id]


def with_its_text(engine: Engine, item: Item) -> Item:
    """A card, with any words that a variant's look gives it."""
    if item.shape or item.token or item.is_die or not item.looks:
        return item
    tables = engine.tables
    positions = {
        name: tables.last_text_edit.get(look_key(name), -1) for name in names_of_card(item)
    }
    name = max(positions, key=positions.__getitem__)
    if positions[name] < 0:
        return item
    text = Message(str(tables.look_edits[positions[name]].text))
    face = item.face or CardFace(Message.name(name))
    return attrs.evolve(item, face=attrs.evolve(face, text=text))


def _told_apart(looks: list[Look]) -> dict[str, Look]:
    """New colours for those looks that were left to the default, and got one that is in use."""
    is_default = {
        look.name: look.colour == Look(look.name).colour and look.name.lower() not in NAMED_COLOURS
        for look in looks
    }
    used = [look.colour for look in looks if not is_default[look.name]]
    changed, spare = {}, _spare_colours()
    for look in (look for look in looks if is_default[look.name]):
        colour = look.colour
        if len(used) > 40:  # there aren't more colours that people can tell apart
            break
        for _ in range(60):
            if not any(_are_alike(colour, other) for other in used):
                break
            colour = next(spare)
        used.append(colour)
        changed[look.name] = attrs.evolve(look, colour=colour)
    return changed


def _are_alike(one: str, other: str) -> bool:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return sum(abs(a - b) for a, b in pairs) < _ALIKE


def _spare_colours() -> Iterator[str]:
    yield from (Look(seat_look(seat)).colour for seat in range(8))  # all the default colours
    for n in count():  # the golden angle keeps each hue far from those before it
        import colorsys

        rgb = colorsys.hls_to_rgb(n * 0.382 % 1, (0.32, 0.68, 0.48)[n % 3], 0.62)
        yield "#" + bytes(round(255 * part) for part in rgb).hex()
