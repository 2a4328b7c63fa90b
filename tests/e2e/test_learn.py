"""`sibyl learn`, in process and against a server."""
import json
import os
import pty
import signal
import subprocess

import pytest

from support.models import answer
from support.programs import BUILD, ROOT, read_log, wait_until

SOURCES = ["dfa:n=40,k=3,seed=5", "mealy:n=30,k=4,outputs=3,seed=5", "obdd:n=40,m=70,seed=5",
           "moore:n=30,k=4,outputs=3,seed=5"]
COUNTS = ["membership", "symbols", "equivalence"]


def counts_in(log):
    words = [line["word"] for line in log if line["type"] in ("membership", "continuation")]
    types = [line["type"] for line in log]
    return {"membership": types.count("membership"), "symbols": sum(map(len, words)),
            "equivalence": types.count("equivalence")}


def only_counts(result):
    return {key: result[key] for key in COUNTS}


def test_the_demo_finds_its_counts_equal(tmp_path):
    for program in ["client", "server"]:
        (tmp_path / program).symlink_to(BUILD / program)
    shown = subprocess.run([ROOT / "packaging" / "demo.sh", tmp_path], capture_output=True,
                           text=True)
    assert shown.returncode == 0, shown.stderr
    assert "as an OBDD of 100 nodes" in shown.stdout and "as a DFA of 100 states" in shown.stdout


@pytest.mark.parametrize("policy", ["random", "shortest", "long"])
@pytest.mark.parametrize("source", SOURCES)
def test_log_client_server_and_a_local_run_agree(server, tmp_path, source, policy):
    server.organiser.run("target", "add", "t", source, "--counterexamples", policy)
    team = server.team("owls")
    result = team.json("learn", "t", "--out", "learned.json")
    log = read_log(tmp_path / result["log"])
    assert result["exact"] is True and log[-1]["counterexample"] is None
    assert only_counts(result) == only_counts(team.json("status", "t")) == counts_in(log)

    team.run("convert", source, "target.json")
    target = json.loads((tmp_path / "target.json").read_text())
    assert json.loads((tmp_path / "learned.json").read_text()) == target
    for line in log[:-1]:
        assert line["answer"] == answer(target, line.get("word", line.get("counterexample")))

    local = team.json("learn", "--local", source, "--counterexamples", policy, "--log", "local")
    assert read_log(tmp_path / "local") == log
    assert local["round_trips"] == result["round_trips"]


def test_a_seed_repeats_a_run_and_another_changes_it(sibyl, tmp_path):
    for name, seed in [("a", 3), ("b", 3), ("c", 4)]:
        sibyl.run("learn", "--local", SOURCES[0], "--seed", seed, "--log", name)
    assert read_log(tmp_path / "a") == read_log(tmp_path / "b") != read_log(tmp_path / "c")


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("budget", [0, 37])
def test_a_spent_budget_is_a_normal_end(server, source, budget):
    server.organiser.run("target", "add", "t", source, "--budget", budget)
    team = server.team("owls")
    result = team.json("learn", "t", "--out", "best.json")
    assert (result["membership"], result["exact"]) == (budget, False)
    assert only_counts(team.json("status", "t")) == only_counts(result)
    assert team.json("inspect", "best.json")["size"] == result["size"]


def test_without_equivalence_queries_exactness_is_hidden(server):
    rules = ["--no-equivalence", "--budget", 5000]
    server.organiser.run("target", "add", "t", SOURCES[0], *rules)
    remote = server.organiser.json("learn", "t", "--no-log")
    local = server.organiser.json("learn", "--local", SOURCES[0], *rules)
    assert (remote["exact"], remote["equivalence"], remote["size"]) == (None, 0, 40)
    assert (local["exact"], local["accuracy"]) == (None, 1)
    assert "accuracy" not in remote and "log" not in remote


def test_odd_symbols_and_the_empty_word_reach_the_log(sibyl, tmp_path):
    model = {"kind": "dfa", "alphabet": ['"', "<C-v>", "\\", "é"], "initial": 0, "accepting": [0],
             "transitions": [[1] * 4, [1] * 4]}
    (tmp_path / "m.json").write_text("\ufeff" + json.dumps(model, indent=1).replace("\n", "\r\n"))
    sibyl.run("learn", "--local", "m.json", "--algorithm", "kv", "--log", "log")
    words = [line.get("word") for line in read_log(tmp_path / "log")]
    assert all(word in words for word in [[], ['"'], ["<C-v>"], ["\\"], ["é"]])


@pytest.mark.parametrize("remote", [False, True])
def test_ctrl_c_leaves_a_whole_log_and_the_last_hypothesis(server, tmp_path, remote):
    source, team, log = "dfa:n=100000,k=2", server.team("owls"), tmp_path / "log"
    server.organiser.run("target", "add", "t", source)
    run = team.spawn("learn", *(["t"] if remote else ["--local", source]), "--algorithm", "kv",
                     "--log", log, "--json")
    wait_until(lambda: log.exists() and log.stat().st_size > 100_000, "the log to grow")
    run.send_signal(signal.SIGINT)
    printed, said = run.communicate()
    result = json.loads(printed)
    assert run.returncode == 1 and "interrupted" in said
    assert counts_in(read_log(log)) == only_counts(result)
    assert 1 < team.json("inspect", result["out"])["size"] == result["size"] < 100000
    if remote:
        assert only_counts(team.json("status", "t")) == only_counts(result)


@pytest.mark.parametrize("options, shown", [
    ([], b" membership, "), (["--no-equivalence"], b" since the last find, ")])
def test_progress_shows_on_a_terminal_only(sibyl, options, shown):
    ours, theirs = pty.openpty()
    run = sibyl.spawn("learn", "--local", "dfa:n=300000,k=2", "--algorithm", "kv", *options,
                      stderr=theirs)
    os.close(theirs)
    assert shown in os.read(ours, 1000)
    run.send_signal(signal.SIGINT)
    assert "Stopped early" in run.communicate()[0]
    os.close(ours)
    assert sibyl.run("learn", "--local", "dfa:n=5000,k=2").stderr == ""


@pytest.mark.parametrize("arguments, status, reason", [
    (["--out", "h.xyz"], 2, "xyz"),
    (["--out", "nowhere/h.json"], 1, "nowhere/h.json"),
    (["--log", "nowhere/log"], 1, "nowhere/log"),
    (["--algorithm", "qlearn"], 1, "does not learn DFAs"),
    (["--algorithm", "magic"], 2, "choose from auto"),
    (["--budget", "5"], 2, "goes with --local"),
    (["--seed", "-1"], 2, "whole number"),
    (["--frobnicate"], 2, "unknown option --frobnicate"),
])
def test_a_mistake_is_refused_before_it_spends_an_attempt(server, tmp_path, arguments, status,
                                                          reason):
    server.organiser.run("target", "add", "t", SOURCES[0], "--attempts", 1)
    team = server.team("owls")
    assert reason in team.refusal("learn", "t", *arguments, status=status)
    assert not list(tmp_path.glob("sibyl-*"))
    assert team.json("learn", "t")["exact"] is True


def test_a_shape_without_local_is_explained(server):
    assert "goes with --local" in server.organiser.refusal("learn", "dfa:n=5,k=2", status=2)


def test_a_hosted_target_may_be_named_after_its_source(server):
    server.organiser.run("target", "add", "catalogue:parity", "catalogue:parity")
    assert server.organiser.json("learn", "catalogue:parity")["exact"]


@pytest.mark.parametrize("source", ["tomita-3", "(a|b)*abb", "x.1 & y"])
def test_a_source_without_its_prefix_is_explained(sibyl, source):
    assert "regex:, formula: or catalogue:" in sibyl.refusal("learn", "--local", source)
    assert "regex:" not in sibyl.refusal("learn", "--local", "absent.dot")


def test_a_full_disk_under_the_log_stops_the_run(sibyl):
    assert "cannot write the log" in sibyl.refusal("learn", "--local", SOURCES[0], "--log",
                                                   "/dev/full")


@pytest.mark.parametrize("options", [["--log", "./t.json"], ["--out", "link.json"],
                                     ["--out", "both.json", "--log", "both.json"]])
def test_a_run_writes_over_neither_its_source_nor_its_log(sibyl, options):
    sibyl.run("convert", "dfa:n=9,k=2", "t.json")
    (sibyl.folder / "link.json").symlink_to("t.json")
    assert "write over" in sibyl.refusal("learn", "--local", "t.json", *options, status=2)
    assert sibyl.json("inspect", "t.json")["size"] == 9
