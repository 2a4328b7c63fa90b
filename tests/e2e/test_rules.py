"""Every rule means the same as an option, in a contest file, on the wire and after a restart."""
import pytest

from support.contests import TASK, contest_file, load

SOURCE = "dfa:n=9,k=2"
RULES = {"budget": 400, "cost_budget": 5000, "equivalence_budget": 30, "counterexamples": "long",
         "attempts": 3, "prefix_labels": True, "size_bound": 12}
OPTIONS = ["--" + key.replace("_", "-") + ("" if value is True else f"={value}")
           for key, value in RULES.items()]
SETTINGS = {key.replace("equivalence_budget", "equivalence"): value for key, value in RULES.items()}


def picked(report, keys):
    return {key: report[key] for key in keys}


def test_a_targets_rules_outlast_a_restart(server):
    server.organiser.run("target", "add", "given", SOURCE, *OPTIONS)
    server.organiser.run("target", "add", "plain", SOURCE)
    server.restart()
    given, plain = server.organiser.json("target", "list")
    assert picked(given, RULES) == RULES
    assert picked(server.team("owls").json("status", "given"), RULES) == RULES
    assert picked(plain, RULES) == {**dict.fromkeys(RULES), "counterexamples": "random",
                                    "prefix_labels": False}


def test_a_category_and_a_practice_task_take_every_rule(server):
    file = contest_file(source=SOURCE, **SETTINGS)
    file["phases"][0]["practice"] = True
    cell, = load(server, file)["cells"]
    assert picked(cell, SETTINGS) == SETTINGS
    owls = server.team("owls")
    for task in TASK, owls.json("practice", SOURCE, *OPTIONS)["name"]:
        assert picked(owls.json("status", task), RULES) == RULES


@pytest.mark.parametrize("option, cause", [
    ("--attempts=0", "--attempts needs a whole number from 1 to"),
    ("--size-bound=0", "--size-bound needs a whole number from 1 to"),
    ("--cost-budget=many", "--cost-budget needs a whole number from 0 to")])
def test_an_option_outside_its_range_is_refused(sibyl, option, cause):
    assert cause in sibyl.refusal("learn", "--local", SOURCE, option, status=2)
