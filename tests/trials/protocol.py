"""Frames, batches, sessions and calls."""
import struct

from support.hosting import call, counter, enrol, host
from support.raw import Raw, Refused, pb, words
from trials.table import sized, trial


def padded_frame(size, **body):
    """A request of just this size. The rest is a field that the protocol does not know."""
    start = pb.Request(id=1, **body).SerializeToString() + b"\x7a"
    rest = size - len(start) - 5
    length = bytes(rest >> 7 * i & 127 | 128 * (i < 4) for i in range(5))
    return struct.pack(">I", size) + start + length + bytes(rest)


def answer(connection):
    reply = connection.receive()
    if reply.HasField("error"):
        raise Refused(reply.error)
    return reply


def player(rig, token=None, **hosting):
    """A connection with an attempt open at a target, which the first of them hosts."""
    if not call(rig.server, "target.list"):
        host(rig.server, **hosting)
    connection = rig.connect(token)
    connection.open("t")
    return connection


@sized("SB_MAX_HELLO")
def hello(rig, size):
    with Raw(rig.server.address) as stranger:
        stranger.socket.sendall(
            padded_frame(size, hello=pb.Hello(version=1, token=rig.server.token)))
        assert answer(stranger).welcome.organiser


def frames(rig, most):
    connection = player(rig)
    connection.socket.sendall(padded_frame(most, membership=pb.Membership(words=words([[0]]))))
    assert answer(connection).answers.count == 1
    with rig.refusing():
        connection.socket.sendall(struct.pack(">I", most + 1))
        answer(connection)


trial("SB_MAX_FRAME", heavy=True, megabytes=1024)(frames)


@trial("SB_MAX_BATCH_WORDS")
def batch_words(rig, most):
    connection = player(rig)
    assert connection.ask([[]] * most) == [1] * most
    with rig.refusing():
        connection.ask([[]] * (most + 1))


@trial("SB_MAX_BATCH_BYTES")
def batch_bytes(rig, most):
    connection = player(rig)
    rig.both(connection.ask, [bytes(most // 8)] * 8, [bytes(most // 8)] * 8 + [[0]])


@trial("SB_MAX_TEST_DEPTH", heavy=True, megabytes=2048)
def deep_test(rig, most):
    def opened(depth):
        host(rig.server, str(depth), counter(depth + 1))
        connection = rig.connect()
        connection.open(str(depth))
        return connection

    def lock(connection):
        assert len(connection.request(test=pb.Empty()).lengths) == 1800

    rig.both(lock, opened(most), opened(most + 1))


@trial("SB_RETRY_WINDOW")
def retry_window(rig, most):
    connection = player(rig)
    for _ in range(most + 5):
        connection.ask([[0]])
    rig.both(lambda age: connection.membership(words([[0]]), position=connection.position - age),
             most, most + 1, "no recent request")


@trial("SB_SESSIONS")
def sessions(rig, most):
    old, newer = player(rig), rig.connect()

    def ask_among(count):
        for _ in range(count - 1):
            newer.open("t")
        old.ask([[0]])

    rig.both(ask_among, most, most + 1, "forgotten")


@sized("SB_MAX_LABEL", "team")
def team_name(rig, size):
    rig.organise("team", "add", "n" * size)


@sized("SB_MAX_LABEL", "target")
def target_name(rig, size):
    rig.organise("target", "add", "n" * size, "regex:a")
    rig.organise("ask", "n" * size, "a")


def arguments(rig, most, token):
    connection = rig.connect(token)
    rig.both(lambda text: connection.request(call=pb.Call(name="tasks", arguments=text)),
             "{}".ljust(most), "{}".ljust(most + 1))


trial("SB_MAX_TEAM_ARGUMENTS")(lambda rig, most: arguments(rig, most, enrol(rig.server)))
trial("SB_MAX_ORGANISER_ARGUMENTS")(lambda rig, most: arguments(rig, most, rig.server.token))


def open_many(connection, count, task="t"):
    for done in range(0, count, 500):
        sent = [connection.send(open=pb.Open(target=task, mode="NEW"))
                for _ in range(min(500, count - done))]
        for _ in sent:
            answer(connection)


@trial("SB_MAX_LISTED_ATTEMPTS")
def listed_attempts(rig, most):
    team = player(rig, enrol(rig.server))
    open_many(team, most - 1)
    assert len(team.call("attempt.list")) == most
    open_many(team, 1)
    with rig.refusing():
        team.call("attempt.list")
    assert len(team.call("attempt.list", after=0)) == most
    assert [row["id"] for row in team.call("attempt.list", after=most)] == [most + 1]
