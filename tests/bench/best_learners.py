"""`wide` and `frugal` beside the published learners, on DFAs with seeds from 5001, which were not
used in tuning.

Arguments pick parts: queries, time, shapes, budgets, grid, trips. The last two play the 16 sizes of
a Zulu final, ten targets each, with no equivalence queries and with calibrated budgets.
"""
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict

from support.measure import print_table
from support.programs import BUILD, Sibyl

FIRST_SEED = 5001  # far from the seeds on which the learners were tuned
# By symbols: where LearnLib's TTT with random Wp reaches 90% and 99% on 100 states.
BUDGETS = {2: (726, 930), 5: (3062, 3277), 15: (9941, 10242)}
RIVALS = ["wide", "ttt", "kv", "rivest-schapire", "balle1", "balle2", "zulu-baseline"]


def measure(topic, algorithm, seeds, *rest):
    print(f"{algorithm}: ", end="\n" * (topic == "shapes"), flush=True)
    subprocess.run([BUILD / "tests/bench/dfa_learners", topic, algorithm,
                    *map(str, (FIRST_SEED, seeds, *rest))], check=True)


def queries():
    for size in [(100, 5), (1000, 2), (1000, 10)]:
        for rules in [["shortest"], ["random"], ["long"], ["shortest", "labelled"]]:
            for algorithm in ["wide", "kv"]:
                measure("queries", algorithm, 20, *size, *rules)


def time():
    for seeds, *size in [(20, 1000, 10), (5, 10_000, 2), (3, 10_000, 10), (1, 100_000, 2),
                         (1, 1_000_000, 2)]:
        measure("queries", "wide", seeds, *size, "shortest")


def shapes():
    for seeds, *size in [(50, 8, 2), (50, 20, 3), (5, 100, 5)]:
        measure("shapes", "wide", seeds, *size)


def budgets():
    for symbols, marks in BUDGETS.items():
        for budget in marks:
            for algorithm in ["frugal", "ttt"]:
                measure("budget", algorithm, 41, 100, symbols, budget)


def play_grid(algorithms, multiple):
    suite = {"targets": ["dfa:n={50,100,200,400},k={2,3,5,15}"], "algorithms": algorithms,
             "rules": {"equivalence": False, "budget": {"baseline": multiple}},
             "seeds": list(range(FIRST_SEED, FIRST_SEED + 10))}
    with tempfile.TemporaryDirectory() as folder:
        sibyl = Sibyl(folder)
        (sibyl.folder / "suite.json").write_text(json.dumps(suite))
        with sibyl.spawn("bench", "suite.json", "--out", "out", "--jobs", 1) as process:
            assert process.communicate() and process.returncode == 0
        with open(sibyl.folder / "out/results.csv") as table:
            return list(csv.DictReader(table))


def trips():
    rows = play_grid(["frugal"], 1)
    score, queries, counts = ([float(row[key]) for row in rows]
                              for key in ("score", "membership", "round_trips"))
    print_table(["mean score", "queries a task", "round trips a task", "most"],
                [[f"{statistics.mean(score):.2%}", f"{statistics.mean(queries):,.0f}",
                  f"{statistics.mean(counts):,.0f}", f"{max(counts):,.0f}"]])


def grid_row(multiple):
    scores = defaultdict(lambda: defaultdict(list))
    for row in play_grid(["frugal", *RIVALS], multiple):
        scores[row["target"]][row["learner"]].append(float(row["score"]))
    cells = [{name: statistics.mean(runs) for name, runs in cell.items()}
             for cell in scores.values()]
    return [multiple, *(f"{statistics.mean(cell[name] for cell in cells):.1%}"
                        for name in ["frugal", *RIVALS]),
            f"{sum(max(cell, key=cell.get) == 'frugal' for cell in cells)} of {len(cells)}"]


def grid():
    names = [f"`{name}`" for name in ["frugal", *RIVALS]]
    print_table(["budget", *names, "cells that `frugal` wins"], map(grid_row, [0.5, 1]))


if __name__ == "__main__":
    parts = {part.__name__: part for part in [queries, time, shapes, budgets, grid, trips]}
    for name in sys.argv[1:] or parts:
        parts[name]()
