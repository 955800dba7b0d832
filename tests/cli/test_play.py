import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from boardkit import Match

TWO = "play tic-tac-toe --seats you,you --save g.json"
FAILS_LATER = """
    import boardkit
    variant = boardkit.Variant("house", game="tic-tac-toe")

    @variant.wrap("place")
    def place(inner, s, seat, square):
        if s.empty.bit_count() < 8:
            raise KeyError("oops")
        inner(s, seat, square)
"""


def resume_command(result):
    words = shlex.split((result.out + result.err).split("To resume:\n")[1].splitlines()[0])
    assert words[0] == "boardkit"
    return words[1:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("zoo", "greedy,random,random"),
        ("farm", "greedy,random,random"),
        *[(name, "random,random") for name in ("corners", "kuhn-poker", "pig", "reversi")],
    ],
)
def test_bots_play_to_the_end_and_replay_agrees(run, game, seats):
    played = run(f"play {game} --seats {seats} --seed 7 --save g.json --json")
    replayed = run("replay g.json --json").json
    assert (played.code, played.err, replayed["is_over"]) == (0, "", True)
    assert replayed.items() <= played.json.items()
    assert replayed["scores"] == list(Match.load("g.json").scores)
    assert "Score sheet" in run("replay g.json").out


def test_a_seed_repeats_even_across_a_resume(run, steps):
    command = "play zoo --seats random,random --seed"
    run(f"{command} 7 --save whole.json")
    run(f"{command} 8 --save other.json")
    cut = run(f"{command} 7 --save g.json --max-moves 9 --json")
    assert (cut.code, cut.json["cut_off"], cut.json["winners"], len(steps())) == (0, True, [], 9)
    run("", *resume_command(cut))
    assert steps() == steps("whole.json") != steps("other.json")


def test_bots_alone_leave_no_file(run):
    assert (
        "cut off at the limit of 3 moves" in run("play pig --seats random,random --max-moves 3").out
    )
    assert os.listdir() == []


def test_notation_bare_words_and_numbers(run, steps):
    result = run(TWO, typed="PLACE  A1;a2;b1;2;c1")  # by then, the second free square is b2
    assert steps() == ["0: place a1", "1: place a2", "0: place b1", "1: place b2", "0: place c1"]
    assert "Winner: player (0)." in result.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("b2", "That square is taken. (empty-square)"),
        ("d9", "off the board"),
        ("99", "numbered 1 to 8"),
        ("0", "numbered 1 to 8"),
        ("udno", "Did you mean undo?"),
        (",", "no move or command"),
        ("place a1 a2", "Write that move as `place SQUARE`"),
        ("[red]\x1b[2J", r"'[red]\x1b[2J'"),
        pytest.param("x" * 2000 + "a1", "no move or command", id="endless"),
        ("save no/g.json", "Can't write"),
        ("help", "place SQUARE Mark an empty square."),
        ("moves c3", "8 place c3"),
        ("score", "The game is not over."),
        ("log", "log player (0): place b2"),
    ],
)
def test_other_lines_are_answered_and_change_nothing(run, steps, line, words):
    result = run(TWO, typed=f"b2;{line}")
    assert words in result.words
    assert "\x1b" not in result.out
    assert (result.code, steps()) == (0, ["0: place b2"])


def test_a_square_lists_the_placements_that_cover_it(run, steps):
    result = run("play zoo --seats you,you --save g.json", typed="b1;d4 e4 d5 e5;2")
    assert "> b1 1 entrance a1 b1 a2 b2 2 entrance b1 c1 b2 c2 Which one?" in result.words
    assert "(entrance-at-edge)" in result.out
    assert steps() == ["0: entrance b1 c1 b2 c2"]


def test_undo_goes_back_past_bots_even_after_a_resume(run, steps):
    run("play tic-tac-toe --seats you,random --seed 1 --save g.json", typed="b2;1")
    before = steps()
    run("play --resume g.json --seats you,random", typed="undo")
    assert (len(before), steps()) == (4, before[:2])
    assert "no choice to take back" in run("play --resume g.json", typed="undo;undo").out
    assert steps() == []


def test_a_forced_move_plays_itself_and_undo_goes_past_it(run, steps, write):
    write(
        "plain.toml",
        """
        game = "zoo"
        [components.tiles]
        A = { face = "grass", shape = "O" }
        B = { face = "grass", shape = "O" }
        C = { face = "grass", shape = "O" }
        """,
    )
    command = "play zoo --variant plain.toml --seats you,you --save g.json"
    run(command, typed="a1;a1;take a;d4 e4 d5 e5")
    assert steps()[-2:] == ["0: place d4 e4 d5 e5", "0: skip"]
    run("play --resume g.json --seats you,you", typed="undo")
    assert steps()[-1] == "0: take A"


def test_resigning_ends_a_game_for_two(run):
    result = run(TWO, typed="b2;resign")
    assert "Winner: player (0). player (1) has resigned." in result.words
    assert "player (1) resigns." in result.words
    assert "seat 1 has resigned." in run("replay g.json").words
    assert run("replay g.json --step 2 --json").json["winners"] == [0]


@pytest.mark.slow
def test_the_others_play_on_after_a_resignation_which_can_be_undone(run):
    command = "play yacht --seats you:Ann,you:Bo,random --seed 1 --save g.json"
    assert "Ann (0)> quit" in run(command, typed="resign bo;resign 2;undo;quit").out
    assert Match.load("g.json").resigned == ()
    assert run(command, typed="resign;resign").code == 0
    assert (Match.load("g.json").resigned, Match.load("g.json").winners) == ((0, 1), (2,))


@pytest.mark.slow
def test_bots_finish_the_game_when_the_only_person_resigns(run):
    result = run("play yacht --seats you,random,random --json", typed="resign")
    assert (result.json["is_over"], 0 in result.json["winners"]) == (True, False)


def test_slow_bots_alone_still_ring(run):
    seats = "reflex:reaction=30,reflex:reaction=30"
    assert run(f"play farm --seats {seats} --seed 1 --json").json["is_over"]


def test_help_holds_the_rules_sheet_as_played(run):
    game = "zoo --option expert=true --variant house.toml"
    Path("house.toml").write_text('game = "zoo"\nhelp = "Our own way."\nlowest_wins = true')
    sheet = run(f"rules {game} --json").json
    shown = run(f"play {game} --seats you,you", typed="help").words
    lines = [line for section in sheet["sections"] for line in section["lines"]]
    assert "Our own way." in shown
    assert any(line["mark"] for line in lines)
    for line in lines:
        assert (f"[{line['mark']}] " if line["mark"] else "") + line["text"] in shown


GAME_FILE = """
    import attrs, boardkit

    @attrs.define
    class Count(boardkit.State):
        total: int = 0

    game = boardkit.GameDefinition("count", Count, players=2)

    @game.action(boardkit.OneOf("step", [1, 2]))
    def add(s, seat, step):
        s.total, s.turn = s.total + step, 1 - seat

    @game.end
    def five(s):
        return s.total >= 5
"""


def test_a_game_from_a_file_is_played_resumed_and_replayed(run, steps, write):
    write("my game.py", GAME_FILE)
    first = run("play --seats you,you --save g.json", "my game.py", typed="add 2")
    assert run("", *resume_command(first), typed="add 2").code == 0
    assert run("play --resume g.json --seats you,you", "my game.py", typed="add 1").code == 0
    assert steps() == ["0: add 2", "1: add 2", "0: add 1"]
    assert "--game" in run("replay g.json").err
    assert run("replay g.json --json --game", "my game.py").json["is_over"]
    assert "Give only one" in run("play zoo --game", "my game.py").err


def test_undo_never_re_rolls(run, steps):
    command = "play pig --seats you,you --seed 3 --save"
    run(f"{command} once.json", typed="roll")
    assert "same draws will come again" in run(f"{command} g.json", typed="roll;undo;roll").words
    assert steps(chance=True) == steps("once.json", chance=True)


def test_undo_is_refused_once_a_secret_has_shown(run, steps, write):
    command = "play kuhn-poker --seats you,you --save g.json"
    run(command, typed="bet;undo")
    assert steps() == []
    write(
        "peek.py",
        """
        import boardkit
        variant = boardkit.Variant("peek", game="kuhn-poker")

        @variant.wrap("own-card-only")
        def seen(inner, s, seat):
            return s.cards if s.moves else inner(s, seat)
        """,
    )
    assert "too late" in run(f"{command} --variant peek.py", typed="bet;undo").out
    assert steps() == ["0: bet"]


def test_a_person_never_sees_a_bots_card_or_the_seed(run, steps):
    shown = run("play kuhn-poker --seats you,random --seed 9876 --save g.json", typed="log").out
    own, other = (step[-1] for step in steps(chance=True))
    assert own in shown.split()
    assert f"deal {other}" not in shown
    assert other not in shown.split()
    assert "9876" not in shown


def test_manual_chance_is_typed_in_and_can_be_corrected(run, steps):
    command = "play pig --seats you,you --chance manual --option target=9 --save g.json"
    result = run(command, typed="roll;7;3;undo;die 4;roll;#5")
    assert "no number '7'" in result.out
    assert steps(chance=True) == ["0: roll", "chance: die 4", "0: roll", "chance: die 5", "0: stop"]


def test_end_of_input_saves_beside_other_files_and_the_command_resumes(run, steps, write):
    write("tic-tac-toe-1.json", "someone's")
    write("my house.py", FAILS_LATER)
    first = run("play tic-tac-toe --seats you:Ann,you:Bo --variant", "my house.py", typed="b2")
    assert (first.code, Path("tic-tac-toe-1.json").read_text()) == (0, "someone's")
    assert "Bo (1)> a1" in run("", *resume_command(first), typed="a1;quit;c3").out
    assert steps("tic-tac-toe-2.json") == ["0: place b2", "1: place a1"]
    assert "--variant" in run("play --resume tic-tac-toe-2.json").err


def test_save_at_the_prompt_keeps_the_new_file_current(run, steps, write):
    write("notes.json", "mine")
    result = run("play tic-tac-toe --seats you,you", typed="save notes.json;save my game.json;b2")
    assert "notes.json already exists" in result.out
    assert steps("my game.json") == ["0: place b2"]
    assert sorted(os.listdir()) == ["my game.json", "notes.json"]


def test_save_spares_other_files_and_unfinished_games(run, steps, write):
    write("g.json", "my notes")
    assert (run(TWO).code, Path("g.json").read_text()) == (2, "my notes")
    os.remove("g.json")
    run(TWO, typed="b2")
    assert "now in g-1.json" in run(TWO, typed="a1").out
    assert (steps("g-1.json"), steps()) == (["0: place b2"], ["0: place a1"])


def test_resume_with_save_leaves_the_original(run, steps):
    run(TWO, typed="b2")
    run("play TIC_TAC_TOE --seats you,you --resume g.json --save h.json", typed="a1")
    assert (len(steps()), len(steps("h.json"))) == (1, 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("zoo", "is of pig"),
        ("--seats you,you,you", "has 2 seats"),
        ("--seed 2", "--seed 2"),
        ("--option target=6", "--option target=6"),
        ("--chance manual", "--chance manual"),
        ("--variant other", "no pig variant"),
    ],
)
def test_resume_refuses_to_change_the_game(run, more, words):
    begun = "play pig --seed 1 --option target=50"
    run(f"{begun} --save g.json")
    assert run(f"{begun} --resume g.json").code == 0
    result = run(f"play --resume g.json {more}")
    assert result.code == 2
    assert words in result.err


def test_a_rule_that_raises_loses_nothing(run, steps, write):
    write("house.py", FAILS_LATER)
    result = run("play tic-tac-toe --seats you,you --variant house.py", typed="a1;b1;c1")
    assert (result.code, len(steps("tic-tac-toe-1.json"))) == (2, 2)
    assert "KeyError: 'oops'" in result.err
    assert "house.py" in resume_command(result)


def test_a_finished_game_that_cant_be_drawn_is_kept(run, write):
    write(
        "house.py",
        """
        import boardkit
        variant = boardkit.Variant("house", game="pig")
        variant.replace("scene")(lambda s, seat: 1 / 0)
        """,
    )
    assert run("play pig --seats random,random --variant house.py").code == 2
    assert run("replay pig-1.json --variant house.py --json").json["is_over"]


@pytest.mark.parametrize(("error", "code"), [("ValueError", 2), ("KeyboardInterrupt", 130)])
def test_a_bot_that_raises_loses_nothing(run, steps, install, error, code):
    install(
        "shaky",
        f"""
        import boardkit, boardkit.bots

        class Shaky(boardkit.bots.Bot):
            name = "shaky"
            def choose(self, view, random):
                raise {error}

        @boardkit.hookimpl
        def boardkit_bots():
            return [Shaky]
        """,
    )
    result = run("play reversi --seats random,shaky")
    assert (result.code, len(steps("reversi-1.json"))) == (code, 1)
    assert "random,shaky" in resume_command(result)


def test_json_stays_alone_while_people_play(run):
    result = run(f"{TWO} --json", typed="a1;a2;b1;b2;c1")
    assert (result.json["winners"], result.json["saved"]) == ([0], "g.json")
    assert "player (0)>" in result.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play", "Name a game"),
        ("play zooo", "Did you mean zoo?"),
        ("play zoo --seats you", "2 to 4 players"),
        ("play zoo --seats you,gredy", "Did you mean greedy? For a person"),
        ("play zoo --seats you:nme=a,you", "Did you mean name?"),
        ("play farm --seats you:key=a,you:key=a", "same key"),
        ("play farm --seats you:key=ab,you", "one character"),
        ("play farm", "--seats reflex,reflex"),
        ("play zoo --option expert=7", "true or false"),
        ("play zoo --pace nan", "--pace must be"),
        ("play zoo --max-moves -1", "--max-moves"),
        ("play zoo --seed x", "--seed"),
        ("play zoo --save no/g.json", "Can't write"),
        ("play zoo --save .", "Can't write"),
        ("play --resume none.json", "none.json"),
        ("replay none.json", "none.json"),
        ("plya", "No such command"),
    ],
)
def test_bad_input_is_refused_before_play(run, command, words):
    result = run(command)
    assert (result.code, result.out, os.listdir()) == (2, "", [])
    assert words in result.words


def test_replay_steps_through_a_record_and_finds_damage(run):
    run(TWO, typed="a1;a2;b1;b2;c1")
    early = run("replay g.json --step 2 --steps --json").json
    assert early["steps"] == [{"seat": 0, "move": "place a1"}, {"seat": 1, "move": "place a2"}]
    assert not early["is_over"]
    assert "5 seat 0: place c1" in run("replay g.json --steps").out
    assert "from 0 to 5" in run("replay g.json --step 6").err
    Path("g.json").write_text(Path("g.json").read_text().replace("b1", "a1"))
    assert "at step 3" in run("replay g.json").err


@pytest.mark.slow
@pytest.mark.parametrize("command", ["games --json", "games zoo", "play tic-tac-toe"])
def test_a_closed_pipe_gives_no_traceback(command):
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "boardkit", *command.split()]
    done = subprocess.run(words, input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, b"Error" in done.stderr) == (1, False)
    assert (b"To resume" in done.stderr) == command.startswith("play")


def test_a_thing_can_be_typed_by_the_name_that_the_table_shows(run, steps, write):
    write(
        "tiles.csv", "name,face,shape,count\nLion,grass,L,3\nPolar bear,water,T,1\nLane,path,I,8\n"
    )
    command = "play zoo --seats you,you --chance manual --variant tiles.csv --save g.json"
    entrances = "entrance a1 b1 a2 b2;" * 2
    run(command, typed=entrances + "draw Lion;polar bear;draw lion;take Polar bear")
    drawn = [f"chance: draw {tile}" for tile in ("Lion-1", "Polar-bear", "Lion-2")]
    assert steps(chance=True)[2:] == [*drawn, "0: take Polar-bear"]


def test_a_translated_name_can_be_typed(run, steps, write):
    write("kings.toml", 'game = "kuhn-poker"\nlooks.K = "King"\ntranslations.cs.King = "Král"')
    command = "play kuhn-poker --chance manual --variant kings.toml --lang cs --save g.json"
    run(command, typed="deal král")
    assert steps(chance=True) == ["chance: deal K"]


@pytest.mark.parametrize("command", ["play", "simulate", "compare", "sweep"])
def test_asking_for_players_points_to_seats(run, command):
    result = run(f"{command} zoo --players 3")
    assert (result.code, "--seats" in result.err, "--pace" in result.err) == (2, True, False)


def test_replay_refuses_another_result_unless_asked_to_rescore(run, write):
    rule = """
        import boardkit
        house = boardkit.Variant("house", game="tic-tac-toe")
        @house.scoring
        def bonus(s, seat):
            return 50 * (seat == %d)
    """
    write("house.py", rule % 0)
    run("play tic-tac-toe --seats random,random --variant house.py --save g.json")
    write("house.py", rule % 1)
    refused = run("replay g.json --variant house.py")
    assert (refused.code, refused.out) == (2, "")
    assert re.search("stored as a win for seat 0 .* now give a win for seat 1", refused.err)
    assert run("replay g.json --variant house.py --rescore --json").json["winners"] == [1]
