import json
import pickle
import random
import sys
import types
from typing import NamedTuple

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, SetupError, State, Variant
from boardkit.testing import CheckFailed, check_game, play

pytestmark = pytest.mark.usefixtures("briefly")
QUICK = {"skip": ["hash-order"]}


class Take(NamedTuple):
    seat: int
    count: int


@attrs.define
class Nim(State):
    left: int = 7
    takes: frozenset[Take] = frozenset()
    words: frozenset[str] = frozenset("abcdef")


def make_nim():
    nim = GameDefinition("nim", Nim, players=(1, 3))

    @nim.action(OneOf("count", [1, 2]), choices=lambda s, seat: [1, 2][: s.left])
    def take(s, seat, count):
        s.left -= count
        s.takes |= {Take(seat, count)}
        s.turn = s.order.after(seat)

    @nim.end
    def none_left(s):
        return not s.left

    return nim


@pytest.mark.slow
def test_an_unregistered_definition_in_a_test_module_passes_every_check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    generator = random.getstate()
    report = check_game(make_nim())
    assert (report.players, report.cut_off, report.notes) == ((1, 2, 3), 0, ())
    assert "hash-order" in report.checks
    assert 4 * report.games <= report.moves <= 7 * report.games  # a game has 4 to 7 moves
    assert list(tmp_path.iterdir()) == []
    assert random.getstate() == generator


@pytest.mark.slow
def test_a_seed_repeats_its_games():
    def states_seen(seed):
        seen, nim = [], make_nim()
        watcher = Variant("watcher", game="nim")

        @watcher.invariant
        def watch(s):
            seen.append((s.left, s.turn))
            return True

        check_game(nim, 2, variants=[watcher], seed=seed, skip=["hash-order", "pickles"])
        return seen

    assert states_seen(1) == states_seen(1) != states_seen(2)


def test_an_endless_game_is_reported_and_not_failed():
    endless = Variant("endless", game="nim")
    endless.replace("take")(lambda s, seat, count: None)
    report = check_game(make_nim(), 2, variants=[endless], max_moves=30, **QUICK)
    assert report.cut_off == report.games
    assert report.moves == 30 * report.games
    assert "No game ended within 30 moves" in str(report)


def test_player_counts_that_do_not_load_are_noted():
    duel = Variant("duel", game="nim")
    duel.option("handicap", 0, per_seat=True)
    report = check_game(make_nim(), variants=[duel], options={"handicap": [0, 1]}, **QUICK)
    assert report.players == (2,)
    assert "Not checked with 3 players: The option handicap lists 2 values" in str(report)


def test_a_fault_at_one_player_count_is_found():
    three = Variant("three", game="nim")

    @three.invariant
    def two_seats(s):
        return s.turn < 2

    with pytest.raises(AssertionError) as caught:
        check_game(make_nim(), variants=[three])
    failure = caught.value
    assert isinstance(failure, boardkit.BoardkitError)
    assert (failure.game.players, len(failure.moves)) == (3, 2)
    assert play(failure.game.new_match(failure.seed), *failure.moves).turn == 2
    assert json.loads(json.dumps(failure.to_dict()))["moves"] == list(failure.moves)
    assert pickle.loads(pickle.dumps(failure)).moves == failure.moves


def test_a_rules_own_error_is_the_cause():
    variant = Variant("faulty", game="nim")
    variant.replace("take")(lambda s, seat, count: [][0])
    with pytest.raises(CheckFailed) as caught:
        check_game(make_nim(), variants=[variant])
    assert isinstance(caught.value.__cause__.__cause__, IndexError)
    assert (len(caught.value.moves), caught.value.match.history) == (1, ())


def test_a_card_that_is_shown_on_purpose_is_no_leak(registry):
    shown = Variant("shown", game="kuhn-poker")
    shown.amend("deal", seen_by=None, tell=lambda before, after, card: f"shows {card}")
    assert check_game("kuhn-poker", variants=[shown], registry=registry, **QUICK).games


@pytest.mark.slow
def test_a_game_that_no_other_process_can_load_is_noted(monkeypatch):
    module = types.ModuleType("only_here")
    monkeypatch.setitem(sys.modules, "only_here", module)
    source = (
        "import boardkit\nvariant = boardkit.Variant('here', game='nim')\nvariant.field('x', 0)"
    )
    exec(source, vars(module))
    report = check_game(make_nim(), 1, variants=[module.variant])
    assert "hash-order" not in report.checks
    assert "only_here" in report.notes[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 4}, "1 to 3 players"),
        ({"effort": 0}, "effort must be"),
        ({"max_moves": "9"}, "max_moves must be"),
        ({"seed": 0.5}, "A seed is"),
        ({"skip": "scene"}, "Did you mean scenes"),
        ({"options": {"x": 1}}, "no option 'x'"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(SetupError, match=message):
        check_game(make_nim(), **settings)


def test_a_loaded_game_takes_no_more_settings():
    with pytest.raises(SetupError, match="already has"):
        check_game(boardkit.load(make_nim()), 3)


@pytest.mark.slow
def test_whatever_the_engine_takes_as_names_choices_and_weights_passes(registry):
    variant = Variant("loose", game="pig")
    names = ["salt, pepper", "bay leaf", "mint"]

    @variant.action(OneOf("count", [1, 2, 3]), choices=lambda s, seat: {1, 3})
    def pick(s, seat, count):
        s.phase = "weather"

    @variant.action(OneOf("herb", names), choices=lambda s, seat: (name for name in names))
    def drop(s, seat, herb):
        pass

    @variant.chance(OneOf("sky", ["sun", "rain"]), choices=lambda s: {"sun": 0.7, "rain": 0.3})
    def weather(s, sky):
        s.phase = "play"

    report = check_game("pig", 2, variants=[variant], options={"target": 7}, registry=registry)
    assert (report.notes, report.checks[-1]) == ((), "hash-order")


def test_a_layout_whose_grid_changes_passes():
    dot = boardkit.Tile("dot", boardkit.Shape.from_text("#"))

    @attrs.define
    class Shore(State):
        board: boardkit.Layout = attrs.field(default=boardkit.Layout(boardkit.Grid(4, 4)))

    game = GameDefinition("shore", Shore, players=1)
    game.layout(lambda s, seat: s.board)

    @game.placement([dot], choices=lambda s, seat: [dot])
    def lay(s, seat, tile, squares):
        s.board = boardkit.Layout(boardkit.Grid(s.board.grid.width - 1, 4))

    @game.end
    def washed_away(s):
        return s.board.grid.width == 1

    assert check_game(game, **QUICK).cut_off == 0


@pytest.mark.usefixtures("briefly")
def test_a_pass_names_the_variant_and_each_move_that_was_never_played(registry):
    house = boardkit.Variant("house", game="tic-tac-toe")

    @house.action(phase="paly")
    def wait(s, seat):
        pass

    report = check_game("tic-tac-toe", variants=[house], registry=registry, skip=["hash-order"])
    assert str(report).startswith("tic-tac-toe + house passes")
    assert report.notes[1:] == (
        "`wait` was never played, so it was not checked. "
        "Does the game ever reach its phase, 'paly'?",
    )
