"""Cost, which is resets plus symbols, and the budgets and scores that go by it."""
import csv
import json
import sys

import pytest

from support.contests import TASK, amend, close_and_archive, connect, contest_file, load, table
from support.labs import Lab
from support.package import package
from support.raw import words
from support.sweeps import sweep

MEALY = "mealy:n=12,k=2,outputs=3"
TRACES = [{"source": MEALY}, {"source": "moore:n=12,k=2,outputs=3"},
          {"source": "dfa:n=12,k=2", "prefix_labels": True}]


def answered(raw, lengths, continues=()):
    return raw.membership(words([[0] * length for length in lengths], continues)).count


@pytest.mark.parametrize("source", [
    ["dfa:n=50,k=3"], ["dfa:n=50,k=3", "--prefix-labels"], ["mealy:n=50,k=3,outputs=2"],
    ["obdd:n=50,m=20"]])
@pytest.mark.parametrize("rules", [[], ["--no-equivalence"]])
def test_a_learner_spends_its_cost_budget_and_ends_with_a_hypothesis(sibyl, source, rules):
    result = sibyl.json("learn", "--local", *source, *rules, "--cost-budget", 900, "--no-log")
    assert result["ending"] == "budget" and result["size"] > 1
    assert 850 < result["cost"] == result["resets"] + result["symbols"] <= 900


def test_a_program_is_told_the_cost_budget(sibyl):
    (sibyl.folder / "p.py").write_text(
        "import json\nhello = input()\n"
        "print(json.dumps({'membership': [['a'] * 4] * 2 + [['b'] * 5]}), flush=True)\n"
        "open('heard', 'w').write(f'[{hello}, {input()}]')\n")
    sibyl.run("learn", "--local", MEALY, "--cost-budget", 10, "--no-log",
              "--program", f"{sys.executable} p.py", status=None)
    hello, reply = json.loads((sibyl.folder / "heard").read_text())
    assert hello["cost_budget"] == 10 and reply["spent"] and len(reply["answers"]) == 2


def test_continued_symbols_are_charged_and_the_count_survives_a_restart(server):
    server.organiser.run("target", "add", "m", MEALY, "--cost-budget", 20)
    owls = server.team("owls")
    with connect(server, owls) as raw:
        assert raw.open("m").status.task.rules.cost_budget.most == 20
        assert answered(raw, [20]) == 0
        assert answered(raw, [5, 5, 5, 5], [0, 1, 1, 1]) == 3
        assert raw.status("m").attempt.counts.cost == 16
    server.restart()
    assert "20 resets and symbols" in owls.refusal("ask", "m", "aaaa")
    owls.run("ask", "m", "aaa")
    status = owls.json("status", "m")
    assert (status["membership"], status["cost"], status["cost_budget"]) == (2, 20, 20)


def test_the_python_package_knows_cost(server):
    server.organiser.run("target", "add", "m", MEALY, "--cost-budget", 10)
    with package.connect(server.address, token=server.token) as client:
        attempt = client.open("m")
        with pytest.raises(package.BudgetSpent, match="10 resets and symbols") as spent:
            attempt.ask(["aaa", "bbb", "ab"])
        assert len(spent.value.answers) == 2
        assert (attempt.progress().cost, attempt.task.cost_budget) == (8, 10)


@pytest.mark.parametrize("cell", TRACES)
@pytest.mark.parametrize("budget", [300, "baseline"])
def test_a_contests_budget_bounds_cost_and_passes_its_audit(server, cell, budget):
    load(server, contest_file(budget=budget, **cell))
    packer, owls = server.team("packer"), server.team("owls")
    with connect(server, packer) as raw:
        most = raw.open(TASK).status.task.rules.cost_budget.most
        assert most == 300 if budget == 300 else 1000 <= most < 20000
        assert answered(raw, [most - 2, 1, 1], [0, 1, 1]) == 2
    owls.run("compete")
    archive = close_and_archive(server)
    server.organiser.run("audit", archive)
    with open(archive / "attempts.csv") as file:
        packed, learned = csv.DictReader(file)
    assert packed["cost"] == packed["cost_budget"] == str(most)
    assert 0 < int(learned["cost"]) <= int(learned["cost_budget"]) and learned["right"]


@pytest.mark.parametrize("settings, limits", [
    ({"source": "dfa:n=9,k=2"}, (500, None)),
    ({"source": "dfa:n=9,k=2", "cost_budget": 70}, (500, 70)),
    ({"source": MEALY}, (500, 500)),
    ({"source": MEALY, "cost_budget": 4000}, (500, 4000)),
    ({"source": MEALY, "cost_budget": None}, (500, None))])
def test_a_cost_budget_that_is_given_stands(server, settings, limits):
    cell, = load(server, contest_file(**settings))["cells"]
    status = server.team("owls").json("status", TASK)
    assert (cell["budget"], cell["cost_budget"]) == limits
    assert (status["budget"], status["cost_budget"]) == limits


def test_a_played_task_keeps_its_cost_budget(server):
    load(server, contest_file(source=MEALY))
    server.team("owls").run("ask", TASK, "ab")
    refused = amend(server, contest_file(source=MEALY, cost_budget=None), status=1)
    assert "has been played" in refused.stderr


@pytest.mark.parametrize("cell", TRACES)
@pytest.mark.parametrize("scoring", ["queries", "accuracy"])
def test_a_long_word_counts_in_the_score_and_the_tie_break(server, cell, scoring):
    load(server, contest_file(budget=None, scoring=scoring, shared=True, equivalence=True, **cell))
    lean, wordy = server.team("lean"), server.team("wordy")
    with connect(server, lean) as raw:
        raw.open(TASK)
        assert answered(raw, [1] * 300) == 300
    with connect(server, wordy) as raw:
        raw.open(TASK)
        assert answered(raw, [20000]) == 1
    for team in wordy, lean:
        team.run("compete")
    rows = table(server.organiser)
    assert rows["wordy"]["membership"] < rows["lean"]["membership"]
    assert (rows["lean"]["rank"], rows["wordy"]["rank"]) == (1, 2)
    spent = {name: row["cost"] + 10 * row["equivalence"] for name, row in rows.items()}
    share = spent["lean"] / spent["wordy"] if scoring == "queries" else 1
    assert rows["wordy"]["score"] == pytest.approx(100 * share, abs=1e-4)


@pytest.mark.parametrize("cell", TRACES)
def test_the_membership_tie_break_does_not_reward_packing(server, cell):
    load(server, {**contest_file(budget=None, shared=True, equivalence=True, **cell),
                  "tie_breaks": ["membership"]})
    for name, lengths in ("lean", [1] * 300), ("wordy", [20000]):
        team = server.team(name)
        with connect(server, team) as raw:
            raw.open(TASK)
            answered(raw, lengths)
        team.run("compete")
    rows = table(server.organiser)
    assert rows["wordy"]["membership"] < rows["lean"]["membership"]
    assert (rows["lean"]["rank"], rows["wordy"]["rank"]) == (1, 2)


@pytest.mark.parametrize("source, rules", [(MEALY, {}), ("dfa:n=12,k=2", {"prefix_labels": True})])
def test_a_suites_budget_bounds_cost_as_a_contests_does(sibyl, source, rules):
    budgets = [{"budget": 40}, {"budget": "baseline"}, {"budget": 40, "cost_budget": None}]
    given, calibrated, lifted = sweep(
        sibyl, targets=source, algorithms="auto",
        rules=[{"equivalence": False, **rules, **budget} for budget in budgets])
    assert int(given["cost"]) <= int(given["cost_budget"]) == 40
    assert int(calibrated["cost"]) <= int(calibrated["cost_budget"]) >= 1000
    assert int(lifted["cost"]) > 40 and not lifted["cost_budget"]


def test_a_practice_task_is_bounded_by_cost(server):
    load(server, contest_file(phase={"practice": True}))
    owls = server.team("owls")
    for option in "--budget", "--cost-budget":
        task = owls.json("practice", MEALY, "--no-equivalence", option, 200)["name"]
        assert owls.json("status", task)["cost_budget"] == 200


def test_a_labs_budget_bounds_cost_and_an_extension_outlasts_a_restart(server):
    lab = Lab(server, {"name": "lab", "exercises": [
        {"name": "e", "source": MEALY, "budget": 30}, {"name": "plain", "source": MEALY}]})
    ada = lab.join("Ada").open("plain")
    assert ada.exercise("plain")["attempt"]["cost_budget"] == 10000
    assert len(ada.open("e").ask("a" * 26, "b" * 3)) == 1
    assert lab.students()["Ada"]["why"] == "out of queries"
    server.organiser.run("lab", "extend", "--queries", 2)
    server.restart()
    attempt = ada.exercise("e")["attempt"]
    assert (attempt["cost"], attempt["cost_budget"]) == (27, 50)
    assert len(ada.ask("b" * 22, "")) == 1
    bob = lab.join("Bob").open("e")
    assert bob.ask("a" * 50) == [] and bob.ask("a" * 49)


def test_marks_show_each_exercises_cost_after_the_older_columns(server):
    lab = Lab(server, {"name": "lab", "exercises": [{"name": name, "source": MEALY}
                                                    for name in "ef"]})
    lab.join("Ada").open("e").ask("aab", "b")
    row, = csv.DictReader(server.organiser.run("lab", "marks").stdout.splitlines())
    assert list(row.items())[-3:] == [("removed", "false"), ("e cost", "6"), ("f cost", "0")]


def test_competes_table_shows_cost(server):
    load(server, contest_file(source=MEALY))
    owls = server.team("owls")
    heading, row = (line.split() for line in owls.run("compete").stdout.splitlines())
    assert int(row[heading.index("cost")]) == owls.json("status", TASK)["cost"] > 0
