"""The game against a second, naive reading of its rules, along random games.

The oracle uses coordinates and lists, judges every board whole, and shares no code with boardkit.
"""

import itertools
import random
from collections import Counter

import pytest

import boardkit

pytestmark = pytest.mark.slow

FAVOURITE = {"blue": "water", "yellow": "vivarium", "green": "grass"}
DEFAULTS = {
    "expert": False,
    "side": "easy",
    "refill": "add",
    "visitors_per": "tile",
    "count": "sides",
    "flip": True,
}


def cells(drawing, mark="#"):
    rows = drawing.split("/")
    return {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == mark}


def written(squares):
    return " ".join(f"{chr(97 + x)}{y + 1}" for x, y in sorted(squares, key=lambda c: c[::-1]))


def read(name):
    return ord(name[0]) - 97, int(name[1:]) - 1


def sides(square):
    x, y = square
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def in_the_corner(squares):
    left, top = min(x for x, _ in squares), min(y for _, y in squares)
    return frozenset((x - left, y - top) for x, y in squares)


def turnings(squares, flip):
    found = set()
    for _ in range(4):
        squares = [(y, -x) for x, y in squares]
        found.add(in_the_corner(squares))
        if flip:
            found.add(in_the_corner([(x, -y) for x, y in squares]))
    return found


def one_group(squares):
    reached = [min(squares)]
    left = squares - {*reached}
    for square in reached:
        for side in sides(square):
            if side in left:
                left.remove(side)
                reached.append(side)
    return not left


class Oracle:
    def __init__(self, box, players, options, removed):
        self.players, self.options, self.removed = players, DEFAULTS | options, removed
        side = self.options["side"]
        chosen = [side] * players if isinstance(side, str) else side
        drawings = [box["boards"][side][seat] for seat, side in enumerate(chosen)]
        self.obstacles = [cells(drawing) for drawing in drawings]
        self.boards = [cells(drawing) | cells(drawing, ".") for drawing in drawings]
        self.tiles = box["tiles"] | {"entrance": {"face": "path", "shape": box["entrance"]}}
        self.bag = list(box["tiles"])
        self.crowd = list(Counter(box["visitors"]).elements())
        self.zoos = [{} for _ in range(players)]  # each tile's squares, in the order laid
        self.visitors = [{} for _ in range(players)]  # each square's colour
        self.offer, self.out, self.bus, self.bus_played = [], [], 0, False

    def is_path(self, tile):
        return self.tiles[tile]["face"] == "path"

    def turnings(self, tile):
        return turnings(cells(self.tiles[tile]["shape"]), self.options["flip"])

    def broken(self, seat, changes):
        """The first placement rule that the board would break after these changes."""
        zoo, board = self.zoos[seat] | changes, self.boards[seat]
        laid = [square for squares in zoo.values() for square in squares]
        if not board.issuperset(laid):
            return "inside-board"
        if "no-overlap" not in self.removed and len(set(laid)) < len(laid):
            return "no-overlap"
        if "no-obstacle" not in self.removed and self.obstacles[seat].intersection(laid):
            return "no-obstacle"
        inland = all(side in board for square in zoo["entrance"] for side in sides(square))
        if "entrance-at-edge" not in self.removed and inland:
            return "entrance-at-edge"
        paths = {square for tile in zoo if self.is_path(tile) for square in zoo[tile]}
        if "paths-connect" not in self.removed and not one_group(paths):
            return "paths-connect"
        return None

    def attempts(self, seat, tile):
        for shape in self.turnings(tile):
            for left, top in self.boards[seat]:
                yield {(left + x, top + y) for x, y in shape}

    def places(self, seat, tile):
        """Everywhere that a tile may go, apart from where it is."""
        for squares in self.attempts(seat, tile):
            if squares != self.zoos[seat].get(tile) and not self.broken(seat, {tile: squares}):
                yield squares

    def has_visitor(self, seat, tile):
        return any(square in self.visitors[seat] for square in self.zoos[seat][tile])

    def free_places(self, seat):
        return {
            square
            for tile, squares in self.zoos[seat].items()
            if self.is_path(tile)
            if self.options["visitors_per"] == "square" or not self.has_visitor(seat, tile)
            for square in squares
            if square not in self.visitors[seat]
        }

    def score(self, seat):
        total = 0
        zoo = self.zoos[seat]
        # Where a variant lets enclosures overlap, a visitor sees the uppermost.
        enclosure = {square: tile for tile in zoo if not self.is_path(tile) for square in zoo[tile]}
        for square, colour in self.visitors[seat].items():
            met = [enclosure[side] for side in sides(square) if side in enclosure]
            for tile in met if self.options["count"] == "sides" else set(met):
                likes = colour == "red" or FAVOURITE[colour] == self.tiles[tile]["face"]
                total += 2 if likes and self.options["expert"] else 1
        return total

    def clockwise(self, first):
        seats = [(first + step) % self.players for step in range(self.players)]
        return [seat for seat in seats if seat not in self.out]

    # Each generator yields (seat, moves, refused moves), and is sent the words of the one played.

    def game(self):
        for seat in range(self.players):
            yield from self.lay(seat, "entrance", "entrance")
        while True:
            wanted = self.players + 1
            if self.options["refill"] == "top-up":
                wanted -= len(self.offer)
            for _ in range(min(wanted, len(self.bag))):
                _, tile = yield None, [f"draw {tile}" for tile in self.bag], {}
                self.bag.remove(tile)
                self.offer.append(tile)
            self.bus_played = False
            for seat in self.clockwise(self.bus):
                yield from self.turn(seat)
            if len(self.out) == self.players:
                return
            if not self.bus_played:
                self.bus = self.clockwise(self.bus + 1)[0]

    def lay(self, seat, verb, tile):
        moves = [f"{verb} {written(squares)}" for squares in self.places(seat, tile)]
        refused = {
            f"{verb} {written(squares)}": rule
            for squares in itertools.islice(self.attempts(seat, tile), 0, None, 7)
            if max(squares)[0] < 26 and (rule := self.broken(seat, {tile: squares}))
        }
        _, *names = yield seat, moves, refused
        self.zoos[seat].pop(tile, None)
        self.zoos[seat][tile] = {read(name) for name in names}

    def turn(self, seat):
        fitting = [tile for tile in self.offer if any(self.places(seat, tile))]
        if not fitting:
            self.out.append(seat)
            return
        _, tile = yield seat, [f"take {tile}" for tile in fitting], {}
        self.offer.remove(tile)
        yield from self.lay(seat, "place", tile)
        icon = self.tiles[tile].get("icon", "")
        if icon.startswith("invite"):
            yield from self.invite(seat, int(icon[-1]))
        elif icon == "walk":
            yield from self.walk(seat)
        elif icon == "rebuild":
            yield from self.rebuild(seat)
        elif (yield seat, ["skip", "bus"] if icon == "bus" else ["skip"], {}) == ["bus"]:
            self.bus, self.bus_played = seat, True

    def invite(self, seat, count):
        moves = ["skip", "invite"] if self.crowd and self.free_places(seat) else ["skip"]
        if (yield seat, moves, {}) == ["skip"]:
            return
        held = []
        for _ in range(min(count, len(self.crowd))):
            _, colour = yield None, [f"visitor {colour}" for colour in self.crowd], {}
            self.crowd.remove(colour)
            held.append(colour)
        while held and (free := self.free_places(seat)):
            moves = [f"put {colour} {written([at])}" for colour in set(held) for at in free]
            _, colour, square = yield seat, moves, {}
            held.remove(colour)
            self.visitors[seat][read(square)] = colour
        self.crowd += held

    def walk(self, seat):
        visitors = self.visitors[seat]
        rested = list(visitors)
        for _ in range(2):
            free = self.free_places(seat)
            moves = [f"walk {written([a])} {written([b])}" for a in rested for b in free]
            verb, *names = yield seat, ["skip", *moves], {}
            if verb == "skip":
                return
            start, end = map(read, names)
            visitors[end] = visitors.pop(start)
            rested.remove(start)

    def rebuild(self, seat):
        zoo = self.zoos[seat]
        loose = [
            tile
            for tile in zoo
            if tile != "entrance" and not (self.is_path(tile) and self.has_visitor(seat, tile))
        ]
        moves = ["skip", *(f"lift {tile}" for tile in loose if any(self.places(seat, tile)))]
        refused = {}
        for a, b in itertools.combinations(sorted(loose), 2):
            if all(in_the_corner(zoo[y]) in self.turnings(x) for x, y in [(a, b), (b, a)]):
                if rule := self.broken(seat, {a: zoo[b], b: zoo[a]}):
                    refused[f"swap {a} {b}"] = rule
                else:
                    moves.append(f"swap {a} {b}")
        verb, *tiles = yield seat, moves, refused
        if verb == "lift":
            yield from self.lay(seat, "place", tiles[0])
        elif verb == "swap":
            a, b = [tile for tile in zoo if tile in tiles]
            zoo[a], zoo[b] = zoo.pop(b), zoo.pop(a)


def compare(game, oracle, seed):
    """Play one game in both. Gives the verbs played."""
    dice = random.Random(seed)
    match, script, words = game.new_match(chance="manual"), oracle.game(), None
    seats = range(game.players)
    while True:
        try:
            seat, moves, refused = script.send(words)
        except StopIteration:
            break
        assert match.turn == seat
        assert match.scores == tuple(map(oracle.score, seats))
        assert match.state.order.marker == oracle.bus
        for other in seats:
            assert sorted(match.legal_moves(other)) == (sorted(moves) if other == seat else [])
        assert dict(match.chance_outcomes()) == (Counter(moves) if seat is None else {})
        for move, rule in refused.items():
            assert match.why_not(seat, move).rule == rule, move
        # The verb first, so that a swap is as likely as a lift, and skipping is rare.
        verbs = sorted({move.split()[0] for move in moves})
        (verb,) = dice.choices(verbs, [0.2 if verb == "skip" else 1 for verb in verbs])
        move = dice.choice(sorted(move for move in moves if move.split()[0] == verb))
        match.play_chance(move) if seat is None else match.play(seat, move)
        words = move.split()
    scores = tuple(map(oracle.score, seats))
    assert (match.is_over, match.scores) == (True, scores)
    assert match.winners == tuple(seat for seat in seats if scores[seat] == max(scores))
    return {step.move.verb for step in match.history}


def box_of(shapes, easy, hard, entrance):
    faces = ["path", "grass", "path", "water", "vivarium"]
    icons = ["invite-2", "rebuild", "walk", "invite-1", "rebuild", "bus", ""]
    tiles = {
        f"T{n:02}": {"face": faces[n % 5], "shape": shapes[n % len(shapes)], "icon": icons[n % 7]}
        for n in range(28)
    }
    return {
        "boards": {"easy": easy, "hard": hard},
        "entrance": entrance,
        "visitors": {"red": 2, "blue": 3, "yellow": 2, "green": 2},
        "tiles": tiles,
    }


SMALL = box_of(
    ["##", "###/#..", "#./##", "#../###"],
    easy=["...../...../...../....."] * 4,
    hard=["...../.#.../...../...#.", "#..../...../..#../....."] * 2,
    entrance="##",
)
ODD = {
    "rings and single squares": box_of(
        ["#", "###/#.#/###", "#.#/###", ".#./###/.#.", "##../.###", "#"],
        easy=["....../....../....../....../......"] * 4,
        hard=["....../..#.../....../....../#....#"] * 4,
        entrance="#./##",
    ),
    "a different board for each seat": box_of(
        ["###", "#", "##/##", "#./##"],
        easy=["." * 26, "/".join([".."] * 11), ".../.../...", "."],
        hard=["." * 12 + "#" + "." * 13 + "/" + "." * 26, "./././#/./././.", "..#/.#./#..", ".#"],
        entrance="#",
    ),
}


def play_out(registry, box, players, options, seed, removed=()):
    variant = boardkit.Variant("box", game="zoo")
    for name, data in box.items():
        variant.set_component(name, data)
    variant.remove(*removed)
    game = boardkit.load("zoo", players, variants=[variant], options=options, registry=registry)
    return compare(game, Oracle(box, players, options, removed), seed)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (3, {"expert": True, "refill": "top-up", "visitors_per": "square", "flip": False}),
        (4, {"side": "hard", "count": "enclosures", "refill": "top-up"}),
    ],
)
def test_the_standard_box(registry, standard_box, players, options):
    game = boardkit.load("zoo", players, options=options, registry=registry)
    compare(game, Oracle(standard_box, players, options, ()), seed=players)


def test_every_combination_of_options(registry):
    others = True, "hard", "top-up", "square", "enclosures", False
    verbs = set()
    for seed, values in enumerate(itertools.product(*zip(DEFAULTS.values(), others, strict=True))):
        options = dict(zip(DEFAULTS, values, strict=True))
        verbs |= play_out(registry, SMALL, 2 + seed % 3, options, seed)
    assert verbs == {
        *["entrance", "draw", "take", "place", "skip", "invite"],
        *["visitor", "put", "walk", "lift", "swap", "bus"],
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rule", ["no-overlap", "no-obstacle", "entrance-at-edge", "paths-connect"])
def test_without_a_placement_rule(registry, rule, seed):
    options = {
        "side": ["hard", "easy"],
        "expert": True,
        "count": ["sides", "enclosures"][seed % 2],
        "visitors_per": ["tile", "square"][seed // 2],
    }
    play_out(registry, SMALL, 2, options, seed, removed=[rule])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("box", ODD)
def test_odd_shapes_and_boards(registry, box, seed):
    options = {"side": ["easy", "hard"][seed % 2], "flip": seed < 2, "expert": True}
    play_out(registry, ODD[box], 4, options, seed)
