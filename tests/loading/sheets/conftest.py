import io
from pathlib import Path

import attrs
import pytest

import boardkit


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def load(registry):
    """Save a file, and load a game with it. A mapping of sheets' rows is saved as a workbook."""

    def load(content, game="zoo", name=None, before=(), after=(), **more):
        name = name or ("box.xlsx" if isinstance(content, dict) else "box.csv")
        if isinstance(content, dict):
            content = _workbook(content)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return boardkit.load(game, variants=[*before, name, *after], registry=registry, **more)

    return load


def _workbook(sheets, merge=None):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.fixture
def workbook():
    return _workbook


@attrs.define
class Shop(boardkit.State):
    pass


def _shop(**components):
    game = boardkit.GameDefinition("shop", Shop, players=1)

    @game.action()
    def wait(s, seat):
        pass

    for name, data in components.items():

        def read(data, game):
            return data.value

        read.__name__ = name
        game.component(data)(read)
    return game


@pytest.fixture(scope="session")
def shop():
    """Makes a game that has these components as they are, and says nothing of spreadsheets."""
    return _shop
