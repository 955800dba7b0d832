"""A club's evening: two server processes on one database, and things going wrong."""

import contextlib
import select
import socket
import socketserver
import threading

import pytest
from playwright.sync_api import expect

STROLL = """
import attrs
import boardkit

@attrs.define
class Stroll(boardkit.State):
    steps: tuple[int, ...] = (0, 0, 0)

game = boardkit.GameDefinition("stroll", Stroll, players=3, help="Three turns each.")

@game.action()
def walk(s, seat):
    s.steps = boardkit.put(s.steps, seat, s.steps[seat] + 1)
    s.turn = s.order.after(seat)

@game.end
def all_home(s):
    return min(s.steps) == 3

@game.scoring
def steps(s, seat):
    return s.steps[seat]
"""


class Relay(socketserver.BaseRequestHandler):
    """What a load balancer does: passes a connection to the first process that answers."""

    def handle(self):
        for port in self.server.ports:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
                other = {self.request: far, far: self.request}
                while True:
                    ready = select.select(list(other), [], [])[0][0]
                    with contextlib.suppress(OSError):
                        if data := ready.recv(65536):
                            other[ready].sendall(data)
                            continue
                    return


@pytest.fixture
def balancer():
    with contextlib.ExitStack() as stack:

        def balancer(*servers):
            relay = stack.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay))
            relay.daemon_threads, relay.ports = True, [server.port for server in servers]
            threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
            stack.callback(relay.shutdown)
            return f"http://127.0.0.1:{relay.server_address[1]}/"

        yield balancer


def take_turn(page, revision):
    page.shows(revision)
    page.press(page.button("Walk"))


def test_three_finish_a_game_though_one_leaves_and_a_process_dies(
    postgres_url, command, balancer, visit, tmp_path
):
    (file := tmp_path / "stroll.py").write_text(STROLL)
    settings = {"database": postgres_url, "flags": ["--game", file], "away_seconds": 0.2}
    lasting, doomed = command(**settings), command(**settings)
    first, second = balancer(lasting, doomed), balancer(doomed, lasting)

    ada = visit(first)
    ada.button("Stroll").click()
    for n in 2, 3:
        ada.get_by_label(f"Who is player {n}").select_option(label="A friend, by link")
    ada.button("Start the game").click()
    links = [ada.get_by_label(f"Link for Player {n}").input_value() for n in (2, 3)]
    links = [link.replace(first, second) for link in links]
    ada.button("Close").click()
    bora, cem = visit(links[0], phone=True).take_seat(), visit(links[1]).take_seat()
    cems_own = cem.url
    for revision, page in enumerate([ada, bora, cem, ada, bora]):
        take_turn(page, revision)

    cem.close()
    bora.button("Let a bot play for Player 3").tap()
    ada.shows(6)
    doomed.stop()
    take_turn(ada, 6)
    take_turn(bora, 7)
    for page in ada, bora:
        expect(page.locator(".prompt")).to_contain_text("Final score")
        expect(page.locator(".score")).to_have_text(["3", "3", "3"])

    bora.button("Rematch").tap()
    ada.button("Join the rematch").click()
    cem = visit(cems_own)
    cem.button("Join the rematch").click()
    cem.button("Take my seat back").click()  # the bot has come along to the rematch
    expect(cem.locator(".stand-in")).to_have_count(0)
    for revision, page in enumerate([ada, bora, cem] * 3):
        take_turn(page, revision)
    expect(ada.locator(".prompt")).to_contain_text("Final score")
