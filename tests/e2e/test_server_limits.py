"""One team's excess is its own affair. The limits themselves are tried in tests/trials."""
import contextlib
import socket
import time

from support.hosting import call, counter, counts, echo, enrol, host, player, refused
from support.raw import Raw, pb, words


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


def test_connections_with_no_token_give_way_to_teams(start_server):
    server = start_server("--limit", "connections=4")
    with contextlib.ExitStack() as stack:
        strangers = [stack.enter_context(Raw(server.address)) for _ in range(4)]
        teams = [stack.enter_context(Raw(server.address, server.token)) for _ in range(4)]
        assert [each.receive() for each in strangers] == [None] * 4
        with refused("UNAVAILABLE", "limit connections"):
            Raw(server.address, server.token)
        assert [each.call("target.list") for each in teams] == [[]] * 4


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


def test_a_stop_during_a_long_check_is_clean_and_the_query_can_be_sent_again(server):
    host(server, machine=counter(200000))
    with player(server) as raw:
        raw.send(equivalence=pb.Equivalence(hypothesis=counter(200000)))
        server.restart()
    with player(server, mode="RESUME", session=raw.session, attempt=1) as raw:
        assert raw.equivalence(counter(200000), position=0).equal and counts(raw) == (0, 0, 1)
