"""What one does with a model: `check` against a system, `equal` on shared inputs, and pictures."""
import copy
import html
import itertools
import json
import random
import re

import pytest

from support.models import answer, converted, saved
from support.systems import adapter, set_up

QUICK = ("--effort", 0.05)
SOURCES = ["mealy:n=8,k=3,outputs=3", "moore:n=8,k=3,outputs=3", "dfa:n=8,k=2", "obdd:n=20,m=30"]


def mealy(alphabet, transitions, outputs):
    return {"kind": "mealy", "alphabet": list(alphabet), "initial": 0, "transitions": transitions,
            "outputs": outputs}


def save(sibyl, name, model):
    return saved(sibyl, name, json.dumps(model))


def check(sibyl, model, *options, faults=(), status=0):
    return sibyl.json("check", model, "--system", adapter(*faults), *QUICK, *options, status=status)


@pytest.mark.parametrize("source", SOURCES)
def test_a_system_passes_its_own_model_and_fails_another(sibyl, source):
    described = set_up(sibyl, source + ",seed=1")
    reset = described[-2:] if "--reset" in described else []
    assert check(sibyl, "target.json", *reset)["conforms"]
    other, _ = converted(sibyl, source + ",seed=2")
    result = check(sibyl, "converted.json", *described, status=1)
    target = json.loads((sibyl.folder / "target.json").read_text())
    word = list(map(int, result["word"])) if other["kind"] == "obdd" else result["word"]
    assert result["answers"] == [answer(other, word), answer(target, word)]
    assert not result["conforms"] and answer(other, word) != answer(target, word)


def test_a_hidden_state_is_found_and_its_word_shortened(sibyl):
    save(sibyl, "model.json", mealy("ab", [[0, 0]], [["x", "x"]]))
    save(sibyl, "target.json", mealy("ab", [[1, 0], [2, 1], [2, 2]],
                                     [["x", "x"], ["x", "x"], ["x", "new"]]))
    done = sibyl.run("check", "model.json", "--system", adapter(), "--reset", "RESET", status=1)
    assert done.stdout == "different on aab\n  model.json gives x x x\n  the system gives x x new\n"
    assert check(sibyl, "model.json", "--reset", "RESET", "--alphabet", "a")["conforms"]


def test_one_wrong_assignment_among_many_is_found(sibyl):
    names = [f"x{i}" for i in range(40)]
    set_up(sibyl, "formula:" + " & ".join(names) + " & !x0")
    assert check(sibyl, "formula:" + " & ".join(names), status=1)["word"] == "1" * 40


@pytest.mark.parametrize("source", SOURCES)
def test_noise_is_no_difference(sibyl, source):
    result = check(sibyl, "target.json", *set_up(sibyl, source), faults=("--noise", 0.01))
    assert result["conforms"] and result["outvoted"]


def test_a_check_that_cannot_be_done_does_not_pass(sibyl):
    set_up(sibyl, SOURCES[0])
    command = ("check", "target.json", "--reset", "RESET", "--system")
    assert "too small" in sibyl.refusal(*command, adapter(), "--budget", 5)
    assert "exited" in sibyl.refusal(*command, "exit 3")
    assert "`zz`" in sibyl.refusal(*command, adapter(), "--alphabet", "zz,a", status=2)
    assert sibyl.json(*command, adapter(), "--budget", 100)["membership"] == 100


def test_stored_answers_hide_no_change(sibyl):
    described = set_up(sibyl, SOURCES[0])
    sibyl.run("learn", "--system", adapter(), *described, *QUICK, "--out", "model.json")
    target = json.loads((sibyl.folder / "target.json").read_text())
    target["outputs"][-1][-1] = "changed"
    save(sibyl, "target.json", target)
    assert check(sibyl, "model.json", *described, status=1)["answers"][1][-1] == "changed"


def test_models_are_compared_on_the_inputs_that_they_share(sibyl):
    save(sibyl, "a.json", mealy("abc", [[0, 0, 1], [1, 1, 1]], [list("xyz"), list("zzz")]))
    save(sibyl, "b.json", mealy("dba", [[0, 0, 0]], [list("wyx")]))
    save(sibyl, "c.json", mealy("d", [[0]], [["x"]]))
    done = sibyl.run("equal", "a.json", "b.json", status=1)
    assert done.stdout == "equal on the 2 inputs that they share\n" and "--shared" in done.stderr
    assert sibyl.json("equal", "a.json", "b.json", "--shared") == {
        "equal": True, "unshared": [["c"], ["d"]]}
    assert sibyl.json("equal", "c.json", "b.json", status=1)["answers"] == [["x"], ["w"]]
    assert "no input in common" in sibyl.refusal("equal", "a.json", "c.json")
    sibyl.run("equal", "regex:a*", "regex:(a|b)*", "--shared")


@pytest.mark.parametrize("seed", range(4))
def test_each_distinct_difference_is_listed_once_with_a_shortest_word(sibyl, seed):
    rng = random.Random(seed)
    a, _ = converted(sibyl, f"mealy:n=5,k=3,outputs=2,seed={seed}")
    b = copy.deepcopy(a)
    for output in "p", "q", "q", "r":
        rng.choice(b["outputs"])[rng.randrange(3)] = output
    shortest = {}
    for length in range(1, 7):
        for word in itertools.product(a["alphabet"], repeat=length):
            (*before_a, last_a), (*before_b, last_b) = answer(a, word), answer(b, word)
            if before_a == before_b and last_a != last_b:
                shortest.setdefault((word[-1], last_a, last_b), list(word))
    result = sibyl.json("equal", "converted.json", save(sibyl, "b.json", b), "--all", status=1)
    assert [each["word"] for each in result["differences"]] == list(shortest.values())
    assert result["complete"]


def test_a_picture_folds_errors_away_and_dot_stays_whole(sibyl):
    inputs = ["hello", "key", "done", "data"]
    transitions = [[step + 1 if i == step else 4 for i in range(4)] for step in range(3)]
    outputs = [["ok" if i == step else "<alert>" for i in range(4)] for step in range(4)]
    save(sibyl, "tls.json", mealy(inputs, [*transitions, [4, 4, 4, 3], [4] * 4],
                                  [*outputs, ["closed"] * 4]))
    for name in "tls.svg", "tls.dot":
        sibyl.run("convert", "tls.json", name)
    picture = (sibyl.folder / "tls.svg").read_text()
    lines = list(map(html.unescape, re.findall(r">([^<>]+)</text>", picture)))
    assert picture.count('class="edge"') == 1 + 3
    assert sum(line.startswith("* / <alert> → s") for line in lines) == 4
    assert {f"{name} / ok" for name in inputs} | {"* / closed"} <= set(lines)
    assert (sibyl.folder / "tls.dot").read_text().count("->") == 1 + 5 * 4
    sibyl.run("equal", "tls.json", "tls.dot")


def test_a_trap_may_have_several_states(sibyl):
    steps = 16
    chain = [[step + 1, steps, steps, steps] for step in range(steps)]
    trap = [[steps + 1, steps, steps, steps], [steps + 1, steps, steps + 1, steps + 1]]
    outputs = [[f"ok{state}", "no", "no", "no"] for state in range(steps + 2)]
    sibyl.run("convert", save(sibyl, "m.json", mealy("abcd", chain + trap, outputs)), "m.svg")
    assert (sibyl.folder / "m.svg").read_text().count('class="edge"') == steps
