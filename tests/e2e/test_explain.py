"""`sibyl learn --explain`."""
import json

import pytest

from support.models import answer

DFA, MEALY, OBDD = "dfa:n=7,k=2,seed=3", "mealy:n=5,k=2,outputs=2,seed=3", "obdd:n=12,m=6,seed=3"
MOORE = "moore:n=7,k=2,outputs=3,seed=3"
RUNS = [(name, source) for name in ["lstar", "rivest-schapire", "kv-classic", "kv"]
        for source in [DFA, MEALY, MOORE]] + [
    ("balle1", DFA), ("balle2", DFA), ("qlearn", OBDD)]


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


@pytest.mark.parametrize("algorithm, source", RUNS)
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
