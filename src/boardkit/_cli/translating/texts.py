"""Everything that a game or its variants show to players.

Docstrings, labels and names need no marking, so reading the source can't find them. They are found
by showing the game through a translator that notes what it is asked for.
"""

from __future__ import annotations

import ast
import contextlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from babel.messages.extract import extract_from_file

from boardkit._components.cards import Card, Deck
from boardkit._display.story import narrate
from boardkit._engine.chance import luck_from
from boardkit._engine.engine import engine_of
from boardkit._match.language import ENGLISH, Translator
from boardkit._public.bot import Bot
from boardkit._public.game import Game
from boardkit._public.match import log_of
from boardkit._public.registry import Registry
from boardkit._rules.declarations import Declarations, declarations_of
from boardkit._rules.rule import Action
from boardkit._rules.vocabulary import names_of
from boardkit._rules.words import Bundle, Column, OneOf, Square
from boardkit._rules.zones import memory_of
from boardkit._support.errors import BoardkitError, SetupError
from boardkit._support.message import Message
from boardkit._support.text import first_paragraph
from boardkit.bots._plugin import boardkit_bots
from boardkit.scene import face_of

# The messages that are written out in source files.

_OUR_FOLDER = Path(__file__).parents[2]
_CALLS = {
    ".py": ("python", {"Message": (1,), "plural": (1, 2)}),
    ".js": ("javascript", {"t": (1,), "tn": (1, 2)}),
}


class Text(NamedTuple):
    english: str
    plural: str = ""
    comments: tuple[str, ...] = ()  # for the translator


def messages_in(files: Iterable[Path]) -> Iterator[Text]:
    for file in files:
        method, calls = _CALLS[file.suffix]
        found = extract_from_file(
            method, file, calls, ["Translators:"], {"parse_template_string": True}, True
        )
        for _, message, comments, _ in found:
            english, plural = (message, "") if isinstance(message, str) else message[:2]
            yield Text(english, plural, (" ".join(comments),) if comments else ())


@cache
def our_messages() -> tuple[Text, ...]:
    """Those of the engine and the front ends."""
    files = [file for file in sorted(_OUR_FOLDER.rglob("*")) if file.suffix in _CALLS]
    return tuple(messages_in(files))


def files_of(declared: Declarations) -> list[Path]:
    """The Python files of a game or a variant: its whole package, if it is in one."""
    package = sys.modules.get(declared.module.partition(".")[0])
    if folders := getattr(package, "__path__", None):
        return [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    # A file that was run, rather than imported, has left only its functions behind.
    things = [argument for edit in declared.edits for argument in edit.arguments]
    functions = [getattr(thing, "function", thing) for thing in things]
    files = {Path(f.__code__.co_filename) for f in functions if hasattr(f, "__code__")}
    return sorted(file for file in files if file.is_file() and _OUR_FOLDER not in file.parents)


def literals_in(files: Iterable[Path]) -> set[str]:
    """Every string that is written out whole."""
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


# The texts of a loaded game

_GAMES, _MOVES, _MOVES_APART = 3, 300, 10
_NEVER_SHOWN = {"layout", "secret", "redeal", "invariant", "scene", "looks", "procedure", "setup"}
_NEVER_SHOWN |= {"read-position", "write-position"}
_A_NAME = ("A name, as on a button or a caption.",)


class _Recorder(Translator):
    """English, with a note of each text and name that it is asked to translate."""

    def __init__(self, game: Game, literals: set[str]) -> None:
        self.titles = {name: look.title for name, look in game.looks.items() if look.title}
        super().__init__(ENGLISH, [], self.titles)
        self.changes_nothing = False
        self.texts: dict[str, Text] = {}
        self._literals = literals

    def __call__(self, text: str) -> str:
        # A plain string that is not in the source was put together in play, as by an f-string.
        return super().__call__(Message(text) if text in self._literals else text)

    def template(self, english: str) -> str:
        if english in self._literals:
            self.texts.setdefault(english, Text(english))
        return english

    def name(self, id: str) -> str:
        name = self.titles.get(id, id)
        is_a_code = any(c.isdigit() or c == "+" for c in name) or name.isupper()  # G07, or KH
        if not is_a_code or id in self.titles:
            self.texts.setdefault(name, Text(name, "", _A_NAME))
        return name


def our_texts() -> list[Text]:
    """Those of the engine, the front ends and the bundled bots."""
    texts = [*our_messages(), *(Text(word.what, "", _A_NAME) for word in (Square(), Column()))]
    return merged([*texts, *_of_bots(boardkit_bots())])


def _of_bots(bots: Iterable[type[Bot]]) -> Iterator[Text]:
    for bot in bots:
        yield from (Text(bot.name, "", _A_NAME), Text(first_paragraph(bot.__doc__)))


def texts_to_translate(game: Game, registry: Registry) -> list[Text]:
    """The texts of a game's variants, or of the game itself if it has none. None is boardkit's."""
    recipe = engine_of(game).recipe
    theirs = our_texts()
    if game.variants:
        with contextlib.suppress(SetupError):  # it may need its variants to load at all
            theirs += _texts(
                Game(recipe._replace(players=None, variants=(), options={}, start=None))
            )
    known = {text.english for text in theirs}
    texts = _texts(Game(recipe))
    if not game.variants:
        texts += _offered_with(game, registry)
    return merged(text for text in texts if text.english not in known)


def _offered_with(game: Game, registry: Registry) -> Iterator[Text]:
    """What a lobby says of the variants and bots that come in the game's own package."""
    package = declarations_of(game.definition).module.partition(".")[0]
    for variant in registry.variants(game.name).values():
        if declarations_of(variant).module.partition(".")[0] == package:
            yield from (Text(variant.name, "", _A_NAME), Text(variant.help))
    bots = registry.bots().values()
    yield from _of_bots(bot for bot in bots if bot.__module__.partition(".")[0] == package)


def merged(texts: Iterable[Text]) -> list[Text]:
    """Each text once, with all its comments."""
    found: dict[str, Text] = {}
    for text in texts:
        if any(letter.isalpha() for letter in text.english):
            first = found.get(text.english, text)
            comments = tuple(dict.fromkeys(first.comments + text.comments))
            found[text.english] = Text(text.english, first.plural or text.plural, comments)
    return list(found.values())


def _texts(game: Game) -> list[Text]:
    """The game must be one of our own, since its translator is replaced."""
    engine = engine_of(game)
    rulebooks = [engine.recipe.declared, *(each.declared for each in engine.recipe.variants)]
    files = list(dict.fromkeys(file for each in rulebooks for file in files_of(each)))
    declared = [text for text in _declared(game) if text]
    # The sheet shows a procedure's docstring only sometimes, so those are noted when it does.
    docstrings = {rule.help for rule in game.rules.values()}
    docstrings |= {rule.prompt for rule in engine.actions}
    docstrings |= {change.help for change in engine.tables.changes}
    recorder = _Recorder(game, literals_in(files) | docstrings | set(declared))
    engine.translators.update({None: recorder, ENGLISH: recorder})
    for text in declared:
        recorder(text)
    game.rules_sheet()
    for seed in range(_GAMES):
        with contextlib.suppress(BoardkitError):  # `boardkit check` is for finding faults
            _show_a_game(game, seed, recorder)
    return [*messages_in(files), *recorder.texts.values()]


def _declared(game: Game) -> Iterator[str]:
    tables = engine_of(game).tables
    for rulebook in game.definition, *game.variants:
        yield from (Message.name(rulebook.name), rulebook.help)
    for option in tables.options.values():
        yield from (*map(Message.name, (option.name, *option.choices)), option.help)
    for name, display in tables.field_displays.items():
        yield display.caption(name) if display.drawn is not False else ""
    yield from map(Message.name, (*tables.components, *game.looks))
    for face in filter(None, map(face_of, _cards(game))):
        yield from (face.title, face.text, face.kind)
    yield from (edit.text or "" for edit in tables.look_edits)
    for rule in game.rules.values():
        yield "" if rule.kind in _NEVER_SHOWN else rule.help
        yield rule.prompt if isinstance(rule, Action) else ""
        if isinstance(rule, Action):
            yield from map(Message.name, (rule.name, *(word.what for word in rule.words)))
            for word in (word for word in rule.words if isinstance(word, OneOf)):
                yield from map(Message.name, engine_of(game).names(word).texts.values())
            for bundle in (word for word in rule.words if isinstance(word, Bundle)):
                kinds = names_of(OneOf(bundle.what, bundle.kinds), game)
                yield from map(Message.name, kinds.texts.values())


def _cards(game: Game) -> list[Card]:
    """Those of its decks and its zones, which a few random games might never turn up."""
    decks = [each for each in game.components.values() if isinstance(each, Deck)]
    things = [card for deck in decks for card in deck.kinds]
    things += memory_of(game.first_state).pool.copies if engine_of(game).has_zones else ()
    return [thing for thing in things if isinstance(thing, Card)]


def _show_a_game(game: Game, seed: int, recorder: _Recorder) -> None:
    match, below = game.new_match(seed), luck_from(Random(seed))
    log = log_of(match)
    for number in range(_MOVES):
        view = match.view(match.turn or 0)
        view.to_svg() if number % _MOVES_APART == 0 or match.is_over else view.to_dict()
        if match.is_over:
            break
        seat, verb, value = log.stepper.random_move(log.state, below)
        log.play((seat, verb, value, log.stepper.notation[seat].moves[verb][value]))
    for line in narrate(match.events(0), ["?"] * game.players):
        recorder(line)
