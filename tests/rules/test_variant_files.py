import pytest

from boardkit import SetupError, Variant

FILE = """\
game = "zoo"
name = "Şirin, 動物園 +1"

[options]
visitors_per = "square"

[rules]
remove = ["paths-connect"]

[components.boards]
easy = \"\"\"
....
.#..
....
\"\"\"
hard = "../.."
"""


@pytest.mark.parametrize(
    "data",
    [
        FILE.encode(),
        FILE.encode("utf-8-sig"),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + FILE.encode("utf-16-be"),
        FILE.encode("utf-16-le"),
        FILE.encode("utf-32"),
        FILE.replace("visitors_per", "Visitors-Per").replace("square", "SQUARE").encode(),
        FILE.replace("paths-connect", "Paths_Connect")
        .replace('game = "zoo', 'GAME = "Zoo')
        .encode(),
        FILE.replace("[options]", "[Options]")
        .replace("components.boards", "Components.BOARDS")
        .encode(),
        FILE.replace(".#..", "  . # . .\t").encode(),
        FILE.replace('["paths-connect"]', '"paths-connect"').encode(),
    ],
    ids=lambda data: "",
)
def test_a_file_reads_the_same_however_it_was_saved(load, tmp_path, data):
    path = tmp_path / "House.TOML"
    path.write_bytes(data)
    game = load("zoo", variants=[str(path)])
    assert game.variants[0].name == "Şirin, 動物園 +1"
    assert game.options.visitors_per == "square"
    assert "paths-connect" not in game.rules
    assert repr(game.components.boards[0]) == "Grid(4, 3, blocked='b2')"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[optons]", "optons: There is no key 'optons'. Did you mean options?"),
        (
            "[options]\nexpret = true",
            "options.expret: There is no option 'expret'. Did you mean expert?",
        ),
        ("[options]\nexpert = 'yes'", "options.expert: The option expert can't be 'yes'"),
        ("[options]\nexpert = true\nEXPERT = false", "options.EXPERT: It is given twice"),
        ("expert = true", "Put it under [options]"),
        (
            "[rules]\nremove = ['path-connect']",
            "rules.remove[1]: There is no rule 'path-connect'. Did you mean paths-connect",
        ),
        ("[rules]\nremove = ['inside-board']", "inside-board, so it can't be removed"),
        ("[rules]\nremove = ['take']", "would be stuck"),
        ("[rules]\ndelete = []", "rules.delete: There is no key"),
        ("[components.tile]", "components.tile: There is no component 'tile'. Did you mean tiles?"),
        ("options = 3", "options: Expected a table"),
        ("format = 4\nnew = 1", "up to format 3. Upgrade it."),
        ("[options]\nexpert = True", "Write true and false in lower case."),
        ("[options]\nrefill = add", 'Put text in "quotes".'),
        ("[options]\nrefill = \u201cadd\u201d", "Use straight quotes"),
        ("[components.visitors]\nkırmızı = 1", 'Put a key in "quotes"'),  # noqa: RUF001
        ('name = "\\u001b[2J"', "control characters"),
    ],
)
def test_a_mistake_gets_the_file_the_key_and_the_way_out(load, tmp_path, text, message):
    path = tmp_path / "house.toml"
    path.write_text(f'game = "zoo"\n{text}\n', "utf-8")
    with pytest.raises(SetupError) as raised:
        load("zoo", variants=[path])
    assert str(raised.value).startswith(f"In {path}: ")
    assert message in str(raised.value)
    assert str(raised.value).isprintable()


def test_a_legacy_encoding_is_refused_rather_than_guessed():
    with pytest.raises(
        SetupError, match=r"Line 2 is not valid UTF-8 text\. Save the file as UTF-8"
    ):
        Variant.from_toml('game = "zoo"\nname = "Şirin"'.encode("cp1254"))


def test_the_game_must_be_named():
    with pytest.raises(SetupError, match="`game` is missing"):
        Variant.from_toml("")


def test_a_file_is_named_after_itself(load, tmp_path):
    path = tmp_path / "my rules (2).toml"
    path.write_text('game = "zoo"\nlowest_wins = true')
    assert load("zoo", variants=[path]).variants[0].name == "my-rules-2"


def test_a_variant_that_changes_nothing_is_refused(load, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('game = "zoo"\nhelp = "Nothing yet."\n[options]\n# expert = true')
    for variant in path, Variant("house", game="zoo"):
        with pytest.raises(SetupError, match=r"house.*: It changes nothing"):
            load("zoo", variants=[variant])
