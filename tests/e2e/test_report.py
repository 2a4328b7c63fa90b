"""What a sweep makes of its rows: the statistics, the CSV, the LaTeX and the page."""
import json
import math
import shutil
import statistics

import pytest

from support.sweeps import sweep

HOSTILE = "=1+1 </script><img src=x> \"50%\" \\input{x}_&"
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
        "mean": statistics.mean(kv), "median": statistics.median(kv),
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


def test_the_page_draws_sorts_and_needs_nothing_else(sibyl, browser):
    sweep(sibyl, title=HOSTILE, targets="dfa:n={10,40,20},k=3", seeds=3,
          algorithms=["kv", {"algorithm": "lstar", "name": HOSTILE}, {"program": "false"}],
          rules=[{}, {"equivalence": False, "budget": 300}])
    browser.get((sibyl.folder / "out/report.html").as_uri())

    def texts(selector):
        return [found.text for found in browser.find_elements("css selector", selector)]

    assert texts("h1") == [HOSTILE] and not texts("img")
    assert texts("#section-0 h3") == ["Membership queries", "Paired comparisons", "Growth in n",
                                      "Runs that failed"]
    assert "Accuracy against queries" in texts("#section-1 h3")
    assert "0 of 3 finished" in texts("#section-0 td")[4]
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
