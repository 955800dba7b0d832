"""The two commands, and what they write."""

import csv
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

import boardkit
from boardkit.bots import Bot
from boardkit.simulation import compare, simulate

HOSTILE = "=[red]<script>$x^$\x1b[2J"
SAMPLE = Path(__file__).with_name("format-1.json")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def test_json_keeps_the_contract(cli):
    code, out, err = cli("simulate farm --seats random,random,random --games 4 --seed 1 --json")
    data = json.loads(out)
    assert (code, err, data["games"], data["cut_off"]) == (0, "", 4, 0)
    assert sum(seat["win_rate"] for seat in data["seats"]) == pytest.approx(1)
    for seat in data["seats"]:
        low, high = seat["win_rate_interval"]
        assert 0 <= low <= seat["win_rate"] <= high <= 1
        assert seat["mean_score"] == sum(score * n for score, n in seat["scores"]) / 4


def test_json_keeps_every_key_of_format_1(cli):
    def keys(value, path=""):
        if isinstance(value, dict):
            return {k for key, each in value.items() for k in keys(each, f"{path}.{key}")}
        return keys(value[0], path) if isinstance(value, list) and value else {path}

    out = cli("compare zoo --variant expert --games 2 --json")[1]
    assert keys(json.loads(SAMPLE.read_text())) <= keys(json.loads(out))


def test_the_tables(cli):
    code, out, _ = cli("simulate tic-tac-toe --seats greedy,random --rotate --games 10")
    assert code == 0
    for words in ("By seat", "By bot", "lead changes", "real choices", "three-in-a-line", "Seed"):
        assert words in out


def test_any_game_is_replayed_from_its_index(cli):
    run = "simulate pig --option target=9 --seats greedy,random --rotate --games 8 --seed 3"
    cli(run, "--csv", "g.csv")
    row = list(csv.DictReader(Path("g.csv").read_text().splitlines()))[5]
    assert cli(run, "--replay", "5", "--save", "five.json")[0] == 0
    match = boardkit.Match.load("five.json")
    assert (match.seed, *match.scores) == tuple(int(row[k]) for k in ("seed", "score_0", "score_1"))
    assert boardkit.Match.from_json(cli(run, "--replay", "5")[1]).history == match.history


@pytest.mark.parametrize(
    ("flags", "base", "variant"),
    [
        ("--option target=5", (100, []), (5, [])),
        ("--variant short.toml", (100, []), (8, ["short"])),
        ("--variant bonus.py --option target=5", (5, []), (5, ["bonus"])),
        ("--variant bonus.py --option target=5 --variant-option target=6", (5, []), (6, ["bonus"])),
        ("--base-variant short.toml --variant bonus.py", (8, ["short"]), (8, ["short", "bonus"])),
        ("--variant own.py --option luck=2 --option TARGET=5", (5, []), (5, ["own"])),
    ],
)
def test_what_is_base_and_what_is_variant(cli, house_rules, flags, base, variant):
    Path("own.py").write_text(
        'import boardkit\nv = boardkit.Variant("own", game="pig")\nv.option("luck", 1)\nprint("hi")'
    )
    data = json.loads(cli(f"compare pig {flags} --games 1 --json")[1])
    sides = [(data[k]["options"]["target"], data[k]["variants"]) for k in ("base", "variant")]
    assert sides == [base, variant]


def test_a_comparison_in_words_and_rows(cli):
    code, out, _ = cli("compare pig --option target=2 --games 30 --seed 1 --csv g.csv")
    assert code == 0
    assert re.search(r"Base +pig \(target=100\) *\nVariant +pig \(target=2\)", out)
    assert "Length in moves falls from" in out
    rows = list(csv.DictReader(Path("g.csv").read_text().splitlines()))
    assert [row["rules"] for row in rows] == ["base", "variant"] * 30
    assert rows[0]["seed"] == rows[1]["seed"] != rows[2]["seed"]


def test_a_failure_leaves_a_record_and_overwrites_nothing(cli):
    Path("bad.py").write_text(
        'import boardkit\nv = boardkit.Variant("bad", game="pig")\n'
        'v.replace("stop")(lambda s, seat: 1 / 0)\n'
    )
    Path("failed-game-0.json").write_text("mine")
    code, _, err = cli("simulate pig --variant bad.py --seed 1")
    assert (code, Path("failed-game-0.json").read_text()) == (1, "mine")
    assert "Traceback" not in err
    assert "more time" not in err
    assert "in failed-game-0-2.json" in err
    assert "bad.py" in Path("failed-game-0-2.traceback.txt").read_text()
    seat, move = re.search(r"seat (\d) then plays `(.*)`", err).groups()
    with pytest.raises(boardkit.RuleError, match="ZeroDivisionError"):
        boardkit.Match.load("failed-game-0-2.json", variants=[Path("bad.py")]).play(int(seat), move)


def test_only_a_run_that_is_out_of_time_is_told_to_allow_more(cli):
    assert "Allow more time" in cli("simulate zoo --seats mcts,mcts --seconds 0.001")[2]


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--csv", "--report", "--replay 0 --save"])
def test_an_output_replaces_only_a_file_of_its_own_kind(cli, flag):
    line, path = f"simulate pig --games 2 {flag} out --seed", Path("out")
    saved_game = boardkit.load("pig").new_match().to_json()
    for theirs in "game,count\nlion,3\n", '<!doctype html>\n<html lang="en">', saved_game:
        path.write_text(theirs)
        code, _, err = cli(line, "1")
        assert (code, path.read_text()) == (2, theirs)
        assert "Choose another path" in err
    path.write_text("")
    assert cli(line, "1")[0] == 0
    first = path.read_bytes()
    assert cli(line, "2")[0] == 0
    assert path.read_bytes() != first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate zo", "Did you mean zoo"),
        ("simulate zoo --seats random", "2 to 4"),
        ("simulate zoo --seats random,gredy", "Did you mean greedy"),
        ("simulate zoo --games 0", "games must be"),
        ("simulate zoo --csv missing/g.csv", "Can't write missing"),
        ("simulate zoo --csv .", "not an ordinary file"),
        ("simulate zoo --report missing/r.html", "Can't write missing"),
        ("simulate zoo --report x --csv x", "same file"),
        ("simulate zoo --replay 3", "needs the run's --seed"),
        ("simulate zoo --replay -1 --seed 1", "--replay must be"),
        ("simulate zoo --save g.json", "goes with --replay"),
        ("compare zoo", "Say what to try"),
        ("compare zoo --variant expert --option refil=add", "Did you mean refill"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, monkeypatch, line, message):
    monkeypatch.setattr("boardkit.simulation._play.play", lambda *_: pytest.fail("it began"))
    code, out, err = cli(line)
    assert (code, out) == (2, "")
    assert message in err
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_the_base_install_runs_and_names_the_missing_extras(tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "scipy", "matplotlib", "dask", "distributed"]))
from boardkit._cli import main
for more in ("2 --csv g.csv", "999999999 --report r.html", "999999999 --scheduler 127.0.0.1:1"):
    sys.argv[1:] = f"compare zoo --variant expert --games {more}".split()
    try:
        main()
    except SystemExit as stop:
        print("exit", stop.code)
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert re.findall(r"exit (\d)", run.stdout) == ["0", "2", "2"]
    assert re.findall(r'pip install "\.\[(\w+)\]"', run.stderr) == ["report", "dask"]


@pytest.mark.slow
@pytest.mark.parametrize("line", ["simulate zoo", "compare zoo --variant obstacles"])
def test_the_report_is_one_page_with_plots(cli, line):
    out = cli(f"{line} --games 3 --seed 1 --json --report r.html")[1]
    data, page = json.loads(out), Page(Path("r.html").read_text("utf-8"))
    assert page.tags.count("svg") >= 4
    assert f"{data.get('base', data)['seats'][0]['win_rate']:.1%}" in page.text
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert all(link.startswith(("#", "data:")) for link in links)
    ids = [value for name, value in page.attributes if name == "id"]
    assert len(ids) == len(set(ids))


def test_a_report_of_one_game_or_none(load):
    game = load("tic-tac-toe")
    assert "1 game of tic-tac-toe" in simulate(game, games=1).to_html()
    assert "nothing to compare" in compare(game, game, games=1, max_moves=1).to_html()


def test_names_stay_text(load, tmp_path):
    class Rude(Bot):
        name = HOSTILE

        def choose(self, view, random):
            return view.legal_moves[0]

    shown = HOSTILE.replace("\x1b", "\\x1b")
    result = simulate(load("tic-tac-toe"), [Rude(), "random"], 4, rotate=True, csv=tmp_path / "g")
    page = Page(result.to_html())
    assert "script" not in page.tags
    verdicts = sum("[red]" in note for note in result.notes)  # if it won more
    assert page.text.count(shown) == 4 + verdicts  # the heading, a table and two plots
    assert str(result).count(shown) == 2 + verdicts
    assert next(csv.DictReader((tmp_path / "g").read_text().splitlines()))["bot_0"] == f"'{shown}"


def test_a_terminal_gets_a_progress_bar(load, monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    simulate(load("tic-tac-toe"), games=7, progress=True)
    out, err = capsys.readouterr()
    assert (out, "7 of 7 games" in err) == ("", True)


def test_training_shows_progress_and_replaces_only_its_own_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        code, out, err = cli("train pig --games 10 --out pig.json")
        assert (code, "learner:weights=pig.json" in out, "100%" in err) == (0, True, True)
    code, _, err = cli("simulate nim --seats learner:weights=pig.json,random")
    assert (code, "trained on pig" in err) == (2, True)
    Path("notes.json").write_text("{}")
    assert cli("train pig --games 10 --out notes.json")[0] == 2
    assert Path("notes.json").read_text() == "{}"


def test_a_study_of_records_names_a_file_that_it_leaves_out(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("simulate pig --seed 1 --replay 0 --save one.json")[0] == 0
    code, out, _ = cli("study one.json two.json --json --report people.html")
    data = json.loads(out)
    assert (code, data["games"], [each["file"] for each in data["left_out"]]) == (
        0,
        1,
        ["two.json"],
    )
    assert "Left out two.json" in Page(Path("people.html").read_text()).text
