"""What `boardkit serve` does about clients that go silent, proxies, and being stopped."""

import contextlib
import http.client
import json
import os
import signal
import socket
import time

import httpx
import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

pytestmark = pytest.mark.skipif(os.name != "posix", reason="they use signals and limits of files")


def is_dropped(connection):
    connection.settimeout(90)
    with contextlib.suppress(ConnectionError):
        while connection.recv(65536):
            pass
    return True


@contextlib.contextmanager
def stalled_socket(table, seat):
    """One that says hello, and from then on reads nothing, not even pings."""
    url = parse_uri(f"{table.server.url}api/tables/{table.id}/socket".replace("http", "ws", 1))
    client = ClientProtocol(url)
    with socket.create_connection((url.host, url.port), timeout=90) as connection:
        client.send_request(client.connect())
        connection.sendall(b"".join(client.data_to_send()))
        while not client.events_received():
            client.receive_data(connection.recv(4096))
        client.send_text(json.dumps({"token": table.tokens[seat]}).encode())
        connection.sendall(b"".join(client.data_to_send()))
        yield


@pytest.mark.slow
def test_silent_connections_and_stalled_readers_time_out(command, until, capfd):
    server = command(silent_seconds=1.5)
    table = server.table()
    beginnings = (
        b"",
        b"GET / HTTP/1.1\r\nHost: x\r\n",
        b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
        b"GET /api/health HTTP/1.1\r\nHost: x\r\n\r\nGET /",
    )
    with contextlib.ExitStack() as stack:
        connections = []
        for beginning in beginnings:
            connections.append(socket.create_connection(("127.0.0.1", server.port)))
            stack.enter_context(connections[-1]).sendall(beginning)
        stack.enter_context(stalled_socket(table, 1))
        until(lambda: table.update()["present"] == [1])
        until(lambda: table.update()["present"] == [])
        assert all(map(is_dropped, connections))
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_more_idle_connections_than_it_has_files_do_not_stop_it_answering(command, capfd):
    import resource

    server = command(
        silent_seconds=1000, before=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (250, 250))
    )
    table = server.table()
    with contextlib.ExitStack() as stack:
        hear = stack.enter_context(table.socket(0))
        hear()
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        with httpx.Client(base_url=server.url, trust_env=False, timeout=90) as server.http:
            table.play("place a1")
        assert hear()["view"]["revision"] == 1
    assert capfd.readouterr().err == ""


def statuses_through(proxy, url):
    """Two visitors ask for a table, and then the first asks again."""
    transport = httpx.HTTPTransport(local_address=proxy)
    with httpx.Client(base_url=url, transport=transport, trust_env=False) as client:
        return [
            client.post(
                "api/tables",
                json={"game": "pig", "seats": [{}, {}]},
                headers={"X-Forwarded-For": visitor},
                timeout=90,
            ).status_code
            for visitor in ("192.0.2.1", "192.0.2.2", "192.0.2.1")
        ]


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux has 127.0.0.2")
def test_visitors_behind_a_named_proxy_each_have_their_own_limit(command):
    server = command(flags=["--proxy", "127.0.0.2"], tables_per_minute=1)
    assert statuses_through("127.0.0.2", server.url) == [201, 201, 429]
    # This is no proxy, so its header is not believed.
    assert statuses_through("127.0.0.3", server.url) == [201, 429, 429]


@pytest.mark.slow
def test_ctrl_c_again_and_again_stops_it_quietly(command, database, capfd):
    server = command()
    with server.table().socket(0) as hear:
        hear()
        while server.process.poll() is None:
            server.process.send_signal(signal.SIGINT)
            time.sleep(0.02)
    assert (server.process.returncode, capfd.readouterr().err) == (0, "")
    assert list(database.parent.iterdir()) == [database]


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux has 127.0.0.2")
@pytest.mark.parametrize(
    ("flags", "proxy"), [([], "127.0.0.1"), (["--proxy=127.0.0.2/31"], "127.0.0.3")]
)
def test_an_ipv4_proxy_is_believed_on_an_ipv6_socket(command, flags, proxy):
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    # IPv4 peers look the same here as on ::, and no other machine can connect.
    server = command(flags=["--host=::ffff:127.0.0.1", *flags], tables_per_minute=1)
    url = f"http://127.0.0.1:{server.port}/"
    assert statuses_through(proxy, url) == [201, 201, 429]
    assert statuses_through("127.0.0.4", url) == [201, 429, 429]


@pytest.mark.slow
def test_a_request_may_offer_http_2(command, capfd):
    server = command()
    head = (
        b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    )
    body = b'{"game": "pig", "seats": [{}, {}]}'

    def sized(body):
        return head + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)

    chunks = b"".join(b"1\r\n%c\r\n" % byte for byte in body)
    chunked = head + b"Transfer-Encoding: chunked\r\n\r\n%b0\r\n\r\n" % chunks
    requests = [sized(body), chunked, sized(body.ljust(16_000)), sized(body.ljust(200_000))]
    with socket.create_connection(("127.0.0.1", server.port), timeout=90) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for packet_size in 10**6, 50:
            statuses = []
            for request in requests:
                for start in range(0, len(request), packet_size):
                    connection.sendall(request[start : start + packet_size])
                response = http.client.HTTPResponse(connection)
                response.begin()
                response.read()
                statuses.append(response.status)
            assert statuses == [201, 201, 201, 413]
    assert capfd.readouterr().err == ""
