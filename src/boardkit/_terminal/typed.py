"""From what a person types to a move: notation, its words alone, or a number from the list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from boardkit import IllegalMove, Message, Move
from boardkit._engine.lazy_moves import forms_of, listed, written_out
from boardkit._rules.rule import Action
from boardkit._terminal.room import Room
from boardkit._text import fold, unknown


def matching(moves: Sequence[Move], words: Sequence[str]) -> list[tuple[int, Move]]:
    """The moves that hold all these words, each with its number in the whole list."""
    wanted = set(map(fold, words))
    return [(n, move) for n, move in enumerate(moves, 1) if wanted <= {*fold(move).split()}]


def verbs_of(moves: Sequence[Move]) -> list[str]:
    return [*forms_of(moves), *dict.fromkeys(move.verb for move in listed(moves))]


def read_move(room: Room, seat: int | None, line: str, commands: Iterable[str]) -> list[str]:
    """The legal moves that a line could mean, or raise the refusal that best explains it."""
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
