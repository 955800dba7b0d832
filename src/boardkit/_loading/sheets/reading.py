"""A spreadsheet as a variant. It becomes a variant file's text, which is what records embed."""

from __future__ import annotations

import difflib
import re
from collections.abc import Container, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from boardkit._loading.sheets.cells import Location, Sheet, read_text
from boardkit._loading.sheets.csv_files import read_csv
from boardkit._loading.sheets.headers import (
    FIRST,
    Header,
    find_header,
    holds_pieces,
    is_notes,
    plain,
    settle_columns,
)
from boardkit._loading.sheets.layouts import SETTINGS, VALUE, SheetLayout, layouts_of
from boardkit._loading.sheets.look_columns import LookColumns
from boardkit._loading.sheets.tables import TableReader
from boardkit._loading.sheets.toml_text import document
from boardkit._rules.data import Fault, KeyPath, fault_of, key_within
from boardkit._rules.declarations import declarations_of
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.variant_file import FILE_FORMAT, parse_toml
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.files import read_bytes
from boardkit._support.text import listing, printable, quote

ADD = "add"
_ADDITION = re.compile(r"(?:^|[-.])add-(.+)")  # a download may be called "Safari - add-tiles"
_IF_NOTES = 'If this sheet is only for people to read, start its name with "note".'


class NoTable(SetupError):
    """A spreadsheet holds none of a game's components."""


class SheetVariant(Variant):
    """A variant that remembers its cells, so that an error in its data can point to one."""

    places: Mapping[KeyPath, Location] = {}
    left_out: Sequence[str] = ()  # a warning of each column or sheet that wasn't read
    parts: Sequence[SheetVariant] = ()  # if it is made of several spreadsheets


class Book(NamedTuple):
    stem: str
    sheets: list[list[Sheet]]  # for each, the ways in which it can be read


def open_book(path: Path) -> Book:
    if path.suffix.lower() != ".xlsx":
        return Book(path.stem, [read_csv(read_bytes(path, limits.VARIANT_BYTES, SetupError))])
    data = read_bytes(path, limits.WORKBOOK_BYTES, SetupError)
    from boardkit._loading.sheets.workbooks import read_workbook

    return Book(path.stem, [[sheet] for sheet in read_workbook(data)])


def as_variant(
    book: Book, name: str, game: GameDefinition, earlier: Sequence[Variant]
) -> SheetVariant:
    """:param earlier: the variants before it, whose components it may replace too."""
    left_out: list[str] = []
    places: dict[KeyPath, Location] = {}
    top: dict[str, Any] = {}
    sections: dict[str, dict[str, Any]] = {}
    for section, found in _headers(book, layouts_of([game, *earlier]), game.name, left_out):
        look_columns = LookColumns(found)
        header = settle_columns(look_columns.others, left_out)
        if header.layout is SETTINGS:
            top = _settings(header, places)
            continue
        reader = TableReader(header)
        table = sections.setdefault(section, {})[header.layout.component] = reader.read()
        places |= _places_of_addition(reader, table) if section == ADD else reader.places
        for thing, key, text, place in look_columns.cells(reader):
            look = sections.setdefault("looks", {}).setdefault(thing, {})
            if look.setdefault(key, text) != text:
                place.fail(f"An earlier row gives {quote(thing)} another {key}. Keep one.")
            places["looks", thing, key] = place
    data = {"format": FILE_FORMAT, "game": game.name} | top
    for section, tables in sections.items():
        data[section] = _with_tables(section, data.get(section, {}), tables, places)
    text = document(data)
    if len(text.encode()) > limits.VARIANT_BYTES:
        raise SetupError(f"Its components pass the limit of {limits.VARIANT_BYTES:,} bytes.")
    try:
        variant = SheetVariant.from_toml(text, name)
    except SetupError as error:
        fault = fault_of(error)
        raise SetupError((fault and _with_place(fault, places)) or str(error)) from None
    assert isinstance(variant, SheetVariant)
    variant.places, variant.left_out = places, left_out
    return variant


def _places_of_addition(reader: TableReader, table: object) -> dict[KeyPath, Location]:
    """An error comes as rows are added, or else as the game reads them among its own."""
    places = {(ADD, *path[1:]): place for path, place in reader.places.items()}
    # In a list, the game's own rows come first, so the numbers are no longer these.
    return places | {
        p: at for p, at in reader.places.items() if isinstance(table, dict) or not at.row
    }


def _purpose(title: str, components: Container[str]) -> tuple[str, str]:
    """Whether a sheet or a file of this name adds or replaces, and the rest of its name."""
    name = plain(title)
    found = None if name in components else _ADDITION.search(name)
    return (ADD, found[1]) if found else ("components", name)


def _headers(
    book: Book, layouts: dict[str, SheetLayout], game: str, left_out: list[str]
) -> list[tuple[str, Header]]:
    """Each sheet that holds a component or the settings: its section of the file, and header."""
    candidates = [*layouts.values(), *[SETTINGS] * (SETTINGS.component not in layouts)]
    titles = {plain(layout.component): layout for layout in candidates}
    found: dict[tuple[str, str], Header] = {}
    spare = []
    # Of two sheets for one component, the one that lacks its name gets the blame.
    for ways in sorted(
        book.sheets, key=lambda ways: _purpose(ways[0].name, titles)[1] not in titles
    ):
        sheet = ways[0]
        section, title = _purpose(sheet.name or book.stem, titles)
        is_titled = bool(sheet.name) and title in titles
        if _purpose(book.stem, titles)[0] == ADD:  # a workbook's name holds for all its sheets
            section = ADD
        if sheet.is_hidden and is_titled:
            left_out.append(Location(sheet.name).says("It is hidden, so it is not read."))
        if sheet.is_hidden or (not is_titled and (is_notes(sheet.name) or sheet.name[:1] == "#")):
            continue
        header = find_header(ways, candidates, title)
        if problem := (header.sheet if header else sheet).problem:
            raise SetupError(problem)
        if header is None:
            near = difflib.get_close_matches(title, titles, 1, 0.75)
            if near and (sheet.rows or is_titled):
                Location(sheet.name).fail(_no_header(titles[near[0]]))
            if sheet.rows:
                spare.append(sheet)
        elif (twin := found.setdefault((section, header.layout.component), header)) is not header:
            Location(sheet.name).fail(
                f"The sheet {quote(twin.sheet.name)} holds {twin.layout.component} too. "
                f"Put all the rows on one sheet. {_IF_NOTES}"
            )
    if not found:
        raise NoTable(_no_table(layouts, game))
    for sheet in spare:
        if holds_pieces(sheet, layouts.values()):
            Location(sheet.name).fail(
                "It seems to list pieces, but no row is a header for them. "
                f"Start it with one of these: {_all_headers(layouts)}. {_IF_NOTES}"
            )
        problem = f"It holds no component of {game}, so it is left out. {_IF_NOTES}"
        left_out.append(Location(sheet.name).says(problem))
    return [(section, header) for (section, _), header in found.items()]


def _all_headers(layouts: dict[str, SheetLayout]) -> str:
    return printable("; ".join(", ".join(layout.headings) for layout in layouts.values()))


def _no_header(layout: SheetLayout) -> str:
    headings = listing(layout.headings, "and")
    return f"There is no header for {layout.component}. Put a row with {headings} above them."


def _no_table(layouts: dict[str, SheetLayout], game: str) -> str:
    if not layouts:
        return f"{game} has no components for a spreadsheet to replace."
    return printable(
        f"No row is a header for a component of {game}. "
        f"Start with one of these: {_all_headers(layouts)}. "
        f"`boardkit games {game} --export FILE.csv` writes a file to start from."
    )


def _settings(header: Header, places: dict[KeyPath, Location]) -> dict[str, Any]:
    """A variant file's other keys, each a row such as ``options.expert | true``."""
    top: dict[str, Any] = {}
    for line in TableReader(header).lines():
        place, beside = header.place(line.number, FIRST), header.place(line.number, VALUE)
        setting = read_text(line.cells.get(FIRST, ""), place)
        if setting.startswith("#"):
            continue
        path = _path(setting, place)
        if VALUE not in line.cells:
            beside.fail("The cell is empty. Fill it in, or delete the row.")
        table = top
        for part in path[:-1]:
            table = table.setdefault(part, {})
            if not isinstance(table, dict):
                break
        if not isinstance(table, dict) or path[-1] in table:
            place.fail(f"{quote(setting)} is set twice. Keep one row.")
        table[path[-1]] = SETTINGS.columns[VALUE].read(line.cells[VALUE], beside)
        places[tuple(path)] = Location(place.sheet, place.row)
    return top


def _path(setting: str, place: Location) -> list[str]:
    path = []
    try:
        found: Any = parse_toml(f"{setting} = 0")
    except SetupError:
        found = {}
    while isinstance(found, dict) and len(found) == 1:
        ((part, found),) = found.items()
        path.append(part)
    if not path or isinstance(found, dict):
        place.fail(f"{quote(setting)} is no setting. Write a key such as options.NAME.")
    return [path[0].lower(), *path[1:]]


def _with_tables(
    section: str, settings: object, tables: dict[str, Any], places: dict[KeyPath, Location]
) -> dict[str, Any]:
    """One section of the file, from the settings' rows and from whole sheets."""
    if not isinstance(settings, dict):
        places[(section,)].fail(f"Name the table too, as in {section}.NAME.")
    for name in settings.keys() & tables.keys():
        if section != "looks" or not isinstance(settings[name], dict):
            raise SetupError(f"Both a sheet and a setting give {name}. Keep one.")
        settings[name] |= tables[name]
    return tables | settings


def pointing_to_cell(fault: Fault, variants: Sequence[Variant]) -> str:
    """A message with a spreadsheet's row and column in place of a key, or "" if none has it."""
    is_blamed = False
    for variant in variants[::-1]:
        declared = declarations_of(variant)
        is_source = declared.label == fault.source
        if is_source and not is_blamed:
            is_blamed = True
            if declared.toml is not None and not isinstance(variant, SheetVariant):
                break
        # Python that adds to a component gets the blame for all of it, so look further back.
        if is_blamed and isinstance(variant, SheetVariant):
            for part in variant.parts or [variant]:
                # A whole sheet is to blame only if nothing else has given that component rows.
                is_alone = is_source and not variant.parts
                places = {path: at for path, at in part.places.items() if is_alone or at.row}
                if found := _with_place(fault, places):
                    return f"In {declarations_of(part).label}: {found}"
    return ""


def _with_place(fault: Fault, places: Mapping[KeyPath, Location]) -> str:
    """The problem at the narrowest place that holds its path, or "" if none does."""
    path = fault.path
    while path and path not in places:
        path = path[:-1]
    if not path:
        return ""
    if fault.missing_key is not None:
        if cell := places.get((*fault.path, fault.missing_key)):
            return cell.says("The cell is empty. Fill it in, or delete the row.")
        return places[path].says(f"There is no column {quote(fault.missing_key)}. Add it.")
    without_column = [key for key in fault.path[len(path) :] if isinstance(key, str)]
    inner = reduce(key_within, without_column, "")
    return places[path].says(f"{inner}: {fault.problem}" if inner else fault.problem)
