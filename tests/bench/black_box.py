"""Learning with no equivalence queries: the cost until the model is right, and how runs end when
left to stop by themselves.

Each argument is a folder of models, and gets its own table. With none, it takes the corpus's.

Cost is resets plus symbols, of learning and testing together. A word that is a prefix of an earlier
one is free. Each figure is a geometric mean, over the models, of the median over seeds 1 to 9. Runs
until right stop at a cost of 5 million. The baseline is our `lsharp` with `hybrid-ads`, or `ttt` on
a DFA. For ASML's controllers, docs/results.md takes `--seeds 3` and gives no baseline.

LearnLib is not run here: support/mealy_peers.py has its recorded costs, and how it ran. On
asml_m173 it ran ADT. Sibyl pays for the whole of a test and of its batch, while LearnLib's tests
stop at their first mismatch.

The models are third-party files, from the Radboud automata wiki and AALpy: TLS, DTLS, SSH, TCP,
MQTT, QUIC, Bluetooth and bank cards, and controllers from ASML. Only the 31 protocols of up to 20
states were kept out of the latest fit of `guided` and `hunch`. The corpus and some of ASML's
controllers were used in tuning, as were half of the DFAs, which are regular expressions and lexers.
"""
import argparse
import statistics
import tempfile
from pathlib import Path

from support.mealy_peers import COST_UNTIL_RIGHT
from support.measure import print_table
from support.programs import CORPUS, Sibyl

LARGE = 20  # states, above which most of the cost is testing
HEADING = ("model", "states", "until right", "baseline", "ratio", "LearnLib", "ratio",
           "alone: right", "cost", "`random-wp`: right", "cost")
HYBRID_ADS = ("--tester", "hybrid-ads")


class Model:
    """The runs on one file. A run that is wrong at the cap counts as the cap."""

    def __init__(self, sibyl, path, options):
        self.sibyl, self.path, self.options = sibyl, path, options
        facts = sibyl.json("inspect", path)
        self.states = facts["size"]
        baseline = "ttt" if facts["kind"] == "dfa" else options.baseline
        capped = ("--until-correct", "--cost-budget", options.cap)
        self.ours = self.runs(*capped)
        self.baseline = self.runs(*capped, *HYBRID_ADS, "--algorithm", baseline)
        self.alone = self.runs("--no-equivalence")
        self.by_wp = self.runs("--no-equivalence", "--tester", "random-wp")
        self.peer = COST_UNTIL_RIGHT.get(path.stem)

    def runs(self, *arguments):
        return [self.sibyl.json("learn", "--local", self.path, "--seed", seed, *arguments)
                for seed in range(1, self.options.seeds + 1)]


def cost(runs):
    return statistics.median(run["cost"] for run in runs)


def right(runs):
    return sum(run["correct"] for run in runs)


def row(label, models):
    """Costs are geometric means, over the models, of medians over the seeds."""
    def mean_cost(runs_of):
        return statistics.geometric_mean(cost(runs_of(model)) for model in models)

    def until_right(runs_of):
        capped = any(2 * right(runs_of(model)) <= len(runs_of(model)) for model in models)
        return f"{'over ' if capped else ''}{mean_cost(runs_of):,.0f}"

    def stopping(runs_of):
        runs = [run for model in models for run in runs_of(model)]
        return f"{right(runs)} of {len(runs)}", f"{mean_cost(runs_of):,.0f}"

    ours = mean_cost(lambda model: model.ours)
    peers = [model.peer for model in models]
    peer = statistics.geometric_mean(peers) if all(peers) else None
    return (label, models[0].states if len(models) == 1 else "",
            until_right(lambda model: model.ours), until_right(lambda model: model.baseline),
            f"{ours / mean_cost(lambda model: model.baseline):.2f}",
            f"{peer:,.0f}" if peer else "", f"{ours / peer:.2f}" if peer else "",
            *stopping(lambda model: model.alone), *stopping(lambda model: model.by_wp))


def rows(sibyl, paths, options):
    models = []
    for path in paths:
        models.append(Model(sibyl, path.resolve(), options))
        yield row(path.stem, models[-1:])
    yield row("all", models)
    if large := [model for model in models if model.states > LARGE]:
        yield row(f"over {LARGE} states", large)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--seeds", type=int, default=9)
    parser.add_argument("--cap", type=int, default=5_000_000, help="on the cost of a run")
    parser.add_argument("--baseline", default="lsharp",
                        help="the learner that goes with hybrid ADS, except on DFAs")
    options = parser.parse_args()
    groups = {folder: sorted(folder.iterdir()) for folder in options.folders} or {
        "the corpus": [path for name in COST_UNTIL_RIGHT
                       if (path := CORPUS / "dot" / f"{name}.dot").exists()]}
    with tempfile.TemporaryDirectory() as folder:
        for name, paths in groups.items():
            print(f"\n{name}\n" if paths else f"skipped: no models in {name}")
            if paths:
                print_table(HEADING, rows(Sibyl(Path(folder)), paths, options))


if __name__ == "__main__":
    main()
