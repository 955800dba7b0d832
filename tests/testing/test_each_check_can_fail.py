"""For each check, a broken game that it catches, or a broken engine where no game can be."""

import itertools
import random
from typing import NamedTuple

import attrs
import pytest

import boardkit
from boardkit import (
    Grid,
    IllegalMove,
    Match,
    Number,
    OneOf,
    Points,
    Several,
    Shape,
    Square,
    Subsets,
    Tile,
    Variant,
)
from boardkit._engine import asking
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._engine.sealed_visibility import SealedVisibility
from boardkit._match import events as events_module
from boardkit._match import log, record
from boardkit._match import log as match_draws
from boardkit._public import match as match_module
from boardkit._public.match import log_of
from boardkit._rules.vocabulary import Names
from boardkit.scene import Board, Counter, Note, Piece
from boardkit.testing import CheckFailed, check_game, play
from boardkit.testing._checks import NAMES

pytestmark = pytest.mark.slow


class Fault(NamedTuple):
    check: str
    game: str
    words: str  # that the problem must have
    moves: int | None  # the fewest that can show it, by the game's rules
    make: object


GAMES, ENGINES = [], []


def breaks(check, game, words, moves=None, among=GAMES):
    return lambda make: among.append(
        pytest.param(Fault(check, game, words, moves, make), id=make.__name__)
    )


def engine_breaks(check, game, words):
    return breaks(check, game, words, among=ENGINES)


def after(variant, rule):
    """Run a function of the state after one of the game's effects."""

    def decorate(more):
        variant.wrap(rule)(lambda effect, s, *values: (effect(s, *values), more(s)))

    return decorate


def also_draws(variant, parts):
    variant.wrap("scene")(lambda scene, s, seat: [*scene(s, seat), *parts(s)])


@breaks("position-text", "chess", "is written as", 0)
def reading_a_position_counts_a_move(v):
    @v.wrap("read-position")
    def _(read, s, text):
        read(s, text)
        s.quiet_moves += 1


@breaks("position-text", "chess", "other legal moves", 0)
def a_position_gives_the_wrong_turn(v):
    v.wrap("write-position")(lambda write, s: write(s).replace(" w ", " b "))


@breaks("position-text", "chess", "can't be read back", 0)
def a_position_is_written_in_another_form(v):
    v.wrap("write-position")(lambda write, s: write(s).replace(" ", ";"))


@breaks("objective", "tic-tac-toe", "game.cooperative()", 0)
def everyone_wins_or_nobody_does(v):
    v.winners(lambda s, scores: () if s.empty else (0, 1))


@breaks("rules-run", "tic-tac-toe", "ZeroDivisionError", 3)
def a_rule_raises(v):
    after(v, "place")(lambda s: 1 / (s.empty.bit_count() - 6))


@breaks("rules-run", "corners", "KeyError", 1)
def a_few_of_many_moves_raise(v):
    v.wrap("place")(
        lambda place, s, seat, tile, at: {}[at] if tile.name == "L4" else place(s, seat, tile, at)
    )


@breaks("rules-run", "kuhn-poker", "stuck", 0)
def the_deck_is_empty(v):
    v.replace("card-in-deck")(lambda s: [] if s.cards else ["J"])


@breaks("global-generator", "pig", "`random` module", 1)
def a_rule_throws_its_own_die(v):
    after(v, "stop")(lambda s: setattr(s, "at_risk", random.randrange(6)))


@breaks("global-generator", "pig", "`random` module", 0)
def the_set_up_shuffles(v):
    v.field("deck", lambda game: tuple(random.sample(range(9), 9)))


@breaks("immutable", "pig", "`notes` holds a dict", 1)
def a_move_stores_a_dict(v):
    v.field("notes", ())
    after(v, "stop")(lambda s: setattr(s, "notes", {}))


@breaks("repeatable", "pig", "two values of `stops`", 1)
def a_rule_counts_outside_the_state(v):
    counter = itertools.count()
    v.field("stops", 0)
    after(v, "stop")(lambda s: setattr(s, "stops", next(counter)))


@breaks("repeatable", "pig", "first states that differ in `luck`", 0)
def the_set_up_has_its_own_generator(v):
    v.field("luck", lambda game: random.SystemRandom().getrandbits(64))


@breaks("invariants", "tic-tac-toe", "nobody-wins does not hold", 5)
def an_invariant_is_false(v):
    @v.invariant
    def nobody_wins(s):
        return s.winner is None


@breaks("invariants", "farm", "nothing-is-lost", 2)
def a_penalty_loses_a_card(v):
    after(v, "pay-penalty")(lambda s: setattr(s, "piles", (boardkit.Pile(),) * s.game.players))


@breaks("eliminated", "pig", "brought it back", 2)
def a_seat_comes_back(v):
    @after(v, "stop")
    def _(s):
        everyone = boardkit.TurnOrder.of(2)
        s.order = everyone.without(1 - s.turn) if s.order == everyone else everyone


@breaks("eliminated", "pig", "Seat 1 is out, yet it may move", 1)
def a_seat_that_is_out_gets_the_turn(v):
    after(v, "stop")(lambda s: setattr(s, "order", s.order.without(s.turn)))


@breaks("never-stuck", "tic-tac-toe", "has no move", 9)
def a_full_board_is_no_end(v):
    v.replace("won-or-full")(lambda s: s.winner is not None)


@breaks("never-stuck", "pig", "`turn` is 2", 2)
def the_turn_runs_off_the_table(v):
    v.replace("stop")(lambda s, seat: setattr(s, "turn", seat + 1))


@breaks("never-stuck", "goofspiel", "Seat 1 must choose in the phase 'bid', but it has no", 0)
def a_waiting_seat_has_no_choice(v):
    v.check("bid")(first_seat_only)


def first_seat_only(s, seat, card):
    return seat == 0


@breaks("eliminated", "goofspiel", "Seat 1 is out, yet it must choose", 2)
def a_seat_that_is_out_must_choose(v):
    v.amend("bid", seats=lambda s: [0, 1])
    after(v, "bid")(lambda s: setattr(s, "order", s.order.without(1)))


def offers(variant, word, choices):
    @variant.action(word, choices=lambda s, seat: choices)
    def say(s, seat, value):
        pass


@breaks("word-bounds", "nim", "1000001 as the sum, but its Number is from 1 to 1000000", 0)
def a_range_runs_one_past_its_number(v):
    offers(v, Number("sum", 1, 10**6), range(1, 10**6 + 2))


@breaks("word-bounds", "nim", "its Several is 1 to 2 of", 0)
def subsets_are_larger_than_their_word(v):
    offers(v, Several(OneOf("letter", "abc"), 1, 2), Subsets("abc", 1, 3))


@breaks("word-bounds", "nim", "('b', 'b')", 0)
def subsets_repeat_where_their_word_does_not(v):
    offers(v, Several(OneOf("letter", "abc"), 2), Subsets("abbc", 2))


@breaks("lazy-moves", "nim", "is offered more than once", 0)
def ranges_overlap(v):
    @v.action(
        Number("sum", 1, 10**6),
        OneOf("way", "ab"),
        choices=lambda s, seat: {range(1, 600_000): "a", range(300_000, 10**6): "a"},
    )
    def say(s, seat, number, way):
        pass


@breaks("choices", "tic-tac-toe", "more than once", 0)
def a_choice_is_given_twice(v):
    v.wrap("empty-square")(lambda empty, s, seat: (*empty(s, seat), *empty(s, seat)[:1]))


@breaks("rules-run", "kuhn-poker", "weight -1", 0)
def weights_are_negative(v):
    v.wrap("card-in-deck")(lambda deck, s: dict.fromkeys(deck(s), -1))


@breaks("all-moves", "corners", "not in game.all_moves", 0)
def a_tile_is_not_declared(v):
    v.amend("place", tiles=[Tile("I1", Shape.from_text("#"))])


@breaks("every-tile", "corners", "named=True", 0)
def two_tiles_have_one_shape(v):
    v.wrap("piece-in-hand")(
        lambda hand, s, seat: [*hand(s, seat), *(t._replace(icon="star") for t in hand(s, seat))]
    )


@breaks("listed-is-accepted", "pig", "is not listed for seat 0, but it is accepted", 0)
def choices_hold_more_than_they_list(v):
    class Odd(tuple):
        def __contains__(self, value):
            return True

    @v.action(OneOf("word", "abc"), choices=lambda s, seat: Odd("ab"))
    def say(s, seat, word):
        pass


@breaks("listed-is-accepted", "pig", "but refused", 1)
def choices_list_more_than_they_hold(v):
    class Odd(tuple):
        def __contains__(self, value):
            return False

    @v.action(OneOf("word", "ab"), choices=lambda s, seat: Odd("ab"))
    def say(s, seat, word):
        pass


@breaks("refusals", "tic-tac-toe", "'taken', which is not a rule", 1)
def a_refusal_names_no_rule(v):
    class Strict(tuple):
        def __contains__(self, square):
            if square not in list(self):
                raise IllegalMove("taken", "That square is taken.")
            return True

    v.wrap("empty-square")(lambda empty, s, seat: Strict(empty(s, seat)))


@breaks("scores", "pig", "a number and a text", 0)
def a_reason_is_not_text(v):
    @v.scoring
    def style(s, seat):
        yield Points(0.5, 7)


@breaks("scores", "kuhn-poker", "add up to 0", 2)
def stakes_that_do_not_cancel(v):
    @v.scoring
    def rake(s, seat):
        return -1


@breaks("scores", "tic-tac-toe", "2 is no seat", 5)
def a_winner_is_no_seat(v):
    v.winners(lambda s, scores: [2])


@breaks("playout", "pig", "ended otherwise than checked play", 0)
def a_check_changes_the_draft(v):
    @v.check("stop")
    def meddles(s, seat):
        try:
            s.at_risk += 1
        except boardkit.RuleError:
            return True
        return True


@breaks("scenes", "tic-tac-toe", "2 parts of the scene have the id 'board'", 0)
def two_parts_share_an_id(v):
    also_draws(v, lambda s: [Note("board", "")])


@breaks("scenes", "tic-tac-toe", "Note 'won' came or went", 5)
def a_part_appears(v):
    also_draws(v, lambda s: [Note("won", "Won!")] * (s.winner is not None))


@breaks("scenes", "pig", "JavaScript", 0)
def a_number_is_too_big(v):
    also_draws(v, lambda s: [Counter("mask", 2**53)])


@breaks("scenes", "pig", "['value'] is {1}", 0)
def a_counter_is_no_number(v):
    also_draws(v, lambda s: [Counter("set", {1})])


@breaks("scenes", "pig", "off the board", 0)
def a_piece_is_off_its_board(v):
    also_draws(v, lambda s: [Board("small", Grid(1, 1), [Piece(1 << 9, "seat-0")])])


@breaks("scenes", "kuhn-poker", "IndexError", 0)
def the_scene_fails_before_the_deal(v):
    also_draws(v, lambda s: [Note("card", str(s.cards[0]))])


@breaks("picks", "tic-tac-toe", "the board 'map'", 0)
def a_move_is_on_a_board_that_is_not_drawn(v):
    @v.action(Square(Grid(2, 2), on="map"))
    def point(s, seat, square):
        pass


@breaks("events", "pig", "telling of stop", 1)
def an_event_cannot_be_told_to_the_others(v):
    v.field("hands", ("a", "b"))
    v.secret("hands")(own_hand)
    v.redeal(lambda s, seat, shuffled: setattr(s, "hands", ("a", "b")))
    v.amend("stop", tell=lambda before, after, seat: after.hands[seat].upper())


def own_hand(s, seat):
    return tuple(hand if own == seat else None for own, hand in enumerate(s.hands))


@breaks("redeal", "kuhn-poker", "disagrees with that view in `cards`", 0)
def a_redeal_changes_the_own_card(v):
    @v.replace("redeal")
    def _(s, seat, shuffled):
        s.cards = tuple(shuffled("JQK"))[: len(s.cards)]


@breaks("redeal", "kuhn-poker", "breaks the invariant one-of-each", 0)
def a_redeal_doubles_a_card(v):
    @v.replace("redeal")
    def _(s, seat, shuffled):
        s.cards = (next(filter(None, s.cards), "K"),) * len(s.cards)

    @v.invariant
    def one_of_each(s):
        return len(set(s.cards)) == len(s.cards)


@breaks("redeal-remembers", "kuhn-poker", "there can be 1 at most", 0)
def a_redeal_shuffles_the_own_card_in(v):
    @v.replace("redeal")
    def _(s, seat, shuffled):
        deck = shuffled("JQK")
        s.cards = tuple(card or next(deck) for card in s.cards)


@breaks("redeal-remembers", "farm", "in `box`, `stacks` and `piles`", 1)
def a_redeal_shuffles_the_cards_on_show_in(v):
    v.remove("nothing-is-lost")

    @v.replace("redeal")
    def _(s, seat, shuffled):
        cards = shuffled(s.game.components.deck)
        s.stacks = tuple(stack.fill(cards) for stack in s.stacks)
        s.piles = tuple(pile.fill(cards) for pile in s.piles)
        s.box = boardkit.Bag(boardkit.Pile(s.box).fill(cards))


@breaks("redeal-is-random", "kuhn-poker", "so a bot would be sure of that", 0)
def a_redeal_does_not_shuffle(v):
    v.wrap("redeal")(lambda redeal, s, seat, shuffled: redeal(s, seat, iter))


@breaks("redeal-is-random", "farm", "makes `stacks[0]`", 0)
def a_redeal_shuffles_for_only_one_seat(v):
    @v.wrap("redeal")
    def _(redeal, s, seat, shuffled):
        redeal(s, seat, iter)
        s.stacks = s.stacks[0], boardkit.Pile(shuffled(s.stacks[1]))


@breaks("spectators", "kuhn-poker", "A spectator sees something in `cards`", 0)
def a_spectator_sees_every_card(v):
    v.wrap("own-card-only")(lambda own, s, seat: s.cards if seat is None else own(s, seat))


@breaks("spectators", "kuhn-poker", "hidden from seat 1", 0)
def a_spectator_is_taken_for_seat_0(v):
    v.wrap("own-card-only")(lambda own, s, seat: own(s, seat or 0))


@breaks("secret-mover", "kuhn-poker", "anonymous=True", 1)
def only_the_king_can_knock_and_is_named(v):
    v.field("knocked", False)

    @v.action(anyone=True, when=lambda s: not s.knocked, reveals=True)
    def knock(s, seat):
        s.knocked = True

    @v.check("knock")
    def holds_the_king(s, seat):
        return s.cards[seat] == "K"


@breaks("secrets", "kuhn-poker", "`legal_moves` would differ", 0)
def legal_moves_depend_on_the_others_card(v):
    @v.check("bet")
    def no_bet_against_a_king(s, seat):
        return s.cards[1 - seat] != "K"


@breaks("secrets", "kuhn-poker", "depending on hidden things", 0)
def an_error_depends_on_the_others_card(v):
    @v.action()
    def fold(s, seat):
        pass

    @v.check("fold")
    def not_to_a_jack(s, seat):
        return s.cards[1 - seat] != "J"

    @v.check("fold")
    def never(s, seat):
        return False


@breaks("secret-turn", "kuhn-poker", "with other hidden things", 0)
def the_higher_card_speaks_first(v):
    after(v, "deal")(lambda s: setattr(s, "turn", int(s.cards[1:] > s.cards[:1])))


@breaks("secret-events", "kuhn-poker", "Say who sees it", 0)
def a_deal_is_shown_to_the_wrong_seat(v):
    v.amend("deal", seen_by=lambda s: [1 - len(s.cards)], tell=None)


@breaks("secret-events", "kuhn-poker", "only seats whose views show it", 0)
def a_deal_is_shown_to_both_seats(v):
    v.amend("deal", seen_by=lambda s: [0, 1], tell=None)


@breaks("secret-events", "farm", "only seats whose views show it", 0)
def a_face_down_deal_is_shown_to_its_owner(v):
    v.amend("deal", seen_by=lambda s: [s.turn])


@breaks("undo-is-no-peek", "farm", "reveals=True", 1)
def a_flip_is_said_to_reveal_nothing(v):
    v.amend("flip", reveals=False)


@breaks("undo-is-no-peek", "kuhn-poker", "in `higher`", 1)
def a_move_reveals_through_a_public_field(v):
    v.field("higher", None)
    after(v, "bet")(lambda s: setattr(s, "higher", s.cards[0] > s.cards[1]))


@breaks("pickles", "pig", "must compare by value", 0)
def a_value_is_equal_only_to_itself(v):
    v.field("token", object())


@breaks("hash-order", "tic-tac-toe", "`legal_moves`", 1)
def choices_come_in_a_sets_order(v):
    @v.action(
        OneOf("word", "abcdefgh"),
        choices=lambda s, seat: list(set("abcdefgh")),
        when=lambda s: s.turn == 1,
    )
    def say(s, seat, word):
        s.turn = 0


@pytest.mark.parametrize("fault", GAMES)
def test_a_broken_game_is_caught_and_shrunk(fault, registry):
    variant = Variant("broken", game=fault.game)
    fault.make(variant)
    with pytest.raises(CheckFailed) as caught:
        check_game(fault.game, 2, variants=[variant], registry=registry)
    failure = caught.value
    assert failure.check == fault.check, failure
    assert fault.words in failure.problem
    assert len(failure.moves) == fault.moves, failure
    if failure.__cause__ is None and fault.check not in ("global-generator", "repeatable"):
        replayed = play(failure.game.new_match(failure.seed), *failure.moves)
        assert replayed.history == failure.match.history


def test_a_rare_action_deep_in_a_game_is_found_and_shrunk(registry):
    variant = Variant("careless", game="zoo")

    @variant.wrap("walk")
    def forgets_the_visitors(walk, s, seat, *squares):
        walk(s, seat, *squares)
        s.visitors = boardkit.put(s.visitors, seat, ())

    with pytest.raises(CheckFailed) as caught:
        check_game("zoo", 2, variants=[variant], registry=registry)
    assert caught.value.check == "invariants"
    assert "walk" in caught.value.moves[-1]
    assert len(caught.value.moves) <= 24  # the least is 12: two entrances and three turns


def around(patch, owner, name):
    real = getattr(owner, name)
    return lambda new: patch.setattr(owner, name, lambda *a, **k: new(real, *a, **k))


@engine_breaks("seeds", "pig", "without a seed")
def every_match_gets_the_same_seed(patch):
    around(patch, match_module, "checked_seed")(lambda real, seed: real(seed or 0))


@engine_breaks("seeds", "pig", "seed 0")
def zero_is_no_seed(patch):
    around(patch, match_module, "checked_seed")(lambda real, seed: real(seed or None))


@engine_breaks("seeds", "pig", "different seeds all drew")
def draws_ignore_the_seed(patch):
    around(patch, match_draws, "seeded_number")(lambda real, seed, count: real(1, count))


@engine_breaks("seeds", "pig", "After a search")
def matches_share_a_generator(patch):
    draws = itertools.count()
    around(patch, match_draws, "seeded_number")(lambda real, seed, count: real(seed, next(draws)))


@engine_breaks("notation", "tic-tac-toe", "reads back as")
def every_word_reads_as_the_first(patch):
    patch.setattr(Names, "parse", lambda names, text: names.nth(0))


@engine_breaks("listed-is-accepted", "tic-tac-toe", "changed when")
def a_list_of_moves_is_live(patch):
    lists = {}

    @around(patch, Match, "legal_moves")
    def _(real, match, seat):
        return lists.setdefault((match, match.revision, seat), list(real(match, seat)))

    @around(patch, Match, "play")
    def _(real, match, seat, move, at=None):
        listed = lists.get((match, match.revision, seat), [])
        events = real(match, seat, move, at)
        listed.clear()
        return events


@engine_breaks("refusals", "tic-tac-toe", "the match changed")
def a_refusal_is_half_applied(patch):
    @around(patch, Match, "play")
    def _(real, match, seat, move, at=None):
        if refusal := match.why_not(seat, move, at):
            log_of(match).state = match.game.first_state
            raise refusal
        return real(match, seat, move, at)


@engine_breaks("scores", "tic-tac-toe", "adds up to")
def the_sheet_drops_a_line(patch):
    around(patch, boardkit.Game, "score_sheet")(lambda real, game, s: real(game, s)[1:])


@engine_breaks("playout", "pig", "illegally")
def the_fast_path_ignores_checks(patch):
    @around(patch, boardkit.Game, "playout")
    def _(real, game, *arguments):
        with patch.context() as meanwhile:
            meanwhile.setattr(engine_of(game).verbs["roll"], "is_checked", False)
            return real(game, *arguments)


@engine_breaks("events", "pig", "not those in the log")
def play_returns_each_event_twice(patch):
    around(patch, Match, "play")(lambda real, *a, **k: real(*a, **k) * 2)


@engine_breaks("secrets", "kuhn-poker", "`scene` would differ")
def a_scene_is_drawn_from_the_true_state(patch):
    @around(patch, boardkit.Game, "view")
    def _(real, game, state, seat):
        view = real(game, state, seat)
        view.scene = tuple(game.rules["scene"].function(state, seat))
        return view


@engine_breaks("secret-events", "kuhn-poker", "tells of secrets")
def an_event_is_worded_from_the_true_state(patch):
    def leaky(real, match, *arguments, **keywords):
        events = real(match, *arguments, **keywords)
        cards = str(match.state.cards)
        return [e._replace(text=cards) if e.kind == "move" else e for e in events]

    around(patch, Match, "events")(leaky)
    around(patch, Match, "play")(leaky)


@engine_breaks("undo-is-no-peek", "pig", "the last step is not its")
def undo_is_fair_after_a_throw(patch):
    patch.setattr(Match, "can_undo", lambda match, seat: match.revision > 0)


@engine_breaks("simultaneous", "farm", "came second")
def the_revision_is_ignored(patch):
    around(patch, Match, "play")(lambda real, match, seat, move, at=None: real(match, seat, move))


@engine_breaks("simultaneous", "goofspiel", "refused though it is a sealed move")
def a_sealed_move_is_stale_for_coming_second(patch):
    patch.setattr(log.Log, "_only_others_chose", lambda *arguments: False)


@engine_breaks("sealed-order", "goofspiel", "opposite order gives other values of `won`")
def the_last_to_choose_gets_a_point(patch):
    @around(patch, asking.AskingStepper, "advance")
    def _(real, stepper, state, seat, verb, value):
        after = real(stepper, state, seat, verb, value)
        if seat == 0 and asking.sealed_choices(state):
            states = engine_of(state.game).states
            after = states.copy(after)
            after.won = (after.won[0] + 1, after.won[1])
            states.freeze(after)
        return after


@engine_breaks("sealed-secrets", "goofspiel", "`events` would show whether seat")
def a_sealed_choice_is_announced(patch):
    patch.setattr(events_module, "_sealed_as_heard", lambda engine, entry, seat: (entry.move, ""))


@engine_breaks("sealed-secrets", "goofspiel", "`state` would show whether seat")
def a_view_holds_the_sealed_choices(patch):
    patch.setattr(SealedVisibility, "known", lambda visibility, state, seat: state)


@engine_breaks("lazy-moves", "nim", "but their len() is")
def a_lazy_list_is_one_short(patch):
    around(patch, LazyMoves, "__len__")(lambda real, moves: real(moves) - 1)


@engine_breaks("lazy-moves", "nim", "in a loop")
def a_lazy_list_is_indexed_from_its_end(patch):
    around(patch, LazyMoves, "__getitem__")(lambda real, moves, index: real(moves, ~index))


@engine_breaks("lazy-moves", "nim", "among the legal moves, but it is refused")
def a_lazy_list_holds_everything(patch):
    patch.setattr(LazyMoves, "__contains__", lambda moves, move: True)


@engine_breaks("copies", "pig", "Changing a copy changed")
def a_deep_copy_is_the_match_itself(patch):
    patch.setattr(Match, "__deepcopy__", lambda match, memo: match)


@engine_breaks("copies", "pig", "A copy of the match differs")
def a_copy_loses_the_position(patch):
    patch.setattr(Match, "__copy__", lambda match: match.game.new_match(match.seed))


@engine_breaks("undo", "tic-tac-toe", "did not restore `turn`")
def undo_leaves_the_state(patch):
    @around(patch, Match, "undo")
    def _(real, match):
        state = match.state
        real(match)
        log_of(match).state = state


@engine_breaks("catch-up", "tic-tac-toe", "Catching up")
def catching_up_misses_an_undo(patch):
    @around(patch, Match, "events")
    def _(real, match, seat, since=0):
        return [event for event in real(match, seat, since) if not since or event.kind != "undo"]


@engine_breaks("pickles", "pig", "`seed`")
def a_pickle_drops_the_seed(patch):
    @around(patch, Match, "__reduce__")
    def _(real, match):
        restore, (first, _, *rest) = real(match)
        return restore, (first, 1, *rest)


@engine_breaks("records", "pig", "`options`")
def a_record_drops_the_options(patch):
    around(patch, record, "parse")(lambda real, text: attrs.evolve(real(text), options={}))


@pytest.mark.parametrize("fault", ENGINES)
def test_a_broken_engine_is_caught(fault, registry, monkeypatch):
    options = {"target": 7} if fault.game == "pig" else {}
    game = boardkit.load(fault.game, options=options, registry=registry)
    fault.make(monkeypatch)
    with pytest.raises(CheckFailed) as caught:
        check_game(game)
    assert caught.value.check == fault.check, caught.value
    assert fault.words in caught.value.problem


def test_every_check_has_a_fault_that_it_catches():
    assert {case.values[0].check for case in GAMES + ENGINES} == set(NAMES)
