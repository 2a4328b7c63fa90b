"""`sibyl compete`: playing every task, and running it again after a crash."""
import json
import re
import signal
import sys

import pytest

from support.contests import TASK, contest_file, load
from support.programs import read_log, wait_until
from support.proxy import Proxy
from support.raw import Raw, pb
from support.sweeps import STARTERS

CONTEST = {
    "name": "cup",
    "phases": [{"name": "now", "end": "2999-01-01T00:00:00Z"},
               {"name": "later", "start": "2999-01-01T00:00:00Z"}],
    "categories": [
        {"name": "zulu", "source": "dfa:n=10,k=2", "budget": 2000, "targets": 2},
        {"name": "exact", "source": "obdd:n=10,m=8", "scoring": "queries", "equivalence": True},
    ],
}

# A learner that continues its words, and dies early unless it is told to finish.
CONTINUER = """
import json, sys
def ask(word):
    print(json.dumps({"membership": [word]}), flush=True)
    return json.loads(input())["answers"][0]
input()
answers = [ask(["a"]), ask({"continue": ["b"]})]
more = [{"continue": ["a"]}, {"continue": ["b"]}, ["b"]] if sys.argv[1] == "finish" else [["b"]]
answers += map(ask, more)
open("answers", "w").write(json.dumps(answers))
if sys.argv[1] == "finish":
    print(json.dumps({"final": {"kind": "dfa", "alphabet": ["a", "b"], "initial": 0,
                                "accepting": [], "transitions": [[0, 0]]}}), flush=True)
"""


@pytest.fixture
def team(server, tmp_path):
    (tmp_path / "cup.json").write_text(json.dumps(CONTEST))
    server.organiser.run("contest", "load", "cup.json")
    return server.team("owls")


def states(team):
    return {row["name"]: row["state"] for row in team.json("tasks") if row["state"]}


def test_every_open_task_is_played_once(team, tmp_path):
    rows = team.json("compete")
    assert states(team) == {"now/zulu/1": "submitted", "now/zulu/2": "submitted",
                            "now/exact/1": "solved"}
    assert all(row["score"] > 90 for row in rows[:2])
    assert [row["score"] for row in team.json("tasks")[:3]] == [row["score"] for row in rows]
    lines = sum(len(read_log(path)) for path in (tmp_path / "sibyl-logs").iterdir())
    assert lines == sum(row["membership"] + row["equivalence"] for row in rows)
    assert not list(tmp_path.glob(".state/sibyl/*.casebook"))
    again = team.json("compete", "--again")
    assert [row["membership"] for row in again] == [row["membership"] for row in rows]


def test_a_rerun_says_how_to_use_an_attempt_that_is_left(server):
    load(server, contest_file(attempts=2, targets=2))
    team = server.team("owls")
    runs = [team.run("compete", *options) for options in ([], [], ["--again"], [])]
    assert [done.stderr.count("--again") for done in runs] == [0, 1, 0, 0]
    assert runs[1].stderr.endswith("`--again` uses another attempt.\n")


def test_tasks_are_picked_by_name(team):
    assert "no task is open now under `later`" in team.refusal("compete", "later")
    assert "there is no task `now/zu`" in team.refusal("compete", "now/exact", "now/zu")
    team.run("compete", "*/zulu/2", "now/exact")
    assert set(states(team)) == {"now/zulu/2", "now/exact/1"}


def test_a_learner_that_does_not_suit_spends_no_attempt(team):
    for program in "exit 3", "echo nonsense", "no-such-program":
        assert "3 of 3 tasks" in team.refusal("compete", "--program", program)
    assert states(team) == {}
    assert "1 of 3 tasks" in team.refusal("compete", "--algorithm", "kv")
    assert set(states(team)) == {"now/zulu/1", "now/zulu/2"}


def test_a_budget_that_another_client_spent_is_left_to_it(server, team):
    team.run("ask", "now/zulu/1", *["a"] * 1001)
    team.run("ask", "now/zulu/2", "a")
    assert "another client has spent 1001" in team.refusal("compete", "now/zulu")
    assert states(team) == {"now/zulu/1": "open", "now/zulu/2": "submitted"}
    with Raw(server.address, team.settings["SIBYL_TOKEN"]) as other:
        other.open("now/zulu/1")
        other.request(test=pb.Empty())
    assert "locked" in team.refusal("compete", "now/zulu")
    assert "sibyl submit" in team.refusal("learn", "now/zulu/1")


@pytest.mark.parametrize("source, learner, rules", [
    ("dfa:n=120,k=3,seed=1", ["--algorithm", "kv"], []),
    ("mealy:n=80,k=4,outputs=3,seed=2", [], []),
    ("moore:n=80,k=4,outputs=3,seed=2", [], []),
    ("obdd:n=60,m=40,seed=3", [], []),
    ("dfa:n=200,k=3,seed=4", ["--algorithm", "ttt"], ["--no-equivalence", "--budget", 4000]),
])
def test_reruns_pay_for_nothing_twice(server, source, learner, rules):
    """Each run dies with a reply on its way, which the server has charged for."""
    server.organiser.run("target", "add", "t", source, "--attempts", 1, *rules)
    with Proxy(server.address) as proxy:
        clean, crashing = (server.team(name).using(SIBYL_SERVER=proxy.address) for name in "ab")
        expected = clean.json("compete", *learner)[0]
        share = proxy.carried[1] // 6
        proxy.allowance = lambda: (1 << 30, 500 + share)
        for _ in range(3):
            assert "lost the server" in crashing.refusal("compete", "--patience", 0, *learner)
            with next(server.folder.glob(".state/sibyl/*.casebook")).open("ab") as torn:
                torn.write(b"<\0\0\1")
        proxy.allowance = lambda: (1 << 30, 1 << 30)
        result = crashing.json("compete", *learner)[0]
    assert result.pop("recalled") > expected.pop("recalled") == 0
    assert result == expected


def test_another_learner_reuses_the_answers_of_a_crashed_one(server, tmp_path):
    server.organiser.run("target", "add", "t", "regex:(a|b)*ab", "--attempts", 1)
    (tmp_path / "learner.py").write_text(CONTINUER)
    program = f"{sys.executable} learner.py"
    server.organiser.run("compete", "--program", f"{program} crash", status=1)
    assert server.organiser.json("status", "t")["membership"] == 3
    assert server.organiser.json("compete", "--program", f"{program} finish")[0]["membership"] == 5
    assert json.loads((tmp_path / "answers").read_text()) == [False, True, False, True, False]
    assert {path.name: len(read_log(path)) for path in (tmp_path / "sibyl-logs").iterdir()} == {
        "organiser.t.1.jsonl.1": 3, "organiser.t.1.jsonl": 5}


def test_a_killed_run_lets_go_of_its_task_and_a_live_one_does_not(server):
    server.organiser.run("target", "add", "t", "dfa:n=500,k=3,seed=1", "--attempts", 1)
    team = server.team("owls")
    team.run("ask", "t", "a")
    first = team.spawn("compete", "--program", """read task; echo '{"membership": [[]]}'
                                                  read answer; touch asked; read never""")
    wait_until((server.folder / "asked").exists, "the first answer")
    assert "another process" in team.refusal("compete")
    first.kill()
    first.communicate()
    assert team.json("compete")[0]["recalled"] == 2


@pytest.mark.parametrize("category, options", [
    ({"budget": 20}, []),
    ({"budget": None}, []),
    ({"budget": None, "scoring": "queries"}, ["--algorithm", "balle2"]),
])
def test_learn_leaves_what_it_paid_for_ready_to_submit(server, category, options):
    load(server, contest_file(source="dfa:n=8,k=2", **category))
    team = server.team("owls")
    advice = re.search("`sibyl (submit .*)`", team.run("learn", TASK, *options).stderr)
    assert team.json(*advice[1].split())["state"] == "submitted"


@pytest.mark.parametrize("starter, task", [("learner.py", "now/zulu/1"), ("obdd.py", "now/exact")])
def test_a_sound_program_is_not_made_to_complain_by_its_rehearsal(team, starter, task):
    played = team.run("compete", task, "--program", f"{sys.executable} '{STARTERS / starter}'")
    assert re.fullmatch(r"\[1/1\] \S+ (solved|submitted)\n", played.stderr)


@pytest.mark.parametrize("starter, task, other", [
    ("learner.py", "now/exact", "obdd.py"), ("obdd.py", "now/zulu/1", "learner.py")])
def test_the_wrong_starter_names_the_right_one(team, starter, task, other):
    said = team.refusal("compete", task, "--program", f"{sys.executable} '{STARTERS / starter}'")
    assert f"start from {other}" in said and "Traceback" not in said


def test_a_pause_is_given_as_the_reason(server, team):
    assert "paused" not in team.refusal("compete", "later")
    server.organiser.run("contest", "pause")
    assert "the contest is paused" in team.refusal("compete")
    assert "the contest is paused" in team.refusal("compete", "now/zulu")


def gated(count):
    """A sound learner that goes on only once `count` of it are playing; a rehearsal is not one."""
    with_task = 'import runpy, sys; runpy.run_path(sys.argv[1], {"input": lambda: sys.argv[2]})'
    return f"""read -r task; echo '{{"membership": [[]]}}'; read answer || exit; touch playing.$$
               until [ $(ls playing.* | wc -l) -ge {count} ]; do sleep 0.02; done
               exec {sys.executable} -c '{with_task}' '{STARTERS / "learner.py"}' "$task"
               """


@pytest.mark.parametrize("budget", [10, 500])
def test_tasks_are_played_side_by_side(server, budget):
    load(server, contest_file(source="dfa:n=8,k=2", budget=budget, targets=5))
    rows = server.team("owls").json("compete", "--program", gated(5))
    assert [(row["task"][-1], row["state"]) for row in rows] == [(n, "submitted") for n in "12345"]


def test_a_pause_stops_every_player_with_one_line(server, tmp_path):
    load(server, contest_file(source="dfa:n=8,k=2", budget=500, targets=5))
    team = server.team("owls")
    run = team.spawn("compete", "--jobs", 2, "--program", gated(3))
    wait_until(lambda: len(list(tmp_path.glob("playing.*"))) == 2, "two players")
    server.organiser.run("contest", "pause")
    (tmp_path / "playing.on").touch()
    errors = run.communicate()[1].splitlines()
    assert run.returncode == 1 and len(errors) == 1, errors
    assert "will go on" in errors[0] and "paused" in errors[0]
    assert [task["membership"] for task in team.json("tasks")] == [1, 1, 0, 0, 0]
    server.organiser.run("contest", "resume")
    rows = team.json("compete")
    assert [(row["attempt"], row["state"]) for row in rows] == [(1, "submitted")] * 5


def test_the_queries_do_not_depend_on_the_link_or_the_jobs(server, tmp_path):
    load(server, contest_file(source="dfa:n=20,k=3", budget=200, targets=4, shared=True))
    server.team("near").run("compete", "--jobs", 1, "--logs", "near")
    with Proxy(server.address, delay=0.002) as proxy:
        server.team("far").using(SIBYL_SERVER=proxy.address).run("compete", "--logs", "far")
    near, far = ([read_log(path) for path in sorted((tmp_path / name).iterdir())]
                 for name in ("near", "far"))
    assert len(near) == 4 and near == far


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopping_compete_stops_every_player(server, tmp_path, number):
    load(server, contest_file(source="dfa:n=8,k=2", budget=500, targets=3))
    team = server.team("owls")
    run = team.spawn("compete", "--program", gated(4))
    wait_until(lambda: len(list(tmp_path.glob("playing.*"))) == 3, "three players")
    run.send_signal(number)
    errors = run.communicate()[1]
    assert run.returncode != 0 and ("will go on" in errors) == (number == signal.SIGINT)
    assert [row["recalled"] for row in team.json("compete")] == [1, 1, 1]
