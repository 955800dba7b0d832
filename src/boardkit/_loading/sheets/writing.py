"""A loaded game's components as the rows of sheets."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any, TypeAlias

from boardkit._engine.engine import engine_of
from boardkit._loading.sheets.cells import NOT_IN_XML, Sheet, trimmed
from boardkit._loading.sheets.headers import find_header, settle_columns
from boardkit._loading.sheets.layouts import SheetLayout, TableForm, layouts_of, put_under
from boardkit._loading.sheets.tables import TableReader
from boardkit._rules.state import GameInfo
from boardkit._support.errors import SetupError

Rows: TypeAlias = list[list[Any]]  # the header, and then a cell for each column in each row

LONGEST_CELL = 32_767  # that a workbook can hold
_DRAWING = re.compile(r"[#.xX\s]+")


def tables_of(game: GameInfo) -> dict[str, Rows]:
    """The rows of each component that would read back as it is."""
    layouts = layouts_of([engine_of(game).recipe.declared.owner, *game.variants])
    tables = {}
    for name, component in engine_of(game).tables.components.items():
        if name in layouts:
            data = component.table[1](game.components[name]) if component.table else component.data
            try:
                rows = _rows(layouts[name], data)
                if _reads_back(layouts[name], rows, data):
                    tables[name] = rows
            except (SetupError, TypeError, AttributeError):
                continue  # a variant has given it data of another form
    return tables


def empty_additions(game: GameInfo) -> dict[str, Rows]:
    """The header of a table that adds to each component, the largest component first."""
    layouts = layouts_of([engine_of(game).recipe.declared.owner, *game.variants])
    by_size = sorted(tables_of(game).items(), key=lambda table: -len(table[1]))
    return {
        name: [rows[0] + ["picture"] * (bool(layouts[name].first) and "picture" not in rows[0])]
        for name, rows in by_size
        if layouts[name].form is not TableForm.ONE_VALUE
    }


def _rows(layout: SheetLayout, data: Any) -> Rows:
    first, columns = layout.first, layout.columns
    rows: Rows = []
    if layout.form is TableForm.NAMED_VALUES:
        (column,) = columns.values()
        for name, value in data.items():
            has_drawings = column.is_list and not isinstance(value, str) and "\\n" in repr(value)
            rows += [[name, column.write(each)] for each in (value if has_drawings else [value])]
    elif layout.form is TableForm.NAMED_RECORDS:
        for name, record in data.items():
            rows.append([name, *_cells(layout, record), *[1] * layout.repeats_rows])
    elif layout.form is TableForm.ONE_VALUE:
        rows.append([data])
    else:
        for item, alike in groupby(data):
            cells = [first.write(item)] if first else _cells(layout, item)
            count = len(list(alike))
            rows += [[*cells, count]] if layout.repeats_rows else [cells] * count
    trim = [[trimmed(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return [layout.headings, *trim]


def _cells(layout: SheetLayout, record: Mapping[str, Any]) -> list[Any]:
    columns = layout.columns.items()
    return [column.write(record[key]) if key in record else "" for key, column in columns]


def _reads_back(layout: SheetLayout, rows: Rows, data: Any) -> bool:
    for cell in (cell for row in rows for cell in row):
        is_text = (
            isinstance(cell, str) and len(cell) <= LONGEST_CELL and not NOT_IN_XML.search(cell)
        )
        if not (is_text or isinstance(cell, int | float)):
            return False
    numbered = {
        number: {column: cell for column, cell in enumerate(row, 1) if cell != ""}
        for number, row in enumerate(rows, 1)
    }
    header = find_header([Sheet(layout.component, numbered)], [layout], layout.component)
    if header is None or header.row != 1:
        return False
    read = TableReader(settle_columns(header, [])).read()
    return bool(_comparable(read) == _comparable(put_under(layout, data)))


def _comparable(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {key: _comparable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_comparable(item) for item in data]
    return trimmed(data) if isinstance(data, str) and _DRAWING.fullmatch(data) else data
