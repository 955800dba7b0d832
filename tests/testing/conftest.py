import sys
from typing import NamedTuple

import pytest

from boardkit._cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def boardkit_command(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["boardkit", *words])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def briefly(monkeypatch):
    """Small budgets, for tests that are not about what the kit can find."""
    monkeypatch.setattr("boardkit.testing._search._GAMES", 6)
    monkeypatch.setattr("boardkit.testing._search._INSPECTED", 10)
    monkeypatch.setattr("boardkit.testing._hash_order._PROCESSES", 1)
    monkeypatch.setattr("boardkit.testing._search._ATTEMPTS", 20)
