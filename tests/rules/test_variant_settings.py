"""What a variant can change besides rules, options and components."""

import pickle
import random
from collections import Counter
from itertools import permutations

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, Match, Pile, RecordError, RuleError, SetupError, State, Variant
from boardkit.scene import Look, Note, Row
from boardkit.simulation import simulate
from boardkit.testing import check_game, play


def toml(text, game="farm"):
    return Variant.from_toml(f'game = "{game}"\n{text}')


# Players and the objective


def test_a_variant_changes_the_number_of_players():
    wide = toml("players = [1, 7]")
    assert boardkit.load("farm", 7, variants=[wide]).player_counts == range(1, 8)
    assert boardkit.load("farm", variants=[toml("players = [3, 7]")]).players == 3
    assert boardkit.load("farm", variants=[wide, toml("players = 4")]).players == 4
    with pytest.raises(SetupError, match="farm with its variants takes 1 to 7 players, not 8"):
        boardkit.load("farm", 8, variants=[wide])
    with pytest.raises(SetupError, match="farm takes 2 to 6 players"):
        boardkit.load("farm", 7)


def test_a_record_keeps_its_changed_players():
    match = boardkit.load("farm", 7, variants=[toml("players = [2, 7]")]).new_match(1)
    assert Match.from_json(match.to_json()).state == match.state


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("players = [5, 1]", "players: A game takes from 1 to 32 players, not 5 to 1"),
        ("players = [1, 2, 3]", "players: Give one number, or the least and the most"),
        ('players = "1-5"', "players: Expected a whole number"),
        ("stakes = -1", "stakes: Expected a whole number from 1"),
        ("teams = [0, 1]", r"teams\[1\]: Expected a list"),
        ("teams = [[0, 1]]", "teams: List the seats of two or more teams"),
        ('lowest_wins = "yes"', "lowest_wins: Expected true or false"),
        ('[looks.goat]\ncolour = "red"', "looks.goat: The colour 'red' must be written as #rrggbb"),
        ('[looks.goat]\nart = "<script>"', "must be SVG path data alone"),
        ('[looks.goat]\nlike = "gaot"', "There is no look 'gaot'. Did you mean goat?"),
        ('[looks.roster]\ntitle = "x"', "There is no look 'roster'. Did you mean rooster?"),
        ('[looks.goat]\ntitle = "\\u001b[2J"', "control characters"),
    ],
)
def test_a_mistake_names_its_key(text, message):
    with pytest.raises(SetupError, match=message):
        boardkit.load("farm", variants=[toml(text)])


def finished(race, *variants):
    """Seat 0 reaches 5, and seat 1 has 2."""
    game = boardkit.load(race, variants=variants)
    return play(game.new_match(), "step 2", "step 1", "step 2", "step 1", "step 1")


def test_a_file_changes_the_objective(race):
    lowest = toml("lowest_wins = true", "race")
    assert finished(race).winners == (0,)
    assert finished(race, lowest).winners == (1,)
    assert finished(race, lowest, toml("lowest_wins = false", "race")).winners == (0,)
    assert finished(race, toml("cooperative = true", "race")).winners == (0, 1)
    teams = boardkit.load("farm", variants=[toml("teams = [[0, 2], [1, 3]]")])
    assert teams.teams(teams.first_state) == ((0, 2), (1, 3))


def test_a_variant_changes_the_stakes():
    def payoffs(*variants):
        match = boardkit.load("kuhn-poker", variants=variants).new_match(chance="manual")
        while match.turn is None:
            match.play_chance(match.chance_outcomes()[0][0])
        play(match, "bet", "bet")
        return sorted(match.game.payoffs(match.state))

    assert payoffs() == [-2, 2]
    assert payoffs(toml("stakes = false", "kuhn-poker")) == [-1, 1]
    assert boardkit.load("farm", variants=[toml("stakes = 60")]).stakes == 60


# Rules that the game never declared


def head_start(name, seat, style):
    variant = Variant(name, game="race")

    def move_up(s):
        s.positions = boardkit.put(s.positions, seat, sum(s.positions) + 1)

    if style == "setup":
        variant.setup(move_up)
    else:
        variant.wrap("setup")(lambda setup, s: (setup(s), move_up(s)))
    return variant


@pytest.mark.parametrize("first", ["setup", "wrap"])
@pytest.mark.parametrize("second", ["setup", "wrap"])
def test_set_ups_stack_in_order(race, first, second):
    variants = [head_start("one", 0, first), head_start("two", 1, second)]
    assert boardkit.load(race, variants=variants).first_state.positions == (1, 2)


def test_undeclared_winners_can_be_wrapped_and_stack_with_the_objective(race):
    upset = Variant("upset", game="race")
    upset.wrap("winners")(lambda winners, s, scores: {0, 1} - set(winners(s, scores)))
    assert finished(race, upset).winners == (1,)
    assert finished(race, upset, toml("lowest_wins = true", "race")).winners == (0,)
    declared = Variant("declared", game="race")
    declared.winners(lambda s, scores: [1])
    assert finished(race, upset, declared).winners == (0,)
    assert "winners" not in boardkit.load(race).rules


def test_a_wrap_of_winners_sees_whether_a_goal_was_reached(race):
    together, kind = Variant("together", game="race"), Variant("kind", game="race")

    @together.goal
    def far(s, scores):
        return sum(scores) > 7

    kind.wrap("winners")(lambda winners, s, scores: winners(s, (scores[0] + 1, scores[1])))
    assert finished(race, together).winners == ()
    assert finished(race, together, kind).winners == (0, 1)


def test_a_wraps_docstring_is_what_players_read(race):
    exact = Variant("exact", game="race")

    @exact.wrap("no-overshoot")
    def short_steps(holds, s, seat, length):
        """You may step only one."""
        return length == 1 and holds(s, seat, length)

    match = boardkit.load(race, variants=[exact]).new_match()
    assert str(match.why_not(0, "step 2")) == "You may step only one."


def test_a_name_that_the_game_has_is_refused_whatever_sort_of_thing_has_it():
    older = Variant("older", game="farm")
    older.scoring(lambda_named("ring_wins", lambda s, seat: 10))
    with pytest.raises(SetupError, match="The rule ring-wins already exists"):
        boardkit.load("farm", variants=[older])
    older = Variant("older", game="farm")
    older.component(4)(lambda_named("other_cards", lambda data, game: data.number()))
    with pytest.raises(SetupError, match="The component other_cards already exists"):
        boardkit.load("farm", variants=[older])


def lambda_named(name, function):
    function.__name__ = name
    return function


# What rules can ask


def test_allows_asks_the_choices_and_the_checks(race):
    match = play(boardkit.load(race).new_match(), "step 2", "step 1", "step 2")
    allowed = [match.game.allows(match.state, 0, "step", length) for length in (1, 2, 3)]
    assert allowed == [True, False, False]  # though it is seat 1's turn
    with pytest.raises(SetupError, match="Did you mean step"):
        match.game.allows(match.state, 0, "stop", 1)


@pytest.mark.parametrize(
    ("side", "sides"), [("hard", "hard hard"), (["easy", "hard"], "easy hard")]
)
def test_a_per_seat_option_reads_the_same_however_it_was_given(side, sides):
    game = boardkit.load("zoo", options={"side": side})
    assert [game.option_for("side", seat) for seat in (0, 1)] == sides.split()


# Fields in the picture


def with_fields(**more):
    variant = Variant("purse", game="farm")
    variant.field("coins", 3, per_seat=True, **more)
    variant.field("weather", "sunny")
    variant.field("spent", 0, drawn=False)
    return variant


def own_parts(game, seat=None):
    parts = game.new_match(1).view(seat).to_dict()["scene"]
    return [part for part in parts if part["id"].startswith("field-")]


def test_a_variants_fields_are_drawn():
    game = boardkit.load("farm", variants=[with_fields(label="Gold")])
    first, second, weather = own_parts(game)
    assert [(p["type"], p["label"], p["seat"], p["value"]) for p in (first, second)] == [
        ("counter", "Gold", 0, 3),
        ("counter", "Gold", 1, 3),
    ]
    assert weather["text"] == "Weather: sunny"
    assert "Gold" in game.new_match(1).to_svg()


def test_a_variant_that_draws_for_itself_is_not_drawn_twice():
    variant = with_fields()
    variant.wrap("scene")(lambda scene, s, seat: [*scene(s, seat), Note("mine", s.weather)])
    assert own_parts(boardkit.load("farm", variants=[variant])) == []


def test_a_secret_field_shows_only_what_the_viewer_knows():
    variant = with_fields()
    variant.secret("coins")(
        lambda_named(
            "own", lambda s, me: tuple(c if n == me else None for n, c in enumerate(s.coins))
        )
    )
    mine, theirs, _ = own_parts(boardkit.load("farm", variants=[variant]), 0)
    assert (mine["value"], theirs["value"], theirs["drawn"]) == (3, 0, False)


def test_a_variants_zone_needs_no_field_and_is_drawn():
    variant = Variant("tasks", game="farm")
    variant.zone("tasks", ["milk"], seen_by="owner")
    mine, theirs = own_parts(boardkit.load("farm", variants=[variant]), 0)
    assert [mine["items"][0]["id"], theirs["items"][0]["id"]] == ["milk", "?"]


# Looks


def test_a_renamed_animal_keeps_its_picture():
    renamed = toml(
        """
        components.animals = ["koza", "lamb", "cow", "rooster", "duck"]
        looks.koza = { like = "goat", title = "Koza Líza" }
        looks.cow = "Daisy"
        """
    )
    base, looks = boardkit.load("farm").looks, boardkit.load("farm", variants=[renamed]).looks
    assert base["goat"].art
    assert (looks["koza"].art, looks["koza"].colour) == (base["goat"].art, base["goat"].colour)
    assert (looks["koza"].title, looks["cow"].title) == ("Koza Líza", "Daisy")
    assert looks["cow"].art == base["cow"].art


def test_default_colours_differ():
    names = ["červená", "zelená", "modrá", "žlutá", *"abcdefgh"]
    assert Look("červená").colour == Look("zelená").colour
    variant = Variant("many", game="farm")
    variant.set_component("animals", names)
    variant.set_component("deck", {"every_set_of": [11, 12]})
    looks = boardkit.load("farm", variants=[variant]).looks
    assert len({looks[name].colour for name in names}) == len(names)


# Shuffling


@attrs.define
class Cards(State):
    pile: Pile = attrs.Factory(lambda: Pile("abcd"))


def shuffling_game(effect=None, **how):
    definition = GameDefinition("mixer", Cards, players=1)
    shuffle = definition.shuffler("pile")

    @definition.action(phase="play")
    def mix(s, seat):
        (effect or shuffle)(s, **how)
        s.phase = "done"

    definition.end(lambda_named("done", lambda s: s.phase == "done"))
    definition.scene(lambda s, seat: [Row("pile", [boardkit.scene.Item(c, c) for c in s.pile])])
    return boardkit.load(definition)


def every_ending(game, state):
    if state.is_over:
        return ["".join(state.pile)]
    outcomes = game.chance_outcomes(state)
    assert {weight for _, weight in outcomes} == {1}
    return [
        end for move, _ in outcomes for end in every_ending(game, game.apply(state, None, move))
    ]


@pytest.mark.parametrize(
    ("how", "orders"),
    [
        ({}, ["".join(p) for p in permutations("abcd")]),
        ({"top": 2}, ["abcd", "abdc"]),
        ({"bottom": 3}, ["".join(p) + "d" for p in permutations("abc")]),
        ({"top": 1}, ["abcd"]),
    ],
)
def test_a_shuffle_gives_each_order_in_one_way(how, orders):
    game = shuffling_game(**how)
    after = game.apply(game.first_state, 0, "mix")
    assert Counter(every_ending(game, after)) == Counter(orders)


@pytest.mark.slow
def test_a_shuffle_is_recorded_and_unseen():
    game = shuffling_game()
    match = game.new_match(7)
    events = match.play(0, "mix")
    assert [event.move for event in events] == ["mix", *["chance-mix"] * 3]
    assert pickle.loads(pickle.dumps(match)).state == match.state
    assert type(match.state.pile) is Pile
    assert check_game(game).games


def test_a_shuffle_of_too_many_is_the_rules_fault():
    with pytest.raises(RuleError, match="shuffled 5 cards of the 4 in pile"):
        shuffling_game(top=5).new_match().play(0, "mix")


def test_a_rules_own_luck_is_reported():
    def by_itself(s):
        s.pile = Pile(random.sample(s.pile, 4))

    game = shuffling_game(by_itself)
    match = play(game.new_match(1), "mix")
    with pytest.raises(RecordError, match=r"`mix` gives another result each time.*shuffler"):
        match.to_json()
    results = simulate(game, ["random"], games=4, seed=1)
    assert results.to_dict()["repeatable"] is False
    assert "draws its own random numbers" in str(results)
    assert simulate(shuffling_game(), ["random"], games=4, seed=1).repeatable
