"""Clients that are slow, deaf, gone or too many, on both ports, with and without TLS."""
import contextlib
import http.client
import os
import resource
import signal
import socket
import ssl
import struct

import pytest

from support.hosting import call, counts, echo, enrol, failure_to_start, host, player, refused
from support.loading import cpu_seconds
from support.measure import peak_megabytes
from support.peers import (HandTls, client_hello, dial, is_sanitized, read_to_end, request,
                           sockets, status, vanish)
from support.programs import Server, wait_until
from support.raw import Raw, frame, pb, words

SO_TIMESTAMP = 29
FOR_HTTPS = 3  # sockets: the client's, and the pair that relays it
LARGE_PAGE = request("/board/chart.min.js")
both_ports = pytest.mark.parametrize("port", ["address", "http"])


@pytest.fixture(params=[False, True], ids=["plain", "tls"])
def tls(request):
    return request.param


@pytest.fixture
def start(start_server, tls):
    """Starts a server with these limits, and the Mealy machine `t`."""
    def start_with(*limits, **options):
        arguments = [word for limit in limits for word in ("--limit", limit)]
        server = start_server(*["--tls"] * tls, *arguments, **options)
        idle = sockets(server)
        server.await_connections = lambda learners=0, browsers=0: wait_until(
            lambda: sockets(server) == idle + learners + browsers * (FOR_HTTPS if tls else 1),
            f"{learners + browsers} open connections")
        host(server, machine=echo(), kind="MEALY", tls=tls)
        return server

    return start_with


@pytest.fixture
def held():
    with contextlib.ExitStack() as stack:
        yield stack.enter_context


def hello(server):
    return frame(pb.Request(id=1, hello=pb.Hello(version=1, token=server.token)))


def is_healthy(server, tls):
    with dial(server.http, tls) as connection:
        connection.sendall(request("/api/server.health"))
        return status(connection) == 200


@both_ports
def test_all_may_come_a_byte_at_a_time(start, tls, port, held):
    server = start("hello-ms=60000")
    other, connection = held(player(server)), held(dial(getattr(server, port)))

    def dribble(data):
        for byte in data:
            connection.sendall(bytes([byte]))
            other.status("t")  # so that the server has read it

    slow = HandTls(connection, dribble) if tls else connection
    send = slow.sendall if tls else dribble
    send(hello(server) if port == "address" else request("/api/tasks", server.token, "{ }"))
    assert (b"organiser" if port == "address" else b"200 OK") in slow.recv(4096)


@both_ports
def test_a_stalled_handshake_costs_nothing_and_is_dropped(start_server, port, held):
    server = start_server("--tls", "--limit", "hello-ms=1000")
    before = cpu_seconds(server.process)
    stalled = [held(dial(getattr(server, port))) for _ in range(3)]
    stalled[1].sendall(client_hello()[:50])
    stalled[2].sendall(client_hello())
    for each in stalled:
        read_to_end(each)
    assert cpu_seconds(server.process) - before < 0.25


def test_the_server_stops_cleanly_amid_handshakes(start_server, held):
    server = start_server("--tls")
    for address in [server.address, server.http] * 50:
        last = held(dial(address))
        last.sendall(client_hello())
    assert last.recv(1)
    server.stop()


def test_a_hello_that_never_ends_is_dropped_however_it_trickles(start, tls, held):
    server = start("hello-ms=1500")
    slow = held(Raw(server.address, tls=tls))
    slow.socket.sendall(struct.pack(">I", 1000))

    def is_refused():
        try:
            slow.socket.sendall(b"\0")
        except OSError:
            return True

    wait_until(is_refused, "the server to hang up")
    server.await_connections(0)


def test_a_team_may_pause_inside_a_large_frame_for_longer_than_any_deadline(start, tls, held):
    server = start("hello-ms=1500", "silence-seconds=1")
    slow, other = held(player(server)), held(player(server, enrol(server)))
    large = frame(pb.Request(id=9, membership=pb.Membership(words=words([[1] * 300000]))))
    slow.socket.sendall(large[:150000])
    read_to_end(held(dial(server.address)))
    assert other.membership(words([[0, 1]])).values == b"\0\1"
    slow.socket.sendall(large[150000:])
    assert slow.receive().answers.values == b"\1" * 300000


def test_a_team_that_is_alive_may_read_its_replies_late(start, tls, held):
    server = start("hello-ms=3000", "silence-seconds=1")
    late = held(player(server))
    for position in range(2):
        late.send(membership=pb.Membership(position=4 * position, words=words([[1] * 10**6] * 4)))
        if not position:
            read_to_end(held(dial(server.address)))
        assert late.receive().answers.values == b"\1" * 4 * 10**6


def test_a_browser_that_is_alive_may_read_its_answer_late(start, tls, held):
    server = start("hello-ms=3000", "silence-seconds=1", "http-idle-seconds=1000")
    late = held(dial(server.http, tls, window=4096))
    late.sendall(LARGE_PAGE)
    read_to_end(held(dial(server.address)))
    page = http.client.HTTPResponse(late)
    page.begin()
    assert len(page.read()) == int(page.headers["Content-Length"]) > 100000


def test_replies_outlast_a_client_that_has_finished_sending(start_server, held):
    server = start_server("--limit", "hello-ms=4500")
    host(server, machine=echo(), kind="MEALY")
    late = held(dial(server.address, window=4096))
    late.sendall(hello(server) + frame(pb.Request(open=pb.Open(target="t", session=1)))
                 + frame(pb.Request(membership=pb.Membership(words=words([[1] * 200000])))))
    late.shutdown(socket.SHUT_WR)
    read_to_end(held(dial(server.address)))
    assert b"\1" * 200000 in read_to_end(late)


def test_a_tls_goodbye_does_not_cost_the_replies(start_server, held):
    server = start_server("--tls")
    client = HandTls(held(dial(server.address)))
    client.tls.write(hello(server))
    with pytest.raises(ssl.SSLWantReadError):
        client.tls.unwrap()
    assert b"organiser" in client.recv(4096)


def test_a_last_answer_comes_whole_to_a_slow_reader(start, tls, held):
    server = start()
    slow = held(dial(server.http, tls, window=4096))
    slow.sendall(LARGE_PAGE.replace(b"Host:", b"Connection: close\r\nHost:"))
    headers, _, page = read_to_end(slow).partition(b"\r\n\r\n")
    assert len(page) > 100000 and b"Content-Length: %d" % len(page) in headers
    slow.close()
    server.await_connections(0)


def test_an_upload_that_is_refused_midway_hears_why(start, tls, held):
    server = start()
    eager = held(dial(server.http, tls))
    with contextlib.suppress(OSError):
        eager.sendall(request("/api/standings", body=" " * 300000))
    assert status(eager) == 413


def test_an_idle_http_connection_is_closed_at_any_stage(start, tls, held):
    server = start("http-idle-seconds=1")
    whole = request("/api/tasks", server.token, "{ }")
    stream = held(dial(server.http, tls))
    stream.sendall(request("/events/team.list", server.token))
    assert status(stream) == 200
    for size in (0, 10, len(whole) - 10, len(whole) - 1, len(whole)):
        held(dial(server.http, tls)).sendall(whole[:size])
    held(dial(server.http, tls, window=4096)).sendall(LARGE_PAGE * 20)
    assert is_healthy(server, tls)  # so all have been accepted
    server.await_connections(browsers=1)
    enrol(server, "owls")
    while b"owls" not in (more := stream.recv(4096)):
        assert more


def test_a_stream_that_is_never_read_is_closed_and_holds_up_no_other(start, tls, held):
    server = start("http-idle-seconds=1")
    call(server, "team.add", name="large", details={"text": "x" * 500000})
    deaf, keen = held(dial(server.http, tls, window=4096)), held(dial(server.http, tls))
    for each in (deaf, keen):
        each.sendall(request("/events/team.list", server.token))
    enrol(server, "owls")
    events = b""
    while b"owls" not in events:
        events += (more := keen.recv(1 << 16))
        assert more
    server.await_connections(browsers=1)


def test_streams_of_one_call_share_its_event(server, held):
    call(server, "team.add", name="large", details={"text": "x" * 1000000})
    peaks = []
    for _ in range(2):
        for _ in range(30):
            deaf = held(dial(server.http, window=4096))
            deaf.sendall(request("/events/team.list", server.token))
            assert status(deaf) == 200
        peaks.append(peak_megabytes(server.process))
    assert is_sanitized(server) or peaks[1] < peaks[0] + 15


@pytest.mark.parametrize("text, fitting", [
    (request("/api/standings", body=" " * 65000, length=65001), 4), (LARGE_PAGE * 5, 1)],
    ids=["bodies", "answers"])
def test_the_oldest_give_way_when_http_memory_is_full(start, tls, text, fitting, held):
    server = start("http-memory=300000", "http-idle-seconds=1000")
    upload = held(dial(server.http, tls))
    upload.sendall(request("/api/tasks", server.token, " " * 400000, 400002))
    for _ in range(20):
        with contextlib.suppress(OSError):
            held(dial(server.http, tls, window=4096)).sendall(text)
    assert is_healthy(server, tls)
    server.await_connections(browsers=1 + fitting)
    upload.sendall(b"{}")
    assert status(upload) == 200


def test_http_requests_that_wait_for_their_turn_count_as_the_teams_input(start_server, held):
    server = start_server("--limit", "team-input=500000", "--limit", "team-rate=1")
    text = request("/api/tasks", enrol(server), " " * 200000 + "{}")
    connections = [held(dial(server.http)) for _ in range(12)]
    for each in connections:
        each.sendall(text)
    assert {status(each) for each in connections} == {200, 422}
    connections[0].sendall(text)
    assert status(connections[0]) == 200


def test_the_organisers_body_has_a_cap(server, held):
    most = 64 << 20
    for length, body, code in [(most, " " * (most - 2) + "{}", 200), (most + 1, "", 413)]:
        connection = held(dial(server.http))
        connection.sendall(request("/api/team.list", server.token, body, length))
        assert status(connection) == code


def test_peers_that_vanish_are_dropped(start, tls, held):
    server = start("silence-seconds=1", "team-connections=3")
    token, organiser = enrol(server), held(player(server))
    alive, idle, unanswered = (held(player(server, token)) for _ in range(3))
    stream = held(dial(server.http, tls))
    stream.sendall(request("/events/team.list", server.token))
    assert status(stream) == 200
    for each in (idle.socket, unanswered.socket, stream):
        vanish(each)
    unanswered.send(membership=pb.Membership(words=words([[1]])))
    enrol(server, "news that is never acknowledged")
    wait_until(lambda: organiser.call("server.status")["connections"] == 2, "two to be dropped")
    enrol(server, "news that finds the stream dead")
    server.await_connections(learners=2)
    assert counts(alive) == counts(held(player(server, token))) == (1, 1, 0)


def arrival(connection):
    """When the kernel received the first unread byte."""
    with socket.socket(fileno=os.dup(connection.fileno())) as bare:
        bare.settimeout(60)
        return struct.unpack("ll", bare.recvmsg(1, 64, socket.MSG_PEEK)[1][0][2])


@both_ports
def test_a_crowd_of_handshakes_does_not_keep_a_team_waiting(start_server, port, held):
    server = start_server("--tls", "--limit", "hello-ms=100000")
    team = held(Raw(server.address, server.token, tls=True))
    before, opening = sockets(server), client_hello()
    crowd = [held(dial(getattr(server, port))) for _ in range(200)]
    for each in (team.socket, *crowd):
        each.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
    added = len(crowd) * (FOR_HTTPS if port == "http" else 1)
    wait_until(lambda: sockets(server) == before + added, "the crowd to be accepted")
    team.call("server.health")
    server.process.send_signal(signal.SIGSTOP)
    for each in crowd:
        each.sendall(opening)
    team.send(call=pb.Call(name="server.health"))
    server.process.send_signal(signal.SIGCONT)
    answered = arrival(team.socket)
    assert sum(arrival(each) < answered for each in crowd) < len(crowd) // 4


def few_descriptors(count):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))}


def test_both_ports_full_leave_descriptors_for_the_data(start, tls, held, tmp_path):
    server = start("checkpoint=1000", **few_descriptors(83))
    browsers = 20 // FOR_HTTPS if tls else 20
    assert f"20 learners' connections and {browsers} over HTTP" in server.output.read_text()
    greedy = enrol(server, "greedy")
    organiser = held(player(server))
    with refused("LIMIT", "team-connections"):
        for _ in range(20):
            held(Raw(server.address, greedy, tls))
    with refused("UNAVAILABLE", "20 connections"):
        for _ in range(20):
            held(Raw(server.address, server.token, tls))
    for _ in range(100):
        held(dial(server.http))
        held(dial(server.address))
    assert is_healthy(server, tls)
    organiser.membership(words([[1] * 20000]))
    wait_until(lambda: organiser.call("server.status")["replay_bytes"] == 0, "a checkpoint")
    backup = server.data / "exports" / organiser.call("backup")["file"]
    assert organiser.call("export.read", file=backup.name)["data"]
    assert organiser.call("journal.prune")["freed_bytes"] and organiser.call("server.health") == {}
    with Server(tmp_path, "restored", "--restore", backup) as restored:
        assert call(restored, "server.status")["membership"] == 1


def test_too_few_descriptors_are_refused_at_the_start(tmp_path):
    assert "ulimit -n" in failure_to_start(tmp_path / "data", **few_descriptors(50))
