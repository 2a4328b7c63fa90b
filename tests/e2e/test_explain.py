"""`sibyl learn --explain`."""
import json
import re

import pytest

from support.models import answer

DFA, MEALY, OBDD = "dfa:n=7,k=2,seed=3", "mealy:n=5,k=2,outputs=2,seed=3", "obdd:n=12,m=6,seed=3"
MOORE = "moore:n=7,k=2,outputs=3,seed=3"
RUNS = [(name, source) for name in ["lstar", "rivest-schapire", "kv-classic", "kv"]
        for source in [DFA, MEALY, MOORE]] + [
    ("balle1", DFA), ("balle2", DFA), ("qlearn", OBDD), ("lstar", "catalogue:turnstile"),
    ("kv", "catalogue:tomita-3"), ("balle2", "catalogue:tomita-3")]
LETTERED = [run for run in RUNS if "turnstile" not in run[1]]
SIFTING = [run for run in LETTERED if run[0].startswith(("kv", "balle"))]


def spelled(*parts):
    return "".join(part for part in parts if part not in ("ε", "λ"))


def outcome(model, prefix, suffix):
    """As the table and the trees write it."""
    given = answer(model, spelled(prefix, suffix))
    if model["kind"] == "moore":
        return given[-1]
    return " ".join(given[len(spelled(prefix)):]) if model["kind"] == "mealy" else str(int(given))


def side_taken(model, access, test):
    if test["kind"] == "test":
        return outcome(model, access, test["label"])
    twin = str(1 - int(test["label"][0])) + test["label"][1:]
    return str(int(outcome(model, access, test["label"]) > outcome(model, access, twin)))


def check_tree(model, nodes):
    for leaf in (node for node in nodes if node["kind"] == "leaf"):
        node = leaf
        while node["parent"] is not None:
            assert node["edge"] == side_taken(model, leaf["label"], nodes[node["parent"]])
            node = nodes[node["parent"]]


@pytest.mark.parametrize("algorithm, source", LETTERED)
def test_every_step_is_true_of_the_target_and_costs_nothing(sibyl, tmp_path, algorithm, source):
    plain = sibyl.json("learn", "--local", source, "--algorithm", algorithm, "--out", "m.json")
    told = sibyl.json("learn", "--local", source, "--algorithm", algorithm, "--explain")
    model, last = json.loads((tmp_path / "m.json").read_text()), told["steps"][-1]
    assert plain["exact"] and last["counterexample"] is None
    assert last["membership"] == told["membership"] == plain["membership"]
    assert len(last["access"]) == plain["size"] and ("rows" in last or last["trees"])
    for step in told["steps"]:
        for query in step["queries"]:
            whole = answer(model, spelled(query["word"]))
            assert query["answer"] == (" ".join(whole) if "outputs" in model else str(int(whole)))
        for row in step.get("rows", []):
            for column, cell in zip(step["columns"], row["cells"]):
                assert cell == outcome(model, row["word"], column["word"])
        for tree in step.get("trees", []):
            check_tree(model, tree["nodes"])


def steps_of(sibyl, algorithm, source):
    return sibyl.json("learn", "--local", source, "--algorithm", algorithm, "--explain")["steps"]


@pytest.mark.parametrize("algorithm, source", RUNS)
def test_the_queries_listed_as_new_are_those_counted(sibyl, algorithm, source):
    counted = verdicts = 0
    for step in steps_of(sibyl, algorithm, source):
        new, unlisted = sum(q["new"] for q in step["queries"]), step["asked"] - len(step["queries"])
        assert new <= step["membership"] - counted <= new + unlisted, step["why"]
        counted = step["membership"]
        verdicts += step["why"].startswith("An equivalence query")
        assert step["equivalence"] == verdicts


def reached(hypothesis, word):
    state = hypothesis["initial"]
    for letter in spelled(word):
        state = hypothesis["transitions"][state][hypothesis["alphabet"].index(letter)]
    return state


def leaf_of(model, nodes, word):
    """The state that a word sifts to, by the target itself; None if it falls off the tree."""
    at = 0
    while at is not None and nodes[at]["kind"] == "test":
        side = (at, outcome(model, word, nodes[at]["label"]))
        at = next((i for i, n in enumerate(nodes) if (n["parent"], n["edge"]) == side), None)
    return None if at is None else nodes[at]["row"]


@pytest.mark.parametrize("algorithm, source", SIFTING)
def test_the_sentence_the_tree_and_the_hypothesis_agree_at_every_step(sibyl, algorithm, source):
    steps = steps_of(sibyl, algorithm, source)
    model, splits, siftings = steps[-1]["hypothesis"], 0, 0
    for step in steps:
        drawn, access, nodes = step["hypothesis"], step["access"], step["trees"][0]["nodes"]
        strings = {(row, column): spelled(access[row], letter) for row in range(step["size"])
                   for column, letter in enumerate(drawn["alphabet"])}
        leaves = {node["row"]: node["label"] for node in nodes if node["kind"] == "leaf"}
        assert leaves == dict(enumerate(access))
        for (row, column), string in strings.items():
            if [row, column] not in step.get("pending", []):
                assert drawn["transitions"][row][column] == leaf_of(model, nodes, string)
        if named := re.match(r"Sifting (.*?)( and \d+ more)?:", step["why"]):
            sifted = [strings[tuple(edge)] for edge in step["sifted"]]
            assert re.split(", | and ", named[1]) == sifted[:6]
            assert all(query["word"].startswith(string)
                       for query, string in zip(step["queries"], sifted, strict=True))
            assert all(edge in step["sifted"] for edge in step["changed"]["edges"])
            siftings += 1
        else:
            assert "sifted" not in step
        if named := re.match(r"(\S+) was taken for", step["why"]):
            assert step["changed"]["added"] == [access.index(named[1])]
            assert reached(drawn, named[1]) == access.index(named[1])
            splits += 1
        if step["why"].startswith("Every transition") or "counterexample" in step:
            assert "pending" not in step and not step["changed"]["edges"]
    assert splits and siftings


def test_a_terminal_gets_the_same_steps(sibyl):
    printed = sibyl.run("learn", "--local", OBDD, "--explain").stdout
    for number, step in enumerate(sibyl.json("learn", "--local", OBDD, "--explain")["steps"], 1):
        assert f"{number:2}. {step['why']}\n" in printed
    assert "twin test" in printed and "μ" in printed and "NewBranchingNode" in printed


def test_a_large_run_leaves_out_its_structures(sibyl):
    steps = sibyl.json("learn", "--local", "dfa:n=100,k=2", "--explain")["steps"]
    assert "hypothesis" in steps[0] and "hypothesis" not in steps[-1]


def test_a_silent_learner_is_refused(sibyl):
    assert "these do: " in sibyl.refusal("learn", "--local", DFA, "--algorithm", "ttt", "--explain")
