"""Each of the server's limits, and that one team's excess is its own affair."""
import contextlib
import socket
import struct
import time

from support.hosting import call, counter, counts, echo, enrol, host, player, refused
from support.programs import wait_until
from support.raw import Raw, Refused, frame, pb, words


def succeeds(action):
    try:
        action()
    except Refused:
        return False
    return True


def flood(raw, batch, requests):
    """Sends without reading, until the server stops taking more. Gives how many went whole."""
    raw.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
    raw.socket.settimeout(1)
    for sent in range(requests):
        try:
            raw.send(membership=pb.Membership(position=sent, words=batch))
        except TimeoutError:
            raw.socket.settimeout(30)
            return sent
    raise AssertionError("the server took every request, with no reply read")


def test_a_client_that_never_reads_is_held_back_and_loses_nothing(server):
    host(server, machine=echo(), kind="MEALY")
    with player(server, enrol(server, "greedy")) as greedy, player(server) as other:
        sent = flood(greedy, words([[1] * 50000]), 4000)
        assert other.membership(words([[0, 1]])).values == b"\0\1"
        assert call(server, "attempt.list", team="greedy")[0]["membership"] < sent
        for _ in range(sent):
            assert greedy.receive().answers.values == b"\1" * 50000


def test_team_output(start_server):
    server = start_server("--limit", "team-output=1000")
    host(server, machine=echo(), kind="MEALY")
    token = enrol(server)
    with player(server, token) as second, player(server) as other:
        with player(server, token) as greedy:
            flood(greedy, words([[1] * 50000]), 4000)
            with refused("LIMIT", "team-output"):
                second.ask([[0]])
            assert other.ask([[0]])
        wait_until(lambda: succeeds(lambda: second.ask([[0]])), "the replies to be dropped")


def test_team_input(start_server):
    server = start_server("--limit", "team-input=300000")
    host(server)
    large = frame(pb.Request(id=9, membership=pb.Membership(words=words([[0] * 200000]))))
    token = enrol(server)
    with player(server, token) as slow, player(server, token) as second, player(server) as other:
        slow.socket.sendall(frame(pb.Request(status=pb.GetStatus(target="t"))) + large[:10])
        slow.receive()
        second.socket.sendall(large[:10])
        assert "team-input" in second.receive().error.message
        assert other.ask([[0] * 200000]) == [0]
        slow.socket.sendall(large[10:])
        assert slow.receive().answers.count == 1
        slow.position = 1
        assert slow.ask([[0] * 200001]) == [1]


def test_frame(start_server):
    server = start_server("--limit", "frame=2000")
    host(server)
    with player(server) as raw:
        assert raw.ask([[0] * 1900]) == [0]
        raw.socket.sendall(struct.pack(">I", 2001))
        assert raw.receive().error.code == pb.Error.LIMIT


def test_hello_ms(start_server):
    server = start_server("--limit", "hello-ms=1000")
    with Raw(server.address, server.token) as greeted, Raw(server.address) as silent:
        assert "hello-ms" in silent.receive().error.message and silent.receive() is None
        assert greeted.call("target.list") == []


def test_connections_with_no_token_give_way_to_teams(start_server):
    server = start_server("--limit", "connections=4")
    with contextlib.ExitStack() as stack:
        strangers = [stack.enter_context(Raw(server.address)) for _ in range(4)]
        teams = [stack.enter_context(Raw(server.address, server.token)) for _ in range(4)]
        assert [each.receive() for each in strangers] == [None] * 4
        with refused("UNAVAILABLE", "limit connections"):
            Raw(server.address, server.token)
        assert [each.call("target.list") for each in teams] == [[]] * 4


def test_team_connections(start_server):
    server = start_server("--limit", "team-connections=3")
    token = enrol(server)
    with Raw(server.address, token), Raw(server.address, token):
        with Raw(server.address, token):
            with refused("LIMIT", "team-connections"):
                Raw(server.address, token)
            assert call(server, "target.list") == []
        wait_until(lambda: succeeds(lambda: Raw(server.address, token).close()), "a free place")


def test_team_rate_slows_a_team_and_no_other(start_server):
    server = start_server("--limit", "team-rate=50")
    host(server)
    started = time.monotonic()
    with player(server, enrol(server)) as hasty, player(server) as other:
        for position in range(5000):
            hasty.send(membership=pb.Membership(position=position, words=words([[0]])))
        for _ in range(60):
            assert hasty.receive().answers.count == 1
        answered = other.call("attempt.list", team="team")[0]["membership"]
        assert 60 <= answered <= 50 + 50 * (time.monotonic() - started)
    server.stop()


def test_team_journal_is_freed_by_pruning(start_server):
    server = start_server("--limit", "team-journal=10000")
    host(server)
    with player(server, enrol(server)) as raw, player(server) as other:
        raw.ask([[0] * 80000])
        with refused("LIMIT", "team-journal"):
            raw.ask([[0]])
        assert other.ask([[0]]) == [0]
        call(server, "journal.prune")
        assert raw.ask([[0]]) == [0] and counts(raw) == (2, 80001, 0)


def test_team_attempts(start_server):
    server = start_server("--limit", "team-attempts=2")
    host(server)
    with player(server) as raw:
        raw.open("t", "NEW")
        with refused("LIMIT", "team-attempts"):
            raw.open("t", "NEW")


def test_a_long_list_of_attempts_comes_in_parts(server):
    host(server)
    with Raw(server.address, enrol(server)) as raw:
        for _ in range(2001):
            raw.send(open=pb.Open(target="t", mode="NEW"))
        assert [raw.receive() for _ in range(2001)][-1].opened.status.attempt.number == 2001
        with refused("LIMIT", "`after`"):
            raw.call("attempt.list")
        assert len(raw.call("attempt.list", after=0)) == 2000
        assert [row["id"] for row in raw.call("attempt.list", after=2000)] == [2001]


def test_team_hypotheses(start_server):
    server = start_server("--limit", "team-hypotheses=20000")
    host(server)
    with player(server) as first, player(server) as second:
        first.equivalence(counter(1000))
        with refused("LIMIT", "team-hypotheses"):
            second.equivalence(counter(1000))
        first.open("t")
        assert not second.equivalence(counter(1000)).equal


def test_equivalence_work(start_server):
    server = start_server("--limit", "equivalence-work=1000")
    host(server, machine=counter(5000), counterexamples="SHORTEST")
    with player(server) as raw:
        with refused("LIMIT", "equivalence-work"):
            raw.equivalence(counter(5000))
        assert not raw.equivalence(counter(2)).equal and counts(raw) == (0, 0, 1)


def test_an_attempt_forgets_its_least_recent_session(server):
    host(server)
    with player(server) as old, player(server) as busy, player(server) as raw:
        for _ in range(254):
            raw.open("t")
            busy.ask([[0]])
        with refused("CONFLICT", "forgotten"):
            old.ask([[0]])


def test_a_stop_during_a_long_check_is_clean_and_the_query_can_be_sent_again(server):
    host(server, machine=counter(200000))
    with player(server) as raw:
        raw.send(equivalence=pb.Equivalence(hypothesis=counter(200000)))
        server.restart()
    with player(server, mode="RESUME", session=raw.session, attempt=1) as raw:
        assert raw.equivalence(counter(200000), position=0).equal and counts(raw) == (0, 0, 1)
