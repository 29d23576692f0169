"""Who may connect, how much they may send, and the command-line clients. All of it is on loopback."""

import contextlib
import http.client
import json
import re
import socket

import pytest
from harness import TIMEOUT_S, Client
from shows import RED
from websockets.exceptions import ConnectionClosed, InvalidStatus

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}
MESSAGE_BYTES = 16 << 20


def status(engine, headers, path="/"):
    """The request goes to the engine's own port, whatever its headers name."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", engine.port, TIMEOUT_S)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_a_page_of_another_origin_is_refused(rpc, engine):
    port = engine.port
    foreign = [f"http://example.invalid:{port}", f"http://127.0.0.1.example.invalid:{port}", "null"]
    for origin in [*foreign, f"http://127.0.0.1:{port - 1}"]:
        assert status(engine, UPGRADE | {"Origin": origin}) == 403, origin
    for host in (engine.address, f"localhost:{port}"):
        assert status(engine, UPGRADE | {"Host": host, "Origin": f"http://{host}"}) == 101, host


def test_a_host_that_is_not_this_machine_is_refused(rpc, engine):
    for name in ("example.invalid", "localhost.example.invalid", "203.0.113.7"):
        host = f"{name}:{engine.port}"
        assert status(engine, UPGRADE | {"Host": host}) == 403, host
        assert status(engine, UPGRADE | {"Host": host, "Origin": f"http://{host}"}) == 403, host
    for name in ("127.0.0.1", "localhost", "[::1]", socket.gethostname()):
        assert status(engine, UPGRADE | {"Host": f"{name}:{engine.port}"}) == 101, name


def test_the_app_is_served_and_nothing_beside_it(rpc, engine):
    assert status(engine, {}) == 200
    for path in ("/../examples/tree/scene.json", "//index.html", "/%2e%2e/ui/index.html", "/scene.json"):
        assert status(engine, {}, path) == 404, path


def test_what_is_no_websocket_harms_nobody(rpc, engine):
    with contextlib.ExitStack() as sockets:
        for data in (b"", b"GET / HT", b"\x00\xff not HTTP\r\n\r\n"):
            sockets.enter_context(socket.create_connection(("127.0.0.1", engine.port))).sendall(data)
        engine.connect().sees("output", RED)


def test_the_65th_connection_is_refused_until_one_leaves(rpc, engine):
    others = [engine.open_socket() for _ in range(63)]
    with pytest.raises(InvalidStatus) as refused:
        engine.open_socket()
    assert refused.value.response.status_code == 503
    assert b"64" in refused.value.response.body
    Client(others[-1])("master.list")
    others[0].close()
    engine.connect()("master.list")


def test_a_message_may_be_16_mb_and_no_more(rpc, engine):
    sender = engine.connect(compression=None)
    request = '{"id": 1, "method": "param.set", "params": {"name": "level", "value": %d}}'
    sender.socket.send((request % 1).ljust(MESSAGE_BYTES))
    assert "result" in sender.reply()

    try:
        sender.socket.send((request % 2).ljust(MESSAGE_BYTES + 1))
        refusal = sender.reply()["error"]["message"]
    except ConnectionClosed as closed:
        refusal = str(closed)
    assert "16 MB" in refusal
    assert rpc("param.list")["sliders"] == {"level": 1}


def test_limn_rpc_prints_the_result_or_the_error(rpc, engine, limn):
    def run(*argv):
        return limn.run("rpc", *argv, "--ws-addr", engine.address)

    done = run("master.set", '{"name": "speed", "value": 20}')
    assert done.returncode == 0
    assert json.loads(done.stdout) == {"ok": True, "name": "speed", "value": 8, "leg": "design"}
    assert json.loads(run("master.list", "--token", "unneeded").stdout) == rpc("master.list")

    for argv, reason in (
        (["master.set", '{"name": "sped", "value": 1}'], "speed"),
        (["master.lst"], "master.list"),
        (["master.set", "{oops"], "JSON"),
    ):
        done = run(*argv)
        assert (done.returncode, done.stdout) == (1, ""), argv
        assert reason in done.stderr

    done = limn.run("rpc", "pack.info", WZRD_ENGINE_WS=f"ws://{engine.address}")
    assert json.loads(done.stdout) == rpc("pack.info")


def test_limn_rpc_says_when_no_engine_is_there(limn):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = limn.run("rpc", "pack.info", "--ws-addr", address)
    assert done.returncode == 1 and address in done.stderr


def test_limn_url_prints_the_address_with_the_shows_token(rpc, engine, limn, show):
    (url,) = rpc("engine.url")["urls"]
    assert re.fullmatch(rf"http://127\.0\.0\.1:{engine.port}/\?token=[\w-]{{16,}}", url)
    for argv in (["--ws-addr", engine.address], ["--scene", show.scene]):
        done = limn.run("url", *argv, WZRD_ENGINE_WS=f"ws://{engine.address}")
        assert (done.returncode, done.stdout.split()) == (0, [url])
    assert engine.signal_engine()("engine.url")["urls"] == [url]
