"""How each component is laid out as a table, worked out from its plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from boardkit._loading.sheets.cells import SheetColumn
from boardkit._rules.declarations import Declaring, declarations_of
from boardkit._rules.edits import Component

COUNT, VALUE = "count", "value"


class TableForm(Enum):
    NAMED_RECORDS = auto()  # {"lion": {"face": "grass"}}
    RECORDS = auto()  # [{"face": "grass"}]
    NAMED_VALUES = auto()  # {"red": 10}
    VALUES = auto()  # ["goat", "cow"]
    ONE_VALUE = auto()  # "##/##"


class SheetLayout(NamedTuple):
    component: str
    form: TableForm
    first: SheetColumn | None  # the column of names or values, headed by the component's name
    columns: dict[str, SheetColumn]  # the others, by heading
    under: str = ""  # the key of the component's data that holds the table, if not all of it

    @property
    def repeats_rows(self) -> bool:
        """Whether a count stands for so many rows. If not, the game reads the count itself."""
        return (
            self.form not in (TableForm.NAMED_VALUES, TableForm.ONE_VALUE)
            and COUNT not in self.columns
        )

    @property
    def headings(self) -> list[str]:
        own = self.under or self.component
        first = ["name" if own in self.columns else own] if self.first else []
        return [*first, *self.columns, *[COUNT] * self.repeats_rows]


# The sheet for all that is no table: a variant file's other keys, such as options.expert.
SETTINGS = SheetLayout(
    "settings", TableForm.NAMED_VALUES, SheetColumn(str), {VALUE: SheetColumn(object)}
)


def layouts_of(rulebooks: Iterable[Declaring]) -> dict[str, SheetLayout]:
    """The layout of each component of a game and its variants that a table can hold."""
    edits = (edit for each in rulebooks for edit in declarations_of(each).edits)
    components = [edit.arguments[0] for edit in edits if edit.method == "add_component"]
    layouts = {component.name: _layout(component) for component in components}
    return {name: layout for name, layout in layouts.items() if layout}


def _layout(component: Component) -> SheetLayout | None:
    name, data, under = component.name, component.data, ""
    if component.table:
        under = component.table[0]
        data = data.get(under, {}) if isinstance(data, Mapping) else {}
    declared = {heading: SheetColumn.declared(kind) for heading, kind in component.columns}
    if isinstance(data, str | int | float):
        return SheetLayout(name, TableForm.ONE_VALUE, SheetColumn.of([data]), {})
    if not isinstance(data, Mapping | list | tuple):
        return None
    is_named = isinstance(data, Mapping)
    items = list(data.values() if isinstance(data, Mapping) else data)
    names = SheetColumn(str, samples=list(data) if is_named else ())
    if items:
        has_records = all(isinstance(item, Mapping) for item in items)
    else:
        has_records = bool(declared) and list(declared) not in ([COUNT], [VALUE])
    if has_records:
        keys = dict.fromkeys(key for item in items for key in item)
        if not all(isinstance(key, str) for key in keys):
            return None
        columns = {
            key: SheetColumn.of([item[key] for item in items if key in item]) for key in keys
        }
        if is_named:
            return SheetLayout(name, TableForm.NAMED_RECORDS, names, columns | declared, under)
        return SheetLayout(name, TableForm.RECORDS, None, columns | declared, under)
    column = SheetColumn.of(items) if items else SheetColumn(object)
    if not is_named:
        return SheetLayout(name, TableForm.VALUES, column if items else SheetColumn(str), {}, under)
    heading = COUNT if (column.kind, column.is_list) == (int, False) else VALUE
    columns = dict(list(declared.items())[:1]) or {heading: column}
    return SheetLayout(name, TableForm.NAMED_VALUES, names, columns, under)


def put_under(layout: SheetLayout, table: Any) -> Any:
    return {layout.under: table} if layout.under else table
