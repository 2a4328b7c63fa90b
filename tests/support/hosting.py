"""Small targets with known answers, hosted and played over the bare protocol."""
import contextlib
import subprocess

import pytest

from support.programs import SIBYLD
from support.raw import Raw, Refused, pb


def counter(states):
    """The DFA over a and b that accepts when the number of a is a multiple of `states`."""
    rows = [step for state in range(states) for step in ((state + 1) % states, state)]
    return pb.Machine(size=states, next=rows, labels=[1] + [0] * (states - 1))


def counted(word, states=3):
    return int(list(word).count(0) % states == 0)


def echo():
    """The one-state Mealy machine that answers each symbol with itself."""
    return pb.Machine(size=1, next=[0, 0], labels=[0, 1])


def host(server, name="t", machine=None, kind="DFA", tls=False, **rules):
    """Hosts counter(3) unless told otherwise. Rules that are limits are given as numbers."""
    rules.setdefault("test", "ZULU")
    limits = {key: pb.Limit(most=rules.pop(key))
              for key in ("budget", "equivalence_budget", "attempts") if key in rules}
    signature = pb.Signature(kind=kind, inputs=2, input_names="ab",
                             output_names="xy" if kind == "MEALY" else "")
    task = pb.Task(signature=signature, rules=pb.Rules(**limits, **rules))
    with Raw(server.address, server.token, tls) as organiser:
        organiser.request(add_target=pb.AddTarget(name=name, task=task,
                                                  machine=machine or counter(3)))


def call(server, name, /, **arguments):
    """A call by the organiser."""
    with Raw(server.address, server.token, "fingerprint" in server.info) as organiser:
        return organiser.call(name, **arguments)


def enrol(server, name="team"):
    return call(server, "team.add", name=name)["token"]


def player(server, token=None, target="t", **opening):
    """A connection with an attempt open; the organiser's unless a token is given."""
    raw = Raw(server.address, token or server.token, "fingerprint" in server.info)
    raw.open(target, **opening)
    return raw


def rejoin(server, raw, token=None, target="t"):
    """A new connection to the session of an old one, in the first attempt."""
    raw.close()
    return player(server, token, target, mode="RESUME", session=raw.session, attempt=1)


def counts(raw, target="t"):
    found = raw.status(target).attempt.counts
    return found.membership, found.symbols, found.equivalence


def record(raw, attempt=1):
    """Every line of an attempt's record."""
    lines, start = [], 0
    while start is not None:
        page = raw.call("attempt.record", **{"attempt": attempt, "from": start})
        lines += page["queries"]
        start = page["next"]
    return lines


@contextlib.contextmanager
def refused(code, piece=""):
    with pytest.raises(Refused) as caught:
        yield
    assert (caught.value.code, piece in caught.value.message) == (code, True), caught.value.message


def failure_to_start(data, *arguments, status=1, **options):
    """What sibyld says as it refuses to run."""
    ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    done = subprocess.run([SIBYLD, "--data", data, *ports, *arguments], capture_output=True,
                          text=True, timeout=30, **options)
    assert done.returncode == status and "Sanitizer" not in done.stderr, done.stderr
    return done.stderr
