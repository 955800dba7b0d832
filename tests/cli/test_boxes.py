"""Numbers, several things and sealed moves in the terminal."""

import re

import pytest

import boardkit
from boardkit import IllegalMove
from boardkit._cli.terminal.picker import Picker

UP, DOWN = "\x1b[A", "\x1b[B"
HUGE = "--option heaps=2,1000000000"  # listing its moves would never end


@pytest.fixture
def picking(fair):
    """A picker that has chosen a verb of the fair."""

    def picking(verb):
        view = boardkit.load(fair).new_match().view(0)
        picker = Picker(view, view.legal_moves)
        picker.jump([option.word for option in picker.options].index(verb))
        picker.confirm()
        return picker

    return picking


def test_equal_dice_are_marked_one_at_a_time(picking):
    picker = picking("keep")
    assert picker.confirm() == "keep"
    for _ in range(3):
        picker.mark()
        picker.jump(1)
    with pytest.raises(IllegalMove, match="only 3"):
        picker.mark()
    picker.jump(1)
    picker.mark()
    assert picker.confirm() == "keep 5 2"
    assert [thing.position for thing in picker.pointer(True).marked] == [1, 2]


def test_squares_are_marked_until_there_are_enough(picking):
    picker = picking("mine")
    picker.mark()
    with pytest.raises(IllegalMove, match="Mark 2"):
        picker.confirm()
    picker.slide(0, 1)
    picker.mark()
    assert picker.confirm() == "mine a1 a2"


def test_several_after_a_word_are_offered_by_name_if_the_table_lacks_them(picking):
    picker = picking("sell")
    picker.confirm()
    picker.mark()
    picker.jump(1)
    picker.mark()
    assert (picker.menu, picker.confirm()) == (["+egg", "+egg", "fig"], "sell red egg egg")


def test_the_arrows_step_through_the_allowed_numbers_only(picking):
    picker, seen = picking("bet"), []
    for step in (-1, 1, 1, 1, 1, 1, 1, -1, -1):
        picker.jump(step)
        seen.append(int(picker.box.text))
    assert seen == [10, 20, 30, 40, 50, 100, 101, 100, 50]
    picker.take_word("15")
    with pytest.raises(IllegalMove, match="from 10 to 50 in steps of 10 or from 100 to 999999999"):
        picker.confirm()
    picker.take_word("777")
    assert [picker.confirm(), picker.menu, picker.confirm()] == [None, ["black"], "bet 777 black"]


def test_typed_numbers_are_checked_without_listing(run, steps):
    typed = "moves;take 1 3;2 0;take 2 many;3 1;#1;2 999999999;1 2"
    result = run(f"play nim {HUGE} --seats you,you --save g.json", typed=typed)
    assert "take 2 COUNT: COUNT is from 1 to 1000000000" in result.words
    assert "The count can be from 1 to 2." in result.words
    assert result.words.count("is a whole number from 1 to 1000000000") == 2
    assert "too many to number" in result.words
    assert "Did you mean" not in result.words
    assert steps() == ["0: take 2 999999999", "1: take 1 2", "0: take 2 1"]  # the last was forced


def test_a_list_option_is_resumed_and_exported(run, steps):
    run("play nim --option heaps=4,5 --seats you,you --save g.json", typed="1 1")
    assert "not begun with" in run("play --resume g.json --option heaps=4,6").words
    run("play --resume g.json --option heaps=4,5 --seats you,you", typed="2 5")
    assert steps() == ["0: take 1 1", "1: take 2 5"]
    run("games nim --option heaps=4,5 --export two.toml")
    assert run("games nim --variant two.toml --json").json["options"][0]["value"] == [4, 5]
    assert "heaps=4,5" in run("simulate nim --variant two.toml --games 4 --jobs 1").words


@pytest.mark.slow
def test_the_box_on_the_full_screen(terminal, steps):
    nim = terminal(f"play nim {HUGE} --seats you,you --save g.json")
    nim.expect("take 1 ...")
    nim.send(DOWN + "\r")
    nim.expect("The count can be from 1 to 1000000000.")
    nim.send("0\r")
    nim.send("12345\x7f" + UP + "\r")
    nim.send("1\r2\r")
    nim.send("2 7\r")  # with one heap left the box is open, but a whole line still works
    nim.expect("from 1 to 999998758.")
    nim.send("\x03")
    assert nim.wait() == 130
    assert steps() == ["0: take 2 1235", "1: take 1 2", "0: take 2 7"]


@pytest.mark.slow
def test_space_marks_cards_on_the_full_screen(terminal, steps):
    hearts = terminal("play hearts --seats you,you,you,you --save g.json")
    hearts.expect("should look away")
    hearts.send("\r \t \t \t \r")  # the fourth card is one too many
    hearts.expect("Pass the terminal to player (1)")
    hearts.send("\x03")
    assert hearts.wait() == 130
    match = boardkit.Match.load("g.json")
    shown = next(part for part in match.view(0).scene if part.id == "hands-0").items
    assert sorted(steps()[0].split()[2:]) == sorted(card.id for card in shown[:3])


@pytest.mark.slow
@pytest.mark.parametrize("plain", ["", "--plain"])
def test_two_people_never_see_each_others_sealed_choice(terminal, steps, plain):
    game = terminal(f"play goofspiel --seats you:Ada,you:Bo --save g.json {plain}")
    cover = "looked away" if plain else "should look away"

    def press(keys, then):
        game.send(keys)
        game.until(lambda: then in game.text, redraw=not plain)

    game.until(lambda: cover in game.text, redraw=not plain)
    press("\r", "choosing")
    press("bid 12\r", cover)
    press("\r", "Ada (0) has chosen")
    assert not re.search("(: |back )bid 12", game.text)  # Bo's own moves hold a 12 too
    press("undo\r", "Took back bid.")
    game.send("quit\r")
    assert game.wait() == 0
    assert steps() == []
