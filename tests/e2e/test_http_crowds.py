"""Whoever holds many HTTP connections cannot shut others out."""
import http.client
import json
import resource
import socket
from contextlib import ExitStack, closing

import pytest

from support.labs import Lab, Refused, Visitor

CONNECTIONS, STRANGER_STREAMS, TOKEN_STREAMS = 4096, 1536, 64


@pytest.fixture
def send(server):
    """Sends text on a new connection, which stays open."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limits[1] < 4 * CONNECTIONS:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (limits[1], limits[1]))
    host, port = server.http.split(":")
    with ExitStack() as held:
        def open_and_send(text):
            connection = held.enter_context(socket.create_connection((host, port), timeout=15))
            connection.sendall(text.encode())
            return connection

        yield open_and_send
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def get(path, token=None):
    authorization = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"GET {path} HTTP/1.1\r\nHost: sibyl\r\n{authorization}\r\n"


def status(connection):
    with closing(http.client.HTTPResponse(connection)) as response:
        response.begin()
        if not response.chunked:
            response.read()
        return response.status


def guess():
    body = json.dumps({"code": "wrong", "name": "Eve"})
    return f"POST /join HTTP/1.1\r\nHost: sibyl\r\nContent-Length: {len(body)}\r\n\r\n{body}"


@pytest.mark.parametrize("text", ["", "GET / HTTP/1.1\r\n", guess()],
                         ids=["silent", "unfinished", "guessing"])
def test_strangers_give_way(server, send, text):
    lab = Lab(server)
    for _ in range(31):
        with pytest.raises(Refused):
            Visitor(server).post("/join", {"code": "wrong", "name": "Eve"})
    lecturer = send(get("/api/lab.view", lab.token))
    onlooker = send(get("/events/replay.targets"))
    assert (status(lecturer), status(onlooker)) == (200, 200)
    for _ in range(CONNECTIONS + 50):
        send(text)
    assert status(send(get("/lab"))) == 200
    lecturer.sendall(get("/api/lab.view", lab.token).encode())
    assert status(lecturer) == 200
    lab.call("lab.close")
    events = b""
    while b"catalogue:parity" not in events:
        events += (more := onlooker.recv(1 << 16))
        assert more


def test_a_student_gives_way(server, send):
    lab = Lab(server)
    token = lab.join("Eve").token
    newcomer = send("")
    for _ in range(CONNECTIONS + 50):
        assert status(send(get("/shared/icon.svg", token))) == 200
    newcomer.sendall(get("/lab").encode())
    assert status(newcomer) == 200


def test_the_lecturer_still_gets_an_event_stream(server, send):
    lab = Lab(server)
    for request, limit in [(get("/events/server.health"), STRANGER_STREAMS),
                           (get("/events/lab.me", lab.join("Eve").token), TOKEN_STREAMS)]:
        assert [status(send(request)) for _ in range(limit + 1)] == [200] * limit + [503]
    assert status(send(get("/events/lab.view", lab.token))) == 200
