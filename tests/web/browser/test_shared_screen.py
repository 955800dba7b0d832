"""Several people at one screen."""

from playwright.sync_api import expect


def test_a_shared_screen_covers_each_players_card(server, visit):
    table = server.table("kuhn-poker")
    page = visit(table.link(0, 1))
    for seat in (0, 1):
        expect(page.locator(".curtain")).to_contain_text(f"Pass the screen to Player {seat + 1}")
        expect(page.locator(".card, .log")).to_have_count(0)
        page.button("Show my side").click()
        expect(page.locator(f'[data-seat="{seat}"] .face')).to_have_count(1)
        expect(page.locator(f'[data-seat="{1 - seat}"] .back')).to_have_count(1)
        page.button("Bet").click()
    expect(page.locator(".face")).to_have_count(2)


def test_a_shared_screen_is_covered_between_sealed_choices(server, visit, last_move):
    table = server.table("goofspiel", [None] * 3)
    page = visit(table.link(0, 1))
    for seat, card in (0, 11), (1, 4):
        expect(page.locator(".curtain")).to_contain_text(f"Pass the screen to Player {seat + 1}")
        page.button("Show my side").click()
        assert "bid 12" not in page.locator(".table").inner_text()
        page.locator(f'[data-seat="{seat}"] button.item').nth(card).dispatch_event("click")
    expect(page.locator(".curtain")).to_contain_text("Everyone here has chosen")
    assert "bid" not in page.locator(".table").inner_text()
    assert [last_move(table), table.view()["waiting"]] == ["bid", [2]]


def test_the_result_shows_no_folded_card(server, visit):
    table = server.table("kuhn-poker")
    page = visit(table.link(0, 1))
    table.play("bet", "pass")
    expect(page.locator(".prompt")).to_contain_text("Final score")
    expect(page.locator(".back")).to_have_count(2)
    page.button("Step through").click()
    expect(page.locator(".status h2")).to_have_text("The start")
    expect(page.locator(".face")).to_have_count(0)


def test_the_cover_leaves_a_way_past_someone_who_has_gone(server, visit):
    page = visit(server.table("kuhn-poker").link(0, 1), phone=True)
    expect(page.locator(".curtain")).to_contain_text("Pass the screen to Player 1")
    page.button("Let a bot play for Player 1").tap()
    expect(page.locator(".curtain")).to_contain_text("Pass the screen to Player 2")
    expect(page.button("Give the seat back to Player 1")).to_be_visible()
