import tomllib
from pathlib import Path

import pytest

import boardkit


def test_version(run):
    assert run("--version") == (0, f"boardkit {boardkit.__version__}\n", "")


def test_lists_games_and_bots(run):
    facts = run("games --json").json
    games = {game["name"]: game for game in facts["games"]}
    assert (games["farm"]["min_players"], games["farm"]["max_players"]) == (2, 6)
    assert "short" in games["farm"]["variants"]
    assert {"random", "greedy", "mcts", "reflex"} <= {bot["name"] for bot in facts["bots"]}
    assert "zoo 2 to 4 players" in run("games").words


def test_names_a_broken_plugin_while_the_rest_works(run, install):
    install("wonky", "raise ImportError('no [bold]wheels\\x1b[2J')")
    listed = run("games")
    assert listed.code == 0
    assert r"wonky ImportError: no [bold]wheels\x1b[2J" in listed.words
    assert "wonky" in run("games --json").json["broken"]
    assert run("play tic-tac-toe --seats random,random").code == 0


@pytest.mark.parametrize("name", ["zoo", "farm", "pig", "corners"])
def test_shows_every_name_whole(run, registry, name):
    game = boardkit.load(name, registry=registry)
    names = {*game.options, *game.rules, *game.components, *registry.variants(name)}
    assert names <= set(run(f"games {name}").out.split())


def test_describes_the_game_as_varied(run, write):
    write("open.toml", 'game = "zoo"\n[rules]\nremove = ["paths-connect"]')
    facts = run("games zoo --variant expert --variant open.toml --option side=hard --json").json
    values = {option["name"]: option["value"] for option in facts["options"]}
    removable = {rule["name"]: rule["removable"] for rule in facts["rules"]}
    assert (values["expert"], values["side"]) == (True, "hard")
    assert facts["applied"] == ["expert", "open"]
    assert facts["removed"] == ["paths-connect"]
    assert (removable["inside-board"], removable["no-overlap"]) == (False, True)


def same_game(one, other):
    def facts(game):
        return dict(game.options), dict(game.components), list(game.rules), game.playout(3)[:3]

    return facts(one) == facts(other)


@pytest.mark.parametrize("name", ["zoo", "farm", "pig", "reversi"])
def test_an_export_loads_back_as_the_same_game(run, name):
    assert run(f"games {name} --export box.toml").code == 0
    assert same_game(boardkit.load(name, variants=["box.toml"]), boardkit.load(name))
    assert run(f"games {name} --export").out == Path("box.toml").read_text("utf-8")


def test_an_export_is_easy_to_edit(run):
    text = run("games zoo --export").out
    assert 'entrance = """\n##\n##\n"""' in text
    assert "# How many visitors there are of each colour.\n[components.visitors]\nred = 10" in text
    assert tomllib.loads(text)["format"] == 3


def test_an_export_holds_the_variants_and_options(run, write):
    write(
        "tr.toml",
        """
        game = "farm"
        rules.remove = ["short-game"]
        [components]
        animals = ["keçi", "山羊", 'a "b"']
        deck = { cards = { "keçi+山羊" = 5, 'a "b"' = 5 } }
        """,
    )
    run("games farm --variant tr.toml --option final_collections=3 --export box.toml")
    varied = boardkit.load("farm", variants=["tr.toml"], options={"final_collections": 3})
    assert same_game(boardkit.load("farm", variants=["box.toml"]), varied)


def test_an_export_says_which_code_it_needs(run, write):
    write(
        "house.py",
        """
        import boardkit
        variant = boardkit.Variant("house", game="zoo")
        variant.option("bonus", 2)
        variant.remove("paths-connect")
        """,
    )
    run("games zoo --variant house.py --option bonus=5 --export box.toml")
    assert "give house before this file" in Path("box.toml").read_text("utf-8")
    assert boardkit.load("zoo", variants=[Path("house.py"), "box.toml"]).options.bonus == 5


def test_an_export_never_overwrites(run, write):
    write("box.toml", "mine")
    result = run("games zoo --export box.toml")
    assert (result.code, Path("box.toml").read_text()) == (2, "mine")
    assert "already exists" in result.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("games zo", "Did you mean zoo?"),
        ("games zoo --players 9", "takes 2 to 4 players"),
        ("games zoo farm", "Name one game"),
        ("games --export", "Name a game"),
        ("games zoo --export box.txt", "must end in .toml"),
        ("games zoo --export no/box.toml", "Can't write"),
        ("games zoo --export --json", "Leave out --json"),
    ],
)
def test_bad_input(run, command, words):
    result = run(command)
    assert (result.code, result.out) == (2, "")
    assert words in result.err
