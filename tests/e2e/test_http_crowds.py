"""Whoever holds many HTTP connections cannot shut others out."""
import json
import select
from contextlib import ExitStack

import pytest

from support.labs import Lab, Refused, Visitor
from support.peers import dial, request, status

CONNECTIONS, STRANGER_STREAMS, TOKEN_STREAMS = 520, 195, 64
GUESS = request("/join", body=json.dumps({"code": "wrong", "name": "Eve"}))


@pytest.fixture
def server(start_server):
    return start_server("--limit", f"http-connections={CONNECTIONS}")


@pytest.fixture
def send(server):
    """Sends bytes on a new connection, which stays open."""
    with ExitStack() as held:
        def open_and_send(data):
            connection = held.enter_context(dial(server.http))
            connection.sendall(data)
            return connection

        yield open_and_send


@pytest.mark.parametrize("text", [b"", b"GET / HTTP/1.1\r\n", GUESS],
                         ids=["silent", "unfinished", "guessing"])
def test_strangers_give_way(server, send, text):
    lab = Lab(server)
    for _ in range(31):
        with pytest.raises(Refused):
            Visitor(server).post("/join", {"code": "wrong", "name": "Eve"})
    lecturer = send(request("/api/lab.view", lab.token))
    onlooker = send(request("/events/replay.targets"))
    assert (status(lecturer), status(onlooker)) == (200, 200)
    for _ in range(CONNECTIONS + 50):
        send(text)
    assert status(send(request("/lab"))) == 200
    lecturer.sendall(request("/api/lab.view", lab.token))
    assert status(lecturer) == 200
    lab.call("lab.close")
    events = b""
    while b"catalogue:parity" not in events:
        events += (more := onlooker.recv(1 << 16))
        assert more


def test_a_student_gives_way(server, send):
    lab = Lab(server)
    token = lab.join("Eve").token
    newcomer = send(b"")
    for _ in range(CONNECTIONS + 50):
        assert status(send(request("/shared/icon.svg", token))) == 200
    newcomer.sendall(request("/lab"))
    assert status(newcomer) == 200


def test_the_lecturer_still_gets_an_event_stream(server, send):
    lab = Lab(server)
    for text, limit in [(request("/events/server.health"), STRANGER_STREAMS),
                        (request("/events/lab.me", lab.join("Eve").token), TOKEN_STREAMS)]:
        assert [status(send(text)) for _ in range(limit + 1)] == [200] * limit + [503]
    assert status(send(request("/events/lab.view", lab.token))) == 200
    assert status(send(request("/events/lab.view", lab.token))) == 503  # half of all are taken


def test_connections_are_held_up_to_the_limit(send):
    held = [send(request("/api/server.health")) for _ in range(CONNECTIONS)]
    for each in held:
        assert status(each) == 200
        each.sendall(request("/api/server.health"))
    assert {status(each) for each in held} == {200}
    assert status(send(request("/api/server.health"))) == 200
    assert len(select.select(held, [], [], 60)[0]) == 1
