"""Real Chromium. Every wait is for a condition, so a slow machine only makes these slow."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The test's own server under a name that a browser doesn't trust as it trusts 127.0.0.1.
    "--host-resolver-rules=MAP club.test 127.0.0.1",
]
SIZES = {
    "desktop": (1280, 800),
    "laptop": (1366, 650),
    "tall laptop": (1366, 800),
    "old phone": (375, 667),
    "phone": (390, 780),
    "small phone": (360, 620),
    "sideways": (780, 360),
}
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)

# The page tells a double tap from two taps by Date.now(). Here it stands still, but for a second
# that passes before each press, so that the machine's speed decides nothing.
TIME = """{
    let now = Date.now();
    Date.now = () => now;
    const pass = () => window.hurried || (now += 1000);
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, pass, true);
}"""

WHAT_IS_MARKED = """(table) => {
    const board = table.querySelector("[data-board]");
    const box = board?.getBoundingClientRect();
    const hints = [...(board?.querySelectorAll(".hints circle") ?? [])];
    const hint = hints.map((each) => each.getBoundingClientRect()).find(({width}) => width);
    return {
        hint: hint && {x: hint.x + hint.width / 2 - box.x, y: hint.y + hint.height / 2 - box.y},
        asks: Boolean(table.querySelector(".moves .choice, .moves .sure")),
        placing: Boolean(table.querySelector(".placing")),
        item: Boolean(table.querySelector("button.item.open:not(.chosen)")),
        enough: Boolean(table.querySelector('.confirm[aria-disabled="false"]')),
    };
}"""

HIDDEN = """(things) => things.filter((thing) => {
    const {left, right, top, bottom} = thing.getBoundingClientRect();
    const bar = thing.getRootNode().querySelector(".controls").getBoundingClientRect();
    const isUnderBar = !thing.closest(".controls")
        && left < bar.right && right > bar.left && top < bar.bottom - 1 && bottom > bar.top + 1;
    const isOff = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    return isUnderBar || isOff;
}).length"""


class Screen:
    """A Playwright page, with the ways in which a player uses ours."""

    def __init__(self, page, is_phone):
        self.page, self.is_phone = page, is_phone

    def __getattr__(self, name):
        return getattr(self.page, name)

    def button(self, name, **more):
        return self.get_by_role("button", name=name, **more)

    def press(self, target, **where):
        (target.tap if self.is_phone else target.click)(**where)

    def press_square(self, name):
        self.press(self.locator("[data-board]"), **self.square(name))

    def hurry(self, hurried=True):
        """From now on, no time passes between presses."""
        self.evaluate("(hurried) => window.hurried = hurried", hurried)

    def take_seat(self):
        """Accept the invitation that is open."""
        self.press(self.button("Take this seat"))
        self.wait_for_selector(".table")
        return self

    def shows(self, revision):
        self.wait_for_selector(f'.table[data-revision="{revision}"]')

    def count_hidden(self, selector):
        """How many of these are off the screen or under the bar, even in part."""
        return self.locator(selector).evaluate_all(HIDDEN)

    def square(self, name):
        """Where a square is on the board in play, as an argument for a click."""
        return self.point((ord(name[0]) - ord("a")) * 40 + 20, int(name[1:]) * 40 - 20)

    def point(self, x, y):
        position = self.locator("[data-board]").evaluate(
            """(board, [x, y]) => {
                const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
                const box = board.getBoundingClientRect();
                return {x: point.x - box.x, y: point.y - box.y};
            }""",
            [x, y],
        )
        return {"position": position}

    def make_a_move(self, revision):
        """Point at whatever the page marks, as someone would who has never seen the notation."""
        self.shows(revision)
        for _ in range(5):
            marked = self.locator(".table").evaluate(WHAT_IS_MARKED)
            if marked["asks"]:
                self.press(self.locator(".moves .choice, .moves .sure").first)
            elif marked["hint"]:
                self.press(self.locator("[data-board]"), position=marked["hint"])
                if marked["placing"] and self.is_phone:
                    self.button("Place").last.tap()
            elif marked["enough"]:
                self.press(self.locator(".confirm"))
            elif marked["item"]:
                corner = {"x": 10, "y": 30}  # all that shows of a card in a fan
                self.press(self.locator("button.item.open:not(.chosen)").first, position=corner)
            else:
                self.press(self.locator(".turn-moves button").last)
            if not self.locator(f'.table[data-revision="{revision}"][aria-busy="false"]').count():
                self.wait_for_selector(f'.table:not([data-revision="{revision}"])')
                return
        pytest.fail("Five clicks made no move.")

    def take_turn(self):
        """Wait to be asked, and make a move. Gives False if the game has ended instead."""
        self.wait_for_selector(".controls:is(.yours, .finished)")
        if self.locator(".controls.finished").count():
            return False
        self.make_a_move(self.locator(".table").get_attribute("data-revision"))
        return True


@pytest.fixture(scope="session")
def program():
    """Finds a browser. Without it the test is skipped, but in CI it fails."""

    def program(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {names[0]} on PATH. On Debian: apt-get install {names[0]}")

    return program


@pytest.fixture(scope="module")  # no longer, since Playwright's event loop would upset other tests
def chromium(program):
    path = program("chromium", "chromium-browser")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser


@pytest.fixture
def visit(chromium):
    """Opens a link as a new visitor, who shares no storage with any other."""
    contexts, faults = [], []

    def visit(
        url,
        phone=False,
        size=None,
        before=lambda page: None,
        locale="en-GB",
        ready=".table, .lobby, .notice, .docs",
    ):
        size = size or ("phone" if phone else "desktop")
        is_phone = size not in ("desktop", "laptop", "tall laptop")
        context = chromium.new_context(
            viewport=dict(zip(("width", "height"), SIZES[size], strict=True)),
            has_touch=is_phone,
            is_mobile=is_phone,
            locale=locale,
            reduced_motion="reduce",
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(TIME)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        before(page)
        page.goto(url)
        page.wait_for_selector(ready)
        return Screen(page, is_phone)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def last_move():
    def last_move(table):
        return [event["move"] for event in table.update()["events"] if event["kind"] == "move"][-1]

    return last_move
