"""What a sweep makes of its rows: the statistics, the CSV, the LaTeX and the page."""
import json
import math
import shutil
import statistics

import pytest

from support.programs import ROOT
from support.sweeps import PYTHON_STARTER, program, results, sweep, write_suite

HOSTILE = "=1+1 </script><img src=x> \"50%\" \\input{x}_&"
IDLER = """
    print(json.dumps({"final": {"kind": "dfa", "alphabet": task["alphabet"], "initial": 0,
                      "transitions": [[0] * len(task["alphabet"])], "accepting": []}}))
"""
T_FOUR = 2.776445  # Student's t, two-sided at 95%, with four degrees of freedom


def first_section(sibyl):
    return json.loads((sibyl.folder / "out/summary.json").read_text())["sections"][0]


def test_estimates_are_over_seeds_with_repeats_averaged_first(sibyl):
    rows = sweep(sibyl, targets="dfa:n=20,k=3", algorithms=["kv", "lstar"], seeds=5, repeats=2)
    kv, lstar = ([statistics.mean(int(row["membership"]) for row in rows
                                  if row["learner"] == name and row["source"].endswith(f"={seed}"))
                  for seed in range(1, 6)] for name in ("kv", "lstar"))
    section = first_section(sibyl)
    assert section["targets"][0]["cells"][0]["membership"] == pytest.approx({
        "best": True, "mean": statistics.mean(kv), "median": statistics.median(kv),
        "lower_quartile": sorted(kv)[1], "upper_quartile": sorted(kv)[3],
        "margin": T_FOUR * statistics.stdev(kv) / math.sqrt(5)})
    logs = [math.log(a / b) for a, b in zip(lstar, kv)]
    pair = section["comparisons"][0]
    assert pair.items() >= {"first": "lstar", "second": "kv", "metric": "membership", "pairs": 5,
                            "more": 5, "signed_rank_p": 2 / 32}.items()
    assert pair["high"] == pytest.approx(
        math.exp(statistics.mean(logs) + T_FOUR * statistics.stdev(logs) / math.sqrt(5)))


def test_seeds_of_one_fixed_machine_are_one_pair(sibyl):
    sweep(sibyl, targets=["regex:(a|b)*abb", "dfa:n=9,k=2,seed=1", "dfa:n=9,k=3"],
          algorithms=["kv", "lstar"], seeds=4)
    assert first_section(sibyl)["comparisons"][0]["pairs"] == 1 + 1 + 4


def test_growth_shows_theorem_1_s_gap(sibyl):
    rows = sweep(sibyl, targets="theorem1:n=20,m={50,100,200,400}",
                 algorithms=["dfalearn", "qlearn"], x="m")
    for row, variables in zip(rows[::2], (50, 100, 200, 400)):
        assert int(row["membership"]) >= variables * 20 ** 2 / 32
    dfalearn, qlearn = first_section(sibyl)["growth"]
    assert dfalearn["family"] == "theorem1:n=20,m" and dfalearn["linear_r2"] > 0.999
    assert dfalearn["exponent"] > 1 > 0.3 > qlearn["exponent"]


def test_a_program_that_asks_nothing_is_never_best(sibyl):
    rows = sweep(sibyl, targets="dfa:n=9,k=2", seeds=6,
                 algorithms=["kv", {"name": "idler", "program": program(sibyl, IDLER)}])
    assert {(row["learner"], row["status"], row["correct"]) for row in rows} == {
        ("kv", "ok", "true"), ("idler", "ok", "false")}
    assert all(int(row["cost"]) == int(row["resets"]) + int(row["symbols"]) for row in rows)
    section = first_section(sibyl)
    kv, idler = section["targets"][0]["cells"]
    assert (kv["right"], idler["right"], kv["membership"]["best"]) == (6, 0, True)
    assert "membership" not in idler and idler["spent"]["membership"]["mean"] == 0
    for pair in section["comparisons"]:
        assert (pair["value"], pair["t_p"], pair["more"]) == (None, None, 6)
    table = (sibyl.folder / "out/table.tex").read_text()
    assert table.count("mathbf") == 1 and f"mathbf{{{round(kv['membership']['mean'])}}}" in table
    assert "$(0)$" in table and "6/6 right" in table and "0/6 right" in table
    shown = sibyl.run("bench", "suite.json", "--out", "out").stdout
    assert ["dfa:n=9,k=2", "idler", "6", "0/6", "(0)"] in [
        line.split()[:5] for line in shown.splitlines()]


def test_wrong_runs_flatter_no_mean_ratio_or_fit(sibyl):
    hasty = {"algorithm": "kv", "name": "hasty", "tester": "random-words:tests=30"}
    rows = sweep(sibyl, targets="dfa:n={6,8,10},k=2", seeds=10, algorithms=["lstar", hasty])
    right = [row for row in rows if (row["learner"], row["correct"]) == ("hasty", "true")]
    assert 0 < len(right) < 30
    section = first_section(sibyl)
    for target in section["targets"]:
        counts = [int(row["membership"]) for row in right if row["target"] == target["name"]]
        cell = target["cells"][1]
        assert cell["right"] == len(counts) < 10 and "best" not in cell["equivalence"]
        assert cell["membership"]["mean"] == pytest.approx(statistics.mean(counts))
        assert target["cells"][0]["score"]["best"] and cell["score"]["mean"] < 1
    assert [fit["learner"] for fit in section["growth"]] == ["lstar"]
    for pair in section["comparisons"][1:]:  # the first is by score
        assert pair["more"] >= 30 - len(right) and (pair["value"] is None or pair["value"] > 1)


def test_a_wrong_model_never_reads_100_percent(sibyl):
    rows = sweep(sibyl, targets="regex:open[a-f]{2}sesame", algorithms="kv", seeds=2,
                 rules={"equivalence": False, "budget": 100})
    assert {row["correct"] for row in rows} == {"false"}
    assert all(float(row["score"]) < 1 and float(row["accuracy"]) < 1 for row in rows)


def test_a_sweep_of_0_2_0_opens_and_its_wrong_models_lose_their_full_marks(sibyl):
    shutil.copytree(ROOT / "tests/samples/sweep-1", sibyl.folder, dirs_exist_ok=True)
    shown = sibyl.run("bench", "suite.json", "--out", "out", "--merge").stdout
    rows = results(sibyl.folder / "out")
    assert [row["correct"] for row in rows] == ["true", "false", "true", ""]
    assert float(rows[1]["score"]) < 1 and "1.000" not in rows[1]["curve"]
    assert all(int(row["cost"]) == int(row["resets"]) + int(row["symbols"]) for row in rows)
    assert "0/1 (1 unknown)" in shown
    assert "100.0" not in shown + (sibyl.folder / "out/table.tex").read_text()


def test_a_run_that_fails_scores_nothing(sibyl):
    once = f"[ ! -e ran ] && touch ran && {PYTHON_STARTER}"
    rows = sweep(sibyl, "--jobs", 1, targets="dfa:n=5,k=2", seeds=2, rules={"budget": 5000},
                 algorithms=["kv", {"program": once}])
    assert [row["correct"] for row in rows] == ["true", "true", "true", "false"]
    section = first_section(sibyl)
    assert [cell["score"]["mean"] for cell in section["targets"][0]["cells"]] == [1, 0.5]
    assert section["comparisons"][0]["value"] == -0.5


def test_p_values_are_corrected_and_copies_of_one_run_prove_nothing(sibyl):
    sweep(sibyl, targets="dfa:n=20,k=3", algorithms=["kv", "lstar", "ttt"], seeds=5)
    pairs = sorted((pair["t_p"], pair["t_p_holm"]) for pair in first_section(sibyl)["comparisons"]
                   if pair["metric"] == "membership")
    scaled = [p * (3 - rank) for rank, (p, _) in enumerate(pairs)]
    assert [holm for _, holm in pairs] == pytest.approx(
        [min(1, max(scaled[:end])) for end in (1, 2, 3)])
    sweep(sibyl, targets="dfa:n=20,k=3,seed=1", algorithms=["kv", "lstar"], seeds=3,
          rules={"counterexamples": "shortest"})
    assert first_section(sibyl)["comparisons"][0]["t_p"] is None


@pytest.mark.parametrize("target, rules, headline", [
    ("dfa:n=5,k=2", {}, "membership"), ("dfa:n=5,k=2", {"prefix_labels": True}, "cost"),
    ("mealy:n=5,k=2,outputs=2", {}, "cost"), ("dfa:n=5,k=2", {"budget": 50}, "score"),
    ("mealy:n=5,k=2,outputs=2", {"cost_budget": 50}, "score")])
def test_the_table_shows_a_measure_that_packing_cannot_game(sibyl, target, rules, headline):
    sweep(sibyl, targets=target, algorithms="kv", rules=rules)
    assert first_section(sibyl)["headline"] == headline


def test_names_stay_text_in_a_spreadsheet_and_in_latex(sibyl):
    row, = sweep(sibyl, targets={"source": "dfa:n=5,k=2", "name": HOSTILE},
                 algorithms={"algorithm": "kv", "name": "@sum"})
    assert (row["target"], row["learner"]) == ("'" + HOSTILE, "'@sum")
    table = (sibyl.folder / "out/table.tex").read_text()
    assert "\\input" not in table and "50\\%" in table and "input\\{x\\}\\_\\&}" in table
    assert f" & ${{{row['membership']}}}$ \\\\" in table


@pytest.fixture
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("there is no Chromium")
    with pytest.importorskip("support.browser").chromium() as driver:
        yield driver


def texts_in(browser, selector):
    return [found.text for found in browser.find_elements("css selector", selector)]


def report_of_counts(sibyl, browser, counts):
    """Opens the report of a sweep in which kv asked 1,000 queries a seed, and lstar these."""
    sweep(sibyl, targets="dfa:n=4,k=2", algorithms=["kv", "lstar"], seeds=len(counts))
    path = sibyl.folder / "out/runs/1-of-1.tsv"
    lines = [line.split("\t") for line in path.read_text().splitlines()]
    learner, seed, membership = map(lines[2].index, ["learner", "seed", "membership"])
    for cells in lines[3:]:
        cells[membership] = str(1000 if cells[learner] == "kv" else counts[int(cells[seed]) - 1])
    path.write_text("".join("\t".join(cells) + "\n" for cells in lines))
    sweep(sibyl, "--merge")
    browser.get((sibyl.folder / "out/report.html").as_uri())


@pytest.mark.parametrize("counts, significant, verdict", [
    (range(500, 506), [True, True], "ahead"),
    (range(2000, 2006), [True, True], "behind"),
    (range(500, 505), [True, False], "unclear"),
    ([999, 998, 997, 996, 995, 10], [False, True], "unclear"),
    ([*range(1001, 1081), *range(100, 120)], [True, True], "unclear"),  # in opposite directions
])
def test_a_verdict_needs_both_tests(sibyl, browser, counts, significant, verdict):
    report_of_counts(sibyl, browser, counts)
    pair = first_section(sibyl)["comparisons"][0]
    assert [pair[p] < 0.05 for p in ("t_p_holm", "signed_rank_p_holm")] == significant
    assert texts_in(browser, ".card:nth-child(2) td")[-1] == verdict
    assert texts_in(browser, ".card:nth-child(2) th")[-1] == "Verdict of both tests"


def test_a_dagger_has_room_and_the_legend_has_the_plots_shapes(sibyl, browser):
    report_of_counts(sibyl, browser, range(2000, 2006))
    assert browser.execute_script("""
        const dagger = document.querySelector("td sup"), margin = new Range();
        margin.selectNodeContents(dagger.nextSibling);
        return margin.getBoundingClientRect().left - dagger.getBoundingClientRect().right""") >= 4
    assert browser.execute_script("""return [
        Object.values(Chart.instances)[0].data.datasets.map(({pointStyle}) => pointStyle),
        [...document.querySelectorAll(".legend .swatch")].map(({classList}) => classList[1])]
    """) == [["circle", "rect"]] * 2


@pytest.mark.parametrize("average, note", [
    ("mean", "If no run was right, the mean spent is in brackets."),
    ("median", "If there is no median, the mean spent is in brackets.")])
def test_brackets_are_explained_only_where_there_are_some(sibyl, browser, average, note):
    idler = program(sibyl, IDLER)
    for out, command, notes in [("some", f"[ -e ran ] && exec {PYTHON_STARTER}; >ran; {idler}", 0),
                                ("none", idler, 1)]:
        suite = write_suite(sibyl, targets="dfa:n=9,k=2", seeds=3, average=average,
                            algorithms=["kv", {"name": "mine", "program": command}])
        shown = sibyl.run("bench", suite, "--out", out, "--jobs", 1).stdout
        browser.get((sibyl.folder / out / "report.html").as_uri())
        table = (sibyl.folder / out / "table.tex").read_text()
        for text in shown, table, texts_in(browser, "main")[0]:
            assert text.count(note) == text.lower().count("brackets") == notes


def test_the_page_draws_sorts_and_needs_nothing_else(sibyl, browser):
    sweep(sibyl, title=HOSTILE, targets="dfa:n={10,40,20},k=3", seeds=3,
          algorithms=["kv", {"algorithm": "lstar", "name": HOSTILE}, {"program": "false"}],
          rules=[{}, {"equivalence": False, "budget": 300}])
    browser.get((sibyl.folder / "out/report.html").as_uri())

    def texts(selector):
        return texts_in(browser, selector)

    assert texts("h1") == [HOSTILE] and not texts("img")
    assert texts("#section-0 h3") == ["Membership queries", "Paired comparisons", "Growth in n",
                                      "Runs that failed"]
    assert "Accuracy against queries" in texts("#section-1 h3")
    assert "0 of 3 finished" in texts("#section-0 td")[4]
    assert "3 of 3 right" in texts("#section-0 td")[2]
    assert all("of 9 right" in text or "of 3 right" in text for text in texts("figure"))
    assert browser.execute_script("return Object.values(Chart.instances).length") == 2 + 3
    heading = browser.find_elements("css selector", "th button")[2]
    for sizes in ["10", "20", "40"], ["40", "20", "10"]:
        browser.execute_script("arguments[0].click()", heading)
        assert texts("#section-0 td:nth-child(2)")[:3] == sizes
    for tab in browser.find_elements("css selector", ".tabs button"):
        browser.execute_script("arguments[0].click()", tab)
        assert tab.text in texts("h3")
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
