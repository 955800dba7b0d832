import functools
import sys

import pytest

import boardkit
from boardkit._cli import main

BONUS = """
import boardkit

variant = boardkit.Variant("bonus", game="pig")

@variant.scoring
def head_start(s, seat):
    return 3 * seat
"""


@pytest.fixture(scope="session")
def load(registry):
    return functools.partial(boardkit.load, registry=registry)


@pytest.fixture
def house_rules(tmp_path):
    """A variant file and an unpackaged Python variant, both for pig."""
    (tmp_path / "short.toml").write_text('game = "pig"\n[options]\ntarget = 8\n')
    (tmp_path / "bonus.py").write_text(BONUS)
    return [tmp_path / "short.toml", tmp_path / "bonus.py"]


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["boardkit", *line.split(), *more])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
