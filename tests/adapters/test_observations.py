from random import Random

import attrs
import numpy as np
import pytest

import boardkit
from boardkit.adapters import openspiel, pettingzoo
from boardkit.scene import Board, Counter, Item, Piece, Row


def named(table, agent):
    vector = table.observe(agent)["observation"]
    return {table.feature_names[i]: vector[i] for i in vector.nonzero()[0]}


def under(prefix, features):
    return {name.removeprefix(prefix) for name in features if name.startswith(prefix)}


def after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(game.action_id(state.current_player(), move))
    return state


def seen(state, seat):
    strings = state.information_state_string(seat), state.observation_string(seat)
    return *strings, state.observation_tensor(seat)


@pytest.mark.slow
def test_every_number_has_its_own_name(any_game):
    table = pettingzoo.env(any_game)
    assert (len(set(table.feature_names)),) == table.observation_space("player_0")[
        "observation"
    ].shape


def test_tic_tac_toe_in_full():
    table = pettingzoo.env("tic-tac-toe")
    table.reset()
    for move in "place b1", "place a3", "place c2":
        table.step(table.action_id(table.agent_selection, move))
    assert named(table, "player_0") == dict.fromkeys(
        [
            *("seat 0", "turn 1", "phase phase=play"),
            *(f"board:board unblocked {column}{row}" for column in "abc" for row in "123"),
            *("board:board token=seat-0 b1", "board:board token=seat-0 c2"),
            "board:board token=seat-1 a3",
        ],
        1,
    )
    batch = np.stack([table.observe(agent)["observation"] for agent in table.agents])
    assert table.sections(batch)["seat"].tolist() == [[1, 0], [0, 1]]
    assert table.sections(batch)["board:board"].shape[-2:] == (3, 3)


@pytest.mark.parametrize("name", ["zoo:3", "small-boards"])
def test_a_zoo_observation_tells_the_offer_the_hand_and_every_square(load, name):
    table, chooser = pettingzoo.env(load(name)), Random(3)
    table.reset(seed=3)
    visitors = 0
    while not table.terminations["player_0"]:
        s, features = table.match.state, named(table, "player_1")
        assert under("row:offer all id=", features) == {tile.name for tile in s.offer}
        for place, tile in enumerate(s.offer, 1):
            assert features[f"row:offer order id={tile}"] == 0.5**place
        if s.phase == "place":
            assert under("row:hand all id=", features) == {s.tile.name}
            assert under("row:hand all look=", features) == {s.tile.face, s.tile.icon} - {""}
            assert under("row:hand all shape=", features) == {str(s.tile.shape).replace("\n", "|")}
        for seat, zoo in enumerate(s.zoos):
            squares, board = zoo.grid.squares, f"board:zoo-{seat} "
            assert under(board + "tile=", features) == {
                f"{look} {square}"
                for tile, mask in zoo.placed
                for look in filter(None, [tile.face or tile.kind, tile.icon])
                for square in squares(mask)
            }
            standing = {f"{colour} {squares(mask)}" for mask, colour in s.visitors[seat]}
            assert under(board + "token=", features) == standing
            visitors += len(standing)
            ids = [{features[f"{board}id {each}"] for each in squares(m)} for _, m in zoo.placed]
            assert len(set().union(*ids)) == sum(map(len, ids)) == len(ids)
            free = squares(zoo.grid.all & ~zoo.grid.blocked)
            assert under(board + "unblocked ", features) == set(free)
            assert features.get(f"scores {seat}", 0) == table.match.scores[seat]
            assert (f"out {seat}" in features) == (seat not in s.order.seats)
        mask = table.observe(table.agent_selection)["action_mask"]
        table.step(chooser.choice(mask.nonzero()[0]))
    assert visitors or name == "small-boards"


@pytest.mark.slow
def test_a_tiles_squares_are_joined():
    table = pettingzoo.env("corners")
    table.reset()
    table.step(table.action_id("player_0", "place e5 f5 f6"))
    features = named(table, "player_0")
    assert under("board:board joins-", features) == {"right e5", "down f5"}
    assert features["row:hand-0 all count"] == 20


def test_a_farm_observation_tells_the_top_cards_and_nothing_hidden(load):
    game = openspiel.game(load("farm:2"))
    rest = [card.name for card in game.game.components.deck]
    for name in "goat", "cow", "lamb+duck":
        rest.remove(name)
    one, other = (
        after(game, *(f"deal {card}" for card in ["lamb+duck", *order]), "flip")
        for order in (["goat", "cow", *rest], ["cow", "goat", *reversed(rest)])
    )
    for seat in 0, 1:
        assert seen(one, seat) == seen(other, seat)
    features = dict(zip(game.feature_names, one.observation_tensor(1), strict=True))
    assert under("stack:pile-0 look=", filter(features.get, features)) == {"lamb", "duck"}
    assert features["stack:stack-0 count"] == 29
    for state in one, other:
        for move in "wait", "flip":
            state.apply_action(state.string_to_action(move))
    assert all(a != b for a, b in zip(seen(one, 0), seen(other, 0), strict=True))


def test_a_kuhn_observation_shows_only_the_seats_own_card():
    game = openspiel.game("kuhn-poker")
    one, other = (after(game, "deal Q", f"deal {card}", "pass", "bet", "pass") for card in "JK")
    assert seen(one, 0) == seen(other, 0)
    assert all(a != b for a, b in zip(seen(one, 1), seen(other, 1), strict=True))

    table, observed = pettingzoo.env("kuhn-poker"), {}
    for seed in range(40):
        table.reset(seed=seed)
        observed[table.match.state.cards] = table.observe("player_0")["observation"].tobytes()
    assert len(observed) == 6
    assert len({(cards[0], vector) for cards, vector in observed.items()}) == 3
    assert len(set(observed.values())) == 3


@attrs.define
class Peek(boardkit.State):
    phase: str = "hide"
    coin: str = ""
    steps: int = 0


def test_a_seat_remembers_what_it_saw_though_no_event_told_it():
    peek = boardkit.GameDefinition("peek", Peek, players=2)

    @peek.chance(boardkit.OneOf("side", ["heads", "tails"]), seen_by=lambda s: ())
    def hide(s, side):
        s.coin, s.phase = side, "play"

    @peek.action()
    def go(s, seat):
        s.steps += 1

    @peek.secret("coin")
    def glimpse(s, seat):
        return s.coin if (seat, s.steps) == (0, 1) else ""

    @peek.redeal
    def redeal(s, seat, shuffled):
        s.coin = s.coin or next(shuffled(["heads", "tails"]))

    game = openspiel.game(boardkit.load(peek))
    one, other = (after(game, f"hide {side}", "go", "go") for side in ("heads", "tails"))
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert seen(one, 1) == seen(other, 1)


def test_a_game_without_a_scene_is_observed_through_its_fields(load):
    table = pettingzoo.env(load("solo-nim"))
    table.reset()
    table.step(table.action_id("player_0", "take 2"))
    assert named(table, "player_0")["note:heap number=0"] == 7


@attrs.define
class Count(boardkit.State):
    steps: int = 0


def observations(draw, steps):
    game = boardkit.GameDefinition("count", Count, players=1)

    @game.action()
    def go(s, seat):
        s.steps += 1

    game.scene(lambda s, seat: draw(s.steps))
    table = pettingzoo.env(boardkit.load(game))
    table.reset()
    for _ in range(steps):
        observation = table.observe("player_0")
        assert observation in table.observation_space("player_0")
        yield observation["observation"].tobytes()
        table.step(0)


NAMES = "x", "o", "black", "white", "king", "çiçek"


@pytest.mark.parametrize(
    "draw",
    [
        lambda n: [Board("b", boardkit.Grid(2, 2), [Piece(1, NAMES[n])])],
        lambda n: [Row("r", [Item(str(n), "die")])],
        lambda n: [Row("r", [Item("?", NAMES[n])])],
        lambda n: [Row("r", [Item(name, name) for name in NAMES[n:] + NAMES[:n]])],
        lambda n: [Row("r", [Item("a", "a")] * 100 * n)],
        lambda n: [Counter("c", (-(10**50), -1, 0, 1, 2, 10**50)[n])],
    ],
)
def test_what_no_declaration_names_is_still_told_apart(draw):
    assert len(set(observations(draw, 6))) == 6


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda n: [Counter(f"c{n}", 0)], "same parts all game long"),
        (lambda n: [Board("b", boardkit.Grid(n + 1, 1))], "full size from the start"),
    ],
)
def test_a_scene_that_grows_is_refused(draw, words):
    with pytest.raises(boardkit.RuleError, match=words):
        list(observations(draw, 2))
