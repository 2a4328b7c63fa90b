"""Sweeps: their rows, their caps, and going on after a stop."""
import json
import os
import pty
import signal
from pathlib import Path

import pytest

from support.hosting import call
from support.programs import wait_until
from support.sweeps import PYTHON_STARTER, is_running, program, results, sweep, untimed, write_suite

LEAST = {"targets": ["dfa:n=20,k=3"], "algorithms": ["kv", "lstar"], "seeds": 3}
MANY = {"targets": ["dfa:n={30,60},k=5"], "algorithms": ["kv", "lstar"], "seeds": 250}


def rows_so_far(sibyl, name="1-of-1.tsv"):
    path = sibyl.folder / "out" / "runs" / name
    return path.read_text().count("\tok\t") if path.exists() else 0


def workers_of(run):
    return Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()


def contest_task(server, **rules):
    (server.folder / "cup.json").write_text(json.dumps({
        "name": "cup", "phases": [{"name": "now", "end": "2999-01-01T00:00:00Z"}],
        "categories": [{"name": "zulu", "source": "dfa:n=60,k=3", "budget": 300, **rules}]}))
    server.organiser.run("contest", "load", "cup.json")
    team = server.team("ada")
    return team, team.json("tasks")[0]["name"]


def test_the_least_suite_gives_a_row_a_run_and_every_file(sibyl):
    rows = sweep(sibyl, out="a/b", **LEAST)
    assert [(row["target"], row["seed"], row["algorithm"], row["exact"]) for row in rows] == [
        ("dfa:n=20,k=3", seed, name, "true") for seed in "123" for name in ("kv", "lstar")]
    assert len({row["target_hash"] for row in rows}) == 3
    assert sorted(path.name for path in (sibyl.folder / "a/b").iterdir()) == [
        "plots", "report.html", "results.csv", "runs", "summary.json", "table.tex"]


def test_each_row_says_how_learn_repeats_it(sibyl):
    rules = [{}, {"counterexamples": "long"}, {"equivalence": False, "budget": {"baseline": 1.5}}]
    rows = sweep(sibyl, targets=["dfa:n=30,k=2", "regex:(a|b)*ab{3}a"], seeds=[7], repeats=2,
                 algorithms=["auto", {"algorithm": "ttt", "tester": "random-words"}], rules=rules)
    assert len(rows) == 24 and len({row["target_hash"] for row in rows}) == 2
    for row in rows:
        rules = json.loads(row["rules"])
        learned = sibyl.json(
            "learn", "--local", row["source"], "--seed", row["seed"],
            "--algorithm", row["algorithm"],
            "--counterexamples", rules.get("counterexamples", "random"),
            *(["--no-equivalence", "--budget", row["budget"]] if row["budget"] else []),
            *(["--tester", row["tester"]] if row["tester"] else []))
        learned.pop("difference", None)
        assert learned.keys() <= row.keys()
        assert float(row["accuracy"]) == pytest.approx(learned.pop("accuracy"), abs=1e-6)
        for key, value in untimed([learned])[0].items():
            assert row[key] == ("" if value is None else json.dumps(value).strip('"')), key
        assert int(row["learning"]) + int(row["testing"]) == int(row["membership"])
    assert any(int(row["testing"]) for row in rows)


def test_a_row_holds_the_output_the_order_and_the_cache(sibyl):
    (sibyl.folder / "c.pla").write_text(".i 4\n.o 2\n1-1- 11\n-1-1 10\n")
    targets = [{"source": "c.pla", "output": "#0", "order": order} for order in ("x0,x2", "x0,x1")]
    rows = sweep(sibyl, targets=targets, algorithms={"algorithm": "qlearn", "cache": False})
    assert [row["size"] for row in rows] == ["6", "8"]
    for row in rows:
        assert row["cache"] == "false"
        learned = sibyl.json("learn", "--local", row["source"], "--output", row["output"],
                             "--order", row["order"], "--algorithm", "qlearn", "--no-cache")
        assert learned["membership"] == int(row["membership"])


def test_a_tester_serves_a_program_as_in_learn(sibyl):
    served, = sweep(sibyl, targets="dfa:n=9,k=2",
                    algorithms={"program": PYTHON_STARTER, "tester": "wp"})
    learn = "learn", "--local", served["source"], "--tester", "wp"
    assert sibyl.json(*learn, "--program", PYTHON_STARTER)["testing"] == int(served["testing"]) > 0


def test_runs_that_cannot_be_done_are_rows_beside_those_that_can(sibyl):
    rows = sweep(sibyl, targets=["dfa:n=9,k=2", "obdd:n={5,99},m=3"], algorithms=["kv", "qlearn"],
                 rules=[{}, {"size_bound": 8}])
    assert [(row["target"], row["learner"]) for row in rows if row["status"] == "ok"] == [
        ("dfa:n=9,k=2", "kv"), *[("obdd:n=5,m=3", "qlearn")] * 2]
    assert "not learn DFAs" in rows[1]["error"] and "size is 9" in rows[2]["error"]
    assert len(rows) == 12 and "a reduced OBDD over" in rows[-1]["error"]


def test_a_sweep_says_how_it_read_a_target(sibyl):
    suite = write_suite(sibyl, targets={"name": "mine", "source": "regex:(0+1)*"}, algorithms="kv")
    assert "note: mine: read `+` as one or more" in sibyl.run("bench", suite, "--out", "o").stderr


def test_a_budget_is_a_multiple_of_the_calibrated_one_and_the_curve_ends_at_the_accuracy(sibyl):
    once, twice = sweep(sibyl, targets="dfa:n=100,k=3", algorithms="balle1", rules=[
        {"equivalence": False, "budget": budget} for budget in ("baseline", {"baseline": 2})])
    assert int(twice["budget"]) == 2 * int(once["budget"]) == 2 * int(once["membership"])
    queries, accuracy = once["curve"].split()[-1].split(":")
    assert (queries, accuracy) == (once["membership"], f"{float(once['accuracy']):.3f}")
    assert 0.5 < float(once["score"]) < 1 and once["score"] != once["accuracy"]


def test_files_and_programs_are_found_from_the_suite_s_folder(sibyl):
    (sibyl.folder / "work").mkdir()
    for size in 4, 6:
        sibyl.run("convert", f"mealy:n={size},k=2,outputs=2", f"work/m{size}.json")
    (sibyl.folder / "work/mine.sh").write_text(PYTHON_STARTER)
    (sibyl.folder / "work/suite.json").write_text(json.dumps(
        {"targets": ["m*.json"], "algorithms": [{"name": "mine", "program": "sh mine.sh"}]}))
    sibyl.run("bench", "work/suite.json", "--out", "out", "--logs")
    rows = results(sibyl.folder / "out")
    assert [(row["target"], row["size"]) for row in rows] == [("m4.json", "4"), ("m6.json", "6")]
    logged = sibyl.json("log", f"out/logs/{rows[1]['id']}.jsonl")
    assert logged["membership"] == int(rows[1]["membership"])


@pytest.mark.parametrize("change, message", [
    ({"seed": 3}, "unknown key `seed`"),
    ({"rules": {"budgt": 5}}, "`rules`, entry 1: unknown key `budgt`"),
    ({"experiments": [{"title": "t", "target": []}]},
     "`experiments`, entry 1: unknown key `target`"),
    ({"algorithms": ["kv", {"algoritm": "kv"}]}, "entry 2: unknown key `algoritm`"),
    ({"algorithms": ["kw"]}, "no algorithm `kw`"),
    ({"algorithms": ["kv", "kv"]}, "two algorithms are called `kv`"),
    ({"algorithms": [{"algorithm": "kv", "tester": "wq"}]}, "wq"),
    ({"algorithms": []}, "`algorithms` must list"),
    ({"targets": ["dfa:n=5,k=2", "dfa:n=5,q=2"]}, "`targets`, entry 2"),
    ({"targets": ["absent.dot"]}, "absent.dot"),
    ({"targets": [7]}, "`targets`, entry 1"),
    ({"seeds": "10"}, "`seeds`"),
    ({"seeds": [1, 1]}, "`seeds`"),
    ({"time_limit": "1m"}, "`time_limit`"),
    ({"format": 2}, "later release"),
    ({"format": "2"}, "`format`"),
    ({"x": "states"}, "`x` takes"),
    ({"targets": {"source": "obdd:n=9,m=9", "order": "reverse"}}, "`order` are for files"),
    ({"targets": {"source": "server:t", "output": "f"}}, "`order` are for files"),
    ({"targets": "obdd:n=99,m=3", "algorithms": "auto"}, "obdd:n=99,m=3: a reduced OBDD over"),
    ({"targets": "mealy:n=5,k=2,outputs=1"}, "one output has one state"),
    ({"targets": "formula:a & b"}, "formula:a & b: `lstar` does not learn OBDDs"),
    ({"algorithms": {"algorithm": "balle1", "tester": "wp"}}, "takes no tester"),
    ({"targets": "obdd:n=5,m=3", "algorithms": "qlearn", "rules": {"equivalence": False}},
     "needs equivalence queries"),
    ({"targets": "obdd:n=5,m=3", "algorithms": "auto", "rules": {"budget": "baseline"}},
     "`budget` must be a number"),
    ({"targets": "dfa:n=9,k=2", "rules": {"size_bound": 8}}, "the target's size is 9"),
    ({"targets": "catalogue:vending", "rules": {"prefix_labels": True}}, "only a DFA"),
    ({"seeds": 600000}, "1000000 runs at most"),
    ({"targets": ["dfa:n=1" + "{0,1,2,3,4,5,6,7,8,9}" * 5 + ",k=2"]}, "10000 targets at most"),
])
def test_a_faulty_suite_is_refused_before_anything_runs(sibyl, change, message):
    suite = write_suite(sibyl, **{**LEAST, **change})
    assert message in sibyl.refusal("bench", suite, "--out", "out")
    assert not (sibyl.folder / "out").exists()


@pytest.mark.parametrize("options", ["", "--out o --part 3/2", "--out o --jobs 0",
                                     "--out o --merge --fresh", "--out o --part 1/2 --fresh"])
def test_wrong_usage(sibyl, options):
    assert sibyl.refusal("bench", "dfa", *options.split(), status=2)


def test_failures_and_time_outs_are_rows(sibyl):
    """The learners are shells, since Python could spend the time limit in starting."""
    asks = """read task; echo '{"membership": [["a"], ["b"]]}'; read answers; """
    bodies = {"failed": "echo 'my own fault' >&2; exit 1", "timeout": "sleep 100",
              "crashed": "kill -9 $PPID"}
    learners = [{"name": name, "program": asks + body} for name, body in bodies.items()]
    rows = sweep(sibyl, targets="dfa:n=9,k=2", algorithms=[*learners, "kv"], time_limit=3)
    assert [row["status"] for row in rows] == [*bodies, "ok"]
    assert "status 1" in rows[0]["error"]
    assert "my own fault" in (sibyl.folder / "out/programs.log").read_text()
    for row in rows[:3]:
        assert (row["membership"], row["target_hash"]) == ("2", rows[3]["target_hash"])
        assert sibyl.json("log", f"out/logs/{row['id']}.jsonl")["membership"] == 2


def test_the_memory_limit_covers_a_program_and_spares_the_next_run(sibyl):
    hog = program(sibyl, "held = b'x' * (200 << 20); time.sleep(100)")
    rows = sweep(sibyl, "--jobs", 1, targets="dfa:n=9,k=2", algorithms=[{"program": hog}, "kv"],
                 memory_limit=150)
    assert [row["status"] for row in rows] == ["memory", "ok"]


def test_failed_runs_are_kept_until_a_retry(sibyl):
    assert {row["status"] for row in sweep(sibyl, "--memory-limit", 1, **LEAST)} == {"memory"}
    assert {row["status"] for row in sweep(sibyl)} == {"memory"}
    assert {row["status"] for row in sweep(sibyl, "--retry")} == {"ok"}


def test_only_what_has_changed_runs_again(sibyl):
    script = sibyl.folder / "mine.sh"
    script.write_text(PYTHON_STARTER)
    first = sweep(sibyl, "--program", "sh mine.sh", **{**LEAST, "seeds": 1})
    assert sweep(sibyl, "--program", "sh mine.sh", "--seeds", 2)[:3] == first
    script.write_text("exit 1")
    edited = sweep(sibyl, "--program", "sh mine.sh")
    assert edited[:2] == first[:2] and edited[2]["status"] == "failed"


def test_a_fresh_sweep_shows_nothing_of_the_one_before(sibyl):
    command = f'[ -z "$BROKEN" ] && {PYTHON_STARTER}'
    assert sweep(sibyl, targets="dfa:n=5,k=2", algorithms={"program": command})[0]["status"] == "ok"
    assert sweep(sibyl.using(BROKEN="1"), "--fresh")[0]["status"] == "failed"


def test_rows_of_another_version_can_be_reported_but_are_not_resumed(sibyl):
    version = sweep(sibyl, **LEAST)[0]["version"]
    path = sibyl.folder / "out/runs/1-of-1.tsv"
    path.write_text(path.read_text().replace(version, "0.0.1").replace("\ttester\t", "\tgone\t"))
    assert {row["version"] for row in sweep(sibyl, "--merge")} == {"0.0.1"}
    assert {row["version"] for row in sweep(sibyl)} == {version}


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_sweep_resumes_to_the_counts_of_a_clean_one(sibyl, number):
    clean = sweep(sibyl, "--jobs", 1, out="clean", **MANY)
    run = sibyl.spawn("bench", "suite.json", "--out", "out", "--program", "sleep 100", "--jobs", 8)
    wait_until(lambda: rows_so_far(sibyl) >= 8, "some rows")
    assert "another sweep" in sibyl.refusal("bench", "suite.json", "--out", "out")
    workers = workers_of(run)
    run.send_signal(number)
    run.communicate()
    wait_until(lambda: not any(map(is_running, workers)), "the workers' end")
    path = sibyl.folder / "out/runs/1-of-1.tsv"
    path.write_bytes(path.read_bytes()[:-9])  # as if the kill had cut a row short
    assert 0 < rows_so_far(sibyl) < len(clean)
    assert "have their rows already" in sibyl.run("bench", "suite.json", "--out", "out").stderr
    assert untimed(results(sibyl.folder / "out")) == untimed(clean)


def test_a_worker_that_is_killed_costs_no_row(sibyl):
    gate = "[ -e go ] || { echo $PPID > p; mv p pid; exec sleep 100; }; " + PYTHON_STARTER
    run = sibyl.spawn("bench", write_suite(sibyl, **LEAST), "--out", "out", "--jobs", 1,
                      "--program", gate)
    wait_until((sibyl.folder / "pid").exists, "the program")
    (sibyl.folder / "go").touch()
    os.kill(int((sibyl.folder / "pid").read_text()), signal.SIGKILL)
    run.communicate()
    assert [row["exact"] for row in results(sibyl.folder / "out")] == ["true"] * 9


def test_parts_merge_and_a_lost_one_is_made_up(sibyl):
    clean = sweep(sibyl, out="clean", **{**MANY, "seeds": 6})
    for part in 1, 3:
        sibyl.run("bench", "suite.json", "--out", "out", "--part", f"{part}/3")
    assert not (sibyl.folder / "out/report.html").exists()
    assert "8 runs have no row" in sibyl.refusal("bench", "suite.json", "--out", "out", "--merge")
    assert len(results(sibyl.folder / "out")) == 16
    assert untimed(sweep(sibyl)) == untimed(clean)
    assert rows_so_far(sibyl) == 8


def test_merging_another_suite_leaves_the_report_alone(sibyl):
    rows = sweep(sibyl, **LEAST)
    assert "no rows of this suite" in sibyl.refusal("bench", "dfa", "--out", "out", "--merge")
    assert results(sibyl.folder / "out") == rows


def test_a_terminal_gets_a_progress_bar(sibyl):
    ours, theirs = pty.openpty()
    run = sibyl.spawn("bench", write_suite(sibyl, **LEAST), "--out", "out", stderr=theirs)
    run.communicate()
    assert "of 6 runs, 0 failed" in os.read(ours, 4096).decode(errors="replace")
    os.close(ours)
    os.close(theirs)


def test_a_server_s_targets_cost_what_local_ones_do(server):
    sources = {"d": "dfa:n=20,k=3,seed=5", "m": "mealy:n=9,k=3,outputs=2,seed=5"}
    for name, source in sources.items():
        server.organiser.run("target", "add", name, source)
    team = server.team("ada")
    remote = sweep(team, "--jobs", 2, **{**LEAST, "targets": ["server:d", "server:m"]})
    local = sweep(team, out="local", **{**LEAST, "targets": [*sources.values()]})
    for key in "status", "correct", "membership", "cost", "equivalence":
        assert [row[key] for row in remote] == [row[key] for row in local]
    charged = [attempt["membership"] for attempt in call(server, "attempt.list")]
    assert sorted(charged) == sorted(int(row["membership"]) for row in remote)


@pytest.mark.parametrize("rules, least, most", [({"budget": 300}, 0.4, 0.99),
                                                ({"budget": 30000, "equivalence": True}, 1, 1)])
def test_a_server_scores_a_run_on_a_task_with_a_test(server, rules, least, most):
    team, name = contest_task(server, **rules)
    row, = sweep(team, targets="server:" + name, algorithms="kv")
    status = team.json("status", name)
    assert (row["status"], int(row["membership"])) == ("ok", status["membership"])
    assert least <= float(row["score"]) <= most
    assert status["state"] != "open"


def test_a_sweep_does_not_spend_attempts_that_it_cannot_finish_with(server):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2", "--attempts", 1)
    team = server.team("ada")
    suite = write_suite(team, **{**LEAST, "targets": "t"})
    assert "it allows 1" in team.refusal("bench", suite, "--out", "out", "--server", server.address)
    assert team.json("learn", "t")["exact"]


def test_a_server_says_which_runs_were_right(server):
    source = "dfa:n=8,k=2,seed=5"
    server.organiser.run("target", "add", "t", source, "--no-equivalence")
    team = server.organiser
    suite = {"algorithms": {"algorithm": "kv", "tester": "random-words:tests=30"}, "seeds": 10}
    remote = sweep(team, targets="server:t", **suite)
    local = sweep(team, out="local", targets=source, rules={"equivalence": False}, **suite)
    assert [row["correct"] for row in remote] == [row["correct"] for row in local]
    assert {row["correct"] for row in remote} == {"true", "false"}


def test_a_paid_attempt_is_closed_only_on_request(server):
    team, name = contest_task(server, attempts=2)
    team.run("ask", name, "a")
    suite = write_suite(team, targets="server:" + name, algorithms="kv")
    assert "attempt 1 at" in team.refusal("bench", suite, "--out", "out")
    assert team.json("status", name).items() >= {"attempt": 1, "state": "open"}.items()
    rows = sweep(team, "--new-attempt")
    assert rows[0]["status"] == "ok" and sweep(team) == rows
    assert "has had 2" in team.refusal("bench", suite, "--out", "out", "--fresh")
    assert sweep(team, "--merge") == rows


def test_a_failed_run_s_contest_attempt_is_left_for_a_submission(server):
    team, name = contest_task(server, attempts=2)
    quitter = program(team, "say(membership=[['a']]); sys.exit(1)")
    suite = write_suite(team, targets="server:" + name, algorithms=[{"program": quitter}, "kv"])
    assert "attempt 1 at" in team.refusal("bench", suite, "--out", "out")
    assert team.json("status", name).items() >= {"attempt": 1, "state": "open"}.items()


def test_a_failed_run_does_not_stop_a_sweep_where_nothing_is_submitted(server):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2", "--attempts", 2)
    team = server.team("ada")
    quitter = program(team, "say(membership=[['a']]); sys.exit(1)")
    rows = sweep(team, targets="server:t", algorithms=[{"program": quitter}, "kv"])
    assert [row["status"] for row in rows] == ["failed", "ok"]


def test_rows_of_a_replaced_target_are_never_mixed_in(server):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2")
    team = server.team("ada")
    first = sweep(team, **{**LEAST, "targets": "server:t"})
    assert sweep(team) == first
    server.organiser.run("target", "remove", "t")
    server.organiser.run("target", "add", "t", "dfa:n=12,k=2")
    assert {row["size"] for row in sweep(team, "--seeds", 2)} == {"12"}
    assert "2 runs have no row" in team.refusal("bench", "suite.json", "--out", "out", "--merge")
    assert [row["size"] for row in results(team.folder / "out")] == ["12"] * 4
    assert [row["size"] for row in sweep(team)] == ["12"] * 6


@pytest.mark.parametrize("options", [["--patience", 0], ["--time-limit", 3]])
def test_an_outage_fails_the_sweep_and_costs_no_run(server, options):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2")
    team = server.team("ada")
    gate = "touch waiting; until [ -e go ]; do sleep 0.02; done; " + PYTHON_STARTER
    suite = write_suite(team, targets="server:t", algorithms={"program": gate}, seeds=3)
    run = team.spawn("bench", suite, "--out", "out", *options)
    wait_until((team.folder / "waiting").exists, "the program")
    server.kill()
    (team.folder / "go").touch()
    assert "leaves 3 runs" in run.communicate()[1] and run.returncode == 1
    server.start()
    assert [row["correct"] for row in sweep(team)] == ["true"] * 3


def test_a_paused_contest_costs_no_run(server):
    team, name = contest_task(server)
    suite = write_suite(team, targets="server:" + name, algorithms="kv")
    server.organiser.run("contest", "pause")
    assert "paused" in team.refusal("bench", suite, "--out", "out")
    server.organiser.run("contest", "resume")
    assert sweep(team)[0]["status"] == "ok"


def test_a_learner_that_does_not_suit_a_server_s_target_is_refused_before_any_attempt(server):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2")
    team = server.team("ada")
    suite = write_suite(team, targets="server:t", algorithms=["kv", "qlearn"])
    assert "t: `qlearn` does not learn DFAs" in team.refusal("bench", suite, "--out", "out")
    assert team.json("status", "t")["attempt"] is None


def test_every_standard_suite_loads_and_prints_as_a_file(sibyl):
    names = [suite["name"] for suite in sibyl.json("suites")]
    assert names == ["dfa", "mealy", "moore", "obdd", "zulu", "papers", "black-box"]
    (sibyl.folder / "suite.json").write_text(sibyl.run("suites", "mealy").stdout)
    sibyl.run("bench", "mealy", "--seeds", 1, "--out", "named")
    assert untimed(sweep(sibyl, "--seeds", 1)) == untimed(results(sibyl.folder / "named"))


def test_runs_against_a_server_overlap(server):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2")
    team = server.team("ada")
    gate = "touch at.$$; until [ $(ls at.* | wc -l) -ge 6 ]; do sleep 0.02; done; " + PYTHON_STARTER
    write_suite(team, targets="server:t", algorithms={"program": gate}, seeds=6, time_limit=120)
    assert [row["correct"] for row in sweep(team)] == ["true"] * 6
