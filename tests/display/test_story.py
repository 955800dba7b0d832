import boardkit
from boardkit._display.status import verdict
from boardkit._display.story import narrate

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
    assert told[0] == "To start: a card is dealt (60 times)."
    assert told[-1].startswith("A turns up ")
    assert told[-1].endswith(". A is out.")


def test_a_resignation_has_a_line_of_its_own_and_explains_the_result(registry):
    match = boardkit.load("tic-tac-toe", registry=registry).new_match()
    match.play(0, "place a1")
    match.resign(0)
    assert narrate(match.events(1), NAMES) == ["Ada: place a1.", "Ada resigns."]
    assert verdict(match.view(1), NAMES) == "Winner: Bo. Ada has resigned."
    assert ">resigned<" in match.to_svg()


def test_a_shuffle_is_told_once_however_many_steps_it_takes(registry):
    variant = boardkit.Variant("mixing", game="farm")
    shuffle = variant.shuffler("stacks")

    @variant.action(phase="bell-closed")
    def stir(s, seat):
        shuffle(s, seat)

    match = boardkit.load("farm", variants=[variant], registry=registry).new_match(seed=1)
    dealt = match.revision
    match.play(0, "stir")
    assert narrate(match.events(0, dealt), NAMES) == ["Ada: stir; shuffle."]
