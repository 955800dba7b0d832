"""From the lobby to the result."""

from playwright.sync_api import expect

import boardkit


def test_two_browsers_finish_a_zoo_game_by_clicking(server, visit, tmp_path):
    host = visit(server.url)
    host.button("Zoo").click()
    expect(host.locator("form h2")).to_have_text("Zoo")
    host.get_by_label("Name of player 1").fill("Ada")
    host.get_by_label("Name of player 2").fill("<b>Bora</b>")
    host.get_by_label("Who is player 2").select_option(label="A friend, by link")
    host.locator("label", has_text="colours count").get_by_role("checkbox").check()
    host.button("Start the game").click()
    link = host.get_by_label("Link for <b>Bora</b>").input_value()
    host.button("Close").click()
    pages = host, visit(link, phone=True).take_seat()
    table = server.find(link.split("/")[-2], [])

    while not (view := table.view())["is_over"]:
        pages[view["turn"]].make_a_move(view["revision"])

    with host.expect_download() as download:
        host.get_by_role("link", name="Download record").click()
    download.value.save_as(tmp_path / "game.json")
    match = boardkit.Match.load(tmp_path / "game.json")
    assert match.is_over
    assert match.game.options.expert
    for page in pages:
        expect(page.locator(".prompt")).to_contain_text("Final score")
        for seat, score in enumerate(match.scores):
            expect(page.locator(f'[data-seat="{seat}"] .score')).to_have_text(str(score))
        expect(page.locator('[data-seat="1"] h2')).to_have_text("<b>Bora</b>")
        assert page.locator(".sheet .line").count() == len(match.score_sheet())
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    host.button("Step through").click()
    expect(host.locator(".status h2")).to_have_text("The start")
    expect(host.locator(".piece")).to_have_count(0)
    host.keyboard.press("ArrowRight")
    host.button("Next move").click()
    expect(host.locator(".status h2")).to_contain_text("Move 2 of")
    expect(host.locator(".piece")).to_have_count(2)  # the entrances
