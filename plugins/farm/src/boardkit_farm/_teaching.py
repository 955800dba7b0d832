"""The rules sheet. It follows the options and components in force."""

from collections import Counter
from collections.abc import Iterator

from boardkit import Game, Message
from boardkit.scene import Item
from boardkit_farm._game import farm
from boardkit_farm._words import every_animal, pictured

Lesson = Iterator[str | Item]


@farm.teach("goal")
def ring_first(game: Game) -> Lesson:
    yield Message("Watch the cards, and win them by being the first to ring the bell.")


@farm.teach("goal", rule="winners")
def most_cards(game: Game) -> Lesson:
    if [rule.name for rule in game.rules.values() if rule.kind == "scoring"] == ["cards"]:
        yield Message("Whoever has the most cards at the end wins. A tie is a shared win.")
    else:
        yield Message("The highest score at the end wins. A tie is a shared win.")


# Components


@farm.teach("components")
def cards(game: Game) -> Lesson:
    deck = game.components.deck
    if with_animals := [card for card in deck if card.animals]:
        yield Message.plural(
            "{n} card with animals: {animals}.",
            "{n} cards with animals: {animals}.",
            len(with_animals),
            animals=every_animal(game),
        )
        yield from (Item(animal, animal) for animal in game.components.animals)
        by_size = {len(card.animals): card for card in with_animals}
        if max(by_size) > 1:
            yield Message.plural(
                "A card shows up to {n} animal.", "A card shows up to {n} animals.", max(by_size)
            )
            yield from (Item(card.name, card.animals) for _, card in sorted(by_size.items()))
    for card, count in Counter(card for card in deck if not card.animals).items():
        name = Message.name(card.name)
        yield Message.plural("{n} {name} card.", "{n} {name} cards.", count, name=name)
        yield Item(card.name, pictured(card))
    yield Message("A bell.")
    yield Item("bell", "bell", token=True)


@farm.teach("components", rule="deck-can-ring")
def any_deck_that_loads(game: Game) -> Lesson:
    yield from ()


# Set-up


@farm.teach("setup", rule="setup")
def set_up(game: Game) -> Lesson:
    yield Message("Put the bell where everyone can reach it. The youngest player goes first.")


@farm.teach("setup", rule="deal")
def deal(game: Game) -> Lesson:
    each, spare = divmod(len(game.components.deck), game.players)
    yield Message.plural(
        "Shuffle, and deal {n} card to each player, face down. This is your stack. Don't look!",
        "Shuffle, and deal {n} cards to each player, face down. This is your stack. Don't look!",
        each,
    )
    if spare:
        yield Message.plural(
            "Leave the {n} spare card in the box.", "Leave the {n} spare cards in the box.", spare
        )


# A turn


@farm.teach("turn", rule="flip")
def flip(game: Game) -> Lesson:
    yield Message(
        "Take turns clockwise. On your turn, flip the top card of your stack face up onto your own "
        "pile. Only the top card of each pile counts."
    )


@farm.teach("turn", rule="ring")
def ring(game: Game) -> Lesson:
    yield Message(
        "After each flip anyone may ring the bell, in turn or not. Only the first ring counts."
    )


@farm.teach("turn", rule="ring-is-right")
def right_ring(game: Game) -> Lesson:
    yield Message(
        "A ring is right if the piles together show every animal: {animals}.",
        animals=every_animal(game),
    )


@farm.teach("turn", rule="collect")
def collect(game: Game) -> Lesson:
    yield Message(
        "If your ring is right, you win all the piles. Put them under your stack, and flip next."
    )


@farm.teach("turn", rule="pay-penalty")
def pay_penalty(game: Game) -> Lesson:
    yield Message(
        "If your ring is wrong, give one card from your stack to each other player who is still "
        "in. If you have too few, the rest come from the piles."
    )


# The end


@farm.teach("end", rule="run-out")
def run_out(game: Game) -> Lesson:
    yield Message("When your stack is empty, you are out. Your pile stays until someone wins it.")


@farm.teach("end", rule="one-seat-left")
def one_player_left(game: Game) -> Lesson:
    if not (game.options.short and "short-game" in game.rules):
        yield Message("The game is over when only one player is left.")


@farm.teach("end", rule="short-game")
def short_game(game: Game) -> Lesson:
    if game.options.short:
        yield Message("The game is over as soon as one player is out.")


@farm.teach("end", rule="final-collections")
def final_collections(game: Game) -> Lesson:
    rings = game.options.final_collections
    if rings and game.players == 2:
        yield Message.plural(
            "The game is also over after {n} right ring, by either player.",
            "The game is also over after {n} right rings, by either player.",
            rings,
        )
    elif rings and not (game.options.short and "short-game" in game.rules):
        yield Message.plural(
            "Once two players are left, the game is also over after {n} more right ring.",
            "Once two players are left, the game is also over after {n} more right rings.",
            rings,
        )


# Printing


@farm.box
def cards_and_bell(game: Game) -> Iterator[Item]:
    for card, count in Counter(game.components.deck).items():
        yield Item(card.name, pictured(card), count=count)
    yield Item("bell", "bell", token=True)
