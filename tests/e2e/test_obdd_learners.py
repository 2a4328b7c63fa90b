"""The OBDD learners' counts, and `minimize`. Exactness and bounds are the contract suite's."""
import json
import random
from statistics import mean
from string import ascii_lowercase

import pytest

from support.models import answer, converted
from support.obdd_shapes import counter, random_cubes, shapes

POLICIES = ["random", "shortest", "long"]


def learn(sibyl, source, algorithm, *options):
    return sibyl.json("learn", "--local", source, "--algorithm", algorithm, *options)


def queries(sibyl, source, algorithm, *options):
    result = learn(sibyl, source, algorithm, *options)
    assert result["exact"]
    return result["membership"] + result["equivalence"]


def test_qlearn_agrees_with_the_reference_count(sibyl):
    runs = [learn(sibyl, f"obdd:n=100,m=1000,seed={seed}", "qlearn") for seed in range(10)]
    assert {run["equivalence"] for run in runs} == {100}
    assert sum(run["membership"] for run in runs) / 10 == pytest.approx(6400, rel=0.07)


@pytest.mark.parametrize("shape, share", [("n=100,m=100", 0.4), ("n=1000,m=3200", 0.1)])
def test_auto_asks_a_fraction_of_qlearns_queries(sibyl, shape, share):
    source = f"obdd:{shape},seed=77"
    assert queries(sibyl, source, "auto") <= share * queries(sibyl, source, "qlearn")


@pytest.mark.parametrize("policy", POLICIES)
def test_auto_stays_near_qlearn_on_odd_shapes(sibyl, tmp_path, policy):
    for name, model in shapes(24, seed=5).items():
        (tmp_path / "shape.json").write_text(json.dumps(model))
        auto, qlearn = (queries(sibyl, "shape.json", algorithm, "--counterexamples", policy)
                        for algorithm in ["auto", "qlearn"])
        assert auto <= 1.5 * qlearn, name


def test_auto_keeps_its_trees_shallow_on_a_threshold(sibyl, tmp_path):
    (tmp_path / "majority.json").write_text(json.dumps(counter(80, lambda ones: ones > 40)))
    auto, qlearn = (learn(sibyl, "majority.json", algorithm) for algorithm in ["auto", "qlearn"])
    assert auto["membership"] < 0.45 * qlearn["membership"]


@pytest.mark.parametrize("source", [
    "obdd:n=60,m=200,seed=4", "formula:a & !a", "formula:" + " & ".join(ascii_lowercase)])
def test_auto_ends_by_itself_with_no_equivalence_queries(sibyl, tmp_path, source):
    result = learn(sibyl, source, "auto", "--no-equivalence", "--out", "learned.json")
    assert (result["ending"], result["equivalence"]) == ("tested", 0)
    sibyl.run("convert", source, "target.json")
    assert (tmp_path / "learned.json").read_text() == (tmp_path / "target.json").read_text()


@pytest.mark.parametrize("count", [1, 3, 40])
def test_auto_finds_lone_solutions_with_no_equivalence_queries(sibyl, tmp_path, count):
    (tmp_path / "points.json").write_text(json.dumps(random_cubes(17, count, 17, seed=count)))
    learn(sibyl, "points.json", "auto", "--no-equivalence", "--out", "learned.json")
    assert sibyl.json("inspect", "learned.json")["satisfying"] == str(count)


def test_auto_gets_close_within_a_budget(sibyl):
    source = "obdd:n=100,m=200,seed=40"
    result = learn(sibyl, source, "auto", "--no-equivalence", "--budget", 2000, "--out", "m.json")
    assert (result["ending"], result["membership"]) == ("budget", 2000)
    target, learned = (converted(sibyl, each)[0] for each in (source, "m.json"))
    draw = random.Random(1)
    uniform = [f"{draw.getrandbits(200):0200b}" for _ in range(2000)]
    assert mean(answer(target, word) == answer(learned, word) for word in uniform) > 0.95
    assert result["accuracy"] > 0.75  # its words go through the rarest nodes as often as any


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("n, m", [(20, 40), (24, 300), (40, 200)])
def test_theorem_1(sibyl, n, m, policy):
    dfa, obdd = (learn(sibyl, f"theorem1:n={n},m={m}", algorithm, "--counterexamples", policy)
                 for algorithm in ["dfalearn", "qlearn"])
    assert dfa["size"] == obdd["size"] == n
    assert dfa["membership"] >= m * n * n / 32 > obdd["membership"]


def test_the_theorem_1_family_refuses_what_it_lacks(sibyl):
    assert "at least 4 nodes" in sibyl.refusal("inspect", "theorem1:n=3,m=10")
    assert "at least 26 variables" in sibyl.refusal("inspect", "theorem1:n=40,m=25")
    assert sibyl.json("inspect", "theorem1:n=40,m=26")["size"] == 40


def test_minimize_takes_a_care_set_by_the_names_of_its_variables(sibyl, tmp_path):
    result = sibyl.json("minimize", "formula:a & b | !a & c", "formula:z & a", "--out", "b.json")
    assert (result["input_size"], result["size"], result["inputs"]) == (5, 3, 4)
    assert json.loads((tmp_path / "b.json").read_text())["nodes"] == [[1, 0, 1]]


def test_minimize_takes_a_plas_dont_cares(sibyl, tmp_path):
    (tmp_path / "f.pla").write_text(".i 3\n.o 1\n111 1\n10- -\n110 -\n")
    assert sibyl.run("minimize", "f.pla", "--out", "f.json").stdout == "3 nodes, from 5\n"
    assert json.loads((tmp_path / "f.json").read_text())["nodes"] == [[0, 0, 1]]


@pytest.mark.parametrize("arguments, cause", [
    (["formula:a & b"], "give the care set"),
    (["regex:ab", "formula:a"], "regex:ab is a DFA"),
    (["formula:a", "regex:ab"], "regex:ab is a DFA"),
    (["formula:a", "formula:b", "--out", "x.jff"], "x.jff"),
])
def test_minimize_says_what_is_wrong(sibyl, arguments, cause):
    assert cause in sibyl.refusal("minimize", *arguments, status=None)


def test_minimize_says_when_its_effort_ran_out(sibyl):
    large = "obdd:n=9000,m=30,seed=1", "obdd:n=9000,m=30,seed=2"
    assert "the effort ran out" in sibyl.run("minimize", *large, "--effort", 1).stderr
    assert not sibyl.run("minimize", "formula:a & b", "formula:a").stderr
