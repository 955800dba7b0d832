"""Moves with too many selections or bundles for an id each, and the newer parts of scenes."""

from itertools import product
from random import Random

import attrs
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import boardkit
from boardkit import Bundle, Grid, OneOf, Pieces, Player, Resources, Several, Subsets
from boardkit.adapters import gymnasium, openspiel, pettingzoo
from boardkit.scene import Board, Item, Look, Piece, Row, Tokens

KINDS = "wood", "ore", "wool"
PURSE = Resources(wood=2, ore=1)


@attrs.define
class Market(boardkit.State):
    moves: int = 0


def market():
    game = boardkit.GameDefinition("market", Market, players=2)
    give, get = Bundle("give", KINDS, 40), Bundle("get", KINDS, 40)

    def any_for_a_list(s, seat):
        return {Subsets(PURSE, 2, 3): [Resources(wool=1), Resources(wool=2), Resources(ore=3)]}

    @game.action(give, get, choices=any_for_a_list)
    def offer(s, seat, give, get):
        s.moves, s.turn = s.moves + 1, 1 - seat

    @game.check("offer")
    def fair(s, seat, give, get):
        return give["ore"] == 1 and len(get) < len(give)

    cards = Several(OneOf("card", "ABCDEFGHIJKLMNOPQRST"), 0, 20)

    @game.action(Player(), cards, choices=lambda s, seat: {1 - seat: Subsets("CAB", 0, 2)})
    def gift(s, seat, to, cards):
        s.moves, s.turn = s.moves + 1, to

    @game.action()
    def rest(s, seat):
        s.moves += 1

    @game.end
    def done(s):
        return s.moves == 3

    return boardkit.load(game)


def moves_made(state, steps=()):
    """Each move that some actions make from here, with those actions."""
    if state.state.moves:
        yield steps
        return
    assert state.legal_actions(), "a dead end"
    for action in state.legal_actions():
        yield from moves_made(state.child(action), (*steps, action))


def test_each_legal_move_is_made_in_exactly_one_way():
    game = openspiel.game(market())
    gifts = ["", " A", " B", " C", " A B", " A C", " B C"]
    legal = ["rest", "offer wood+ore wool", "offer 2wood+ore wool", "offer 2wood+ore 2wool"]
    legal += [f"gift 1{cards}" for cards in gifts]
    expected = sorted(tuple(game.action_ids(0, move)) for move in legal)
    assert sorted(moves_made(game.new_initial_state())) == expected


def test_only_its_maker_sees_a_half_made_move():
    table = pettingzoo.env(market())
    table.reset(seed=1)
    before = table.observe("player_1")["observation"]
    steps = table.action_ids("player_0", "offer ore+2wood wool")
    assert [table.notation("player_0", step) for step in steps] == [
        *("offer give: wood", "offer give: wood", "offer give: ore", "offer give: (end)"),
        *("offer get: wool", "offer get: (end)"),
    ]
    for step in steps[:2]:
        table.step(step)
    own = dict(zip(table.feature_names, table.observe("player_0")["observation"], strict=True))
    assert own["half-made offer give: wood"] == 2
    assert np.array_equal(table.observe("player_1")["observation"], before)
    with pytest.raises(boardkit.IllegalMove, match="not the next step"):
        table.step(table.action_id("player_0", "rest"))
    with pytest.raises(boardkit.IllegalMove, match="action_ids"):
        table.action_id("player_0", "offer wood+ore wool")
    for step in steps[2:]:
        table.step(step)
    assert table.match.history == ((0, "offer 2wood+ore wool"),)


def test_resampling_keeps_a_seats_past_and_its_half_made_move():
    game = openspiel.game(market())
    state = game.new_initial_state()
    for action in [*game.action_ids(0, "gift 1 A C"), *game.action_ids(1, "gift 0 B")[:2]]:
        state.apply_action(action)
    assert state.resample_from_infostate(1, Random(0).random).history() == state.history()
    assert state.resample_from_infostate(0, Random(0).random).history() == state.history()[:-2]
    assert state.information_state_string(1).endswith("chose gift card: B")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["chess", "go", "backgammon", "fireworks", "shires", "isle"])
def test_the_peers_own_checks_pass(load, name):
    game = load(name)
    api_test(pettingzoo.env(game, max_moves=12, own_first=True), num_cycles=6)
    check_env(gymnasium.env(game, max_moves=16), skip_render_check=True)
    pyspiel.random_sim_test(openspiel.game(game, max_moves=2), 1, True, False)


def test_openspiels_own_check_passes_on_moves_made_in_steps():
    pyspiel.random_sim_test(openspiel.game(market(), recall=3), 3, True, False)


GRID = Grid(2, 2)


@attrs.define
class Plain(boardkit.State):
    shown: int = 0


@attrs.define
class WithPieces(Plain):
    pieces: Pieces = attrs.Factory(lambda: Pieces(GRID))


def observations(state, parts, own_first=False, seat=0):
    """What an agent sees of each of these parts, in a game whose scene shows them in turn."""
    game = boardkit.GameDefinition("show", state, players=2)

    @game.looks
    def looks(game):
        return map(Look, ["king", "red", "wood", "ore"])

    @game.scene
    def table(s, viewer):
        return [parts[s.shown]]

    @game.action()
    def go_on(s, seat):
        s.shown += 1

    @game.end
    def is_over(s):
        return s.shown == len(parts)

    env = pettingzoo.env(boardkit.load(game), own_first=own_first)
    env.reset(seed=1)
    seen = []
    for _ in parts:
        observation = env.observe(f"player_{seat}")
        assert env.observation_space("player_0").contains(observation)
        seen.append(list(env.sections(observation["observation"]).values())[-1].tobytes())
        if len(seen) < len(parts):
            env.step(0)
    return seen


@pytest.mark.parametrize("state", [Plain, WithPieces])
def test_owners_counts_and_labels_are_told_apart(state):
    pieces = [
        Piece(1, "king", token=True, seat=seat, count=count, label=label)
        for seat, count, label in product([None, 0, 1], [1, 2, 5], ["", 6, 8])
    ]
    boards = [Board("board", GRID), *(Board("board", GRID, [piece]) for piece in pieces)]
    assert len(set(observations(state, boards))) == len(boards)


def test_the_order_of_a_stack_is_told_apart():
    boards = []
    for owners in (0, 1), (1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 0):
        pieces = Pieces(GRID)
        for owner in owners:
            pieces = pieces.put("a1", "king", owner)
        boards.append(Board.of(pieces))
    assert len(set(observations(WithPieces, boards))) == len(boards)


def test_owners_are_counted_from_the_observer():
    boards = [Board.of(Pieces(GRID).put("a1", "king", owner, count=2)) for owner in (0, 1)]
    first, second = (observations(WithPieces, boards, True, seat) for seat in (0, 1))
    assert first == second[::-1] != second


def test_marks_and_counts_of_items_are_told_apart():
    ranks = ["1", "2", "12", "13", "345", "2345", "1245", "135"]
    marks = [(), ("red",), ("red", "1"), *((text,) for text in ranks)]
    rows = [Row("row", [Item("?", marks=each), Item("?")]) for each in marks]
    rows += [Row("row", [Item("?"), Item("?", marks="red")])]
    rows += [Row("row", [Item("ore", "ore", count=count)]) for count in (0, 1, 7)]
    assert len(set(observations(Plain, rows))) == len(rows)


def test_tokens_are_told_apart():
    counts = product(range(3), repeat=3)
    purses = [Tokens("purse", Resources(wood=a, ore=b), hidden) for a, b, hidden in counts]
    assert len(set(observations(Plain, purses))) == 27
