"""The OBDD learners, for docs/results.md. Arguments name the tables; with none, it makes them all.

Runs are local, and a word that is asked again is free. Counterexamples are `random` unless a table
names the policy. A ratio is of membership plus equivalence queries, against `qlearn`'s.

Random targets take seeds from 2001: ten of 100 nodes, or three of 1,000, and the counts are means.
The circuits are the corpus's outputs of up to 3,000 nodes, of which half were used in tuning
`thrifty`. `minimize` sets `sibyl minimize` beside BuDDy's `restrict`, on the corpus's PLA files.
"""
import csv
import json
import re
import subprocess
import sys
import tempfile
from statistics import mean

from support.measure import print_table
from support.obdd_shapes import shapes
from support.programs import BUILD, CORPUS, Sibyl

POLICIES = ["random", "shortest", "long"]
FIRST_SEED = 2001
LARGEST_CIRCUIT = 3000  # nodes; the larger ones have a table of their own


def learn(sibyl, algorithm, source, *options):
    return sibyl.json("learn", "--local", source, "--algorithm", algorithm, *options)


def seeded(sibyl, algorithm, n, m, seeds, *options):
    return [learn(sibyl, algorithm, f"obdd:n={n},m={m},seed={seed}", *options)
            for seed in range(FIRST_SEED, FIRST_SEED + seeds)]


def queries(run):
    assert run["exact"]
    return run["membership"] + run["equivalence"]


def both(sibyl, policy, *source):
    return [queries(learn(sibyl, algorithm, *source, "--counterexamples", policy))
            for algorithm in ["thrifty", "qlearn"]]


def random_targets(sibyl):
    def rows():
        for n, m, seeds in [(100, 100, 10), (100, 1000, 10), (100, 12800, 10), (1000, 3200, 3)]:
            others = ["dfalearn", "gavalda-guijarro"] if m <= 1000 else []
            runs = {algorithm: seeded(sibyl, algorithm, n, m, seeds)
                    for algorithm in [*others, "qlearn", "thrifty"]}
            for algorithm, each in runs.items():
                counts = [f"{mean(run[key] for run in each):,.0f}"
                          for key in ["membership", "equivalence", "round_trips"]]
                ratio = sum(map(queries, each)) / sum(map(queries, runs["qlearn"]))
                yield [f"{n:,}", f"{m:,}", f"`{algorithm}`", *counts, f"{ratio:.3f}"]
    print_table(["n", "m", "learner", "membership", "equivalence", "round trips", "ratio"], rows())


def odd_shapes(sibyl):
    def rows():
        for name, model in shapes(64, FIRST_SEED).items():
            (sibyl.folder / "shape.json").write_text(json.dumps(model))
            pairs = [both(sibyl, policy, "shape.json") for policy in POLICIES]
            yield [name, *(f"{ours:,} ({ours / theirs:.2f})" for ours, theirs in pairs)]
    print_table(["shape", *(f"`{policy}`" for policy in POLICIES)], rows())


def circuits(sibyl):
    with open(CORPUS / "expected.tsv") as table:
        sources = [[CORPUS / row["file"], *(["--output", row["output"]] * (row["output"] != "-"))]
                   for row in csv.DictReader(table, delimiter="\t")
                   if row["kind"] == "obdd" and int(row["size"]) <= LARGEST_CIRCUIT]

    def rows():
        for policy in POLICIES:
            pairs = [both(sibyl, policy, *source) for source in sources]
            ours, theirs = map(sum, zip(*pairs))
            yield [f"`{policy}`", len(pairs), f"{ours:,}", f"{theirs:,}", f"{ours / theirs:.2f}",
                   f"{max(a / b for a, b in pairs):.2f}"]
    print_table(["policy", "outputs", "`thrifty`", "`qlearn`", "ratio", "worst ratio"], rows())


def large_circuits(sibyl):
    def rows():
        for file, output in [("aiger/c432.aig", "G428"), ("bench/c499.bench", "729"),
                             ("blif/my_adder.blif", "l0")]:
            for algorithm in ["qlearn", "thrifty"]:
                run = learn(sibyl, algorithm, CORPUS / file, "--output", output)
                yield [f"`{file}`, {output}", f"{run['size']:,}", f"`{algorithm}`",
                       f"{queries(run):,}", f"{run['round_trips']:,}"]
    print_table(["output", "n", "learner", "queries", "round trips"], rows())


def no_equivalence(sibyl):
    def rows():
        for budget in [500, 1000, 2000, 4000, None]:
            limit = ["--budget", budget] if budget else []
            runs = seeded(sibyl, "thrifty", 100, 1000, 20, "--no-equivalence", *limit)
            yield [budget or "none", f"{mean(run['membership'] for run in runs):,.0f}",
                   f"{mean(run['accuracy'] for run in runs):.1%}",
                   f"{sum(run['size'] == 100 for run in runs)} of {len(runs)}"]
    print_table(["budget", "queries", "accuracy", "all nodes found"], rows())


def minimize(_):
    def rows():
        for path in sorted((CORPUS / "pla").iterdir()):
            outputs = int(re.search(r"^\.o\s+(\d+)", path.read_text(), re.MULTILINE)[1])
            printed = [subprocess.check_output([BUILD / "tests/bench/restrict", path, f"#{k}"])
                       for k in range(outputs)]
            if sizes := [[*map(int, line.split())] for line in printed if line]:
                yield [f"`{path.name}`", len(sizes), *map(sum, zip(*sizes)),
                       sum(ours > restricted for _, restricted, ours in sizes)]
    print_table(["file", "outputs", "input", "`restrict`", "`minimize`", "outputs where it loses"],
                rows())


if __name__ == "__main__":
    tables = [random_targets, odd_shapes, no_equivalence]
    if CORPUS.is_dir():
        tables += [circuits, large_circuits, minimize]
    with tempfile.TemporaryDirectory() as folder:
        for make in tables:
            if make.__name__ in sys.argv or len(sys.argv) == 1:
                make(Sibyl(folder))
