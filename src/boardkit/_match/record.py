"""Records: a match and its result as versioned JSON that a person can read."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from typing import Any, NamedTuple

import attrs

from boardkit._engine.assembly import LoadedVariant
from boardkit._engine.engine import Engine
from boardkit._engine.own_luck import find_nondeterministic_step
from boardkit._engine.states import as_played
from boardkit._match.log import Log
from boardkit._match.stored_steps import StoredStep, failure, replay_step
from boardkit._rules.data import Data, title
from boardkit._rules.declarations import declarations_of
from boardkit._rules.state import AnyState
from boardkit._rules.variant_file import too_deep
from boardkit._support import limits
from boardkit._support.arguments import checked_seed
from boardkit._support.errors import IllegalMove, RecordError, RuleError, SetupError
from boardkit._support.files import as_text
from boardkit._support.text import listing, quote

# The scores and winners that a record or a stored host keeps, to check its replay against.


class StoredResult(NamedTuple):
    is_over: bool
    scores: list[float]
    winners: list[int]

    def __str__(self) -> str:
        scores = f"the scores {', '.join(map(str, self.scores))}"
        if not self.is_over:
            return f"an unfinished game with {scores}"
        if not self.winners:
            return f"no winner and {scores}"
        seats = "seat" if len(self.winners) == 1 else "seats"
        return f"a win for {seats} {listing(self.winners, 'and')} with {scores}"


def result_of(log: Log) -> StoredResult:
    engine, state = log.engine, log.state
    scores, winners = engine.scorer.scores(as_played(state)), engine.results.winners(state)
    # A rule may give any type of number, and JSON holds only these two.
    plain: list[float] = [score if isinstance(score, int) else float(score) for score in scores]
    return StoredResult(bool(state.is_over), plain, list(winners))


def result_as_data(log: Log) -> dict[str, Any] | None:
    """``None`` if a scoring rule fails, since that must not keep the steps from being saved."""
    try:
        return result_of(log)._asdict()
    except RuleError:
        return None


def read_result(data: Data) -> StoredResult | None:
    if data.value is None:
        return None
    result = data.fields("is_over", "scores", "winners")
    if not isinstance(result["is_over"].value, bool):
        result["is_over"].fail(f"Expected true or false, not {quote(result['is_over'].value)}.")
    scores = result["scores"].each()
    for score in scores:
        if type(score.value) not in (int, float):
            score.fail(f"Expected a number, not {quote(score.value)}.")
    winners = [seat.number(0, limits.PLAYERS - 1) for seat in result["winners"].each()]
    return StoredResult(result["is_over"].value, [score.value for score in scores], winners)


def check_result(log: Log, stored: StoredResult | None, advice: str) -> None:
    """Refuse a replayed game whose result is not the one that it was stored with."""
    if stored is None:
        return
    try:
        now: object = result_of(log)
    except RuleError as error:
        now = f"an error ({error})"
    if now != stored:
        raise RecordError(
            f"It was stored as {stored}, but its steps now give {now}. A rule has been changed "
            f"since, or draws its own random numbers. Put the rules back as they were, or {advice}"
        )


# Records

FORMAT = 4
_MARK = "boardkit_record"
_KEYS = ("game", "rules_version", "players", "options", "variants", "seed", "chance", "length")
_OPTIONAL_KEYS = {"luck": 2, "old_steps": 3, "start": 3}  # each with the format that brought it
_STEP = re.compile(r"(chance|[0-9]{1,2}): *(.*)", re.DOTALL)
_NAMES: dict[int | None, str] = {None: "chance"}
_NAMES.update({seat: str(seat) for seat in range(limits.PLAYERS)})
_SEATS = {name: seat for seat, name in _NAMES.items()}
_WHOLE_STEP = re.compile(r'"(?:chance|[0-9]{1,2}):[^"]*"')
_TEXT_OR_MARK = re.compile(r""""(?:[^"\\]++|\\.)*+"?|([][{},])""", re.DOTALL)
_MOST_BRACKETS = 2 * limits.COMPONENTS  # a list for each option, and a few more
# One for each step, each line of a variant file, and each seat's value of each option.
_MOST_COMMAS = limits.STEPS + limits.VARIANT_BYTES + limits.COMPONENTS * (limits.PLAYERS + 2)
_RESTORE = "Restore the file from a copy, or correct it."
_RESCORE = "ask for the new result, with `boardkit replay --rescore` or rescore=True."


@attrs.frozen
class VariantEntry:
    name: str
    source: str  # "registered", "python" or "toml"
    version: int
    text: str


@attrs.frozen
class Record:
    game: str
    rules_version: int
    players: int
    options: dict[str, Any]
    variants: list[VariantEntry]
    seed: int
    manual: bool
    length: int
    steps: list[StoredStep]
    has_shared_luck: bool
    result: StoredResult | None
    old_steps: int | None  # how many of the first steps a release up to 1.1 played, if it began
    start: str | None

    @property
    def game_key(self) -> str:
        """Equal for records that can share one assembled game."""
        is_old = self.old_steps is not None
        rules = self.game, self.rules_version, self.variants, is_old
        return repr((rules, self.players, self.options, self.start))


def write(log: Log) -> str:
    text = json.dumps(as_data(log), indent=2, ensure_ascii=False) + "\n"
    check_length(log.standing_count, text)
    return text


def step_line(seat: int | None, move: str) -> str:
    return _NAMES[seat] + ": " + move  # quicker than formatting a subclass of str


def as_data(log: Log) -> dict[str, Any]:
    engine = log.engine
    if log.first != engine.first_state:
        raise RecordError("A match that began from a set position has no record. Pickle it.")
    start = max(log.known_to_repeat, log.old_steps or 0)
    checked_verbs = {entry.verb for entry in log.entries[:start]}
    if problem := find_nondeterministic_step(engine, log.since(start), checked_verbs):
        raise RecordError(f"The match can't be saved, since its record would not open. {problem}")
    log.known_to_repeat = len(log.entries)
    standing = log.standing()
    steps = [step_line(each.seat, each.move) for each in map(log.entries.__getitem__, standing)]
    old = {} if log.old_steps is None else {"old_steps": bisect_left(standing, log.old_steps)}
    return {
        _MARK: FORMAT,
        **rules_as_data(engine),
        "seed": str(log.seed),
        "chance": "manual" if log.is_manual else "auto",
        **({"luck": "same"} if log.has_shared_luck else {}),
        **old,
        "result": result_as_data(log),
        "length": len(steps),
        "steps": steps,
    }


def rules_as_data(engine: Engine) -> dict[str, Any]:
    """The part of a record that says which game it is of."""
    recipe = engine.recipe
    return {
        "game": engine.game.name,
        "rules_version": recipe.declared.owner.version,
        "players": recipe.players,
        "options": recipe.options,
        "variants": list(map(_variant_entry, recipe.variants)),
        **({} if recipe.start is None else {"start": recipe.start}),
    }


def check_length(steps: int, text: str) -> None:
    """Refuse to write what could not be opened again."""
    if steps > limits.STEPS or len(text.encode()) > limits.RECORD_BYTES:
        raise RecordError(
            f"The match is too long for a record, whose limits are {limits.STEPS:,} steps and "
            f"{limits.RECORD_BYTES:,} bytes. Pickle it instead."
        )


def _variant_entry(loaded: LoadedVariant) -> dict[str, Any]:
    variant, toml = loaded.declared.owner, loaded.declared.toml
    if toml is not None:
        return {"name": variant.name, "source": "toml", "lines": toml.split("\n")}
    source = "registered" if loaded.is_registered else "python"
    entry = {"name": variant.name, "source": source, "version": variant.version}
    toml = declarations_of(variant).toml_beside_code
    return entry | ({"lines": toml.split("\n")} if toml else {})


def parse(content: str | bytes) -> Record:
    return from_data(parse_json(content))


def from_data(data: object) -> Record:
    if isinstance(data, dict) and "boardkit_host" in data:
        raise RecordError(
            "This is a stored host. Open it with boardkit.hosting.Restorer, or take its match's "
            "record from its `record` key."
        )
    if not isinstance(data, dict) or _MARK not in data:
        raise RecordError(f"This is not a boardkit record: it has no `{_MARK}` key.")
    try:
        version = Data(data[_MARK], _MARK).number(1, limits.NUMBER)
        if version > FORMAT:
            raise RecordError(
                f"The record is in format {version}, which is newer than this boardkit's {FORMAT}. "
                "Upgrade boardkit to open it."
            )
        required = (*_KEYS, "result") if version > 2 else _KEYS
        optional = dict.fromkeys(key for key, since in _OPTIONAL_KEYS.items() if version >= since)
        return _read(Data(data).fields(_MARK, *required, "steps", **optional), version)
    except SetupError as error:
        raise RecordError(f"The record is damaged. {error} {_RESTORE}") from None


def parse_json(content: str | bytes) -> object:
    text = as_text(content, limits.RECORD_BYTES, RecordError)
    deep = f"The record nests deeper than the limit of {limits.NESTING} levels."
    _check_size(text, deep)
    try:
        text.encode()
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise RecordError(deep) from None
    except json.JSONDecodeError as error:
        raise RecordError(_explain(text, error)) from None
    except ValueError:
        raise RecordError(f"The record holds an unreadable number or text. {_RESTORE}") from None
    if text.count("[") + text.count("{") > limits.NESTING and too_deep(data):
        raise RecordError(deep)
    return data


def _check_size(text: str, deep: str) -> None:
    """Refuse, before it is parsed, JSON that would fill the memory and can't be a record."""
    if text.count("[") + text.count("{") <= _MOST_BRACKETS and text.count(",") <= _MOST_COMMAS:
        return
    brackets = commas = depth = 0
    for found in _TEXT_OR_MARK.finditer(text):  # what is inside quotes doesn't count
        mark = found[1]
        if mark is None:
            continue
        commas += mark == ","
        brackets += mark in "[{"
        depth += (mark in "[{") - (mark in "]}")
        if depth > limits.NESTING + 1:
            raise RecordError(deep)
        if brackets > _MOST_BRACKETS or commas > _MOST_COMMAS:
            raise RecordError(
                "The file has more parts than a record can: the limit is "
                f"{limits.STEPS:,} steps. {_RESTORE}"
            )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise RecordError(f"The record gives {quote(key)} twice. {_RESTORE}")
        table[key] = value
    return table


def _explain(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "The record is empty."
    if _MARK not in text and not text.lstrip().startswith("{"):
        return f"This is not a boardkit record: it is not JSON ({error.msg}, line {error.lineno})."
    start = text.find('"steps"', 0, error.pos)
    where = "before step 1"
    if start >= 0:
        where = f"after step {sum(1 for _ in _WHOLE_STEP.finditer(text, start, error.pos))}"
    rest = text[error.pos :].strip()
    if "\n" not in rest and not rest.endswith("}") and error.msg != "Extra data":
        return f"The record is truncated at line {error.lineno}, {where}. {_RESTORE}"
    return f"The record is not valid JSON at line {error.lineno}, {where}: {error.msg}. {_RESTORE}"


def _read(top: dict[str, Data], version: int) -> Record:
    seed = top["seed"].text()
    if not re.fullmatch(r"-?[0-9]{1,78}", seed):
        top["seed"].fail(f"Expected a whole number in quotes, not {quote(seed)}.")
    variants = top["variants"].each()
    if len(variants) > limits.VARIANTS:
        top["variants"].fail(f"There are more than the limit of {limits.VARIANTS}.")
    entries = [_read_variant(entry) for entry in variants]
    if sum(len(entry.text) for entry in entries) > limits.VARIANT_BYTES:
        top["variants"].fail(f"Together they pass the limit of {limits.VARIANT_BYTES:,} bytes.")
    steps = read_steps(top["steps"])
    old_steps: int | None = len(steps)
    if version > 2:
        old_steps = (
            None if top["old_steps"].value is None else top["old_steps"].number(0, len(steps))
        )
    return Record(
        game=top["game"].text(),
        rules_version=top["rules_version"].number(1),
        players=top["players"].number(1, limits.PLAYERS),
        options={key.value: value.value for key, value in top["options"].entries()},
        variants=entries,
        seed=int(seed),
        manual=top["chance"].one_of("kind of chance", ("auto", "manual")) == "manual",
        steps=steps,
        length=top["length"].number(0, limits.STEPS),
        has_shared_luck=_has_shared_luck(top),
        result=read_result(top["result"]) if version > 2 else None,
        old_steps=old_steps,
        start=top["start"].text() if version > 2 and top["start"].value is not None else None,
    )


def _has_shared_luck(top: dict[str, Data]) -> bool:
    if "luck" not in top or top["luck"].value is None:
        return False
    top["luck"].one_of("kind of luck", ("same",))
    top["chance"].one_of("kind of chance for a record with `luck`", ("manual",))
    return True


def _read_variant(data: Data) -> VariantEntry:
    entry = data.fields("name", "source", version=1, lines=[])
    lines = entry["lines"].value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        entry["lines"].fail("Expected a list of lines of text.")
    source = entry["source"].one_of("source", ("registered", "python", "toml"))
    name = title(entry["name"])
    return VariantEntry(name, source, entry["version"].number(1), "\n".join(lines))


def read_steps(data: Data) -> list[StoredStep]:
    if not isinstance(data.value, list):
        data.fail(f"Expected a list, not {quote(data.value)}.")
    if len(data.value) > limits.STEPS:
        raise RecordError(f"The record has more steps than the limit of {limits.STEPS:,}.")
    steps: list[StoredStep] = []
    for step in data.value:
        who, _, move = step.partition(": ") if isinstance(step, str) else ("", "", "")
        if move and who in _SEATS:  # as we write it, which needs no pattern
            steps.append((_SEATS[who], move))
        elif isinstance(step, str) and (found := _STEP.fullmatch(step)):
            steps.append((None if found[1] == "chance" else int(found[1]), found[2]))
        else:
            data.fail(
                'Expected "SEAT: move" or "chance: move" '
                f"at step {len(steps) + 1}, not {quote(step)}."
            )
    return steps


def check_whole(record: Record) -> None:
    held = len(record.steps)
    if held != record.length:
        raise RecordError(
            f"The record should have {record.length} steps, but it ends at step {held}. "
            f"If you changed them on purpose, set `length` to {held}, and any `result` to null."
        )


def empty_log(record: Record, first: AnyState) -> Log:
    """The start of a record's match, before any draw."""
    try:
        log = Log(first, checked_seed(record.seed), is_manual=True)
    except SetupError as error:
        raise RecordError(f"The record is damaged. {error}") from None
    log.is_manual, log.has_shared_luck = record.manual, record.has_shared_luck
    log.old_steps = record.old_steps
    return log


def replay(record: Record, first: AnyState, *, rescore: bool = False) -> Log:
    log = empty_log(record, first)
    log.is_manual = True  # the record has the draws
    for seat, move in record.steps:
        try:
            replay_step(log, seat, move, is_seeded=not record.manual)
        except (IllegalMove, RuleError) as error:
            raise RecordError(
                f"The record fails at {failure(log, seat, move, error)} {_RESTORE}"
            ) from None
    check_whole(record)
    if not rescore:
        check_result(log, record.result, _RESCORE)
        if record.result is not None:  # its steps were seen to repeat when it was saved
            log.known_to_repeat = len(log.entries)
    log.is_manual = record.manual
    log.draw_what_is_due()
    return log
