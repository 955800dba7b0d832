"""What another toolkit needs of a view's SVG: names, and knowing what was clicked."""

from xml.etree import ElementTree

import pytest

import boardkit


@pytest.mark.parametrize("name", ["zoo", "hearts", "chess", "hex", "isle", "shires"])
def test_all_that_a_move_points_at_has_its_identifier(registry, name):
    match = boardkit.load(name, registry=registry).new_match(1)
    picked = 0
    for _ in range(6):
        view = match.view(match.turn)
        svg = ElementTree.fromstring(view.to_svg())
        move = view.legal_moves[0]
        for pick in (pick for pick in view.picks(move) if pick.part):
            part = svg.find(f".//*[@data-part='{pick.part}']")
            wanted = [("square", square) for square in pick.squares] or [("item", pick.item)]
            assert all(part.find(f".//*[@data-{kind}='{id}']") is not None for kind, id in wanted)
            picked += 1
        match.play(match.turn, move)
    assert picked


def test_a_hidden_card_has_no_identifier(registry):
    match = boardkit.load("hearts", registry=registry).new_match(1)
    items = ElementTree.fromstring(match.to_svg(0)).findall(".//*[@data-item]")
    shown = {item.get("data-item") for item in items}
    assert shown & {*map(str, match.state.hands[0]), *map(str, match.state.hands[1])} == {
        *map(str, match.state.hands[0])
    }


def test_players_are_called_by_their_names_which_stay_text(registry):
    view = boardkit.load("goofspiel", registry=registry).new_match(1).view(0)
    svg = ElementTree.fromstring(view.to_svg(["Ann", "<b>{Bo}"]))
    texts = ["".join(svg.find(f".//*[@data-seat='{seat}']").itertext()) for seat in (0, 1)]
    assert [texts[0].startswith("Ann (you)"), texts[1].startswith("<b>{Bo}")] == [True, True]
    assert "Waiting for Ann and <b>{Bo}" in "".join(svg.itertext())
    with pytest.raises(boardkit.SetupError, match="a name for each of the 2 seats"):
        view.to_svg(["Ann"])
