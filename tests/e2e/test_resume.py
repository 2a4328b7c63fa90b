"""Runs whose connection, server or process does not last."""
import json
import random
import re
import resource
import shutil
import signal

import pytest

from support.contests import TASK, contest_file, load
from support.peers import is_sanitized
from support.programs import Sibyl, read_log, wait_until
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


def on_another_machine(team, name):
    (team.folder / name).mkdir()
    return Sibyl(team.folder / name, **team.settings)


def crash(server, team, *command, after=1500):
    """The run dies with a reply on its way, once so many bytes of them have come."""
    with Proxy(server.address, lambda: (1 << 30, after)) as proxy:
        said = team.using(SIBYL_SERVER=proxy.address).refusal(*command, "--patience", 0)
    assert "lost the server" in said
    with Raw(server.address, team.settings["SIBYL_TOKEN"]) as client:
        wait_until(lambda: not client.status(command[1]).attempt.played, "the hold to end")


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize("source, rules", [
    ("dfa:n=150,k=3,seed=4", ["--no-equivalence", "--budget", 4000]),
    ("dfa:n=150,k=3,seed=4", ["--no-equivalence", "--budget", 1500, "--prefix-labels"]),
    ("mealy:n=80,k=4,outputs=3,seed=2", ["--no-equivalence", "--cost-budget", 20000]),
    ("moore:n=80,k=4,outputs=3,seed=2", ["--no-equivalence", "--cost-budget", 20000]),
    ("obdd:n=60,m=40,seed=3", ["--counterexamples", "shortest"]),
])
def test_learn_goes_on_as_if_unbroken(server, tmp_path, source, rules, elsewhere):
    server.organiser.run("target", "add", "t", source, "--attempts", 1, *rules)
    clean, team = server.team("clean"), server.team("owls")
    # Another machine cannot continue a query that the crash cut, and `kv` continues none.
    learn = "learn", "t", *(["--algorithm", "kv"] if elsewhere and "outputs" in source else [])
    clean.run(*learn, "--log", "clean.jsonl", "--out", "clean.json")
    (tmp_path / "m.json").write_text("mine")
    command = *learn, "--log", tmp_path / "q.jsonl", "--out", tmp_path / "m.json"
    crash(server, team, *command)
    assert (tmp_path / "m.json").read_text() == "mine"
    first_log = (tmp_path / "q.jsonl").read_text()
    result = (on_another_machine(team, "other") if elsewhere else team).json(*command)
    assert result["reused"] == result["earlier"]["membership"] > 0
    assert counts(team.json("status", "t")) == counts(clean.json("status", "t"))
    assert (tmp_path / "m.json").read_text() == (tmp_path / "clean.json").read_text()
    assert (tmp_path / "q.jsonl").read_text() == (tmp_path / "clean.jsonl").read_text()
    assert (tmp_path / "q.jsonl.1").read_text() == first_log != ""


def test_a_free_attempt_is_resumed_by_the_same_learner_alone(server):
    server.organiser.run("target", "add", "t", "dfa:n=150,k=3,seed=4")
    team, kv = server.team("owls"), ["learn", "t", "--algorithm", "kv"]
    crash(server, team, *kv)
    result = team.json(*kv)
    assert result["attempt"] == 1 and counts(result) == counts(team.json("status", "t"))
    crash(server, team, *kv)
    assert team.json("learn", "t", "--algorithm", "ttt")["attempt"] == 3
    crash(server, team, *kv)
    server.organiser.run("target", "remove", "t")
    server.organiser.run("target", "add", "t", "dfa:n=150,k=3,seed=5")
    result = team.json(*kv)
    assert result["exact"] and "reused" not in result


def test_another_effort_is_another_learner(server):
    server.organiser.run("target", "add", "t", "mealy:n=40,k=3,outputs=2,seed=4",
                         "--no-equivalence")
    team = server.team("owls")
    crash(server, team, "learn", "t", "--effort", 2)
    result = team.json("learn", "t", "--effort", 0.5)
    assert result["attempt"] == 2 and "earlier" not in result


def test_a_model_is_not_lost_with_the_last_verdict(server):
    server.organiser.run("target", "add", "t", "dfa:n=20,k=2,seed=1", "--attempts", 1)
    clean, team = server.team("one"), server.team("two")
    with Proxy(server.address) as proxy:
        expected = clean.using(SIBYL_SERVER=proxy.address).json("learn", "t")
    crash(server, team, "learn", "t", after=proxy.carried[1] - 1)
    assert team.json("status", "t")["state"] == "solved"
    result = team.json("learn", "t")
    assert result["exact"] and counts(result) == counts(expected)
    assert "no attempts are left" in team.refusal("learn", "t")


def test_another_learner_does_not_replace_the_model_that_the_budget_bought(server, tmp_path):
    load(server, contest_file(source="dfa:n=60,k=3", budget=900))
    team, command = server.team("owls"), ["learn", TASK, "--out", "m.json"]
    team.run(*command)
    model = (tmp_path / "m.json").read_text()
    assert "sibyl submit" in team.refusal(*command, "--algorithm", "lstar")
    assert (tmp_path / "m.json").read_text() == model
    assert team.json(*command)["reused"] == 900 and (tmp_path / "m.json").read_text() == model


def test_a_team_mate_is_told_and_moves_on_until_the_player_dies(server):
    for name in "t", "u":
        server.organiser.run("target", "add", name, "dfa:n=30,k=2,seed=1", "--attempts", 1)
    team = server.team("owls")
    mate = on_another_machine(team, "mate")
    first = team.spawn("learn", "t", "--program", """read task; echo '{"membership": [[]]}'
                                                     read answer; touch asked; read never""")
    wait_until((server.folder / "asked").exists, "the first answer")
    assert "being played" in mate.refusal("learn", "t")
    assert "being played" in mate.refusal("compete")
    assert [row["state"] for row in mate.json("tasks")] == ["open", "solved"]
    assert mate.json("status", "t")["membership"] == 1
    first.kill()
    first.communicate()
    assert mate.json("compete", "t")[0]["recalled"] == 1


def test_a_team_mate_finishes_what_a_lost_machine_had_nearly_done(server):
    server.organiser.run("target", "add", "t", "dfa:n=150,k=3,seed=4", "--attempts", 1,
                         "--no-equivalence", "--budget", 4000)
    clean, team = server.team("clean"), server.team("owls")
    with Proxy(server.address) as proxy:
        expected = clean.using(SIBYL_SERVER=proxy.address).json("compete")[0]
    crash(server, team, "compete", "t", after=proxy.carried[1] * 4 // 5)
    result = on_another_machine(team, "mate").json("compete")[0]
    assert result.pop("recalled") > 2000 and expected.pop("recalled") == 0
    assert result == expected


def test_recalling_an_attempt_lists_no_further_than_it(server):
    server.organiser.run("target", "add", "t", "dfa:n=150,k=3,seed=4", "--attempts", 1)
    team = server.team("owls")
    crash(server, team, "compete", "t")
    with Proxy(server.address) as proxy:
        mate = on_another_machine(team, "mate").using(SIBYL_SERVER=proxy.address)
        assert mate.json("compete", "t")[0]["recalled"] > 0
    assert proxy.requests.count(b"attempt.list") == 1


@pytest.mark.parametrize("renamed", [False, True])
def test_a_casebook_is_found_at_any_address_and_under_any_name(server, tmp_path, renamed):
    """Its own session goes on, so the server's record shows no second one."""
    server.organiser.run("target", "add", "t", "dfa:n=150,k=3,seed=4", "--attempts", 1)
    team, other = server.team("owls"), server.team("other")
    crash(server, team, "compete", "t")
    if renamed:
        casebook, = tmp_path.glob(".state/sibyl/*.casebook")
        shutil.move(casebook, casebook.with_stem("0" * 16))
    crash(server, other, "compete", "t")
    team.using(SIBYL_SERVER=server.address.replace("127.0.0.1", "localhost")).run("compete")
    assert "session" not in {line["type"] for line in team.json("record")}
    assert len(list(tmp_path.glob(".state/sibyl/*.casebook"))) == 1


def test_a_run_needs_no_folder_of_its_own(server, tmp_path):
    server.organiser.run("target", "add", "t", "regex:ab")
    (tmp_path / ".state").write_text("in the way")
    assert server.organiser.json("learn", "t")["exact"]


def test_no_log_is_written_over(sibyl, tmp_path):
    logs = []
    for seed in range(3):
        sibyl.run("learn", "--local", f"dfa:n=9,k=2,seed={seed}", "--log", "q")
        logs.append(read_log(tmp_path / "q"))
    assert [read_log(tmp_path / name) for name in ("q.1", "q.2", "q")] == logs


def test_running_out_of_memory_saves_a_hypothesis_and_the_run_goes_on(server, tmp_path):
    if is_sanitized(server):
        pytest.skip("a sanitizer cannot start under a limit on address space")
    server.organiser.run("target", "add", "t", "dfa:n=3000,k=20,seed=1", "--attempts", 1)
    team = server.team("owls")
    command = "learn", "t", "--algorithm", "lstar", "--no-log", "--out", "m.json"
    said = team.refusal(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA,
                                                                        (12 << 20,) * 2))
    assert "out of memory" in said and not (tmp_path / "m.json").exists()
    assert team.json("inspect", re.search(r"saved as (\S+)\.", said)[1])["size"] > 1
    result = team.json(*command)
    assert result["exact"] and result["reused"] > 0
    assert counts(result) == counts(team.json("status", "t"))
