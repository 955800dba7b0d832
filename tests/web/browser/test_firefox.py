"""A whole game in Firefox. Playwright needs a build of its own, so Mozilla's client drives it."""

import contextlib

import pytest

driver = pytest.importorskip(
    "marionette_driver", reason="Firefox's driver needs Python before 3.13"
)
By, Wait, Marionette = driver.By, driver.Wait, driver.marionette.Marionette

PATIENCE = 90


@pytest.fixture
def firefox(program, tmp_path):
    path = program("firefox-esr", "firefox")
    settings = {"headless": True, "workspace": str(tmp_path), "startup_timeout": PATIENCE}
    browser = Marionette(bin=path, port=0, gecko_log=str(tmp_path / "firefox.log"), **settings)
    with contextlib.closing(browser.instance):
        browser.start_session()
        browser.timeout.implicit = PATIENCE
        browser.set_window_rect(width=1280, height=900)
        yield browser
        browser.quit()


def test_a_game_from_the_lobby_to_a_rematch(server, firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def on_table(selector):
        script = """const table = document.querySelector("boardkit-table");
            return table?.shadowRoot.querySelector(arguments[0]);"""
        return Wait(firefox, PATIENCE).until(lambda _: firefox.execute_script(script, [selector]))

    def click(text):
        firefox.find_element(By.XPATH, f"//*[not(@disabled)][text()='{text}']").click()

    firefox.navigate(server.url)
    click("Tic tac toe")
    firefox.find_element(By.XPATH, "//form/h2[text()='Tic tac toe']")
    find('[aria-label="Who is player 2"] [value="person:here"]').click()
    click("Start the game")
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    for revision, (column, row) in enumerate([(-1, -1), (0, -1), (-1, 0), (0, 0), (-1, 1)]):
        board = on_table(f'.table[data-revision="{revision}"] [data-board]')
        third = board.rect["width"] // 3.3
        mouse.pointer_move(int(column * third), int(row * third), origin=board).click().perform()
    assert on_table(".finished h2").text == "Player 1 wins!"

    def has_begun_again(_):  # presses are dropped for a moment after the result comes up
        return firefox.execute_script("return location.hash") != link or click("Rematch")

    link = firefox.execute_script("return location.hash")
    Wait(firefox, PATIENCE, interval=0.5).until(has_begun_again)
    assert on_table('.table[data-revision="0"] .status h2').text == "Player 1's turn"
