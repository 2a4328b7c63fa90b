"""Runs whose connection, server or process does not last."""
import json
import random
import signal

import pytest

from support.programs import read_log, wait_until
from support.proxy import Proxy
from support.raw import Raw, Refused, pb

COUNTS = "membership", "symbols", "equivalence"


def counts(facts):
    return [facts[key] for key in COUNTS]


def through(proxy, server):
    return server.organiser.using(SIBYL_SERVER=proxy.address,
                                  SIBYL_FINGERPRINT=server.info.get("fingerprint") or "")


def cut_within(up, down):
    rng = random.Random(1)
    return lambda: (rng.randrange(*up), rng.randrange(*down))


def under_way(server, queries):
    with Raw(server.address, server.token) as client:
        wait_until(lambda: client.status("t").attempt.counts.membership > queries, "queries")


@pytest.mark.parametrize("source, algorithm, tls, up, down", [
    ("dfa:n=150,k=3,seed=1", "kv", False, (1500, 4000), (300, 700)),
    ("mealy:n=60,k=4,outputs=5,seed=2", "ttt", False, (1500, 4000), (400, 1500)),
    ("obdd:n=40,m=30,seed=3", "qlearn", True, (3000, 9000), (1500, 4000)),
    ("dfa:n=900,k=30,seed=4", "lstar", False, (300_000, 900_000), (10_000, 90_000)),
])
def test_cut_connections_change_nothing(start_server, sibyl, tmp_path, source, algorithm, tls, up,
                                        down):
    server = start_server(*["--tls"] * tls)
    logs = ["--no-log"] if algorithm == "lstar" else ["--log", "local"]
    local = sibyl.json("learn", "--local", source, "--algorithm", algorithm, *logs)
    with Proxy(server.address) as clear, Proxy(server.address, cut_within(up, down)) as proxy:
        through(clear, server).run("target", "add", "t", source)
        logs[1:] = ["remote"] * len(logs[1:])
        remote = through(proxy, server).json("learn", "t", "--algorithm", algorithm, *logs)
        status = through(clear, server).json("status", "t")
    assert proxy.cuts > 5 and remote["exact"]
    assert counts(local) == counts(remote) == counts(status)
    assert len(logs) == 1 or read_log(tmp_path / "local") == read_log(tmp_path / "remote")


def test_hypotheses_go_as_changes(server):
    server.organiser.run("target", "add", "t", "dfa:n=1000,k=2,seed=1")
    with Proxy(server.address) as proxy:
        result = through(proxy, server).json("learn", "t", "--algorithm", "kv", "--no-log")
    assert result["equivalence"] > 500
    assert proxy.carried[0] < result["symbols"] + result["membership"] + 100 * result["round_trips"]


def test_a_run_outlives_the_server(server, sibyl):
    source, options = "dfa:n=600,k=3,seed=1", ["--algorithm", "kv", "--json", "--no-log"]
    server.organiser.run("target", "add", "t", source)
    with Proxy(server.address) as proxy:
        run = through(proxy, server).spawn("learn", "t", *options)
        for queries in 100, 2000:
            under_way(server, queries)
            proxy.flowing.clear()
            assert proxy.holding.wait(60)
            server.kill()
            proxy.holding.clear()
            proxy.flowing.set()
            server.start()
        result = json.loads(run.communicate()[0])
    assert counts(result) == counts(server.organiser.json("status", "t"))
    assert counts(result) == counts(sibyl.json("learn", "--local", source, *options))


@pytest.fixture
def stalled(server):
    """A run whose last query has been answered, with the reply held back."""
    server.organiser.run("target", "add", "t", "dfa:n=20000,k=3,seed=1")
    with Proxy(server.address) as proxy:
        run = through(proxy, server).spawn("learn", "t", "--algorithm", "kv", "--log", "log",
                                           "--patience", 600, "--json")
        under_way(server, 100)
        proxy.flowing.clear()
        assert proxy.holding.wait(60)
        yield proxy, run
        run.kill()


def test_an_interrupted_run_waits_for_the_answers_that_it_has_paid_for(server, stalled, tmp_path):
    proxy, run = stalled
    run.send_signal(signal.SIGINT)
    proxy.flowing.set()
    result, status = json.loads(run.communicate()[0]), server.organiser.json("status", "t")
    assert counts(result) == counts(status) and status["state"] == "open"
    assert len(read_log(tmp_path / "log")) == status["membership"] + status["equivalence"]


@pytest.mark.parametrize("gone", [False, True])
def test_an_interruption_ends_a_wait_and_says_what_is_unanswered(stalled, gone):
    proxy, run = stalled
    if gone:
        proxy.close()
        assert "trying again" in run.stderr.readline()
    run.send_signal(signal.SIGINT)
    output, errors = run.communicate(timeout=30)
    assert run.returncode == 1 and json.loads(output)["membership"] > 0
    assert "got no answer" in errors


def test_patience_runs_out(server):
    server.organiser.run("target", "add", "t", "dfa:n=300,k=3,seed=1")
    with Proxy(server.address, lambda: (250, 1 << 30)) as proxy:
        assert "lost the server" in through(proxy, server).refusal("learn", "t", "--patience", 1)


def hold(client, session, **fields):
    return client.request(open=pb.Open(target="t", session=session, alone=True, **fields))


def test_one_connection_holds_an_attempt_until_it_closes(server):
    server.organiser.run("target", "add", "t", "regex:ab")
    with Raw(server.address, server.token) as late:
        with Raw(server.address, server.token) as first, Raw(server.address, server.token) as again:
            hold(first, 1)
            with pytest.raises(Refused, match="being played"):
                hold(late, 2)
            assert hold(again, 1).status.attempt.played
        wait_until(lambda: not late.status("t").attempt.played, "the hold to end")
        hold(late, 2)
        late.request(finish=pb.Empty())
        with pytest.raises(Refused, match="just been played"):
            hold(late, 3, attempt=1)
    with Raw(server.restart().address, server.token) as later:
        assert later.welcome.identity == late.welcome.identity != ""


def test_a_silent_player_can_be_taken_over(start_server):
    server = start_server("--limit", "hold-seconds=1")
    server.organiser.run("target", "add", "t", "regex:ab")
    with Raw(server.address, server.token) as silent, Raw(server.address, server.token) as mate:
        hold(silent, 1)
        wait_until(lambda: not mate.status("t").attempt.played, "the hold to lapse")
        hold(mate, 2)
        assert mate.ask([[0, 1]]) == [1]
        with pytest.raises(Refused, match="hold-seconds"):
            silent.ask([[0]])
