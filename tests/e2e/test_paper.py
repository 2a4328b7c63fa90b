"""The table and plots of a paper on learning with no equivalence queries."""
import json
import math
import statistics
from xml.etree import ElementTree

import pytest

from support.sweeps import PYTHON_STARTER, results, sweep, write_suite

FIXED = "mealy:n=12,k=3,outputs=2,seed=1"
SLOW = {"name": "slow", "algorithm": "lstar", "cache": False}


def section_of(sibyl):
    return json.loads((sibyl.folder / "out/summary.json").read_text())["sections"][0]


def texts_of(path):
    return ["".join(text.itertext()) for text in ElementTree.parse(path).findall(".//{*}text")]


def test_a_row_until_correct_is_what_learn_gives(sibyl):
    row, = sweep(sibyl, targets=FIXED, algorithms="kv", seeds=[7], until_correct=True)
    alone = sibyl.json("learn", "--local", FIXED, "--algorithm", "kv", "--seed", 7,
                       "--until-correct")
    assert (row["ending"], row["equivalence"], row["until_correct"]) == ("correct", "0", "true")
    for key in "cost", "learning_cost", "testing_cost":
        assert int(row[key]) == alone[key] > 0
    plain, = sweep(sibyl, targets=FIXED, algorithms="kv", seeds=[7])
    assert plain["ending"] == "exact"
    assert sweep(sibyl, "--until-correct")[0]["id"] == row["id"] != plain["id"]


def test_effort_sets_how_long_a_learner_tests(sibyl):
    usual, hard = sweep(sibyl, targets=FIXED, rules={"equivalence": False},
                        algorithms=["kv", {"algorithm": "kv", "effort": 4}])
    assert hard["learner"] == "kv, effort 4" and float(hard["effort"]) == 4
    assert int(hard["testing_cost"]) > 2 * int(usual["testing_cost"])
    assert section_of(sibyl)["rules_label"] == "no equivalence queries"


@pytest.mark.parametrize("suite, cause", [
    ({"algorithms": {"algorithm": "kv", "effort": "high"}}, "`effort` takes a number"),
    ({"algorithms": {"algorithm": "kv", "effort": 2}, "until_correct": True}, "not both"),
    ({"targets": "server:t", "until_correct": True}, "server:t is a server's"),
    ({"average": "mode"}, "median"), ({"targets": []}, "--models"),
    ({"targets": "empty"}, "empty has no model files")])
def test_what_cannot_be_done_is_refused(sibyl, suite, cause):
    (sibyl.folder / "empty").mkdir()
    name = write_suite(sibyl, **{"targets": FIXED, "algorithms": "kv", **suite})
    done = sibyl.spawn("bench", name, "--out", "out")
    assert cause in done.communicate()[1] and done.returncode


def test_wrong_runs_rank_last_and_are_never_solved(sibyl):
    free = sweep(sibyl, targets=FIXED, algorithms="kv", seeds=9, until_correct=True)
    costs = sorted(int(row["cost"]) for row in free)
    for budget, has_median in (costs[4], True), (costs[2], False):
        rows = sweep(sibyl, targets=FIXED, algorithms="kv", seeds=9, until_correct=True,
                     rules={"cost_budget": budget})
        solved = sorted(int(row["cost"]) for row in rows if row["correct"] == "true")
        section = section_of(sibyl)
        ranked = solved + [None] * (9 - len(solved))
        cost = section["targets"][0]["cells"][0]["cost"]
        quartiles = [cost[key] for key in ("lower_quartile", "median", "upper_quartile")]
        assert quartiles == ranked[2:7:2]
        assert [value is not None for value in quartiles] == [True, has_median, False]
        assert section["solved"] == [[[x, sum(y <= x for y in solved)] for x in sorted({*solved})]]
        table = (sibyl.folder / "out/table.tex").read_text()
        assert f"\\infty$, {len(solved)}/9" in table and ("$(" in table) != has_median


def test_each_model_has_its_own_corrected_test(sibyl):
    rows = sweep(sibyl, targets=[FIXED, "mealy:n=12,k=3,outputs=2"], seeds=10, until_correct=True,
                 algorithms=["auto", SLOW, {"name": "twin", "algorithm": "auto"}])
    fixed, drawn = (target["cells"] for target in section_of(sibyl)["targets"])
    own, slow = ([int(row["cost"]) for row in rows[:30] if row["learner"] == name]
                 for name in ("auto", "slow"))
    assert max(own) < min(slow) and fixed[0]["cost"]["median"] == statistics.median(own)
    least = 2 / math.comb(20, 10)
    assert fixed[1]["test"] == pytest.approx(
        {"method": "rank-sum", "p": least, "p_holm": 4 * least, "verdict": "behind"})
    assert drawn[1]["test"] == pytest.approx(
        {"method": "signed-rank", "p": 2 / 1024, "p_holm": 6 / 1024, "verdict": "behind"})
    assert fixed[2]["test"]["verdict"] is drawn[2]["test"]["verdict"] is None
    table = (sibyl.folder / "out/table.tex").read_text()
    assert table.count("^\\dagger") == 2 and "^\\ast" not in table


def test_a_learner_that_is_cheap_and_wrong_is_behind(sibyl):
    hasty = {"algorithm": "kv", "tester": "random-words:tests=1"}
    sweep(sibyl, targets="dfa:n=30,k=2,seed=1", algorithms=["kv", hasty], seeds=8)
    right, wrong = section_of(sibyl)["targets"][0]["cells"]
    assert wrong["spent"]["membership"]["mean"] < right["membership"]["mean"]
    assert wrong["test"]["verdict"] == "behind"


def test_the_standard_suite_takes_a_folder_and_prints_short_labels(sibyl):
    models = sibyl.folder / "models"
    models.mkdir()
    (models / "README.md").write_text("Not a model.")
    for name in "tls_1.2.dot", "a<b&c.dot":
        sibyl.run("convert", FIXED, models / name)
    sibyl.run("bench", "black-box", "--models", models, "--seeds", 2, "--out", "out")
    assert {row["correct"] for row in results(sibyl.folder / "out")} == {"true"}
    table = (sibyl.folder / "out/table.tex").read_text()
    assert "{tls\\_1.2}" in table and "cost budget 10,000,000" in table and "models" not in table
    plots = sibyl.folder / "out/plots"
    assert {"a<b&c", "tls_1.2", "L#, hybrid ADS"} <= {*texts_of(plots / "1-targets.svg")}
    assert "Runs solved, of 4" in texts_of(plots / "1-solved.svg")


def test_a_missing_folder_is_named(sibyl):
    done = sibyl.spawn("bench", "black-box", "--models", "modles", "--out", "out")
    assert "no folder or file matches `modles`" in done.communicate()[1] and done.returncode


def test_a_program_is_labelled_without_its_folders(sibyl):
    row, = sweep(sibyl, targets=FIXED, algorithms={"program": PYTHON_STARTER}, until_correct=True)
    assert (row["correct"], row["equivalence"]) == ("true", "0")
    label = section_of(sibyl)["targets"][0]["cells"][0]["label"]
    assert label.endswith(" learner.py") and "/" not in label


def test_files_of_one_name_keep_their_folders(sibyl):
    for folder in "old", "new":
        (sibyl.folder / "all" / folder).mkdir(parents=True)
        sibyl.run("convert", FIXED, f"all/{folder}/tcp.dot")
    sweep(sibyl, targets="all/*/tcp.dot", algorithms="kv")
    assert [target["label"] for target in section_of(sibyl)["targets"]] == ["new/tcp", "old/tcp"]


def test_plots_of_an_earlier_suite_go_and_the_user_s_stay(sibyl):
    sweep(sibyl, targets="dfa:n={5,9},k=2", algorithms="kv", rules={"budget": 60})
    plots = sibyl.folder / "out/plots"
    assert "dfa:n,k=2" in texts_of(plots / "1-growth-1.svg")
    assert "dfa:n=9,k=2" in texts_of(plots / "1-accuracy-2.svg")
    (plots / "1-solved-edited.svg").touch()
    sweep(sibyl, targets="dfa:n=5,k=2", algorithms="kv")
    assert sorted(path.name for path in plots.iterdir()) == [
        "1-solved-edited.svg", "1-solved.svg", "1-targets.svg"]
