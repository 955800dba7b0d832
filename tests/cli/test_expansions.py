"""A folder, in each command that takes a variant."""

import json
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def safari(run):
    """What `new` starts, with its example rule switched on, and a row and a picture added."""
    assert run("new --variant-of zoo safari").code == 0
    rules = Path("safari/rules.py")
    top, _, example = rules.read_text().partition("#\n")
    rules.write_text(top + example.replace("# ", ""))
    with Path("safari/add-tiles.csv").open("a") as table:
        table.write("Lion,grass,L,,,3,lion.svg\n")
    Path("safari/lion.svg").write_text('<svg viewBox="0 0 9 9"><circle r="4"/></svg>')
    Path("safari/diary.txt").write_text("private")


@pytest.mark.parametrize("game", ["zoo", "farm", "shires"])
def test_a_new_expansion_loads_as_it_is(game, run):
    run(f"new --variant-of {game} mine")
    assert run(f"games {game} --variant mine/ --json").json["applied"] == ["mine"]


@pytest.mark.parametrize("words", ["zo mine", "zoo expert", "zoo ../mine"])
def test_a_bad_expansion_is_not_started(words, run):
    assert (run(f"new --variant-of {words}").code, list(Path().iterdir())) == (2, [])


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("games zoo", "head-start"),
        ("rules zoo", "18 grass enclosures"),
        ("play zoo --seats random,random", "for each seat before theirs"),
        ("simulate zoo --games 4 --jobs 2", "head-start"),
        ("compare zoo --games 4 --jobs 2", "safari"),
        ("sweep zoo --vary expert=true,false --games 4", "expert"),
        ("translate zoo --lang de", "safari/locale/de.po"),
    ],
)
def test_each_command_takes_the_folder(command, said, run, safari):
    result = run(f"{command} --variant safari")
    assert result.code == 0, result.err
    assert said in result.words


def test_a_saved_game_is_replayed_with_the_folder(run, safari):
    played = run("play zoo --variant safari/ --seats random,random --save g.json --json")
    Path("safari/add-tiles.csv").unlink()
    Path("safari/lion.svg").unlink()
    assert run("replay g.json --variant safari/ --json").json["scores"] == played.json["scores"]


def test_a_site_holds_the_folders_rules_and_pictures_and_no_other_file(run, safari):
    assert run("site zoo --variant safari/ --out public").code == 0
    archive = zipfile.ZipFile(next(Path("public").glob("*.zip")))
    files = {Path(name).name for name in archive.namelist()}
    assert ("rules.py" in files, "diary.txt" in files) == (True, False)
    assert list(json.loads(archive.read("pictures.json"))[1]) == ["lion.svg"]
