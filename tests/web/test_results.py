"""What the page is told of teams and goals."""

import boardkit


def test_an_update_has_the_teams_and_the_verdict(serve):
    together = boardkit.Variant("together", game="tic-tac-toe")
    together.cooperative()
    registry = boardkit.Registry()
    registry.register(together)
    table = serve(registry).table(variants=["together"])
    table.play("place a1", "place b1", "place a2", "place b2", "place a3")
    update = table.request("/view?display=true", 1).json()
    assert (update["view"]["winners"], update["view"]["teams"]) == ([0, 1], [[0, 1]])
    assert update["display"]["result"]["verdict"] == "The final score is 1."
