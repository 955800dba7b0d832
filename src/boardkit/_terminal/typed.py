"""From what a person types to a move: notation, its words alone, or a number from the list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product

from boardkit import IllegalMove, Message, Move
from boardkit._engine.lazy_moves import forms_of, listed, written_out
from boardkit._language import Translator
from boardkit._presentation.names import display_name
from boardkit._rules.rule import Action
from boardkit._terminal.room import Room
from boardkit._text import fold, unknown

_COPY_NUMBER = re.compile(r"-[0-9]+(?![^ ])")
_MOST_SPELLINGS = 500


def matching(moves: Sequence[Move], words: Sequence[str]) -> list[tuple[int, Move]]:
    """The moves that hold all these words, each with its number in the whole list."""
    wanted = set(map(fold, words))
    return [(n, move) for n, move in enumerate(moves, 1) if wanted <= {*fold(move).split()}]


def verbs_of(moves: Sequence[Move]) -> list[str]:
    return [*forms_of(moves), *dict.fromkeys(move.verb for move in listed(moves))]


def read_move(
    room: Room, seat: int | None, line: str, commands: Iterable[str], tr: Translator
) -> list[str]:
    """The legal moves that a line could mean, or raise the refusal that best explains it."""
    try:
        return _read_notation(room, seat, line, commands)
    except IllegalMove as refusal:
        best = refusal
    meant: dict[str, str] = {}
    for spelling in _as_notation(line, _ids_by_shown_name(room, seat, tr)):
        try:
            for move in _read_notation(room, seat, spelling, commands):
                # Copies of one thing, such as Lion-1 and Lion-2, are alike, so the first will do.
                meant.setdefault(_COPY_NUMBER.sub("", move), move)
        except IllegalMove as refusal:
            best = refusal if best.rule == "notation" else best
    if not meant:
        raise best
    return list(meant.values())


def _ids_by_shown_name(room: Room, seat: int | None, tr: Translator) -> dict[str, list[str]]:
    """The things that the table shows by a title or a translation, and not as moves name them."""
    moves = room.options(seat)
    ids = [word for move in listed(moves) for word in move.split()]
    for form in chain.from_iterable(forms_of(moves).values()):
        ids += [id for word in form.to_dict()["words"] for id in word.get("of", ())]
    found: dict[str, list[str]] = {}
    for id in dict.fromkeys([*ids, *room.game.looks]):
        if (shown := fold(tr(display_name(id)))) != fold(id):
            found.setdefault(shown, []).append(id)
    return found


def _as_notation(line: str, ids: dict[str, list[str]]) -> Iterator[str]:
    """The ways to write a line with ids in place of the names that are shown."""
    if not ids:
        return iter(())
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    parts = re.split(rf"(?<![^ ,])({names})(?![^ ,])", " ".join(fold(line).split()))
    ways = [ids[part] if index % 2 else [part] for index, part in enumerate(parts)]
    return islice(map("".join, product(*ways)), _MOST_SPELLINGS)


def _read_notation(room: Room, seat: int | None, line: str, commands: Iterable[str]) -> list[str]:
    moves, words = room.options(seat), line.replace(",", " ").split()
    verbs = [fold(rule.name) for rule in room.game.rules.values() if isinstance(rule, Action)]
    if words and fold(words[0]) in verbs:
        readings = [line]
    else:
        readings = [f"{verb} {line}" for verb in verbs_of(moves)]
    refusals = {reading: room.why_not(seat, reading) for reading in readings}
    if legal := [reading for reading, refusal in refusals.items() if refusal is None]:
        return legal
    number = re.fullmatch(r"#?([0-9]{1,9})", line)
    if number and (line.startswith("#") or not words_are_numbers(moves)):
        if not (numbered := written_out(moves)):
            too_many = Message("These moves are too many to number. Type one out.")
            raise IllegalMove("notation", too_many)
        if not 1 <= int(number[1]) <= len(numbered):
            numbers = Message("The moves are numbered 1 to {last}.", last=len(numbered))
            raise IllegalMove("notation", numbers)
        return [numbered[int(number[1]) - 1]]
    reasons = [refusal for refusal in refusals.values() if refusal is not None]
    if readings == [line] and len(words) > 1:
        raise reasons[0]
    # A number or a set of things is never completed from a part of it.
    if words and (found := matching(listed(moves), words)):
        return [move for _, move in found]
    by_rules = [refusal for refusal in reasons if refusal.rule != "notation"]
    if by_rules or (len(reasons) == 1 and re.search(r"\d", line)):
        raise (by_rules or reasons)[0]
    if readings == [line] or (forms_of(moves) and re.search(r"\d", line)):
        raise reasons[0]  # a lazy verb's comes first, and names its range or count
    known = [*verbs_of(moves), *commands]
    what = Message("move or command")
    raise IllegalMove("notation", unknown(what, words[0] if words else line, known))


def words_are_numbers(moves: Sequence[Move]) -> bool:
    """Whether a move may have a number in it, as ``die 4`` has. Then list numbers need a ``#``."""
    return bool(forms_of(moves)) or any(word.isdigit() for move in moves for word in move.words)
