"""A question that a rule asks on another seat's turn."""

from playwright.sync_api import expect

import boardkit


def test_a_seat_answers_while_the_other_waits(serve, visit, blank):
    @blank.action()
    def sell(s, seat):
        boardkit.ask(s, 1, buy, price=3)

    @blank.question(optional=True, prompt="Buy it for {price}?")
    def buy(s, seat):
        s.seen += (seat,)

    server = serve(boardkit.Registry(blank, installed=False))
    table = server.table("blank", [None, None])
    table.play("sell")
    seller, buyer = (visit(f"{server.url}#table/{table.id}/{token}") for token in table.tokens)
    expect(seller.locator(".headline")).to_contain_text("Player 2 must answer")
    expect(buyer.locator(".headline")).to_contain_text("Your answer, on Player 1's turn")
    expect(buyer.locator(".prompt")).to_have_text("Buy it for 3?")
    buyer.button("Decline").click()
    expect(seller.locator(".headline")).to_contain_text("Your turn")
