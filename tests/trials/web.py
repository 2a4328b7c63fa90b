"""HTTP."""
import json
import time
from contextlib import closing
from http.client import HTTPResponse
from urllib.request import urlopen

from support.contests import TASK, contest_file, load
from support.hosting import enrol, host
from support.labs import Lab, Visitor
from support.peers import dial, request
from trials.rig import Refused
from trials.table import lowered, setting, trial

HEALTH = request("/api/server.health")


def connect(rig):
    return rig.enter_context(dial(rig.server.http))


def exchange(connection, text):
    connection.sendall(text)
    with closing(HTTPResponse(connection)) as response:
        response.begin()
        body = "" if response.chunked else response.read().decode()
    if response.status != 200:
        raise Refused(f"{response.status} {body}")
    return connection


def fetch(rig, *arguments, **options):
    return exchange(connect(rig), request(*arguments, **options))


@trial("SB_MAX_HTTP_HEADERS")
def headers(rig, most):
    """The library keeps its own notes on a request in the same room."""
    rig.both(lambda size: exchange(connect(rig), HEALTH[:-2] + b"X: %s\r\n\r\n" % (b"x" * size)),
             most - 1024, most, "431")


def bodies(rig, most, token):
    fetch(rig, "/api/server.health", token, "{}".ljust(most))
    with rig.refusing():
        fetch(rig, "/api/server.health", token, "", length=most + 1)


trial("SB_MAX_STRANGER_BODY")(lambda rig, most: bodies(rig, most, None))
trial("SB_MAX_TEAM_BODY")(lambda rig, most: bodies(rig, most, enrol(rig.server)))


def asking(rig, fitting, passing):
    host(rig.server)
    team = Visitor(rig.server, enrol(rig.server))
    attempt = team.post("/play/open", {"task": "t"})["id"]
    rig.both(lambda words: team.post("/play/ask", {"attempt": attempt, "words": words}),
             fitting, passing)


trial("SB_MAX_HTTP_WORDS")(lambda rig, most: asking(rig, ["a"] * most, ["a"] * (most + 1)))
trial("SB_MAX_HTTP_SYMBOLS")(lambda rig, most: asking(rig, ["a" * most], ["a" * most, "a"]))


@setting("http-connections", 16)
def connections(rig, most):
    rig.allow_descriptors(3 * most)
    held = [exchange(connect(rig), HEALTH) for _ in range(most)]
    for each in held:
        exchange(each, HEALTH)
    with rig.past():
        exchange(connect(rig), HEALTH)
        assert held[0].recv(1) == b""


@trial("SB_MAX_TOKEN_STREAMS")
def token_streams(rig, most):
    token = enrol(rig.server)
    rig.both(lambda count: [fetch(rig, "/events/tasks", token) for _ in range(count)], most, 1)


@trial("http-idle-seconds", heavy=True)
def idle_seconds(rig, most):
    patient, silent, started = connect(rig), connect(rig), time.monotonic()
    time.sleep(most - 1)
    exchange(patient, HEALTH)
    with rig.past():
        assert silent.recv(1) == b"" and time.monotonic() - started < most + 3


def zulu(rig, key, query):
    """With a short key, a refusal has the status 200."""
    with urlopen(f"http://{rig.server.http}/oracle.php?problem={key}&{query}") as reply:
        said = reply.read().decode()
    if said.startswith("Error"):
        raise Refused(said)


@trial("SB_MAX_WRONG_KEYS", heavy=True)
def wrong_keys(rig, most):
    load(rig.server, {**contest_file(), "zulu_keys": "short"})
    key = rig.server.team("owls").json("zulu-key", TASK)["key"]

    def use_after(guesses):
        for guess in range(guesses):
            with rig.refusing("unknown key"):
                zulu(rig, guess, "limit=1")
        zulu(rig, key, "limit=1")

    rig.both(use_after, most - 1, 1, "too many wrong keys")


@lowered("team-zulu-words", 5)
def zulu_words(rig, most):
    load(rig.server, contest_file())
    owls = rig.server.team("owls")
    key = owls.json("zulu-key", TASK)["key"]

    def charge_for_asking_twice(words):
        for length in 2 * [*range(words)]:
            zulu(rig, key, "word=" + "a" * length)
        return owls.json("status", TASK)["membership"]

    assert charge_for_asking_twice(most) == most
    with rig.past():
        assert charge_for_asking_twice(most + 1) == most + 2


@trial("SB_MAX_WRONG_CODES", heavy=True)
def wrong_codes(rig, most):
    lab, guess = Lab(rig.server), json.dumps({"code": "wrong", "name": "Eve"})
    started = time.monotonic()
    for _ in range(most):
        with rig.refusing("no lab has that code"):
            fetch(rig, "/join", body=guess)
    assert time.monotonic() - started < 1.9
    with rig.past():
        lab.join("Ada")
    assert time.monotonic() - started > 1.9
