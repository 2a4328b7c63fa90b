"""The calls behind replays."""
import json
import urllib.error
import urllib.request

import pytest

from support.programs import ROOT, wait_until


def call(server, name, **arguments):
    try:
        reply = urllib.request.urlopen(f"http://{server.http}/api/{name}",
                                       json.dumps(arguments).encode())
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return json.load(reply)


def ask(server, source, algorithm="kv", **arguments):
    return call(server, "replay", algorithm=algorithm, source=source, **arguments)


def is_throttled(answer):
    return answer.get("error") == "unavailable"


def replay(*arguments, **options):
    """Waits out the throttle, as the page does: it goes by the clock, so a slow build meets it."""
    def admitted():
        return not is_throttled(answer := ask(*arguments, **options)) and answer

    return wait_until(admitted, "the throttle to lift")


def test_the_server_s_catalogue_is_the_client_s(sibyl):
    held = json.loads((ROOT / "server/replay/catalogue.json").read_text())
    assert held == sibyl.json("catalogue"), "`./run generate` renews it"


def test_every_listed_target_replays(server):
    listed = call(server, "replay.targets")
    assert {row["kind"] for row in listed} == {"dfa", "mealy", "obdd"}
    for row in listed:
        assert replay(server, row["source"], "qlearn" if row["kind"] == "obdd" else "kv")["steps"]


def test_the_parts_make_up_the_run_even_if_it_is_dropped_between_them(server, sibyl):
    source = "dfa:n=15,k=3,seed=5"
    first = replay(server, source)
    for seed in range(20):
        assert replay(server, f"dfa:n=2,k=2,seed={seed}")["steps"]
    rest = [step for part in range(1, first["parts"])
            for step in replay(server, source, part=part)["steps"]]
    run = sibyl.json("learn", "--local", source, "--algorithm", "kv", "--seed", 5, "--explain")
    assert rest and first["steps"] + rest == run["steps"]


@pytest.mark.parametrize("source, arguments, error, says", [
    ("secret", {}, "not-found", "neither"),
    ("hosted:secret", {}, "not-found", "neither"),
    ("dfa:n=1000000,k=5", {}, "limit", "40 states"),
    ("catalogue:comparator-bad", {"algorithm": "qlearn"}, "limit", "40 states"),
    ("dfa:n=40,k=32", {"algorithm": "lstar"}, "limit", "4 MiB"),
    ("catalogue:parity", {"algorithm": "ttt"}, "invalid", "does not explain"),
    ("catalogue:parity", {"part": 1}, "not-found", "parts are 0 to 0"),
    ("catalogue:parity", {"part": -1}, "not-found", "parts are 0 to 0"),
])
def test_refusals(server, source, arguments, error, says):
    server.organiser.run("target", "add", "secret", "dfa:n=5,k=2")
    refusal = replay(server, source, **arguments)
    assert refusal["error"] == error and says in refusal["message"]


def test_a_flood_of_new_runs_is_throttled_and_kept_ones_are_still_served(server):
    seeds = iter(range(100000))

    def throttled():
        assert ask(server, "catalogue:parity")["steps"]
        return is_throttled(ask(server, f"dfa:n=40,k=12,seed={next(seeds)}"))

    wait_until(throttled, "the throttle")
    assert ask(server, "catalogue:parity")["steps"]


def test_a_lab_closes_the_whole_catalogue_of_its_kind_until_it_ends(server):
    def offered():
        return {row["kind"] for row in call(server, "replay.targets")}

    assert replay(server, "catalogue:parity")["steps"]
    dfas = [row["source"] for row in call(server, "replay.targets") if row["kind"] == "dfa"]
    server.organiser.run("lab", "start", "dfa")
    refusals = [replay(server, source) for source in dfas]
    assert refusals[0]["error"] == "conflict" and refusals == [refusals[0]] * len(dfas)
    assert offered() == {"mealy", "obdd"}
    assert replay(server, "dfa:n=4,k=2")["steps"]
    server.organiser.run("lab", "close")
    assert "dfa" in offered()
