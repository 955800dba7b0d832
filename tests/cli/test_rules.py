"""`boardkit rules`."""

from pathlib import Path

import pytest

VARIANTS = Path(__file__).parents[2] / "examples" / "variants"


def test_the_sheet_has_its_sections_in_order(run):
    headings = [line for line in run("rules zoo").out.splitlines()[2:] if line[:1].strip()]
    assert headings == ["Goal", "Components", "Set-up", "A turn", "Placement", "Scoring", "The end"]


def test_variants_options_and_players_reach_the_sheet(run):
    rule = "Every path must lead to your entrance"
    assert f"- {rule}" in run("rules zoo").words
    words = run(
        "rules zoo --players 3 --option expert=yes --variant", f"{VARIANTS}/open_plan.toml"
    ).words
    assert "(3 players)" in words
    assert "The option expert is on." in words
    assert f"- {rule}" not in words
    assert f"[No longer applies: open plan] {rule}" in words


def test_a_variant_file_brings_its_own_language(run):
    Path("house.toml").write_text('game = "nim"\n[translations.eo]\nGoal = "Celo"\n')
    sheet = run("rules nim --variant house.toml --lang eo --json").json
    assert (sheet["lang"], sheet["sections"][1]["title"]) == ("eo", "Celo")


def test_a_page_is_written_and_can_be_written_again(run):
    for players in 2, 3:
        assert run(f"rules farm --players {players} --html farm.html").code == 0
        assert f"{players} players" in Path("farm.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("rules farm --html house.toml", "must end in .html"),
        ("rules farm --html nowhere/farm.html", "Choose another path"),
        ("rules farm --html farm.html --json", "Leave out --json"),
        ("rules farm --html farm.html --lang xx", "There is no language"),
        ("rules fram", "Did you mean farm"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(run, command, says):
    result = run(command)
    assert result.code == 2
    assert says in result.words
    assert not list(Path().iterdir())
