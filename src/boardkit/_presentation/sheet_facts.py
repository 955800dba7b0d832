"""The lines of a rules sheet that nobody has to write, since the loaded game shows them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from boardkit._components.growing import GrowingGrid, whole
from boardkit._engine.engine import engine_of
from boardkit._language import Translator
from boardkit._message import Message
from boardkit._presentation.contents import drawn_parts
from boardkit._presentation.lessons import Lesson
from boardkit._presentation.looks import seat_look
from boardkit._presentation.names import in_prose
from boardkit._presentation.shown import ShownGame
from boardkit._rules.edits import Change
from boardkit._rules.options import Option
from boardkit._rules.words import OnGrid
from boardkit._rules.zones import ZoneRule
from boardkit.scene import Board, Item


def house_rules(game: ShownGame, tr: Translator) -> list[Lesson]:
    """The variants and options in force, and what they change besides rules."""
    tables = engine_of(game).tables
    lessons = []
    for variant in game.variants:
        name = Message.capitalized(in_prose(variant.name, tr))
        text = Message("{name}: {text}", name=name, text=Message(variant.help))
        lessons.append(Lesson("changes", text if variant.help else name))
        changes = [change for change in tables.changes if change.variant == variant.name]
        lessons += [
            Lesson("changes", text, (), "changed", variant.name) for text in _box(game, changes, tr)
        ]
    own = _own_options(game)
    for option in tables.options.values():
        if option.name not in own or game.options[option.name] != option.default:
            lessons.append(_option(option, game.options[option.name], tr))
    return lessons


def _own_options(game: ShownGame) -> set[str]:
    """The names of the game's own options, as against those that its variants add."""
    edits = engine_of(game).recipe.declared.edits
    return {edit.arguments[0].name for edit in edits if edit.method == "add_option"}


def _box(game: ShownGame, changes: list[Change], tr: Translator) -> Iterator[Message]:
    kinds = {change.how for change in changes}
    if replaced := dict.fromkeys(change.name for change in changes if change.how == "component"):
        names = Message.listing([in_prose(name, tr) for name in replaced], "and")
        yield Message("These differ from the box: {components}.", components=names)
    if "players" in kinds:
        least, most = game.player_counts[0], game.player_counts[-1]
        if least == most:
            yield Message.plural("It is for {n} player.", "It is for {n} players.", most)
        else:
            yield Message.plural(
                "It is for {least} to {n} player.",
                "It is for {least} to {n} players.",
                most,
                least=least,
            )
    if "stakes" in kinds and game.stakes:
        yield Message("The most that a player can win or lose is {n}.", n=game.stakes)


def _option(option: Option, value: object, tr: Translator) -> Lesson:
    name, help = in_prose(option.name, tr), Message(option.help)
    if value is True:
        text = Message("The option {name} is on. {help}", name=name, help=help)
    elif value is False:
        # An option's help says what happens when it is on, which is not the rule played.
        text = Message("The option {name} is off.", name=name)
        if help:
            text = Message("{help} (The option {name} is off.)", name=name, help=help)
            return Lesson("changes", text, (), "removed")
    else:
        shown = _value(value)
        if option.per_seat and isinstance(value, tuple):
            each = [
                Message("{value} for seat {seat}", value=_value(own), seat=seat)
                for seat, own in enumerate(value)
            ]
            shown = Message.listing(each)
        text = Message(
            "The option {name} is set to {value}. {help}", name=name, value=shown, help=help
        )
    return Lesson("changes", text)


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return Message.joined([_value(each) for each in value], ", ")
    if isinstance(value, bool):
        # Translators: the value of an option.
        return Message("on") if value else Message("off")
    return Message.name(value) if isinstance(value, str) else str(value)


def objective(game: ShownGame) -> list[Lesson]:
    """The game in a line, and how to win, unless a rule that is listed anyway says so."""
    kinds = {rule.kind for rule in game.rules.values()}
    is_for_points = game.objective.is_for_points
    if "scoring" not in kinds or "goal" in kinds or _has_own_winners(game):
        texts = []
    elif game.objective.lowest_wins:
        texts = [Message("Score as few points as you can.")] if is_for_points else []
    elif is_for_points:
        texts = [Message("Score as many points as you can.")]
    else:
        texts = [Message("The highest score wins.")]
    return [Lesson("goal", text) for text in [game.definition.help, *texts] if text]


def _has_own_winners(game: ShownGame) -> bool:
    """A variant that only wraps the usual rule for winning leaves it in force."""
    return "winners" in game.rules and not engine_of(game).tables.has_default("winners")


def components(game: ShownGame, taught: Iterable[Lesson]) -> list[Lesson]:
    """The boards, tiles and dice that the engine knows of, and any looks that nothing pictures."""
    lessons = []
    scene = drawn_parts(game.view(game.first_state, None))
    # A board whose places no move names is only a way to lay things out, as nim's heaps are.
    is_played_on = any(
        rule.kind == "placement" or any(isinstance(word, OnGrid) for word in rule.words)
        for rule in engine_of(game).actions
    )
    grids = [part.grid for part in scene if isinstance(part, Board) and is_played_on]
    # A table that grows has no size to tell of.
    boards = [grid for grid in grids if not isinstance(whole(grid), GrowingGrid)]
    for grid in dict.fromkeys(boards):
        text = Message.plural(
            "{n} board with {places}.",
            "{n} boards, each with {places}.",
            boards.count(grid),
            places=Message.plural("{n} place", "{n} places", grid.all.bit_count()),
        )
        lessons.append(Lesson("components", text))
    for text, items in _pieces(game):
        lessons.append(Lesson("components", text, tuple(dict.fromkeys(items))))
    things = [thing for lesson in (*lessons, *taught) for thing in lesson.pictures]
    pictured = {seat_look(seat) for seat in range(game.players)}
    pictured.update(name for it in things if isinstance(it, Item) for name in (*it.looks, it.icon))
    if others := [name for name in game.looks if name not in pictured and not name.isdecimal()]:
        names = Message.listing([Message.name(name) for name in others], "and")
        tokens = tuple(Item(name, name, token=True) for name in others)
        text = Message("You will see these on the table: {names}.", names=names)
        lessons.append(Lesson("components", text, tokens))
    return lessons


def _pieces(game: ShownGame) -> Iterator[tuple[Message, list[Item]]]:
    if tiles := [tile for rule in engine_of(game).actions for tile in rule.every_tile(game)]:
        unlike = {(t.shape, t.kind, t.face, t.icon, t.faces, t.edges): t for t in tiles}.values()
        text = Message.plural("{n} sort of tile.", "{n} sorts of tile.", len(unlike))
        yield text, [Item.of(tile) for tile in unlike]
    zones = [rule for rule in game.rules.values() if isinstance(rule, ZoneRule)]
    for faces in dict.fromkeys(zone.faces for zone in zones if zone.faces):
        shown = Message.listing([Message.name(str(face)) for face in faces], "or")
        yield Message("Dice that show {faces}.", faces=shown), [Item.die(face) for face in faces]
