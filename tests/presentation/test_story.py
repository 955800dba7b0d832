import boardkit
from boardkit._presentation.story import narrate

NAMES = ["Ada", "Bo"]


def test_chance_follows_the_move_that_led_to_it(registry):
    match = boardkit.load("pig", registry=registry).new_match(chance="manual")
    for die in (4, 5):
        match.play(0, "roll")
        match.play_chance(f"die {die}")
    match.play(0, "stop")
    told = narrate(match.events(0), NAMES)
    assert told == ["Ada: roll; die 4.", "Ada: roll; die 5.", "Ada: stop."]
    assert narrate(match.events(0, 3), NAMES) == ["Chance: die 5.", "Ada: stop."]


def test_an_undo_is_not_told_as_a_move(registry):
    match = boardkit.load("tic-tac-toe", registry=registry).new_match()
    match.play(0, "place a1")
    match.undo()
    match.play(0, "place b2")
    told = narrate(match.events(0), NAMES)
    assert told == ["Ada: place a1.", "Ada takes back place a1.", "Ada: place b2."]


def test_a_seats_moves_share_a_line_only_if_asked(wide):
    match = boardkit.load(wide).new_match()
    for move in ("drop a", "drop b"):
        match.play(0, move)
    assert narrate(match.events(0), NAMES) == ["Ada: drop a, drop b."]
    assert narrate(match.events(0), NAMES, join_moves=False) == ["Ada: drop a.", "Ada: drop b."]


def test_a_deal_is_one_line_and_going_out_is_told(registry):
    match = boardkit.load("farm", players=6, registry=registry).new_match(seed=1)
    for _ in range(9 * 6 + 1):  # ten cards each
        match.play(match.turn, "flip")
    told = narrate(match.events(None), "ABCDEF")
    assert told[0] == "To start: deal (60 times)."
    assert told[-1].startswith("A turns up ")
    assert told[-1].endswith(". A is out.")
