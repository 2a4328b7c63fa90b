"""The limits that `sibyld --limit` sets."""
import shutil
import time

from support.hosting import call, counter, echo, enrol
from support.limits import LIMITS
from support.programs import wait_until
from support.raw import Raw, Refused, frame, pb, words
from trials.protocol import answer, frames, open_many, padded_frame, player
from trials.rig import Unfit
from trials.table import lowered, setting

SPARE_DESCRIPTORS = 4500


def succeeds(action):
    try:
        action()
    except Refused:
        return False
    return True


def writer(rig, token=None):
    """Each call asks the longest words, of symbols that take a byte each in the journal."""
    if not call(rig.server, "target.list"):
        rig.organise("target", "add", "t", "dfa:n=2,k=256")
    team = player(rig, token)
    return lambda count: team.ask([b"\xff" * LIMITS["SB_MAX_WORD"]] * count)


setting("frame", 2000, megabytes=1024)(frames)


@setting("connections", 4)
def connections(rig, most):
    rig.allow_descriptors(most + SPARE_DESCRIPTORS * (most > 100))
    organiser = rig.connect()
    rig.charged = lambda: organiser.call("server.status")["teams"]  # with no further connection
    tokens = [organiser.call("team.add", name=name)["token"] for name in "ab"]
    held = [rig.connect(tokens[i % 2]) for i in range(most - 1)]
    with rig.refusing("limit connections"):
        rig.connect()
    assert all(each.call("tasks") == [] for each in held)
    del rig.charged
    held[0].close()
    wait_until(lambda: organiser.call("server.status")["connections"] < most, "a free place")


@setting("hello-ms", 2000)
def hello_ms(rig, most):
    greeted, started = rig.connect(), time.monotonic()
    with Raw(rig.server.address) as silent, rig.refusing("hello-ms"):
        answer(silent)
    assert time.monotonic() - started > 0.99 * most / 1000 and greeted.call("tasks") == []


@setting("team-connections", 3)
def team_connections(rig, most):
    rig.allow_descriptors(most + SPARE_DESCRIPTORS * (most > 100))
    token = enrol(rig.server)
    held = [rig.connect(token) for _ in range(most)]
    with rig.refusing("team-connections"):
        rig.connect(token)
    assert all(each.call("tasks") == [] for each in held)
    held[0].close()
    wait_until(lambda: succeeds(lambda: rig.connect(token)), "a free place")


@setting("team-rate", 500, seconds=30)
def team_rate(rig, most):
    """A team may save up a second's worth."""
    team, started = player(rig, enrol(rig.server)), time.monotonic()
    request = frame(pb.Request(status=pb.GetStatus(target="t")))
    team.socket.sendall(request)
    size = len(frame(answer(team)))
    with rig.past():
        for _ in range(2 * most // 500):
            team.socket.sendall(request * 500)
            replies = team.input.read(size * 500)
            assert replies == replies[:size] * 500
    assert time.monotonic() - started > 0.99


@setting("team-input", 400000, megabytes=2048)
def team_input(rig, most):
    token = enrol(rig.server)
    slow, late = [player(rig, token) for _ in range(4)], player(rig, token)
    large = padded_frame(most // 4 - 4, membership=pb.Membership(words=words([[0]])))
    for each in slow:
        each.socket.sendall(frame(pb.Request(status=pb.GetStatus(target="t"))) + large[:10])
        answer(each)
    with rig.refusing("team-input"):
        late.socket.sendall(large[:10])
        answer(late)
    assert player(rig).ask([bytes(90000)]) == [1]
    for each in slow:
        each.socket.sendall(large[10:])
        assert answer(each).answers.count == 1
    assert player(rig, token).ask([bytes(90000)]) == [1]


@setting("team-output", 1000, megabytes=1024)
def team_output(rig, most):
    """The system holds some replies too, so the limit is passed at no exact request."""
    token, deaf = enrol(rig.server), []
    last = player(rig, token, machine=echo(), kind="MEALY")
    size = LIMITS["SB_MAX_BATCH_BYTES"]
    while succeeds(lambda: last.ask([[0]])):
        deaf.append(player(rig, token))
        assert len(deaf) * size < 100 * most + (64 << 20)
        before = rig.charged()
        deaf[-1].send(membership=pb.Membership(words=words([bytes(size // 8)] * 8)))
        wait_until(lambda: rig.charged() != before, "the answer")
    assert len(deaf) * size >= most
    with rig.refusing("team-output"):
        last.ask([[0]])
    assert player(rig).ask([[0]])
    assert all(answer(each).answers.values == bytes(size) for each in deaf)
    wait_until(lambda: succeeds(lambda: last.ask([[0]])), "the replies to count as read")


@setting("team-journal", 10000, seconds=300)
def team_journal(rig, most):
    if shutil.disk_usage(rig.folder).free < 2 * most:
        raise Unfit("the disk has too little room")
    ask = writer(rig, enrol(rig.server))
    while call(rig.server, "team.list")[0]["journal_bytes"] < most:
        ask(4)
    with rig.refusing("team-journal"):
        ask(1)
    assert writer(rig)(1)
    call(rig.server, "journal.prune")
    assert ask(1)


@setting("team-attempts", 3, seconds=30)
def team_attempts(rig, most):
    team = player(rig, enrol(rig.server))
    rig.both(lambda count: open_many(team, count), most - 1, 1, "team-attempts")


@setting("team-hypotheses", 24000, seconds=60, megabytes=3072)
def team_hypotheses(rig, most):
    whole, rest = divmod(most // 12, LIMITS["SB_MAX_STATES"])  # a state here has three cells
    for machine in [counter(LIMITS["SB_MAX_STATES"] if whole else 1)] * whole + [counter(rest)]:
        (holder := player(rig)).equivalence(machine)
    last = player(rig)
    with rig.refusing("team-hypotheses"):
        last.equivalence(counter(1))
    holder.open("t")
    assert not last.equivalence(counter(1)).equal


@lowered("equivalence-work", 1000)
def equivalence_work(rig, most):
    """A check takes a few steps a transition, so no known hypothesis reaches the default."""
    team = player(rig, machine=counter(5000), counterexamples="SHORTEST")
    rig.both(team.equivalence, counter(2), counter(5000), "equivalence-work")


@setting("checkpoint", 3000000)
def checkpoint(rig, most):
    ask = writer(rig)

    def to_replay():
        return call(rig.server, "server.status")["replay_bytes"]

    for count in range(1, most // LIMITS["SB_MAX_WORD"] + 1):
        assert to_replay() >= (count - 1) * LIMITS["SB_MAX_WORD"]
        ask(1)
    with rig.past():
        ask(1)
        wait_until(lambda: to_replay() < most, "a checkpoint")
