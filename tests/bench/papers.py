"""Times `sibyl bench papers`, and prints the tables of its experiments.

client/bench/suites/papers.json has their targets, seeds and rules. The papers' figures were not at
hand, so the comparison is with their text. The gap between L1 and L2 may depend on our reading of
Balle's samplers (common/learn/test/sampling.c).

Given a folder, it resumes the sweep there and also redraws the plots of docs/results.md.
"""
import sys
import tempfile
from pathlib import Path

from support.measure import measured, print_table
from support.programs import ROOT, Sibyl

PLOTS = {"nakamura-9": "#section-0 .card", "nakamura-10": "#section-1 .card",
         "theorem-1": "#section-2 .card", "balle": "#section-3 .card"}


def shown(estimate):
    return f"{estimate['mean']:,.0f} ± {estimate['margin']:,.0f}"


def print_queries(section):
    learners = [cell["learner"] for cell in section["targets"][0]["cells"]]
    print_table(["target", *learners], (
        [target["name"], *(shown(cell["membership"]) for cell in target["cells"])]
        for target in section["targets"]))
    heading = ["targets", "learner", "exponent", "a variable", "R² linear", "a doubling", "R² log"]
    print_table(heading, (
        [fit["family"], fit["learner"], f"{fit['exponent']:.3f} ± {fit['margin']:.3f}",
         f"{fit['per_unit']:.2f}", f"{fit['linear_r2']:.3f}", f"{fit['per_doubling']:,.0f}",
         f"{fit['logarithmic_r2']:.3f}"] for fit in section["growth"]))


def print_scores(section):
    learners = [cell["learner"] for cell in section["targets"][0]["cells"]]
    print_table(["target", "median budget", *learners], (
        [target["name"], f"{target['cells'][0]['budget']['median']:,.0f}",
         *(f"{100 * cell['score']['mean']:.1f}" for cell in target["cells"])]
        for target in section["targets"]))
    heading = ["pair", "points", "95% interval", "won / drawn / lost", "p, t-test", "p, Wilcoxon"]
    print_table(heading, (
        [f"{pair['first']} − {pair['second']}", f"{100 * pair['value']:+.2f}",
         f"{100 * pair['low']:+.2f} to {100 * pair['high']:+.2f}",
         f"{pair['more']} / {pair['pairs'] - pair['more'] - pair['less']} / {pair['less']}",
         *(f"{p:.4f}" if p >= 1e-4 else "< 0.0001" for p in (pair["t_p"], pair["signed_rank_p"]))]
        for pair in section["comparisons"] if pair["metric"] == "score"))


def save_plots(report):
    from support.browser import chromium
    with chromium() as browser:
        browser.get(report.as_uri())
        browser.execute_script("document.querySelectorAll('nav, label, .note, .scroll')"
                               ".forEach(each => each.remove())")
        for name, selector in PLOTS.items():
            card = browser.find_element("css selector", selector)
            browser.execute_script("arguments[0].scrollIntoView()", card)
            card.screenshot(str(ROOT / "docs" / "images" / f"{name}.png"))


def main():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(sys.argv[1] if sys.argv[1:] else folder).resolve()
        summary = measured(Sibyl(folder), "bench", "papers", "--out", out)
        for section in summary["sections"]:
            print(f"\n{section['title']}")
            (print_scores if section["headline"] == "score" else print_queries)(section)
        print(f"\n{summary['runs']:,} runs, {summary['failed']} failed, {summary['wall']:.0f} s; "
              f"the largest process took {summary['megabytes']:.0f} MB (marks: 600 s, 2 GB)")
        if sys.argv[1:]:
            save_plots(out / "report.html")


if __name__ == "__main__":
    main()
