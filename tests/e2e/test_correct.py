"""A wrong model is never shown as right."""
import json

import pytest

from support.contests import TASK, connect, contest_file, load
from support.raw import Refused
from support.labs import Visitor
from support.sweeps import sweep

RARE = "regex:open[a-f]{2}sesame"
EASY = "dfa:n=10,k=2,seed=1"


def test_a_local_run_says_first_that_its_model_is_wrong(sibyl):
    run = "learn", "--local", RARE, "--no-equivalence"
    result = sibyl.json(*run)
    assert (result["correct"], result["size"], result["target_size"]) == (False, 1, 14)
    assert "".join(result["difference"]) == "openaasesame"
    printed = sibyl.run(*run).stdout
    assert result["accuracy"] < 1 and "100.0%" not in printed
    first = printed.splitlines()[0]
    assert first.startswith("The model is wrong")
    assert first.endswith("of 1 state; the target has 14, and they differ on openaasesame")


@pytest.mark.parametrize("rules", [[], ["--no-equivalence"], ["--tester", "random-wp"]])
def test_a_right_model_is_correct_under_any_rules(sibyl, rules):
    result = sibyl.json("learn", "--local", EASY, *rules)
    assert (result["correct"], result["accuracy"], result["target_size"]) == (True, 1, 10)
    assert "difference" not in result


@pytest.mark.parametrize("source, correct", [(RARE, False), (EASY, True)])
def test_a_server_judges_a_tested_model(server, source, correct):
    server.organiser.run("target", "add", "open", source)
    server.organiser.run("target", "add", "shut", source, "--no-equivalence")
    team = server.team("owls")
    assert team.json("learn", "open", "--tester", "random-wp")["correct"] is correct
    assert server.organiser.json("learn", "shut")["correct"] is correct


@pytest.mark.parametrize("budget, correct", [(10, False), (3000, True)])
def test_a_hosted_target_judges_every_attempt_though_its_budget_is_spent(server, budget, correct):
    server.organiser.run("target", "add", "t", EASY, "--no-equivalence", "--attempts", 3,
                         "--budget", budget)
    team = server.team("owls")
    assert team.json("learn", "t", "--out", "m.json")["correct"] is correct
    assert team.json("submit", "t", "m.json")["correct"] is correct
    row, = sweep(team, targets="server:t", algorithms="auto")
    assert row["correct"] == json.dumps(correct)
    listed = Visitor(server, team.settings["SIBYL_TOKEN"]).call("attempt.list")
    assert [attempt["judgement"] for attempt in listed] == ["right" if correct else "wrong"] * 2


@pytest.mark.parametrize("source", ["dfa:n=40,k=3", "mealy:n=40,k=3,outputs=4",
                                    "moore:n=40,k=3,outputs=4", "obdd:n=40,m=20"])
@pytest.mark.parametrize("out", ["m.json", "m.dot"])
def test_the_model_that_learn_submitted_may_be_submitted_again_and_no_other(server, source, out):
    server.organiser.run("target", "add", "t", source, "--attempts", 1, "--budget", 60)
    team = server.team("owls")
    assert team.json("learn", "t", "--out", out)["correct"] is False
    told = team.json("submit", "t", out)
    assert (told["attempt"], told["correct"]) == (1, False)
    assert "no attempts are left" in team.refusal("submit", "t", source)
    with connect(server, team) as raw:
        raw.open("t", "SUBMITTED")
        with pytest.raises(Refused):
            raw.ask([[0] * 20])


def test_in_a_contest_a_judgement_is_no_free_equivalence_query(server):
    load(server, contest_file(source="dfa:n=10,k=2", budget=None))
    team, others = server.team("owls"), server.team("others")
    first = team.run("learn", TASK, "--tester", "wp:bound=11", "--algorithm", "kv",
                     "--out", "m.json").stdout
    assert first.startswith("The model may be wrong") and "up to 11 states" in first
    second = others.json("learn", TASK, "--tester", "wp:tests=2", "--algorithm", "kv")
    assert second["correct"] is None and "states_covered" not in second
    told = team.json("submit", TASK, "m.json")
    assert (told["score"], told["correct"]) == (100, None)
    attempt, = Visitor(server, team.settings["SIBYL_TOKEN"]).call("attempt.list")
    assert attempt["judgement"] is None


def test_submit_tells_whether_the_model_is_correct(server):
    server.organiser.run("target", "add", "t", "regex:(a|b)*a")
    team = server.team("owls")
    for model, correct in ("regex:(a|b)*b", False), ("regex:(a|b)*a", True):
        team.run("ask", "t", "a", "--new-attempt")
        assert team.json("submit", "t", model)["correct"] is correct


@pytest.mark.parametrize("source, correct", [(RARE, False), ("catalogue:parity", True)])
def test_the_last_explained_step_says_whether_the_model_is_right(sibyl, source, correct):
    last = sibyl.json("learn", "--local", source, "--algorithm", "balle2", "--explain")["steps"][-1]
    assert last["correct"] is correct
    assert ("is wrong" in last["why"]) is not correct
    assert last.get("difference") == (None if correct else "openaasesame")


def test_a_mistake_beyond_every_test_word_costs_the_full_score(server):
    team = server.team("owls")
    server.organiser.run("target", "add", "t", EASY)
    team.run("convert", EASY, "m.json")
    model = json.loads((team.folder / "m.json").read_text())
    size, depth = len(model["transitions"]), 100  # it rejects every word from that length on
    model["transitions"] = [[min((level + 1) * size + state, depth * size) for state in row]
                            for level in range(depth) for row in model["transitions"]]
    model["transitions"].append([depth * size] * 2)
    model["accepting"] = [level * size + state
                          for level in range(depth) for state in model["accepting"]]
    (team.folder / "m.json").write_text(json.dumps(model))
    team.run("ask", "t", "a")
    told = team.json("submit", "t", "m.json")
    assert told["correct"] is False and told["score"] == pytest.approx(100 * 1799 / 1800)


@pytest.mark.parametrize("source, correct", [(RARE, False), ("obdd:n=8,m=6,seed=1", True)])
def test_what_a_score_on_hidden_words_proves_is_told_to_any_team(server, source, correct):
    server.organiser.run("target", "add", "t", source, "--no-equivalence")
    assert server.team("owls").json("learn", "t")["correct"] is correct
