"""What the rules sheet says of positions, endings, decks and boards with edges."""

import boardkit


def sections(game):
    sheet = game.rules_sheet()
    return {each.id: [line.text for line in each.lines] for each in sheet.sections}


def test_a_position_is_explained_beside_its_rule_and_its_text_is_no_rule(registry):
    chess, go = (sections(boardkit.load(name, registry=registry)) for name in ("chess", "go"))
    assert any(text.startswith("Two positions are the same") for text in chess["end"])
    assert any(text.startswith("Two positions are the same") for text in go["turn"])
    assert "FEN" not in str(chess)


def test_a_start_is_mentioned_and_not_shown(registry):
    game = boardkit.load("chess", start="7k/8/6K1/8/8/8/8/R7 w - - 0 1", registry=registry)
    assert sections(game)["changes"] == ["Play starts from a position that was given."]


def test_an_ending_that_waits_for_the_round_says_so(registry):
    variant = boardkit.Variant("short", game="pig")

    @variant.end(finish_round=True)
    def ten_points(s):
        """The game ends when someone has ten points."""
        return max(s.game.scores(s)) >= 10

    said = sections(boardkit.load("pig", variants=[variant], registry=registry))["end"]
    assert "The game ends when someone has ten points. The round is then played to its end." in said


def test_components_have_faces_corners_and_edges(registry):
    sheet = boardkit.load("shires", registry=registry).rules_sheet()
    (components,) = (each for each in sheet.sections if each.id == "components")
    faces = {item.face.title for line in components.lines for item in line.pictures if item.face}
    assert len(faces) == 17
    isle = sections(boardkit.load("isle", registry=registry))["components"]
    assert isle[0] == "1 board with 19 areas, 54 corners and 72 edges."
    assert "seat-3" not in str(isle)


def test_the_highest_score_wins_only_if_no_ending_names_a_winner(race):
    @race.end(winners=lambda s: 0)
    def caught(s):
        return s.positions == (1, 1)

    assert "without a winner, the highest score wins" in boardkit.load(race).rules_sheet().to_text()
