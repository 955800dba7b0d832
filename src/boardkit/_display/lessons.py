"""Gathers the lines of a rules sheet: what a game teaches, as its variants have left it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from boardkit._components.boards import GrowingGrid, whole
from boardkit._components.edges import EdgedGrid
from boardkit._components.grid import Grid
from boardkit._display.contents import drawn_parts
from boardkit._display.looks import ICON_IN_TEXT, in_prose
from boardkit._display.shown import ShownGame
from boardkit._engine.engine import DEFAULT_RULES, engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._match.language import Translator
from boardkit._match.looks import tiles_by_name
from boardkit._rules.edits import Change, Teaching
from boardkit._rules.options import Option
from boardkit._rules.rule import Action, BuiltInStep, Check, Ending, Rule, UseUp, ZoneRule
from boardkit._rules.words import OnGrid
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.message import Message
from boardkit._support.text import fold, quote, unknown
from boardkit.scene import Board, Item, has_art, seat_of_look

How: TypeAlias = Literal["", "added", "changed", "removed"]

# Where a rule is listed if nobody teaches it. Other kinds are no concern of a player's.
_SECTION_OF_KIND = {
    **dict.fromkeys(("goal", "winners", "teams", "cooperative", "lowest-wins"), "goal"),
    "zone": "components",
    "setup": "setup",
    **dict.fromkeys(("action", "placement", "check", "chance", "procedure", "choices"), "turn"),
    "validator": "placement",
    "scoring": "scoring",
    **dict.fromkeys(("end", "tie-break", "position"), "end"),
}
_EDITS_TO_RULES = "added", "replaced", "wrapped", "amended", "removed"


class Lesson(NamedTuple):
    """One line of the sheet, not yet translated."""

    section: str
    text: str
    pictures: tuple[Item | Board, ...] = ()
    how: How = ""
    variant: str = ""  # the name of the one that added, changed or removed it


class _Topic:
    """All that is said of one rule, or by one ``teach`` that names none."""

    def __init__(self, section: str, lessons: Iterable[Lesson] = ()) -> None:
        self.section = section
        self.lessons = list(lessons)
        self.wraps: list[Lesson] = []  # a wrap outlives a later replacement, so it is kept apart


class Lessons:
    """Starts from what the game says, and then follows each variant's edits in order."""

    def __init__(self, game: ShownGame) -> None:
        tables = engine_of(game).tables
        self._game = game
        self._changes = [each for each in tables.changes if each.how in _EDITS_TO_RULES]
        self._rules = {name: rule for name, (rule, _) in tables.removed.items()} | dict(game.rules)
        self._topics: dict[object, _Topic] = {}
        self._gone: set[str] = set()  # the rules removed so far
        self.removed: list[Lesson] = []

        own = [teaching for teaching, variant in tables.teachings if not variant]
        self._teach(own, "")
        self._list_the_rest(has_teaching=bool(own))
        for name in dict.fromkeys(variant.name for variant in game.variants):
            theirs = [teaching for teaching, variant in tables.teachings if variant == name]
            self._follow(name, theirs)

    def __iter__(self) -> Iterator[Lesson]:
        said = set()
        for topic in self._topics.values():
            for lesson in topic.lessons + topic.wraps:
                # A variant's help stands in for each edit that has no docstring, but only once.
                if not lesson.variant or lesson not in said:
                    said.add(lesson)
                    yield lesson

    def _teach(self, teachings: Sequence[Teaching], variant: str) -> None:
        begun = set()
        for teaching in teachings:
            key = self._rule_named(teaching.rule) if teaching.rule else object()
            if key in self._gone:
                continue
            how: How = ""
            if variant:
                how = "added" if not teaching.rule or self._adder(key) == variant else "changed"
            lessons = [
                lesson._replace(how=how, variant=variant) for lesson in self._said_by(teaching)
            ]
            if key in begun:  # one rule may be taught in two sections
                self._topics[key].lessons += lessons
            else:
                topic = self._topics.setdefault(key, _Topic(teaching.section))
                topic.section, topic.lessons = teaching.section, lessons
                # Other variants' wraps are still played, and this one knows nothing of them.
                topic.wraps = [wrap for wrap in topic.wraps if wrap.variant != variant]
                begun.add(key)

    def _said_by(self, teaching: Teaching) -> list[Lesson]:
        name = getattr(teaching.function, "__name__", "a teach")
        try:
            given = teaching.function(self._game)
            things = [given] if isinstance(given, str) else list(given or ())
        except Exception as error:
            raise as_rule_error(error, f"writing the rules sheet with {name}")  # noqa: B904
        lessons: list[Lesson] = []
        for thing in things:
            if isinstance(thing, str):
                lessons += [Lesson(teaching.section, thing)] if thing.strip() else []
            elif isinstance(thing, Item | Board) and lessons:
                lessons[-1] = lessons[-1]._replace(pictures=(*lessons[-1].pictures, thing))
            else:
                raise RuleError(
                    f"For the rules sheet, {name} gave {quote(thing)}. "
                    "Give sentences, each followed by any Items or Boards that picture it."
                )
        return lessons

    def _rule_named(self, name: str) -> str:
        for known in (*self._rules, *DEFAULT_RULES):
            if fold(known) == fold(name):
                return known
        raise SetupError(f"In a teach: {unknown('rule', name, self._rules)}")

    def _adder(self, name: object) -> str:
        """The variant that added a rule. There is none if it is the game's own."""
        first = next((change for change in self._changes if change.name == name), None)
        return first.variant if first and first.how == "added" else ""

    def _list_the_rest(self, has_teaching: bool) -> None:
        for name, rule in self._rules.items():
            # Procedures are the inner workings. They are listed only for want of anything better.
            is_inner = rule.kind == "choices" or (rule.kind == "procedure" and has_teaching)
            if name not in self._topics and not is_inner and not self._adder(name):
                edits = [change for change in self._changes if change.name == name]
                self._list(rule, edits[0].before if edits else rule.help)

    def _list(self, rule: Rule, help: str, how: How = "", variant: str = "") -> None:
        section = self._section_of(rule)
        is_ours = isinstance(rule, BuiltInStep)  # a step in carrying out another rule
        if not section or is_ours:
            return
        if isinstance(rule, ZoneRule):
            text, pictures = _zone(self._game, rule, help)
        else:
            text, pictures = _described(rule, help), ()
        if isinstance(rule, Ending) and rule.finish_round:
            text = Message.joined([Message(text), Message("The round is then played to its end.")])
        if text:
            self._topics[rule.name] = _Topic(
                section, [Lesson(section, text, pictures, how, variant)]
            )
        if text and isinstance(rule, Check) and rule.actions[0] in self._topics:
            self._put_with_its_action(rule)

    def _section_of(self, rule: Rule) -> str | None:
        """What makes two positions the same goes with the next rule, which is the one to use it."""
        if rule.kind == "position":
            names = list(self._rules)
            if later := names[names.index(rule.name) + 1 :]:
                return _SECTION_OF_KIND.get(self._rules[later[0]].kind, "end")
        return _SECTION_OF_KIND.get(rule.kind)

    def _put_with_its_action(self, check: Check) -> None:
        order = [key for key in self._topics if key != check.name]
        related = [
            name
            for name, rule in self._rules.items()
            if isinstance(rule, Check) and rule.actions == check.actions and name in order
        ]
        last = max(map(order.index, [check.actions[0], *related]))
        order.insert(last + 1, check.name)
        self._topics = {key: self._topics[key] for key in order}

    def _follow(self, variant: str, teachings: Sequence[Teaching]) -> None:
        for change in self._changes:
            rule = self._rules.get(change.name)
            if change.variant != variant:
                continue
            if change.how == "removed":
                self._remove(change)
            elif change.how != "added":
                if not self._is_taught_instead(change, teachings):
                    self._change(change, rule.kind if rule else change.name)
            elif change.name in DEFAULT_RULES and change.name in self._topics:
                # The game taught the default. A set-up adds to that, but a `winners` replaces it.
                is_more = change.name == "setup"
                self._change(change._replace(how="wrapped" if is_more else "replaced"), change.name)
            elif rule and rule.kind != "choices":
                self._gone.discard(rule.name)
                self._list(rule, change.help, "added", variant)
                if self._decides_who_wins(rule):
                    self._topics.pop("winners", None)
        self._teach(teachings, variant)

    def _is_taught_instead(self, change: Change, teachings: Sequence[Teaching]) -> bool:
        """A wrap with no docstring needs no line if its variant adds its own to that section."""
        topic = self._topics.get(change.name)
        if topic is None or change.how != "wrapped" or change.help:
            return False
        return any(each.section == topic.section and not each.rule for each in teachings)

    def _decides_who_wins(self, rule: Rule) -> bool:
        """Whether it makes what the game says of winning untrue."""
        goes_by_scores = "winners" not in self._game.rules
        return rule.kind == "goal" or (
            goes_by_scores and rule.kind in ("cooperative", "lowest-wins")
        )

    def _remove(self, change: Change) -> None:
        self._gone.add(change.name)
        topic = self._topics.pop(change.name, None)
        texts = [Message(lesson.text) for lesson in topic.lessons] if topic else []
        if texts:
            self.removed.append(
                Lesson("changes", Message.joined(texts, " "), (), "removed", change.variant)
            )

    def _change(self, change: Change, kind: str) -> None:
        topic = self._topics.get(change.name)
        if topic is None and change.help and kind in _SECTION_OF_KIND:
            topic = self._topics[change.name] = _Topic(_SECTION_OF_KIND[kind])
        if topic is None or not (change.help or topic.lessons):
            return  # a player never hears of this rule
        text = change.help or self._help_of(change.variant)
        lesson = Lesson(topic.section, text, (), "changed", change.variant)
        if change.how == "wrapped" or (change.how == "amended" and not change.help):
            topic.wraps.append(lesson)
        else:
            topic.lessons = [lesson]

    def _help_of(self, name: str) -> str:
        help = next(variant.help for variant in self._game.variants if variant.name == name)
        return help or Message("A house rule changes how this is played.")


def _zone(game: ShownGame, zone: ZoneRule, help: str) -> tuple[str, tuple[Item, ...]]:
    """The cards that a zone starts with, and who sees it unless everyone does."""
    cards = [] if zone.faces else list(zone.function(game))
    facts = [] if zone.seen_by == "everyone" else [Message(help)]
    if cards and (zone.per_seat or zone.count):
        facts.insert(0, Message.plural("{n} card each.", "{n} cards each.", len(cards)))
    elif cards:
        facts.insert(0, Message.plural("{n} card.", "{n} cards.", len(cards)))
    own = (
        [card for seat in range(game.players) for card in zone.each(game, seat)]
        if zone.each and zone.per_seat
        else []
    )
    if own:
        facts.insert(bool(cards), Message("Each player starts with cards of their own."))
    name = Message.capitalized(Message.name(zone.field.replace("_", " ")))
    text = Message("{name}: {text}", name=name, text=Message.joined(facts)) if facts else ""
    return text, tuple(dict.fromkeys(map(Item.card, [*cards, *own])))


def _described(rule: Rule, help: str) -> str:
    """A rule's docstring, or else the little that its kind and name say."""
    name = Message.name(rule.name.replace("-", " "))
    if help and isinstance(rule, Action) and rule.asked:
        return Message("When you are asked: {rule}", rule=Message(help))
    if help:
        return help
    if isinstance(rule, Action) and rule.asked:
        return Message("You may be asked to choose: {name}.", name=name)
    if rule.kind in ("action", "placement"):
        return Message("You can play this move: {name}.", name=name)
    if isinstance(rule, UseUp):
        return Message("A turn must use up as much as it can: {name}.", name=name)
    if rule.kind in ("check", "validator"):
        return Message("A move must meet this condition: {name}.", name=name)
    if rule.kind == "scoring":
        return Message("You score for this: {name}.", name=name)
    if isinstance(rule, Ending) and rule.no_move:
        return Message("The game is over if nobody can move, on this condition: {name}.", name=name)
    if rule.kind == "end":
        return Message("The game is over on this condition: {name}.", name=name)
    if rule.kind == "tie-break":
        return Message("A tie is settled by this: {name}.", name=name)
    if rule.kind == "goal":
        return Message("You win or lose together, by this goal: {name}.", name=name)
    return ""


# The lines of a rules sheet that nobody has to write, since the loaded game shows them.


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
    for thing, words in {e.name: e.text for e in tables.look_edits if e.text}.items():
        plain = ICON_IN_TEXT.sub(lambda icon: tr.name(icon[1]), tr(Message(words)))
        named = Message.name(thing)
        lessons.append(Lesson("changes", Message("{name}: {text}", name=named, text=plain)))
    if engine_of(game).recipe.start is not None:  # its text may hold secrets
        lessons.append(Lesson("changes", Message("Play starts from a position that was given.")))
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
                Message("{value} for {player}", value=_value(own), player=Message.player(seat))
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
    elif is_for_points and game.objective.has_one_score:
        texts = [Message("You all share one score. Make it as high as you can.")]
    elif is_for_points:
        texts = [Message("Score as many points as you can.")]
    elif engine_of(game).endings.names_winners:
        texts = [Message("If the game ends without a winner, the highest score wins.")]
    else:
        texts = [Message("The highest score wins.")]
    return [Lesson("goal", text) for text in [game.definition.help, *texts] if text]


def _has_own_winners(game: ShownGame) -> bool:
    """A variant that only wraps the usual rule for winning leaves it in force."""
    endings = [rule for rule in game.rules.values() if rule.kind == "end"]
    if endings and all(isinstance(rule, Ending) and rule.winners for rule in endings):
        return True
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
            places=_places(grid),
        )
        lessons.append(Lesson("components", text))
    for text, items in _pieces(game):
        lessons.append(Lesson("components", text, tuple(dict.fromkeys(items))))
    things = [thing for lesson in (*lessons, *taught) for thing in lesson.pictures]
    pictured = {name for name in game.looks if seat_of_look(name) is not None}
    pictured.update(name for it in things if isinstance(it, Item) for name in (*it.looks, it.icon))
    pictured.update(it.id for it in things if isinstance(it, Item) and it.looks)
    pictured.update(["back", "board", *(part.id for part in scene if isinstance(part, Board))])
    if others := _samples(game, [name for name in game.looks if name not in pictured]):
        names = Message.listing([Message.name(item.id) for item in others], "and")
        text = Message("You will see these on the table: {names}.", names=names)
        lessons.append(Lesson("components", text, tuple(others)))
    return lessons


def _samples(game: ShownGame, names: Iterable[str]) -> list[Item]:
    """Something to show for each of these looks. Of a tile's copies, one is enough."""
    tiles, samples = tiles_by_name(engine_of(game)), {}
    for look in map(game.looks.__getitem__, names):
        if look.name not in tiles and not look.name.isdecimal():
            samples[look.name] = Item(look.name, look.name, token=True)
        elif look.name in tiles and has_art(look):
            samples.setdefault(look.title or look.name, Item.of(tiles[look.name]))
    return list(samples.values())


def _places(grid: Grid) -> Message:
    if not isinstance(grid, EdgedGrid):
        return Message.plural("{n} place", "{n} places", grid.all.bit_count())
    return Message.listing(
        [
            Message.plural("{n} area", "{n} areas", grid.areas.bit_count()),
            Message.plural("{n} corner", "{n} corners", grid.corners.bit_count()),
            Message.plural("{n} edge", "{n} edges", grid.edges.bit_count()),
        ]
    )


def _pieces(game: ShownGame) -> Iterator[tuple[Message, list[Item]]]:
    if tiles := [tile for rule in engine_of(game).actions for tile in rule.every_tile(game)]:
        unlike = {(t.shape, t.kind, t.face, t.icon, t.faces, t.edges): t for t in tiles}.values()
        text = Message.plural("{n} sort of tile.", "{n} sorts of tile.", len(unlike))
        yield text, [Item.of(tile) for tile in unlike]
    zones = [rule for rule in game.rules.values() if isinstance(rule, ZoneRule)]
    for faces in dict.fromkeys(zone.faces for zone in zones if zone.faces):
        shown = Message.listing([Message.name(str(face)) for face in faces], "or")
        yield Message("Dice that show {faces}.", faces=shown), [Item.die(face) for face in faces]
