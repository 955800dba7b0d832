import subprocess
import sys

import pytest

import boardkit
from boardkit import PluginError, Registry, SetupError, Variant, hookimpl


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out a distribution with an entry point, as pip would."""
    monkeypatch.syspath_prepend(tmp_path)

    def write(name, source, entry_points=""):
        info = tmp_path / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(entry_points or f"[boardkit]\n{name} = {name}\n")
        (tmp_path / f"{name}.py").write_text(f"import boardkit\n{source}\n")
        monkeypatch.delitem(sys.modules, name, raising=False)

    return write


def hook(name, result):
    return f"@boardkit.hookimpl\ndef {name}():\n    return {result}"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("raise SystemExit('bye')", "SystemExit: bye"),
        (hook("boardkit_game", "[]"), "no hook 'boardkit_game'. Did you mean boardkit_games"),
        (hook("boardkit_games", "1 / 0"), "ZeroDivisionError"),
        (hook("boardkit_games", "['chess']"), "gave 'chess', which is not a game"),
        ("def boardkit_games(): return []", "Put @boardkit.hookimpl above it"),
        ("", "has no hooks"),
        (
            hook("boardkit_games", "[boardkit.GameDefinition('ZOO', boardkit.State, players=2)]"),
            "Another game is already registered as ZOO",
        ),
    ],
)
def test_a_broken_plugin_is_named_and_the_rest_work(install, source, cause):
    install("a_broken", source)
    extra = "boardkit.Variant.from_toml('game=\"zoo\"\\nplayers=3', name='extra')"
    install("b_sound", hook("boardkit_variants", f"[{extra}]"))
    registry = Registry()
    assert list(registry.broken) == ["a_broken"]
    assert cause in registry.broken["a_broken"]
    assert len(boardkit.load("zoo", variants=["extra"]).components.tiles) == 65
    with pytest.raises(SetupError, match="The plugin a_broken failed to load"):
        boardkit.load("no-such-game")


def test_plugins_register_in_code_and_only_where_asked(race):
    long = Variant("long", game="race")
    long.set_option("goal", 9)

    class Plugin:
        @hookimpl
        def boardkit_games(self):
            yield race

        @hookimpl
        def boardkit_variants(self):
            return [long]

    registry = Registry(Plugin(), installed=False)
    assert (list(registry.games()), registry.bots()) == (["race"], {})
    assert boardkit.load("race", registry=registry).options.goal == 5
    assert boardkit.load("Race", variants=["LONG"], registry=registry).options.goal == 9
    assert "race" not in Registry().games()


def test_a_refused_plugin_adds_nothing(new_race):
    class Plugin:
        @hookimpl
        def boardkit_games(self):
            return [new_race(name="other"), new_race()]

    registry = Registry(new_race(), installed=False)
    with pytest.raises(PluginError, match="already registered as race"):
        registry.register(Plugin())
    assert list(registry.games()) == ["race"]


@pytest.mark.slow
def test_loading_a_game_imports_nothing_heavy():
    code = "import sys, boardkit; boardkit.load('zoo').new_match(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"numpy", "rich", "typer", "fastapi", "starlette", "hypothesis", "cloudpickle"}
    assert "boardkit_zoo" in modules
    assert not heavy & {module.partition(".")[0] for module in modules}


def test_a_game_with_its_own_entry_point_is_imported_only_when_asked_for(install, new_race):
    source = "import attrs\ngame = boardkit.GameDefinition('late', boardkit.State, players=1)"
    install("late", source, "[boardkit.games]\nlate = late:game\nmisnamed = late:game\n")
    registry = Registry()
    boardkit.load("zoo", registry=registry)
    assert "late" not in sys.modules
    assert boardkit.load("LATE", registry=registry).name == "late"
    assert "misnamed" not in registry.games()
    assert registry.broken == {"misnamed": "It must be a GameDefinition called misnamed."}
    own = new_race(name="late")
    assert Registry(own).games()["late"] is own
    with pytest.raises(boardkit.SetupError, match="Did you mean late"):
        boardkit.load("lat")
