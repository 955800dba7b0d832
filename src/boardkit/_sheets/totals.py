"""Telling the rows that add up others from the rows that are pieces."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import NamedTuple, TypeAlias

from boardkit._errors import SetupError
from boardkit._sheets.cells import Location
from boardkit._sheets.headers import FIRST, Header, Line, own_names, plain
from boardkit._sheets.layouts import COUNT
from boardkit._sheets.values import read_number
from boardkit._text import fold

_TOTAL_WORDS = fold(
    "total totals subtotal subtotals sum sums altogether overall Σ "
    "celkem součet mezisoučet spolu toplam toplami summe zwischensumme gesamtsumme gesamt "
    "insgesamt gesamtergebnis totale totaal subtotaal totalt totaux somme soma suma summa razem "
    "összesen yhteensä итого итог всего сумма разом 合計 合计 総計 总计 總計 小計 小计 합계"
).split()
_OTHER_WORDS = fold(
    "grand sub running all in of the no number count card cards tile tiles piece pieces copies "
    "deck size genel ara celkový général general sous"
).split()
_IF_A_PIECE = "If it is a piece, rename it, or list the pieces in a TOML file."

# Each column's sum, both as it stands and with every row taken as often as its count says.
_Sums: TypeAlias = Counter[tuple[str, bool]]


class _Row(NamedTuple):
    line: Line
    numbers: dict[str, float]  # by heading
    has_details: bool  # it has more text than a label, as a piece does
    mentions_total: bool  # as "Total Recall" does, and "Grass total"
    says_total: bool  # and nothing else, as "Total cards" does

    def sums(self) -> _Sums:
        copies = self.numbers.get(COUNT, 1)
        sums = {(heading, False): number for heading, number in self.numbers.items()}
        sums |= {(heading, True): number * copies for heading, number in self.numbers.items()}
        return Counter(sums | {(COUNT, False): copies, (COUNT, True): copies})

    def matches(self, sums: _Sums) -> list[bool]:
        """Whether each of its numbers is a sum. If it has a count, that comes first."""
        return [
            any(math.isclose(self.numbers[heading], sums[heading, way]) for way in (False, True))
            for heading in sorted(self.numbers, key=lambda heading: heading != COUNT)
        ]


def without_totals(header: Header, lines: list[Line]) -> list[Line]:
    """Leave out each row that is surely a total, and refuse one that may be."""
    layout = header.layout
    own = {plain(name) for name in layout.first.samples} if layout.first else set()
    rows = [_read(header, line) for line in lines]
    everything: _Sums = Counter()
    for row in rows:
        everything.update({} if row.mentions_total else row.sums())
    pieces: list[_Row] = []
    above: _Sums = Counter()
    section: _Sums = Counter()  # since the last total
    for row in rows:
        # A total may also stand above the rows that it adds up.
        matches = max(map(row.matches, [section, above] if pieces else [everything]))
        is_own = plain(row.line.cells.get(FIRST)) in own
        if not is_own and _is_total(header, row, matches, pieces, row is rows[-1], above):
            section = Counter()
        else:
            pieces.append(row)
            above.update(row.sums())
            section.update(row.sums())
    return [row.line for row in pieces]


def _is_total(
    header: Header, row: _Row, matches: list[bool], pieces: list[_Row], is_last: bool, above: _Sums
) -> bool:
    """Whether a row is surely a total. One that only may be is refused.

    :param matches: which of its numbers are sums of other rows.
    :param pieces: the rows above it, whose sums are ``above``.
    """
    place = header.place(row.line.number, COUNT if COUNT in row.numbers else FIRST)
    adds_up = bool(matches) and matches[0]
    if row.says_total and not row.has_details:
        if adds_up and all(matches):
            return True
        if pieces and COUNT in row.numbers and not adds_up:
            place.fail(
                f"This looks like a total, but the rows above add up to {above[COUNT, False]:g}. "
                f"Correct it, or delete the row. {_IF_A_PIECE}"
            )
        is_doubtful = True
    elif row.has_details:
        is_doubtful = row.says_total and adds_up
    elif not pieces:
        is_doubtful = row.mentions_total and adds_up and all(matches)
    elif row.mentions_total:
        # A total that is out of date adds up to nothing, but it is still the largest count.
        is_largest = is_last and all(_count(row) > _count(piece) for piece in pieces)
        is_bare = row.line.cells.keys() <= {FIRST, COUNT}
        is_doubtful = (
            _has_gaps(row, pieces[-1])
            or (adds_up and (len(pieces) > 1 or all(matches)))
            or (is_largest and is_bare)
        )
    elif list(row.line.cells) == [COUNT] and header.layout.first:  # a number with no name
        return adds_up and len(pieces) > 1
    else:
        # In words that we don't know, or none. Among a few rows, a sum is often a coincidence.
        is_odd = _has_gaps(row, pieces[-1]) or (len(matches) > 1 and all(matches))
        is_doubtful = adds_up and len(pieces) > 1 and is_odd
        if adds_up and is_last and len(pieces) > 2 and all(matches) and not is_odd:
            place.fail(
                "This adds up the rows above, so it may be a total. If it is one, call it Total. "
                "If it is a piece, move it up."
            )
    if is_doubtful:
        place.fail(f"This may be a total. If it is one, delete the row. {_IF_A_PIECE}")
    return False


def _count(row: _Row) -> float:
    return row.numbers.get(COUNT, 1)


def _has_gaps(row: _Row, piece: _Row) -> bool:
    return bool(piece.line.cells.keys() - row.line.cells.keys() - {COUNT})


def _read(header: Header, line: Line) -> _Row:
    columns, numbers, texts = header.layout.columns, {}, []
    for heading, cell in line.cells.items():
        is_numeric = heading == COUNT or (heading in columns and columns[heading].is_numeric)
        try:
            if is_numeric and isinstance(cell, str | int | float):
                numbers[heading] = float(read_number(cell, Location("")))
                continue
        except SetupError:  # a label may stand in any column
            pass
        texts.append(cell)
    labels = texts or list(header.sheet.rows[line.number].values())  # or beside the table
    words = [re.findall(r"[^\W\d_]+", plain(label)) for label in labels]
    mentioning = [each for each in words if not set(each).isdisjoint(_TOTAL_WORDS)]
    allowed = {*_TOTAL_WORDS, *_OTHER_WORDS, *own_names(header.layout)}
    says_total = any(allowed.issuperset(each) for each in mentioning)
    is_vague = any(each and allowed.issuperset(each) for each in words)  # as "All cards" is
    return _Row(line, numbers, len(texts) > 1, bool(mentioning) or is_vague, says_total)
